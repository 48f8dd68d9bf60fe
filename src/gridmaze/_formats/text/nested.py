"""Nested lists, as JSON or pasted from code. They are scanned, never evaluated."""

import re
from collections.abc import Iterator, Sequence

from ..._grid import Grid, check_size
from ..._model.building.options import Options
from ..._model.building.rows import read_rows
from .numbered_lines import TextLine, error_in_lines
from .titles import Header, read_header

_COMMENT = r"(?:#|//)[^\n]*"
# What may stand before the first bracket: `int maze[9][9] =`, `new int[][]`, `np.array(`.
_OPENING = (
    r"\s*+(?:[A-Za-z_][^=\n]{0,200}=\s*+)?(?:new \w+(?:\[\])+\s*+)?(?:[A-Za-z_][\w.]{0,50}\(\s*+)?"
    r"(?=[\[({])"
)
_TOKEN = r"""\"[^"\n]*"|'[^'\n]*'|(?:#|//)[^\n]*|[\[\](){};]|[^\s,;\[\](){}]+"""
_CLOSING = rf"(?:[\s;,)]|dtype\s*=\s*[\w.'\"]+|{_COMMENT})*+"
_PAIRS = {"[": "]", "(": ")", "{": "}"}
_ONE_VALUE = (
    "make one value for each cell, such as 1 for a wall and 0 for floor, and pass rows of those "
    "values to Maze()"
)
_OBJECTS = f"this list holds objects, and not single values; read it with json, {_ONE_VALUE}"

NumberedRows = Sequence[tuple[TextLine, Sequence[str]]]  # The cells of each row, with its line.


def first_line(lines: list[TextLine]) -> int | None:
    for at, line in enumerate(lines[:20]):
        opening = re.match(_OPENING, line.text)
        rest = line.text[opening.end() + 1 :].lstrip() if opening else ""
        # `[Level one]` is a title.
        if opening and not re.match(r"(?!(?i:true|false))[^\W\d]{2}", rest):
            return at
    return None


def detect(lines: list[TextLine]) -> bool:
    return first_line(lines) is not None


def read(lines: list[TextLine], options: Options) -> Grid:
    found, header = parse(lines, options)
    error_at = error_in_lines([line for line, _ in found])
    grid = read_rows([row for _, row in found], options, error_at)
    header.check(grid.rows, grid.cols)
    return grid


def parse(lines: list[TextLine], options: Options) -> tuple[NumberedRows, Header]:
    top = first_line(lines)
    if top is None:
        raise lines[0].error("expected a list of rows, such as [[0, 1], [0, 0]]")
    above = [line for line in lines[:top] if not re.match(rf"\s*{_COMMENT}", line.text)]
    header = read_header(above, options)
    return _rows(lines[top:]), header


def _rows(lines: list[TextLine]) -> list[tuple[TextLine, str | list[str]]]:
    """Each row, with its line. A row is a list or a string. The outer list may be missing."""
    rows: list[tuple[TextLine, str | list[str]]] = []
    unclosed: list[str] = []  # The closing brackets that must still come.
    cells: list[str] = []
    row_line, is_nested, is_matlab = lines[0], False, False
    for line, token, end in _tokens(lines):
        if token in _PAIRS:
            unclosed.append(_PAIRS[token])
            is_nested |= len(unclosed) == 2
            if len(unclosed) > 2 or cells:
                if token == "{" and unclosed[0] != "}":  # In C, all the lists have braces.
                    raise line.error(_OBJECTS)
                raise line.error(f"the lists nest too deep, or unevenly; {_ONE_VALUE}")
            row_line = line
        elif token == ";" and len(unclosed) < 2 and not is_nested:  # It ends a row in MATLAB.
            rows += [(line, cells)] if cells else []
            cells, is_matlab = [], bool(unclosed)
        elif token in ("]", ")", "}"):
            if not unclosed or unclosed.pop() != token:
                raise line.error(f"{token} closes nothing; fix the brackets")
            if cells and not (unclosed or rows or is_matlab) and line != row_line:
                raise line.error("this is one flat list; put brackets around each row")
            if unclosed or cells:
                rows.append((row_line, cells))
                check_size(len(rows), len(cells))
            elif rows:
                _check_rest([line._replace(text=line.text[end:]), *lines[lines.index(line) + 1 :]])
                return rows
            cells = []
        elif not unclosed or (is_nested and len(unclosed) == 1):
            raise line.error(f"{token[:20]!r} stands outside any row; remove it")
        elif unclosed[-1] == "}" and ":" in token and token[0] not in "\"'":
            raise line.error(_OBJECTS)
        elif token[0] in "\"'" and len(unclosed) == 1 and len(token) > 3 and not cells:
            rows.append((line, _unquoted(line, token)))
        else:
            cells.append(_unquoted(line, token) if token[0] in "\"'" else token)
    if unclosed or not rows:
        raise lines[-1].error("the list is empty or never closed; add the missing rows or bracket")
    # If rows are evenly spaced but for one larger gap, there are two grids.
    for (a, _), (b, _), (c, _), (d, _) in zip(rows, rows[1:], rows[2:], rows[3:], strict=False):
        if b.number - a.number == d.number - c.number < c.number - b.number:
            raise c.error("a second grid starts here; keep only one maze in a file")
    return rows


def _tokens(lines: list[TextLine]) -> Iterator[tuple[TextLine, str, int]]:
    opening = re.match(_OPENING, lines[0].text)
    start = opening.end() if opening else 0
    check_size(1, sum(line.text.count(",") for line in lines) - 2 * len(lines))
    for line in lines:
        for found in re.compile(_TOKEN).finditer(line.text, start):
            token = found[0]
            if token in ("...", "…"):
                raise line.error("the array was printed in part; save all of it, as with savetxt")
            if token[0] != "#" and token[:2] != "//":
                yield line, token, found.end()
        start = 0


def _unquoted(line: TextLine, token: str) -> str:
    if len(token) < 2 or token[-1] != token[0]:
        raise line.error("a quote is never closed; add the other")
    text = re.sub(r"\\u([0-9a-fA-F]{4})", lambda code: chr(int(code[1], 16)), token[1:-1])
    if "\\" in text:
        raise line.error("only \\u escapes are read; write the sign itself")
    return text


def _check_rest(lines: list[TextLine]) -> None:
    for line in lines:
        if not re.fullmatch(_CLOSING, line.text):
            message = "code, or a second grid, follows the list; keep only one maze in a file"
            raise line.error(message)
