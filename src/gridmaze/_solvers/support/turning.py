"""Dijkstra and A* where turns cost something, so that they search poses and not cells."""

from collections.abc import Callable, Generator, Iterator
from heapq import heappop, heappush
from itertools import count
from typing import TypeAlias

from ..._base.checks import as_number
from ..._geometry import HEADINGS, Cell, Heading
from ..._grid import MAX_COST
from ..._maze import Maze
from ..._model.steps import steps_of
from ..._moves import Move
from ..._walker import Walker
from .searching import route_to

Pose: TypeAlias = tuple[Cell, int]  # A position and a direction.


def as_turn_cost(value: object) -> float:
    return as_number(value, "turn_cost", MAX_COST)


def search_with_turns(
    walker: Walker,
    turn_cost: float,
    rounded: Callable[[float], float],
    estimate: Callable[[Cell], float | None] = lambda cell: None,
    may_reopen: bool = False,
) -> Generator[Move, None, list[Heading] | None]:
    """`a_star_search` over poses. Only the cheapest way into a cell is noted and examined.

    The costlier ways into it are searched too, but are not shown. So a cell is examined late, just
    before the next one, when all that decides which cell is next has been noted.
    """
    maze, latest, goals = walker.maze, walker.position, walker.maze.goals
    start, arrival = (latest, HEADINGS.index(walker.heading)), count()
    frontier = [(0.0, 0.0, next(arrival), start)]
    came_from: dict[Pose, Pose | None] = {start: None}
    cost_so_far, cheapest = {start: 0.0}, {latest: 0.0}
    done, examined = set(), {latest}
    walker.note(latest, cost=0, estimate=estimate(latest))
    while frontier:
        _, _, _, current = heappop(frontier)
        if current in done:
            continue
        done.add(current)
        here, facing = current
        if here not in examined:
            yield walker.examine(latest)
            examined.add(latest := here)
        if here in goals:
            yield walker.examine(latest)
            return [HEADINGS[direction] for _, direction in route_to(current, came_from)[1:]]
        for pose in _steps_from(maze, here):
            if pose in done and not may_reopen:
                continue
            cell, direction = pose
            turns = min((direction - facing) % 4, (facing - direction) % 4)
            cost = cost_so_far[current] + (maze.cost(cell) + turns * turn_cost)
            if pose in cost_so_far and rounded(cost) >= rounded(cost_so_far[pose]):
                continue
            came_from[pose], cost_so_far[pose] = current, cost
            done.discard(pose)
            left = estimate(cell)
            heappush(
                frontier, (rounded(cost + (left or 0)), rounded(left or 0), next(arrival), pose)
            )
            is_cheapest = cell not in cheapest or rounded(cost) < rounded(cheapest[cell])
            if is_cheapest and (may_reopen or cell not in examined):
                cheapest[cell] = cost
                examined.discard(cell)
                walker.note(cell, cost=cost, estimate=left, came_from=here)
    yield walker.examine(latest)
    return None


def _steps_from(maze: Maze, cell: Cell) -> Iterator[Pose]:
    """The pose after each step out of a cell, clockwise from north."""
    grid = maze._grid
    for direction, target in steps_of(grid).successors(grid.index(cell)):
        yield grid.cell(target), direction
