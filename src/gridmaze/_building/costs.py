"""A caller's costs, checked and laid out as a grid's cells are."""

from array import array
from contextlib import suppress
from itertools import chain
from numbers import Number
from typing import Any

from attrs import evolve

from .._checks import brief
from .._errors import MazeError
from .._grid import MAX_COST, OPEN, Grid
from .rows import as_rows


def with_costs(grid: Grid, value: object) -> Grid:
    """Check and attach costs. A solid cell may carry any number, such as 0 or infinity."""
    rows = as_rows(value, "costs", "rows of numbers, such as [[1, 5], [1, 1]], or a 2-D array")
    for number, row in enumerate(rows):
        if (len(rows), len(row)) != (grid.rows, grid.cols):
            raise MazeError(
                f"costs must have the maze's shape, {grid.rows, grid.cols}, but there are "
                f"{len(rows)} rows and row {number} has {len(row)} values"
            )
    costs = array("d")
    for number, row in enumerate(rows):
        try:
            values = array("d", list(row))
            sound = min(values) > 0 and sum(values) <= MAX_COST  # A NaN spoils the sum.
        except (TypeError, ValueError, OverflowError):
            sound = False
        if not sound:
            values = array("d", (_cost(grid, number, *pair) for pair in enumerate(row)))
        costs.extend(chain(values, [1.0]))
    costs += array("d", [1.0]) * grid.stride
    return evolve(grid, costs=None if min(costs) == max(costs) else costs)


def _cost(grid: Grid, row: int, col: int, value: Any) -> float:
    if isinstance(value, Number) and not isinstance(value, complex):
        with suppress(OverflowError, ValueError):
            if 0 < (cost := float(value)) <= MAX_COST:  # type: ignore[arg-type]
                return cost
        if not grid.cells[grid.index((row, col))] & OPEN:
            return 1.0
    raise MazeError(
        f"the cost of cell {row, col} is {brief(value)}; pass a positive, finite number "
        f"(at most {MAX_COST:g}), or make the cell a wall"
    )
