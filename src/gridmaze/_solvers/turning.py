"""Best-first search where turns cost something, so that its states are poses and not cells."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import NamedTuple

from .._geometry import Cell, Heading
from .._walker import Walker
from .common import heading_to
from .estimates import Guide
from .search import Neighbors, Note, Search, priced_neighbors, route_to


class Pose(NamedTuple):
    cell: Cell
    heading: Heading


def best_first_with_turns(walker: Walker, note: Note, guide: Guide, turn_cost: float) -> Search:
    """`best_first` over poses. Only a cell's cheapest arrival is noted, and counts as a look.

    Dearer arrivals are searched unseen. So a look is yielded just before the next one begins, when
    all that decides which cell comes next has been noted.
    """
    maze, start = walker.maze, Pose(walker.position, walker.heading)
    neighbors, estimate_of = priced_neighbors(maze), guide.estimator(maze)
    arrival = count()
    frontier = [(guide.priority(0, 0), next(arrival), start)]
    came_from: dict[Pose, Pose | None] = {start: None}
    cost_so_far, cheapest = {start: 0.0}, {start.cell: 0.0}
    done, examined, look = set(), {start.cell}, start.cell
    note(start.cell, cost=0, estimate=estimate_of(start.cell))
    while frontier:
        _, _, current = heappop(frontier)
        if current in done:
            continue
        done.add(current)
        if current.cell not in examined:
            yield look
            examined.add(look := current.cell)
        if current.cell in maze.goals:
            yield look
            return [pose.cell for pose in route_to(current, came_from)]
        for pose, price in _onward(current, neighbors, turn_cost):
            cost = cost_so_far[current] + price
            if cost < cost_so_far.get(pose, inf) and (guide.reopens or pose not in done):
                came_from[pose], cost_so_far[pose] = current, cost
                done.discard(pose)
                cell, estimate = pose.cell, estimate_of(pose.cell)
                heappush(frontier, (guide.priority(cost, estimate), next(arrival), pose))
                if cost < cheapest.get(cell, inf) and (guide.reopens or cell not in examined):
                    cheapest[cell] = cost
                    examined.discard(cell)
                    note(cell, cost=cost, estimate=estimate, came_from=current.cell)
    yield look
    return None


def _onward(pose: Pose, neighbors: Neighbors, turn_cost: float) -> Iterator[tuple[Pose, float]]:
    for neighbor, price in neighbors(pose.cell):
        heading = heading_to(pose.cell, neighbor)
        turns = 0 if heading is pose.heading else 2 if heading is pose.heading.opposite else 1
        yield Pose(neighbor, heading), price + turns * turn_cost
