"""The scenes of watched lists: walls, values, the cells that were read, and the current cell."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from itertools import chain
from math import isfinite

from ..._errors import counted
from ..._grid import OPEN, grid_of_rows
from ..._render.scene.scene import Scene, SceneNotes
from ..._render.scene.timeline import Timeline
from ..._render.style import EXAMINED, HUE_NAMES, SETS, SHADES
from ..._render.wording import printable, shortened
from ..values import Described, plain_text
from .move_log import INDEX_ERROR, READ, WRITE, ListMove, MoveLog, Snapshot
from .wall_values import key_of

# The places of the hues to use, in order. Blue is too like the tint of a cell that was read.
_HUES = 0, 2, 4, 5, 3, 7, 6
_MOST_COLOURED_NUMBERS = 5
_MOST_LEGIBLE = 30  # With more rows or columns, the key says which value each colour stands for.
_MANY_LAPS = 10  # A program that was not stopped may print its grid a few times. That is no loop.


def text_of(value: Snapshot) -> str:
    return printable(value.text if isinstance(value, Described) else plain_text(value))


def _as_number(value: object) -> float | None:
    if type(value) is int and value.bit_length() < 1000:
        return float(value)
    return value if type(value) is float and isfinite(value) else None


def _label_of(value: Snapshot) -> str | float:
    """What is written in a cell. Strings have no quotes there."""
    if type(value) is Described and type(value.equals) is str:
        value = value.equals
    if type(value) is str:
        return printable(value[:30]) if value.strip() else text_of(value)
    number = _as_number(value)
    return text_of(value).replace(", ", ",").strip("()") or "()" if number is None else number


class _Inks:
    """A colour for each of a few values, and shades if there are many numbers."""

    def __init__(self, values: Iterable[Snapshot], with_names: bool) -> None:
        distinct = {key_of(value): value for value in values}
        numbers = {
            key: n for key, value in distinct.items() if (n := _as_number(value)) is not None
        }
        self.by_key: dict[Hashable, int] = {}
        self.names = {"examined": "read", "sets": "other values"}
        if len(numbers) > _MOST_COLOURED_NUMBERS:
            low, high = min(numbers.values()), max(numbers.values())
            span = high / 2 - low / 2 or 1.0  # Halving first means that it cannot overflow.
            for key, number in numbers.items():
                self.by_key[key] = 4 + round((number / 2 - low / 2) / span * 0.7 * (SHADES - 4))
            self.names["costly"] = f"numbers from {low:.3g} (faint) to {high:.3g} (deep)"
        others = [key for key in distinct if key not in self.by_key]
        hues = _HUES if len(others) <= len(_HUES) else _HUES[:1] * len(others)
        self.by_key.update((key, SETS + hue) for key, hue in zip(others, hues, strict=False))
        if with_names and len(others) <= len(_HUES):
            texts = (shortened(text_of(distinct[key]), 8) for key in others)
            pairs = zip(texts, hues, strict=False)
            self.names["sets"] = ", ".join(f"{HUE_NAMES[hue]} for {text}" for text, hue in pairs)


class ListTimeline(Timeline):
    def __init__(self, log: MoveLog) -> None:
        self._moves, self._tables, self._is_wall = (
            log.moves.copy(),
            log.first_values[:],
            log.is_wall,
        )
        self.length, self.source, self._fault = len(self._moves), log.source(), log.stop_reason
        self.loop = log.loop if log.stop_reason else log.find_loop()
        if (
            self.loop
            and not log.stop_reason
            and self.length - self.loop.way_in < _MANY_LAPS * self.loop.lap
        ):
            self.loop = None
        rows = self._tables[0]
        self.grid = grid_of_rows([bytes(not self._is_wall(value) for value in row) for row in rows])
        self._floor = self._plain_floor()
        shown = chain(
            filter(self._is_mark, chain.from_iterable(rows)),
            (move[5] for move in self._moves if self._makes_a_mark(move)),
        )
        self._inks = _Inks(shown, with_names=max(self.grid.rows, self.grid.cols) > _MOST_LEGIBLE)
        self._summary = self._summarize()

    def _plain_floor(self) -> Hashable:
        """The commonest value but wall. In a grid of only walls, the commonest that is written."""
        written = (move[5] for move in self._moves if move[0] == WRITE and move[1] == 0)
        for values in chain.from_iterable(self._tables[0]), written:
            for key, _ in Counter(map(key_of, values)).most_common():
                if not self._is_wall(key):  # type: ignore[arg-type]
                    return key
        return object()

    def _is_mark(self, value: Snapshot) -> bool:
        """Whether this value is shown in a cell of the maze itself."""
        return key_of(value) != self._floor and not self._is_wall(value)

    def _makes_a_mark(self, move: ListMove) -> bool:
        kind, table, rows, col, _, value, _ = move
        if table == 0:
            return kind != INDEX_ERROR and self._is_mark(value)
        return kind == WRITE and key_of(value) != key_of(self._tables[table][rows[0]][col])

    def _summarize(self) -> str:
        """The caption at the end. It names the first negative index and the last IndexError."""
        remarked = [(count, move) for count, move in enumerate(self._moves, 1) if move[6]]
        errors = [(count, move[6]) for count, move in remarked if move[0] == INDEX_ERROR]
        negative = [(count, move[6]) for count, move in remarked if move[0] != INDEX_ERROR]
        self.key_moves = [count for count, _ in errors[-1:] + negative[:20] + errors[:20]]
        parts = [counted(self.length, "move")]
        if self._fault:
            parts[0] += f", stopped: {self._fault}"
        elif self.loop:
            parts.append(f"from move {self.loop.way_in + 1:,} on, {self.loop}")
        if negative:
            others = f" (and {counted(len(negative) - 1, 'later move')})" * (len(negative) > 1)
            parts.append(f"at move {negative[0][0]:,}{others}, {negative[0][1]}")
        if errors:
            parts.append(f"IndexError at move {errors[-1][0]:,}: {errors[-1][1]}")
            if errors[-1][0] == self.length:
                self._fault = self._fault or parts[-1]
        return "\n".join(parts)

    def effort(self, shows_numbers: bool) -> float:
        """A wall that is built or removed makes a new grid."""
        return 2 + len(self.grid.cells) / 4000

    def value_moved(self, count: int) -> str:
        if not count:
            return ""
        kind, _, _, _, _, value, _ = self._moves[count - 1]
        return (
            kind
            if kind == INDEX_ERROR
            else f"{'read' if kind == READ else 'wrote'} {text_of(value)}"
        )

    def _event(self, count: int) -> str:
        """What a move did. The current cell follows these words."""
        kind, table, _, _, _, _, remark = self._moves[count - 1]
        where = f" in table {table + 1}" if table else ""
        if kind == INDEX_ERROR:
            return f"IndexError{where}: {remark}"
        return f"{remark}{'; ' * bool(remark)}{self.value_moved(count)}{where} at"

    def scenes(self, counts: Iterable[int]) -> Iterator[Scene]:
        state, done = _Cells(self), 0
        for count in (min(count, self.length) for count in counts):
            for move in self._moves[done:count]:
                state.apply(move)
            done, current, event = count, None, self._event(count) if count else ""
            caption = self.caption(count, self._summary)
            if count and self._moves[count - 1][0] != INDEX_ERROR:
                _, _, rows, col, _, _, _ = self._moves[count - 1]
                current = self.grid.index((rows[0], col))
            if 0 < count < self.length:
                caption += f": {event}" + ("" if current is None else f" {rows[0], col}")
            yield state.scene()._replace(
                title="watch",
                caption=caption,
                current=current,
                event=event,
                fault=self._fault if count == self.length else "",
            )


class _Cells:
    """What each cell shows, as the moves are applied one by one."""

    def __init__(self, timeline: ListTimeline) -> None:
        self._timeline, self._grid = timeline, timeline.grid
        self._own: dict[int, Snapshot] = {}  # The maze's own values.
        # For each cell, the marks that other tables have there, by table. The latest is last.
        self._marks: dict[int, dict[int, Snapshot]] = {}
        self._is_open, self._shades = bytearray(self._grid.cells), bytearray(len(self._grid.cells))
        self._labels: dict[int, str | float] = {}
        self._read: set[int] = set()
        self._touched: list[int] = []
        for span, row in zip(self._grid.row_slices(), timeline._tables[0], strict=True):
            self._own.update(enumerate(row, span.start))
        for at, value in self._own.items():
            if timeline._is_mark(value):
                self._update(at)

    def apply(self, move: ListMove) -> None:
        kind, table, rows, col, _, value, _ = move
        for row in rows if kind == WRITE else rows[:1] if kind == READ else ():
            at = row * self._grid.stride + col
            if kind == READ:
                self._read.add(at)
            if table == 0:
                self._own[at] = value
                if kind == WRITE:
                    self._marks.pop(at, None)
            elif kind == WRITE:
                marks = self._marks.setdefault(at, {})
                marks.pop(table, None)
                if self._timeline._makes_a_mark(move):
                    marks[table] = value
            self._update(at)

    def _update(self, at: int) -> None:
        timeline, own, marks = self._timeline, self._own[at], self._marks.get(at)
        self._is_open[at] = 0 if timeline._is_wall(own) else OPEN
        self._touched.append(at)
        if marks or timeline._is_mark(own):
            value = next(reversed(marks.values())) if marks else own
            self._labels[at], self._shades[at] = (
                _label_of(value),
                timeline._inks.by_key[key_of(value)],
            )
        else:
            self._labels.pop(at, None)
            self._shades[at] = EXAMINED if at in self._read and self._is_open[at] else 0

    def scene(self) -> Scene:
        if self._is_open != self._grid.cells:
            self._grid = self._grid.replace(cells=bytes(self._is_open), thin=False)
        notes, self._touched = SceneNotes(touched=self._touched), []
        names = self._timeline._inks.names
        return Scene(self._grid, shades=self._shades, notes=notes, values=self._labels, key=names)
