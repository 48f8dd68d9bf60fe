"""The key: a name and a sample for each symbol that a picture shows."""

from collections.abc import Iterable, Mapping, Sequence, Set
from typing import NamedTuple

from ..._geometry import EAST
from ..output.shapes import (
    CHAR_WIDTH,
    LINE_HEIGHT,
    Boxes,
    Drawing,
    Group,
    Labels,
    Polygons,
    Shape,
    StampShape,
    Strokes,
    Text,
    moved,
)
from ..style import EXAMINED, FAINT, FOG, MUTED, PATH, SETS, SHADES, TRAIL, WALKER, WALL
from ..wording import columns
from . import figures

# In the order of the key. Each sample fits in a box of 14 x 18 pixels around its centre.
_SAMPLES: dict[str, Sequence[StampShape]] = {
    "start": figures.start(16).shapes,
    "goal": figures.goal(16).shapes,
    "way in": figures.way_in(EAST, 16).shapes,
    "way out": figures.way_out(EAST, 16).shapes,
    "walker": figures.walker(EAST, 16).shapes,
    "path": [Strokes(PATH, 5, [(-4.5, 0, 4.5, 0)])],
    "abandoned": [Strokes(TRAIL, 3, [(-5.5, 0, 5.5, 0)])],
    "jump": [Strokes(PATH, 2, [(-6, 0, -2.5, 0), (2.5, 0, 6, 0)])],
    "bump": [moved(shape, (-5.5, 0)) for shape in figures.bump(EAST, 16).shapes],
    "link": [
        figures.disc(WALL, 13),
        figures.disc(SETS + 3, 11),
        Labels(WALL, 9, True, [(0, 0, "A")]),
    ],
    "one-way link": [
        Polygons(WALL, [[(7, 0), (0, 5), (0, -5)]]),
        figures.disc(WALL, 10, (-2, 0)),
        figures.disc(SETS + 3, 8, (-2, 0)),
    ],
    "link dot": [figures.disc(WALL, 7), figures.disc(SETS + 3, 5)],
    "one-way": [figures.arrow(WALL, (0, 1), 14)],
    "examined": [figures.square(EXAMINED, 12)],
    "frontier": figures.frontier(12).shapes,
    "current": [figures.frame(WALKER, 12, 2)],
    "parent": [Polygons(MUTED, [[(-4, 0), (4, -5), (4, 5)]])],
    "number": [Labels(WALL, 13, True, [(0, 0, "7")])],
    "sets": [Boxes(SETS + n, [(4 * n - 6, -6, 4, 12)]) for n in range(3)],
    "unknown": [figures.square(FOG, 12)],
    "unsensed": [Boxes(FAINT, [(-6, -2, 12, 4)])],
    "costly": [figures.square(SHADES * 3 // 4, 12)],
    "rounded": [],
    "parts left out": [Labels(WALL, 13, True, [(0, 0, "7")])],
    "numbers left out": [],
}
# A symbol that is not listed here is its own name.
_NAMES = {
    "link": "link, to the same letter",
    "one-way link": "one-way link, to the same letter",
    "link dot": "end of a link",
    "unsensed": "wall not yet sensed",
    "rounded": "(some numbers are rounded)",
    "parts left out": "a total alone, where its two parts do not fit",
    "numbers left out": "(no room for some numbers)",
}
# The player's Notes box hides these.
NOTES = {"frontier", "parent", "number", "rounded", "parts left out", "numbers left out"}


class Entry(NamedTuple):
    name: str
    sample: Sequence[StampShape]  # It fits in a box of 14 x 18 pixels around its centre.
    is_note: bool = False
    owner: int | None = None  # The number of the named layer that this entry switches on and off.

    @property
    def placed_sample(self) -> list[StampShape]:
        return [moved(shape, (7, 9)) for shape in self.sample]


def entry(symbol: str, name: str) -> Entry:
    return Entry(name, _SAMPLES[symbol], symbol in NOTES)


def meanings(symbols: Set[str]) -> list[str]:
    """A symbol that has no sample says what the numbers are, as "flood" does."""
    return sorted(symbols - _SAMPLES.keys())


def has_notes(symbols: Set[str]) -> bool:
    return bool(symbols & NOTES or meanings(symbols))


def names_of(shown: Iterable[tuple[Set[str], Mapping[str, str]]]) -> dict[str, str]:
    """The name of each symbol, for some sets of symbols that each have their own other names."""
    names: dict[str, list[str]] = {symbol: [] for symbol in _SAMPLES}
    for symbols, other_names in shown:
        names["number"] += meanings(symbols)
        for symbol in symbols & names.keys():
            names[symbol].append(other_names.get(symbol) or _NAMES.get(symbol, symbol))
    return {symbol: ", or ".join(dict.fromkeys(names[symbol])) for symbol in names if names[symbol]}


def draw(key: Iterable[Entry], width: int) -> Drawing:
    shapes: list[Shape] = []
    x = y = 0
    for each in key:
        indent = 19 if each.sample else 0
        length = indent + CHAR_WIDTH * columns(each.name)
        if x and x + length > width:
            x, y = 0, y + LINE_HEIGHT
        shapes.append(Group((x, y), [*each.placed_sample, Text(WALL, (indent, 0), each.name)]))
        x += length + 12
    return Drawing(width, y + LINE_HEIGHT, shapes)
