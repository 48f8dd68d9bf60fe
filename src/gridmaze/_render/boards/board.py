"""One maze in a picture, as layers of stamps.

A table holds a value for each cell, such as its walls or its number. A stamp is a few shapes
around the centre of a cell. A layer reads one table, and says which stamp each value gets. Stills
and the player draw the same layers, so the player's script needs to know nothing about mazes.
"""

import re
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from ..._grid import IS_OPEN, Bytes, Grid, bitwise_and, pad
from ..output.shapes import Boxes, Point, Quad, Shape, Stamp, StampShape, Strokes, moved, repeated
from ..scene.scene import Scene, cost_shades
from ..style import ResolvedStyle
from . import walls

# Either a byte for each cell, where 0 is nothing; or a value for only those cells that have one.
Table: TypeAlias = Bytes | dict[int, Any]
Tables: TypeAlias = dict[str, Any]  # A Table for each name.
# Words, and perhaps the rows and columns to another cell, which the player then names.
Tip: TypeAlias = str | tuple[str, int, int]


class Layer(NamedTuple):
    table: str
    stamp: Callable[[Any], Stamp]
    bits: int = 255  # In a table of bytes, the layer ignores all other bits.
    is_note: bool = False  # Whether the player's Notes box hides it.
    owner: int | None = None  # The number of the scene's named layer, which can be switched off.
    tip: Callable[[Any], Tip | None] | None = None  # What to say of a cell that has this value.


def fills_table(number: int) -> str:
    return f"fills {number}"


def marks_table(number: int) -> str:
    return f"marks {number}"


class Board(ABC):
    """A way to draw the scenes of one timeline. Cell (0, 0) spans `pitch` pixels from `origin`."""

    width: int
    height: int
    origin: float
    pitch: float
    layers: list[Layer]  # From the bottom up.
    is_legible = False  # Whether the cells are large enough for numbers.
    shows_cells = False  # This is true for a close-up.
    thinned = 1  # It shows one row and one column in this many.

    def __init__(self, grid: Grid, style: ResolvedStyle) -> None:
        self.grid, self.style = grid, style
        self.remarks: dict[str, None] = {}  # What has been left out, as an ordered set.
        # These are kept from one scene to the next, for as long as the maze stays the same.
        self._last_grid: Grid | None = None
        self._floor: tuple[object, ...] = ()
        self._end_tables: Tables = {}

    def cell_tables(self, scene: Scene) -> Tables:
        """The tables of bytes. One that is empty stands for a table of zeros."""
        if scene.grid is not self._last_grid:
            self._last_grid = grid = scene.grid
            self._walls = walls.wall_table(grid, self.style.given)
            # In most runs the floor never changes, even if thin walls do.
            floor = grid.cells.translate(IS_OPEN), grid.start, grid.goals, grid.costs
            if floor != self._floor:
                self._floor, self._cost_shades, self._end_tables = floor, cost_shades(grid), {}
        return {
            **{fills_table(number): layer.fills for number, layer in enumerate(scene.layers)},
            "walls": self._walls,
            "shades": scene.shades or self._cost_shades,
            "colors": scene.colors or b"",
            "marks": scene.marks or b"",
            "unknown": scene.unknown or b"",
        }

    def tables(self, scene: Scene) -> Tables:
        """All the tables but those of `note_tables`."""
        tables = self.cell_tables(scene)
        self._end_tables = self._end_tables or self.end_tables(scene.grid)
        tables["current"] = {} if scene.current is None else {scene.current: True}
        for number, layer in enumerate(scene.layers):
            tables[marks_table(number)] = layer.marks
        tables["walker"] = {scene.walker[0]: scene.walker[1]} if scene.walker else {}
        return tables | self._end_tables

    @abstractmethod
    def end_tables(self, grid: Grid) -> Tables:
        """The tables of the start, the goals, and the outer wall with its doors."""

    def note_tables(self, scene: Scene, tables: Tables, cells: Collection[int]) -> Tables:
        """The tables that are slow to fill, for only these cells."""
        return {}

    def centre(self, index: int) -> Point:
        row, col = divmod(index, self.grid.stride)
        return self.origin + (col + 0.5) * self.pitch, self.origin + (row + 0.5) * self.pitch

    def whole(self, *shapes: StampShape) -> Table:
        """A table for shapes that belong to no cell. Its one value is those shapes."""
        x, y = self.centre(0)
        return {0: tuple(moved(shape, (-x, -y)) for shape in shapes)}

    def _cells_by_value(self, table: Table, bits: int) -> Mapping[Any, Iterable[int]]:
        if isinstance(table, dict):
            found = defaultdict(list)
            for index, value in table.items():
                found[value].append(index)
            return found
        inside = pad([bytes([bits]) * self.grid.cols] * self.grid.rows, self.grid.cols)
        values = bitwise_and(table, inside) if table else b""
        return {
            value: map(re.Match.start, re.finditer(re.escape(bytes([value])), values))
            for value in dict.fromkeys(values.replace(b"\0", b""))
        }

    def draw(self, scene: Scene) -> tuple[list[Shape], set[str]]:
        """The shapes of a scene, and the symbols among them that a key should explain."""
        tables = self.tables(scene)
        if self.is_legible:
            tables |= self.note_tables(scene, tables, sorted(scene.noted_cells()))
        return self.draw_tables(tables)

    def draw_tables(self, tables: Tables) -> tuple[list[Shape], set[str]]:
        shapes: list[Shape] = []
        symbols: set[str] = set()
        for layer in self.layers:
            # Shapes that differ only in their places become one shape, which keeps an SVG small.
            alike: dict[tuple[Any, ...], list[Any]] = defaultdict(list)
            table = tables.get(layer.table, b"")
            for value, cells in self._cells_by_value(table, layer.bits).items():
                stamp = layer.stamp(value)
                symbols.update(stamp.symbols)
                cells = list(cells) if stamp.shapes else []
                for depth, shape in enumerate(stamp.shapes):
                    alike[depth, type(shape), *shape[:-1]] += self._copies(shape, cells)
            for (_, kind, *pen), parts in sorted(alike.items(), key=lambda item: item[0][0]):
                shapes.append(kind(*pen, parts))
        return shapes, symbols

    def _copies(self, shape: StampShape, cells: list[int]) -> Sequence[Any]:
        """The parts of a shape at each of the cells. Boxes or lines that touch are joined."""
        pitch = self.pitch
        if isinstance(shape, Boxes) and len(shape.boxes) == 1:
            left, top, width, height = shape.boxes[0]
            if width >= pitch or height >= pitch:
                runs = self._runs(cells, width >= pitch)
                return [(x + left, y + top, width + dx, height + dy) for x, y, dx, dy in runs]
        if isinstance(shape, Strokes) and len(shape.lines) == 1:
            x0, y0, x1, y1 = shape.lines[0]
            if (x1 - x0, y1 - y0) in ((pitch, 0), (0, pitch)):
                runs = self._runs(cells, y0 == y1)
                return [(x + x0, y + y0, x + x1 + dx, y + y1 + dy) for x, y, dx, dy in runs]
        return repeated(shape, map(self.centre, cells))

    def _runs(self, cells: list[int], is_across: bool) -> Iterator[Quad]:
        """For each unbroken run of the cells: its first centre, and how far off its last is."""
        members, step = set(cells), 1 if is_across else self.grid.stride
        for first in cells:
            if first - step not in members:
                more = 0
                while first + (more + 1) * step in members:
                    more += 1
                (x, y), length = self.centre(first), more * self.pitch
                yield (x, y, length, 0) if is_across else (x, y, 0, length)
