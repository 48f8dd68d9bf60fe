"""Best-first search where turns cost something, so that it searches poses and not cells."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import NamedTuple

from ..._geometry import HEADINGS, Cell, Heading
from ..._grid import WAYS
from ..._model.steps import Steps, steps_of
from ..._walker import Walker
from .estimates import Guide, rounding_offset
from .searching import NoteFunction, Search, route_to


class Pose(NamedTuple):
    cell: Cell
    heading: Heading


def best_first_with_turns(
    walker: Walker, note: NoteFunction, guide: Guide, turn_cost: float
) -> Search:
    """`best_first` over poses. Only the cheapest way into a cell is noted and examined.

    The costlier ways into it are searched too, but are not shown. So an examined cell is yielded
    late, just before the next one, when all that decides which cell is next has been noted.
    """
    maze, start = walker.maze, Pose(walker.position, walker.heading)
    estimate_of, offset = guide.estimate_maker(maze), rounding_offset(maze, turn_cost)
    steps, goals, arrival = steps_of(maze._grid), maze.goals, count()
    frontier = [(guide.priority(0, 0, offset), next(arrival), start)]
    came_from: dict[Pose, Pose | None] = {start: None}
    cost_so_far, cheapest = {start: 0.0}, {start.cell: 0.0}
    done, examined, latest = set(), {start.cell}, start.cell
    note(start.cell, cost=0, estimate=estimate_of(start.cell))
    while frontier:
        _, _, current = heappop(frontier)
        if current in done:
            continue
        done.add(current)
        if current.cell not in examined:
            yield latest
            examined.add(latest := current.cell)
        if current.cell in goals:
            yield latest
            return [pose.heading for pose in route_to(current, came_from)[1:]]
        for pose, price in _next_poses(steps, current, turn_cost):
            cost = cost_so_far[current] + price
            is_cheaper = cost + offset < cost_so_far.get(pose, inf) + offset
            if not is_cheaper or (pose in done and not guide.may_reopen):
                continue
            came_from[pose], cost_so_far[pose] = current, cost
            done.discard(pose)
            cell, estimate = pose.cell, estimate_of(pose.cell)
            heappush(frontier, (guide.priority(cost, estimate, offset), next(arrival), pose))
            is_cheapest = cost + offset < cheapest.get(cell, inf) + offset
            if is_cheapest and (guide.may_reopen or cell not in examined):
                cheapest[cell] = cost
                examined.discard(cell)
                note(cell, cost=cost, estimate=estimate, came_from=current.cell)
    yield latest
    return None


def _next_poses(steps: Steps, pose: Pose, turn_cost: float) -> Iterator[tuple[Pose, float]]:
    cell, facing = pose
    directions = iter(WAYS[steps.exits[cell.row * steps.stride + cell.col]])
    for neighbor, price in steps.neighbors(cell):
        heading = HEADINGS[next(directions)]
        turns = 0 if heading is facing else 2 if heading is facing.opposite else 1
        yield Pose(neighbor, heading), price + turns * turn_cost
