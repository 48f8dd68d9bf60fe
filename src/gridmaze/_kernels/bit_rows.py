"""Open tile grids at unit cost: search a whole row at a time, as the bits of an integer.

Turn the grid so that the goal lies down and to the high bits. A route's length is then a constant
plus twice its steps back (up, or to the low bits), so the shortest has the fewest of those. Level k
is the cells that need k steps back, and one sweep down the rows finds all of it.
"""

from .._geometry import EAST, NORTH, SOUTH, WEST
from .._grid import Grid, byte_table
from .directions import Directions, reverse

_DIGITS = byte_table(b"01")
_MOST_COLS = 8_000  # Each step of the way back takes time in proportion to the length of a row.


class UnsuitedError(Exception):
    """The rows are too long or gain too few cells at a time; a search by cells will be faster."""


def search(grid: Grid, start: int, goal: int) -> Directions | None:
    if grid.cols > _MOST_COLS:
        raise UnsuitedError
    if start > goal:
        steps = search(grid, goal, start)
        return steps and reverse(steps)
    (first_row, first_col), (last_row, last_col) = grid.cell(start), grid.cell(goal)
    eastward = last_col >= first_col
    digits = grid.cells.translate(_DIGITS)
    is_open = [int(digits[row][:: -1 if eastward else 1], 2) for row in grid.row_slices()] + [0]
    del digits
    first, last = (1 << (c if eastward else grid.cols - 1 - c) for c in (first_col, last_col))

    unreached, odd = is_open.copy(), [0] * len(is_open)
    seeds, level, credit, fee = {first_row: first}, 0, 4096, 8 + grid.cols // 256
    while seeds and unreached[last_row] & last:
        following: dict[int, int] = {}
        row = -1
        for top in sorted(seeds):
            row, reached = max(row, top), 0
            while reached := (reached | seeds.pop(row, 0)) & (free := unreached[row]):
                # Adding a bit to a run of free cells carries to the run's end, clearing it.
                reached |= free & ~(free + reached)
                unreached[row] = free ^ reached
                if level & 1:
                    odd[row] |= reached
                following[row] = reached >> 1
                following[row - 1] = following.get(row - 1, 0) | reached
                credit += reached.bit_count() - fee
                row += 1
        if credit < 0:
            raise UnsuitedError
        seeds = {row: bits for row, bits in following.items() if bits & unreached[row]}
        level += 1
    if unreached[last_row] & last:
        return None

    # Neighbours differ by at most one level, so whether a level is odd is enough to go back by.
    reached_in = [
        [(bits ^ rest) ^ odds for bits, rest, odds in zip(is_open, unreached, odd, strict=True)],
        odd,
    ]
    ahead, behind = (EAST, WEST) if eastward else (WEST, EAST)
    row, bit, parity, trace = last_row, last, (level - 1) & 1, bytearray()
    while row != first_row or bit != first:
        if reached_in[parity][row - 1] & bit:
            row, way = row - 1, SOUTH
        elif reached_in[parity][row] & bit >> 1:
            bit, way = bit >> 1, ahead
        elif reached_in[parity := parity ^ 1][row + 1] & bit:
            row, way = row + 1, NORTH
        else:
            bit, way = bit << 1, behind
        trace.append(way)
    return bytes(trace[::-1])
