"""Dijkstra, A* and greedy search: one search, with three ideas of which cell is best."""

from collections.abc import Callable, Collection, Iterator
from functools import partial
from heapq import heappop, heappush
from itertools import count
from typing import TypeAlias

from .._checks import as_number
from .._geometry import Cell, Heading
from .._grid import MAX_COST
from .._maze import Maze
from .._run import Run
from .._walker import Walker
from .common import heading_to
from .search import Search, route_to, search_then_walk

# Where turns cost something, arriving at a cell facing another way is another state.
State: TypeAlias = tuple[Cell, Heading | None]
# From the cost so far and the least that can remain, a priority: lowest first.
Priority: TypeAlias = Callable[[float, float], tuple[float, ...]]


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
    search = _searcher(lambda cost, estimate: (cost,), turn_cost)
    return search_then_walk("dijkstra", maze_or_walker, search, max_moves, examine)


def a_star(
    maze_or_walker: Maze | Walker,
    *,
    max_moves: int | None = None,
    turn_cost: float = 0,
    examine: bool = True,
) -> Run:
    """As `dijkstra`, but led by an estimate of the cost to come, so it looks at fewer cells.

    >>> run = a_star(Maze(["S..", "...", "..G"]), turn_cost=1).finish()
    >>> run.steps, run.turns
    (4, 1)
    """
    search = _searcher(lambda cost, estimate: (cost + estimate, estimate), turn_cost)
    return search_then_walk("a_star", maze_or_walker, search, max_moves, examine)


def greedy(
    maze_or_walker: Maze | Walker, *, max_moves: int | None = None, examine: bool = True
) -> Run:
    """Search the cells that look nearest a goal first, then walk the route. Knows the map.

    Always finds a way if there is one, but perhaps not a short one. Yields an `EXAMINE` for each
    cell it looks at, unless `examine` is false.

    >>> greedy(Maze(["S...", "...G"])).finish().examined
    5
    """
    search = _searcher(lambda cost, estimate: (estimate,), 0)
    return search_then_walk("greedy", maze_or_walker, search, max_moves, examine)


def _searcher(priority: Priority, turn_cost: float) -> Callable[[Walker], Search]:
    return partial(
        _best_first, priority=priority, turn_cost=as_number(turn_cost, "turn_cost", MAX_COST)
    )


def _best_first(walker: Walker, priority: Priority, turn_cost: float) -> Search:
    maze = walker.maze
    steps_left, cheapest = _steps_to(maze.goals), maze._grid.least_cost
    start: State = (walker.position, walker.heading if turn_cost else None)
    arrival = count()  # Breaks ties: first come, first served.
    frontier = [(priority(0, 0), next(arrival), start)]
    came_from: dict[State, State | None] = {start: None}
    cost_so_far = {start: 0.0}
    done, examined = set(), set()
    while frontier:
        *_, current = heappop(frontier)
        if current in done:
            continue
        done.add(current)
        if (cell := current[0]) not in examined:
            examined.add(cell)
            yield cell
        if cell in maze.goals:
            return [cell for cell, _ in route_to(current, came_from)]
        for neighbor, price in _successors(maze, current, turn_cost):
            cost = cost_so_far[current] + price
            if neighbor not in done and (neighbor not in came_from or cost < cost_so_far[neighbor]):
                came_from[neighbor], cost_so_far[neighbor] = current, cost
                estimate = steps_left(neighbor[0]) * cheapest
                heappush(frontier, (priority(cost, estimate), next(arrival), neighbor))
    return None


def _successors(maze: Maze, state: State, turn_cost: float) -> Iterator[tuple[State, float]]:
    cell, facing = state
    for neighbor in maze.neighbors(cell):
        if facing is None:
            yield (neighbor, None), maze.cost(neighbor)
        else:
            heading = heading_to(cell, neighbor)
            turns = 0 if heading is facing else 2 if heading is facing.opposite else 1
            yield (neighbor, heading), maze.cost(neighbor) + turns * turn_cost


def _steps_to(goals: Collection[Cell]) -> Callable[[Cell], int]:
    """An estimate of the steps from a cell to the nearest goal that is never too high."""
    if 1 < len(goals) <= 16:
        return lambda cell: min(abs(cell.row - row) + abs(cell.col - col) for row, col in goals)
    # One goal, or too many to try each: measure to the box around them.
    (top, bottom), (left, right) = ((min(axis), max(axis)) for axis in zip(*goals, strict=True))
    return lambda cell: int(
        max(top - cell.row, 0, cell.row - bottom) + max(left - cell.col, 0, cell.col - right)
    )
