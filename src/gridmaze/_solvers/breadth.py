"""Breadth-first search, from one end and from both."""

from collections import deque
from collections.abc import Container

from .._geometry import Cell
from .._maze import Maze
from .._run import Run
from .._walker import Walker
from .search import Search, route_to, search_then_walk


def breadth_first(
    maze_or_walker: Maze | Walker, *, max_moves: int | None = None, examine: bool = True
) -> Run:
    """Search outward in rings, then walk a route of the fewest steps. Knows the map.

    Yields an `EXAMINE` for each cell it looks at, unless `examine` is false. Ignores costs.

    >>> breadth_first(Maze(["G...S.G"])).finish().path[-1]
    Cell(row=0, col=6)
    """
    return search_then_walk("breadth_first", maze_or_walker, spread, max_moves, examine)


def spread(walker: Walker, avoiding: Container[Cell] = ()) -> Search:
    maze = walker.maze
    frontier = deque([walker.position])
    came_from: dict[Cell, Cell | None] = {walker.position: None}
    while frontier:
        current = frontier.popleft()
        yield current
        if current in maze.goals:
            return route_to(current, came_from)
        for neighbor in maze.neighbors(current):
            if neighbor not in came_from and neighbor not in avoiding:
                came_from[neighbor] = current
                frontier.append(neighbor)
    return None


def bidirectional(
    maze_or_walker: Maze | Walker, *, max_moves: int | None = None, examine: bool = True
) -> Run:
    """Search from the start and the goals until the two meet; the fewest steps. Knows the map.

    Yields an `EXAMINE` for each cell it looks at, unless `examine` is false. Ignores costs.

    >>> bidirectional(Maze(["S..", "#..", "G.."])).finish().steps
    4
    """
    return search_then_walk("bidirectional", maze_or_walker, _meet, max_moves, examine)


def _meet(walker: Walker) -> Search:
    maze = walker.maze
    from_start: dict[Cell, Cell | None] = {walker.position: None}
    from_goals: dict[Cell, Cell | None] = dict.fromkeys(sorted(maze.goals))
    frontier, other_frontier = deque(from_start), deque(from_goals)
    came_from, other = from_start, from_goals
    while frontier:
        # A whole ring at a time, or the first meeting might not lie on a shortest route.
        for _ in range(len(frontier)):
            current = frontier.popleft()
            yield current
            for neighbor in maze.neighbors(current):
                if neighbor not in came_from:
                    came_from[neighbor] = current
                    frontier.append(neighbor)
                    if neighbor in other:
                        return (
                            route_to(neighbor, from_start) + route_to(neighbor, from_goals)[-2::-1]
                        )
        if frontier:
            frontier, other_frontier, came_from, other = other_frontier, frontier, other, came_from
    return None
