"""Algorithms that merge sets of connected cells."""

from collections.abc import Iterable
from itertools import chain, pairwise

from .plot import Plot, Walls, Working

_MOST_QUICK = 1_000_000  # Cells. With more, memory matters more than time.


def kruskal(plot: Plot) -> Walls:
    """Take the walls in random order, and knock down each that parts two unconnected cells."""
    sets = _Sets(plot)
    plot.working = Working(sets=lambda: sets.of(plot.cells()))
    for cell, neighbor in plot.shuffled_walls():
        if sets.merge(cell, neighbor):
            yield cell, neighbor


def eller(plot: Plot) -> Walls:
    """Row by row: join some neighbours, then send every set down by at least one passage."""
    sets = _Sets(plot)
    plot.working = Working(sets=lambda: sets.of(chain(row, sent_down)))
    for number in range(plot.rows):
        row, is_last = plot.row(number), number == plot.rows - 1
        sent_down: list[int] = []
        for cell, neighbor in pairwise(row):
            if (is_last or plot.random() < 0.5) and sets.merge(cell, neighbor):
                yield cell, neighbor
        for leader, members in () if is_last else sets.grouped(row).items():
            sure = members[plot.below(len(members))]
            for cell in members:
                if cell == sure or plot.random() < 0.25:
                    sent_down.append(below := cell + plot.south)
                    sets.add(below, leader)
                    yield cell, below


class _Sets:
    """Union-find. Each cell points towards its set's leader, the first in reading order.

    It holds how far back that pointer goes, so that a table of zeros is every cell alone.
    """

    def __init__(self, plot: Plot) -> None:
        self.back = plot.table(quick=plot.size < _MOST_QUICK)

    def find(self, cell: int) -> int:
        back = self.back
        while step := back[cell]:
            if further := back[cell - step]:
                back[cell] = step = step + further  # Halve the way, for next time.
            cell -= step
        return cell

    def merge(self, one: int, other: int) -> bool:
        """Join the sets of two cells, and say whether they were apart."""
        one, other = self.find(one), self.find(other)
        self.back[one if one > other else other] = abs(one - other)
        return one != other

    def add(self, cell: int, leader: int) -> None:
        """Put a cell that is alone in the set of an earlier one."""
        self.back[cell] = cell - leader

    def of(self, cells: Iterable[int]) -> list[tuple[int, int]]:
        return [(cell, self.find(cell)) for cell in cells]

    def grouped(self, cells: Iterable[int]) -> dict[int, list[int]]:
        groups: dict[int, list[int]] = {}
        for cell in cells:
            groups.setdefault(self.find(cell), []).append(cell)
        return groups
