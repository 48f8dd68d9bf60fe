"""Join what the variables of one name held into one history, and leave out mere other names."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import compress, count
from math import inf
from operator import ne
from typing import Any, NamedTuple

from ...log.functions import Function
from ..containers import Followed, RawEdit
from ..holdings import TracedVariable
from ..tables import Table


class History(NamedTuple):
    """`held` are the containers or tables that the name has stood for.

    `switches` are the places among the edits at which it came to stand for another of them.
    """

    name: str
    family: Any
    edits: list[RawEdit]
    held: list[Followed]
    switches: set[int]
    is_alias: bool  # Whether it is only another name for what some other variable holds.
    is_own: bool  # A parameter is not, and nor is an attribute.

    def is_constant(self) -> bool:
        return len(self.edits) == len(self.switches) <= 2

    def restarts(self) -> set[int]:
        """The frames of its switches, unless it gets a new container at nearly every change."""
        frames = {self.edits[place][0] for place in self.switches}
        return frames if 4 * len(frames) < len(self.edits) else set()


class _Name:
    """All the variables that are written alike."""

    def __init__(self) -> None:
        self.variables: list[TracedVariable] = []
        self.functions: set[Function] = set()
        self.held: dict[Followed, None] = {}
        self.states, self.is_parameter, self.is_part = 0, True, True

    def add(self, variable: TracedVariable, function: Function) -> None:
        bindings = [each for each in variable.bindings if each.followed]
        is_parameter = variable.name in function.parameters and not variable.attributes
        self.variables.append(variable)
        self.functions.add(function)
        self.held.update((each.followed, None) for each in bindings if each.followed)
        self.states += sum(each.states for each in bindings)
        self.is_parameter &= is_parameter
        self.is_part &= variable.is_part

    def rank(self) -> tuple[bool, bool, int]:
        """A container is named after the variable that saw most of its changes, but for parameters.

        `frontier.items` says more than `self.items` does, if it saw a good share of them.
        """
        changes = (
            sum(len({edit[0] for edit in each.edits}) for each in self.held) if self.is_part else 0
        )
        return self.is_parameter, not 0 < changes < 4 * self.states, -self.states

    def is_alias_of(self, others: list["_Name"]) -> bool:
        """In one function, `layer = next_layer` gives two variables that differ at most times."""
        apart = [o for o in others if len(self.held) == 1 or self.functions.isdisjoint(o.functions)]
        return sum(any(each in o.held for o in apart) for each in self.held) >= 0.8 * len(self.held)


def variables_of(function: Function) -> Iterator[TracedVariable]:
    waiting: list[Any] = list(function.variables.values())
    for variable in waiting:
        waiting += variable.parts.values()
        yield variable


def histories_of(functions: Iterable[Function], last_frame: int) -> list[History]:
    names: defaultdict[str, _Name] = defaultdict(_Name)
    for function in functions:
        for variable in variables_of(function):
            if variable.bindings and not variable.is_given_up:
                names[variable.written].add(variable, function)
    histories, originals = {}, list[_Name]()
    for written, name in sorted(names.items(), key=lambda each: each[1].rank()):
        is_alias = name.is_alias_of(originals)
        originals += [name] * (not is_alias)
        edits_by_family: Counter[Any] = Counter()
        for each in name.held:
            cells = len(each.edits[0][3]) if isinstance(each, Table) else 0
            edits_by_family[each.family] += len(each.edits) + cells
        ((family, _),) = edits_by_family.most_common(1)
        held = [each for each in name.held if each.family == family]
        edits, switches = _joined(name.variables, family, last_frame)
        is_own = not (name.is_parameter or "." in written)
        histories[written] = History(written, family, edits, held, switches, is_alias, is_own)
    return [histories[written] for written in names]


def _joined(
    variables: list[TracedVariable], family: Any, last_frame: int
) -> tuple[list[RawEdit], set[int]]:
    """The name stands for whatever one of its variables was last given, or last changed."""
    events: list[tuple[int, int, TracedVariable, Followed | None]] = []
    for variable in variables:
        ends = [*(each.frame for each in variable.bindings[1:]), inf]
        for binding, end in zip(variable.bindings, ends, strict=True):
            followed = binding.followed
            followed = followed if followed and followed.family == family else None
            events.append((binding.frame, 1, variable, followed))
            if followed and len(followed.edits) > 1:
                frames = _frames_of(followed, binding.frame, end)
                events += [(frame, 0, variable, followed) for frame in frames]
    events.sort(key=lambda event: event[:2])

    edits: list[RawEdit] = []
    cursors: dict[Followed | None, _Cursor] = {None: _Cursor([])}
    switches, shown, shown_by = set(), cursors[None], None
    for frame, _, variable, followed in events:
        if followed is None and variable is not shown_by:
            continue
        if followed and followed not in cursors:
            cursors[followed] = _Cursor(followed.edits)
        cursor, stamp = cursors[followed], min(frame, last_frame)
        if cursor is shown:
            edits += [(stamp, *edit[1:]) for edit in cursor.advance(frame)]
        else:
            cursor.advance(frame)
            switches.add(len(edits))
            edits.append((stamp, *_difference(shown.entries, cursor.entries)))
        shown, shown_by = cursor, variable
    return edits, switches


def _frames_of(followed: Followed, after: int, until: float) -> Iterable[int]:
    edits = followed.edits
    first, last = (bisect_right(edits, frame, key=lambda edit: edit[0]) for frame in (after, until))
    return dict.fromkeys(edit[0] for edit in edits[first:last])


class _Cursor:
    """The entries of one container, at a frame that only moves forward."""

    def __init__(self, edits: list[RawEdit]) -> None:
        self._edits, self._done = edits, 0
        self.entries: list[Any] = []

    def advance(self, frame: int) -> list[RawEdit]:
        first, edits = self._done, self._edits
        while self._done < len(edits) and edits[self._done][0] <= frame:
            _, start, stop, new = edits[self._done]
            self.entries[start:stop] = new
            self._done += 1
        return edits[first : self._done]


def _difference(old: list[Any], new: list[Any]) -> tuple[int, int, list[Any]]:
    same = next(compress(count(), map(ne, old, new)), min(len(old), len(new)))
    return same, len(old), new[same:]
