"""Routes on open tiles without costs. A whole row is searched at once, as the bits of an integer.

The grid is mirrored so that the goal lies below the start and towards the high bits. A step up or
towards the low bits is then a step back. A route's length is a constant plus twice its steps back,
so the shortest route has the fewest of them. Level k is the set of cells that need k steps back,
and one pass down the rows finds the whole level.
"""

from .._geometry import EAST, NORTH, SOUTH, WEST
from .._grid import Grid, byte_table
from .directions import Directions, reverse

_DIGITS = byte_table(b"01")
_MOST_COLS = 8_000  # Each step of the way back takes time in proportion to the length of a row.


class UnsuitedError(Exception):
    """The rows are too long, or each pass reaches too few cells. A search by cells is faster."""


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
    seeds, level = {first_row: first}, 0  # By row, the cells from which this level begins.
    # These measure time in cells: what a search by cells would cover in the same time.
    time_saved, time_for_a_row = 4096, 8 + grid.cols // 256
    while seeds and unreached[last_row] & last:
        next_seeds: dict[int, int] = {}
        row = -1
        for top in sorted(seeds):
            row, reached = max(row, top), 0
            while reached := (reached | seeds.pop(row, 0)) & (free := unreached[row]):
                # Adding a bit to a run of free cells carries to the run's end, clearing it.
                reached |= free & ~(free + reached)
                unreached[row] = free ^ reached
                if level & 1:
                    odd[row] |= reached
                next_seeds[row] = reached >> 1
                next_seeds[row - 1] = next_seeds.get(row - 1, 0) | reached
                time_saved += reached.bit_count() - time_for_a_row
                row += 1
        if time_saved < 0:
            raise UnsuitedError
        seeds = {row: bits for row, bits in next_seeds.items() if bits & unreached[row]}
        level += 1
    if unreached[last_row] & last:
        return None

    # Neighbours differ by at most one level, so the way back needs only which levels are odd.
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
