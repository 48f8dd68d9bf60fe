"""Walking a route that was found elsewhere."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from reprlib import repr as brief

from .._base.checks import as_cell
from .._errors import MazeError
from .._geometry import Cell, CellLike, Heading
from .._maze import Maze
from .._moves import Action, Move, Outcome
from .._run.driver import RunRules
from .._run.run import Run, as_walker, start_run
from .._walker import Walker
from .support.link_rules import heading_finder


def walk(
    maze_or_walker: Maze | Walker, cells: Iterable[CellLike], *, max_moves: int | None = None
) -> Run:
    """Walk a `Route`, or any list of cells in which each is one step from the one before.

    The list may begin with the walker's own cell, or with the next one. In a maze with no start,
    the walker begins on the first cell. Touching a goal on the way does not end the run. It ends
    `SOLVED` if the last cell is a goal, `DONE` if it is not, and `STOPPED` after a `BUMP`.

    >>> walk(Maze(["S.G"]), [(0, 1), (0, 2), (0, 1)]).finish()
    <Run walk: 5 moves, DONE>
    """
    if not isinstance(cells, Iterable) or isinstance(cells, str | set | frozenset):
        no_way = " (shortest_path gives None if there is no way)" * (cells is None)
        raise MazeError(f"cells must be a Route or a list of cells, not {brief(cells)}{no_way}")
    route = [as_cell(cell, f"item {at} of cells") for at, cell in enumerate(cells)]
    if isinstance(maze_or_walker, Maze) and not maze_or_walker.has_start and route:
        maze_or_walker = Walker(maze_or_walker, route[0])
    walker = as_walker(maze_or_walker)
    if route[:1] != [walker.position]:
        route.insert(0, walker.position)
    headings = list(_headings(walker.maze, route))
    at_end = Outcome.SOLVED if route[-1] in walker.maze.goals else Outcome.DONE
    steps_left = len(headings)

    def walk(walker: Walker) -> Iterator[Move]:
        for heading in headings:
            yield from walker.moves_toward(heading)

    def verdict(move: Move | None) -> Outcome | None:
        nonlocal steps_left
        if move and move.bumped:
            return Outcome.STOPPED
        steps_left -= bool(move and move.action is Action.FORWARD)
        return None if steps_left else at_end

    rules = RunRules(ends_at_goal=False, warms_up=False, verdict=verdict, keeps_loops=True)
    return start_run(rules, walker, walk, max_moves)


def _headings(maze: Maze, route: list[Cell]) -> Iterator[Heading]:
    heading_to = heading_finder(maze)
    for here, there in pairwise(route):
        if (heading := heading_to(here, there)) is None:
            if here == there:
                raise MazeError(f"cells has {tuple(here)} twice in a row; remove one")
            raise MazeError(
                f"no step leads from {tuple(here)} to {brief(tuple(there))}; list every cell from "
                f"the walker's own, {tuple(route[0])}. A walker takes no diagonal step; "
                "to show such a route, use maze.draw(path=cells)"
            )
        yield heading
