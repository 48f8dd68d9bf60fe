"""Algorithms that merge sets of connected cells."""

from collections.abc import Iterable
from itertools import chain, pairwise

from .carving_grid import CarvingGrid, CarvingNotes, WallChanges

_LIST_LIMIT = 1_000_000  # A grid with this many cells uses an array, not a list, to save memory.


def kruskal(grid: CarvingGrid) -> WallChanges:
    """Take the walls in random order. Remove each one whose two cells are not yet connected."""
    sets = _Sets(grid)
    grid.notes = CarvingNotes(sets=lambda: sets.with_leaders(grid.cells()))
    for cell, neighbor in grid.shuffled_walls():
        if sets.merge(cell, neighbor):
            yield cell, neighbor


def eller(grid: CarvingGrid) -> WallChanges:
    """In each row, join some neighbours. Then join each set to the next row at least once."""
    sets = _Sets(grid)
    grid.notes = CarvingNotes(sets=lambda: sets.with_leaders(chain(row, next_row)))
    for number in range(grid.rows):
        row, is_last = grid.row(number), number == grid.rows - 1
        next_row: list[int] = []
        for cell, neighbor in pairwise(row):
            if (is_last or grid.random() < 0.5) and sets.merge(cell, neighbor):
                yield cell, neighbor
        for leader, members in () if is_last else sets.grouped(row).items():
            chosen = members[grid.random_below(len(members))]
            for cell in members:
                if cell == chosen or grid.random() < 0.25:
                    next_row.append(below := cell + grid.south)
                    sets.add(below, leader)
                    yield cell, below


class _Sets:
    """Sets of cells, by union-find. The leader of a set is its first cell in reading order.

    Every other cell has a parent, which is an earlier cell of its set. `to_parent` holds the cell
    minus its parent, and 0 for a leader. So in a table of zeros, each cell is a set of its own.
    """

    def __init__(self, grid: CarvingGrid) -> None:
        self.to_parent = grid.zero_table(as_list=grid.size < _LIST_LIMIT)

    def find(self, cell: int) -> int:
        to_parent = self.to_parent
        while step := to_parent[cell]:
            if further := to_parent[cell - step]:
                to_parent[cell] = step = step + further  # The next search is shorter.
            cell -= step
        return cell

    def merge(self, one: int, other: int) -> bool:
        """Join the sets of two cells, and return whether they were different sets."""
        one, other = self.find(one), self.find(other)
        self.to_parent[one if one > other else other] = abs(one - other)
        return one != other

    def add(self, cell: int, leader: int) -> None:
        """Put a cell that is in no other set into the set of `leader`, an earlier cell."""
        self.to_parent[cell] = cell - leader

    def with_leaders(self, cells: Iterable[int]) -> list[tuple[int, int]]:
        return [(cell, self.find(cell)) for cell in cells]

    def grouped(self, cells: Iterable[int]) -> dict[int, list[int]]:
        groups: dict[int, list[int]] = {}
        for cell in cells:
            groups.setdefault(self.find(cell), []).append(cell)
        return groups
