"""The cells and the random numbers that the carving algorithms work with.

A cell is a number. Adding one of the grid's `steps` to it gives a neighbour. An algorithm is a
generator that yields pairs of neighbours. The wall between each pair is removed, except that
`division` adds it.

A seed must give the same maze in every release. So an algorithm gets its random numbers only from
`Random.random()`, and neither the count nor the order of those calls may ever change.
"""

from array import array
from collections.abc import Callable, Iterable, Iterator, MutableSequence
from functools import cached_property
from itertools import chain
from math import floor
from typing import NamedTuple, TypeAlias, TypeVar

T = TypeVar("T")
WallChanges: TypeAlias = Iterator[tuple[int, int]]  # A wall is given as the two cells beside it.

# The status of a cell. A NEW cell is not yet joined to the maze. Neither is a FRONTIER cell, but it
# is next to one that is.
OUTSIDE, NEW, FRONTIER, CARVED = range(4)


class CarvingNotes(NamedTuple):
    """Functions that tell pictures which cells an algorithm is working on.

    They read the algorithm's local variables, so call them only while it is paused at a yield.
    """

    frontier: Callable[[], Iterable[int]] = tuple
    walk: Callable[[], Iterable[int]] = tuple
    sets: Callable[[], Iterable[tuple[int, int]]] = tuple  # Each pair is a cell and its set.
    first_cell: int | None = None  # This is in the maze even before it has a passage.


class CarvingGrid:
    """A rectangle of cells, with random choices among them. It holds no walls."""

    def __init__(self, rows: int, cols: int, random: Callable[[], float]) -> None:
        self.rows, self.cols, self.size, self.random = rows, cols, rows * cols, random
        # Cells are numbered as in a Grid, so every step off the edge leads to an OUTSIDE cell.
        self.stride = cols + 1
        self.steps = self.north, self.east, self.south, self.west = -self.stride, 1, self.stride, -1
        self.notes = CarvingNotes()
        # For pictures, Wilson's algorithm can also yield each cell of its random walks. It yields
        # the cell paired with itself, which changes no wall.
        self.yields_wandering = False

    def status_table(self, *, as_list: bool = False) -> MutableSequence[int]:
        """The status of each cell, which is NEW at first. A list is faster, but larger."""
        status = bytearray([NEW] * self.cols + [OUTSIDE]) * self.rows + bytes(self.stride)
        return list(status) if as_list else status

    def zero_table(self, *, as_list: bool = False) -> MutableSequence[int]:
        """A number for each cell, which is 0 at first. A list is faster, but larger."""
        return ([0] if as_list else array("i", [0])) * ((self.rows + 1) * self.stride)

    def cell(self, row: int, col: int) -> int:
        return row * self.stride + col

    def line(self, row: int, col: int, step: int, length: int) -> range:
        first = row * self.stride + col
        return range(first, first + length * step, step)

    def row(self, number: int) -> range:
        return self.line(number, 0, self.east, self.cols)

    def cells(self) -> Iterator[int]:
        """Every cell, in an order in which each one after the first is next to an earlier one."""
        return chain.from_iterable(map(self.row, range(self.rows)))

    def middle(self) -> int:
        return self.cell(self.rows // 2, self.cols // 2)

    def is_corridor(self) -> bool:
        """Whether the grid is one cell wide. A random walk is very slow to cross such a grid."""
        return 1 in (self.rows, self.cols)

    def random_below(self, limit: int) -> int:
        return floor(self.random() * limit)

    def pick(self, cells: list[int]) -> int:
        """A random one of `cells`. If there is only one, no random number is used."""
        return cells[self.random_below(len(cells)) if len(cells) > 1 else 0]

    def random_cell(self) -> int:
        return self.cell(self.random_below(self.rows), self.random_below(self.cols))

    def shuffle(self, items: MutableSequence[T]) -> None:
        random = self.random
        for last in range(len(items) - 1, 0, -1):
            other = floor(random() * (last + 1))
            items[last], items[other] = items[other], items[last]

    def shuffled_walls(self) -> WallChanges:
        """Every inner wall, in random order."""
        inside, steps = self.status_table(), (self.east, self.south)
        # To save memory, a wall is stored as one number: twice its cell, plus 0 or 1 for its side.
        sides = (
            2 * cell + side
            for cell in self.cells()
            for side in (0, 1)
            if inside[cell + steps[side]]
        )
        self.shuffle(walls := array("I", sides))
        return ((wall >> 1, (wall >> 1) + steps[wall & 1]) for wall in walls)

    @cached_property
    def _steps_by_byte(self) -> list[list[int]]:
        """The four steps that each byte stands for. Two bits choose one step."""
        return [[self.steps[byte >> shift & 3] for shift in (0, 2, 4, 6)] for byte in range(256)]

    def random_steps(self) -> Iterator[int]:
        """The steps of an endless random walk. Each random number gives 6 bytes, or 24 steps."""
        steps_by_byte, random = self._steps_by_byte, self.random
        random_bytes = chain.from_iterable(iter(lambda: floor(random() * 2**48).to_bytes(6), None))
        return chain.from_iterable(map(steps_by_byte.__getitem__, random_bytes))
