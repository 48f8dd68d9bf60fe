"""Dijkstra, A* and greedy search: one search, with three ideas of which cell is best."""

from functools import partial
from heapq import heappop, heappush
from itertools import count
from math import inf

from .._base.checks import as_number
from .._geometry import Cell
from .._grid import MAX_COST
from .._maze import Maze
from .._model.steps import steps_of
from .._run.run import Run
from .._walker import Walker
from .support.estimates import Guide, Heuristic, estimate_maker, rounding_offset
from .support.searching import (
    NoteFunction,
    Search,
    Searcher,
    headings_along,
    route_to,
    search_then_walk,
)
from .support.turning import best_first_with_turns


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
    than a billionth of the least cost of a cell may count as equal.

    >>> dijkstra(Maze(["S.G", "..."], costs=[[1, 9, 1], [1, 1, 1]])).finish().cost
    4.0
    """
    search = _searcher(Guide(lambda cost, estimate, offset: (cost + offset,)), turn_cost)
    return search_then_walk("dijkstra", maze_or_walker, search, max_moves, examine)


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
    the lowest estimate, and then the one that was found first.

    The estimate is the Manhattan distance to a goal, times the least cost of any cell. To use your
    own, pass `heuristic(cell, goal)`. With several goals, the lowest estimate counts. The route
    has the least cost if your heuristic never overestimates.

    >>> run = a_star(Maze(["S..", "...", "..G"]), turn_cost=1).finish()
    >>> run.steps, run.turns
    (4, 1)
    >>> a_star(Maze(["S..", "...", "..G"]), heuristic=lambda cell, goal: 0).finish().examined
    9
    """
    guide = Guide(
        priority=lambda cost, estimate, offset: (cost + estimate + offset, estimate + offset),
        estimate_maker=estimate_maker(heuristic),
        may_reopen=heuristic is not None,
    )
    return search_then_walk(
        "a_star", maze_or_walker, _searcher(guide, turn_cost), max_moves, examine
    )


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
    guide = Guide(
        lambda cost, estimate, _: (estimate,), estimate_maker(heuristic), notes_cost=False
    )
    search = partial(best_first, guide=guide)
    return search_then_walk("greedy", maze_or_walker, search, max_moves, examine)


def _searcher(guide: Guide, turn_cost: float) -> Searcher:
    if turn_cost := as_number(turn_cost, "turn_cost", MAX_COST):
        return partial(best_first_with_turns, guide=guide, turn_cost=turn_cost)
    return partial(best_first, guide=guide)


def best_first(walker: Walker, note: NoteFunction, guide: Guide) -> Search:
    maze, start = walker.maze, walker.position
    goals, neighbors = maze.goals, steps_of(maze._grid).neighbors
    priority, make_estimate, may_reopen, notes_cost = guide
    estimate_of, offset = make_estimate(maze), rounding_offset(maze)
    arrival = count()  # Of cells with the same priority, the one found first comes first.
    frontier = [(priority(0, 0, offset), next(arrival), start)]
    came_from: dict[Cell, Cell | None] = {start: None}
    cost_so_far = {start: 0.0}
    examined = set()
    note(start, cost=0 if notes_cost else None, estimate=estimate_of(start))
    while frontier:
        _, _, current = heappop(frontier)
        if current in examined:
            continue
        examined.add(current)
        if current in goals:
            yield current
            return headings_along(maze, route_to(current, came_from))
        cost_here = cost_so_far[current]
        for neighbor, price in neighbors(current):
            cost = cost_here + price
            is_cheaper = cost + offset < cost_so_far.get(neighbor, inf) + offset
            if is_cheaper and (may_reopen or neighbor not in examined):
                came_from[neighbor], cost_so_far[neighbor] = current, cost
                examined.discard(neighbor)
                estimate = estimate_of(neighbor)
                heappush(frontier, (priority(cost, estimate, offset), next(arrival), neighbor))
                noted_cost = cost if notes_cost else None
                note(neighbor, cost=noted_cost, estimate=estimate, came_from=current)
        yield current
    return None
