"""The numbers and labels inside cells: what they say, what fits, and where it goes."""

from collections.abc import Collection
from typing import Any, NamedTuple

from .._record.playback import FRONTIER, LIVE, WALKED
from .scene import Scene
from .shapes import Labels, Stamp, StampShape, Strokes
from .style import FLOOR, GOAL, MARK_INKS, SOLID, START, ResolvedStyle
from .text import CHAR_SHARE, columns, number
from .walls import SOLID_CELL

_LEAST_FONT = 7
_TWO_LINES = 34  # Pixels a cell, from which cost and estimate are also shown apart.


class Writing(NamedTuple):
    """What is written in one cell."""

    text: str
    parts: str  # A smaller line below the text.
    meaning: str  # What a number is, for the key.
    ink_under: int
    is_bold: bool
    is_on_line: bool  # A plate then hides the line behind the text.
    is_with_walker: bool  # The text then moves to the corner.


class Lettering:
    """For cells of `size` pixels. Text that is wider than `room` gets a smaller font."""

    def __init__(self, size: int, style: ResolvedStyle) -> None:
        self.size, self.text_inks, self.room = size, style.text_inks, 0.76 * size
        self.font, self.small_font = round(max(10, 0.32 * size)), round(max(8, 0.21 * size))
        self.longest = int(self.room / (CHAR_SHARE * _LEAST_FONT))

    def tables(
        self, scene: Scene, tables: dict[str, Any], cells: Collection[int]
    ) -> dict[str, Any]:
        """A cell has its label; or else its cost plus its estimate, if that fits."""
        noted = {"cost": scene.notes.cost, "estimate": scene.notes.estimate()}
        found: dict[str, dict[int, Writing]] = {"numbers": {}, "labels": {}}
        shades = tables["shades"]
        for cell in cells:
            mark, parts, meaning = scene.marks[cell] if scene.marks else 0, "", ""
            if cell in scene.labels:
                text = self._shortened(scene.labels[cell])
            elif values := {name: noted[name][cell] for name in noted if cell in noted[name]}:
                text, meaning = number(sum(values.values())), " + ".join(values)
                meaning = scene.notes.meaning or meaning
                is_in_play = cell == scene.current or mark & FRONTIER
                if len(values) == 2 and self.size >= _TWO_LINES and is_in_play:
                    parts = "+".join(map(number, values.values()))
            else:
                continue
            end = START if cell in tables["start"] else GOAL if cell in tables["goals"] else 0
            ground = SOLID if tables["walls"][cell] & SOLID_CELL else shades[cell] if shades else 0
            if 0 < columns(text) <= self.longest:
                found["numbers" if meaning else "labels"][cell] = Writing(
                    text,
                    parts if len(parts) <= self.longest and not end else "",
                    meaning,
                    end or MARK_INKS[mark] or ground,
                    bool(mark & FRONTIER),
                    bool(mark & (WALKED | LIVE)),
                    cell in tables["walker"],
                )
        return found

    def _shortened(self, label: str) -> str:
        if columns(label) <= self.longest:
            return label
        label = label[: self.longest - 1]
        while columns(label) >= self.longest:
            label = label[:-1]
        return label + "…"

    def _fitted(self, text: str, font: int) -> int:
        return min(font, int(self.room / (CHAR_SHARE * columns(text))))

    def stamp(self, writing: Writing) -> Stamp:
        text, under = writing.text, writing.ink_under
        font = self._fitted(text, self.small_font if writing.is_with_walker else self.font)
        width, x, y, plate = CHAR_SHARE * font * columns(text), 0.0, 0.0, 0
        if writing.is_with_walker:
            x, y, plate, under = (width - self.room) / 2, (font - self.room) / 2, font + 2, FLOOR
        elif writing.is_on_line:
            plate = round(1.6 * font)
        shapes: list[StampShape] = []
        if plate:
            reach = max(0, (width + 5 - plate) / 2)
            shapes.append(Strokes(under, plate, [(x - reach, y, x + reach, y)]))
        elif writing.parts:
            small = self._fitted(writing.parts, self.small_font)
            line = x, y + font / 2 + 1, writing.parts
            shapes.append(Labels(self.text_inks[under], small, False, [line]))
            y -= small / 2
        shapes.append(Labels(self.text_inks[under], font, writing.is_bold, [(x, y, text)]))
        return Stamp(shapes, [writing.meaning] if writing.meaning else [])
