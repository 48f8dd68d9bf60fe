"""The graph of corners, for routes on tiles at unit cost.

A corner is the open cell diagonally off the tip of a wall. A shortest route bends nowhere else, so
it is enough to link the corners that have only open ground, and no other corner, between them.
Every shortest way between two such corners is clear, so the direct line is, from either end.
"""

from collections.abc import Iterable
from itertools import product
from typing import Self

from ..._geometry import EAST, NORTH, SOUTH, WEST
from ..._grid import Grid, shifted, transposed, unpack_bits

# Linking more corners than this would hold up the first query for over a second or so.
MOST_CORNERS = 100_000
# Rooms have about three links a corner, and thickly scattered obstacles up to seven. With more,
# as in open ground, few corners can be contracted and jump point search is faster.
MOST_LINKS = 7.5


class Corners:
    """The corners, numbered in reading order."""

    def __init__(self, grid: Grid, board: int, slant: float) -> None:
        self.grid, self.slant, size = grid, slant, len(grid.cells)
        marks, cell = unpack_bits(board, size), -1
        self.cells = [cell := marks.index(1, cell + 1) for _ in range(board.bit_count())]
        self.numbers = {cell: number for number, cell in enumerate(self.cells)}
        # A straight run stops at a wall or a corner. In `uprights` the columns lie along the bytes.
        self.stops = unpack_bits(board | grid.floor ^ (1 << size) - 1, size)
        self.uprights = transposed(self.stops, grid.stride)

    @staticmethod
    def board(grid: Grid) -> int:
        """One bit a cell, set at the corners."""
        floor, found = grid.floor, 0
        walls = floor ^ (1 << len(grid.cells)) - 1
        for across, down in product((1, -1), (grid.stride, -grid.stride)):
            found |= shifted(floor, across) & shifted(floor, down) & shifted(walls, across + down)
        return found & floor

    @classmethod
    def if_sparse(cls, grid: Grid, slant: float) -> Self | None:
        """The corners, if a sample shows few enough links that contracting the graph will pay."""
        if not 0 < (board := cls.board(grid)).bit_count() <= MOST_CORNERS:
            return None
        corners = cls(grid, board, slant)
        sample = corners.cells[:: max(7, len(corners.cells) // 100 + 1)]
        links = sum(len(corners.links(cell)) for cell in sample)
        return corners if links <= MOST_LINKS * len(sample) else None

    def graph(self) -> list[dict[int, float]]:
        """The links of every corner. Each is found from its upper end, and serves both ways."""
        graph = [self.links(cell, [SOUTH]) for cell in self.cells]
        for corner, links in enumerate(graph):
            for other, length in links.items():
                graph[other][corner] = length
        return graph

    def links(self, origin: int, uprights: Iterable[int] = (NORTH, SOUTH)) -> dict[int, float]:
        """The corners linked to any open cell, and how far off they are."""
        cells, offsets, stride = self.grid.cells, self.grid.offsets, self.grid.stride
        row, col, numbers, height = self.stops, self.uprights, self.numbers, self.grid.rows + 1
        turned = origin % stride * height + origin // stride
        reach = {
            NORTH: turned - col.rfind(1, 0, turned),
            EAST: row.find(1, origin + 1) - origin,
            SOUTH: col.find(1, turned + 1) - turned,
            WEST: origin - row.rfind(1, 0, origin),
        }
        step = self.slant
        found = {
            numbers[end]: steps + 0.0
            for way, steps in reach.items()
            if cells[end := origin + steps * offsets[way]]
        }
        for along, upright in product((EAST, WEST), uprights):
            cell, at, length, across, down = origin, turned, 0.0, offsets[along], offsets[upright]
            widest, tallest, slant = reach[along], reach[upright], across * height + down // stride
            while (
                cells[cell + across] and cells[cell + down] and cells[cell := cell + across + down]
            ):
                at += slant
                length += step
                if row[cell]:
                    found[numbers[cell]] = length
                    break
                # A run counts only if it is shorter than those before, or one of those is between.
                wide = row.find(1, cell + 1) - cell if across > 0 else cell - row.rfind(1, 0, cell)
                tall = col.find(1, at + 1) - at if down > 0 else at - col.rfind(1, 0, at)
                if wide < widest and cells[end := cell + (widest := wide) * across]:
                    found[numbers[end]] = length + wide
                if tall < tallest and cells[end := cell + (tallest := tall) * down]:
                    found[numbers[end]] = length + tall
        return found
