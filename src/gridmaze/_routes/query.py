"""The options that routes and fields share, checked."""

from math import inf
from typing import NamedTuple, Self

from .._checks import as_cells, as_number
from .._errors import MazeError
from .._geometry import Cell
from .._grid import Grid
from .._kernels.windows import Window
from .._steps import Diagonal, StepRules


class Query(NamedTuple):
    diagonal: Diagonal
    max_cost: float
    avoid: list[Cell]

    @classmethod
    def checked(cls, grid: Grid, diagonal: Diagonal, max_cost: object, avoid: object) -> Self:
        limit = inf if max_cost is None else as_number(max_cost, "max_cost", inf)
        cells = [] if isinstance(avoid, tuple) and not avoid else as_cells(avoid, "avoid")
        return cls(diagonal, limit, [grid.inside(cell, "avoid") for cell in cells])

    def ground(self, window: Window) -> StepRules:
        return StepRules(window.grid, self.diagonal, window.indices(self.avoid))


def some_cells(grid: Grid, value: object, what: str, *, may_be_solid: bool = False) -> list[Cell]:
    check = grid.inside if may_be_solid else grid.open_cell
    if not (cells := [check(cell, what) for cell in as_cells(value, what)]):
        raise MazeError(f"{what} is empty; pass a cell, or a collection with at least one")
    return cells
