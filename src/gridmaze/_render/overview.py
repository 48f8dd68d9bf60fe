"""A maze too large to draw cell by cell: a bitmap, thinned if need be."""

import zlib
from collections.abc import Iterable
from math import ceil

from .._grid import EAST_WALL, OPEN, SOUTH_WALL, Bytes, Grid, byte_table
from . import figures
from .scene import LIVE, SEEN, WALKED, Scene, shades_of
from .shapes import Bitmap, Board, Drawing
from .style import EXAMINED, FLOOR, PATH, TRAIL, WALL

MARK_INKS = byte_table(
    PATH if mark & LIVE else TRAIL if mark & WALKED else EXAMINED if mark & SEEN else FLOOR
    for mark in range(32)
)
_UNLESS_MARKED = byte_table([255])
_SOLID, _EAST, _SOUTH = (
    byte_table(WALL if byte & (bit | OPEN) != OPEN else 0 for byte in range(8))
    for bit in (0, EAST_WALL, SOUTH_WALL)
)


def draw(scene: Scene, cell_size: float, longest: int, budget: int) -> Board:
    """At most `longest` pixels a side, and about `budget` bytes when compressed."""
    grid, shades = scene.grid, shades_of(scene)
    dots = 2 if grid.thin else 1  # A thin wall takes a dot of its own.
    step = ceil(dots * max(grid.rows, grid.cols) / longest)
    zoom = max(1, int(cell_size / dots))
    while True:
        rows = enlarge(_dots(scene, shades, step), zoom)
        excess = len(zlib.compress(b"".join(rows))) / budget
        if excess <= 1:
            break
        zoom, step = (zoom // 2, step) if zoom > 1 else (1, ceil(step * excess**0.5))
    origin, pitch = zoom * (0.5 if grid.thin else 1), dots * zoom / step
    size = max(pitch, figures.SMALLEST)
    shapes = figures.ends(scene, origin, pitch, size) + figures.walker(scene, origin, pitch, size)
    drawing = Drawing(len(rows[0]), len(rows), [Bitmap((0, 0), rows), *shapes])
    return Board(drawing, origin, pitch, step)


def enlarge(rows: Iterable[Bytes], zoom: int) -> list[bytearray]:
    enlarged = []
    for row in rows:
        wide = bytearray(len(row) * zoom)
        for offset in range(zoom):
            wide[offset::zoom] = row
        enlarged += [wide] * zoom
    return enlarged


def pooled(grid: Grid, marks: Bytes, step: int) -> list[bytes]:
    """The marks in each block of `step` x `step` cells, all together, so that no line breaks."""
    spans, width = list(grid.row_slices()), ceil(grid.cols / step)
    rows = []
    for top in range(0, grid.rows, step):
        band = _union((marks[span] for span in spans[top : top + step]), grid.cols)
        rows.append(_union((band[offset::step] for offset in range(min(step, grid.cols))), width))
    return rows


def _union(layers: Iterable[Bytes], length: int) -> bytes:
    bits = 0
    for layer in layers:
        bits |= int.from_bytes(layer, "little")
    return bits.to_bytes(length, "little")


def _dots(scene: Scene, shades: Bytes | None, step: int) -> list[Bytes]:
    """Every `step`th row and column of cells, as inks, inside the outer wall."""
    grid = scene.grid
    spans, width = list(grid.row_slices())[::step], ceil(grid.cols / step)
    marks = pooled(grid, scene.marks, step) if scene.marks else [bytes(width)] * len(spans)
    dots = 2 if grid.thin else 1
    wall = bytes([WALL]) * (dots * (width - 1) + 3)
    rows: list[Bytes] = [wall]
    for span, marked in zip(spans, marks, strict=True):
        cells, over = grid.cells[span][::step], marked.translate(MARK_INKS)
        under = _union([cells.translate(_SOLID), shades[span][::step] if shades else b""], width)
        shown = int.from_bytes(under) & int.from_bytes(over.translate(_UNLESS_MARKED))
        inks = _union([shown.to_bytes(width), over], width)
        through = bytearray(wall)
        through[1:-1:dots] = inks
        rows.append(through)
        if grid.thin:
            through[2:-1:2] = _union([inks, cells.translate(_EAST)], width)[:-1]
            below = bytearray(wall)
            below[1::2] = _union([inks, cells.translate(_SOUTH)], width)
            rows.append(below)
    return [*rows[:-1], wall] if grid.thin else [*rows, wall]
