"""A*: Dijkstra's algorithm, with an estimate of the cost to come."""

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
from .support.turning import as_turn_cost, search_with_turns


def a_star(
    maze_or_walker: Maze | Walker,
    *,
    max_moves: int | None = None,
    turn_cost: float = 0,
    examine: bool = True,
    heuristic: Heuristic | None = None,
) -> Run:
    """Like `dijkstra`, but it estimates the cost to come, and so it looks at fewer cells.

    The next cell is the one with the lowest cost plus estimate. If several tie, it is the one with
    the lowest estimate, and then the one that was found first. The neighbours of a cell are found
    clockwise from north.

    The estimate is the Manhattan distance to a goal, times the least cost of any cell. To use your
    own, pass `heuristic(cell, goal)`. With several goals, the lowest estimate counts. The route
    has the least cost if your heuristic never overestimates.

    >>> run = a_star(Maze(["S..", "...", "..G"]), turn_cost=1).finish()
    >>> run.steps, run.turns
    (4, 1)
    >>> a_star(Maze(["S..", "...", "..G"]), heuristic=lambda cell, goal: 0).finish().examined
    9
    """
    check_heuristic(heuristic)
    turn_cost = as_turn_cost(turn_cost)
    may_reopen = heuristic is not None

    def search(walker: Walker) -> Search:
        estimate = estimate_for(walker.maze, heuristic)
        rounded = rounding_for(walker.maze, turn_cost)
        if turn_cost:
            return search_with_turns(walker, turn_cost, rounded, estimate, may_reopen)
        return a_star_search(walker, estimate, rounded, may_reopen)

    return search_then_walk("a_star", maze_or_walker, search, max_moves, examine)


def a_star_search(
    walker: Walker,
    estimate: Callable[[Cell], float],
    rounded: Callable[[float], float] = float,
    may_reopen: bool = True,
) -> Generator[Move, None, list[Cell] | None]:
    """Return the cells of a cheapest route, or None. Costs are compared after `rounded`.

    Some estimates lead the search to a cell by a costly way first. With `may_reopen`, that cell is
    examined again when a cheaper way is found. The Manhattan distance never needs that.
    """
    maze, start, goals = walker.maze, walker.position, walker.maze.goals
    arrival = count()  # Of cells that tie, the one that was found first comes first.
    frontier = [(0.0, 0.0, next(arrival), start)]
    cost_so_far, came_from, examined = {start: 0.0}, {start: start}, set()
    walker.note(start, cost=0, estimate=estimate(start))
    while frontier:
        _, _, _, current = heappop(frontier)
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
            if neighbor in examined and not may_reopen:
                continue
            cost = cost_so_far[current] + maze.cost(neighbor)
            if neighbor not in cost_so_far or rounded(cost) < rounded(cost_so_far[neighbor]):
                cost_so_far[neighbor], came_from[neighbor] = cost, current
                examined.discard(neighbor)
                left = estimate(neighbor)
                heappush(frontier, (rounded(cost + left), rounded(left), next(arrival), neighbor))
                walker.note(neighbor, cost=cost, estimate=left, came_from=current)
        yield walker.examine(current)
    return None
