"""Which cells are connected. It works on runs along the rows, which are far fewer than cells."""

import re
from array import array
from bisect import bisect_right

from .._grid import Grid, unpack_bits


class Regions:
    """Each run of cells with no wall between them, and the first run of its region."""

    def __init__(self, grid: Grid) -> None:
        size, stride = len(grid.cells), grid.stride
        (east, south), floor = grid.passages(), grid.floor
        self.firsts = firsts = _places(floor & ~(east >> 1), size)
        self.lasts = _places(floor & ~east, size)
        self.leaders = leaders = array("I", range(len(firsts)))
        # Of passages side by side that join the same two runs, the first is enough.
        for cell in _places(south & ~((south & east & east << stride) >> 1), size):
            one, other = bisect_right(firsts, cell) - 1, bisect_right(firsts, cell + stride) - 1
            while (above := leaders[one]) != one:
                leaders[one] = one = leaders[above]
            while (above := leaders[other]) != other:
                leaders[other] = other = leaders[above]
            leaders[max(one, other)] = min(one, other)
        for run, above in enumerate(leaders):  # A leader comes before its followers.
            leaders[run] = leaders[above]

    @staticmethod
    def count_runs(grid: Grid) -> int:
        return (grid.floor & ~grid.passages()[0]).bit_count()

    def of(self, cell: int) -> int:
        """A number for an open cell's region."""
        return self.leaders[bisect_right(self.firsts, cell) - 1]

    def largest_first(self) -> list[list[range]]:
        """The runs of each region. Those, and regions of one size, are in reading order."""
        found: dict[int, list[range]] = {}
        for leader, first, last in zip(self.leaders, self.firsts, self.lasts, strict=True):
            found.setdefault(leader, []).append(range(first, last + 1))
        return sorted(found.values(), key=lambda runs: -sum(map(len, runs)))


def _places(board: int, size: int) -> "array[int]":
    return array("I", map(re.Match.start, re.finditer(b"\1", unpack_bits(board, size))))
