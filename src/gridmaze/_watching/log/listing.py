"""Choose the parts of a file that a replay shows: whole functions, or single statements."""

import ast
import tokenize
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from io import StringIO
from typing import Any, NamedTuple

from .source_text import parsed

_END_OF_LINE = 10**9
_FUNCTIONS = ast.FunctionDef, ast.AsyncFunctionDef
_LOOPS = ast.For, ast.AsyncFor, ast.While


class Span(NamedTuple):
    """Some text. Its columns count bytes, as those of `ast` do."""

    first: int
    first_column: int
    last: int
    last_column: int
    has_comments: bool = False

    @property
    def numbers(self) -> range:
        return range(self.first, self.last + 1)


def _span(node: Any) -> Span:
    first, last = (
        (node.pattern, node.body[-1]) if isinstance(node, ast.match_case) else (node, node)
    )
    column = 0 if isinstance(node, ast.match_case) else first.col_offset
    return Span(first.lineno, column, last.end_lineno or 0, last.end_col_offset or 0)


def _first_line(node: Any) -> int:
    return min(_span(each).first for each in (node, *getattr(node, "decorator_list", ())))


@lru_cache(maxsize=256)
def function(text: str, first_line: int, name: str, line: int, column: int | None) -> list[Span]:
    """The function that begins at `first_line`. For a lambda, it holds that line and column."""
    for node in ast.walk(parsed(text)):
        if isinstance(node, _FUNCTIONS) and name != "<lambda>" and _first_line(node) == first_line:
            return [Span(first_line, 0, node.end_lineno or 0, _END_OF_LINE, has_comments=True)]
        is_lambda = isinstance(node, ast.Lambda) and name == "<lambda>"
        if is_lambda and _span(node).first == first_line and _holds(_span(node), line, column):
            return [_span(node)]
    return []


def _holds(span: Span, line: int, column: int | None) -> bool:
    if not column:  # Python gives some instructions no column.
        return line in span.numbers
    return span[:2] <= (line, column) <= span[2:4]


@lru_cache(maxsize=1024)
def statements(
    text: str, line: int, column: int | None, entry_line: int | None, *, loops: bool
) -> list[Span]:
    """The statement at a place, or all those on a line if `column` is None.

    Of a statement with a body, this is only the header. But with `loops`, it is the whole of the
    outermost loop around the place, unless that loop also holds `entry_line`.
    """
    found = list(_statements_in(parsed(text).body, line, entry_line if loops else line))
    at_column = [span for span in found if _holds(span, line, column)]
    return at_column if len(found) > 1 and column is not None else found


def _statements_in(body: list[Any], line: int, not_in_loops: int | None) -> Iterator[Span]:
    for node in body:
        span = _span(node)
        if not _first_line(node) <= line <= span.last:
            continue
        fields = "body", "handlers", "orelse", "finalbody", "cases"
        inner = [each for field in fields for each in getattr(node, field, ())]
        if not inner or (isinstance(node, _LOOPS) and not_in_loops not in span.numbers):
            yield span
            continue
        begins = _span(inner[0])
        is_entry = isinstance(node, ast.With | ast.AsyncWith) and line == not_in_loops
        if line < _first_line(inner[0]):
            yield Span(_first_line(node), span.first_column, begins.first - 1, _END_OF_LINE)
        elif line == span.first and not is_entry:  # Its body is on the same line.
            yield span._replace(last=begins.first, last_column=begins.first_column)
        yield from _statements_in(inner, line, not_in_loops)


def lines_of(text: str, spans: Iterable[Span]) -> dict[int, str]:
    """The text inside the spans, by the numbers of its lines. It keeps its indentation."""
    lines, kept = text.split("\n"), dict[int, set[int]]()
    for span in spans:
        for number in span.numbers:
            data = lines[number - 1].encode(errors="replace")
            end = span.last_column if number == span.last else len(data)
            if not span.has_comments and number in _comments(text):
                end = min(
                    end, len(lines[number - 1][: _comments(text)[number]].encode(errors="replace"))
                )
            begin = span.first_column if number == span.first else 0
            kept.setdefault(number, set()).update(range(begin, min(end, len(data))))
    shown = {number: _only(lines[number - 1], columns) for number, columns in kept.items()}
    for number in list(shown):  # No instruction is on such a line, so it never runs.
        if (
            number > 1
            and lines[number - 2].strip() in ("else:", "finally:")
            and number - 2 in shown
        ):
            shown.setdefault(number - 1, lines[number - 2].rstrip())
    return shown


def _only(line: str, columns: set[int]) -> str:
    data = line.encode(errors="replace")
    indent = line[: len(line) - len(line.lstrip())]
    chosen = bytes(data[at] if at in columns else 32 for at in range(max(columns, default=-1) + 1))
    return (indent + chosen.decode(errors="replace").strip()).rstrip()


@lru_cache(maxsize=32)
def _comments(text: str) -> dict[int, int]:
    """By line, the character at which its comment begins."""
    found = {}
    with suppress(tokenize.TokenError, SyntaxError):
        for token in tokenize.generate_tokens(StringIO(text).readline):
            if token.type == tokenize.COMMENT:
                found[token.start[0]] = token.start[1]
    return found


def literals_in(text: str, spans: Collection[Span]) -> set[str]:
    """The strings that are written inside the spans."""
    constants = (node for node in _nodes_in(text, spans) if isinstance(node, ast.Constant))
    return {node.value for node in constants if isinstance(node.value, str)}


def names_in(text: str, spans: Collection[Span]) -> set[str]:
    """The variables and attributes that are used inside the spans."""
    nodes = _nodes_in(text, spans)
    return {getattr(node, "id", None) or getattr(node, "attr", "") for node in nodes}


def _nodes_in(text: str, spans: Collection[Span]) -> Iterator[ast.expr]:
    numbers = {number for span in spans for number in span.numbers}
    for node in ast.walk(parsed(text)):
        if isinstance(node, ast.expr) and node.lineno in numbers:
            begins = node.lineno, node.col_offset
            if any(span[:2] <= begins < span[2:4] for span in spans):
                yield node
