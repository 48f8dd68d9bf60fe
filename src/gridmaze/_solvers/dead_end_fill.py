"""Dead-end filling."""

from collections.abc import Generator

from .._geometry import Cell
from .._maze import Maze
from .._moves import Move
from .._run.run import Run
from .._walker import Walker
from .breadth_first import breadth_first_search
from .support.searching import search_then_walk


def dead_end_fill(
    maze_or_walker: Maze | Walker, *, max_moves: int | None = None, examine: bool = True
) -> Run:
    """Fill every dead end back to its junction, and then walk what is left. It knows the map.

    If loops are left, it searches them breadth-first, so it always finds a way if there is one. It
    yields an `EXAMINE` for each cell that it fills or searches, unless `examine` is false.

    >>> next(dead_end_fill(Maze(["S.G", "#.#"]))).examined
    Cell(row=1, col=1)
    """
    return search_then_walk("dead_end_fill", maze_or_walker, fill_dead_ends, max_moves, examine)


def fill_dead_ends(walker: Walker) -> Generator[Move, None, list[Cell] | None]:
    """Return the cells of a route, or None."""
    maze = walker.maze
    ends = {walker.position, *maze.goals}
    filled: set[Cell] = set()
    for cell in maze.open_cells():
        while cell not in filled:
            onward = [neighbor for neighbor in maze.neighbors(cell) if neighbor not in filled]
            if len(onward) > 1 or cell in ends:
                break
            filled.add(cell)
            yield walker.examine(cell)
            cell = onward[0] if onward else cell
    return (yield from breadth_first_search(walker, avoiding=filled))
