"""The moves of a run, at one byte each. This module defines those bytes, and decodes them."""

from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from itertools import chain
from typing import NamedTuple, Protocol, Self, TypeAlias

from .._grid import Grid, byte_table
from .._model.steps import steps_of
from .._moves import Action, Move
from . import events
from .changes import MazeChanges
from .loops import Loop, find_loop
from .program import LazyProgram
from .sensed_walls import SensedWalls


class MoveKind:
    """A kind of move. The byte for a move is its kind's `code`, plus the direction faced after it.

    `is_far` is true if the walker goes to a cell that its direction does not tell.
    """

    __slots__ = ("action", "code", "is_far", "retracing")

    def __init__(self, number: int, action: Action, retracing: bool = False, is_far: bool = False):
        self.code, self.action, self.retracing, self.is_far = 4 * number, action, retracing, is_far


_KINDS = (
    STEP := MoveKind(0, Action.FORWARD),
    RETRACE := MoveKind(1, Action.FORWARD, retracing=True),
    TURN_LEFT := MoveKind(2, Action.TURN_LEFT),
    TURN_RIGHT := MoveKind(3, Action.TURN_RIGHT),
    BUMP := MoveKind(4, Action.BUMP),
    JUMP_IN_PLACE := MoveKind(5, Action.JUMP),
    # From here on, a move names a cell, and the record keeps that cell beside the byte.
    EXAMINE := MoveKind(6, Action.EXAMINE),
    LINK_STEP := MoveKind(7, Action.FORWARD, is_far=True),
    LINK_RETRACE := MoveKind(8, Action.FORWARD, retracing=True, is_far=True),
    JUMP := MoveKind(9, Action.JUMP, is_far=True),
)
FIRST_CODE_WITH_CELL = EXAMINE.code
_MEANINGS = [(kind, facing) for kind in _KINDS for facing in range(4)]

# To count moves, each byte is first translated: a step to the cell next door becomes its direction,
# and any other move becomes the code of its kind.
_GROUPS = byte_table(facing if kind in (STEP, RETRACE) else kind.code for kind, facing in _MEANINGS)
_EVENT_SIZE = events.PACKING.size
_MOVE_UNIT = 2**32
_BLOCK = 1024  # The totals are kept after every so many moves, so that counting is quick.

# A move as numbers: its kind, the walker's index and direction after it, and the examined index.
RawMove: TypeAlias = tuple[MoveKind, int, int, int | None]


class Totals(NamedTuple):
    """The walker's index after some number of moves, and the counts of those moves."""

    at: int
    steps: int = 0
    turns: int = 0
    bumps: int = 0
    examined: int = 0
    named_cells: int = 0


class Estimator(Protocol):
    """It works out a solver's estimates from `walls`, where noting each one would take too long."""

    name: str
    walls: SensedWalls

    def before_move(self, at: int) -> None: ...

    def estimates(self) -> dict[int, float]: ...


# It is given the grid, and the walls that an Explorer has sensed if the walker is one.
EstimatorClass: TypeAlias = Callable[[Grid, SensedWalls | None], Estimator]


class Record:
    """The first pose, every move since, and the events and changes of the maze before each move.

    A move counts once its byte is there. That byte is written last, so that Ctrl-C never leaves
    half a move. `sides` is what an Explorer knew at first, in the form that SensedWalls holds.
    """

    changes = MazeChanges()  # This is empty. Only a history replaces it with real changes.
    first_estimator: EstimatorClass | None = None  # It gives the estimates before any move.
    source: LazyProgram | None = None  # The user's code that made the moves.
    loop: Loop | None = None  # The moves that a stopped program kept repeating.
    keeps_loops = False  # Whether pictures show the whole trail as the path.
    final_route: Sequence[int] = ()  # A route that the last picture shows.

    def __init__(self, grid: Grid, origin: int, facing: int, sides: bytes | None = None) -> None:
        self.grid, self.origin, self.facing, self.sides = grid, origin, facing, sides
        self.offsets = steps_of(grid).offsets
        self.codes = bytearray()
        self.estimators: list[EstimatorClass] = []
        self.named_cells = array("I")
        self._events = bytearray()
        # Events are added in batches. Each batch is one number, so that Ctrl-C cannot leave half of
        # it: the moves made before it times _MOVE_UNIT, plus the number of events up to its end.
        self._batches = array("Q")
        self._block_totals = {0: Totals(origin)}

    def __len__(self) -> int:
        return len(self.codes)

    def add(self, move: Move, code: int) -> None:
        if code >= FIRST_CODE_WITH_CELL:
            cell = move.examined or move.position
            self.named_cells.append(cell[0] * self.grid.stride + cell[1])
        self.codes.append(code)

    def add_events(self, packed: bytes | bytearray) -> None:
        self._events += packed
        self._batches.append(len(self.codes) * _MOVE_UNIT + len(self._events) // _EVENT_SIZE)

    def add_estimator(self, estimator: EstimatorClass) -> None:
        self.estimators.append(estimator)
        self.add_events(events.packed(events.ESTIMATOR, value=len(self.estimators) - 1))

    def drop_unfinished(self) -> None:
        """Remove what an interrupted `add` left, so that more can be added."""
        del self.named_cells[self.totals().named_cells :]

    def replay(self, first: int, stop: int) -> Iterator[RawMove]:
        """Decode the moves from number `first` up to `stop`."""
        before, offsets = self.totals(first), self.offsets
        at, next_named = before.at, before.named_cells
        for code in self.codes[first:stop]:
            kind, facing = _MEANINGS[code]
            examined = None
            if kind is STEP or kind is RETRACE:
                at += offsets[facing]
            elif code >= FIRST_CODE_WITH_CELL:
                if kind is EXAMINE:
                    examined = self.named_cells[next_named]
                else:
                    at = self.named_cells[next_named]
                next_named += 1
            yield kind, at, facing, examined

    def events_before(self, first: int, stop: int) -> Iterator[tuple[int, Iterator[events.Event]]]:
        """For each of those moves that had events before it: its number, and the events."""
        batch, last = self._batches_before(first), self._batches_before(stop)
        while batch < last:
            move = self._batches[batch] // _MOVE_UNIT
            following = self._batches_before(move + 1)
            packed = self._events[self._start_of(batch) : self._start_of(following)]
            yield move, events.PACKING.iter_unpack(packed)
            batch = following

    def _batches_before(self, move: int) -> int:
        return bisect_left(self._batches, move * _MOVE_UNIT)

    def _start_of(self, batch: int) -> int:
        return self._batches[batch - 1] % _MOVE_UNIT * _EVENT_SIZE if batch else 0

    def has_estimator(self) -> bool:
        return bool(self.first_estimator or self.estimators)

    def totals(self, count: int | None = None) -> Totals:
        """The totals after the first `count` moves, or after all of them."""
        count = len(self) if count is None else count
        known, last = self._block_totals, count // _BLOCK
        for block in range(len(known) - 1, last):
            known[block + 1] = self._count_on(block, (block + 1) * _BLOCK)
        return self._count_on(last, count)

    def _count_on(self, block: int, stop: int) -> Totals:
        """The totals at the start of a block, plus the moves from there up to `stop`."""
        at, steps, turns, bumps, examined, named_cells = self._block_totals[block]
        groups = self.codes[block * _BLOCK : stop].translate(_GROUPS)
        count = groups.count
        links, examines = count(LINK_STEP.code) + count(LINK_RETRACE.code), count(EXAMINE.code)
        far_moves, last_far = links + count(JUMP.code), -1
        if far_moves:
            last_far = max(groups.rfind(kind.code) for kind in _KINDS if kind.is_far)
            at = self.named_cells[named_cells + count(EXAMINE.code, 0, last_far) + far_moves - 1]
        for direction in range(4):
            at += self.offsets[direction] * count(direction, last_far + 1)
            steps += count(direction)
        turns += count(TURN_LEFT.code) + count(TURN_RIGHT.code)
        bumps, named_cells = bumps + count(BUMP.code), named_cells + examines + far_moves
        return Totals(at, steps + links, turns, bumps, examined + examines, named_cells)

    def find_loop(self) -> Loop | None:
        totals = self.totals()
        if totals.named_cells:
            return find_loop(self.replay(0, len(self)))
        # The bytes alone are quicker. If they repeat and lead back, then the cells repeat too.
        loop = find_loop(self.codes)
        return loop if loop and self.totals(len(self) - loop.lap).at == totals.at else None

    def first_move_on_a_goal(self) -> int | None:
        """How many moves had been made when the walker first stood on a goal."""
        goals = set(map(self.grid.index, self.grid.goals))
        places = chain([self.origin], (at for _, at, _, _ in self.replay(0, len(self))))
        return next((count for count, at in enumerate(places) if at in goals), None)

    def pose(self) -> tuple[int, int]:
        """The walker's index and direction after the last move."""
        return self.totals().at, self.codes[-1] % 4 if self.codes else self.facing

    def copy(self) -> Self:
        """A copy of all of it, with the events and changes that came after the last move."""
        return self._copy(len(self), with_later_events=True)

    def up_to(self, count: int) -> Self:
        """A copy as it was just after move number `count` was made."""
        cut = self._copy(count, with_later_events=False)
        cut.source = self.source and self.source.up_to(count)
        cut.final_route, cut.loop = (), None
        return cut

    def _copy(self, moves: int, with_later_events: bool) -> Self:
        """`with_later_events` keeps what came after the last of those moves."""
        moment = moves + 1 if with_later_events else moves
        cut, batches = copy(self), self._batches_before(moment)
        cut.codes, cut.changes = self.codes[:moves], self.changes.before(moment)
        cut.named_cells = self.named_cells[: self.totals(moves).named_cells]
        cut._batches = self._batches[:batches]
        cut._events, cut.estimators = self._events[: self._start_of(batches)], self.estimators[:]
        cut._block_totals = {0: Totals(self.origin)}
        return cut
