"""Read one number for each cell, which is the sum of its open sides: N=1 E=2 S=4 W=8."""

from collections.abc import Sequence
from itertools import product
from numbers import Real
from reprlib import repr as brief
from typing import Any

from ..._errors import MazeError
from ..._geometry import EAST, NORTH, SOUTH, WEST
from ..._grid import Grid, byte_table
from .options import Options, error_in_rows
from .rows import as_rows, check_rectangle, orders_of_bits
from .sides import MASK_OF_EXITS, thin_grid


def read_exits(value: object, options: Options) -> Grid:
    given = as_rows(value, "exits", "rows of whole numbers from 0 to 15, or a 2-D array")
    check_rectangle(given, error_in_rows)
    rows = [_checked(row, number) for number, row in enumerate(given)]
    if _too_many_doors(rows):
        raise _other_meaning(rows) or MazeError(
            "most sides on the edge lead off the grid; pass for each cell the sum of its open "
            "sides, as N=1 E=2 S=4 W=8"
        )
    try:
        return thin_grid([row.translate(MASK_OF_EXITS) for row in rows], options)
    except MazeError as error:
        neighbours_agree = (1, 2, 4, 8) in orders_of_bits(rows)  # Then an end is at fault.
        if not neighbours_agree and (cause := _other_meaning(rows)):
            raise MazeError(f"{error}. Or {cause}") from None
        raise


def _too_many_doors(rows: Sequence[bytes]) -> bool:
    border = [(rows[0], NORTH), (rows[-1], SOUTH)]
    border += (bytes(row[0] for row in rows), WEST), (bytes(row[-1] for row in rows), EAST)
    doors = sum(exits >> side & 1 for cells, side in border for exits in cells)
    return doors > 2 and 2 * doors > len(rows) + len(rows[0])


def _other_meaning(rows: Sequence[bytes]) -> MazeError | None:
    """An error that says how to convert the numbers, if they make a maze when read another way."""
    for bits, are_walls in product(orders_of_bits(rows), (False, True)):
        table = [
            sum(1 << side for side, bit in enumerate(bits) if bool(value & bit) != are_walls)
            for value in range(16)
        ]
        if not _too_many_doors([row.translate(byte_table(table)) for row in rows]):
            seen = "walls" if are_walls else "open sides"
            order = "N={} E={} S={} W={}".format(*bits)
            converted = "15 - value" if bits == (1, 2, 4, 8) else f"{table}[value]"
            return MazeError(
                f"these numbers seem to be sums of {seen}, as {order}, but from_exits takes the "
                f"open sides, as N=1 E=2 S=4 W=8; if so, pass {converted} for each"
            )
    return None


def _checked(row: Sequence[Any], number: int) -> bytes:
    if isinstance(row, bytearray) and not row.translate(None, bytes(range(16))):
        return bytes(row)
    for col, value in enumerate(row):
        if not isinstance(value, Real) or value not in range(16):
            message = f"{brief(value)} is not a sum of N=1 E=2 S=4 W=8; pass a number from 0 to 15"
            raise error_in_rows(message, number, col)
    return bytes(map(int, row))
