"""The scenes of watched lists, and the words that say what each move did."""

from collections.abc import Iterable, Iterator

from ..._errors import counted
from ..._grid import OPEN, Grid, grid_of_rows
from ..._render.scene.scene import Scene, SceneNotes
from ..._render.scene.timeline import Timeline
from ..._render.style import EXAMINED
from .cell_looks import CellLooks, label_of, text_of
from .move_log import ListMove, MoveLog, Snapshot
from .row_types import INDEX_ERROR, READ, WRITE

_MANY_LAPS = 10  # A program that was not stopped may print its grid a few times. That is no loop.
_MOST_KEY_MOVES = 20  # Of each kind.


class ListTimeline(Timeline):
    def __init__(self, log: MoveLog) -> None:
        self._moves, self._looks, self._fault = log.moves.copy(), CellLooks(log), log.stop_reason
        self.length, self.source, self.loop = len(self._moves), log.source(), log.loop
        if not log.stop_reason and (loop := log.find_loop()):
            self.loop = loop if self.length - loop.way_in >= _MANY_LAPS * loop.lap else None
        is_wall = self._looks.is_wall
        self.grid = grid_of_rows([bytes(not is_wall(v) for v in row) for row in self._looks.maze])

        remarked = [count for count, move in enumerate(self._moves, 1) if move.remark]
        errors = [count for count in remarked if self._moves[count - 1].kind == INDEX_ERROR]
        negative = [count for count in remarked if self._moves[count - 1].kind != INDEX_ERROR]
        self.key_moves = errors[-1:] + negative[:_MOST_KEY_MOVES] + errors[:_MOST_KEY_MOVES]
        self._summary = self._summarize(negative, errors)
        if not self._fault and errors[-1:] == [self.length]:
            self._fault = self._event(self.length)

    def _summarize(self, negative: list[int], errors: list[int]) -> str:
        """The caption at the end. It names the first negative index and the last IndexError."""
        parts = [counted(self.length, "move")]
        if self._fault:
            parts[0] += f", stopped: {self._fault}"
        elif self.loop:
            parts.append(f"from move {self.loop.way_in + 1:,} on, {self.loop}")
        if negative:
            first, *later = negative
            others = f"; so did an index in {counted(len(later), 'later move')}" if later else ""
            parts.append(f"at move {first:,}, {self._moves[first - 1].remark}{others}")
        if errors:
            went_on = "; the program went on" if errors[-1] < self.length else ""
            parts.append(f"at move {errors[-1]:,}, {self._event(errors[-1])}{went_on}")
        if not self.length and not self._fault:
            parts.append("nothing has used rows[r][c] yet; a copy of the rows is not watched")
        return "\n".join(parts)

    def effort(self, shows_numbers: bool) -> float:
        """A wall that is built or removed makes a new grid."""
        return 2 + len(self.grid.cells) / 4000

    def value_moved(self, count: int) -> str:
        if not count:
            return ""
        move = self._moves[count - 1]
        if move.kind == INDEX_ERROR:
            return move.kind
        return f"{'read' if move.kind == READ else 'wrote'} {text_of(move.shown)}"

    def _event(self, count: int) -> str:
        """What a move did. The current cell follows these words."""
        move = self._moves[count - 1]
        done = self.value_moved(count) + (f" in table {move.table + 1}" if move.table else "")
        if move.kind == INDEX_ERROR:
            return f"{done}: {move.remark}"
        return f"{move.remark}; {done} at" if move.remark else f"{done} at"

    def scenes(self, counts: Iterable[int]) -> Iterator[Scene]:
        cells, done = _Cells(self.grid, self._looks), 0
        for count in (min(count, self.length) for count in counts):
            for move in self._moves[done:count]:
                cells.apply(move)
            done, event, current, place = count, self._event(count) if count else "", None, ""
            if count and (move := self._moves[count - 1]).kind != INDEX_ERROR:
                current = self.grid.index((move.rows[0], move.col))
                place = f" {move.rows[0], move.col}"
            caption, is_last = self.caption(count, self._summary), count == self.length
            yield cells.scene()._replace(
                title="watch",
                caption=caption if is_last or not count else f"{caption}: {event}{place}",
                current=current,
                event=event,
                fault=self._fault if is_last else "",
            )


class _Cells:
    """What each cell shows, as the moves are applied one by one."""

    def __init__(self, grid: Grid, looks: CellLooks) -> None:
        self._grid, self._looks = grid, looks
        self._own: dict[int, Snapshot] = {}  # The maze's own values.
        # For each cell, the marks that other tables have there, by table. The latest is last.
        self._marks: dict[int, dict[int, Snapshot]] = {}
        self._is_open, self._shades = bytearray(grid.cells), bytearray(len(grid.cells))
        self._labels: dict[int, str | float] = {}
        self._read: set[int] = set()
        self._touched: list[int] = []
        for span, row in zip(grid.row_slices(), looks.maze, strict=True):
            self._own.update(enumerate(row, span.start))
        for at, value in self._own.items():
            if looks.is_mark(value):
                self._update(at)

    def apply(self, move: ListMove) -> None:
        if move.kind == READ:
            self._read.add(at := self._grid.index((move.rows[0], move.col)))
            # A list inside the cell may have changed, with no write to the cell itself.
            marks = self._marks.get(at, {})
            if move.table == 0:
                self._own[at] = move.shown
            elif type(move.value) is list and marks.get(move.table) != move.shown:
                self._write(at, move)
            self._update(at)
        elif move.kind == WRITE:
            for row in move.rows:
                self._write(self._grid.index((row, move.col)), move)

    def _write(self, at: int, move: ListMove) -> None:
        if move.table == 0:
            self._own[at] = move.shown
            self._marks.pop(at, None)
        else:
            marks = self._marks.setdefault(at, {})
            marks.pop(move.table, None)
            if self._looks.makes_a_mark(move):
                marks[move.table] = move.shown
        self._update(at)

    def _update(self, at: int) -> None:
        looks, own, marks = self._looks, self._own[at], self._marks.get(at)
        self._is_open[at] = 0 if looks.is_wall(own) else OPEN
        self._touched.append(at)
        if marks or looks.is_mark(own):
            value = next(reversed(marks.values())) if marks else own
            self._labels[at], self._shades[at] = label_of(value), looks.ink_of(value)
        else:
            self._labels.pop(at, None)
            self._shades[at] = EXAMINED if at in self._read and self._is_open[at] else 0

    def scene(self) -> Scene:
        if self._is_open != self._grid.cells:
            self._grid = self._grid.replace(cells=bytes(self._is_open), thin=False)
        notes, self._touched = SceneNotes(touched=self._touched), []
        names = self._looks.names
        return Scene(self._grid, shades=self._shades, notes=notes, values=self._labels, key=names)
