"""A maze small enough to draw cell by cell."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from .._geometry import DELTAS, Cell
from .._grid import EAST_WALL, OPEN, SOUTH_WALL, Bytes, Grid, byte_table
from . import figures
from .scene import SEEN, WALKED_EAST, WALKED_SOUTH, Scene, shades_of
from .shapes import Board, Boxes, Drawing, Quad, Shape, Strokes
from .style import EXAMINED, FLOOR, PATH, TRAIL, WALL

# As shares of a cell.
PATH_WIDTH, TRAIL_WIDTH = 0.26, 0.13


def examined_inset(grid: Grid, size: float) -> int:
    """How far inside its cell an examined mark lies: clear of walls, and of the cost's shade."""
    return round(size * (0.28 if grid.costs else 0.14 if grid.thin else 0.06))


def draw(scene: Scene, size: int) -> Board:
    grid = scene.grid
    line = max(1, round(size / 12))
    origin = line  # The outer wall lies around the cells.
    shapes: list[Shape] = []
    if shades := shades_of(scene):
        for ink in sorted(set(shades) - {0}):
            is_ink = shades.translate(byte_table(value == ink for value in range(256)))
            shapes.append(Boxes(ink, _blocks(grid, is_ink, origin, size)))
    shapes.append(Boxes(WALL, _walls(grid, origin, size, line)))
    shapes.append(Boxes(FLOOR, list(_doorways(grid, origin, size, line))))
    marks = scene.marks or b""
    inset = examined_inset(grid, size)
    seen = (grid.cell(found.start()) for found in re.finditer(b"\1", _having(marks, SEEN)))
    corner, side = origin + inset, size - 2 * inset
    shapes.append(
        Boxes(EXAMINED, [(corner + c * size, corner + r * size, side, side) for r, c in seen])
    )
    shapes += figures.ends(scene, origin, size, size)
    middle = origin + size / 2
    shapes.append(Strokes(TRAIL, max(1, TRAIL_WIDTH * size), _trail(grid, marks, middle, size)))
    shapes.append(Strokes(PATH, max(2, PATH_WIDTH * size), _path(grid, scene.path, middle, size)))
    shapes += figures.walker(scene, origin, size, max(size, figures.SMALLEST))
    drawing = Drawing(grid.cols * size + 2 * line, grid.rows * size + 2 * line, shapes)
    return Board(drawing, origin, size)


def _having(cells: Bytes, bit: int, wanted: bool = True) -> Bytes:
    return cells.translate(byte_table(bool(byte & bit) == wanted for byte in range(256)))


def _runs_across(grid: Grid, flags: Bytes) -> Iterator[tuple[int, int, int]]:
    """The row, column and length of each run of set flags along a row."""
    for row, span in enumerate(grid.row_slices()):
        for run in re.finditer(b"\1+", flags[span]):
            yield row, run.start(), len(run[0])


def _runs_down(grid: Grid, flags: Bytes) -> Iterator[tuple[int, int, int]]:
    for col in range(grid.cols):
        for run in re.finditer(b"\1+", flags[col :: grid.stride]):
            yield run.start(), col, len(run[0])


def _blocks(grid: Grid, flags: Bytes, origin: int, size: int) -> list[Quad]:
    runs = _runs_across(grid, flags)
    return [(origin + col * size, origin + row * size, n * size, size) for row, col, n in runs]


def _walls(grid: Grid, origin: int, size: int, line: int) -> list[Quad]:
    width, height = grid.cols * size + 2 * line, grid.rows * size + 2 * line
    boxes = _blocks(grid, _having(grid.cells, OPEN, wanted=False), origin, size)
    boxes += (0, 0, width, line), (0, height - line, width, line)
    boxes += (0, 0, line, height), (width - line, 0, line, height)
    edge = origin - line // 2
    for row, col, n in _runs_across(grid, _having(grid.cells, SOUTH_WALL)):
        boxes.append((edge + col * size, edge + (row + 1) * size, n * size + line, line))
    for row, col, n in _runs_down(grid, _having(grid.cells, EAST_WALL)):
        boxes.append((edge + (col + 1) * size, edge + row * size, line, n * size + line))
    return boxes


def _doorways(grid: Grid, origin: int, size: int, line: int) -> Iterator[Quad]:
    """The outline beside each end that is a gap in a border of solid cells."""
    for row, col in sorted(filter(None, {grid.start, *grid.goals})):
        for down, across in DELTAS[:4]:
            posts = Cell(row + across, col + down), Cell(row - across, col - down)
            is_gap = all(grid.contains(post) and not grid.is_open(post) for post in posts)
            if is_gap and not grid.contains(Cell(row + down, col + across)):
                yield (
                    origin + col * size + across * line,
                    origin + row * size + down * line,
                    size,
                    size,
                )


def _trail(grid: Grid, marks: Bytes, middle: float, size: int) -> list[Quad]:
    lines = [(c, r, c + n, r) for r, c, n in _runs_across(grid, _having(marks, WALKED_EAST))]
    lines += [(c, r, c, r + n) for r, c, n in _runs_down(grid, _having(marks, WALKED_SOUTH))]
    return [_scaled(line, middle, size) for line in lines]


def _path(grid: Grid, path: Sequence[int], middle: float, size: int) -> list[Quad]:
    lines = []
    for _, straight in groupby(pairwise(path), key=lambda step: step[1] - step[0]):
        steps = list(straight)
        first, last = grid.cell(steps[0][0]), grid.cell(steps[-1][1])
        lines.append(_scaled((first.col, first.row, last.col, last.row), middle, size))
    return lines


def _scaled(line: Quad, middle: float, size: int) -> Quad:
    x0, y0, x1, y1 = (middle + value * size for value in line)
    return x0, y0, x1, y1
