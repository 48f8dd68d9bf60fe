"""Breadth-first search from both ends."""

from collections import deque
from collections.abc import Callable, Generator

from .._geometry import Cell
from .._maze import Maze
from .._moves import Move
from .._run.run import Run
from .._walker import Walker
from .support.link_rules import neighbors_leading_to
from .support.searching import Search, route_to, search_then_walk


def bidirectional(
    maze_or_walker: Maze | Walker, *, max_moves: int | None = None, examine: bool = True
) -> Run:
    """Search from the start and from the goals until the searches meet. It knows the map.

    It then walks a route with the fewest steps. `examine` is as for `breadth_first`. It ignores
    costs.

    >>> bidirectional(Maze(["S..", "#..", "G.."])).finish().steps
    4
    """

    def search(walker: Walker) -> Search:
        return bidirectional_search(walker, neighbors_leading_to(walker.maze))

    return search_then_walk("bidirectional", maze_or_walker, search, max_moves, examine)


def bidirectional_search(
    walker: Walker, leading_to: Callable[[Cell], list[Cell]]
) -> Generator[Move, None, list[Cell] | None]:
    """Return the cells of a route with the fewest steps, or None.

    `leading_to(cell)` lists the cells from which a step leads to `cell`. In a maze without links,
    that is `maze.neighbors`.
    """
    from_start: dict[Cell, Cell | None] = {walker.position: None}
    from_goals: dict[Cell, Cell | None] = dict.fromkeys(sorted(walker.maze.goals))
    for end in *from_start, *from_goals:
        walker.note(end, cost=0)
    leading_from: Callable[[Cell], list[Cell]] = walker.maze.neighbors
    searches = deque([(list(from_start), 0.0, from_start, leading_from)])
    searches.append((list(from_goals), 0.0, from_goals, leading_to))
    # Each search takes a whole ring in its turn. If not, they might meet on a longer route.
    while all(ring for ring, _, _, _ in searches):
        (ring, distance, came_from, neighbors), next_ring = searches.popleft(), []
        for current in ring:
            for neighbor in neighbors(current):
                if neighbor not in came_from:
                    came_from[neighbor] = current
                    if neighbor in from_start and neighbor in from_goals:
                        yield walker.examine(current)
                        second_half = route_to(neighbor, from_goals)[-2::-1]
                        return route_to(neighbor, from_start) + second_half
                    next_ring.append(neighbor)
                    walker.note(neighbor, cost=distance + 1, came_from=current)
            yield walker.examine(current)
        searches.append((next_ring, distance + 1, came_from, neighbors))
    return None
