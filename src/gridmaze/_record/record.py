"""A run's moves, at one byte each. Nothing else knows what the bytes mean."""

from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterator
from copy import copy
from typing import NamedTuple, Self, TypeAlias

from .._geometry import Cell
from .._grid import Grid, byte_table
from .._moves import Action
from .events import ENTRY, FLOOD, Entry


class Kind:
    """A kind of move. A move's byte is its kind's code, plus the direction faced after it."""

    __slots__ = ("action", "code", "retracing")

    def __init__(self, number: int, action: Action, retracing: bool = False) -> None:
        self.code, self.action, self.retracing = 4 * number, action, retracing


KINDS = {action: Kind(number, action) for number, action in enumerate(Action)}
RETRACE = Kind(len(KINDS), Action.FORWARD, retracing=True)
_MEANINGS = [
    (kind.action, facing, kind.retracing)
    for kind in (*KINDS.values(), RETRACE)
    for facing in range(4)
]

# What each byte adds to the totals: a step in one of the four directions, or one of these.
_TURN, _LOOK, _NOTHING = range(4, 7)
_EFFECT_OF = {Action.TURN_LEFT: _TURN, Action.TURN_RIGHT: _TURN, Action.EXAMINE: _LOOK}
_EFFECTS = byte_table(
    facing if action is Action.FORWARD else _EFFECT_OF.get(action, _NOTHING)
    for action, facing, _ in _MEANINGS
)
_CHECKPOINT = 1024  # Finding the totals at any move means counting through at most this many.

# A Move with numbers for its cells and heading: action, at, facing, examined, retracing.
RawMove: TypeAlias = tuple[Action, int, int, int | None, bool]


class Totals(NamedTuple):
    """Where things stand after some number of moves."""

    at: int
    steps: int = 0
    turns: int = 0
    examined: int = 0


class Record:
    """The first pose, every move since, and the events that came before each. It only grows.

    A move counts once its byte is there, and that is written last, so that an interruption never
    leaves half of one. `sides` is what an Explorer knew at first, as a SensedWalls holds it.
    """

    def __init__(self, grid: Grid, origin: int, facing: int, sides: bytes | None = None) -> None:
        self.grid, self.origin, self.facing, self.sides = grid, origin, facing, sides
        self.floods = False  # Whether flood fill's numbers show from the very start.
        self._codes = bytearray()
        self._looks = array("I")  # The cell of each EXAMINE.
        self._events = bytearray()
        # For each batch of events: the moves made before it, and the entries up to its end.
        self._stamps, self._entries = array("I"), array("I")
        self._checkpoints = {0: Totals(origin)}

    def __len__(self) -> int:
        return len(self._codes)

    def writer(self) -> Callable[[int], None]:
        """What adds a move, given its code from a Journal. A method would cost a Python call."""
        return self._codes.append

    def add_look(self, cell: Cell) -> None:
        """Keep the cell of the EXAMINE that is about to be added."""
        self._looks.append(cell[0] * self.grid.stride + cell[1])

    def add_events(self, events: bytearray) -> None:
        """Keep what was noted or sensed on the way to the next move."""
        self._events += events
        self._entries.append(len(self._events) // ENTRY.size)
        self._stamps.append(len(self._codes))

    def replay(self, first: int, stop: int) -> Iterator[RawMove]:
        """Decode the moves from number `first` up to `stop`."""
        at, _, _, looked = self.totals(first)
        offsets, forward, examine = self.grid.offsets, Action.FORWARD, Action.EXAMINE
        for code in self._codes[first:stop]:
            action, facing, retracing = _MEANINGS[code]
            examined = None
            if action is forward:
                at += offsets[facing]
            elif action is examine:
                examined = self._looks[looked]
                looked += 1
            yield action, at, facing, examined, retracing

    def events(self, first: int, stop: int) -> Iterator[tuple[int, Iterator[Entry]]]:
        """For each of those moves that events came before: its number, and the events."""
        for batch in range(bisect_left(self._stamps, first), bisect_left(self._stamps, stop)):
            packed = self._events[self._events_before(batch) : self._events_before(batch + 1)]
            yield self._stamps[batch], ENTRY.iter_unpack(packed)

    def _events_before(self, batch: int) -> int:
        return batch and self._entries[batch - 1] * ENTRY.size

    def has_floods(self) -> bool:
        return self.floods or FLOOD in self._events[:: ENTRY.size]

    def totals(self, count: int | None = None) -> Totals:
        """The totals after the first `count` moves, or after all."""
        count = len(self) if count is None else count
        known, last = self._checkpoints, count // _CHECKPOINT
        for block in range(len(known) - 1, last):
            known[block + 1] = self._counted(block, (block + 1) * _CHECKPOINT)
        return self._counted(last, count)

    def _counted(self, block: int, stop: int) -> Totals:
        at, steps, turns, examined = self._checkpoints[block]
        count = self._codes[block * _CHECKPOINT : stop].translate(_EFFECTS).count
        north, east, south, west = count(0), count(1), count(2), count(3)
        at += (south - north) * self.grid.stride + east - west
        steps += north + east + south + west
        return Totals(at, steps, turns + count(_TURN), examined + count(_LOOK))

    def pose(self) -> tuple[int, int]:
        """The walker's index and direction after the last move."""
        for _, at, facing, _, _ in self.replay(max(len(self) - 1, 0), len(self)):
            return at, facing
        return self.origin, self.facing

    def cut(self, count: int) -> Self:
        """A copy as it stood after `count` moves. News after the last move stays with it."""
        cut, batches = copy(self), bisect_left(self._stamps, count + (count == len(self)))
        cut._codes, cut._looks = self._codes[:count], self._looks[: self.totals(count).examined]
        cut._stamps, cut._entries = self._stamps[:batches], self._entries[:batches]
        cut._events, cut._checkpoints = (
            self._events[: self._events_before(batches)],
            {0: Totals(self.origin)},
        )
        return cut
