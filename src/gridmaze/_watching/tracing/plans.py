"""What the tracer must do for each line. It is worked out once, when the line first runs."""

from ..log.functions import Function, Scope, Site
from .effects import Effects
from .subscripts import Action, Subscripts


class Plan:
    """`changing` are those variables of its `scope` that it may change, or None if there are none.

    `last_action` is the offset of its last instruction that has an action. `early` are all its
    actions, if they would find the same values at the start of the line.
    """

    def __init__(
        self, scope: Scope, changing: Scope | None, last_action: int, early: list[Action]
    ) -> None:
        self.scope, self.changing, self.last_action, self.early = (
            scope,
            changing,
            last_action,
            early,
        )


class Planner:
    def __init__(self, *sources: Subscripts | Effects) -> None:
        self._sources = sources
        self.actions: dict[Function, dict[int, list[Action]]] = {}
        self._scopes: dict[Scope, Scope] = {}

    def actions_of(self, function: Function) -> dict[int, list[Action]]:
        """By the offset of an instruction. A jump that repeats its line has an empty list."""
        if function not in self.actions:
            actions: dict[int, list[Action]] = {jump: [] for jump in function.summary.silent_jumps}
            for line in function.summary.lines.values():
                for source in self._sources:
                    for offset, action in source.actions_of(line, function):
                        actions.setdefault(offset, []).append(action)
            self.actions[function] = actions
        return self.actions[function]

    def plan_of(self, site: Site) -> Plan:
        function = site.function
        line, jumps = function.summary.lines[site.line], function.summary.silent_jumps
        if site.scope not in self._scopes:  # That leaves out constants, which may hold cells.
            variables = function.variables_on(sorted(function.lines_around(site)))
            self._scopes[site.scope] = Scope(function, variables)
        scope, actions = self._scopes[site.scope], self.actions_of(function)
        stored = [each for each in scope.variables if each.name in line.stored]
        changing = Scope(function, stored) if stored else None
        if any(each.offset in actions and each.how != "+=" for each in line.effects):
            changing = scope

        offsets = sorted(actions.keys() & {each[0] for each in (*line.subscripts, *line.effects)})
        last = max([*offsets, *jumps], default=-1)
        changes = [*line.stores, *(each.offset for each in line.effects if each.offset in actions)]
        is_simple = not jumps and all(site.offset < each for each in offsets)
        is_simple &= not any(site.offset <= each < last for each in changes)
        early = [action for offset in offsets for action in actions[offset]] if is_simple else []
        site.plan = plan = Plan(scope, changing, last, early)
        return plan
