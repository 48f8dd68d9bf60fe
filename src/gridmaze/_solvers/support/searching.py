"""What the solvers that know the map share: each searches first, and then walks.

A search yields an `EXAMINE` for each cell that it looks at. It returns the cells of a route, or
None if there is no way. A search that counts turns returns the headings of its steps instead.
"""

from collections.abc import Callable, Generator, Iterator, Mapping
from itertools import pairwise, starmap
from typing import Any, TypeAlias, TypeVar, cast

from ..._explorer.explorer import Explorer
from ..._geometry import Cell, Heading
from ..._maze import Maze
from ..._moves import Action, Move, Outcome
from ..._run.driver import RunRules
from ..._run.run import Run
from ..._walker import Walker
from .launching import launch, open_headings
from .link_rules import heading_finder

State = TypeVar("State")
Found: TypeAlias = list[Cell] | list[Heading] | None
Search: TypeAlias = Generator[Move, None, Found]

_BUMP = Action.BUMP  # Reading a member of an Enum is slow.


def search_then_walk(
    name: str,
    maze_or_walker: Maze | Walker,
    search: Callable[[Walker], Search],
    max_moves: int | None,
    examine: bool,
) -> Run:
    def algorithm(walker: Walker) -> Generator[Move, None, Outcome]:
        while True:
            open_headings(walker)  # This makes an Explorer sense its cell before it plans.
            if examine:
                walker.clear_notes()
                route = yield from search(walker)
            else:
                route = _result_of(search(cast(Walker, _SilentWalker(walker))))
            if route is None:
                return Outcome.UNREACHABLE
            yield from _follow(walker, route)
            # The run ends by itself on a goal. So an Explorer has met a wall, and plans again.

    return launch(RunRules(name), maze_or_walker, algorithm, max_moves, replans=True)


class _SilentWalker:
    """It takes the walker's place in a search, and neither notes nor examines anything."""

    def __init__(self, walker: Walker) -> None:
        self.maze, self.position, self.heading = walker.maze, walker.position, walker.heading

    def note(
        self, cell: Cell, cost: object = None, estimate: object = None, came_from: object = None
    ) -> None:
        pass

    def examine(self, cell: Cell) -> None:
        pass


def _result_of(search: Search) -> Found:
    try:
        while True:
            next(search)
    except StopIteration as done:
        found: Found = done.value
        return found


def _follow(walker: Walker, route: list[Any]) -> Iterator[Move]:
    """Walk the route, until it ends or a wall turns out to be in the way."""
    is_explorer = isinstance(walker, Explorer)
    for heading in _headings_along(walker.maze, route):
        if is_explorer and heading not in open_headings(walker):
            return
        for move in walker.moves_toward(heading):
            yield move
        if move.action is _BUMP:
            return


def _headings_along(maze: Maze, route: list[Any]) -> list[Heading]:
    if route and isinstance(route[0], Heading):
        return route
    return cast(list[Heading], list(starmap(heading_finder(maze), pairwise(route))))


def route_to(last: State, came_from: Mapping[State, State | None]) -> list[State]:
    route = [last]
    while (before := came_from[route[-1]]) is not None:
        route.append(before)
    return route[::-1]
