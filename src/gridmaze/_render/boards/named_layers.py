"""The stamps, tips and key entries of a program's grid and variables."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from ..output.shapes import Labels, Stamp, StampShape, Strokes, moved
from ..scene.scene import NamedLayer, Scene
from ..style import FAINT, FLOOR, MUTED, SOLID, TRAIL, WALL
from ..wording import CHAR_SHARE, columns, exact_number, number_within, shortened
from . import figures
from .board import Layer, Tip, fills_table, marks_table
from .key import Entry

_WITH_TEXT = "numbers", "values"
_LEAST_FONT = 7
_PIXELS_FOR_LINES = 22, 22, 28, 36  # The size of a cell that holds no, one, two or three lines.
_NOTHING = Stamp([])


def _lines(scene: Scene) -> list[int]:
    """The numbers of the layers that each need a line of text in a cell."""
    return [number for number, layer in enumerate(scene.layers) if layer.look in _WITH_TEXT]


def pixels_needed(scene: Scene) -> int:
    return _PIXELS_FOR_LINES[min(3, len(_lines(scene)))] if scene.layers else 0


def parent_tip(offset: tuple[int, int], name: str = "parent") -> Tip:
    return f"{name}:", *offset


class NamedLayers:
    """The layers of a board with cells of `size` pixels, in groups from the bottom up."""

    def __init__(self, scene: Scene, size: float, remarks: dict[str, None], *, is_legible: bool):
        self._size, self._is_legible, lines = size, is_legible, _lines(scene)
        room = max(1, sum(size >= pixels for pixels in _PIXELS_FOR_LINES[1:]))
        self._lines = lines[:room] if is_legible else []
        for number in lines[room:] if is_legible else ():
            remarks[f"no room in the cells for the values of {scene.layers[number].name}"] = None
        # A tint leaves a rim of the cell free, in which the tone of its value shows.
        has_tones = any(ink not in (FLOOR, SOLID) for ink, _ in _grid_key(scene))
        self._rim = 0.13 if has_tones else 0.09 if scene.grid.thin else 0.05
        self.floor_layers: list[Layer] = []
        self.fill_layers: list[Layer] = []
        self.overview_layers: list[Layer] = []
        marks: list[tuple[bool, Layer]] = []
        for number, layer in enumerate(scene.layers):
            owner = number if layer.name else None
            fills = Layer(
                fills_table(number), partial(self._fill, layer), owner=owner, tip=_fill_tip(layer)
            )
            (self.fill_layers if layer.name else self.floor_layers).append(fills)
            stamp = partial(self._mark, number, layer)
            own = Layer(marks_table(number), stamp, owner=owner, tip=partial(_mark_tip, layer))
            marks.append((layer.look in ("grid", "frontier", *_WITH_TEXT), own))
            is_figure = layer.look in ("walker", "start", "goal")
            self.overview_layers += (
                fills._replace(stamp=lambda _: _NOTHING),
                own if is_figure else own._replace(stamp=lambda _: _NOTHING),
            )
        self.mark_layers = [layer for _, layer in sorted(marks, key=lambda pair: pair[0])]

    def _fill(self, layer: NamedLayer, ink: int) -> Stamp:
        size, look = self._size, layer.look
        if look == "grid":
            return Stamp([figures.square(ink, size)])
        if look in ("path", "walker", "start", "goal"):
            return _NOTHING
        # Each later layer is a little smaller, so that an earlier one shows around it.
        rim = self._rim + 0.09 * min(3, layer.place * (look != "arrows") + (look == "frontier") / 2)
        side = max(2, size - 2 * round(size * rim))
        frames = [figures.frame(MUTED if layer.place else TRAIL, side, 1)]
        return Stamp(
            [figures.square(ink, side), *frames * (look == "frontier" and self._is_legible)]
        )

    def _mark(self, number: int, layer: NamedLayer, mark: Any) -> Stamp:
        size, look = self._size, layer.look
        if look == "path":
            return Stamp(self._steps(layer, mark))
        if look == "walker":
            return Stamp(figures.walker(mark, size).shapes)
        if look in ("start", "goal"):
            outline = figures.start_outline if look == "start" else figures.goal_outline
            return Stamp(outline(max(1.25 * size, figures.SMALLEST)).shapes)
        if not self._is_legible:
            return _NOTHING
        if look == "arrows":
            (arrowhead,) = figures.parent(mark, 1.35 * size, layer.ink).shapes
            return Stamp([moved(arrowhead, _back(mark, size))])
        if look == "frontier":
            return self._count(mark)
        if look == "grid" and self._lines:  # The middle of the cell belongs to the variables.
            font = max(_LEAST_FONT, round(0.22 * size))
            text = _fitted(mark, 3)
            x = CHAR_SHARE * font * columns(text) / 2 + 1.5 - size / 2
            return Stamp([Labels(MUTED, font, False, [(x, font / 2 + 0.5 - size / 2, text)])])
        if look == "grid":
            return self._text(mark, 0)
        return self._text(mark, self._lines.index(number)) if number in self._lines else _NOTHING

    def _steps(self, layer: NamedLayer, steps: tuple[tuple[int, int], ...]) -> list[StampShape]:
        """If cells hold text, a step stops short of their middles."""
        size, gap = self._size, 0.33 if self._lines else 0
        width = figures.line_width(layer.ink, size) * (0.8 if self._lines else 0.85)
        lines = [
            (
                gap * across * size,
                gap * down * size,
                (1 - gap) * across * size,
                (1 - gap) * down * size,
            )
            for down, across in steps
            if down or across or not gap
        ]
        return [Strokes(layer.ink, width, lines)] if lines else []

    def _count(self, times: int) -> Stamp:
        """A badge in the corner, for a cell that is in a frontier more than once."""
        text, font = _fitted(float(times), 3), max(9, round(0.3 * self._size))
        reach = CHAR_SHARE * font * (len(text) - 1) / 2
        badge = (
            Strokes(WALL, font + 2, [(-reach, 0, reach, 0)]),
            Labels(FLOOR, font, True, [(0, 0, text)]),
        )
        corner = self._size / 2 - font / 2 - 1
        return Stamp([moved(shape, (corner - reach, -corner)) for shape in badge])

    def _text(self, mark: str | float, line: int) -> Stamp:
        size, count = self._size, max(1, len(self._lines))
        room = 0.84 * size
        text = _fitted(mark, int(room / (CHAR_SHARE * _LEAST_FONT)))
        font = max(13, 0.4 * size) if count == 1 else 0.78 * size / count
        font = max(_LEAST_FONT, min(font, 0.62 * size, 18, room / (CHAR_SHARE * columns(text))))
        y = (line - (count - 1) / 2) * 0.72 * size / count
        return Stamp([Labels(WALL, int(font), line == 0 and count > 1, [(0, y, text)])])


def _back(offset: tuple[int, int], size: float) -> tuple[float, float]:
    """An arrowhead is drawn larger than usual, and this puts it back on the edge of its cell."""
    far = max(map(abs, offset))
    return -0.175 * size * offset[1] / far, -0.175 * size * offset[0] / far


def _fitted(mark: str | float, longest: int) -> str:
    if isinstance(mark, str):
        return shortened(mark, longest)
    return number_within(mark, longest) or "…"


def _grid_key(scene: Scene) -> list[tuple[int, str]]:
    return [entry for layer in scene.layers if layer.look == "grid" for entry in layer.key]


def _fill_tip(layer: NamedLayer) -> Callable[[int], Tip | None] | None:
    if layer.look == "grid":  # The other cells have their values as marks.
        names = {ink: f"value: {name}" for ink, name in layer.key if ink in (FLOOR, SOLID)}
        return names.get
    if layer.look in _WITH_TEXT or layer.look == "walker":
        return None
    return lambda ink: f"in {layer.name}" if ink else None


def _mark_tip(layer: NamedLayer, mark: Any) -> Tip | None:
    if layer.look == "arrows":
        return parent_tip(mark, layer.name)
    if layer.look == "frontier":
        return f"in {layer.name} {mark:,} times"
    if layer.look == "walker":
        return layer.name
    if layer.look in ("grid", *_WITH_TEXT):
        return f"{layer.name or 'value'}: {mark if isinstance(mark, str) else exact_number(mark)}"
    return None


def key_entries(scene: Scene) -> Iterator[Entry]:
    lines = _lines(scene)
    for number, layer in enumerate(scene.layers):
        for ink, name in layer.key:
            if len(lines) > 1 and number in lines[:3]:
                places = ("upper", "lower") if len(lines) == 2 else ("upper", "middle", "lower")
                name += f" ({places[lines.index(number)]})"
            yield Entry(name, _sample(layer, ink), owner=number if layer.name else None)


def _sample(layer: NamedLayer, ink: int) -> list[StampShape]:
    look = layer.look
    if look == "path":
        return [Strokes(ink, figures.line_width(ink, 19), [(-4.5, 0, 4.5, 0)])]
    if look in ("walker", "start", "goal"):
        stamps = figures.walker(1, 16), figures.start_outline(18), figures.goal_outline(17)
        return list(stamps[("walker", "start", "goal").index(look)].shapes)
    shapes: list[StampShape] = [figures.square(ink, 12)]
    if look == "grid" and ink == FLOOR:
        shapes.append(figures.frame(FAINT, 12, 1))
    elif look == "frontier":
        shapes.append(figures.frame(MUTED if layer.place else TRAIL, 12, 1))
    elif look == "arrows":
        shapes += [moved(each, (22, 0)) for each in figures.parent((0, -1), 44, layer.ink).shapes]
    elif look == "numbers":
        shapes.append(Labels(WALL, 12, True, [(0, 0, "7")]))
    return shapes
