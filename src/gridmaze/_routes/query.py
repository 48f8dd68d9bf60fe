"""The options that routes and fields share, after they have been checked."""

from collections.abc import Callable
from math import inf
from reprlib import repr as brief
from typing import NamedTuple, Self

from .._base.checks import as_cells, as_float, as_noted, as_number, is_empty
from .._errors import MazeError
from .._geometry import Cell
from .._grid import Grid
from .._kernels.fields.field import NO_LIMIT, Limit
from .._kernels.windows import Window
from .._model.steps import StepRules, as_diagonal


def checked_rules(grid: Grid, diagonal: object, diagonal_cost: object) -> StepRules:
    """The steps that a caller's `diagonal` and `diagonal_cost` allow."""
    rule = as_diagonal(diagonal)
    if diagonal_cost is None:
        return StepRules(grid, rule)
    if not 1 <= (cost := as_float(diagonal_cost)) <= 2:
        raise MazeError(
            f"diagonal_cost must be a number from 1 to 2, not {brief(diagonal_cost)}; "
            "pass the cost of a diagonal step divided by the cost of a straight one"
        )
    if not rule:
        raise MazeError(
            "diagonal_cost was given, but there are no diagonal steps; "
            "pass diagonal=True, 'cut' or 'squeeze' too, or leave out diagonal_cost"
        )
    return StepRules(grid, rule, diagonal_cost=cost)


class Query(NamedTuple):
    rules: StepRules  # They are for the whole grid, and have no cells to avoid.
    limit: Limit
    avoid: list[Cell]

    @classmethod
    def checked(
        cls, rules: StepRules, max_cost: object, avoid: object, lowest: float | None = None
    ) -> Self:
        """`lowest` is the lowest initial value, for a field that has any."""
        grid = rules.grid
        if max_cost is None:
            limit = NO_LIMIT
        elif lowest is None:
            limit = Limit.of(as_number(max_cost, "max_cost", inf), grid)
        else:  # Values may be negative, and so may their limit.
            limit = Limit.above(lowest, as_noted(max_cost, "max_cost"), grid)
        cells = [] if is_empty(avoid) else as_cells(avoid, "avoid")
        return cls(rules, limit, [grid.inside(cell, "avoid") for cell in cells])

    def rules_in(self, window: Window) -> StepRules:
        rules = self.rules
        if window.grid is rules.grid and not self.avoid:
            return rules
        avoid = window.indices(self.avoid)
        return StepRules(window.grid, rules.diagonal, avoid, rules.diagonal_cost)


def some_cells(check: Callable[[object, str], Cell], value: object, what: str) -> list[Cell]:
    """Check a caller's cell or collection of cells, which must not be empty."""
    if not (cells := [check(cell, what) for cell in as_cells(value, what)]):
        raise MazeError(f"{what} is empty; pass a cell, or a collection with at least one")
    return cells
