"""What leads a best-first search: its estimate of the cost to come, and its priority."""

from collections.abc import Callable
from functools import partial
from math import isnan
from typing import NamedTuple, SupportsFloat, TypeAlias

from .._checks import as_float
from .._errors import MazeError, brief
from .._geometry import Cell, gaps_to_box
from .._maze import Maze

Heuristic: TypeAlias = Callable[[Cell, Cell], SupportsFloat]
# For a maze, the function from a cell to the cost that may remain. None is no estimate.
Estimator: TypeAlias = Callable[[Maze], Callable[[Cell], float | None]]

_MOST_GOALS = 16  # With more, measuring to each would take longer than the search saves.


class Guide(NamedTuple):
    priority: Callable[..., tuple[float, ...]]  # From the cost and the estimate. Lowest first.
    estimator: Estimator = lambda maze: lambda cell: None
    # Whether to examine a cell again if it is reached more cheaply. Our own estimate never falls
    # by more than a step costs, so with it that cannot happen but for rounding.
    reopens: bool = False
    counts_cost: bool = True  # If the cost so far plays no part, noting it would only mislead.


def estimator(heuristic: Heuristic | None) -> Estimator:
    if heuristic is None:
        return _manhattan
    if not callable(heuristic):
        raise MazeError(f"heuristic must be a function of (cell, goal), not {brief(heuristic)}")
    return lambda maze: partial(_least, heuristic, sorted(maze.goals))


def _manhattan(maze: Maze) -> Callable[[Cell], float]:
    """The steps to the nearest goal if there were no walls, at the least cost of any cell."""
    goals, cheapest = maze.goals, maze._grid.least_cost
    if 1 < len(goals) <= _MOST_GOALS:
        return lambda cell: cheapest * min(abs(cell.row - r) + abs(cell.col - c) for r, c in goals)
    down, across = gaps_to_box(goals)
    return lambda cell: cheapest * (down[cell.row] + across[cell.col])


def _least(heuristic: Heuristic, goals: list[Cell], cell: Cell) -> float:
    estimates = []
    for goal in goals:
        estimates.append(as_float(given := heuristic(cell, goal)))
        if isnan(estimates[-1]):
            raise MazeError(
                f"heuristic{tuple(cell), tuple(goal)} gave {brief(given)}; return a number"
            )
    return min(estimates)
