"""Dijkstra's algorithm."""

from collections.abc import Callable, Generator
from heapq import heappop, heappush
from itertools import count

from .._geometry import Cell
from .._maze import Maze
from .._moves import Move
from .._run.run import Run
from .._walker import Walker
from .support.estimates import rounding_for
from .support.searching import Search, search_then_walk
from .support.turning import as_turn_cost, search_with_turns


def dijkstra(
    maze_or_walker: Maze | Walker,
    *,
    max_moves: int | None = None,
    turn_cost: float = 0,
    examine: bool = True,
) -> Run:
    """Search the cheapest cells first, and then walk a route of least cost. It knows the map.

    Each quarter turn adds `turn_cost`, and so do the turns before the first step. It yields an
    `EXAMINE` for each cell that it looks at, unless `examine` is false. Totals that differ by less
    than a billionth of the least cost of a cell may count as equal, at each step.

    >>> dijkstra(Maze(["S.G", "..."], costs=[[1, 9, 1], [1, 1, 1]])).finish().cost
    4.0
    """
    turn_cost = as_turn_cost(turn_cost)

    def search(walker: Walker) -> Search:
        rounded = rounding_for(walker.maze, turn_cost)
        if turn_cost:
            return search_with_turns(walker, turn_cost, rounded)
        return dijkstra_search(walker, rounded)

    return search_then_walk("dijkstra", maze_or_walker, search, max_moves, examine)


def dijkstra_search(
    walker: Walker, rounded: Callable[[float], float] = float
) -> Generator[Move, None, list[Cell] | None]:
    """Return the cells of a cheapest route, or None. Costs are compared after `rounded`."""
    maze, start, goals = walker.maze, walker.position, walker.maze.goals
    arrival = count()  # Of cells that tie, the one that was found first comes first.
    frontier = [(0.0, next(arrival), start)]
    cost_so_far, came_from, examined = {start: 0.0}, {start: start}, set()
    walker.note(start, cost=0)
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
                heappush(frontier, (rounded(cost), next(arrival), neighbor))
                walker.note(neighbor, cost=cost, came_from=current)
        yield walker.examine(current)
    return None
