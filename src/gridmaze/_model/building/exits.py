"""Read one number for each cell, which is the sum of its open sides: N=1 E=2 S=4 W=8."""

from collections.abc import Sequence
from numbers import Real
from typing import Any

from ..._errors import MazeError, brief
from ..._geometry import EAST, NORTH, SOUTH, WEST
from ..._grid import Grid
from .options import Options, error_in_rows
from .rows import as_rows, check_rectangle
from .sides import MASK_OF_EXITS, thin_grid


def read_exits(value: object, options: Options) -> Grid:
    given = as_rows(value, "exits", "rows of whole numbers from 0 to 15, or a 2-D array")
    check_rectangle(given, error_in_rows)
    rows = [_checked(row, number) for number, row in enumerate(given)]
    border = [(rows[0], NORTH), (rows[-1], SOUTH)]
    border += (bytes(row[0] for row in rows), WEST), (bytes(row[-1] for row in rows), EAST)
    doors = sum(exits >> side & 1 for cells, side in border for exits in cells)
    if doors > 2 and 2 * doors > len(rows) + len(rows[0]):
        raise MazeError(
            f"{doors} sides lead off the grid, so these numbers probably mark walls and not exits; "
            "if so, pass 15 - value for each"
        )
    return thin_grid([row.translate(MASK_OF_EXITS) for row in rows], options)


def _checked(row: Sequence[Any], number: int) -> bytes:
    if isinstance(row, bytearray) and not row.translate(None, bytes(range(16))):
        return bytes(row)
    for col, value in enumerate(row):
        if not isinstance(value, Real) or value not in range(16):
            message = f"{brief(value)} is not a sum of N=1 E=2 S=4 W=8; pass a number from 0 to 15"
            raise error_in_rows(message, number, col)
    return bytes(map(int, row))
