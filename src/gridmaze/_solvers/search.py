"""The one shape of the solvers that know the map: search first, then walk.

A search yields each cell as it takes it from its `frontier`, notes where each cell was reached
from in `came_from`, and returns the route, or None if there is none.
"""

from collections.abc import Callable, Generator, Mapping
from itertools import pairwise
from typing import TypeAlias, TypeVar

from .._geometry import Cell
from .._maze import Maze
from .._moves import Outcome
from .._run import Run
from .._walker import Walker
from .common import Walk, heading_to, launch

State = TypeVar("State")
Search: TypeAlias = Generator[Cell, None, list[Cell] | None]


def search_then_walk(
    name: str,
    maze_or_walker: Maze | Walker,
    search: Callable[[Walker], Search],
    max_moves: int | None,
    examine: bool,
) -> Run:
    def algorithm(walker: Walker) -> Walk:
        searching = search(walker)
        while True:
            try:
                cell = next(searching)
            except StopIteration as done:
                route = done.value
                break
            if examine:
                yield walker.examine(cell)
        for here, there in pairwise(route or []):
            yield from walker.moves_toward(heading_to(here, there))
        return Outcome.UNREACHABLE  # A route ends on a goal, where the run stops by itself.

    return launch(name, maze_or_walker, algorithm, max_moves)


def route_to(last: State, came_from: Mapping[State, State | None]) -> list[State]:
    route = [last]
    while (before := came_from[route[-1]]) is not None:
        route.append(before)
    return route[::-1]
