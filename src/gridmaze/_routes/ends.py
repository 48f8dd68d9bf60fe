"""The sources or targets of a field, and the value with which each begins."""

from collections.abc import Mapping
from enum import Enum
from math import isfinite
from numbers import Real

from .._base.checks import as_cell, as_float
from .._errors import MazeError, brief, warn_caller
from .._geometry import Cell
from .._grid import OPEN, Grid
from .query import some_cells


def checked_ends(grid: Grid, given: object, what: str) -> list[Cell]:
    """Check a caller's open cell, or collection of them. There may be one for every cell."""
    if isinstance(given, Mapping | list | set) and set(map(type, given)) == {Cell}:
        rows, cols, stride, cells = grid.rows, grid.cols, grid.stride, grid.cells
        # This is `Grid.open_cell` without a call for each cell. That says what is wrong with one.
        for row, col in given:
            is_inside = type(row) is type(col) is int and 0 <= row < rows and 0 <= col < cols
            if not (is_inside and cells[row * stride + col] & OPEN):
                break
        else:
            return list(given)
    return some_cells(grid.open_cell, given, what)


def initial_values(ends: list[Cell], initial: object, what: str) -> dict[Cell, float]:
    """Check a caller's `initial`, and give the value of every end."""
    if not isinstance(initial, Mapping):
        raise MazeError(
            f"initial must map cells to numbers, such as {{(0, 0): -5}}, not {brief(initial)}"
        )
    values = dict.fromkeys(ends, 0.0)
    for cell, value in initial.items():
        if cell not in values:
            raise MazeError(
                f"initial has a value for {tuple(as_cell(cell, 'a key of initial'))}, which is not "
                f"one of the cells in {what}=; add it to those, or leave it out of initial"
            )
        if not isfinite(number := value if type(value) is float else as_float(value)):
            raise MazeError(
                f"the initial value of {tuple(as_cell(cell, 'cell'))} is {brief(value)}; "
                f"pass a finite number, or leave that cell out of both initial and {what}="
            )
        values[cell] = number
    return values


def warn_of_unused_numbers(given: Mapping[object, object], what: str) -> None:
    """Warn if the ends are a mapping to numbers. The caller probably meant those as `initial`."""
    values = given.values()
    if all(isinstance(v, Real) and not isinstance(v, bool | Enum) for v in values) and any(values):
        warn_caller(
            f"{what}= takes only the cells of a mapping, and ignores its numbers; to begin each "
            "cell at its number, pass the mapping as initial= too. If you want only the cells, "
            f"pass {what}=list(mapping)"
        )
