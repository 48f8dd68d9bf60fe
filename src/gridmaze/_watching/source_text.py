"""The text of the user's code. It is shown only if it is the text of the code that really ran."""

import ast
import dis
import inspect
import linecache
import os
import tokenize
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import count, islice, takewhile
from types import CellType, CodeType, FunctionType
from typing import Any, NamedTuple

_NEAR_LINES = 4


class SourceFile(NamedTuple):
    """A file, or a cell of a notebook, as it was when some of its code was first seen to run."""

    name: str
    text: str  # It is empty if there is no source.
    may_differ: bool  # A real file may have been edited or replaced since Python loaded it.


def source_file_of(code: CodeType, module_globals: dict[str, Any]) -> SourceFile:
    name, lines = code.co_filename, []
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


def _typed_at_prompt(code: CodeType, module_globals: dict[str, Any]) -> list[str]:
    """From Python 3.13 on, `inspect` has this text. It wants a function, and not only its code."""
    closure = tuple(CellType() for _ in code.co_freevars)
    return inspect.findsource(FunctionType(code, module_globals, closure=closure))[0]


@lru_cache(maxsize=256)
def numbered_lines(code: CodeType, file: SourceFile) -> dict[int, str]:
    """The lines of a function by their numbers. There are none if the file no longer holds it."""
    lines, first = file.text.split("\n"), code.co_firstlineno
    try:
        if not file.text or (file.may_differ and not _is_compiled_from(code, file.text)):
            return {}
        if code.co_name == "<module>":
            return dict(enumerate(map(str.rstrip, lines), 1))
        if is_comprehension(code):
            numbers = {number for _, _, number in code.co_lines() if number}
            return {number: lines[number - 1].rstrip() for number in numbers}
        block = inspect.getblock([f"{line}\n" for line in lines[first - 1 :]])
    except (SyntaxError, ValueError, IndexError, tokenize.TokenError):
        return {}
    return {number: line.rstrip() for number, line in enumerate(block, first)}


def is_comprehension(code: CodeType) -> bool:
    return code.co_name in ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")


@lru_cache(maxsize=256)
def top_level_lines(text: str, line: int) -> frozenset[int]:
    """The numbers of the whole statement at a line, and of the one-line statements next to it."""
    spans = _statements(text)
    first, last = next((span for span in spans if span[0] <= line <= span[1]), (line, line))
    single = {start for start, end in spans if start == end}
    blank = {number for number, each in enumerate(text.split("\n"), 1) if _has_no_code(each)}
    numbers = set(range(first, last + 1))
    for edge, step in (first, -1), (last, 1):
        near = takewhile((single | blank).__contains__, count(edge + step, step))
        furthest = [edge, *(number for number in islice(near, _NEAR_LINES) if number in single)][-1]
        numbers.update(range(furthest, edge, -step))
    return frozenset(numbers)


def _has_no_code(line: str) -> bool:
    return line.lstrip()[:1] in ("", "#")


@lru_cache(maxsize=32)
def _statements(text: str) -> list[tuple[int, int]]:
    """The first and the last line of each statement that is in no other."""
    try:
        return [(node.lineno, node.end_lineno or 0) for node in ast.parse(text).body]
    except (SyntaxError, ValueError):
        return []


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
    for code in codes_within(compile(text, "<gridmaze>", "exec", dont_inherit=True)):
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
    asserts = (node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Assert))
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
