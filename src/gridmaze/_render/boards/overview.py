"""A maze that is too large to draw cell by cell: a bitmap, with figures on top of it.

A cell is one dot. If the maze has thin walls it is four: itself, its east side, its south side and
the corner between them. If that is too many dots, the bitmap has one row and column in every few.
"""

import zlib
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from ..._geometry import EAST, NORTH, SOUTH, WEST, Cell
from ..._grid import EAST_WALL, SOUTH_WALL, Bytes, Grid, bitwise_or
from ..._replay.playback import FRONTIER
from ..output.raster import enlarge
from ..output.shapes import Bitmap, Boxes, Quad, Shape, Stamp
from ..scene.scene import Scene, over
from ..style import (
    FLOOR,
    FOG,
    FRONTIER_FILL,
    MARK_INKS,
    PATH,
    SOLID,
    SYMBOL_OF_INK,
    WALL,
    ResolvedStyle,
)
from . import callouts, figures
from .board import Board, Layer, Tables, fills_table
from .connections import Connections
from .named_layers import NamedLayers
from .walls import SOLID_CELL

# The dots of a cell, as rows down and columns across.
_CELL, _EAST, _SOUTH, _CORNER = _ALL_DOTS = (0, 0), (0, 1), (1, 0), (1, 1)


class DotLayer(NamedTuple):
    """One layer of the bitmap, which stills and the player both paint."""

    table: str
    inks: bytes  # The ink for each byte of the table. Where it is 0, the dots stay as they are.
    dots: Sequence[tuple[int, int]] = (_CELL, _EAST, _SOUTH)
    is_note: bool = False
    owner: int | None = None  # As for a Layer.


def _ink_if(bits: int, ink: int) -> bytes:
    return bytes(ink if byte & bits else 0 for byte in range(256))


_DOT_LAYERS = [
    DotLayer("unknown", _ink_if(255, FOG)),
    DotLayer("shades", bytes(range(256))),
    DotLayer("colors", bytes(range(256))),
    DotLayer("walls", _ink_if(SOLID_CELL, SOLID)),
    DotLayer("marks", bytes(MARK_INKS[mark & ~FRONTIER] for mark in range(256))),
    DotLayer("marks", bytes(ink * (ink == FRONTIER_FILL) for ink in MARK_INKS), is_note=True),
    DotLayer("walls", _ink_if(EAST_WALL, WALL), [_EAST]),
    DotLayer("walls", _ink_if(SOUTH_WALL, WALL), [_SOUTH]),
    DotLayer("walls", bytes(SOLID if n == SOLID_CELL else WALL for n in range(256)), [_CORNER]),
]


class Overview(Board):
    """It is at most `longest` pixels a side, and about `most_bytes` when compressed."""

    def __init__(
        self, scene: Scene, cell_size: float, longest: int, most_bytes: int, style: ResolvedStyle
    ) -> None:
        super().__init__(grid := scene.grid, style)
        # Solid cells in the colour of the floor show only by their outline, which is thin walls.
        is_outlined = bool(style.given.solid) and style.inks[SOLID] == style.inks[FLOOR]
        self.dots_per_side = each = 2 if grid.thin or scene.is_ever_thin or is_outlined else 1
        named = [
            DotLayer(fills_table(number), bytes(range(256)), owner=number if layer.name else None)
            for number, layer in enumerate(scene.layers)
        ]
        grids = sum(layer.look == "grid" for layer in scene.layers)
        self.dot_layers = [*named[:grids], *_DOT_LAYERS[:4], *named[grids:], *_DOT_LAYERS[4:]]
        tables, extent = self.cell_tables(scene), max(grid.rows, grid.cols)
        self.thinned, self.zoom = ceil(each * extent / longest), max(1, int(cell_size / each))
        while True:
            self._last_dots = scene, self.dots(tables)
            rows = enlarge(self._last_dots[1], self.zoom)
            excess = len(zlib.compress(b"".join(rows))) / most_bytes
            if excess <= 1 or (self.zoom == 1 and self.thinned >= extent):
                break
            if self.zoom > 1:
                self.zoom //= 2
            else:
                self.thinned = ceil(self.thinned * excess**0.5)
        self.width, self.height = len(rows[0]), len(rows)
        self.origin, self.pitch = self.zoom / each, each * self.zoom / self.thinned
        if self.thinned > 1:
            self.remarks[f"thinned to 1 row and column in {self.thinned:,}"] = None
        size = max(self.pitch, figures.SMALLEST)
        self.connections, self.callouts = Connections(self), callouts.place(scene.labels, self)
        self.layers = [
            Layer("doors", Stamp),
            Layer("goals", lambda _: figures.goal(size)),
            Layer("start", lambda _: figures.start(size)),
            self.connections.trail_layer,
            *self.connections.path_layers,
            Layer("way in", lambda direction: figures.way_in(direction, self.pitch)),
            Layer("way out", lambda direction: figures.way_out(direction, self.pitch)),
            *self.connections.side_layers,
            *self.connections.tag_layers,
            Layer("current", lambda _: figures.current(self.pitch, has_halo=bool(scene.layers))),
            *NamedLayers(scene, self.pitch, self.remarks, is_legible=False).overview_layers,
            Layer("walker", lambda direction: figures.walker(direction, size)),
            self.connections.bump_layer,
            Layer("callouts", callouts.stamp),
        ]

    def tables(self, scene: Scene) -> Tables:
        return super().tables(scene) | self.connections.tables(scene) | {"callouts": self.callouts}

    def end_tables(self, grid: Grid) -> Tables:
        """If the style asks for doors, each end that is on the border gets one."""
        doors: dict[Cell, int] = {}
        openings: list[Quad] = []
        zoom, ends = self.zoom, sorted(filter(None, {grid.start, *grid.goals}))
        for cell in ends if self.style.given.doors else ():
            x, y = (place - zoom / 2 for place in self.centre(grid.index(cell)))
            if cell.row in (0, grid.rows - 1):
                doors[cell] = SOUTH if cell.row else NORTH
                openings.append((x, self.height - zoom if cell.row else 0, zoom, zoom))
            elif cell.col in (0, grid.cols - 1):
                doors[cell] = EAST if cell.col else WEST
                openings.append((self.width - zoom if cell.col else 0, y, zoom, zoom))
        return {"doors": self.whole(Boxes(FLOOR, openings)), **figures.end_tables(grid, doors)}

    def draw(self, scene: Scene) -> tuple[list[Shape], set[str]]:
        tables, (known_scene, dots) = self.tables(scene), self._last_dots
        dots = dots if scene is known_scene else self.dots(tables)
        shapes, symbols = self.draw_tables(tables)
        bitmap = Bitmap(enlarge(dots, self.zoom))
        inks = b"".join(dots)
        if inks.count(PATH) <= 3:  # The path is only the walker's own cell, which the walker hides.
            inks = inks.replace(bytes([PATH]), b"")
        return [bitmap, *shapes], symbols | symbols_of_inks(inks)

    def dots(self, tables: Tables) -> list[Bytes]:
        """The rows of the bitmap, as inks, with the outer wall around them."""
        grid, step, each = self.grid, self.thinned, self.dots_per_side
        spans, width = list(grid.row_slices())[::step], ceil(grid.cols / step)
        shown = {
            name: b"".join(tables[name][span][::step] for span in spans)
            for name in {layer.table for layer in self.dot_layers} - {"marks"}
        }
        shown["marks"] = _pooled(grid, tables["marks"], step) if tables["marks"] else b""
        rows = [bytearray([WALL]) * (each * width + 2) for _ in range(each * len(spans) + 2)]
        for down, across in _ALL_DOTS[: each * each]:
            inks = bytes(len(spans) * width)
            for layer in self.dot_layers:
                if shown[layer.table] and (down, across) in layer.dots:
                    inks = over(shown[layer.table].translate(layer.inks), inks)
            for number, row in enumerate(rows[1 + down : -1 : each]):
                row[1 + across : -1 : each] = inks[number * width : (number + 1) * width]
        if each == 2:  # The outer wall takes the place of the last cells' east and south sides.
            del rows[-2]
            for row in rows:
                del row[-2]
        return list(rows)


def symbols_of_inks(inks: Bytes) -> set[str]:
    return {symbol for ink, symbol in SYMBOL_OF_INK.items() if ink in inks}


def _pooled(grid: Grid, marks: Bytes, step: int) -> bytes:
    """All the marks in each block of `step` x `step` cells, so that thinning breaks no line."""
    spans, rows = list(grid.row_slices()), []
    for top in range(0, grid.rows, step):
        band = bitwise_or(*(marks[span] for span in spans[top : top + step]))
        rows.append(bitwise_or(*(band[offset::step] for offset in range(min(step, grid.cols)))))
    return b"".join(rows)
