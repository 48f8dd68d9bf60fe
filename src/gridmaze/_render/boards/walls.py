"""Which walls a picture shows, and the outer wall of a close-up with its doors."""

import re
from collections.abc import Iterator
from itertools import product
from math import inf

from ..._geometry import EAST, HEADINGS, NORTH, SOUTH, WEST, Cell, Heading
from ..._grid import (
    EAST_WALL,
    IS_OPEN,
    OPEN,
    SOUTH_WALL,
    WALLS_OF_EXITS,
    Bytes,
    Grid,
    bitwise_and,
    bitwise_or,
    byte_table,
    unpack_bits,
    walled_cells,
)
from ..._model.edits import outside
from ..._replay.sensed_walls import LIKELY_EXITS, UNKNOWN_SIDES
from ..output.shapes import Boxes, Quad
from ..style import FAINT, FLOOR, SOLID, WALL, Style

# The bits of the table of walls are these, EAST_WALL and SOUTH_WALL.
SOLID_CELL, UNSENSED_CELL, UNSENSED_EAST, UNSENSED_SOUTH = OPEN, 8, 16, 32
CELL_BITS = SOLID_CELL | UNSENSED_CELL
_UNSENSED = byte_table(
    UNSENSED_CELL * bool(sides)
    | UNSENSED_EAST * (sides >> EAST & 1)
    | UNSENSED_SOUTH * (sides >> SOUTH & 1)
    for sides in UNKNOWN_SIDES
)
_WALL_BITS = byte_table(byte ^ OPEN for byte in range(8))
_ONLY_IN_OPEN_CELLS = byte_table(byte * (byte & OPEN) for byte in range(8))


def wall_thickness(cell_size: int) -> int:
    return max(1, round(cell_size / 12))


def wall_table(grid: Grid, style: Style) -> bytes:
    """If solid cells have a colour of their own, thin walls are drawn only around them."""
    if not style.solid:
        return grid.cells.translate(_WALL_BITS)
    size, floor = len(grid.cells), grid.floor
    cells = int.from_bytes(grid.cells.translate(_ONLY_IN_OPEN_CELLS))
    for bit, by in (EAST_WALL, 1), (SOUTH_WALL, grid.stride):
        cells |= bit * int.from_bytes(unpack_bits((floor ^ floor << by) & (1 << size) - 1, size))
    cells &= int.from_bytes(walled_cells(grid.rows, grid.cols))
    return cells.to_bytes(size).translate(_WALL_BITS)


def with_sensed(walls: bytes, grid: Grid, sensed: Bytes) -> bytes:
    """Mark what has not been sensed. A side of a solid cell gets a thin wall once it is sensed."""
    shut = bitwise_or(sensed.translate(LIKELY_EXITS), grid.open_sides).translate(WALLS_OF_EXITS)
    found = bitwise_and(shut, walled_cells(grid.rows, grid.cols))
    return bitwise_or(walls, found, sensed.translate(_UNSENSED))


def solid_ink(walls: int) -> int:
    """The ink that fills a cell with this byte in the table of walls, or 0 if it is open."""
    return (FAINT if walls & UNSENSED_CELL else SOLID) if walls & SOLID_CELL else 0


class OuterWall:
    """It lies around cells of `size` pixels, and is one `line` thick."""

    def __init__(self, grid: Grid, size: int, style: Style) -> None:
        self.grid, self.size, self.style, self.line = grid, size, style, wall_thickness(size)
        self.width, self.height = (n * size + 2 * self.line for n in (grid.cols, grid.rows))
        self.doors = self._doors() if style.doors else {}

    def border(self) -> Boxes:
        line, width, height = self.line, self.width, self.height
        across = [(0, y, width, line) for y in (0, height - line)]
        return Boxes(SOLID, [*across, *((x, 0, line, height) for x in (0, width - line))])

    def openings(self) -> list[Boxes]:
        """What is drawn over the border: an outline if solid cells have a colour, and the doors."""
        outline = list(self._outline()) if self.style.solid else []
        inset = self.line if self.grid.thin or self.style.solid else 0
        openings = [self._opening(cell, *door, inset) for cell, door in self.doors.items()]
        return [Boxes(WALL, outline), Boxes(FLOOR, [*self._gaps(), *openings])]

    def _outline(self) -> Iterator[Quad]:
        """The lines between open cells and the outside."""
        grid, is_open = self.grid, self.grid.cells.translate(IS_OPEN)
        for row, y in (0, 0), (grid.rows - 1, self.height - self.line):
            for run in re.finditer(b"\1+", is_open[row * grid.stride :][: grid.cols]):
                x, length = self._along(*run.span(), grid.cols)
                yield x, y, length, self.line
        for col, x in (0, 0), (grid.cols - 1, self.width - self.line):
            for run in re.finditer(b"\1+", is_open[col :: grid.stride]):
                y, length = self._along(*run.span(), grid.rows)
                yield x, y, self.line, length

    def _along(self, first: int, stop: int, cells: int) -> tuple[int, int]:
        """The start and length of a piece of the outer wall that meets the walls at its ends."""
        line, edge = self.line, self.line - self.line // 2
        low = edge + first * self.size if first else 0
        return low, stop * self.size + line + (edge if stop < cells else line) - low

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
        """How many solid cells lead straight outside. It is infinite if an open cell is met."""
        depth = 0
        while self.grid.contains(cell := cell.step(way)):
            if self.grid.is_open(cell):
                return inf
            depth += 1
        return depth

    def _opening(self, cell: Cell, way: Heading, depth: int, inset: int) -> Quad:
        """A box from one side of a cell, through `depth` cells and a wall, less `inset` wide."""
        (down, across), length = way.delta, depth * self.size + self.line + inset
        x, y = (self.line + place * self.size for place in (cell.col, cell.row))
        along = self.size - inset if down + across > 0 else inset - length
        aside, breadth = inset - inset // 2, self.size - inset
        if across:
            return x + along, y + aside, length, breadth
        return x + aside, y + along, breadth, length
