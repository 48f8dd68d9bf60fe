"""Breadth-first search, from one end and from both."""

from collections import deque
from collections.abc import Container

from .._geometry import Cell
from .._maze import Maze
from .._model.steps import is_plain, steps_of
from .._run.run import Run
from .._walker import Walker
from .support.searching import NoteFunction, Search, headings_along, route_to, search_then_walk


def breadth_first(
    maze_or_walker: Maze | Walker, *, max_moves: int | None = None, examine: bool = True
) -> Run:
    """Search outward in rings, and then walk a route with the fewest steps. It knows the map.

    It yields an `EXAMINE` for each cell that it looks at, unless `examine` is false. It ignores
    costs.

    >>> breadth_first(Maze(["G...S.G"])).finish().path[-1]
    Cell(row=0, col=6)
    """
    return search_then_walk("breadth_first", maze_or_walker, search_in_rings, max_moves, examine)


def search_in_rings(walker: Walker, note: NoteFunction, avoiding: Container[Cell] = ()) -> Search:
    goals, neighbors = walker.maze.goals, steps_of(walker.maze._grid).neighbors
    frontier = deque([(walker.position, 0)])
    came_from: dict[Cell, Cell | None] = {walker.position: None}
    note(walker.position, cost=0)
    while frontier:
        current, steps = frontier.popleft()
        if current in goals:
            yield current
            return headings_along(walker.maze, route_to(current, came_from))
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
    """Search from the start and from the goals until the searches meet. It knows the map.

    It then walks a route with the fewest steps. `examine` is as for `breadth_first`. It ignores
    costs.

    >>> bidirectional(Maze(["S..", "#..", "G.."])).finish().steps
    4
    """
    return search_then_walk("bidirectional", maze_or_walker, _meet, max_moves, examine)


def _meet(walker: Walker, note: NoteFunction) -> Search:
    maze, steps = walker.maze, steps_of(walker.maze._grid)
    from_start: dict[Cell, Cell | None] = {walker.position: None}
    from_goals: dict[Cell, Cell | None] = dict.fromkeys(sorted(maze.goals))
    for end in *from_start, *from_goals:
        note(end, cost=0)
    # The search from the goals goes against the steps. That matters only where there are links.
    backwards = steps.neighbors if is_plain(maze._grid) else steps.neighbors_leading_to
    searches = deque([(list(from_start), 0, from_start, steps.neighbors)])
    searches.append((list(from_goals), 0, from_goals, backwards))
    # Each search takes a whole ring in its turn. If not, they might meet on a longer route.
    while all(ring for ring, _, _, _ in searches):
        (ring, distance, came_from, neighbors), next_ring = searches.popleft(), []
        for current in ring:
            for neighbor, _ in neighbors(current):
                if neighbor not in came_from:
                    came_from[neighbor] = current
                    if neighbor in from_start and neighbor in from_goals:
                        yield current
                        second_half = route_to(neighbor, from_goals)[-2::-1]
                        return headings_along(maze, route_to(neighbor, from_start) + second_half)
                    next_ring.append(neighbor)
                    note(neighbor, cost=distance + 1, came_from=current)
            yield current
        searches.append((next_ring, distance + 1, came_from, neighbors))
    return None
