"""The reads and writes of some watched tables, in order, and the guard that ends them."""

from array import array
from collections.abc import Callable
from math import inf
from types import FrameType
from typing import Any, NamedTuple, NoReturn, TypeAlias

from ..._errors import MazeError
from ..._replay.loops import Loop, find_loop
from ..._replay.program import NOWHERE, ProgramSource
from ..safe_text import PLAIN_TYPE_IDS, Described, Plain, snapshot, snapshots
from .row_types import WRITE

Snapshot: TypeAlias = Plain | Described


class ListMove(NamedTuple):
    kind: str
    table: int  # The maze is table 0.
    rows: tuple[int, ...]  # There are several only if they are one list. The move's own is first.
    col: int
    value: Any
    shown: Snapshot
    remark: str


_new_tuple = tuple.__new__  # This makes a ListMove faster than calling ListMove() does.

# Reads that are not moves are limited too: to so many for each of `max_moves`, between two writes.
_READS_FOR_EACH_MOVE, _FEWEST_READS = 10, 1_000_000


class MoveLog:
    """It is shared by a maze and the tables that were joined to it."""

    def __init__(self, is_wall: Callable[[Snapshot], bool], caller: FrameType | None) -> None:
        """`caller` is the frame that called `watch`. Without it, no code is shown."""
        from ..tracker import SourceTracker

        self.is_wall = is_wall
        self.tracker = caller and SourceTracker(caller.f_code.co_filename, None)
        # This one has seen only the call of `watch`. Its code is shown until a move is made.
        self._first_tracker = caller and SourceTracker(caller.f_code.co_filename, None)
        if self._first_tracker:
            self._first_tracker.add_move(caller, 0)
            self._first_tracker.release_frames()
        self.moves: list[ListMove] = []
        self.places = array("q")  # For each move, the tracker's number for the line that made it.
        self.first_values: list[list[list[Snapshot]]] = []  # For each table, when it was joined.
        self._first_objects: list[list[list[Any]]] = []  # The values themselves, at that time.
        self.stop_reason = ""  # Once this is set, nothing more is recorded.
        self.loop: Loop | None = None
        self.max_moves, self._reads_since_a_move = inf, 0

    def add_table(self, rows: list[list[Any]]) -> int:
        self._first_objects.append(rows)
        self.first_values.append(list(map(snapshots, rows)))
        return len(self.first_values) - 1

    def add(
        self,
        kind: str,
        table: int,
        rows: tuple[int, ...],
        col: int,
        value: Any,
        remark: str,
        frame: FrameType | None,
    ) -> None:
        count = len(self.moves)
        if count >= self.max_moves:
            self.make_room(1, frame)
        if self.tracker:
            if len(self.places) > count:  # Ctrl-C interrupted the last move.
                del self.places[count:]
            self.places.append(self.tracker.add_move(frame, count))
        shown = value if id(type(value)) in PLAIN_TYPE_IDS else snapshot(value)
        self.moves.append(_new_tuple(ListMove, (kind, table, rows, col, value, shown, remark)))
        self._reads_since_a_move = 0

    def add_unseen_write(self, table: int, row: int, col: int, value: Any) -> None:
        """A write that was noticed only later. It has no line, and never stops the program."""
        self.places[len(self.moves) :] = array("q", [NOWHERE])
        self.moves.append(ListMove(WRITE, table, (row,), col, value, snapshot(value), ""))

    def source(self) -> ProgramSource | None:
        if not self.tracker or not self._first_tracker:
            return None
        self.tracker.release_frames()
        tracker = self.tracker if self.moves or self.stop_reason else self._first_tracker
        return tracker.result(self.places[: len(self.moves)])

    def make_room(self, moves: int, frame: FrameType | None) -> None:
        """Stop the program if so many more moves would pass the limit."""
        if len(self.moves) + moves > self.max_moves:
            self.loop = self.find_loop()
            loop = f"; {self.loop}" if self.loop else ""
            self._stop(f"it went past max_moves={self.max_moves:,}{loop}", frame)

    def count_unrecorded_read(self, frame: FrameType | None) -> None:
        self._reads_since_a_move += 1
        if self._reads_since_a_move > max(_FEWEST_READS, _READS_FOR_EACH_MOVE * self.max_moves):
            self._stop("it kept reading the rows without writing", frame)

    def _stop(self, reason: str, frame: FrameType | None) -> NoReturn:
        self.stop_reason = reason
        if self.tracker:
            self.tracker.stopped_in(frame)
        raise MazeError(
            f"watch stopped the program: {reason}. Look at the replay: show the watched rows in a "
            'notebook, or catch this error and call rows.draw().save("replay.html"). If the '
            "program is right, pass watch a larger max_moves"
        )

    def find_loop(self) -> Loop | None:
        """The type counts too, since True == 1."""
        return find_loop(
            (kind, table, rows, col, type(shown).__name__, shown, remark)
            for kind, table, rows, col, _, shown, remark in self.moves
        )

    def latest_values(self, table: int) -> list[list[Any]]:
        """What the table holds, as far as the writes tell."""
        values = [row.copy() for row in self._first_objects[table]]
        for move in self.moves:
            if move.table == table and move.kind == WRITE:
                for row in move.rows:
                    values[row][move.col] = move.value
        return values
