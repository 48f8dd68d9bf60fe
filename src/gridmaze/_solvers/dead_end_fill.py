"""Dead-end filling."""

from .._geometry import Cell
from .._maze import Maze
from .._model.steps import steps_of
from .._run.run import Run
from .._walker import Walker
from .breadth_first import search_in_rings
from .support.searching import NoteFunction, Search, search_then_walk


def dead_end_fill(
    maze_or_walker: Maze | Walker, *, max_moves: int | None = None, examine: bool = True
) -> Run:
    """Fill every dead end back to its junction, and then walk what is left. It knows the map.

    If loops are left, it searches them breadth-first, so it always finds a way if there is one. It
    yields an `EXAMINE` for each cell that it fills or searches, unless `examine` is false.

    >>> next(dead_end_fill(Maze(["S.G", "#.#"]))).examined
    Cell(row=1, col=1)
    """
    return search_then_walk("dead_end_fill", maze_or_walker, _fill, max_moves, examine)


def _fill(walker: Walker, note: NoteFunction) -> Search:
    maze, neighbors = walker.maze, steps_of(walker.maze._grid).neighbors
    ends = {walker.position, *maze.goals}
    filled: set[Cell] = set()
    for cell in maze.open_cells():
        while cell not in filled:
            onward = [neighbor for neighbor, _ in neighbors(cell) if neighbor not in filled]
            if len(onward) > 1 or cell in ends:
                break
            filled.add(cell)
            yield cell
            cell = onward[0] if onward else cell
    return (yield from search_in_rings(walker, note, avoiding=filled))
