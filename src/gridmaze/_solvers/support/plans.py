"""Calling the `plan` that a user passes to `explore`, and checking what it returns."""

from collections.abc import Callable, Iterable
from itertools import islice, pairwise
from reprlib import repr as brief
from typing import TypeAlias

from ..._base.checks import as_cell
from ..._errors import MazeError
from ..._explorer.explorer import Explorer
from ..._geometry import Cell, CellLike
from ..._maze import Maze
from ..._routes.routes import shortest_path
from ..._run.run import Run

Plan: TypeAlias = Callable[[Maze], Iterable[CellLike] | None]

_MOST_VISITS = 100  # A result with more items than this for each cell is taken to be endless.


def planned_route(plan: Plan, mouse: Explorer) -> tuple[list[int] | None, int]:
    """A `RouteFinder` that asks `plan`. It is assumed to search every cell."""
    known = mouse.known
    maze = mouse.maze.with_ends(start=known.start, goal=known.goals)
    size = maze.shape[0] * maze.shape[1]
    result = plan(maze)
    if result is None:
        if shortest_path(maze) is None:
            return None, size
        raise _bad_result("it returned None for a maze that has a way")
    if isinstance(result, Run):
        raise _bad_result("it returned a Run, whose cells are in run.finish().path")
    if not isinstance(result, Iterable) or isinstance(result, str | set | frozenset | dict):
        raise _bad_result(f"it returned {brief(result)}")
    items = list(islice(result, _MOST_VISITS * size + 1))
    if len(items) > _MOST_VISITS * size:
        raise _bad_result(f"its result has more than {_MOST_VISITS * size:,} cells")
    cells = [as_cell(item, "each item that plan returns") for item in items]
    _check_way(cells, maze)
    return list(map(maze._grid.index, cells)), size


def _check_way(cells: list[Cell], maze: Maze) -> None:
    if not cells:
        raise _bad_result("its result is empty")
    if cells[0] != maze.start:
        raise _bad_result(
            f"its result begins at {brief(tuple(cells[0]))}, and the start is {tuple(maze.start)}"
        )
    for cell, other in pairwise(cells):
        if other not in maze.neighbors(cell):
            raise _bad_result(
                f"its result goes from {tuple(cell)} to {brief(tuple(other))}, which is not one "
                "step north, east, south or west through an open side"
            )
    if cells[-1] not in maze.goals:
        raise _bad_result(f"its result ends at {tuple(cells[-1])}, which is not a goal")


def _bad_result(fault: str) -> MazeError:
    return MazeError(
        "plan must return every cell of a way from the start to a goal of the maze that it is "
        f"given, in order, or None if there is no way; but {fault}"
    )
