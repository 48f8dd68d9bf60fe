"""Breadth-first search, from one end and from both."""

from collections import deque
from collections.abc import Container

from .._geometry import Cell
from .._maze import Maze
from .._run import Run
from .._walker import Walker
from .search import Note, Search, priced_neighbors, route_to, search_then_walk


def breadth_first(
    maze_or_walker: Maze | Walker, *, max_moves: int | None = None, examine: bool = True
) -> Run:
    """Search outward in rings, then walk a route of the fewest steps. Knows the map.

    Yields an `EXAMINE` for each cell it looks at, unless `examine` is false. Ignores costs.

    >>> breadth_first(Maze(["G...S.G"])).finish().path[-1]
    Cell(row=0, col=6)
    """
    return search_then_walk("breadth_first", maze_or_walker, spread, max_moves, examine)


def spread(walker: Walker, note: Note, avoiding: Container[Cell] = ()) -> Search:
    goals, neighbors = walker.maze.goals, priced_neighbors(walker.maze)
    frontier = deque([(walker.position, 0)])
    came_from: dict[Cell, Cell | None] = {walker.position: None}
    note(walker.position, cost=0)
    while frontier:
        current, steps = frontier.popleft()
        if current in goals:
            yield current
            return route_to(current, came_from)
        for neighbor, _ in neighbors(current):
            if neighbor not in came_from and neighbor not in avoiding:
                came_from[neighbor] = current
                frontier.append((neighbor, steps + 1))
                note(neighbor, cost=steps + 1, came_from=current)
        yield current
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


def _meet(walker: Walker, note: Note) -> Search:
    goals, neighbors = walker.maze.goals, priced_neighbors(walker.maze)
    from_start: dict[Cell, Cell | None] = {walker.position: None}
    from_goals: dict[Cell, Cell | None] = dict.fromkeys(sorted(goals))
    for end in *from_start, *from_goals:
        note(end, cost=0)
    # The sides take a whole ring each in turn, or they might not meet on a shortest route.
    sides = deque([(list(from_start), 0, from_start), (list(from_goals), 0, from_goals)])
    while all(frontier for frontier, _, _ in sides):
        (frontier, steps, came_from), next_ring = sides.popleft(), []
        for current in frontier:
            for neighbor, _ in neighbors(current):
                if neighbor not in came_from:
                    came_from[neighbor] = current
                    if neighbor in from_start and neighbor in from_goals:
                        yield current
                        return (
                            route_to(neighbor, from_start) + route_to(neighbor, from_goals)[-2::-1]
                        )
                    next_ring.append(neighbor)
                    note(neighbor, cost=steps + 1, came_from=current)
            yield current
        sides.append((next_ring, steps + 1, came_from))
    return None
