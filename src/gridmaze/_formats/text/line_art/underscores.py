"""Line drawings made of `_` and `|`, with one line of text for each row of cells."""

import re
from math import gcd

from ...._geometry import EAST, NORTH, SOUTH, WEST
from ...._grid import Grid, check_size
from ...._model.building.options import Options
from ...._model.building.sides import thin_grid
from ..numbered_lines import TextLine
from ..titles import read_header
from .shared_parts import advice_for_tiles, drawn_lines


def _top(lines: list[TextLine]) -> int | None:
    top_walls = (at for at, line in enumerate(lines[:100]) if set(line.text) - set(" .") == {"_"})
    return next(top_walls, None)


def detect(lines: list[TextLine]) -> bool:
    return _top(lines) is not None and any("|" in line.text for line in lines[:100])


def read(lines: list[TextLine], options: Options) -> Grid:
    options.refuse("a drawing of _ and |")
    top = _top(lines) or 0
    header = read_header(lines[:top], options)
    top_wall, *body = drawn_lines(lines[top:], "_|. ", "a drawing of _ and |", options)
    width = max(len(line.text) for line in (top_wall, *body))
    check_size(len(body), width // 2)
    bars = {found.start() for line in body for found in re.finditer(r"\|", line.text)}
    cell_width = gcd(*bars)
    if cell_width % 2 == 0 and (len(bars) <= 2 or not _is_even(body, cell_width)):
        cell_width = 2
    if len(pieces := top_wall.text.split(" ")[1:]) > 1 and len(set(pieces)) == 1:
        cell_width = len(pieces[0]) + 1  # The top wall has one piece for each cell.
    bars_fit = cell_width >= 2 and not any(at % cell_width for at in (*bars, width - 1))
    if not (bars_fit and width >= 3 and body and _is_even(body, cell_width)):
        line = next((line for line in body if not _is_even([line], max(cell_width, 2))), top_wall)
        raise line.error(
            "the walls are not evenly spaced; " + advice_for_tiles({"_", "|"}, options)
        )
    header.check(len(body), width // cell_width)

    masks = []
    above = top_wall.text.ljust(width)
    for line in body:
        if "|" not in line.text and "_" * cell_width in line.text:
            raise line.error("a second drawing starts here; keep only one maze in a file")
        text = line.text.ljust(width)
        row = (
            (above[at + 1] == "_") << NORTH
            | (text[at + cell_width] == "|") << EAST
            | (text[at + 1] == "_") << SOUTH
            | (text[at] == "|") << WEST
            for at in range(0, width - 1, cell_width)
        )
        masks.append(bytes(row))
        above = text
    return thin_grid(masks, options)


def _is_even(lines: list[TextLine], cell_width: int) -> bool:
    """Whether, at this cell width, each cell's floor is all wall or all gap."""
    return cell_width > 0 and all(
        set(text[at : at + cell_width - 1]) in ({"_"}, {" "})
        for _, text in lines
        for at in range(1, len(text), cell_width)
    )
