"""The options that routes and fields share, after they have been checked."""

from collections.abc import Callable
from math import inf
from typing import NamedTuple, Self

from .._base.checks import as_cells, as_number, is_empty
from .._errors import MazeError
from .._geometry import Cell
from .._grid import Grid
from .._kernels.fields.field import NO_LIMIT, Limit
from .._kernels.windows import Window
from .._model.steps import Diagonal, StepRules


class Query(NamedTuple):
    diagonal: Diagonal
    limit: Limit
    avoid: list[Cell]

    @classmethod
    def checked(cls, grid: Grid, diagonal: Diagonal, max_cost: object, avoid: object) -> Self:
        limit = (
            NO_LIMIT if max_cost is None else Limit.of(as_number(max_cost, "max_cost", inf), grid)
        )
        cells = [] if is_empty(avoid) else as_cells(avoid, "avoid")
        return cls(diagonal, limit, [grid.inside(cell, "avoid") for cell in cells])

    def rules_in(self, window: Window) -> StepRules:
        return StepRules(window.grid, self.diagonal, window.indices(self.avoid))


def some_cells(check: Callable[[object, str], Cell], value: object, what: str) -> list[Cell]:
    """Check a caller's cell or collection of cells, which must not be empty."""
    if not (cells := [check(cell, what) for cell in as_cells(value, what)]):
        raise MazeError(f"{what} is empty; pass a cell, or a collection with at least one")
    return cells
