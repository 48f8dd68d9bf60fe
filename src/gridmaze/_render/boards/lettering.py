"""The numbers and labels inside cells: what they say, what fits, and where it goes."""

from collections.abc import Collection
from typing import NamedTuple

from ..._geometry import Heading
from ..._replay.playback import FRONTIER, LIVE, WALKED
from ..output.shapes import Labels, Stamp, StampShape, Strokes, moved
from ..scene.scene import Label, Scene
from ..style import FLOOR, FRONTIER_FILL, GOAL, MARK_INKS, START, ResolvedStyle
from ..wording import CHAR_SHARE, columns, exact_number, number_within, shortened
from . import figures
from .board import Layer, Tables
from .walls import solid_ink

_LEAST_FONT = 7
# The pixels a cell that are needed for two lines, for three, and for a number beside the walker.
_TWO_LINES, _THREE_LINES, _BESIDE_WALKER = 26, 32, 30


class Writing(NamedTuple):
    """What is written in one cell."""

    text: Label
    parts: tuple[str, ...]  # Smaller lines below the text, for the cost and the estimate.
    symbols: tuple[str, ...]  # For the key: what a number is, and what was left out.
    ink_under: int
    is_on_frontier: bool
    is_on_line: bool  # A plate then hides the line behind the text.
    is_with_walker: bool  # The text then moves to the corner.


class Lettering:
    """For cells of `size` pixels. Text that is wider than `room` gets a smaller font."""

    def __init__(self, size: int, style: ResolvedStyle) -> None:
        self.size, self.text_inks, self.room = size, style.text_inks, 0.76 * size
        self.font, self.small_font = round(max(10, 0.32 * size)), round(max(7, 0.21 * size))
        self.longest = int(self.room / (CHAR_SHARE * _LEAST_FONT))

    def layers(self, over_walker: bool) -> list[Layer]:
        """The text in the walker's cell is drawn over the walker, unless that would hide it."""

        def stamp(writing: Writing) -> Stamp:
            is_over_walker = writing.is_with_walker and self.size >= _BESIDE_WALKER
            return self._stamp(writing) if is_over_walker == over_walker else Stamp([])

        return [Layer("numbers", stamp, is_note=True, tip=_tip), Layer("labels", stamp)]

    def tables(self, scene: Scene, tables: Tables, cells: Collection[int]) -> Tables:
        """A cell shows its label, or else its cost plus its estimate."""
        noted = {"cost": scene.notes.cost, "estimate": scene.notes.estimate()}
        found: Tables = {"numbers": {}, "labels": {}}
        for cell in cells:
            mark, has_walker = scene.marks[cell] if scene.marks else 0, cell in tables["walker"]
            is_on_frontier, is_on_line = bool(mark & FRONTIER), bool(mark & (WALKED | LIVE))
            if label := scene.labels.get(cell):
                table = "labels"
                text = shortened(label, self.longest) if isinstance(label, str) else label
                words: tuple[Label, tuple[str, ...], tuple[str, ...]] = text, (), ()
            elif label is None and (
                values := {name: noted[name][cell] for name in noted if cell in noted[name]}
            ):
                if has_walker and self.size < _BESIDE_WALKER:
                    continue
                is_in_play = is_on_frontier or (cell == scene.current and not is_on_line)
                meaning = scene.notes.meaning or " + ".join(values)
                table = "numbers"
                words = self._number([*values.values()], meaning, is_in_play and not has_walker)
            else:
                continue
            under = _ink_under(cell, mark, tables, has_parts=bool(words[1]))
            found[table][cell] = Writing(*words, under, is_on_frontier, is_on_line, has_walker)
        return found

    def _number(
        self, values: list[float], meaning: str, wants_parts: bool
    ) -> tuple[str, tuple[str, ...], tuple[str, ...]]:
        """The text, the parts and the symbols of a Writing."""
        total = number_within(sum(values), self.longest)
        if not total:
            return "", (), ("numbers left out",)
        symbols, is_exact = [meaning], total == exact_number(sum(values))
        parts: tuple[str, ...] = ()
        if wants_parts and len(values) == 2:
            cost, estimate = (number_within(value, self.longest) for value in values)
            # In a large cell, two lines are easier to read than one in the smallest font.
            one_line = self.longest - (self.size > 40)
            if self.size >= _TWO_LINES and len(f"{cost}+{estimate}") <= one_line:
                parts = (f"{cost}+{estimate}",)
            elif self.size >= _THREE_LINES and len(estimate) < self.longest:
                parts = cost, f"+{estimate}"
            if parts and cost and estimate:
                is_exact &= [cost, estimate] == [*map(exact_number, values)]
            else:
                parts = ()
                symbols.append("parts left out")
        return total, parts, (*symbols, *([] if is_exact else ["rounded"]))

    def _fitted(self, text: str, font: int) -> int:
        return min(font, int(self.room / (CHAR_SHARE * columns(text))))

    def _stamp(self, writing: Writing) -> Stamp:
        text, under = writing.text, writing.ink_under
        if not text:
            return Stamp([], writing.symbols)
        if writing.parts:
            return Stamp(self._with_parts(writing), writing.symbols)
        font = self.small_font + 1 if writing.is_with_walker else self.font
        if isinstance(text, str):
            font = self._fitted(text, font)
        width = CHAR_SHARE * font * columns(text) if isinstance(text, str) else font
        x, y, plate = 0.0, 0.0, 0
        if writing.is_with_walker:
            x, y, plate, under = (width - self.room) / 2, (font - self.room) / 2, font + 2, FLOOR
        elif writing.is_on_line:
            plate = round(1.6 * font)
        reach, ink = max(0, (width + 5 - plate) / 2), self.text_inks[under]
        shapes: list[StampShape] = [Strokes(under, plate, [(-reach, 0, reach, 0)])] if plate else []
        if isinstance(text, Heading):
            length = 0.9 * plate or 0.56 * self.size
            shapes.append(figures.arrow(ink, text.delta, length))
        else:
            shapes.append(Labels(ink, font, writing.is_on_frontier, [(0, 0, text)]))
        return Stamp([moved(shape, (x, y)) for shape in shapes], writing.symbols)

    def _with_parts(self, writing: Writing) -> list[StampShape]:
        """The total above its parts. They fill the cell, so a line behind them is hidden."""
        ink, total = self.text_inks[writing.ink_under], str(writing.text)
        small = min(self._fitted(part, self.small_font) for part in writing.parts)
        font, spacing = self._fitted(total, self.font), 0.9 if len(writing.parts) > 1 else 1
        top = -spacing * small * len(writing.parts) / 2
        lines = [
            (0.0, top + spacing * (font / 2 + (number + 0.5) * small), part)
            for number, part in enumerate(writing.parts)
        ]
        plate = [figures.square(writing.ink_under, round(0.56 * self.size))] * writing.is_on_line
        first_line = Labels(ink, font, writing.is_on_frontier, [(0, top, total)])
        return [*plate, Labels(ink, small, False, lines), first_line]


def _tip(writing: Writing) -> str | None:
    parts = f" ({''.join(writing.parts)})" if writing.parts else ""
    return f"{writing.symbols[0]}: {writing.text}{parts}" if writing.text else None


def _ink_under(cell: int, mark: int, tables: Tables, has_parts: bool) -> int:
    is_start, is_goal = cell in tables["start"], cell in tables["goals"]
    if mark & FRONTIER and (has_parts or is_start or is_goal):
        return FRONTIER_FILL
    if is_start or is_goal:
        return START if is_start else GOAL
    shades = (tables[name][cell] for name in ("colors", "shades") if tables[name])
    return MARK_INKS[mark] or solid_ink(tables["walls"][cell]) or next(filter(None, shades), FLOOR)
