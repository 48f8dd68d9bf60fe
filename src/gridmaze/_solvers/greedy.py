"""Greedy best-first search."""

from collections.abc import Callable, Generator
from heapq import heappop, heappush
from itertools import count

from .._geometry import Cell
from .._maze import Maze
from .._moves import Move
from .._run.run import Run
from .._walker import Walker
from .support.estimates import Heuristic, check_heuristic, estimate_for, rounding_for
from .support.searching import Search, search_then_walk


def greedy(
    maze_or_walker: Maze | Walker,
    *,
    max_moves: int | None = None,
    examine: bool = True,
    heuristic: Heuristic | None = None,
) -> Run:
    """Search first the cells that seem nearest a goal, and then walk the route. It knows the map.

    It always finds a way if there is one, but the way may be long. `examine` and `heuristic` are
    as for `a_star`.

    >>> greedy(Maze(["S...", "...G"])).finish().examined
    5
    """
    check_heuristic(heuristic)

    def search(walker: Walker) -> Search:
        return greedy_search(
            walker, estimate_for(walker.maze, heuristic), rounding_for(walker.maze)
        )

    return search_then_walk("greedy", maze_or_walker, search, max_moves, examine)


def greedy_search(
    walker: Walker, estimate: Callable[[Cell], float], rounded: Callable[[float], float] = float
) -> Generator[Move, None, list[Cell] | None]:
    """Return the cells of a route, or None.

    Only the estimate decides which cell is next. Costs choose between two ways into a cell on the
    frontier, and are compared after `rounded`.
    """
    maze, start, goals = walker.maze, walker.position, walker.maze.goals
    arrival = count()  # Of cells that tie, the one that was found first comes first.
    frontier = [(0.0, next(arrival), start)]
    cost_so_far, came_from, examined = {start: 0.0}, {start: start}, set()
    walker.note(start, estimate=estimate(start))
    while frontier:
        _, _, current = heappop(frontier)
        if current in examined:
            continue
        examined.add(current)
        if current in goals:
            yield walker.examine(current)
            route = [current]
            while route[-1] != start:
                route.append(came_from[route[-1]])
            return route[::-1]
        for neighbor in maze.neighbors(current):
            if neighbor in examined:
                continue
            cost = cost_so_far[current] + maze.cost(neighbor)
            if neighbor not in cost_so_far or rounded(cost) < rounded(cost_so_far[neighbor]):
                cost_so_far[neighbor], came_from[neighbor] = cost, current
                left = estimate(neighbor)
                heappush(frontier, (left, next(arrival), neighbor))
                walker.note(neighbor, estimate=left, came_from=current)
        yield walker.examine(current)
    return None
