"""What the solvers that know the map share: each searches first, and then walks.

A search takes the `current` cell from its `frontier`. It notes the neighbours that it finds and
the cell that each `came_from`, and then yields the current cell. At the end it returns the
headings of the steps to a goal, or None if there is no way.
"""

from collections.abc import Callable, Generator, Mapping
from itertools import pairwise, starmap
from math import nan
from typing import TypeAlias, TypeVar

from ..._explorer.explorer import Explorer
from ..._geometry import Cell, Heading
from ..._maze import Maze
from ..._moves import Move, Outcome
from ..._replay import events
from ..._run.driver import RunRules
from ..._run.run import Run
from ..._walker import Walker
from .launching import Walk, launch, open_headings
from .link_rules import heading_finder

State = TypeVar("State")
Search: TypeAlias = Generator[Cell, None, list[Heading] | None]
NoteFunction: TypeAlias = Callable[..., None]  # `walker.note`, or a function that does nothing.
Searcher: TypeAlias = Callable[[Walker, NoteFunction], Search]


def search_then_walk(
    name: str, maze_or_walker: Maze | Walker, search: Searcher, max_moves: int | None, examine: bool
) -> Run:
    def algorithm(walker: Walker) -> Walk:
        # A route ends on a goal, and there the run ends by itself. So this loop goes round again
        # only if an Explorer has found a wall in its way.
        while True:
            open_headings(walker)  # This makes an Explorer sense its cell before it plans.
            if (route := (yield from _plan(walker, search, examine))) is None:
                return Outcome.UNREACHABLE
            yield from _follow(walker, route)

    return launch(RunRules(name), maze_or_walker, algorithm, max_moves, replans=True)


def _plan(
    walker: Walker, search: Searcher, examine: bool
) -> Generator[Move, None, list[Heading] | None]:
    if examine:
        walker.clear_notes()
    searching = search(walker, _note_function(walker) if examine else _ignore_note)
    while True:
        try:
            cell = next(searching)
        except StopIteration as done:
            route: list[Heading] | None = done.value
            return route
        if examine:
            yield walker.examine(cell)


def _note_function(walker: Walker) -> NoteFunction:
    """`walker.note` without its checks, which our own searches do not need. That is faster."""
    if type(walker).note is not Walker.note:
        return walker.note  # A subclass wants to hear of the notes.
    pending, stride, pack = walker._announcer.events, walker.maze._grid.stride, events.PACKING.pack

    def note(
        cell: Cell, cost: float | None, estimate: float | None = None, came_from: Cell | None = None
    ) -> None:
        parent = events.NO_PARENT if came_from is None else came_from[0] * stride + came_from[1]
        cost, estimate = nan if cost is None else cost, nan if estimate is None else estimate
        pending.extend(pack(events.NOTE, cell[0] * stride + cell[1], parent, cost, estimate))

    return note


def _ignore_note(
    cell: Cell, cost: object, estimate: object = None, came_from: object = None
) -> None:
    pass


def _follow(walker: Walker, route: list[Heading]) -> Generator[Move, None, None]:
    """Walk the route, until it ends or a wall turns out to be in the way."""
    is_explorer = isinstance(walker, Explorer)
    for heading in route:
        if is_explorer and heading not in open_headings(walker):
            return
        for move in walker.moves_toward(heading):
            yield move
        if is_explorer and move.bumped:
            return


def route_to(last: State, came_from: Mapping[State, State | None]) -> list[State]:
    route = [last]
    while (before := came_from[route[-1]]) is not None:
        route.append(before)
    return route[::-1]


def headings_along(maze: Maze, route: list[Cell]) -> list[Heading]:
    return list(filter(None, starmap(heading_finder(maze), pairwise(route))))
