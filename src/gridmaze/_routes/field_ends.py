"""The sources or targets of a field, and the value with which each begins."""

from collections.abc import Mapping
from enum import Enum
from math import inf, isfinite
from numbers import Number
from reprlib import repr as brief
from typing import Any

from .._base.checks import as_cell, as_float
from .._errors import MazeError
from .._geometry import Cell
from .._grid import OPEN, Grid
from .._kernels.fields.field import Limit
from .._kernels.windows import Window, windows
from .query import some_cells


def checked_ends(grid: Grid, given: object, what: str) -> list[Cell]:
    """Check a caller's open cell, or collection of them. Every open cell may be among them."""
    if isinstance(given, (list, set, dict)) and set(map(type, given)) == {Cell}:
        # This is the test of `Grid.open_cell`, without a call for each cell.
        rows, cols, stride, cells = grid.rows, grid.cols, grid.stride, grid.cells
        for row, col in given:
            is_inside = type(row) is type(col) is int and 0 <= row < rows and 0 <= col < cols
            if not (is_inside and cells[row * stride + col] & OPEN):
                break
        else:
            return list(given)
    return some_cells(grid.open_cell, given, what)


def initial_values(ends: list[Cell], initial: object, what: str) -> list[float]:
    """Check a caller's `initial`, and give the value of each end in turn."""
    if not isinstance(initial, Mapping):
        raise MazeError(
            f"initial must map cells to numbers, such as {{(0, 0): -5}}, not {brief(initial)}"
        )
    if list(initial) == ends:  # This is common, and no cell needs to be looked up.
        values = list(initial.values())
    elif others := initial.keys() - ends:
        cell = as_cell(next(key for key in initial if key in others), "a key of initial")
        raise MazeError(
            f"initial has a value for {tuple(cell)}, which is not one of the cells in {what}=; "
            "add it to those, or leave it out of initial"
        )
    else:
        values = [initial.get(end, 0.0) for end in ends]
    numbers = [value if type(value) is float else as_float(value) for value in values]
    if not all(map(isfinite, numbers)):
        place = list(map(isfinite, numbers)).index(False)
        raise MazeError(
            f"the initial value of {tuple(ends[place])} is {brief(values[place])}; "
            f"pass a finite number, or leave that cell out of both initial and {what}="
        )
    return numbers


def ends_by_window(
    grid: Grid, ends: list[Cell], values: list[float] | None, limit: Limit
) -> list[tuple[Window, dict[int, float]]]:
    """Windows that hold all that is within the limit. Each has its ends' values, by index."""
    if values is None:
        parts = windows(grid, ends, limit.longest_way)
        return [(window, dict.fromkeys(map(window.index_of, some), 0.0)) for window, some in parts]
    pairs, stride = zip(ends, values, strict=True), grid.stride
    if limit.max_cost == inf:
        return [(Window(grid), {end[0] * stride + end[1]: value for end, value in pairs})]
    within = {end: value for end, value in pairs if value <= limit.with_rounding}
    parts = windows(grid, list(within), limit.longest_way) if within else []
    return [(window, {window.index_of(end): within[end] for end in some}) for window, some in parts]


def refuse_unused_numbers(given: Mapping[object, Any], what: str) -> None:
    """Refuse ends that map cells to numbers. The caller probably meant those as `initial`."""

    def is_number(value: Any) -> bool:
        is_array = getattr(value, "shape", None) == () and value.dtype.kind in "iuf"
        return is_array or (isinstance(value, Number) and not isinstance(value, bool | Enum))

    if any(is_number(value) and value for value in given.values()):
        raise MazeError(
            f"{what}= takes only cells, and would ignore the numbers in this mapping; to begin "
            "each cell at its number, pass the mapping as initial= too. If you want only the "
            "cells, pass a list of them"
        )
