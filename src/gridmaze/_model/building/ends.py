"""Place the start and the goals: from the caller's options, or marks, or doors, or corners."""

import re
from collections.abc import Callable, Sequence

from ..._base.checks import is_empty
from ..._geometry import Cell
from ..._grid import Grid
from .options import ErrorAt, Options

Door = list[Cell]


def place_ends(
    grid: Grid,
    options: Options,
    start: Cell | None = None,
    goals: Sequence[Cell] = (),
    find_doors: Callable[[], list[Door]] = list,
    *,
    corners: bool = True,
    whole_doors: bool = False,
) -> Grid:
    """Set the caller's ends, or else the marked `start` and `goals`, or else work them out.

    If the first and the last corner both lie in doors, they are the ends, unless `whole_doors`.
    """
    if is_empty(options.start):  # The goals stay where they would be without `start=[]`.
        others = options._replace(start=None)
        return place_ends(
            grid, others, start, goals, find_doors, corners=corners, whole_doors=whole_doors
        ).with_ends([])
    if start or goals or options.start is not None or options.goal is not None:
        grid = grid.with_ends(
            start if options.start is None else options.start,
            goals if options.goal is None else options.goal,
        )
    needs_goal = not grid.goals and options.goal is None
    if grid.start and not needs_goal:
        return grid

    taken = {start, grid.start, *goals, *grid.goals}
    doors, first, last = find_doors(), Cell(0, 0), Cell(grid.rows - 1, grid.cols - 1)
    if corners and not whole_doors and taken <= {None, first, last}:
        in_doors = {cell for door in doors for cell in door}
        is_reversed = first in grid.goals or grid.start == last
        doors = [] if {first, last} <= in_doors and not is_reversed else doors
    doors = sorted((door for door in doors if taken.isdisjoint(door)), key=min)
    start, goals = grid.start, list(grid.goals)
    if start is None and len(doors) in (1, 2):
        start = min(doors.pop(0))
    if needs_goal and start is not None:
        goals = [cell for door in doors for cell in door]

    # Skip a corner that holds the other end, or the maze would be solved from the start.
    if not corners:
        return grid.replace(start=start, goals=frozenset(goals))
    if start is None and grid.is_open(first) and (first not in goals or first == last):
        start = first
    if needs_goal and not goals and grid.is_open(last) and (last != start or first == last):
        goals = [last]
    return grid.replace(start=start, goals=frozenset(goals))


def only_start(starts: Sequence[Cell], options: Options, error_at: ErrorAt) -> Cell | None:
    if len(starts) > 1 and options.start is None:
        raise error_at(
            f"a second start, at {tuple(starts[1])}; the first is at {tuple(starts[0])}. "
            "Remove one, or choose with start=",
            *starts[1],
        )
    return starts[0] if starts else None


def mostly(part: int, whole: int) -> bool:
    """Whether `part` is at least three quarters. A border with so much wall is an outer wall."""
    return 4 * part >= 3 * whole


def tile_doors(grid: Grid) -> list[Door]:
    """The unbroken runs of open border, if the maze has an outer wall."""
    bottom, right, stride = (grid.rows - 1) * grid.stride, grid.cols - 1, grid.stride
    is_ring = grid.rows > 1 and grid.cols > 1
    sides = [range(grid.cols), range(right + stride, bottom + stride, stride)]
    if is_ring:
        sides += range(bottom + right - 1, bottom - 1, -1), range(bottom - stride, 0, -stride)
    border = b"".join([grid.cells[side.start : side.stop : side.step] for side in sides])
    if 1 not in border or not mostly(border.count(0), len(border)):
        return []
    ring = [index for side in sides for index in side]
    doors = [list(map(grid.cell, ring[slice(*run.span())])) for run in re.finditer(b"\1+", border)]
    if is_ring and border[0] and border[-1]:
        doors[0] += doors.pop()
    return doors
