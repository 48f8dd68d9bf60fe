"""The moves on a watched maze and its tables: where a replay begins and ends, and the guard."""

import dis
from _thread import RLock
from collections import defaultdict
from collections.abc import Iterator
from types import FrameType
from typing import Any, NoReturn

from ..._errors import MazeError
from ..._replay.loops import find_loop
from ..._replay.program import NO_CALL
from ..grids.named_walls import NamedWalls
from ..log.functions import Site
from ..log.program_log import ProgramLog
from ..log.snapshots import PLAIN_TYPE_IDS, Snapshot, snapshot, snapshots
from ..notebook_cells import Notebook
from ..stopping import Stop
from .moves import WRITE, Entries, ListMove

# Reads that are not moves are limited too: to so many for each of `max_moves`, between two writes.
_READS_FOR_EACH_MOVE, _FEWEST_READS = 10, 1_000_000


class Table:
    """What the rows of one watched grid share. `rows` is the `Watched` itself."""

    def __init__(
        self, session: "Session", rows: list[Any], shape: tuple[int, int], records_reads: bool
    ) -> None:
        self.session, self.rows, self.records_reads = session, rows, records_reads
        self.height, self.width = shape
        self.number = 0
        self.log: ProgramLog | None = None  # The log of the replay that it was last part of.
        self.first: list[list[Snapshot]] = []
        self.known: list[list[Any]] = []  # What it holds, as far as the writes tell.
        self.entries = Entries()

    def is_whole(self) -> bool:
        """After a stop, or through `heapq`, the rows may have been changed in any way."""
        rows = list.copy(self.rows)
        is_ours = all(getattr(row, "_shared", None) is self for row in rows)
        return is_ours and [*map(len, rows)] == [self.width] * self.height

    def number_rows(self, rows: list[Any]) -> None:
        """Tell each row where it is."""
        numbers = defaultdict(list)
        for number, row in enumerate(rows):
            numbers[id(row)].append(number)
        for row in list.copy(self.rows) + rows:
            row._numbers, row._asked_as = tuple(numbers[id(row)]), None

    def begin(self) -> None:
        """Join the session's replay, with the values that the rows hold now."""
        self.known = [list(row._plain.__iter__(row)) for row in list.__iter__(self.rows)]
        self.first, self.entries = list(map(snapshots, self.known)), Entries()
        self.number_rows(list.copy(self.rows))
        self.number, self.log = len(self.session.tables), self.session.log
        self.session.tables.append(self)


class Session:
    """It is shared by a maze and the tables that were joined to it."""

    def __init__(self, caller: FrameType, limit: float, walls: NamedWalls | None, show_code: bool):
        self.walls, self.lock, self.notebook = walls, RLock(), Notebook()
        self.log = ProgramLog(
            "move", limit, caller.f_code.co_filename, show_code=show_code, entries=[*_calls(caller)]
        )
        self.tables: list[Table] = []
        self._begin()

    def _begin(self) -> None:
        self._moves: list[ListMove] = []
        self._parts: list[Any] = []  # The fields of every move. Making each at once would be slow.
        self.was_drawn = False
        self.needs_check = self.notebook.is_present  # If so, `is_recording` comes before each move.
        self.call_at_limit: FrameType | None = None  # It made the last move, on a full stack.
        self._cell, self._old_errors = self.notebook.cell(), self.notebook.errors(None)
        self._unrecorded = 0

    def is_recording(self, table: Table, call: FrameType | None) -> bool:
        """Begin a new replay if one is due. After a stop, stop the program if it has carried on."""
        if self.notebook.is_in_another_cell(self._cell):
            self._enter_cell()
        if self.log.stop_reason:
            if call:
                self._refuse_to_go_on(call)
            return False
        if table.log is not self.log:
            if not table.is_whole():
                return False
            table.begin()
        return True

    def _enter_cell(self) -> None:
        cell, maze = self.notebook.cell(), self.tables[0]
        is_over = self.was_drawn or self.log.stop_reason or self.error() is not None
        if (is_over or self.notebook.is_same_cell(cell, self._cell)) and maze.is_whole():
            self.log, self.tables = self.log.anew(), []
            maze.begin()
            self._begin()
        self._cell = cell

    def add(
        self,
        kind: str,
        table: Table,
        rows: tuple[int, ...],
        col: int,
        value: Any,
        remark: str,
        call: FrameType | None,
    ) -> None:
        """With no `call`, it is a write that was noticed only later, which stops nothing."""
        log = self.log
        shot = value if id(type(value)) in PLAIN_TYPE_IDS else snapshot(value)
        frames = log.frames
        with self.lock:
            if len(frames) >= log.limit and call:
                self.make_room(1, call)
            frames.append(log.moment_in(call))
            self._parts += len(frames), kind, table.number, rows, col, value, shot, remark
        if kind is WRITE:
            for row in rows:
                table.known[row][col] = value
        self._unrecorded, self.call_at_limit = 0, None

    def moves(self) -> list[ListMove]:
        with self.lock:
            self._moves += map(ListMove, *self._columns(len(self._moves)))
        return self._moves

    def _columns(self, first: int) -> list[list[Any]]:
        """A list for each field of ListMove, from the move with this index on."""
        width = len(ListMove._fields)
        return [self._parts[first * width + field :: width] for field in range(width)]

    def make_room(self, moves: int, call: FrameType) -> None:
        """Stop the program if so many more moves would pass the limit."""
        log = self.log
        if log.count + moves > log.limit:
            log.loop = find_loop(self.moves_to_compare())
            self._stop(log.with_loop(f"{log.past_limit()}={log.limit:,}"), call)

    def moves_to_compare(self) -> Iterator[tuple[object, ...]]:
        """The type counts too, since True == 1."""
        with self.lock:
            _, kinds, tables, rows, cols, _, shots, remarks = self._columns(0)
        return zip(kinds, tables, rows, cols, map(type, shots), shots, remarks, strict=True)

    def count_unrecorded_read(self, call: FrameType) -> None:
        self._unrecorded += 1
        if self._unrecorded > max(_FEWEST_READS, _READS_FOR_EACH_MOVE * self.log.limit):
            self._stop("it kept reading the rows without writing", call)

    def _stop(self, reason: str, call: FrameType) -> NoReturn:
        self.log.stop(reason, call)
        self.needs_check, self._unrecorded = True, 0
        self._statements = {(id(s.function.code), s.offset) for s in self._outermost_sites()}
        raise MazeError(self._advice())

    def _advice(self) -> str:
        return (
            f"watch stopped the program: {self.log.stop_reason}. Look at the replay: show the "
            "watched rows in a notebook, or catch this error and call "
            'rows.draw().save("replay.html"). If the program is right, '
            "pass watch a larger max_moves"
        )

    def _outermost_sites(self) -> set[Site]:
        """The statements that have led to a move."""
        log = self.log
        moments = [*log.frames, log.ending or (None, 0)]
        sites = {site for site, caller in moments if site and caller == NO_CALL}
        return sites.union(site for site, _, caller in log.callers if caller == NO_CALL)

    def _refuse_to_go_on(self, call: FrameType) -> None:
        """Other statements, which look at the result, may use the rows as ordinary lists."""
        self._unrecorded += 1
        is_endless = self._unrecorded > max(_FEWEST_READS, self.log.limit)
        places = ((id(each.f_code), each.f_lasti) for each in _calls(call))
        if is_endless or not (self.was_drawn or self._statements.isdisjoint(places)):
            raise Stop(self._advice())

    def error(self) -> BaseException | None:
        """The error in which the program ended, if that can be seen from here."""
        for error in self.notebook.errors(self._cell):
            entries = self.log.entries_of(error.__traceback__)
            if entries and not any(error is each for each in self._old_errors):
                entry, function = entries[0]
                sites = (site for site in self._outermost_sites() if site.function is function)
                if any(entry.tb_lineno in function.lines_around(site) for site in sites):
                    return error
        return None

    def ran_out_of_stack(self) -> bool:
        """Whether the call that made the last move, on a full stack, then ended in an error."""
        call = self.call_at_limit
        return bool(call and not dis.opname[call.f_code.co_code[call.f_lasti]].startswith("RETURN"))


def _calls(call: FrameType | None) -> Iterator[FrameType]:
    while call:
        yield call
        call = call.f_back
