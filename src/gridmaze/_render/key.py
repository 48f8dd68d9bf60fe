"""The key: a name and a sample for each symbol that a picture shows."""

from collections.abc import Iterable, Mapping, Sequence, Set

from . import figures
from .shapes import (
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
from .style import EXAMINED, FOG, MUTED, PATH, SETS, SHADES, TRAIL, WALKER, WALL

# In the order of the key. Each sample fits in a box of 14 x 18 pixels around its centre.
_SAMPLES: dict[str, Sequence[StampShape]] = {
    "start": figures.start(16).shapes,
    "goal": figures.goal(16).shapes,
    "walker": figures.walker(1, 16).shapes,
    "path": [Strokes(PATH, 5, [(-4.5, 0, 4.5, 0)])],
    "abandoned": [Strokes(TRAIL, 3, [(-5.5, 0, 5.5, 0)])],
    "examined": [figures.square(EXAMINED, 12)],
    "frontier": figures.frontier(12).shapes,
    "current": [figures.frame(WALKER, 12, 2)],
    "parent": [Polygons(MUTED, [[(-4, 0), (4, -5), (4, 5)]])],
    "number": [Labels(WALL, 13, True, [(0, 0, "7")])],
    "sets": [Boxes(SETS + n, [(4 * n - 6, -6, 4, 12)]) for n in range(3)],
    "unknown": [figures.square(FOG, 12)],
    "costly": [figures.square(SHADES * 3 // 4, 12)],
}
NOTES = {"frontier", "parent", "number"}  # The player's Notes box hides these.


def sample(symbol: str) -> list[StampShape]:
    return [moved(shape, (7, 9)) for shape in _SAMPLES[symbol]]


def meanings(symbols: Set[str]) -> list[str]:
    """A symbol that has no sample says what the numbers are, as "flood" does."""
    return sorted(symbols - _SAMPLES.keys())


def has_notes(symbols: Set[str]) -> bool:
    return bool(symbols & NOTES or meanings(symbols))


def entries(shown: Iterable[tuple[Set[str], Mapping[str, str]]]) -> dict[str, str]:
    """The name of each symbol, for some sets of symbols that each have their own other names."""
    names: dict[str, list[str]] = {symbol: [] for symbol in _SAMPLES}
    for symbols, other_names in shown:
        names["number"] += meanings(symbols)
        for symbol in symbols & names.keys():
            names[symbol].append(other_names.get(symbol, symbol))
    return {symbol: ", or ".join(dict.fromkeys(names[symbol])) for symbol in names if names[symbol]}


def draw(key: Mapping[str, str], width: int) -> Drawing:
    shapes: list[Shape] = []
    x = y = 0
    for symbol, name in key.items():
        length = 19 + CHAR_WIDTH * len(name)
        if x and x + length > width:
            x, y = 0, y + LINE_HEIGHT
        shapes.append(Group((x, y), [*sample(symbol), Text(WALL, (19, 0), name)]))
        x += length + 12
    return Drawing(width, y + LINE_HEIGHT, shapes)
