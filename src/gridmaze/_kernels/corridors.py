"""Routes in narrow corridors, where an estimate helps little: a breadth-first search."""

from collections.abc import Collection
from functools import lru_cache

from .._geometry import OPPOSITE
from .._grid import WAYS, exit_masks
from .directions import Directions

# A cell's byte keeps its exits in the low four bits. Once the search has reached the cell, the
# high bits hold 1 + the direction back, or _ROOT if the search began at that cell.
_ROOT = 5 << 4


def fill_dead_ends(east: int, south: int, stride: int, size: int, ends: Collection[int]) -> bytes:
    """Fill in dead ends for as long as that saves time, and return the exits that are left.

    A cell with one passage lies on no shortest route, unless it is an end. `east` and `south` are
    bitboards of the passages, so each round shortens every dead end at once.
    """
    is_end = 0
    for end in ends:
        is_end |= 1 << size - 1 - end
    left = east.bit_count() + south.bit_count()
    while True:
        for _ in range(8):
            west, north = east >> 1, south >> stride
            kept = east & west | south & north | (east | west) & (south | north) | is_end
            east &= kept & kept << 1
            south &= kept & kept << stride
        before, left = left, east.bit_count() + south.bit_count()
        if before - left <= size >> 6:  # A search covers this many cells in the same time.
            return exit_masks(east, south, stride, size)


@lru_cache(maxsize=8)
def _onward(stride: int) -> list[tuple[tuple[int, int], ...]]:
    """For each value of a cell's byte: its steps onward, as an offset and the high bits to set."""
    offsets = (-stride, 1, stride, -1)
    ways = [(offsets[way], OPPOSITE[way] + 1 << 4) for way in range(4)]
    return [
        tuple(ways[way] for way in WAYS[byte & 15] if byte >> 4 != way + 1)
        for byte in range(_ROOT + 16)
    ]


def search(
    exits: bytes, stride: int, starts: Collection[int], goals: Collection[int]
) -> tuple[int, Directions] | None:
    """The better of one or two `starts`, and the steps from it to the nearest of the `goals`.

    The search runs from the goals, so that the way back is already in walking order.
    """
    offsets = (-stride, 1, stride, -1)
    onward = _onward(stride)
    state = bytearray(exits)
    for goal in goals:
        state[goal] |= _ROOT
    ring = list(goals)
    first, last = min(starts), max(starts)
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
