"""The user's functions, and the places in them at which a frame of a replay can be."""

import sys
from collections.abc import Callable, Iterable
from functools import cached_property
from inspect import CO_GENERATOR, CO_OPTIMIZED
from itertools import islice
from types import CodeType, FrameType
from typing import Any

from ..._replay.program import NO_CALL
from . import listing
from .bytecode import Path, crashes_when_locals_are_read, summary_of
from .snapshots import MISSING, PLAIN_TYPE_IDS, Snapshot, is_simple, snapshot
from .source_text import SourceFile
from .variables import Variable, as_written

TOP_LEVEL = "the top level"  # The name of code that is in no function.
_COMPREHENSIONS = "<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>"
# Before Python 3.13, `frame.f_locals` copies the variables into the dict that `locals()` returns.
_LOCALS_ARE_COPIED = sys.version_info < (3, 13)
_USES_OF_THAT_DICT = frozenset(["locals", "vars", "exec", "eval"])


class Function:
    """One of the user's functions, or the top level of a script or of a notebook's cell.

    `entry_line` is the line that led to the call of `watch` or `trace`, if this code has one.
    """

    def __init__(
        self,
        code: CodeType,
        file: SourceFile,
        entry_line: int | None,
        new_variable: Callable[..., Variable],
    ) -> None:
        self.code, self.file, self.entry_line = code, file, entry_line
        self.summary, self._new_variable = summary_of(code), new_variable
        self.is_comprehension = code.co_name in _COMPREHENSIONS
        self.is_generator = bool(code.co_flags & CO_GENERATOR)
        self.is_optimized = bool(code.co_flags & CO_OPTIMIZED)  # A module or a class body is not.
        is_top_level = code.co_name == "<module>"
        self.is_outermost = is_top_level or entry_line is not None  # Its callers are not shown.
        self.is_whole = self.is_optimized and entry_line is None and not self.is_comprehension
        self.name = TOP_LEVEL if is_top_level else as_written(code.co_name.strip("<>"))[:60]
        used = {path[0] for line in self.summary.lines.values() for path in line.paths}
        is_copied = self.is_optimized and _LOCALS_ARE_COPIED
        self.may_read_locals = not is_copied or _USES_OF_THAT_DICT.isdisjoint(used)
        self.may_read_locals &= not crashes_when_locals_are_read(code)
        self.has_plain_locals = self.is_optimized and self.may_read_locals
        # That copy would keep objects alive for too long. But a debugger may be using it.
        self.drops_copies = self.has_plain_locals and _LOCALS_ARE_COPIED and not _has_a_debugger()
        self.local_names = {*code.co_varnames, *code.co_cellvars, *code.co_freevars}
        self.parameters = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
        self.variables: dict[Path, Variable] = {}
        self.sites: dict[int, Site] = {}  # By the offset of an instruction.
        self._scopes: dict[frozenset[int], Scope] = {}
        self._never_simple: dict[int, type] = {}  # By id.
        self.arguments = [name for name in self.parameters if name in used and self.is_whole]
        self.changes_arguments = not {*self._stored, *code.co_cellvars}.isdisjoint(self.arguments)

    def site_at(self, offset: int) -> "Site":
        if offset not in self.sites:
            self.sites[offset] = Site(self, offset)
        return self.sites[offset]

    def locals_of(self, frame: FrameType) -> Any:
        values = frame.f_locals if self.may_read_locals else {}
        # Code that is not a function may have been given a mapping of the user's own.
        is_standard = self.is_optimized or type(values) is dict or _is_proxy(values)
        return values if is_standard else {}

    def variable(self, path: Path) -> Variable:
        if path not in self.variables:
            is_local = path[0] in self.local_names or not self.is_optimized
            self.variables[path] = self._new_variable(path, is_local=is_local)
        return self.variables[path]

    def variables_on(self, numbers: Iterable[int]) -> list[Variable]:
        """The variables that these lines use. Those that Python and pytest add are left out."""
        lines = self.summary.lines
        paths = {
            path: None for number in numbers if number in lines for path in lines[number].paths
        }
        return [
            self.variable(path)
            for path in paths
            if path[0].isidentifier() and not path[-1].endswith("__") and self._is_variable(path[0])
        ]

    def _is_variable(self, name: str) -> bool:
        """Most other global names are built-in functions."""
        return name in self.local_names or name not in _BUILT_INS or name in self._stored

    @cached_property
    def _stored(self) -> set[str]:
        return set[str]().union(*(line.stored for line in self.summary.lines.values()))

    def lines_around(self, site: "Site") -> frozenset[int]:
        """The numbers of the lines that are shown for a frame at this site."""
        if self.is_whole or self.is_comprehension:
            return frozenset(self.summary.lines)
        spans = listing.statements(self.file.text, site.line, None, self.entry_line, loops=True)
        return frozenset([site.line]).union(*(span.numbers for span in spans))

    def scope_of(self, site: "Site") -> "Scope":
        """The variables that the shown code uses, but for constants such as WALL."""
        numbers = self.lines_around(site)
        if numbers not in self._scopes:
            used = self.variables_on(sorted(numbers))
            shown = [v for v in used if v.name in self.local_names or not v.name.isupper()]
            self._scopes[numbers] = Scope(self, shown)
        return self._scopes[numbers]

    def arguments_in(self, call: FrameType) -> tuple[Snapshot, ...]:
        """The present values of a call's simple arguments."""
        if not self.arguments or not self.may_read_locals:
            return ()
        values, found = call.f_locals, []
        for name in self.arguments:
            value = values.get(name, MISSING)
            if (kind := id(type(value))) in PLAIN_TYPE_IDS:
                found.append(value)
            elif kind not in self._never_simple:
                if is_simple(shot := snapshot(value, 1)):
                    found.append(shot)
                    self.changes_arguments |= type(value) is list
                elif type(value) is not list and type(value) is not tuple:
                    self._never_simple[kind] = type(value)
        self.drop_copy(values)
        return tuple(found)

    def drop_copy(self, values: Any) -> None:
        if self.drops_copies and sys.gettrace() is None:
            values.clear()


class Scope:
    """Some variables of one function, which are read together."""

    def __init__(self, function: Function, variables: list[Variable]) -> None:
        self.function, self.variables = function, variables
        # Each variable comes with its name, and most are found in one place only.
        plain = [v for v in variables if function.is_optimized and not v.attributes]
        self._locals = [(v.name, v) for v in plain if v.is_local]
        self._globals = [(v.name, v) for v in plain if not v.is_local]
        self._others = [v for v in variables if v not in plain]

    def read(self, call: FrameType, frame: int) -> None:
        """This runs at every move, and so its usual cases make no further call."""
        function = self.function
        values = call.f_locals if function.has_plain_locals else function.locals_of(call)
        for name, variable in self._locals:
            value = values.get(name, MISSING)
            if value is not variable.same:
                if type(value) is int and variable.kind is None:
                    variable.history += frame, value
                    variable.same = variable.shot = value
                else:
                    variable.update(value, frame)
        for name, variable in self._globals:
            if (value := dict.get(call.f_globals, name, MISSING)) is not variable.same:
                variable.update(value, frame)
        for variable in self._others:
            value = values.get(variable.name, MISSING) if variable.is_local else MISSING
            if value is MISSING and not (variable.is_local and function.is_optimized):
                value = dict.get(call.f_globals, variable.name, MISSING)
            if variable.attributes:
                value = MISSING if type(value) is variable.lacking else variable.attribute_of(value)
            if value is not variable.same:
                variable.update(value, frame)
        if function.drops_copies and sys.gettrace() is None:
            values.clear()


def _has_a_debugger() -> bool:
    monitoring = getattr(sys, "monitoring", None)
    is_monitored = monitoring is not None and monitoring.get_tool(monitoring.DEBUGGER_ID)
    return bool(is_monitored or sys.getprofile())


_BUILT_INS = frozenset(vars(sys.modules["builtins"]))


def _is_proxy(values: object) -> bool:
    return type(type(values)) is type and type(values).__name__ == "FrameLocalsProxy"


class Site:
    """An instruction at which the program made a move, began a line or called a function."""

    returned_from: "Site | None" = None  # The last line of a call that this one has waited for.
    plan: Any = None  # `trace` keeps here what it must look at after this line.

    def __init__(self, function: Function, offset: int) -> None:
        self.function, self.offset = function, offset
        line, _, self.column, _ = next(
            islice(function.code.co_positions(), max(0, offset) // 2, None)
        )
        self.line = line or 0
        # Frames share these, which is quicker than making one each. The second is by the site of
        # the frame, for when this site is its only caller.
        self.with_no_caller, self.moments = (self, NO_CALL), dict[Site, tuple[Site, int]]()
        self.latest, self._resumed = self.with_no_caller, dict[Site, Site]()

    def after(self, returned_from: "Site") -> "Site":
        """This site, as it goes on when a call has returned."""
        if returned_from not in self._resumed:
            self._resumed[returned_from] = resumed = Site(self.function, self.offset)
            resumed.returned_from = returned_from
        return self._resumed[returned_from]

    @cached_property
    def scope(self) -> Scope:
        return self.function.scope_of(self)
