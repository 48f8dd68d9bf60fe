"""The walker, the ends and the marks of a search. They differ in shape as well as in colour."""

from collections.abc import Container, Sequence

from .._geometry import DELTAS, Cell
from .._grid import Grid
from .scene import Scene
from .shapes import Boxes, Point, Polygons, Quad, Shape, Strokes
from .style import FLOOR, GOAL, START, WALKER

# Outlines, in cells: so far ahead of the centre, and so far to the right.
ARROW = ((0.36, 0.0), (-0.28, 0.28), (-0.13, 0.0), (-0.28, -0.28))
POINTER = ((0.58, 0.0), (0.42, 0.1), (0.42, -0.1))
HALO = 1.35  # A larger arrow in the floor's colour sets it off from whatever it stands on.
SMALLEST = 14  # In a large maze, figures are drawn as if cells were this many pixels.
_MOST_GOALS = 5_000


def start(centre: Point, size: float) -> Shape:
    return Strokes(START, 0.74 * size, [(*centre, *centre)])


def goals(centres: list[Point], size: float) -> Shape:
    side = round(0.7 * size)
    return Boxes(GOAL, [(x - side / 2, y - side / 2, side, side) for x, y in centres])


def _centre(cell: Cell, origin: float, pitch: float) -> Point:
    return origin + (cell.col + 0.5) * pitch, origin + (cell.row + 0.5) * pitch


def ends(grid: Grid, origin: float, pitch: float, size: float, but: Container[Cell]) -> list[Shape]:
    cells = [goal for goal in sorted(grid.goals) if goal not in but]
    cells = cells[:: 1 + len(cells) // _MOST_GOALS]
    shapes = [goals([_centre(cell, origin, pitch) for cell in cells], size)]
    if grid.start and grid.start not in but:
        shapes.append(start(_centre(grid.start, origin, pitch), size))
    return shapes


def frames(ink: int, boxes: Sequence[Quad], line: int) -> Shape:
    sides: list[Quad] = []
    for x, y, width, height in boxes:
        sides += (x, y, width, line), (x, y + height - line, width, line)
        sides += (x, y, line, height), (x + width - line, y, line, height)
    return Boxes(ink, sides)


def ring(pitch: float) -> tuple[int, int]:
    """The side of the frame around the current cell, and how thick it is."""
    return round(max(0.88 * pitch, SMALLEST * 0.7)), max(2, round(pitch / 15))


def current(scene: Scene, origin: float, pitch: float) -> list[Shape]:
    if scene.current is None:
        return []
    (x, y), (side, line) = _centre(scene.grid.cell(scene.current), origin, pitch), ring(pitch)
    return [frames(WALKER, [(x - side / 2, y - side / 2, side, side)], line)]


def _turned(
    outline: Sequence[Point], at: Point, down: float, across: float, size: float
) -> list[Point]:
    return [
        (
            at[0] + size * (ahead * across - right * down),
            at[1] + size * (ahead * down + right * across),
        )
        for ahead, right in outline
    ]


def pointer(centre: Point, down: int, across: int, size: float) -> list[Point]:
    far = max(abs(down), abs(across))
    return _turned(POINTER, centre, down / far, across / far, size)


def walker(scene: Scene, origin: float, pitch: float, size: float) -> list[Shape]:
    if scene.walker is None:
        return []
    centre = _centre(scene.grid.cell(scene.walker[0]), origin, pitch)
    return [
        Polygons(ink, [_turned(ARROW, centre, *DELTAS[scene.walker[1]], scale)])
        for ink, scale in ((FLOOR, size * HALO), (WALKER, size))
    ]
