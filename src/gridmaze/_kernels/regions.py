"""Which cells are connected. A step in either direction joins two cells."""

import re
from array import array
from bisect import bisect_right
from itertools import chain

from .._geometry import EAST, NORTH, SOUTH, WEST
from .._grid import Grid, byte_table, unpack_bits
from .._model.steps import is_plain, steps_of


class Regions:
    """The regions of a grid, as sets of spans. A span is a part of a row with no wall in it.

    There are far fewer spans than cells. The leader of a span is the first span of its region.
    """

    def __init__(self, grid: Grid) -> None:
        size, stride = len(grid.cells), grid.stride
        (east, south), floor = _passages(grid), grid.floor
        self.firsts = firsts = _set_bits(floor & ~(east >> 1), size)
        self.lasts = _set_bits(floor & ~east, size)
        self.leaders = leaders = array("I", range(len(firsts)))
        # Where several passages side by side join the same two spans, only the first is used.
        uppers = _set_bits(south & ~((south & east & east << stride) >> 1), size)
        joins = zip(uppers, map(stride.__add__, uppers), strict=True)
        links = {} if is_plain(grid) else steps_of(grid).links
        for source, target in chain(joins, ((at, to) for (at, _), to in links.items())):
            one, other = bisect_right(firsts, source) - 1, bisect_right(firsts, target) - 1
            while (above := leaders[one]) != one:
                leaders[one] = one = leaders[above]
            while (above := leaders[other]) != other:
                leaders[other] = other = leaders[above]
            leaders[max(one, other)] = min(one, other)
        for span, above in enumerate(leaders):  # A leader comes before its other spans.
            leaders[span] = leaders[above]

    @staticmethod
    def count_spans(grid: Grid) -> int:
        return (grid.floor & ~grid.passages()[0]).bit_count()

    def of(self, cell: int) -> int:
        """A number for an open cell's region."""
        return self.leaders[bisect_right(self.firsts, cell) - 1]

    def largest_first(self) -> list[list[range]]:
        """The spans of each region. Spans, and regions of the same size, are in reading order."""
        found: dict[int, list[range]] = {}
        for leader, first, last in zip(self.leaders, self.firsts, self.lasts, strict=True):
            found.setdefault(leader, []).append(range(first, last + 1))
        return sorted(found.values(), key=lambda spans: -sum(map(len, spans)))


def _passages(grid: Grid) -> tuple[int, int]:
    """Bitboards of the cells that are joined to the next cell east, and to the next cell south."""
    if is_plain(grid):
        return grid.passages()
    exits = steps_of(grid).exits_next_door()

    def can_step(direction: int) -> int:
        digits = byte_table(b"01"[sides >> direction & 1] for sides in range(16))
        return int(exits.translate(digits), 2)

    return can_step(EAST) | can_step(WEST) << 1, can_step(SOUTH) | can_step(NORTH) << grid.stride


def _set_bits(board: int, size: int) -> "array[int]":
    return array("I", map(re.Match.start, re.finditer(b"\1", unpack_bits(board, size))))
