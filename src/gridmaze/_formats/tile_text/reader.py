"""Tile text and numeric grids: find the separator and the first row, and cut rows into cells."""

from itertools import chain

from ..._building.options import Options
from ..._building.signs import BLANK, GOALS, STARTS, canonical, fold, known_signs, named
from ..._errors import FormatError
from ..._grid import MAX_CELLS, Grid, check_size
from ..source import (
    Header,
    Line,
    dedent,
    fault_in,
    is_blank,
    is_prose,
    read_header,
    size_in,
    split_fields,
)
from . import outline
from .headings import refuse_labels, without_comments, without_preamble
from .outline import Row
from .separators import find_separator, without_row_ends

_LOOKAHEAD = 100  # Rows enough to show which signs a grid uses.


def read(lines: list[Line], options: Options) -> Grid:
    lines = without_preamble(without_comments(lines), options)
    top = _past_possible_header(lines, options)
    lines = lines[:top] + without_row_ends(lines[top:], options)
    separator = find_separator(lines[top:], options)
    _check_limit(lines[top:], separator)
    top = _first_row(lines, top, separator, options)
    header = read_header(lines[:top], options)
    lines, indent = (lines[top:], 0) if separator else dedent(lines[top:])
    rows = [_cells(line, separator) for line in lines]
    if separator:
        refuse_labels(rows, options, fault_in(lines))
    else:
        _refuse_footer(lines, options)
        _refuse_misalignment(lines)
    return outline.read(lines, rows, header, options, indent)


def _past_possible_header(lines: list[Line], options: Options) -> int:
    """The first line that is surely no title or size; the last line at the latest."""
    sizes = 0
    for at, line in enumerate(lines):
        sizes += bool(size_in(line))
        if not (is_blank(line) or is_prose(line, options) or (size_in(line) and sizes <= 2)):
            return at
    last = lines[-1]
    walls = {str(sign) for sign in named(options.wall, "wall")}
    if is_prose(last, options) and not any(wall in line.text for wall in walls for line in lines):
        raise FormatError(
            "this reads as prose, not as a grid of walls; if the words are cells, pass wall=",
            line=lines[0].number,
        )
    return len(lines) - 1


def _check_limit(lines: list[Line], separator: str) -> None:
    texts = [line.text.strip(" " + separator) for line in lines if not is_blank(line)]
    if separator == " ":
        width = len(max(texts, key=len).split(None, MAX_CELLS // len(texts)))
    else:
        width = max((t.count(separator) + 1 if separator else len(t) for t in texts), default=0)
    check_size(len(texts), width)


def _first_row(lines: list[Line], top: int, separator: str, options: Options) -> int:
    """Take back those lines above `top` that look like rows of the grid after all."""
    known = known_signs(options) - {BLANK}

    def signs(line: Line) -> list[object]:
        cells = outline.trimmed(_cells(Line(line.number, line.text.strip(" ")), separator))
        return [fold(canonical(cell)) for cell in cells]

    def is_row(at: int) -> bool:
        own, below = signs(lines[at]), [signs(line) for line in lines[at + 1 : at + 9]]
        body = set(chain.from_iterable(below)) - STARTS - GOALS - {BLANK}
        shared = sum(sign in body for sign in own)
        if size := size_in(lines[at]):
            if len(own) != len(signs(lines[top])):
                return False
            count = sum(not is_blank(line) for line in lines[at + 1 :])
            is_size = Header(size, None).fits(count, len(own))
            return known.issuperset(own) or (shared > 0 and not is_size)
        if len(own) == len(below[0]):
            return shared > 0
        return 2 * shared > len(own) - own.count(BLANK) and bool(below[0])

    first = top
    for at in reversed(range(top)):
        if not is_blank(lines[at]):
            if not is_row(at):
                return first
            first = at
    return 0


def _cells(line: Line, separator: str) -> Row:
    if not separator:
        return line.text.rstrip().ljust(len(line.text))  # Any white space at the end is blank.
    return [field.strip() or BLANK for field in split_fields(line, separator)]


def _refuse_footer(lines: list[Line], options: Options) -> None:
    end = len(lines)
    while end > max(1, len(lines) - 20) and (
        len(size_in(lines[end - 1])) == 2 or is_prose(lines[end - 1], options)
    ):
        end -= 1
    signs = set("".join(line.text for line in lines[max(end - _LOOKAHEAD, 0) : end])) - {BLANK}
    for line in lines[end:]:
        if not signs.intersection(line.text) and len(line.text) != len(lines[end - 1].text):
            raise line.fault("text below the maze; remove it")


def _refuse_misalignment(lines: list[Line]) -> None:
    for line in lines:
        if "\t" in line.text.rstrip():
            column = line.text.index("\t") + 1
            raise line.fault("a tab could stand for any number of cells; use spaces", column)
    rest, indent = dedent(lines[1:])
    if indent > 1 and max(len(line.text.rstrip()) for line in rest) == len(lines[0].text.rstrip()):
        raise lines[0].fault("this row has lost the indentation of the others; line them up")
