"""A maze too large to draw cell by cell: a bitmap, thinned if need be."""

import zlib
from collections.abc import Iterable
from math import ceil

from .._geometry import Cell
from .._grid import EAST_WALL, OPEN, SOUTH_WALL, Bytes, Grid, byte_table
from .._record.playback import FRONTIER, LIVE, SEEN, WALKED
from . import figures
from .scene import Scene, shades_of
from .shapes import Bitmap, Board, Boxes, Drawing, Quad, Shape
from .style import DUE, EXAMINED, FLOOR, FOG, PATH, SOLID, TRAIL, WALL, ResolvedStyle
from .walls import thin_cells

_BY_RANK = ((LIVE, PATH), (WALKED, TRAIL), (FRONTIER, DUE), (SEEN, EXAMINED))
MARK_INKS = bytes(next((ink for bit, ink in _BY_RANK if mark & bit), FLOOR) for mark in range(256))
_WHERE_BLANK = byte_table([255])
_BARE_SOLID = byte_table([SOLID])
_FOGGY = byte_table([0] + [FOG] * 15)
_SOLID = byte_table(0 if byte & OPEN else SOLID for byte in range(8))
_EAST, _SOUTH = (
    byte_table(WALL if byte & bit else 0 for byte in range(8)) for bit in (EAST_WALL, SOUTH_WALL)
)


def draw(scene: Scene, cell_size: float, longest: int, budget: int, look: ResolvedStyle) -> Board:
    """At most `longest` pixels a side, and about `budget` bytes when compressed."""
    shades, scene = shades_of(scene), outlined(scene, look)
    grid = scene.grid
    dots = 2 if grid.thin else 1  # A thin wall takes a dot of its own.
    step = ceil(dots * max(grid.rows, grid.cols) / longest)
    zoom = max(1, int(cell_size / dots))
    while True:
        rows = enlarge(dots_of(scene, shades, step), zoom)
        excess = len(zlib.compress(b"".join(rows))) / budget
        if excess <= 1 or (zoom == 1 and step >= max(grid.rows, grid.cols)):
            break
        zoom, step = (zoom // 2, step) if zoom > 1 else (1, ceil(step * excess**0.5))
    origin, pitch = zoom * (0.5 if grid.thin else 1), dots * zoom / step
    shapes: list[Shape] = [Bitmap((0, 0), rows)]
    board = Board(Drawing(len(rows[0]), len(rows), shapes), origin, pitch, step, zoom)
    shapes += ends(grid, board, look) + figures.current(scene, origin, pitch)
    shapes += figures.walker(scene, origin, pitch, max(pitch, figures.SMALLEST))
    return board


def outlined(scene: Scene, look: ResolvedStyle) -> Scene:
    """Coloured solid cells get an outline if walls have dots anyway, or nothing would show."""
    grid = scene.grid
    if look.style.solid and (grid.thin or look.inks[SOLID] == look.inks[FLOOR]):
        return scene._replace(grid=grid.replace(cells=thin_cells(grid, look.style), thin=True))
    return scene


def ends(grid: Grid, board: Board, look: ResolvedStyle) -> list[Shape]:
    """The marks of the ends; or, if the style asks, doors for those that are on the border."""
    (width, height, *_), origin, pitch, _, zoom = board
    doors: dict[Cell, Quad] = {}
    for cell in filter(None, {grid.start, *grid.goals}) if look.style.doors else ():
        y, x = (origin + (place + 0.5) * pitch - zoom / 2 for place in cell)
        if cell.row in (0, grid.rows - 1):
            doors[cell] = x, height - zoom if cell.row else 0, zoom, zoom
        elif cell.col in (0, grid.cols - 1):
            doors[cell] = width - zoom if cell.col else 0, y, zoom, zoom
    marks = figures.ends(grid, origin, pitch, max(pitch, figures.SMALLEST), but=doors)
    return [Boxes(FLOOR, sorted(doors.values())), *marks]


def over(top: Bytes, bottom: Bytes) -> bytes:
    """The inks of `top`, and those of `bottom` where it has none."""
    showing = int.from_bytes(bottom) & int.from_bytes(top.translate(_WHERE_BLANK))
    return (showing | int.from_bytes(top)).to_bytes(len(top))


def enlarge(rows: Iterable[Bytes], zoom: int) -> list[bytearray]:
    enlarged = []
    for row in rows:
        wide = bytearray(len(row) * zoom)
        for offset in range(zoom):
            wide[offset::zoom] = row
        enlarged += [wide] * zoom
    return enlarged


def _pooled(grid: Grid, marks: Bytes, step: int) -> list[bytes]:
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


def dots_of(scene: Scene, shades: Bytes | None, step: int) -> list[Bytes]:
    """Every `step`th row and column of cells, as inks, inside the outer wall."""
    grid = scene.grid
    spans, width = list(grid.row_slices())[::step], ceil(grid.cols / step)
    marks = _pooled(grid, scene.marks, step) if scene.marks else [bytes(width)] * len(spans)
    dots = 2 if grid.thin else 1
    wall = bytes([WALL]) * (dots * (width - 1) + 3)
    rows: list[Bytes] = [wall]
    for span, marked in zip(spans, marks, strict=True):
        cells = grid.cells[span][::step]
        inks = over(marked.translate(MARK_INKS), cells.translate(_SOLID))
        if shades:
            inks = over(inks, shades[span][::step])
        if scene.unknown:
            inks = over(inks, scene.unknown[span][::step].translate(_FOGGY))
        through = bytearray(wall)
        through[1:-1:dots] = inks
        rows.append(through)
        if grid.thin:
            through[2:-1:2] = over(cells.translate(_EAST), inks)[:-1]
            below = bytearray(wall)
            below[1::2] = over(cells.translate(_SOUTH), inks)
            is_solid = cells.translate(_BARE_SOLID)  # Such a cell's corner post is hidden.
            below[2:-1:2] = over(is_solid, wall[:width])[:-1]
            rows.append(below)
    return [*rows[:-1], wall] if grid.thin else [*rows, wall]
