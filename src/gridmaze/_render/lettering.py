"""The numbers and labels inside cells: what they say, and what fits."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from .._record.playback import FRONTIER
from .scene import Scene

# A cell's main text, and a smaller line below that.
Wording: TypeAlias = tuple[str, str]

CHAR_SHARE = 0.6  # The width of a character, as a share of the font's size.
LEAST_FONT = 7
_TWO_LINES = 34


class Fonts(NamedTuple):
    """Sizes in pixels. Text that is wider than `room` shrinks."""

    main: int
    minor: int
    room: float

    @classmethod
    def for_cells(cls, size: float) -> "Fonts":
        return cls(round(max(10, 0.32 * size)), round(max(8, 0.21 * size)), 0.76 * size)

    def fitted(self, text: str, size: int) -> int:
        return min(size, int(self.room / (CHAR_SHARE * columns(text))))


def printable(text: str) -> str:
    return text if text.isprintable() else "".join(c if c.isprintable() else "?" for c in text)


def columns(text: str) -> int:
    """The width of a text in a fixed-width font, where Chinese and emoji take two places."""
    return len(text) if text.isascii() else sum(1 + (char >= "\u2e80") for char in text)


def number(value: float) -> str:
    if abs(value) < 1e6 and (abs(value) >= 100 or value == int(value)):
        return str(round(value))
    return f"{value:.3g}"


def cells_with_words(scene: Scene) -> set[int]:
    return {*scene.labels, *scene.notes.cost, *scene.notes.estimate()}


def wordings(scene: Scene, cells: Iterable[int], size: float) -> dict[int, Wording]:
    """A label; else cost plus estimate, and on the frontier the two apart. Empty if none fits."""
    longest = int(Fonts.for_cells(size).room / (CHAR_SHARE * LEAST_FONT))
    costs, estimates, found = scene.notes.cost, scene.notes.estimate(), {}
    for cell in cells:
        main = minor = ""
        if (label := scene.labels.get(cell)) is not None:
            main = label if columns(label) <= longest else label[: longest - 1] + "…"
            while columns(main) > longest:
                main = main[:-2] + "…"
        elif parts := [each[cell] for each in (costs, estimates) if cell in each]:
            main = number(sum(parts))
            in_play = cell == scene.current or (scene.marks and scene.marks[cell] & FRONTIER)
            if len(parts) == 2 and size >= _TWO_LINES and in_play:
                minor = "+".join(map(number, parts))
        found[cell] = main * (len(main) <= longest), minor * (len(minor) <= longest)
    return found
