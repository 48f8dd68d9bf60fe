"""The part of a grid that a limit on cost leaves within reach, as a small grid of its own."""

from array import array
from collections.abc import Collection, Iterable
from math import inf
from typing import NamedTuple, TypeAlias

from .._geometry import Cell
from .._grid import Grid, pad

Box: TypeAlias = tuple[range, range]

_MOST_APART = 100  # More ends than this share one window, rather than be sorted into groups.


class Window(NamedTuple):
    grid: Grid
    top: int = 0
    left: int = 0

    def index_of(self, cell: tuple[int, int]) -> int:
        """Of a cell of the whole grid; -1 if it is not in the window."""
        row, col, grid = cell[0] - self.top, cell[1] - self.left, self.grid
        return row * grid.stride + col if 0 <= row < grid.rows and 0 <= col < grid.cols else -1

    def indices(self, cells: Iterable[Cell]) -> frozenset[int]:
        return frozenset(map(self.index_of, cells)) - {-1}

    def cell(self, index: int) -> Cell:
        row, col = divmod(index, self.grid.stride)
        return tuple.__new__(Cell, (row + self.top, col + self.left))


def windows(grid: Grid, ends: Collection[Cell], limit: float) -> list[Window]:
    """Windows, none overlapping, that hold every way to or from an end that is within the limit.

    A way out of a window takes more than `reach` steps, each to a cell that is at least as dear as
    the cheapest in the window. So what lies beyond it never has to be looked at.
    """
    if limit == inf:
        return [Window(grid)]
    costs, longest = grid.costs, max(grid.rows, grid.cols)
    least = min(costs[grid.index(end)] for end in ends) if costs else 1.0
    reach = min(limit / least, longest)
    while True:
        found = [_cut(grid, *box) for box in _boxes(grid, ends, int(reach) + 1)]
        least = min(window.grid.least_cost for window in found)
        if reach >= (needed := min(limit / least, longest)):
            return found
        reach = min(needed, 2 * reach + 1)


def _boxes(grid: Grid, ends: Collection[Cell], reach: int) -> list[Box]:
    def around(rows: Collection[int], cols: Collection[int], margin: int) -> Box:
        return (
            range(max(min(rows) - margin, 0), min(max(rows) + margin + 1, grid.rows)),
            range(max(min(cols) - margin, 0), min(max(cols) + margin + 1, grid.cols)),
        )

    def overlap(one: Box, other: Box) -> bool:
        return all(a.start < b.stop and b.start < a.stop for a, b in zip(one, other, strict=True))

    if len(ends) > _MOST_APART:
        return [around([end.row for end in ends], [end.col for end in ends], reach)]
    boxes: list[Box] = []
    for end in ends:
        box = around([end.row], [end.col], reach)
        while other := next((each for each in boxes if overlap(box, each)), None):
            boxes.remove(other)
            rows, cols = ((a[0], a[-1], b[0], b[-1]) for a, b in zip(box, other, strict=True))
            box = around(rows, cols, 0)
        boxes.append(box)
    return boxes


def _cut(grid: Grid, rows: range, cols: range) -> Window:
    if (len(rows), len(cols)) == (grid.rows, grid.cols):
        return Window(grid)
    width, first = len(cols), grid.index((rows.start, cols.start))
    starts = range(first, first + len(rows) * grid.stride, grid.stride)
    cells, costs = pad([grid.cells[at : at + width] for at in starts], width), None
    if grid.costs:
        costs, one = array("d"), array("d", [1.0])
        for at in starts:
            costs += grid.costs[at : at + width]
            costs += one
        costs += one * (width + 1)
    return Window(Grid(len(rows), width, cells, costs=costs), rows.start, cols.start)
