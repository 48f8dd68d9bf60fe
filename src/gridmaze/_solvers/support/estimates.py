"""What guides a best-first search: its estimate of the cost to come, and its priority."""

from collections.abc import Callable, Collection
from functools import partial
from math import inf, isnan
from typing import NamedTuple, SupportsFloat, TypeAlias

from ..._base.checks import as_float
from ..._errors import MazeError, brief
from ..._geometry import Cell, gaps_to_box
from ..._maze import Maze
from ..._model.steps import steps_of

Heuristic: TypeAlias = Callable[[Cell, Cell], SupportsFloat]
# Given a maze, it makes the function from a cell to its estimate. That gives None for no estimate.
EstimateMaker: TypeAlias = Callable[[Maze], Callable[[Cell], float | None]]

_MOST_TARGETS = 16  # With more, measuring to each would take longer than it saves.


class Guide(NamedTuple):
    # It is given the cost, the estimate and the rounding offset. The lowest priority comes first.
    priority: Callable[..., tuple[float, ...]]
    estimate_maker: EstimateMaker = lambda maze: lambda cell: None
    # A caller's heuristic can lead the search to a cell by a costly way first. The cell must then
    # be examined again when a cheaper way is found. The built-in estimate never does that.
    may_reopen: bool = False
    notes_cost: bool = True  # It is false if the cost so far plays no part in the priority.


def rounding_offset(maze: Maze, turn_cost: float = 0) -> float:
    """A number to add to totals before they are compared, so that equal totals tie.

    As floats, 1.1 + 1.3 is a little more than 1.2 + 1.2. A float has only about 16 digits, so
    adding a large number drops that last digit. This number is large enough to drop differences
    of less than about a billionth of the smallest cost, and it keeps all that are larger.
    """
    return 2**22 * min(maze._grid.least_cost, turn_cost or inf)


def estimate_maker(heuristic: Heuristic | None) -> EstimateMaker:
    if heuristic is None:
        return _manhattan
    if not callable(heuristic):
        raise MazeError(f"heuristic must be a function of (cell, goal), not {brief(heuristic)}")
    return lambda maze: partial(_least, heuristic, sorted(maze.goals))


def _manhattan(maze: Maze) -> Callable[[Cell], float]:
    """The steps to the nearest goal if there were no walls, each at the least cost of any cell."""
    grid = maze._grid
    to_goal, links = _cost_to(maze.goals, grid.least_cost), steps_of(grid).links
    if not links:
        return to_goal
    # A way that uses links must walk to some link, take it, and walk from some link to a goal.
    to_link = _cost_to({grid.cell(source) for source, _ in links}, grid.least_cost)
    after_link = grid.least_cost + min(to_goal(grid.cell(target)) for target in links.values())
    return lambda cell: min(to_goal(cell), to_link(cell) + after_link)


def _cost_to(targets: Collection[Cell], step_cost: float) -> Callable[[Cell], float]:
    if 1 < len(targets) <= _MOST_TARGETS:
        return lambda cell: (
            step_cost * min(abs(cell.row - r) + abs(cell.col - c) for r, c in targets)
        )
    down, across = gaps_to_box(targets)
    return lambda cell: step_cost * (down[cell.row] + across[cell.col])


def _least(heuristic: Heuristic, goals: list[Cell], cell: Cell) -> float:
    estimates = []
    for goal in goals:
        estimates.append(as_float(given := heuristic(cell, goal)))
        if isnan(estimates[-1]):
            raise MazeError(
                f"heuristic{tuple(cell), tuple(goal)} gave {brief(given)}; return a number"
            )
    return min(estimates)
