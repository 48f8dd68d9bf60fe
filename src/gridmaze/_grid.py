"""The only storage: a maze as one flat string of bytes.

Cell (row, col) is byte `row * stride + col`, where `stride` is `cols + 1`. One solid byte follows
each row, and one solid row follows the last. A step off any edge therefore lands on a solid byte
(off the top by way of a negative index), and no loop needs a bounds check.
"""

import zlib
from array import array
from collections.abc import Iterable, Iterator
from functools import cached_property

from attrs import evolve, field, frozen

from ._checks import as_cell, as_cells
from ._errors import MazeError
from ._geometry import DELTAS, Cell

MAX_CELLS = 100_000_000
MAX_COST = 1e299  # The cost of any route through MAX_CELLS cells is then still a finite float.

# The bits of a cell's byte. A thin wall belongs to the cell west or north of it; the outer wall
# is implied, and never stored.
OPEN, EAST_WALL, SOUTH_WALL = 1, 2, 4

Bytes = bytes | bytearray


def check_size(rows: int, cols: int) -> None:
    if rows * cols > MAX_CELLS:
        raise MazeError(
            f"{rows:,} x {cols:,} cells is past the limit of {MAX_CELLS:,} cells (100 million); "
            "use a smaller maze"
        )


def pad(rows: Iterable[Bytes], cols: int) -> bytes:
    """Lay rows of cell bytes out flat."""
    return b"\0".join([*rows, bytes(cols + 1)])


def byte_table(values: Iterable[int]) -> bytes:
    """A table for `bytes.translate` that begins with `values`."""
    return bytes(values).ljust(256, b"\0")


def bitboard(cells: Bytes, mask: int = OPEN, value: int = OPEN) -> int:
    """One bit a cell, set where `byte & mask == value`; the first cell is the highest bit.

    `board << offset` thus gives every cell the bit of the cell `offset` further on.
    """
    return int(cells.translate(byte_table(b"01"[byte & mask == value] for byte in range(8))), 2)


def shifted(board: int, offset: int) -> int:
    """A bitboard in which every cell has the bit of the cell `offset` further on, or back."""
    return board << offset if offset > 0 else board >> -offset


def transposed(table: bytes, stride: int) -> bytes:
    """One byte a cell, column by column."""
    return b"".join(table[col::stride] for col in range(stride))


def unpack_bits(board: int, size: int) -> bytes:
    """A bitboard as one byte, 0 or 1, a cell."""
    return f"{board:0{size}b}".encode().translate(_DIGIT_VALUES)


def exit_masks(east: int, south: int, stride: int, size: int) -> bytes:
    """Turn bitboards of passages into one byte a cell, with bit d set if direction d is open."""
    # Binary digits read as hexadecimal leave each cell four bits of its own.
    east, south = int(f"{east:b}", 16), int(f"{south:b}", 16)
    masks = south >> 4 * stride | east << 1 | south << 2 | east >> 4 << 3
    del east, south
    return f"{masks:0{size}x}".encode().translate(_DIGIT_VALUES)


_DIGIT_VALUES = bytes.maketrans(b"0123456789abcdef", bytes(range(16)))


@frozen(slots=False, eq=False, repr=False)
class Grid:
    """Walls, ends and costs, as plain data."""

    rows: int
    cols: int
    cells: bytes
    # A maze made of thin walls stays of that kind even if it has none, as a 1 x n corridor does.
    lined: bool = False
    start: Cell | None = None
    goals: frozenset[Cell] = field(factory=frozenset)
    costs: "array[float] | None" = None  # Laid out as `cells`; None if all are 1.

    @cached_property
    def stride(self) -> int:
        return self.cols + 1

    @cached_property
    def offsets(self) -> tuple[int, ...]:
        """What a step in each of the eight directions adds to an index."""
        return tuple(down * self.stride + across for down, across in DELTAS)

    @cached_property
    def thin(self) -> bool:
        return self.lined or any(byte in self.cells for byte in range(2, 8))

    @cached_property
    def exits(self) -> bytes:
        return exit_masks(*self.passages(), self.stride, len(self.cells))

    @cached_property
    def least_cost(self) -> float:
        return 1.0 if self.costs is None else min(self.costs)

    def passages(self) -> tuple[int, int]:
        """Bitboards of the cells from which one can step east, and south."""
        east = south = is_open = bitboard(self.cells)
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
        return Cell(*divmod(index, self.stride))

    def contains(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.rows and 0 <= cell[1] < self.cols

    def is_open(self, cell: Cell) -> bool:
        return self.contains(cell) and bool(self.cells[self.index(cell)] & OPEN)

    def inside(self, value: object, what: str) -> Cell:
        """Check a caller's cell, which may be solid."""
        cell = as_cell(value, what)
        if not self.contains(cell):
            raise MazeError(
                f"{what} {tuple(cell)} is outside the maze, whose shape is "
                f"{self.rows, self.cols}; cells are (row, col), counted from 0 at the top left"
            )
        return cell

    def open_cell(self, value: object, what: str) -> Cell:
        """Check a caller's cell, which must be open."""
        cell = self.inside(value, what)
        if not self.is_open(cell):
            raise MazeError(f"{what} {tuple(cell)} is inside a wall; pass an open cell")
        return cell

    def with_ends(self, start: object = None, goal: object = None) -> "Grid":
        """Check and set the ends that are not None."""
        goals = self.goals if goal is None else as_cells(goal, "goal")
        return evolve(
            self,
            start=self.start if start is None else self.open_cell(start, "start"),
            goals=frozenset(self.open_cell(cell, "goal") for cell in goals),
        )

    def _key(self) -> tuple[object, ...]:
        return self.cols, self.cells, self.thin, self.start, self.goals

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Grid) and self._key() == other._key() and self.costs == other.costs

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[object, ...]:
        ends = self.start and tuple(self.start), sorted(map(tuple, self.goals))
        walls = self.rows, self.cols, zlib.compress(self.cells), self.lined
        return _unpickle, (*walls, *ends, self.costs)


def _unpickle(
    rows: int,
    cols: int,
    cells: bytes,
    lined: bool,
    start: object,
    goals: object,
    costs: "array[float] | None",
) -> Grid:
    return Grid(rows, cols, zlib.decompress(cells), lined, costs=costs).with_ends(start, goals)
