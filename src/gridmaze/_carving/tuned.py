"""The backtracker and Prim's algorithm, for when nobody watches them carve.

Each draws the same numbers in the same order as its namesake in `growing`, so it makes the same
maze. It looks up what a cell's neighbours offer, and knocks walls out of `cells` as it goes.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import product
from math import floor
from typing import TypeAlias

from .._grid import EAST_WALL, SOUTH_WALL, byte_table

# The step to a neighbour; the step to whichever of the two holds the wall between; and its bit.
Way: TypeAlias = tuple[int, int, int]
# By the states of the neighbours to the north, east, south and west.
Offers: TypeAlias = list[list[list[list[tuple[Way, ...]]]]]

_TAKEN, _NEW, _CARVED = _STATES = range(3)
_AT_FIRST = byte_table([_TAKEN, _NEW] * 4)


@lru_cache(maxsize=8)
def _offers(stride: int, wanted: int) -> Offers:
    """The ways to those neighbours whose state is `wanted`."""
    ways = (
        (-stride, -stride, SOUTH_WALL),
        (1, 0, EAST_WALL),
        (stride, 0, SOUTH_WALL),
        (-1, -1, EAST_WALL),
    )
    table: Offers = [[[[] for _ in _STATES] for _ in _STATES] for _ in _STATES]
    for north, east, south, west in product(_STATES, repeat=4):
        around = zip(ways, (north, east, south, west), strict=True)
        table[north][east][south].append(tuple(way for way, state in around if state == wanted))
    return table


def backtracker(cells: bytearray, stride: int, cell: int, random: Callable[[], float]) -> None:
    state, new = list(cells.translate(_AT_FIRST)), _offers(stride, _NEW)
    forks: list[int] = []  # A cell with one way on has none left afterwards, so it is not kept.
    while True:  # CPython 3.11 is slow to specialise a loop that has a condition here.
        state[cell] = _TAKEN
        ways = new[state[cell - stride]][state[cell + 1]][state[cell + stride]][state[cell - 1]]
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
    state = list(cells.translate(_AT_FIRST))
    new, carved = _offers(stride, _NEW), _offers(stride, _CARVED)
    frontier = [cell]
    while frontier:
        pick = floor(random() * len(frontier))
        cell, frontier[pick] = frontier[pick], frontier[-1]
        frontier.pop()
        state[cell] = _CARVED
        north, east = state[cell - stride], state[cell + 1]
        south, west = state[cell + stride], state[cell - 1]
        for step, _, _ in new[north][east][south][west]:
            state[other := cell + step] = _TAKEN
            frontier.append(other)
        if ways := carved[north][east][south][west]:
            _, holder, wall = ways[floor(random() * count) if (count := len(ways)) > 1 else 0]
            cells[cell + holder] ^= wall
