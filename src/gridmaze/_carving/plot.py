"""The ground that the carving algorithms work on.

An algorithm is a generator of walls, each a pair of adjacent cells given as flat indices. Every
wall it yields is knocked down (or, for `division`, put up).

A seed must give the same maze for ever. So an algorithm draws only from `Random.random()`, and the
number and order of its draws are frozen.
"""

from collections.abc import Callable, Iterator, MutableSequence
from itertools import chain
from math import floor
from typing import TypeAlias, TypeVar

T = TypeVar("T")
Walls: TypeAlias = Iterator[tuple[int, int]]

OUTSIDE, NEW, FRONTIER, CARVED = range(4)


class Plot:
    def __init__(self, rows: int, cols: int, random: Callable[[], float]) -> None:
        self.rows, self.cols, self.random = rows, cols, random
        self.stride = cols + 1
        self.steps = (-self.stride, 1, self.stride, -1)

    def states(self) -> bytearray:
        """NEW for every cell, laid out as a Grid is, so that all around is OUTSIDE."""
        return bytearray([NEW] * self.cols + [OUTSIDE]) * self.rows + bytes(self.stride)

    def cells(self) -> Iterator[int]:
        starts = range(0, self.rows * self.stride, self.stride)
        return chain.from_iterable(range(start, start + self.cols) for start in starts)

    def is_corridor(self) -> bool:
        """Whether only one maze is possible, which a random walk would take ages to find."""
        return 1 in (self.rows, self.cols)

    def below(self, limit: int) -> int:
        return floor(self.random() * limit)

    def pick(self, cells: list[int]) -> int:
        """One of `cells`. If there is no choice, nothing is drawn."""
        return cells[self.below(len(cells)) if len(cells) > 1 else 0]

    def any_cell(self) -> int:
        return self.below(self.rows) * self.stride + self.below(self.cols)

    def shuffle(self, items: MutableSequence[T]) -> None:
        random = self.random
        for last in range(len(items) - 1, 0, -1):
            other = floor(random() * (last + 1))
            items[last], items[other] = items[other], items[last]

    def random_steps(self) -> Iterator[int]:
        """An endless random walk. One draw has bits enough for 24 steps, four to a byte."""
        steps, random = self.steps, self.random
        fours = [[steps[byte >> shift & 3] for shift in (0, 2, 4, 6)] for byte in range(256)]
        draws = iter(lambda: floor(random() * 2**48).to_bytes(6), None)
        return chain.from_iterable(map(fours.__getitem__, chain.from_iterable(draws)))
