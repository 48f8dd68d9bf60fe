"""A record as the values that callers see: Moves and Cells."""

from collections.abc import Iterator, Sequence
from itertools import islice
from operator import eq
from typing import overload

from .._geometry import HEADINGS, Cell
from .._moves import Action, Move
from .record import RawMove, Record

_BLOCK = 512  # Moves that are decoded together, to be given backwards.
_FAR = 32  # In a slice with a longer step, finding each move anew beats passing those between.


class Moves(Sequence[Move]):
    """The moves that a record held when this view was taken."""

    def __init__(self, record: Record) -> None:
        self._record = record
        self._length = len(record)

    def _move(self, raw: RawMove) -> Move:
        (action, at, facing, examined, retracing), cell = raw, self._record.grid.cell
        looks_at = None if examined is None else cell(examined)
        return Move(action, cell(at), HEADINGS[facing], looks_at, retracing)

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Move]:
        return map(self._move, self._record.replay(0, self._length))

    def __reversed__(self) -> Iterator[Move]:
        for stop in range(self._length, 0, -_BLOCK):
            yield from reversed(self[max(stop - _BLOCK, 0) : stop])

    @overload
    def __getitem__(self, key: int) -> Move: ...
    @overload
    def __getitem__(self, key: slice) -> list[Move]: ...
    def __getitem__(self, key: int | slice) -> Move | list[Move]:
        if isinstance(key, slice):
            span = range(self._length)[key]
            if not span or abs(span.step) > _FAR:
                return [self[number] for number in span]
            low, high = sorted((span[0], span[-1]))
            wanted = islice(self._record.replay(low, high + 1), 0, None, abs(span.step))
            return list(map(self._move, wanted))[:: 1 if span.step > 0 else -1]
        if not -self._length <= key < self._length:
            raise IndexError(f"there is no move {key}: the run has made {self._length}")
        number = key % self._length
        return self._move(next(self._record.replay(number, number + 1)))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Moves | list | tuple):
            return NotImplemented
        return len(self) == len(other) and all(map(eq, self, other))

    def __repr__(self) -> str:
        more = f", ... {self._length:,} in all" if self._length > 3 else ""
        return f"[{', '.join(map(repr, islice(self, 3)))}{more}]"


class Footprints:
    """The trail, the path and the cost, each carried on from where it was last read.

    Each is taken out of its place while it is brought up to date, so that an interruption loses it
    and does not spoil it.
    """

    def __init__(self, record: Record) -> None:
        self._record = record
        self._trail: dict[int, list[Cell]] = {}  # Each holds one value, by the count it is up to.
        self._path: dict[int, dict[Cell, None]] = {}
        self._cost = 0, 0.0

    def entered(self, first: int = 0) -> Iterator[int]:
        """The index of each cell stepped into, from move number `first` on."""
        forward, moves = Action.FORWARD, self._record.replay(first, len(self._record))
        return (at for action, at, _, _, _ in moves if action is forward)

    def stood_on(self) -> set[int]:
        return {self._record.origin, *self.entered()}

    def trail(self) -> list[Cell]:
        cell = self._record.grid.cell
        done, trail = self._trail.popitem() if self._trail else (0, [cell(self._record.origin)])
        trail += map(cell, self.entered(done))
        self._trail[len(self._record)] = trail
        return trail.copy()

    def path(self) -> list[Cell]:
        """The trail, with each loop and dead end erased as it closes."""
        cell = self._record.grid.cell
        done, path = self._path.popitem() if self._path else (0, {cell(self._record.origin): None})
        for here in map(cell, self.entered(done)):
            while here in path:
                path.popitem()
            path[here] = None
        self._path[len(self._record)] = path
        return list(path)

    def cost(self) -> float:
        if (costs := self._record.grid.costs) is None:
            return float(self._record.totals().steps)
        done, cost = self._cost
        for at in self.entered(done):
            cost += costs[at]
        self._cost = len(self._record), cost
        return cost

    def __reduce__(self) -> tuple[object, ...]:
        return Footprints, (self._record,)
