"""What guides a best-first search: its estimate of the cost to come, and its rounding."""

from collections.abc import Callable, Collection
from functools import partial
from math import inf, isnan
from operator import add
from reprlib import repr as brief
from typing import SupportsFloat, TypeAlias

from ..._base.checks import as_float
from ..._errors import MazeError
from ..._geometry import Cell, gaps_to_box
from ..._maze import Maze
from ..._model.steps import steps_of

Heuristic: TypeAlias = Callable[[Cell, Cell], SupportsFloat]

_MOST_TARGETS = 16  # With more, measuring to each would take longer than it saves.


def rounding_for(maze: Maze, turn_cost: float = 0) -> Callable[[float], float]:
    """A function to apply to totals before they are compared, so that equal totals tie.

    As floats, 1.1 + 1.3 is a little more than 1.2 + 1.2. A float has only about 16 digits, so
    adding a large number drops that last digit. The number that this function adds is large enough
    to drop differences of less than about a billionth of the smallest cost, and no larger ones.
    """
    return partial(add, 2.0**22 * min(maze._grid.least_cost, turn_cost or inf))


def check_heuristic(heuristic: object) -> None:
    if heuristic is not None and not callable(heuristic):
        raise MazeError(f"heuristic must be a function of (cell, goal), not {brief(heuristic)}")


def estimate_for(maze: Maze, heuristic: Heuristic | None) -> Callable[[Cell], float]:
    return _manhattan(maze) if heuristic is None else partial(_least, heuristic, sorted(maze.goals))


def _manhattan(maze: Maze) -> Callable[[Cell], float]:
    """The steps to the nearest goal if there were no walls, each at the least cost of any cell."""
    grid, least_cost = maze._grid, maze._grid.least_cost
    to_goal, links = _cost_to(maze.goals, least_cost), steps_of(grid).links
    if not links:
        return to_goal
    # A way that uses links must walk to some link, take it, and walk from some link to a goal.
    to_link = _cost_to({grid.cell(source) for source, _ in links}, least_cost)
    after_link = least_cost + min(to_goal(grid.cell(target)) for target in links.values())
    return lambda cell: min(to_goal(cell), to_link(cell) + after_link)


def _cost_to(targets: Collection[Cell], step_cost: float) -> Callable[[Cell], float]:
    if 1 < len(targets) <= _MOST_TARGETS:
        return lambda cell: step_cost * min(abs(cell[0] - r) + abs(cell[1] - c) for r, c in targets)
    down, across = gaps_to_box(targets)
    return lambda cell: step_cost * (down[cell[0]] + across[cell[1]])


def _least(heuristic: Heuristic, goals: list[Cell], cell: Cell) -> float:
    estimates = []
    for goal in goals:
        estimates.append(as_float(given := heuristic(cell, goal)))
        if isnan(estimates[-1]):
            raise MazeError(
                f"heuristic{tuple(cell), tuple(goal)} gave {brief(given)}; return a number"
            )
    return min(estimates)
