"""Dijkstra, A* and greedy search: one search, with three ideas of which cell is best."""

from functools import partial
from heapq import heappop, heappush
from itertools import count
from math import inf

from .._checks import as_number
from .._geometry import Cell
from .._grid import MAX_COST
from .._maze import Maze
from .._run import Run
from .._walker import Walker
from .estimates import Guide, Heuristic, estimator
from .search import Note, Search, Searcher, priced_neighbors, route_to, search_then_walk
from .turning import best_first_with_turns


def dijkstra(
    maze_or_walker: Maze | Walker,
    *,
    max_moves: int | None = None,
    turn_cost: float = 0,
    examine: bool = True,
) -> Run:
    """Search the cheapest cells first, then walk a route of least cost. Knows the map.

    Each quarter turn, those before the first step too, adds `turn_cost`. Yields an `EXAMINE` for
    each cell it looks at, unless `examine` is false.

    >>> dijkstra(Maze(["S.G", "..."], costs=[[1, 9, 1], [1, 1, 1]])).finish().cost
    4.0
    """
    search = _searcher(Guide(lambda cost, estimate: (cost,)), turn_cost)
    return search_then_walk("dijkstra", maze_or_walker, search, max_moves, examine)


def a_star(
    maze_or_walker: Maze | Walker,
    *,
    max_moves: int | None = None,
    turn_cost: float = 0,
    examine: bool = True,
    heuristic: Heuristic | None = None,
) -> Run:
    """As `dijkstra`, but led by an estimate of the cost to come, so it looks at fewer cells.

    The estimate is the Manhattan distance times the least cost of a cell, or else
    `heuristic(cell, goal)`; with several goals, the least counts. The route has the least cost if
    the heuristic never overestimates. A cell that is then reached more cheaply is examined again.

    >>> run = a_star(Maze(["S..", "...", "..G"]), turn_cost=1).finish()
    >>> run.steps, run.turns
    (4, 1)
    >>> a_star(Maze(["S..", "...", "..G"]), heuristic=lambda cell, goal: 0).finish().examined
    9
    """
    lead = Guide(
        priority=lambda cost, estimate: (cost + estimate, estimate),
        estimator=estimator(heuristic),
        reopens=heuristic is not None,
    )
    return search_then_walk(
        "a_star", maze_or_walker, _searcher(lead, turn_cost), max_moves, examine
    )


def greedy(
    maze_or_walker: Maze | Walker,
    *,
    max_moves: int | None = None,
    examine: bool = True,
    heuristic: Heuristic | None = None,
) -> Run:
    """Search the cells that look nearest a goal first, then walk the route. Knows the map.

    Always finds a way if there is one, but perhaps not a short one. `examine` and `heuristic` are
    as for `a_star`.

    >>> greedy(Maze(["S...", "...G"])).finish().examined
    5
    """
    lead = Guide(lambda cost, estimate: (estimate,), estimator(heuristic), counts_cost=False)
    search = partial(best_first, guide=lead)
    return search_then_walk("greedy", maze_or_walker, search, max_moves, examine)


def _searcher(guide: Guide, turn_cost: float) -> Searcher:
    if turn_cost := as_number(turn_cost, "turn_cost", MAX_COST):
        return partial(best_first_with_turns, guide=guide, turn_cost=turn_cost)
    return partial(best_first, guide=guide)


def best_first(walker: Walker, note: Note, guide: Guide) -> Search:
    maze, start = walker.maze, walker.position
    goals, neighbors, estimate_of = maze.goals, priced_neighbors(maze), guide.estimator(maze)
    arrival = count()  # Breaks ties: first come, first served.
    frontier = [(guide.priority(0, 0), next(arrival), start)]
    came_from: dict[Cell, Cell | None] = {start: None}
    cost_so_far = {start: 0.0}
    examined = set()
    priority, _, reopens, counts_cost = guide
    note(start, cost=0 if counts_cost else None, estimate=estimate_of(start))
    while frontier:
        _, _, current = heappop(frontier)
        if current in examined:
            continue
        examined.add(current)
        if current in goals:
            yield current
            return route_to(current, came_from)
        for neighbor, price in neighbors(current):
            cost = cost_so_far[current] + price
            if cost < cost_so_far.get(neighbor, inf) and (reopens or neighbor not in examined):
                came_from[neighbor], cost_so_far[neighbor] = current, cost
                examined.discard(neighbor)
                estimate = estimate_of(neighbor)
                heappush(frontier, (priority(cost, estimate), next(arrival), neighbor))
                noted = cost if counts_cost else None
                note(neighbor, cost=noted, estimate=estimate, came_from=current)
        yield current
    return None
