"""Which cells are nearest to a goal. Here, distance is the length of a walk that ignores walls.

A diagonal step is `diagonal_length` long. For four ways that is 2, the same as two straight steps.
"""

from collections.abc import Collection, Iterator
from heapq import heappop, heappush
from math import inf

from .._geometry import Cell
from .._grid import Grid


def rings(grid: Grid, goals: Collection[Cell], diagonal_length: float) -> Iterator[set[int]]:
    """The goals, and then each set of cells at the next greater distance from them."""
    stride, cols, end = grid.stride, grid.cols, grid.rows * grid.stride
    steps = [(1.0, grid.offsets[:4])]
    if diagonal_length < 2:
        steps.append((diagonal_length, grid.offsets[4:]))
    waiting, distances = {0.0: list(map(grid.index, goals))}, [0.0]
    seen: set[int] = set()
    while distances:
        distance = heappop(distances)
        fresh = set(waiting.pop(distance)) - seen
        if ring := {cell for cell in fresh if 0 <= cell < end and cell % stride != cols}:
            yield ring
            seen |= ring
            for length, offsets in steps:
                if (further := distance + length) not in waiting:
                    waiting[further] = []
                    heappush(distances, further)
                waiting[further] += [cell + offset for cell in ring for offset in offsets]


def nearest(
    grid: Grid, cells: list[Cell], goals: Collection[Cell], diagonal_length: float
) -> list[Cell]:
    """Those of the `cells` that are nearest to a goal."""
    if len(cells) * len(goals) > 4 * len(grid.cells):  # There are too many pairs to measure.
        indices = set(map(grid.index, cells))
        first = next(filter(None, map(indices.intersection, rings(grid, goals, diagonal_length))))
        return list(map(grid.cell, first))
    extra = diagonal_length - 1
    least = inf
    found: list[Cell] = []
    for goal_row, goal_col in goals:
        for cell in cells:
            down, across = abs(cell[0] - goal_row), abs(cell[1] - goal_col)
            if (gap := down + across * extra if down > across else across + down * extra) <= least:
                if gap < least:
                    least, found = gap, []
                found.append(cell)
    return found
