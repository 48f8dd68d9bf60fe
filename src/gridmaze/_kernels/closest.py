"""Where to go when no goal can be reached: the cells nearest one, if there were no walls."""

from collections.abc import Collection
from heapq import heappop, heappush

from .._geometry import Cell
from .._grid import Grid, open_grid
from .directions import EXACT_DIAGONAL


def nearest(grid: Grid, reached: list[Cell], goals: Collection[Cell], diagonal: bool) -> list[Cell]:
    if len(reached) * len(goals) > 4 * len(grid.cells):
        return _by_wave(grid, set(map(grid.index, reached)), goals, diagonal)
    extra = EXACT_DIAGONAL - 1 if diagonal else 1
    least = float("inf")
    found: list[Cell] = []
    for goal_row, goal_col in goals:
        for cell in reached:
            down, across = abs(cell[0] - goal_row), abs(cell[1] - goal_col)
            if (gap := down + across * extra if down > across else across + down * extra) <= least:
                if gap < least:
                    least, found = gap, []
                found.append(cell)
    return found


def _by_wave(grid: Grid, reached: set[int], goals: Collection[Cell], diagonal: bool) -> list[Cell]:
    """The reached cells that a wave from all the goals meets first, passing through walls."""
    dry = bytearray(open_grid(grid.rows, grid.cols).cells)
    steps = [(1.0, grid.offsets[:4]), (EXACT_DIAGONAL, grid.offsets[4:])][: 1 + diagonal]
    due, lengths = {0.0: list(map(grid.index, goals))}, [0.0]
    while True:
        length, wave = heappop(lengths), []
        for cell in due.pop(length):
            if dry[cell]:
                dry[cell] = False
                wave.append(cell)
        if found := reached.intersection(wave):
            return list(map(grid.cell, found))
        for step, offsets in steps if wave else ():
            if (later := length + step) not in due:
                due[later] = []
                heappush(lengths, later)
            due[later] += [cell + by for cell in wave for by in offsets if dry[cell + by]]
