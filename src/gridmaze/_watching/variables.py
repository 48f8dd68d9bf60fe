"""Read the variables of a function that is running, without changing what it does."""

import dis
import re
import sys
from collections.abc import Iterable
from functools import lru_cache
from inspect import CO_GENERATOR, CO_OPTIMIZED
from types import CodeType, FrameType

from .._replay.program import TOP_LEVEL
from .safe_text import simple_text, size_text
from .source_text import SourceFile, is_comprehension, top_level_lines

# Before Python 3.13, `frame.f_locals` copies the variables into the dict that `locals()` returns.
_LOCALS_ARE_COPIED = sys.version_info < (3, 13)
_USES_OF_THAT_DICT = frozenset(["locals", "vars", "exec", "eval"])


class Function:
    """One of the user's functions, or the top level of a script or a notebook's cell."""

    def __init__(self, code: CodeType, file: SourceFile, first_place: int) -> None:
        self.code, self.file, self.first_place = code, file, first_place
        self.is_top_level = code.co_name == "<module>"
        self.is_comprehension = is_comprehension(code)
        self.is_generator = bool(code.co_flags & CO_GENERATOR)
        self.name = TOP_LEVEL if self.is_top_level else code.co_name.strip("<>")[:60]
        self.has_moved = False
        self.lines_run: set[int] = set()  # Only the top level keeps these.
        self._parameters = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
        self._global_names = () if self.is_top_level else _globals_used_by(code)
        self._may_read_locals = bool(code.co_flags & CO_OPTIMIZED) and (
            not _LOCALS_ARE_COPIED or _USES_OF_THAT_DICT.isdisjoint(code.co_names)
        )

    def call_text(self, values: dict[str, object]) -> str:
        """The call, with its simple arguments."""
        if self.is_top_level:
            return "top level"
        arguments = []
        for name in self._parameters:
            if name in values and (text := simple_text(values[name])):
                arguments.append(text)
        return f"{self.name}({', '.join(arguments)})"

    def add_variables(
        self, frame: FrameType, values: dict[str, object], to: dict[str, str]
    ) -> None:
        """Add the texts of its own variables, and then of the global ones that it uses."""
        for name, value in values.items():
            if text := simple_text(value) or size_text(value):
                to.setdefault(name, text)
        names = self._global_names
        if self.is_top_level:
            names = _names_near(self.file.text, frame.f_lineno or 0)
        for name in names:
            value = dict.get(frame.f_globals, name, len)  # A function has no text.
            if text := simple_text(value) or size_text(value):
                to.setdefault(name, text)

    def locals_of(self, frame: FrameType) -> dict[str, object]:
        if not self._may_read_locals:
            return {}
        view = frame.f_locals
        values = view.copy()
        # The copy would keep objects alive after the function has dropped them. But a debugger
        # writes it back into the function, so then it must stay whole.
        if _LOCALS_ARE_COPIED and sys.gettrace() is None and sys.getprofile() is None:
            view.clear()
        return values


@lru_cache(maxsize=256)
def _globals_used_by(code: CodeType) -> tuple[str, ...]:
    instructions = dis.get_instructions(code)
    names = (each.argval for each in instructions if each.opname.endswith("_GLOBAL"))
    return _variables(names)


@lru_cache(maxsize=256)
def _names_near(text: str, line: int) -> tuple[str, ...]:
    """The names in the top-level code that is shown for a line."""
    shown = top_level_lines(text, line)
    code = "\n".join(each for at, each in enumerate(text.split("\n"), 1) if at in shown)
    return _variables(re.findall(r"(?<![\w.])\w+", code))


def _variables(names: Iterable[str]) -> tuple[str, ...]:
    """Each name once. Constants such as WALL, and private names, are left out."""
    return tuple(name for name in dict.fromkeys(names) if not name.isupper() and name[0] != "_")
