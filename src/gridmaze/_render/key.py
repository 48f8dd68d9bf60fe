"""The key: which symbols a scene uses, and a sample of each."""

from collections.abc import Mapping

from .._record.playback import FRONTIER, LIVE, LIVE_EAST, LIVE_SOUTH, SEEN, WALKED
from . import figures
from .scene import Scene
from .shapes import (
    CHAR_WIDTH,
    LINE_HEIGHT,
    Boxes,
    Drawing,
    Group,
    Labels,
    Polygons,
    Shape,
    Strokes,
    Text,
)
from .style import DUE, EXAMINED, FOG, MUTED, PATH, SETS, SHADES, TRAIL, WALKER, WALL

_SQUARE = [(1.0, 3.0, 12.0, 12.0)]


def samples() -> dict[str, list[Shape]]:
    """Each in a box 14 pixels wide and a line high, in the order of the key."""
    return {
        "start": [figures.start((7, 9), 16)],
        "goal": [figures.goals([(7, 9)], 16)],
        "path": [Strokes(PATH, 5, [(2.5, 9, 11.5, 9)])],
        "abandoned": [Strokes(TRAIL, 3, [(1.5, 9, 12.5, 9)])],
        "examined": [Boxes(EXAMINED, _SQUARE)],
        "frontier": [Boxes(DUE, _SQUARE), figures.frames(TRAIL, _SQUARE, 1)],
        "current": [figures.frames(WALKER, _SQUARE, 2)],
        "parent": [Polygons(MUTED, [[(3, 9), (11, 4), (11, 14)]])],
        "number": [Labels(WALL, 13, True, [(7, 9, "7")])],
        "sets": [Boxes(SETS + n, [(1 + 4 * n, 3, 4, 12)]) for n in range(3)],
        "unknown": [Boxes(FOG, _SQUARE)],
        "costly": [Boxes(SHADES * 3 // 4, _SQUARE)],
    }


def entries(scene: Scene, is_legible: bool) -> dict[str, str]:
    """What to call each symbol in the scene."""
    if scene.key is None:
        return {}
    marks, shades, notes = set(scene.marks or b""), set(scene.shades or b""), scene.notes
    numbers = {"cost": notes.cost, "estimate": notes.estimate()} if is_legible else {}
    used = {
        "start": scene.grid.start,
        "goal": scene.grid.goals,
        "path": any(mark & (LIVE_EAST | LIVE_SOUTH) for mark in marks),
        "abandoned": any(mark & (WALKED | LIVE) == WALKED for mark in marks),
        "examined": any(mark & SEEN for mark in marks),
        "frontier": any(mark & FRONTIER for mark in marks),
        "current": scene.current is not None,
        "parent": is_legible and notes.came_from,
        "number": any(numbers.values()) and not scene.labels,
        "sets": "sets" in scene.key,
        "unknown": any(scene.unknown or b"") or FOG in shades,
        "costly": scene.grid.costs,
    }
    names = {"number": " + ".join(name for name in numbers if numbers[name]), **scene.key}
    return {symbol: name for symbol in used if used[symbol] and (name := names.get(symbol, symbol))}


def merged(keys: list[dict[str, str]]) -> dict[str, str]:
    """One key for several scenes."""
    names = {
        symbol: dict.fromkeys(key[symbol] for key in keys if symbol in key) for symbol in samples()
    }
    return {symbol: ", or ".join(names[symbol]) for symbol in names if names[symbol]}


def draw(key: Mapping[str, str], width: int) -> Drawing:
    shapes: list[Shape] = []
    x = y = 0
    for symbol, name in key.items():
        length = 19 + CHAR_WIDTH * len(name)
        if x and x + length > width:
            x, y = 0, y + LINE_HEIGHT
        shapes.append(Group((x, y), [*samples()[symbol], Text(WALL, (19, 0), name)]))
        x += length + 12
    return Drawing(width, y + LINE_HEIGHT, shapes)
