"""How each value in watched lists looks: as a wall, as plain floor, or as a coloured mark."""

from collections import Counter
from collections.abc import Hashable
from itertools import chain
from math import isfinite

from ..._render.style import HUE_NAMES, SETS, SHADES
from ..._render.wording import printable, shortened
from ..safe_text import Described, plain_text
from .move_log import ListMove, MoveLog, Snapshot
from .row_types import INDEX_ERROR, WRITE
from .wall_values import key_of

# The places of the hues to use, in order. Blue is too like the tint of a cell that was read.
_HUES = 0, 2, 4, 5, 3, 7, 6
_MOST_COLOURED_NUMBERS = 5
_FAINTEST_SHADE, _DEEPEST_SHADE = 4, SHADES * 3 // 4
_MOST_LEGIBLE = 30  # With more rows or columns, the key says which value each colour stands for.


def text_of(value: Snapshot) -> str:
    return printable(value.text if isinstance(value, Described) else plain_text(value))


def label_of(value: Snapshot) -> str | float:
    """What is written in a cell. There, strings have no quotes and tuples no brackets."""
    if type(value) is Described and type(value.equals) is str:
        value = value.equals
    if type(value) is str:
        return printable(value[:30]) if value.strip() else text_of(value)
    number = _as_number(value)
    return text_of(value).replace(", ", ",").strip("()") or "()" if number is None else number


def _as_number(value: object) -> float | None:
    if type(value) is int and value.bit_length() < 1000:
        return float(value)
    return value if type(value) is float and isfinite(value) else None


class CellLooks:
    """It is worked out from all the moves, so that a value looks the same in every frame."""

    def __init__(self, log: MoveLog) -> None:
        self.is_wall, self._tables = log.is_wall, log.first_values.copy()
        self.maze = self._tables[0]
        self._floor = self._plain_floor(log.moves)
        self.names = {"examined": "read", "sets": "other values"}  # For the key.
        self._inks: dict[Hashable, int] = {}
        first_marks = filter(self.is_mark, chain.from_iterable(self.maze))
        later_marks = (move.shown for move in log.moves if self.makes_a_mark(move))
        marks = {key_of(value): value for value in chain(first_marks, later_marks)}
        self._shade_numbers(marks)
        self._colour({key: value for key, value in marks.items() if key not in self._inks})

    def _plain_floor(self, moves: list[ListMove]) -> Hashable:
        """The commonest value but wall. In a grid of only walls, the commonest that is written."""
        written = (move.shown for move in moves if move.kind == WRITE and move.table == 0)
        for values in chain.from_iterable(self.maze), written:
            for value, _ in Counter(values).most_common():
                if not self.is_wall(value):
                    return key_of(value)
        return object()

    def _shade_numbers(self, marks: dict[Hashable, Snapshot]) -> None:
        numbers = {key: n for key, value in marks.items() if (n := _as_number(value)) is not None}
        if len(numbers) > _MOST_COLOURED_NUMBERS:
            low, high = min(numbers.values()), max(numbers.values())
            span = high / 2 - low / 2 or 1.0  # Halving first means that it cannot overflow.
            for key, number in numbers.items():
                share = (number / 2 - low / 2) / span
                self._inks[key] = _FAINTEST_SHADE + round(
                    share * (_DEEPEST_SHADE - _FAINTEST_SHADE)
                )
            self.names["costly"] = f"numbers from {low:,.6g} (faint) to {high:,.6g} (deep)"

    def _colour(self, marks: dict[Hashable, Snapshot]) -> None:
        """Each value gets a hue of its own if there are enough. If not, they all get the same."""
        if len(marks) > len(_HUES):
            self._inks.update(dict.fromkeys(marks, SETS))
            return
        names = []
        for (key, value), hue in zip(marks.items(), _HUES, strict=False):
            self._inks[key] = SETS + hue
            names.append(f"{HUE_NAMES[hue]} for {shortened(text_of(value), 8)}")
        if max(len(self.maze), len(self.maze[0])) > _MOST_LEGIBLE:
            self.names["sets"] = ", ".join(names)

    def is_mark(self, value: Snapshot) -> bool:
        """Whether this value is shown in a cell of the maze itself."""
        return key_of(value) != self._floor and not self.is_wall(value)

    def makes_a_mark(self, move: ListMove) -> bool:
        """In a second table, any value is a mark, except the one that its cell held at first."""
        if move.kind == INDEX_ERROR:
            return False
        if move.table == 0:
            return self.is_mark(move.shown)
        return key_of(move.shown) != key_of(self._tables[move.table][move.rows[0]][move.col])

    def ink_of(self, mark: Snapshot) -> int:
        return self._inks[key_of(mark)]
