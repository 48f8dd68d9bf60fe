"""A route as a string of bytes, each of which is the direction of one step."""

from collections.abc import Iterator
from itertools import accumulate, repeat
from math import fsum, sqrt
from typing import TypeAlias

from .._geometry import DELTAS, OPPOSITE, Cell
from .._grid import Grid, byte_table
from .._model.steps import is_plain, steps_of

Directions: TypeAlias = bytes

SQRT2 = sqrt(2)


def exact_length(diagonal_cost: float) -> float:
    """The cost of a diagonal step, rounded to 31 binary places. For sqrt(2), it is off by 1e-11.

    Sums of it are exact, so equally good cells in a search have exactly equal estimates. They can
    then share one stack, and only the stacks need a heap. Taking the newest cell of a stack first
    leads straight towards the goal.
    """
    return round(diagonal_cost * 2**31) / 2**31


EXACT_DIAGONAL = exact_length(SQRT2)

REVERSED = byte_table(OPPOSITE)
_DOWN, _ACROSS = (byte_table(delta[axis] & 255 for delta in DELTAS) for axis in (0, 1))


def reverse(steps: Directions) -> Directions:
    return steps[::-1].translate(REVERSED)


def cells_along(start: Cell, steps: Directions) -> Iterator[Cell]:
    """Every cell of a route on a plain grid. For speed, no Python code runs for each cell."""
    rows = accumulate(memoryview(steps.translate(_DOWN)).cast("b"), initial=start.row)
    cols = accumulate(memoryview(steps.translate(_ACROSS)).cast("b"), initial=start.col)
    return map(tuple.__new__, repeat(Cell), zip(rows, cols, strict=False))


def cells(grid: Grid, start: Cell, steps: Directions) -> Iterator[Cell]:
    if is_plain(grid):
        return cells_along(start, steps)
    return map(grid.cell, indices(grid, start, steps))


def indices(grid: Grid, start: Cell, steps: Directions) -> Iterator[int]:
    if is_plain(grid):
        return accumulate(map(grid.offsets.__getitem__, steps), initial=grid.index(start))
    return accumulate(steps, steps_of(grid).target, initial=grid.index(start))


def cost(grid: Grid, start: Cell, steps: Directions, diagonal_cost: float) -> float:
    if grid.costs is None:
        diagonals = len(steps.translate(None, bytes(range(4))))
        return len(steps) - diagonals + diagonals * diagonal_cost
    entered = indices(grid, start, steps)
    next(entered)
    lengths = (1.0,) * 4 + (diagonal_cost,) * 4
    return fsum(grid.costs[at] * lengths[way] for at, way in zip(entered, steps, strict=True))
