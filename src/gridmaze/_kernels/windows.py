"""The parts of a grid that are within reach under a limit on cost, as small grids of their own."""

from array import array
from collections.abc import Collection, Iterable, Iterator
from itertools import product
from math import inf
from typing import NamedTuple

from .._geometry import Cell
from .._grid import Grid, pad
from .._model.steps import is_plain

_TIME_FOR_A_WINDOW = 200  # Cutting out a window takes as long as working on this many cells.


class Window(NamedTuple):
    """A grid, and where its top left cell is in the whole grid."""

    grid: Grid
    top: int = 0
    left: int = 0

    def index_of(self, cell: tuple[int, int]) -> int:
        """The index in the window of a cell of the whole grid, or -1 if it is outside."""
        row, col, grid = cell[0] - self.top, cell[1] - self.left, self.grid
        return row * grid.stride + col if 0 <= row < grid.rows and 0 <= col < grid.cols else -1

    def indices(self, cells: Iterable[Cell]) -> frozenset[int]:
        return frozenset(map(self.index_of, cells)) - {-1}

    def cell(self, index: int) -> Cell:
        row, col = divmod(index, self.grid.stride)
        return tuple.__new__(Cell, (row + self.top, col + self.left))


def windows(grid: Grid, ends: list[Cell], limit: float) -> list[tuple[Window, list[Cell]]]:
    """Groups of the ends, each with a window that holds every route of theirs within the limit.

    Windows may overlap, but no cell is within the limit of two groups. A route out of a window has
    more than `reach` steps, and each costs at least as much as the window's cheapest cell.
    """
    if limit == inf or not is_plain(grid):
        return [(Window(grid), ends)]
    costs, longest = grid.costs, max(grid.rows, grid.cols)
    least = min(costs[grid.index(end)] for end in ends) if costs else 1.0
    reach = min(limit / least, longest)
    while True:
        margin = int(reach) + 1
        boxes = [(whole := _box(grid, ends, margin), ends)]
        if len(ends) > 1:
            apart = [(_box(grid, group, margin), group) for group in _groups(ends, 2 * margin)]
            if sum(_time_for(*box) for box, _ in apart) < _time_for(*whole):
                boxes = apart
        found = [(_cut(grid, *box), group) for box, group in boxes]
        least = min(window.grid.least_cost for window, _ in found)
        if reach >= (needed := min(limit / least, longest)):
            return found
        reach = min(needed, 2 * reach + 1)


def _groups(ends: list[Cell], gap: int) -> Iterator[list[Cell]]:
    """Groups that are more than `gap` apart. The ends in touching squares of that size are one."""
    squares: dict[tuple[int, int], list[Cell]] = {}
    for end in ends:
        squares.setdefault((end.row // gap, end.col // gap), []).append(end)
    while squares:
        first, group = squares.popitem()
        for row, col in (queue := [first]):
            for square in product((row - 1, row, row + 1), (col - 1, col, col + 1)):
                if square in squares:
                    group += squares.pop(square)
                    queue.append(square)
        yield group


def _box(grid: Grid, cells: Collection[Cell], margin: int) -> tuple[range, range]:
    rows, cols = zip(*cells, strict=True)
    return (
        range(max(min(rows) - margin, 0), min(max(rows) + margin + 1, grid.rows)),
        range(max(min(cols) - margin, 0), min(max(cols) + margin + 1, grid.cols)),
    )


def _time_for(rows: range, cols: range) -> int:
    return len(rows) * len(cols) + _TIME_FOR_A_WINDOW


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
