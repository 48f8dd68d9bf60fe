"""Find out whether the last moves of a stopped program repeat."""

from array import array
from bisect import bisect_left
from collections.abc import Hashable, Iterable
from typing import NamedTuple

_LONGEST_PROOF = 1000  # So many moves that repeat are no coincidence, however long the record is.


class Loop(NamedTuple):
    """After the first `way_in` moves, the same `lap` moves repeat until the record ends."""

    way_in: int
    lap: int

    def in_words(self, unit: str = "move") -> str:
        return f"it repeats the same {unit if self.lap == 1 else f'{self.lap:,} {unit}s'}"


def find_loop(moves: Iterable[Hashable]) -> Loop | None:
    """The loop must be made at least twice. A few moves that repeat by chance are not a loop."""
    if isinstance(moves, bytearray):
        data, size = bytes(moves), 1
    else:
        numbers: dict[Hashable, int] = {}
        packed = array("I", [numbers.setdefault(move, len(numbers)) for move in moves])
        data, size = packed.tobytes(), packed.itemsize
    count = len(data) // size
    tail = data[-size * min(_LONGEST_PROOF, count // 4 + 1) :]
    # Find the latest earlier copy of the last moves. It must begin where a move begins.
    found = data.rfind(tail, 0, len(data) - 1)
    while found > 0 and found % size:
        found = data.rfind(tail, 0, found + len(tail) - 1)
    if found < 0 or not count:
        return None
    shift = len(data) - len(tail) - found

    def repeats_from(move: int) -> bool:
        return data[move * size : -shift] == data[move * size + shift :]

    way_in, lap = bisect_left(range(found // size), True, key=repeats_from), shift // size
    return Loop(way_in, lap) if count - way_in >= 2 * lap else None
