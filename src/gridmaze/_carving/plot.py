"""The ground that the carving algorithms work on.

A cell is a number, and adding one of the plot's `steps` to it gives a neighbour. An algorithm is a
generator of walls, each a pair of neighbours. Every wall it yields is knocked down (or, for
`division`, put up).

A seed must give the same maze for ever. So an algorithm draws only from `Random.random()`, and the
number and order of its draws are frozen.
"""

from array import array
from collections.abc import Callable, Iterable, Iterator, MutableSequence
from functools import cached_property
from itertools import chain
from math import floor
from typing import NamedTuple, TypeAlias, TypeVar

T = TypeVar("T")
Walls: TypeAlias = Iterator[tuple[int, int]]

OUTSIDE, NEW, FRONTIER, CARVED = range(4)


class Working(NamedTuple):
    """What an algorithm has in mind, for pictures. It is read only while the algorithm waits."""

    frontier: Callable[[], Iterable[int]] = tuple
    walk: Callable[[], Iterable[int]] = tuple
    sets: Callable[[], Iterable[tuple[int, int]]] = tuple  # Cells, each with its set's number.


class Plot:
    def __init__(self, rows: int, cols: int, random: Callable[[], float]) -> None:
        self.rows, self.cols, self.size, self.random = rows, cols, rows * cols, random
        self.stride = cols + 1  # As in a Grid, so that there is OUTSIDE all around.
        self.steps = self.north, self.east, self.south, self.west = -self.stride, 1, self.stride, -1
        self.working = Working()

    def states(self, *, quick: bool = False) -> MutableSequence[int]:
        """A table by cell: NEW for all of the plot. A `quick` one takes more memory."""
        states = bytearray([NEW] * self.cols + [OUTSIDE]) * self.rows + bytes(self.stride)
        return list(states) if quick else states

    def table(self, *, quick: bool = False) -> MutableSequence[int]:
        """A table by cell, of zeros, for an algorithm's own use."""
        return ([0] if quick else array("i", [0])) * ((self.rows + 1) * self.stride)

    def cell(self, row: int, col: int) -> int:
        return row * self.stride + col

    def line(self, row: int, col: int, step: int, length: int) -> range:
        first = row * self.stride + col
        return range(first, first + length * step, step)

    def row(self, number: int) -> range:
        return self.line(number, 0, self.east, self.cols)

    def cells(self) -> Iterator[int]:
        """Every cell, each but the first beside an earlier one."""
        return chain.from_iterable(map(self.row, range(self.rows)))

    def middle(self) -> int:
        return self.cell(self.rows // 2, self.cols // 2)

    def is_corridor(self) -> bool:
        """Whether only one maze is possible, which a random walk would take ages to find."""
        return 1 in (self.rows, self.cols)

    def below(self, limit: int) -> int:
        return floor(self.random() * limit)

    def pick(self, cells: list[int]) -> int:
        """One of `cells`. If there is no choice, nothing is drawn."""
        return cells[self.below(len(cells)) if len(cells) > 1 else 0]

    def any_cell(self) -> int:
        return self.cell(self.below(self.rows), self.below(self.cols))

    def shuffle(self, items: MutableSequence[T]) -> None:
        random = self.random
        for last in range(len(items) - 1, 0, -1):
            other = floor(random() * (last + 1))
            items[last], items[other] = items[other], items[last]

    def shuffled_walls(self) -> Walls:
        """Every inner wall. To save memory, each waits as one number: its cell, and which side."""
        inside, steps = self.states(), (self.east, self.south)
        sides = (
            2 * cell + side
            for cell in self.cells()
            for side in (0, 1)
            if inside[cell + steps[side]]
        )
        self.shuffle(walls := array("I", sides))
        return ((wall >> 1, (wall >> 1) + steps[wall & 1]) for wall in walls)

    @cached_property
    def _fours(self) -> list[list[int]]:
        return [[self.steps[byte >> shift & 3] for shift in (0, 2, 4, 6)] for byte in range(256)]

    def random_steps(self) -> Iterator[int]:
        """An endless random walk. One draw has bits enough for 24 steps, four to a byte."""
        fours, random = self._fours, self.random
        draws = iter(lambda: floor(random() * 2**48).to_bytes(6), None)
        return chain.from_iterable(map(fours.__getitem__, chain.from_iterable(draws)))
