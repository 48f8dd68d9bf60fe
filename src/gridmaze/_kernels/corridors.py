"""Thin-wall mazes, where an estimate is little help: fill dead ends, then go breadth-first."""

from collections.abc import Collection
from functools import lru_cache

from .._geometry import OPPOSITE
from .._grid import WAYS, exit_masks
from .directions import Directions

# A cell's byte keeps its exits in the low four bits. Once the search has reached the cell, the
# high bits hold 1 + the direction back, or this, for a cell at which the search began.
_ROOT = 5 << 4


def fill_dead_ends(east: int, south: int, stride: int, size: int, ends: Collection[int]) -> bytes:
    """The exits left once dead ends are filled, in bitboard rounds, for as long as that pays.

    A cell with one passage lies on no shortest route, unless it is an end.
    """
    spared = 0
    for end in ends:
        spared |= 1 << size - 1 - end
    left = east.bit_count() + south.bit_count()
    while True:
        for _ in range(8):
            west, north = east >> 1, south >> stride
            kept = east & west | south & north | (east | west) & (south | north) | spared
            east &= kept & kept << 1
            south &= kept & kept << stride
        before, left = left, east.bit_count() + south.bit_count()
        if before - left <= size >> 6:  # About the cells that a search covers in the same time.
            return exit_masks(east, south, stride, size)


@lru_cache(maxsize=8)
def _onward(stride: int) -> list[tuple[tuple[int, int], ...]]:
    """By a cell's byte: each exit but the way back, and what to add to the cell there."""
    offsets = (-stride, 1, stride, -1)
    ways = [(offsets[way], OPPOSITE[way] + 1 << 4) for way in range(4)]
    return [
        tuple(ways[way] for way in WAYS[byte & 15] if byte >> 4 != way + 1)
        for byte in range(_ROOT + 16)
    ]


def search(
    exits: bytes, stride: int, starts: Collection[int], goals: Collection[int]
) -> tuple[int, Directions] | None:
    """The best of a few `starts`, and the steps from it to the nearest of the `goals`.

    The search runs from the goals, so that the way back is already in walking order.
    """
    offsets = (-stride, 1, stride, -1)
    onward = _onward(stride)
    state = bytearray(exits)
    for goal in goals:
        state[goal] |= _ROOT
    ring = list(goals)
    first, last = min(starts), max(starts)  # There are at most two.
    while state[first] < 16 and state[last] < 16:
        if not ring:
            return None
        inner, ring = ring, []
        for cell in inner:
            for offset, back in onward[state[cell]]:
                if (byte := state[other := cell + offset]) < 16:
                    state[other] = byte + back
                    ring.append(other)
    cell = start = first if state[first] >= 16 else last
    steps = bytearray()
    while (way := (state[cell] >> 4) - 1) < 4:
        steps.append(way)
        cell += offsets[way]
    return start, bytes(steps)
