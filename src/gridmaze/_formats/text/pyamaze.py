"""The CSV that pyamaze saves: one line for each cell, counted from 1. A 1 is an open side."""

import re

from ..._errors import MazeError
from ..._geometry import Cell
from ..._grid import Grid
from ..._model.building.options import Options
from ..._model.building.sides import arrange_masks, thin_grid
from ..._model.building.signs import canonical
from .numbered_lines import TextLine, is_blank
from .separators import delimiters_in, split_fields

_COLUMNS = ("cell", "n", "e", "s", "w")


def _header(lines: list[TextLine]) -> int | None:
    for at, line in enumerate(lines[:20]):
        words = set(re.findall(r"[a-z]+", line.text[:1000].lower()))
        if "cell" in words and len(words.intersection(_COLUMNS)) > 2:
            return at
    return None


def detect(lines: list[TextLine]) -> bool:
    return _header(lines) is not None


def read(lines: list[TextLine], options: Options) -> Grid:
    options.refuse("a pyamaze file")
    head, *body = lines[_header(lines) or 0 :]
    separator = max(delimiters_in([head.text]), key=head.text.count, default=",")
    names = [name.lower() for name in split_fields(head, separator)]
    if any(names.count(name) != 1 for name in _COLUMNS):
        raise head.error("a pyamaze file needs the columns cell, E, W, N and S, once each")
    columns = [names.index(name) for name in _COLUMNS]
    listed: dict[tuple[int, int], int] = {}
    source: dict[tuple[int, int], TextLine] = {}
    for line in body:
        if not is_blank(line):
            cell, mask = _entry(line, split_fields(line, separator), columns)
            if cell in listed:
                raise line.error(f"this cell is also on line {source[cell].number}; remove one")
            listed[cell], source[cell] = mask, line
    if not listed:
        raise head.error("no cells follow the header; save the maze again")

    def missing(row: int, col: int) -> MazeError:
        return lines[-1].error(f"the file ends with no line for cell {row + 1, col + 1}; add it")

    def error_at(message: str, row: int, col: int | None) -> MazeError:
        return source[row, col or 0].error(f"counting from 0, {message}")

    masks = arrange_masks(listed, missing)
    return thin_grid(
        masks, options, error_at, Cell(len(masks) - 1, len(masks[0]) - 1), [Cell(0, 0)]
    )


def _entry(line: TextLine, fields: list[str], columns: list[int]) -> tuple[tuple[int, int], int]:
    place, *sides = (fields[column] if column < len(fields) else "" for column in columns)
    found = re.fullmatch(r"\s*\(\s*([1-9][0-9]{0,17})\s*[,;]\s*([1-9][0-9]{0,17})\s*\)\s*", place)
    if not found:
        raise line.error('expected a cell such as "(1, 1)"; fix the line', columns[0] + 1)
    mask = 0
    for side, value in enumerate(map(canonical, sides)):
        if value not in (0, 1):
            raise line.error("expected 1 for open or 0 for a wall", columns[side + 1] + 1)
        mask |= (value == 0) << side
    return (int(found[1]) - 1, int(found[2]) - 1), mask
