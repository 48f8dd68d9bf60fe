"""Line drawings made of `_` and `|`, one line to a row of cells."""

import re
from functools import reduce
from math import gcd

from ..._building.options import Options
from ..._building.sides import thin_grid
from ..._errors import MazeError
from ..._geometry import EAST, NORTH, SOUTH, WEST
from ..._grid import Grid, check_size
from ..source import Line, dedent, read_header


def _top(lines: list[Line]) -> int | None:
    roofs = (at for at, line in enumerate(lines[:100]) if set(line.text) - set(" .") == {"_"})
    return next(roofs, None)


def detect(lines: list[Line]) -> bool:
    return _top(lines) is not None and any("|" in line.text for line in lines[:100])


def read(lines: list[Line], options: Options) -> Grid:
    options.refuse("a drawing of _ and |")
    top = _top(lines) or 0
    header = read_header(lines[:top], options)
    (roof, *body), indent = dedent([Line(n, t.rstrip()) for n, t in lines[top:] if t.strip()])
    for line in roof, *body:
        if stray := re.search(r"[^_|. ]", line.text):
            raise line.fault(
                f"unknown sign {stray[0]!r}: a drawing of _ and | has no room for marks; "
                "remove it, and pass start= and goal=",
                indent + stray.start() + 1,
            )
    width = max(len(line.text) for line in (roof, *body))
    check_size(len(body), width // 2)
    uprights = {found.start() for line in body for found in re.finditer(r"\|", line.text)}
    wide = reduce(gcd, uprights, 0)
    if wide % 2 == 0 and (len(uprights) <= 2 or not _is_even(body, wide)):
        wide = 2
    if len(pieces := roof.text.split(" ")[1:]) > 1 and len(set(pieces)) == 1:
        wide = len(pieces[0]) + 1  # The roof is drawn a cell at a time.
    astray = wide < 2 or any(at % wide for at in uprights)
    if astray or width < 3 or (width - 1) % wide or not body or not _is_even(body, wide):
        line = next((line for line in body if not _is_even([line], max(wide, 2))), roof)
        raise line.fault("the walls are not evenly spaced; mend the drawing")
    header.check(len(body), width // wide)

    masks = []
    above = roof.text.ljust(width)
    for line in body:
        if "|" not in line.text and "_" * wide in line.text:
            raise line.fault("a second drawing starts here; keep one maze a file")
        text = line.text.ljust(width)
        masks.append(
            bytes(
                (above[at + 1] == "_") << NORTH
                | (text[at + wide] == "|") << EAST
                | (text[at + 1] == "_") << SOUTH
                | (text[at] == "|") << WEST
                for at in range(0, width - 1, wide)
            )
        )
        above = text

    def fault(message: str, row: int, col: int | None) -> MazeError:
        return body[row].fault(message)

    return thin_grid(masks, options, fault)


def _is_even(lines: list[Line], wide: int) -> bool:
    """Whether, at this cell width, each cell's floor is all wall or all gap."""
    return wide > 0 and all(
        set(text[at : at + wide - 1]) in ({"_"}, {" "})
        for _, text in lines
        for at in range(1, len(text), wide)
    )
