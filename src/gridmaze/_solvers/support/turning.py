"""Dijkstra and A* where turns cost something, so that they search poses and not cells."""

from collections.abc import Callable, Generator, Iterator
from heapq import heappop, heappush
from itertools import count
from typing import TypeAlias

from ..._base.checks import as_number
from ..._geometry import HEADINGS, Cell, Heading
from ..._grid import MAX_COST
from ..._maze import Maze
from ..._moves import Move
from ..._walker import Walker
from .link_rules import has_links, heading_finder
from .searching import refuse_neighbor, route_to

Pose: TypeAlias = tuple[Cell, Heading]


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
    start, steps_from, arrival = (latest, walker.heading), _step_lister(maze), count()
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
            return [heading for _, heading in route_to(current, came_from)[1:]]
        for pose in steps_from(here):
            if pose in done and not may_reopen:
                continue
            cell, heading = pose
            turns = 0 if heading is facing else 2 if heading is facing.opposite else 1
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


def _step_lister(maze: Maze) -> Callable[[Cell], Iterator[Pose]]:
    """The function from a cell to the pose after each step out of it, clockwise from north."""
    heading_to = heading_finder(maze)

    def next_door(cell: Cell) -> Iterator[Pose]:
        for neighbor in maze.neighbors(cell):
            yield neighbor, heading_to(cell, neighbor) or refuse_neighbor(cell, neighbor)

    def through_links(cell: Cell) -> Iterator[Pose]:
        """Two steps may lead to the same cell, so each heading is tried."""
        neighbors = maze.neighbors(cell)
        for heading in HEADINGS:
            if (neighbor := maze.neighbor(cell, heading)) and neighbor in neighbors:
                yield neighbor, heading

    return through_links if has_links(maze) else next_door
