"""How a maze is stored: as one flat string of bytes.

The index of cell (row, col) is `row * stride + col`, where `stride` is `cols + 1`. One solid byte
follows each row, and one solid row follows the last row. A step off any edge therefore lands on a
solid byte, and no loop has to check for the edge. A step off the top gives a negative index, which
Python counts from the end, and so it lands in that last solid row.
"""

import zlib
from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache, reduce
from itertools import compress
from operator import and_, or_
from reprlib import repr as brief
from typing import Any, TypeAlias

from attrs import field, frozen

from ._base.checks import as_cell, as_cells, is_empty
from ._errors import MazeError
from ._geometry import DELTAS, EAST, SOUTH, Cell

MAX_CELLS = 100_000_000
MAX_COST = 1e299  # The cost of any route through MAX_CELLS cells is then still a finite float.

# The bits of a cell's byte. A thin wall belongs to the cell west or north of it. The outer wall
# is never stored.
OPEN, EAST_WALL, SOUTH_WALL = 1, 2, 4

Bytes: TypeAlias = bytes | bytearray
Side: TypeAlias = tuple[int, int]  # The index of a cell, and a direction from it.
_new_tuple = tuple.__new__  # This makes a Cell faster than calling Cell() does.

# A cell's exits are a number with bit d set if direction d is open. WAYS[exits] lists the open
# directions, and WAYS[~exits] lists the shut ones.
WAYS = [tuple(way for way in range(4) if exits >> way & 1) for exits in range(16)]


def side_between(
    one: int, other: int, east_bit: int = EAST_WALL, south_bit: int = SOUTH_WALL
) -> tuple[int, int]:
    """Which of two neighbours stores the side between them, and in which bit."""
    return min(one, other), east_bit if abs(one - other) == 1 else south_bit


def check_size(rows: int, cols: int) -> None:
    if rows * cols > MAX_CELLS:
        size = f"{rows:,} x {cols:,} cells" if rows * cols < 10**99 else "that size"
        raise MazeError(
            f"{size} is past the limit of {MAX_CELLS:,} cells (100 million); use a smaller maze"
        )


def pad(rows: Iterable[Bytes], cols: int) -> bytes:
    """Join rows of cell bytes into one string, with the solid bytes around them."""
    return b"\0".join([*rows, bytes(cols + 1)])


def in_rows(table: bytes, width: int) -> list[bytes]:
    return [table[at : at + width] for at in range(0, len(table), width)]


def byte_table(values: Iterable[int]) -> bytes:
    """A table for `bytes.translate` that begins with `values`."""
    return bytes(values).ljust(256, b"\0")


IS_OPEN = byte_table([0, 1] * 4)
# It translates a cell's exits to the bits for a wall on its east and south sides, if they are shut.
WALLS_OF_EXITS = byte_table(
    EAST_WALL * (EAST not in ways) | SOUTH_WALL * (SOUTH not in ways) for ways in WAYS
)


def bitwise_or(first: Bytes, *others: Bytes) -> bytes:
    """Combine tables byte by byte, which is fastest with each as one large integer."""
    numbers = (int.from_bytes(table, "little") for table in (first, *others))
    return reduce(or_, numbers).to_bytes(len(first), "little")


def bitwise_and(first: Bytes, *others: Bytes) -> bytes:
    return reduce(and_, map(int.from_bytes, (first, *others))).to_bytes(len(first))


def differences(old: Bytes, new: Bytes, first: int = 0) -> list[int]:
    """The places at which two byte strings differ. Comparing halves skips equal parts quickly."""
    if old == new:
        return []
    if len(old) <= 16:
        return [at for at, (a, b) in enumerate(zip(old, new, strict=True), first) if a != b]
    half = len(old) // 2
    in_first_half = differences(old[:half], new[:half], first)
    return in_first_half + differences(old[half:], new[half:], first + half)


def bitboard(cells: Bytes, mask: int = OPEN, value: int = OPEN) -> int:
    """An integer with one bit for each cell, which is set where `byte & mask == value`.

    The first cell is the highest bit. So `board << offset` gives every cell the bit of the cell
    that is `offset` further on.
    """
    return int(cells.translate(_digits(mask, value)), 2)


@cache
def _digits(mask: int, value: int) -> bytes:
    return byte_table(b"01"[byte & mask == value] for byte in range(8))


def shifted(board: int, offset: int) -> int:
    """A bitboard in which every cell has the bit of the cell `offset` further on, or back."""
    return board << offset if offset > 0 else board >> -offset


def transposed(table: bytes, stride: int) -> bytes:
    """A table with one byte for each cell, rearranged column by column."""
    return b"".join(table[col::stride] for col in range(stride))


def unpack_bits(board: int, size: int) -> bytes:
    """A bitboard as one byte for each cell, which is 0 or 1."""
    return f"{board:0{size}b}".encode().translate(_DIGIT_VALUES)


def exit_masks(east: int, south: int, stride: int, size: int) -> bytes:
    """Turn bitboards of the passages to the east and south into the exits of each cell."""
    # Reading binary digits as hexadecimal gives each cell four bits of its own.
    east, south = int(f"{east:b}", 16), int(f"{south:b}", 16)
    masks = south >> 4 * stride | east << 1 | south << 2 | east >> 4 << 3
    del east, south
    return f"{masks:0{size}x}".encode().translate(_DIGIT_VALUES)


_DIGIT_VALUES = bytes.maketrans(b"0123456789abcdef", bytes(range(16)))


# For each field of Grid, the cached values that are out of date when that field changes.
_DEPENDANTS = {
    "cells": ("thin", "open_sides", "least_cost", "floor", "open_blocks", "steps"),
    "always_thin": ("thin",),
    "costs": ("least_cost",),
    "links": ("steps",),
}


@frozen(slots=False, eq=False, repr=False)
class Grid:
    """Walls, ends, costs and links, as plain data."""

    rows: int
    cols: int
    cells: bytes
    # A generated maze counts as a thin-wall maze even if it is one corridor with no inner wall.
    always_thin: bool = False
    start: Cell | None = None
    goals: frozenset[Cell] = field(factory=frozenset)
    costs: "array[float] | None" = None  # They are indexed as `cells` is. None means all are 1.
    # Where a step out of each linked side leads. None means that the side is shut.
    links: Mapping[Side, int | None] = field(factory=dict)
    # Whether 1 was read as wall without the caller saying so. It is used only in error messages.
    ones_taken_for_walls: bool = False

    stride: int = field(init=False)
    # What a step in each of the eight directions adds to an index.
    offsets: tuple[int, ...] = field(init=False)

    def __attrs_post_init__(self) -> None:
        self._keep(dict(vars(self), stride=self.cols + 1, offsets=_offsets(self.cols + 1)))

    def _keep(self, values: dict[str, object]) -> None:
        # Python reads attributes faster from a plain dict than from the one that `vars` makes.
        object.__setattr__(self, "__dict__", values)

    @cached_property
    def thin(self) -> bool:
        return self.always_thin or any(byte in self.cells for byte in range(2, 8))

    @cached_property
    def open_sides(self) -> bytes:
        """A byte for each cell, with bit d set if no wall is in direction d. It ignores links."""
        return exit_masks(*self.passages(), self.stride, len(self.cells))

    @cached_property
    def least_cost(self) -> float:
        """The cost of the cheapest open cell."""
        if self.costs is None:
            return 1.0
        return min(compress(self.costs, self.cells.translate(IS_OPEN)), default=1.0)

    @cached_property
    def floor(self) -> int:
        """The bitboard of the open cells."""
        return bitboard(self.cells)

    @cached_property
    def open_blocks(self) -> int:
        """How many 2 x 2 blocks have no wall in them."""
        east, south = self.passages()
        return (east & east << self.stride & south & south << 1).bit_count()

    @property
    def has_open_ground(self) -> bool:
        """Whether it is more than corridors one cell wide."""
        return 8 * self.open_blocks > self.floor.bit_count()

    def passages(self) -> tuple[int, int]:
        """Bitboards of the cells from which one can step east, and south."""
        east = south = is_open = self.floor
        if self.thin:
            east = bitboard(self.cells, OPEN | EAST_WALL)
            south = bitboard(self.cells, OPEN | SOUTH_WALL)
        return east & is_open << 1, south & is_open << self.stride

    def row_slices(self) -> Iterator[slice]:
        for first in range(0, self.rows * self.stride, self.stride):
            yield slice(first, first + self.cols)

    def translated_rows(self, values: Iterable[int]) -> list[bytes]:
        """The rows, with each cell's byte looked up in `values`."""
        cells = self.cells.translate(byte_table(values))
        return [cells[row] for row in self.row_slices()]

    def index(self, cell: tuple[int, int]) -> int:
        return cell[0] * self.stride + cell[1]

    def cell(self, index: int) -> Cell:
        return _new_tuple(Cell, divmod(index, self.stride))

    def contains(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.rows and 0 <= cell[1] < self.cols

    def is_open(self, cell: Cell) -> bool:
        return self.contains(cell) and bool(self.cells[self.index(cell)] & OPEN)

    def inside(self, value: object, what: str) -> Cell:
        """Check a caller's cell, which may be solid."""
        if type(value) is Cell:
            row, col = value[0], value[1]
            if type(row) is int is type(col) and 0 <= row < self.rows and 0 <= col < self.cols:
                return value
        row, col = cell = as_cell(value, what)
        if not (0 <= row < self.rows and 0 <= col < self.cols):
            raise MazeError(
                f"{what} {brief(tuple(cell))} is outside the maze, whose shape is "
                f"{self.rows, self.cols}; cells are (row, col), counted from 0 at the top left"
            )
        return cell

    def index_of(self, value: Any, what: str) -> int:
        """Check a caller's cell, which may be solid, and give its index."""
        if type(value) is Cell or (type(value) is tuple and len(value) == 2):
            row, col = value[0], value[1]  # For a Cell, this is faster than unpacking.
            if type(row) is int is type(col) and 0 <= row < self.rows and 0 <= col < self.cols:
                return row * self.stride + col
        return self.index(self.inside(value, what))

    def find(self, key: object) -> int:
        """The index of a mapping's key, or -1 if the key is not a cell of the grid."""
        try:
            return self.index_of(key, "key")
        except MazeError:
            return -1

    def open_cell(self, value: object, what: str) -> Cell:
        """Check a caller's cell, which must be open."""
        cell = self.inside(value, what)
        if not self.cells[cell[0] * self.stride + cell[1]] & OPEN:
            raise MazeError(
                f"{what} {tuple(cell)} is inside a wall; pass an open cell" + self.hint_for(cell)
            )
        return cell

    def hint_for(self, cell: Cell) -> str:
        """Advice for an error message, if the cell may be solid because 0 and 1 were swapped."""
        if self.ones_taken_for_walls and not self.is_open(cell):
            return ". If 1 marks the open cells, make the maze with wall=0"
        return ""

    def with_ends(self, start: object = None, goal: object = None) -> "Grid":
        """Check and set the ends that are not None. An empty list leaves that end unset."""
        first = self.start
        if start is not None:
            first = None if is_empty(start) else self.open_cell(start, "start")
        if goal is None:
            return self.replace(start=first)
        goals = [self.open_cell(cell, "goal") for cell in as_cells(goal, "goal")]
        return self.replace(start=first, goals=frozenset(goals))

    def replace(self, **changes: object) -> "Grid":
        """A copy with some fields replaced. It keeps the cached values that are still right.

        `changes` may also give cached values for the new grid, such as its `open_sides`.
        """
        kept = vars(self).copy()
        for name in changes.keys() & _DEPENDANTS.keys():
            for stale in _DEPENDANTS[name]:
                kept.pop(stale, None)
        grid = object.__new__(Grid)
        grid._keep(kept | changes)
        return grid

    def _key(self) -> tuple[object, ...]:
        links = frozenset(self.links.items())
        return self.cols, self.cells, self.thin, self.start, self.goals, links

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Grid) and self._key() == other._key() and self.costs == other.costs

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[object, ...]:
        ends = self.start and tuple(self.start), sorted(map(tuple, self.goals))
        walls = self.rows, self.cols, zlib.compress(self.cells), self.always_thin
        links = (self.links,) if self.links else ()
        return _unpickle, (*walls, *ends, self.costs, *links)


@lru_cache(maxsize=64)
def _offsets(stride: int) -> tuple[int, ...]:
    return tuple(down * stride + across for down, across in DELTAS)


@lru_cache(maxsize=64)
def offsets_by_exits(stride: int) -> list[list[int]]:
    """For each value of a cell's exits, what each step next door adds to its index."""
    return [[_offsets(stride)[way] for way in ways] for ways in WAYS]


def grid_of_rows(rows: Sequence[Bytes], *, always_thin: bool = False) -> Grid:
    return Grid(len(rows), len(rows[0]), pad(rows, len(rows[0])), always_thin)


def open_grid(rows: int, cols: int) -> Grid:
    return Grid(rows, cols, (b"\1" * cols + b"\0") * rows + bytes(cols + 1))


def walled_cells(rows: int, cols: int) -> bytes:
    """The cells of a grid in which every thin wall stands."""
    upper, lowest = (
        bytes([byte | EAST_WALL]) * (cols - 1) + bytes([byte, 0])
        for byte in (OPEN | SOUTH_WALL, OPEN)
    )
    return upper * (rows - 1) + lowest + bytes(cols + 1)


def _unpickle(
    rows: int,
    cols: int,
    cells: bytes,
    always_thin: bool,
    start: object,
    goals: object,
    costs: "array[float] | None",
    links: Mapping[Side, int | None] | None = None,
) -> Grid:
    """Pickled mazes name this function, so its name, module and arguments must stay."""
    grid = Grid(rows, cols, zlib.decompress(cells), always_thin, costs=costs, links=links or {})
    return grid.with_ends(start, goals)
