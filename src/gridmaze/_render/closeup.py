"""A maze small enough to draw cell by cell. player.js paints the same, in the same order."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby, pairwise

from .._grid import OPEN, Bytes, Grid, byte_table
from .._record.playback import (
    FRONTIER,
    LIVE,
    LIVE_EAST,
    LIVE_SOUTH,
    SEEN,
    WALKED,
    WALKED_EAST,
    WALKED_SOUTH,
)
from . import figures
from .lettering import CHAR_SHARE, Fonts, cells_with_words, columns, wordings
from .overview import MARK_INKS
from .scene import Scene, shades_of
from .shapes import LEGIBLE, Board, Boxes, Drawing, Labels, Polygons, Quad, Shape, Strokes
from .style import DUE, EXAMINED, FLOOR, FOG, GOAL, MUTED, PATH, SOLID, START, TRAIL, ResolvedStyle
from .walls import Walls, having, runs_across, runs_down

# As shares of a cell.
PATH_WIDTH, TRAIL_WIDTH = 0.26, 0.13
PLATE = 1.6  # As a share of the font.


def mark_inset(scene: Scene, size: float) -> int:
    """How far inside its cell a mark lies: clear of walls, and of the cell's own shade."""
    is_shaded = scene.grid.costs or (scene.shades and scene.walker)
    return round(size * (0.15 if is_shaded else 0.11 if scene.grid.thin else 0.05))


def draw(scene: Scene, size: int, look: ResolvedStyle) -> Board:
    grid, walls = scene.grid, Walls(scene.grid, size, look.style)
    origin, shades, marks = walls.line, shades_of(scene) or b"", scene.marks or b""
    shapes: list[Shape] = [Boxes(FOG, walls.blocks(having(scene.unknown or b"", 15)))]
    for ink in sorted(set(shades) - {0}):
        shapes.append(Boxes(ink, walls.blocks(shades.translate(byte_table([0] * ink + [1])))))
    shapes += walls.unknown(scene.unknown or b""), walls.solid(), walls.thin(), *walls.outer()

    inset = mark_inset(scene, size)
    corner, side = origin + inset, size - 2 * inset
    for ink, bit in (EXAMINED, SEEN), (DUE, FRONTIER):
        cells = (grid.cell(found.start()) for found in re.finditer(b"\1", having(marks, bit)))
        squares = [(corner + col * size, corner + row * size, side, side) for row, col in cells]
        shapes.append(Boxes(ink, squares))
    if size >= LEGIBLE:
        shapes.append(figures.frames(TRAIL, squares, 1))

    shapes += figures.ends(grid, origin, size, size, but=walls.doors)
    middle = origin + size / 2
    trail = _passages(grid, marks, WALKED_EAST, WALKED_SOUTH)
    path = _passages(grid, marks, LIVE_EAST, LIVE_SOUTH) + _route(grid, scene.route)
    shapes.append(Strokes(TRAIL, max(1, TRAIL_WIDTH * size), _scaled(trail, middle, size)))
    shapes.append(Strokes(PATH, max(2, PATH_WIDTH * size), _scaled(path, middle, size)))
    shapes += figures.current(scene, origin, size)
    if size >= LEGIBLE:
        shapes.append(_parents(scene, middle, size))
    shapes += figures.walker(scene, origin, size, max(size, figures.SMALLEST))
    if size >= LEGIBLE:
        shapes += _words(scene, shades, end_inks(grid, walls), middle, size, look)
    drawing = Drawing(grid.cols * size + 2 * origin, grid.rows * size + 2 * origin, shapes)
    return Board(drawing, origin, size)


def end_inks(grid: Grid, walls: Walls) -> dict[int, int]:
    ends = dict.fromkeys(grid.goals, GOAL) | ({grid.start: START} if grid.start else {})
    return {grid.index(cell): ink for cell, ink in ends.items() if cell not in walls.doors}


def _passages(grid: Grid, marks: Bytes, east: int, south: int) -> list[Quad]:
    lines: list[Quad] = [(c, r, c + n, r) for r, c, n in runs_across(grid, having(marks, east))]
    return lines + [(c, r, c, r + n) for r, c, n in runs_down(grid, having(marks, south))]


def _route(grid: Grid, route: Sequence[int]) -> list[Quad]:
    lines: list[Quad] = []
    for _, straight in groupby(pairwise(route), key=lambda step: step[1] - step[0]):
        steps = list(straight)
        first, last = grid.cell(steps[0][0]), grid.cell(steps[-1][1])
        lines.append((first.col, first.row, last.col, last.row))
    return lines


def _scaled(lines: list[Quad], middle: float, size: int) -> list[Quad]:
    return [
        (middle + x0 * size, middle + y0 * size, middle + x1 * size, middle + y1 * size)
        for x0, y0, x1, y1 in lines
    ]


def _parents(scene: Scene, middle: float, size: int) -> Shape:
    """An arrowhead on the edge of each cell that is not on the path, towards its parent."""
    arrows = []
    for index, parent in scene.notes.came_from.items():
        (row, col), (parent_row, parent_col) = scene.grid.cell(index), scene.grid.cell(parent)
        if index != parent and not (scene.marks and scene.marks[index] & LIVE):
            centre = middle + col * size, middle + row * size
            arrows.append(figures.pointer(centre, parent_row - row, parent_col - col, size))
    return Polygons(MUTED, arrows)


def _words(
    scene: Scene, shades: Bytes, ends: dict[int, int], middle: float, size: int, look: ResolvedStyle
) -> list[Shape]:
    fonts, grid = Fonts.for_cells(size), scene.grid
    plates: dict[tuple[int, int], list[Quad]] = defaultdict(list)
    texts: dict[tuple[int, int, bool], list[tuple[float, float, str]]] = defaultdict(list)
    for index, (main, minor) in wordings(scene, sorted(cells_with_words(scene)), size).items():
        if not main:
            continue
        y, x = (middle + place * size for place in grid.cell(index))
        mark, font = scene.marks[index] if scene.marks else 0, fonts.fitted(main, fonts.main)
        under, plate = ends.get(index) or ink_under(grid, index, mark, shades), 0
        if scene.walker and index == scene.walker[0]:  # It makes way, into the corner.
            font, minor, under = fonts.fitted(main, fonts.minor), "", FLOOR
            x += (CHAR_SHARE * font * columns(main) - fonts.room) / 2
            y, plate = y + (font - fonts.room) / 2, font + 2
        elif mark & (WALKED | LIVE):  # It is a bead on the line.
            plate = round(PLATE * font)
        if plate:
            reach = max(0, (CHAR_SHARE * font * columns(main) + 5 - plate) / 2)
            plates[under, plate].append((x - reach, y, x + reach, y))
        if minor and index not in ends and not plate:
            small = fonts.fitted(minor, fonts.minor)
            texts[look.text_inks[under], small, False].append((x, y + font / 2 + 1, minor))
            y -= small / 2
        texts[look.text_inks[under], font, bool(mark & FRONTIER)].append((x, y, main))
    shapes: list[Shape] = [Strokes(*pen, lines) for pen, lines in plates.items()]
    return shapes + [Labels(*pen, labels) for pen, labels in texts.items()]


def ink_under(grid: Grid, index: int, mark: int, shades: Bytes) -> int:
    if mark:
        return MARK_INKS[mark]
    return SOLID if not grid.cells[index] & OPEN else shades[index] if shades else FLOOR
