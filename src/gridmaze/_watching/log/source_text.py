"""The text of the user's code. It is shown only if it is the text of the code that really ran."""

import ast
import dis
import inspect
import linecache
import os
import tokenize
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from types import CellType, CodeType, FrameType, FunctionType
from typing import Any, NamedTuple

from .variables import as_written

_OUR_NAME = "<gridmaze>"


class SourceFile(NamedTuple):
    """A file, or a cell of a notebook, as it was when some of its code was first seen to run."""

    name: str
    text: str  # It is empty if there is no source.
    may_differ: bool  # A real file may have been edited or replaced since Python loaded it.


def source_file_of(
    code: CodeType, module_globals: dict[str, Any], frame: FrameType | None
) -> SourceFile:
    name, lines = code.co_filename, []
    if name.startswith("<timed "):
        return SourceFile(name, _timed_text(frame), False)
    # A notebook puts its cells in linecache, with no time of modification.
    is_file = not name.startswith("<") and linecache.cache.get(name, ())[1:2] != (None,)
    with suppress(OSError, SyntaxError, ValueError):
        if is_file and os.path.isfile(name):
            with tokenize.open(name) as file:
                lines = file.readlines()
        elif is_file and module_globals.get("__file__") == name:
            lines = linecache.getlines(name, module_globals)  # It may be in a zip file.
        elif not is_file and name != "<string>":  # For exec, 3.13.0 gives the text of `python -c`.
            lines = linecache.getlines(name) or _typed_at_prompt(code, module_globals)
    return SourceFile(name, "".join(lines), is_file)


def _timed_text(frame: FrameType | None) -> str:
    """IPython keeps the text under `%%time` only in a variable of its own."""
    while frame and not frame.f_code.co_filename.endswith("execution.py"):
        frame = frame.f_back
    text = frame.f_locals.get("expr") if frame else None
    return text if type(text) is str else ""


def _typed_at_prompt(code: CodeType, module_globals: dict[str, Any]) -> list[str]:
    """From Python 3.13 on, `inspect` has this text. It wants a function, and not only its code."""
    closure = tuple(CellType() for _ in code.co_freevars)
    return inspect.findsource(FunctionType(code, module_globals, closure=closure))[0]


def _quietly_compiled(source: str | ast.Module, flags: int = 0) -> Any:
    """Python has already given any warnings about this text."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module=_OUR_NAME)
        return compile(source, _OUR_NAME, "exec", flags, dont_inherit=True)


@lru_cache(maxsize=32)
def parsed(text: str) -> ast.Module:
    """It has no statements if the text is not valid."""
    try:
        return _quietly_compiled(text, ast.PyCF_ONLY_AST)  # type: ignore[no-any-return]
    except (SyntaxError, ValueError):
        return ast.Module([], [])


def still_holds(file: SourceFile, code: CodeType) -> bool:
    """Whether the file's text is that of the code."""
    if not file.text or not file.may_differ:
        return bool(file.text)
    if "marimo.App(" in file.text and _has_the_names_of(code, file.text):
        return True
    try:
        return _is_compiled_from(code, file.text)
    except (SyntaxError, ValueError):
        return False


def _has_the_names_of(code: CodeType, text: str) -> bool:
    """marimo rewrites a cell before it compiles it, so only the names on each line are compared."""
    lines = ["", *text.split("\n")]
    return all(
        as_written(each.argval) in "".join(lines[number : number + 1])
        for each in dis.get_instructions(code)
        if each.opname.startswith("LOAD_") and each.opcode in dis.hasname
        if (number := each.positions and each.positions.lineno) and each.argval[:2] != "__"
    )


def _is_compiled_from(code: CodeType, text: str) -> bool:
    namesakes = _compiled(text).get((code.co_qualname, code.co_firstlineno), [])
    if any(each == code and [*each.co_positions()] == [*code.co_positions()] for each in namesakes):
        return True
    # pytest rewrites assert statements, so code that has some is compared without them.
    skipped = _lines_of_asserts(text)
    return any(
        any(line in skipped for _, _, line in each.co_lines())
        and _operands(each, skipped) == _operands(code, skipped)
        for each in namesakes
    )


@lru_cache(maxsize=32)
def _compiled(text: str) -> dict[tuple[str, int], list[CodeType]]:
    """The code of a module and of all its functions, by name and first line."""
    found: dict[tuple[str, int], list[CodeType]] = {}
    for code in codes_within(_quietly_compiled(text)):
        found.setdefault((code.co_qualname, code.co_firstlineno), []).append(code)
    return found


def codes_within(code: CodeType) -> Iterator[CodeType]:
    """The code itself, and that of every function which is defined inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_within(constant)


@lru_cache(maxsize=32)
def _lines_of_asserts(text: str) -> set[int]:
    asserts = (node for node in ast.walk(parsed(text)) if isinstance(node, ast.Assert))
    return {line for node in asserts for line in range(node.lineno, (node.end_lineno or 0) + 1)}


def _operands(code: CodeType, skipped_lines: set[int]) -> set[object]:
    """Each name, constant and comparison in the code, with its place."""
    return {
        (each.positions, each.argval)
        for each in dis.get_instructions(code)
        if each.opcode in (*dis.hasname, *dis.hasconst, *dis.hascompare)
        and not isinstance(each.argval, CodeType | None)
        and each.positions
        and each.positions.lineno not in skipped_lines
    }
