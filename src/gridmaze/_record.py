"""A run's moves, kept at one byte each and decoded on demand."""

from array import array
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice
from operator import eq
from typing import NamedTuple, overload

from ._geometry import HEADINGS, Cell
from ._grid import Grid
from ._moves import Action, Move

# A move's byte is one of these kinds plus the direction that the walker faces afterwards.
STEP, RETRACE, LEFT, RIGHT, BUMP, EXAMINE = range(0, 24, 4)

_ACTIONS = (Action.FORWARD, *Action)  # By kind: both kinds of step are FORWARD.
_NOT_STEPS = bytes(range(LEFT, 256))
_CHECKPOINT = 256  # Reaching any move means decoding at most this many.


class Totals(NamedTuple):
    """Where things stand after some number of moves."""

    at: int
    steps: int = 0
    turns: int = 0
    examined: int = 0
    cost: float = 0.0


class Record:
    """The first pose and every move since. It only ever grows."""

    __slots__ = ("_checkpoints", "codes", "facing", "grid", "looks", "origin")

    def __init__(self, grid: Grid, origin: int, facing: int) -> None:
        self.grid = grid
        self.origin = origin
        self.facing = facing
        self.codes = bytearray()
        self.looks = array("I")  # The cell of each EXAMINE.
        self._checkpoints = {0: Totals(origin)}

    def totals(self, count: int | None = None) -> Totals:
        """The totals after the first `count` moves, or after all."""
        count = len(self.codes) if count is None else count
        known, last = self._checkpoints, count // _CHECKPOINT
        for block in range(len(known) - 1, last):
            known[block + 1] = self._add(known[block], block, (block + 1) * _CHECKPOINT)
        return self._add(known[last], last, count)

    def _add(self, totals: Totals, block: int, stop: int) -> Totals:
        at, steps, turns, examined, cost = totals
        offsets, costs = self.grid.offsets, self.grid.costs
        for code in self.codes[block * _CHECKPOINT : stop]:
            if code < LEFT:
                at += offsets[code & 3]
                steps += 1
                cost += costs[at] if costs else 1.0
            elif code < BUMP:
                turns += 1
            elif code >= EXAMINE:
                examined += 1
        return Totals(at, steps, turns, examined, cost)

    def pose(self, count: int) -> tuple[int, int]:
        """The walker's index and direction after `count` moves."""
        return self.totals(count).at, self.codes[count - 1] & 3 if count else self.facing

    def trail(self) -> Iterator[int]:
        """Every index stood on, in order."""
        offsets = self.grid.offsets[:4] * 2
        steps = self.codes.translate(None, _NOT_STEPS)
        return accumulate(map(offsets.__getitem__, steps), initial=self.origin)

    def path(self) -> list[int]:
        """The trail, with each loop and dead end erased as it closes."""
        path: dict[int, None] = {}
        for index in self.trail():
            while index in path:
                path.popitem()
            path[index] = None
        return list(path)

    def decode(self, first: int, stop: int) -> Iterator[Move]:
        grid, totals = self.grid, self.totals(first)
        at, looked = totals.at, totals.examined
        for number in range(first, stop):
            code = self.codes[number]
            examined: Cell | None = None
            if code < LEFT:
                at += grid.offsets[code & 3]
            elif code >= EXAMINE:
                examined = grid.cell(self.looks[looked])
                looked += 1
            retracing = RETRACE <= code < LEFT
            yield Move(_ACTIONS[code >> 2], grid.cell(at), HEADINGS[code & 3], examined, retracing)


class Moves(Sequence[Move]):
    """The moves that a record held when this view was taken."""

    def __init__(self, record: Record) -> None:
        self._record = record
        self._length = len(record.codes)

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Move]:
        return self._record.decode(0, self._length)

    @overload
    def __getitem__(self, key: int) -> Move: ...
    @overload
    def __getitem__(self, key: slice) -> list[Move]: ...
    def __getitem__(self, key: int | slice) -> Move | list[Move]:
        if isinstance(key, slice):
            span = range(self._length)[key]
            if not span:
                return []
            low, high = sorted((span[0], span[-1]))
            return list(self._record.decode(low, high + 1))[:: span.step]
        if not -self._length <= key < self._length:
            raise IndexError(f"there is no move {key}: the run has made {self._length}")
        number = key % self._length
        return next(self._record.decode(number, number + 1))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Moves | list | tuple):
            return NotImplemented
        return len(self) == len(other) and all(map(eq, self, other))

    def __repr__(self) -> str:
        more = f", ... {self._length:,} in all" if self._length > 3 else ""
        return f"[{', '.join(map(repr, islice(self, 3)))}{more}]"
