"""Dead-end filling."""

from itertools import product, starmap

from .._geometry import Cell
from .._maze import Maze
from .._run import Run
from .._walker import Walker
from .breadth import spread
from .search import Note, Search, search_then_walk


def dead_end_fill(
    maze_or_walker: Maze | Walker, *, max_moves: int | None = None, examine: bool = True
) -> Run:
    """Fill every dead end back to its junction, then walk what is left. Knows the map.

    Always finds a way if there is one: where loops are left, it searches them breadth-first.
    Yields an `EXAMINE` for each cell it fills or searches, unless `examine` is false.

    >>> next(dead_end_fill(Maze(["S.G", "#.#"]))).examined
    Cell(row=1, col=1)
    """
    return search_then_walk("dead_end_fill", maze_or_walker, _fill, max_moves, examine)


def _fill(walker: Walker, note: Note) -> Search:
    maze = walker.maze
    filled: set[Cell] = set()
    for cell in starmap(Cell, product(*map(range, maze.shape))):
        while maze.is_open(cell) and cell not in filled:
            ways = [neighbor for neighbor in maze.neighbors(cell) if neighbor not in filled]
            if len(ways) > 1 or cell == walker.position or cell in maze.goals:
                break
            filled.add(cell)
            yield cell
            cell = ways[0] if ways else cell
    return (yield from spread(walker, note, avoiding=filled))
