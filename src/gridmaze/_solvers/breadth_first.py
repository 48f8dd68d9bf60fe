"""Breadth-first search."""

from collections import deque
from collections.abc import Container, Generator

from .._geometry import Cell
from .._maze import Maze
from .._moves import Move
from .._run.run import Run
from .._walker import Walker
from .support.searching import search_then_walk


def breadth_first(
    maze_or_walker: Maze | Walker, *, max_moves: int | None = None, examine: bool = True
) -> Run:
    """Search outward in rings, and then walk a route with the fewest steps. It knows the map.

    It yields an `EXAMINE` for each cell that it looks at, unless `examine` is false. It ignores
    costs.

    >>> breadth_first(Maze(["G...S.G"])).finish().path[-1]
    Cell(row=0, col=6)
    """
    return search_then_walk(
        "breadth_first", maze_or_walker, breadth_first_search, max_moves, examine
    )


def breadth_first_search(
    walker: Walker, avoiding: Container[Cell] = ()
) -> Generator[Move, None, list[Cell] | None]:
    """Return the cells of a route with the fewest steps, or None."""
    maze, start, goals = walker.maze, walker.position, walker.maze.goals
    frontier = deque([(start, 0.0)])
    came_from = {start: start}
    walker.note(start, cost=0)
    while frontier:
        current, steps = frontier.popleft()
        if current in goals:
            yield walker.examine(current)
            route = [current]
            while route[-1] != start:
                route.append(came_from[route[-1]])
            return route[::-1]
        for neighbor in maze.neighbors(current):
            if neighbor not in came_from and neighbor not in avoiding:
                came_from[neighbor] = current
                frontier.append((neighbor, steps + 1))
                walker.note(neighbor, cost=steps + 1, came_from=current)
        yield walker.examine(current)
    return None
