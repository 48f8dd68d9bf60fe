"""The walker and the ends. They differ in shape as well as in colour."""

from .._geometry import DELTAS
from .scene import Scene
from .shapes import Boxes, Point, Polygon, Shape, Strokes
from .style import FLOOR, GOAL, START, WALKER

# The walker's arrowhead, in cells: so far ahead of the centre, and so far to the right.
ARROW = ((0.36, 0.0), (-0.28, 0.28), (-0.13, 0.0), (-0.28, -0.28))
HALO = 1.35  # A larger arrow in the floor's colour sets it off from whatever it stands on.
SMALLEST = 14  # In a large maze, figures are drawn as if cells were this many pixels.
_MOST_GOALS = 5_000


def start(centre: Point, size: float) -> Shape:
    return Strokes(START, 0.74 * size, [(*centre, *centre)])


def goals(centres: list[Point], size: float) -> Shape:
    side = round(0.7 * size)
    return Boxes(GOAL, [(x - side / 2, y - side / 2, side, side) for x, y in centres])


def ends(scene: Scene, origin: float, pitch: float, size: float) -> list[Shape]:
    def centre(cell: tuple[int, int]) -> Point:
        return origin + (cell[1] + 0.5) * pitch, origin + (cell[0] + 0.5) * pitch

    cells, first = sorted(scene.grid.goals), scene.grid.start
    shapes = [goals(list(map(centre, cells[:: 1 + len(cells) // _MOST_GOALS])), size)]
    return [*shapes, start(centre(first), size)] if first else shapes


def walker(scene: Scene, origin: float, pitch: float, size: float) -> list[Shape]:
    if scene.walker is None:
        return []
    row, col = scene.grid.cell(scene.walker[0])
    x, y = origin + (col + 0.5) * pitch, origin + (row + 0.5) * pitch
    down, across = DELTAS[scene.walker[1]]
    turned = [
        (ahead * across - right * down, ahead * down + right * across) for ahead, right in ARROW
    ]
    return [
        Polygon(ink, [(x + dx * scale, y + dy * scale) for dx, dy in turned])
        for ink, scale in ((FLOOR, size * HALO), (WALKER, size))
    ]
