"""What a caller adds to a picture: heat, colours, labels, a path and a caption."""

from collections.abc import Iterable, Iterator, Mapping
from collections.abc import Set as AbstractSet
from math import isfinite
from numbers import Real
from reprlib import repr as brief
from typing import Any

from ..._base.checks import as_float, as_instance
from ..._base.png import Rgb
from ..._errors import MazeError
from ..._geometry import Heading
from ..._grid import Bytes, Grid
from ..._model.building.rows import as_rows
from ..colours import rgb
from ..style import FIRST_FREE, SHADES
from ..wording import number, printable
from .scene import DrawnPath, Label, Scene
from .timeline import Timeline

_MOST_COLOURS = 256 - FIRST_FREE


class Overlay:
    """It checks and copies its arguments at once, so a picture cannot fail or change later."""

    def __init__(
        self, grid: Grid, heat: object, labels: object, colors: object, caption: object, path: Any
    ) -> None:
        self.caption = None if caption is None else as_instance(caption, str, "caption")[:2000]
        self.labels = {at: _label(value) for at, value in _by_index(grid, labels, "labels")}
        self.remarks: list[str] = []
        self.heat = None if heat is None else self._shades(grid, heat)
        self.inks: list[Rgb] = []
        self.colors = None if colors is None else self._paint(grid, colors)
        self.path = None if path is None else DrawnPath(grid, _cells_of(grid, path))

    def _shades(self, grid: Grid, heat: object) -> Bytes:
        values = {}
        for index, value in _by_index(grid, heat, "heat"):
            values[index] = as_float(value)
            if not isfinite(values[index]):
                cell = tuple(grid.cell(index))
                raise MazeError(f"the heat of {cell} is {brief(value)}; pass a finite number")
        low, high = min(values.values(), default=0), max(values.values(), default=0)
        span = high / 2 - low / 2 or 1.0  # Halving first means that it cannot overflow.
        shades = bytearray(len(grid.cells))
        for index, level in values.items():
            shades[index] = 1 + round((level / 2 - low / 2) / span * (SHADES - 1))
        self.remarks.append(f"shades from {low:,.6g} (faint) to {high:,.6g} (deep)")
        return shades

    def _paint(self, grid: Grid, colors: object) -> Bytes:
        named: dict[str, Rgb] = {}
        given = {}
        for index, name in _by_index(grid, colors, "colors"):
            if not isinstance(name, str) or name not in named:
                named[name] = rgb(name, f"the colour of {tuple(grid.cell(index))}")
            given[index] = named[name]
        # If the palette is too small, similar colours all get the ink of the first of them.
        for coarseness in range(1, 256):
            groups: dict[tuple[int, ...], int] = {}
            self.inks, ink_of = [], {}
            for colour in dict.fromkeys(named.values()):
                if (group := tuple(part // coarseness for part in colour)) not in groups:
                    groups[group] = FIRST_FREE + len(self.inks)
                    self.inks.append(colour)
                    if len(self.inks) > _MOST_COLOURS:
                        break
                ink_of[colour] = groups[group]
            else:
                break
        if coarseness > 1:
            self.remarks.append(f"thinned to {len(self.inks)} colours")
        inks = bytearray(len(grid.cells))
        for index, colour in given.items():
            inks[index] = ink_of[colour]
        return inks

    def on(self, scene: Scene) -> Scene:
        if self.heat:
            key = None if scene.key is None else {**scene.key, "costly": "heat"}
            scene = scene._replace(shades=self.heat, key=key)
        if self.colors or self.labels:
            scene = scene._replace(colors=self.colors, labels=self.labels)
        return self.path.on(scene) if self.path else scene

    def scenes(self, timeline: Timeline, counts: Iterable[int]) -> Iterator[Scene]:
        return map(self.on, timeline.scenes(counts))


def _by_index(grid: Grid, given: object, what: str) -> list[tuple[int, Any]]:
    if given is None:
        return []
    if isinstance(given, Mapping):
        return [(grid.index_of(key, f"in {what}, the cell"), value) for key, value in given.items()]
    if what != "heat":
        raise MazeError(f"{what} must map cells to values, as distances() does, not {brief(given)}")
    rows = as_rows(given, what, "a mapping from cells to numbers, or rows of numbers")
    if len(rows) != grid.rows or any(len(row) != grid.cols for row in rows):
        raise MazeError(
            f"{what} must have the maze's shape, {grid.rows, grid.cols}, with a value for each "
            "cell; or pass a mapping from cells to values, as distances() gives"
        )
    return [
        (at, value)
        for span, row in zip(grid.row_slices(), rows, strict=True)
        for at, value in enumerate(row, span.start)
        if not _is_blank(value)
    ]


def _is_blank(value: object) -> bool:
    """Rows cannot leave a cell out, so None, infinity and NaN do that."""
    return value is None or (isinstance(value, Real) and not isfinite(as_float(value)))


def _cells_of(grid: Grid, path: Any) -> list[int]:
    if isinstance(path, str | bytes | Mapping | AbstractSet) or not isinstance(path, Iterable):
        raise MazeError(
            f"path must be cells in order, such as a list or a Route, not {brief(path)}"
        )
    return [grid.index_of(cell, "in path, the cell") for cell in path]


def _label(value: object) -> Label:
    if isinstance(value, Heading):
        return value
    if isinstance(value, float) or (isinstance(value, int) and abs(value) > 10**99):
        return number(as_float(value))
    return printable(str(value)[:200])
