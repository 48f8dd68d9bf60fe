"""Check a caller's costs, and store them in the same order as a grid's cells."""

from array import array
from collections.abc import Mapping, Sequence
from contextlib import suppress
from numbers import Number
from reprlib import repr as brief
from typing import Any

from ..._errors import MazeError, counted
from ..._grid import MAX_COST, OPEN, Grid, byte_table, pad
from ..edits import keep_least_cost
from .rows import Rows, as_rows

_ONE = array("d", [1.0])


def with_costs(grid: Grid, value: object) -> Grid:
    """Check and attach costs. A solid cell may carry any number, such as 0 or infinity."""
    rows = as_rows(value, "costs", "rows of numbers, such as [[1, 5], [1, 1]], or a 2-D array")
    for number, row in enumerate(rows):
        if (len(rows), len(row)) != (grid.rows, grid.cols):
            raise MazeError(
                f"costs must have the maze's shape, {grid.rows, grid.cols}, but they have "
                f"{counted(len(rows), 'row')} and row {number} has {counted(len(row), 'value')}"
            )
    costs = _from_bytes(grid, rows) if isinstance(rows[0], bytearray) else None
    if costs is None:
        costs = array("d")
        for number, row in enumerate(rows):
            costs += _row(grid, number, row)
            costs += _ONE
        costs += _ONE * grid.stride
    return grid.replace(costs=_unless_all_one(costs))


def with_some_costs(grid: Grid, changes: Mapping[Any, object]) -> Grid:
    """Change the costs of some cells only."""
    costs, changed = grid.costs[:] if grid.costs else _ONE * len(grid.cells), []
    for key, value in changes.items():
        cell = grid.inside(key, "in costs, the cell")
        changed.append(grid.index(cell))
        costs[changed[-1]] = _cost(grid, *cell, value)
    has_other_cost = any(costs[at] != 1 for at in changed)
    return keep_least_cost(
        grid, grid.replace(costs=costs if has_other_cost else _unless_all_one(costs)), changed
    )


def _unless_all_one(costs: "array[float]") -> "array[float] | None":
    """Costs that are all 1 are stored as None. It compares in parts, to need little memory."""
    ones = _ONE.tobytes() * 4096
    parts = (costs[at : at + 4096].tobytes() for at in range(0, len(costs), 4096))
    return None if all(map(ones.startswith, parts)) else costs


def _from_bytes(grid: Grid, rows: Rows) -> "array[float] | None":
    """The fast way for whole numbers below 256. It gives None if an open cell costs 0.

    A float has eight bytes. Each of the eight is looked up for all cells with one `translate`.
    """
    flat = pad(rows, grid.cols)  # type: ignore[arg-type]
    if int.from_bytes(flat.translate(byte_table([OPEN]))) & int.from_bytes(grid.cells):
        return None
    floats, raw = array("d", [1, *range(1, 256)]).tobytes(), bytearray(8 * len(flat))
    for place in range(8):
        if any(table := floats[place::8]):
            raw[place::8] = flat.translate(table)
    return array("d", raw)


def _row(grid: Grid, number: int, row: Sequence[Any]) -> "array[float]":
    with suppress(TypeError, ValueError, OverflowError):
        values = array("d", list(row))
        if min(values) > 0 and sum(values) <= MAX_COST:  # A NaN makes the sum fail this test.
            return values
    return array("d", (_cost(grid, number, *pair) for pair in enumerate(row)))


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
