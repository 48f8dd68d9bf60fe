"""Routes as strings of directions."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, repeat
from math import fsum, sqrt
from typing import TypeAlias

from .._geometry import DELTAS, OPPOSITE, Cell
from .._grid import Grid, byte_table

Directions: TypeAlias = bytes

SQRT2 = sqrt(2)
LENGTHS = (1.0,) * 4 + (SQRT2,) * 4
TURNED_ROUND = byte_table(OPPOSITE)
_DOWN, _ACROSS = (byte_table(delta[axis] & 255 for delta in DELTAS) for axis in (0, 1))


@lru_cache(maxsize=8)
def priced_ways(stride: int) -> list[list[tuple[int, float, int]]]:
    """By the moves allowed from a cell: the offset, length and direction of each."""
    table: list[list[tuple[int, float, int]]] = [[]]
    for way, (down, across) in enumerate(DELTAS):
        table += [[*ways, (down * stride + across, LENGTHS[way], way)] for ways in table]
    return table


def reverse(steps: Directions) -> Directions:
    return steps[::-1].translate(TURNED_ROUND)


def cells_along(start: Cell, steps: Directions) -> Iterator[Cell]:
    """Every cell on the way, with no Python code run per cell."""
    rows = accumulate(memoryview(steps.translate(_DOWN)).cast("b"), initial=start.row)
    cols = accumulate(memoryview(steps.translate(_ACROSS)).cast("b"), initial=start.col)
    return map(tuple.__new__, repeat(Cell), zip(rows, cols, strict=False))


def indices(grid: Grid, start: Cell, steps: Directions) -> Iterator[int]:
    return accumulate(map(grid.offsets.__getitem__, steps), initial=grid.index(start))


def cost(grid: Grid, start: Cell, steps: Directions) -> float:
    if grid.costs is None:
        diagonals = len(steps.translate(None, bytes(range(4))))
        return len(steps) - diagonals + diagonals * SQRT2
    entered = indices(grid, start, steps)
    next(entered)
    return fsum(grid.costs[at] * LENGTHS[way] for at, way in zip(entered, steps, strict=True))
