"""Faster versions of the backtracker and Prim's algorithm, which make a whole maze at once.

Each uses the same random numbers in the same order as the function of the same name in `growing`,
so it makes the same maze. It finds the neighbours to choose from in a table, and it removes walls
from `cells` itself instead of yielding them.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import product
from math import floor
from typing import TypeAlias

from .._grid import EAST_WALL, SOUTH_WALL, byte_table

# A way holds the step to a neighbour, the step to the cell that stores the wall between the two,
# and the bit of that wall.
Way: TypeAlias = tuple[int, int, int]
# The four indexes are the status of the neighbours to the north, east, south and west.
WayTable: TypeAlias = list[list[list[list[tuple[Way, ...]]]]]

# A _TAKEN cell cannot be chosen, because it is outside the grid or has been found already.
_TAKEN, _NEW, _CARVED = _STATUSES = range(3)
_FIRST_STATUS = byte_table([_TAKEN, _NEW] * 4)


@lru_cache(maxsize=8)
def _way_table(stride: int, wanted: int) -> WayTable:
    """The ways to those neighbours whose status is `wanted`."""
    ways = (
        (-stride, -stride, SOUTH_WALL),
        (1, 0, EAST_WALL),
        (stride, 0, SOUTH_WALL),
        (-1, -1, EAST_WALL),
    )
    table: WayTable = [[[[] for _ in _STATUSES] for _ in _STATUSES] for _ in _STATUSES]
    for north, east, south, west in product(_STATUSES, repeat=4):
        around = zip(ways, (north, east, south, west), strict=True)
        table[north][east][south].append(tuple(way for way, status in around if status == wanted))
    return table


def backtracker(cells: bytearray, stride: int, cell: int, random: Callable[[], float]) -> None:
    status, new = list(cells.translate(_FIRST_STATUS)), _way_table(stride, _NEW)
    # Only cells that had more than one new neighbour are worth going back to.
    forks: list[int] = []
    while True:  # On CPython 3.11, the loop is slower if it has a condition here.
        status[cell] = _TAKEN
        ways = new[status[cell - stride]][status[cell + 1]][status[cell + stride]][status[cell - 1]]
        if not ways:
            if not forks:
                return
            cell = forks.pop()
            continue
        if (count := len(ways)) == 1:
            step, holder, wall = ways[0]
        else:
            forks.append(cell)
            step, holder, wall = ways[floor(random() * count)]
        cells[cell + holder] ^= wall
        cell += step


def prim(cells: bytearray, stride: int, cell: int, random: Callable[[], float]) -> None:
    status = list(cells.translate(_FIRST_STATUS))
    new, carved = _way_table(stride, _NEW), _way_table(stride, _CARVED)
    frontier = [cell]
    while frontier:
        place = floor(random() * len(frontier))
        cell, frontier[place] = frontier[place], frontier[-1]
        frontier.pop()
        status[cell] = _CARVED
        north, east = status[cell - stride], status[cell + 1]
        south, west = status[cell + stride], status[cell - 1]
        for step, _, _ in new[north][east][south][west]:
            status[other := cell + step] = _TAKEN
            frontier.append(other)
        if ways := carved[north][east][south][west]:
            _, holder, wall = ways[floor(random() * count) if (count := len(ways)) > 1 else 0]
            cells[cell + holder] ^= wall
