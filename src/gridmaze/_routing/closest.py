"""Where to go when no goal can be reached."""

from collections.abc import Callable, Collection
from heapq import heappop, heappush

from .._grid import Grid, open_grid
from .waypoints.direct import SLANT


def nearest_reached(
    grid: Grid, goals: Collection[int], is_reached: Callable[[int], object], diagonal: bool
) -> set[int]:
    """The reached cells that a wave from all the goals meets first, if it passes through walls."""
    dry = bytearray(open_grid(grid.rows, grid.cols).cells)
    steps = [(1.0, grid.offsets[:4]), (SLANT, grid.offsets[4:])][: 1 + diagonal]
    due, lengths = {0.0: list(goals)}, [0.0]
    while True:
        length, wave = heappop(lengths), []
        for cell in due.pop(length):
            if dry[cell]:
                dry[cell] = False
                wave.append(cell)
        if found := set(filter(is_reached, wave)):
            return found
        for step, offsets in steps if wave else ():
            if (later := length + step) not in due:
                due[later] = []
                heappush(lengths, later)
            due[later] += [cell + by for cell in wave for by in offsets if dry[cell + by]]
