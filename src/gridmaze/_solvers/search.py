"""The one shape of the solvers that know the map: search first, then walk.

A search takes the `current` cell from its `frontier`, notes the neighbours that it finds and
where each `came_from`, and then yields that cell. It returns the route, or None if there is none.
"""

from collections.abc import Callable, Generator, Mapping
from typing import TypeAlias, TypeVar

from .._explorer.explorer import Explorer
from .._geometry import Cell
from .._maze import Maze
from .._moves import Move, Outcome
from .._run import Run
from .._steps import steps_of
from .._walker import Walker
from .common import Walk, heading_to, launch, open_ways

State = TypeVar("State")
Search: TypeAlias = Generator[Cell, None, list[Cell] | None]
Note: TypeAlias = Callable[..., None]  # `walker.note`, unless nobody is watching.
Searcher: TypeAlias = Callable[[Walker, Note], Search]
Neighbors: TypeAlias = Callable[[Cell], list[tuple[Cell, float]]]


def search_then_walk(
    name: str,
    maze_or_walker: Maze | Walker,
    search: Searcher,
    max_moves: int | None,
    examine: bool,
) -> Run:
    def algorithm(walker: Walker) -> Walk:
        # A route ends on a goal, where the run stops by itself. Only on an Explorer can a wall
        # cut it short, and then there is more to plan with.
        while True:
            open_ways(walker)  # An Explorer thus senses its cell before it plans.
            if (route := (yield from _plan(walker, search, examine))) is None:
                return Outcome.UNREACHABLE
            yield from _follow(walker, route)

    return launch(name, maze_or_walker, algorithm, max_moves, replans=True)


def _plan(
    walker: Walker, search: Searcher, examine: bool
) -> Generator[Move, None, list[Cell] | None]:
    if examine:
        walker.clear_notes()
    searching = search(walker, walker.note if examine else _keep_quiet)
    while True:
        try:
            cell = next(searching)
        except StopIteration as done:
            route: list[Cell] | None = done.value
            return route
        if examine:
            yield walker.examine(cell)


def _keep_quiet(
    cell: Cell, cost: object, estimate: object = None, came_from: object = None
) -> None:
    pass


def _follow(walker: Walker, route: list[Cell]) -> Generator[Move, None, None]:
    """Walk the route, for as long as no wall turns out to be in its way."""
    for cell in route[1:]:
        heading = heading_to(walker.position, cell)
        if isinstance(walker, Explorer) and heading not in open_ways(walker):
            return
        yield from walker.moves_toward(heading)
        if walker.position != cell:
            return


def route_to(last: State, came_from: Mapping[State, State | None]) -> list[State]:
    route = [last]
    while (before := came_from[route[-1]]) is not None:
        route.append(before)
    return route[::-1]


def priced_neighbors(maze: Maze) -> Neighbors:
    """`maze.neighbors`, each with its `maze.cost`, but without the checks of a caller's cells."""
    return steps_of(maze._grid).neighbors
