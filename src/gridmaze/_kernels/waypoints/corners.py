"""The graph of corners, for routes on tiles without costs.

A corner is the open cell that lies diagonally next to the tip of a wall. A shortest route bends
nowhere else. So two corners need an edge only if there is no wall and no other corner between them.
Every shortest way between two such corners is clear, and so is the direct line from either end.
"""

from collections.abc import Iterable
from itertools import product
from typing import Self

from ..._geometry import EAST, NORTH, SOUTH, WEST
from ..._grid import Grid, shifted, transposed, unpack_bits

# With more corners than this, finding the edges would delay the first query by over a second.
MOST_CORNERS = 100_000
# A corner has about three edges among rooms, and up to seven among many small obstacles. With more,
# as in open areas, few corners can be removed, and jump point search is faster.
MOST_EDGES = 7.5


class Corners:
    """The corners, numbered in reading order."""

    def __init__(self, grid: Grid, board: int, diagonal_length: float) -> None:
        self.grid, self.diagonal_length, size = grid, diagonal_length, len(grid.cells)
        marks, cell = unpack_bits(board, size), -1
        self.cells = [cell := marks.index(1, cell + 1) for _ in range(board.bit_count())]
        self.numbers = {cell: number for number, cell in enumerate(self.cells)}
        # A straight run stops at a wall or a corner. The second table is for the columns.
        self.stops = unpack_bits(board | grid.floor ^ (1 << size) - 1, size)
        self.column_stops = transposed(self.stops, grid.stride)

    @staticmethod
    def board(grid: Grid) -> int:
        """One bit a cell, set at the corners."""
        floor, found = grid.floor, 0
        walls = floor ^ (1 << len(grid.cells)) - 1
        for across, down in product((1, -1), (grid.stride, -grid.stride)):
            found |= shifted(floor, across) & shifted(floor, down) & shifted(walls, across + down)
        return found & floor

    @classmethod
    def if_sparse(cls, grid: Grid, diagonal_length: float) -> Self | None:
        """The corners, if a sample of them has so few edges that `Shortcuts` will save time."""
        if not 0 < (board := cls.board(grid)).bit_count() <= MOST_CORNERS:
            return None
        corners = cls(grid, board, diagonal_length)
        sample = corners.cells[:: max(7, len(corners.cells) // 100 + 1)]
        edges = sum(len(corners.edges(cell)) for cell in sample)
        return corners if edges <= MOST_EDGES * len(sample) else None

    def graph(self) -> list[dict[int, float]]:
        """The edges of every corner. Each is found from its upper end, and serves both ways."""
        graph = [self.edges(cell, [SOUTH]) for cell in self.cells]
        for corner, edges in enumerate(graph):
            for other, length in edges.items():
                graph[other][corner] = length
        return graph

    def edges(self, origin: int, verticals: Iterable[int] = (NORTH, SOUTH)) -> dict[int, float]:
        """The edges from any open cell: the number of each corner, and the distance to it."""
        cells, offsets, stride = self.grid.cells, self.grid.offsets, self.grid.stride
        row, col, numbers, height = self.stops, self.column_stops, self.numbers, self.grid.rows + 1
        transposed_at = origin % stride * height + origin // stride
        reach = {
            NORTH: transposed_at - col.rfind(1, 0, transposed_at),
            EAST: row.find(1, origin + 1) - origin,
            SOUTH: col.find(1, transposed_at + 1) - transposed_at,
            WEST: origin - row.rfind(1, 0, origin),
        }
        step = self.diagonal_length
        found = {
            numbers[end]: steps + 0.0
            for way, steps in reach.items()
            if cells[end := origin + steps * offsets[way]]
        }
        for horizontal, vertical in product((EAST, WEST), verticals):
            across, down = offsets[horizontal], offsets[vertical]
            widest, tallest = reach[horizontal], reach[vertical]
            transposed_step = across * height + down // stride
            cell, at, length = origin, transposed_at, 0.0
            while (
                cells[cell + across] and cells[cell + down] and cells[cell := cell + across + down]
            ):
                at += transposed_step
                length += step
                if row[cell]:
                    found[numbers[cell]] = length
                    break
                # A run must be shorter than the earlier ones. Otherwise a corner lies between.
                wide = row.find(1, cell + 1) - cell if across > 0 else cell - row.rfind(1, 0, cell)
                tall = col.find(1, at + 1) - at if down > 0 else at - col.rfind(1, 0, at)
                if wide < widest and cells[end := cell + (widest := wide) * across]:
                    found[numbers[end]] = length + wide
                if tall < tallest and cells[end := cell + (tallest := tall) * down]:
                    found[numbers[end]] = length + tall
        return found
