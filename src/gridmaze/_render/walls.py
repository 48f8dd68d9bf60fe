"""The walls of a maze that is drawn cell by cell, and the doors in them."""

import re
from collections.abc import Iterator
from itertools import product
from math import inf

from .._edits import outside
from .._geometry import EAST, HEADINGS, NORTH, SOUTH, WEST, Cell, Heading
from .._grid import EAST_WALL, OPEN, SOUTH_WALL, Bytes, Grid, byte_table, unpack_bits, walled_cells
from .shapes import Boxes, Quad, Shape
from .style import FAINT, FLOOR, SOLID, WALL, Style

_ONLY_IN_OPEN_CELLS = byte_table(byte * (byte & OPEN) for byte in range(8))


def having(cells: Bytes, bits: int, wanted: bool = True) -> Bytes:
    return cells.translate(byte_table(bool(byte & bits) == wanted for byte in range(256)))


def runs_across(grid: Grid, flags: Bytes) -> Iterator[tuple[int, int, int]]:
    """The row, column and length of each run of set flags along a row."""
    for row, span in enumerate(grid.row_slices()):
        for run in re.finditer(b"\1+", flags[span]):
            yield row, run.start(), len(run[0])


def runs_down(grid: Grid, flags: Bytes) -> Iterator[tuple[int, int, int]]:
    for col in range(grid.cols):
        for run in re.finditer(b"\1+", flags[col : grid.rows * grid.stride : grid.stride]):
            yield run.start(), col, len(run[0])


def thin_cells(grid: Grid, style: Style) -> bytes:
    """The cells, with the thin walls that show. Coloured solid cells have just an outline."""
    if not style.solid:
        return grid.cells
    size, floor = len(grid.cells), grid.floor
    cells = int.from_bytes(grid.cells.translate(_ONLY_IN_OPEN_CELLS))
    for bit, by in (EAST_WALL, 1), (SOUTH_WALL, grid.stride):
        cells |= bit * int.from_bytes(unpack_bits((floor ^ floor << by) & (1 << size) - 1, size))
    return (cells & int.from_bytes(walled_cells(grid.rows, grid.cols))).to_bytes(size)


class Walls:
    """For cells of `size` pixels. The outer wall lies around them, and is one `line` thick."""

    def __init__(self, grid: Grid, size: int, style: Style) -> None:
        self.grid, self.size, self.style = grid, size, style
        self.line = max(1, round(size / 12))
        self.doors = self._doors() if style.doors else {}

    def blocks(self, flags: Bytes) -> list[Quad]:
        line, size, runs = self.line, self.size, runs_across(self.grid, flags)
        return [(line + col * size, line + row * size, n * size, size) for row, col, n in runs]

    def _lines(self, east: Bytes, south: Bytes) -> list[Quad]:
        line, size, edge = self.line, self.size, self.line - self.line // 2
        across, down = runs_across(self.grid, south), runs_down(self.grid, east)
        return [
            *(
                (edge + c * size, edge + (r + 1) * size, n * size + line, line)
                for r, c, n in across
            ),
            *((edge + (c + 1) * size, edge + r * size, line, n * size + line) for r, c, n in down),
        ]

    def unknown(self, sides: Bytes) -> Shape:
        """A dash on each side that is not known."""
        size, dash, dashes = self.size, round(self.size / 3), []
        for way in EAST, SOUTH:
            for found in re.finditer(b"\1", having(sides, 1 << way)):
                y, x = (self.line + place * size for place in self.grid.cell(found.start()))
                dashes.append(
                    (x + size, y + dash, 1, dash) if way == EAST else (x + dash, y + size, dash, 1)
                )
        return Boxes(FAINT, dashes)

    def thin(self) -> Shape:
        cells = thin_cells(self.grid, self.style)
        return Boxes(WALL, self._lines(having(cells, EAST_WALL), having(cells, SOUTH_WALL)))

    def solid(self) -> Shape:
        grid, line = self.grid, self.line
        width, height = grid.cols * self.size + 2 * line, grid.rows * self.size + 2 * line
        solid = self.blocks(having(grid.cells, OPEN, wanted=False))
        solid += (0, 0, width, line), (0, height - line, width, line)
        solid += (0, 0, line, height), (width - line, 0, line, height)
        return Boxes(SOLID, solid)

    def outer(self) -> list[Shape]:
        """The outer wall, where it is not the colour of solid cells, and its doors."""
        grid, line = self.grid, self.line
        outline = self._outline() if self.style.solid else []
        inset = line if grid.thin or self.style.solid else 0
        openings = [self._opening(cell, *door, inset) for cell, door in self.doors.items()]
        return [Boxes(WALL, outline), Boxes(FLOOR, [*self._gaps(), *openings])]

    def _outline(self) -> list[Quad]:
        """The lines that part open cells from the outside."""
        grid, line, size = self.grid, self.line, self.size
        is_open, lines = having(grid.cells, OPEN), []
        for row, col, n in runs_across(grid, is_open):
            edges = [0] * (row == 0) + [grid.rows * size + line] * (row == grid.rows - 1)
            lines += [self._along(col, n, grid.cols, y) for y in edges]
        for row, col, n in runs_down(grid, is_open):
            edges = [0] * (col == 0) + [grid.cols * size + line] * (col == grid.cols - 1)
            lines += [
                (x, y, w, h) for y, x, h, w in (self._along(row, n, grid.rows, x) for x in edges)
            ]
        return lines

    def _along(self, first: int, length: int, whole: int, at: int) -> Quad:
        """A piece of the outer wall, long enough to meet the lines at its two ends."""
        line, edge = self.line, self.line - self.line // 2
        low = edge + first * self.size if first else 0
        high = (first + length) * self.size + line + (edge if first + length < whole else line)
        return low, at, high - low, line

    def _gaps(self) -> Iterator[Quad]:
        """The outer wall beside each end that is a gap in a border of solid cells."""
        grid = self.grid
        for cell, way in product(sorted(filter(None, {grid.start, *grid.goals})), HEADINGS):
            posts = cell.step(way.left), cell.step(way.right)
            is_gap = all(grid.contains(post) and not grid.is_open(post) for post in posts)
            if is_gap and not grid.contains(cell.step(way)):
                yield self._opening(cell, way, depth=0, inset=0)

    def _doors(self) -> dict[Cell, tuple[Heading, int]]:
        """For each end that can have one: which way its door is, and through how many cells."""
        grid, doors, is_outside = self.grid, {}, outside(self.grid)
        ends = dict.fromkeys(sorted(grid.goals), (SOUTH, EAST, NORTH, WEST))
        ends |= {grid.start: (NORTH, WEST, SOUTH, EAST)} if grid.start else {}
        for cell, ways in ends.items():
            depths = {way: self._depth(cell, HEADINGS[way]) for way in ways}
            if self.style.solid:  # Only the outline opens, so the way out need not be straight.
                at = grid.index(cell)
                choices = [way for way in ways if is_outside[at + grid.offsets[way]]]
            else:
                choices = [way for way in ways if depths[way] < inf]
            if choices:
                way = min(choices, key=depths.__getitem__)
                is_through = depths[way] == 1 or not self.style.solid
                doors[cell] = HEADINGS[way], int(depths[way]) if is_through else 0
        return doors

    def _depth(self, cell: Cell, way: Heading) -> float:
        """The solid cells straight from here to the outside; infinite if an open one is between."""
        depth = 0
        while self.grid.contains(cell := cell.step(way)):
            if self.grid.is_open(cell):
                return inf
            depth += 1
        return depth

    def _opening(self, cell: Cell, way: Heading, depth: int, inset: int) -> Quad:
        """Out from one side of a cell, through `depth` cells and a wall. `inset` spares posts."""
        (down, across), length = way.delta, depth * self.size + self.line + inset
        x, y = (self.line + place * self.size for place in (cell.col, cell.row))
        along = self.size - inset if down + across > 0 else inset - length
        aside, breadth = inset - inset // 2, self.size - inset
        return (
            (x + along, y + aside, length, breadth)
            if across
            else (x + aside, y + along, breadth, length)
        )
