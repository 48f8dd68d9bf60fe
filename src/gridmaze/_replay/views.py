"""A record as the values that callers see: Moves and Cells."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice
from operator import eq
from typing import overload

from .._geometry import HEADINGS, Cell
from .._moves import Action, Move
from .run_record import RETRACE, STEP, RawMove, Record

_BLOCK = 512  # To go backwards, so many moves are decoded at a time.
_LONG_STEP = 32  # In a slice with a longer step, it is quicker to find each move on its own.


class Moves(Sequence[Move]):
    """The moves that a record held when this view was taken."""

    def __init__(self, record: Record) -> None:
        self._record = record
        self._length = len(record)

    def _move(self, raw: RawMove) -> Move:
        (kind, at, facing, examined), cell = raw, self._record.grid.cell
        looks_at = None if examined is None else cell(examined)
        return Move(kind.action, cell(at), HEADINGS[facing], looks_at, kind.retracing)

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
            if not span or abs(span.step) > _LONG_STEP:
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


class Trail:
    """The trail, the path and the cost. Each is carried on from where it was last read.

    A list is taken out of this object while it is brought up to date. So Ctrl-C can only lose the
    list, and never leaves a wrong one behind.
    """

    def __init__(self, record: Record) -> None:
        self._record = record
        # Each holds at most one value. Its key is the number of moves that the value covers.
        self._trail: dict[int, list[Cell]] = {}
        self._path: dict[int, dict[Cell, None]] = {}
        self._cost = 0, 0.0

    def _entered(self, first: int = 0) -> Iterator[int]:
        """The index of each cell that was stepped or jumped into, from move number `first` on."""
        moves = self._record.replay(first, len(self._record))
        return (at for kind, at, _, _ in moves if kind is STEP or kind is RETRACE or kind.is_far)

    def stood_on(self) -> set[int]:
        return {self._record.origin, *self._entered()}

    def cells(self) -> list[Cell]:
        cell = self._record.grid.cell
        done, trail = self._trail.popitem() if self._trail else (0, [cell(self._record.origin)])
        trail += map(cell, self._entered(done))
        self._trail[len(self._record)] = trail
        return trail.copy()

    def path(self) -> list[Cell]:
        """The trail, with each loop and dead end erased as it closes."""
        cell = self._record.grid.cell
        done, path = self._path.popitem() if self._path else (0, {cell(self._record.origin): None})
        for here in map(cell, self._entered(done)):
            while here in path:
                path.popitem()
            path[here] = None
        self._path[len(self._record)] = path
        return list(path)

    def cost(self) -> float:
        """Each step counts what its cell cost at the time of the step."""
        record, (done, total) = self._record, self._cost
        costs, changes = record.grid.costs, deque(record.changes.new_costs())
        if not costs and not changes:
            return float(record.totals().steps)
        changed: dict[int, float] = {}
        for number, (kind, at, _, _) in enumerate(record.replay(done, len(record)), done):
            if kind.action is Action.FORWARD:
                while changes and changes[0][0] <= number:
                    _, cell, new_cost = changes.popleft()
                    changed[cell] = new_cost
                total += changed.get(at) or (costs[at] if costs else 1.0)
        self._cost = len(record), total
        return total
