"""Walking a route that was found elsewhere."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from .._checks import as_cell
from .._driver import Rules
from .._errors import MazeError, brief
from .._geometry import CellLike
from .._maze import Maze
from .._moves import Action, Move, Outcome
from .._run import Run, as_walker
from .._walker import Walker
from .common import HEADING_OF, heading_to


def walk(
    maze_or_walker: Maze | Walker, cells: Iterable[CellLike], *, max_moves: int | None = None
) -> Run:
    """Walk a `Route`, or any list of cells side by side, which may begin with the walker's own.

    Touching a goal on the way does not end it. Its last move does: `SOLVED` on a goal, `DONE`
    elsewhere, and `STOPPED` if it is a `BUMP`.

    >>> walk(Maze(["S.G"]), [(0, 1), (0, 2), (0, 1)]).finish()
    <Run walk: 5 moves, DONE>
    """
    walker = as_walker(maze_or_walker)
    if not isinstance(cells, Iterable) or isinstance(cells, str | set | frozenset):
        no_way = " (shortest_path gives None if there is no way)" * (cells is None)
        raise MazeError(f"cells must be a Route or a list of cells, not {brief(cells)}{no_way}")
    route = [as_cell(cell, f"item {at} of cells") for at, cell in enumerate(cells)]
    if route[:1] != [walker.position]:
        route.insert(0, walker.position)
    for here, there in pairwise(route):
        if (there.row - here.row, there.col - here.col) not in HEADING_OF:
            raise MazeError(
                f"{tuple(here)} and {brief(tuple(there))} are not side by side; list every cell "
                f"from the walker's own, {tuple(walker.position)}, with no diagonal step"
            )
    at_end = Outcome.SOLVED if route[-1] in walker.maze.goals else Outcome.DONE
    steps_left = len(route) - 1

    def walk(walker: Walker) -> Iterator[Move]:
        for here, there in pairwise(route):
            yield from walker.moves_toward(heading_to(here, there))

    def verdict(move: Move | None) -> Outcome | None:
        nonlocal steps_left
        if move and move.bumped:
            return Outcome.STOPPED
        steps_left -= bool(move and move.action is Action.FORWARD)
        return None if steps_left else at_end

    rules = Rules(ends_at_goal=False, warms_up=False, verdict=verdict)
    return Run._with_rules(rules, walker, walk, max_moves)
