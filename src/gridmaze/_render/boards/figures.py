"""The stamps of the walker, the ends and other marks. They differ in shape as well as in colour."""

from collections.abc import Mapping, Sequence
from math import cos, sin, tau

from ..._geometry import DELTAS, OPPOSITE, Cell
from ..._grid import Grid
from ..output.shapes import Boxes, Point, Polygons, Stamp, StampShape, Strokes, moved
from ..style import FLOOR, FRONTIER_FILL, GOAL, MUTED, PATH, START, TRAIL, WALKER, WALL

# Outlines, as shares of a cell. Each point is so far ahead of the centre, and so far to the right.
_WALKER = ((0.36, 0.0), (-0.28, 0.28), (-0.13, 0.0), (-0.28, -0.28))
_TO_PARENT = ((0.58, 0.0), (0.42, 0.1), (0.42, -0.1))
_HALF_ARROW = ((0.02, 0.36), (0.02, 0.1), (-0.5, 0.1))
_ARROW = ((0.5, 0), *_HALF_ARROW, *((ahead, -right) for ahead, right in reversed(_HALF_ARROW)))
_HALO = 1.35  # A larger arrow in the floor's colour separates the walker from what is under it.
SMALLEST = 14  # In a large maze, figures are drawn as if cells were this many pixels.
LEAST_REACH = 6  # Such a figure reaches this many pixels from the centre of its cell.
_MOST_GOALS = 5_000


def disc(ink: int, diameter: float, at: Point = (0, 0)) -> Strokes:
    return Strokes(ink, diameter, [(*at, *at)])


def square(ink: int, side: float) -> Boxes:
    return Boxes(ink, [(-side / 2, -side / 2, side, side)])


def frame(ink: int, side: float, line: int) -> Boxes:
    """The outline of a square."""
    near, far = -side / 2, side / 2 - line
    across = [(near, y, side, line) for y in (near, far)]
    return Boxes(ink, across + [(x, near, line, side) for x in (near, far)])


def turned(ink: int, outline: Sequence[Point], down: float, across: float, size: float) -> Polygons:
    """An outline that points `down` and `across`, in a cell of `size` pixels."""
    points = [
        (size * (ahead * across - right * down), size * (ahead * down + right * across))
        for ahead, right in outline
    ]
    return Polygons(ink, [points])


def arrow(ink: int, delta: tuple[int, int], length: float) -> Polygons:
    return turned(ink, _ARROW, *delta, length)


def line_width(ink: int, size: float) -> float:
    return max(2, 0.26 * size) if ink == PATH else max(1, 0.13 * size)


def start(size: float) -> Stamp:
    return Stamp([disc(START, 0.74 * size)], ["start"])


def goal(size: float) -> Stamp:
    return Stamp([square(GOAL, round(0.7 * size))], ["goal"])


def start_outline(size: float) -> Stamp:
    """The rim of the start's disc, which stays in view when the frontier covers the rest."""
    circle = [(cos(tau * n / 24), sin(tau * n / 24)) for n in range(25)]
    ring = [*((0.37 * x, 0.37 * y) for x, y in circle), *((0.3 * x, -0.3 * y) for x, y in circle)]
    return Stamp([turned(START, ring, 0, 1, size)])


def goal_outline(size: float) -> Stamp:
    return Stamp([frame(GOAL, round(0.7 * size), max(1, round(size / 14)))])


def way_in(direction: int, size: float) -> Stamp:
    return Stamp([_door_arrow(START, direction, direction, size)], ["way in"])


def way_out(direction: int, size: float) -> Stamp:
    return Stamp([_door_arrow(GOAL, direction, OPPOSITE[direction], size)], ["way out"])


def _door_arrow(ink: int, direction: int, inwards: int, size: float) -> StampShape:
    """An arrow in the cell of a door. In a small cell it reaches into the next ones."""
    (down, across), length = DELTAS[inwards], max(0.72 * size, SMALLEST)
    shift = max(0, (length - size) / 2)
    return moved(arrow(ink, DELTAS[direction], length), (shift * across, shift * down))


def _on_side(
    direction: int, distance: float, shapes: Sequence[Polygons | Strokes], *symbols: str
) -> Stamp:
    down, across = DELTAS[direction]
    return Stamp([moved(shape, (across * distance, down * distance)) for shape in shapes], symbols)


def _along_side(ink: int, width: float, direction: int, size: float) -> Strokes:
    x, y = (size / 2 * n for n in DELTAS[direction])
    return Strokes(ink, width, [(-x, -y, x, y)])


def shut_side(direction: int, size: float) -> Stamp:
    return _on_side(direction, size / 2, [_along_side(WALL, max(1, size / 12), direction, size)])


def one_way(direction: int, size: float) -> Stamp:
    delta, length = DELTAS[direction], max(0.48 * size, SMALLEST)
    shapes = (
        _along_side(MUTED, 1, direction, size),
        arrow(FLOOR, delta, length * _HALO),
        arrow(WALL, delta, length),
    )
    return _on_side(direction, size / 2, shapes, "one-way")


def bump(direction: int, size: float) -> Stamp:
    """A cross, against the side that the walker ran into."""
    reach, width = max(2.5, 0.085 * size), max(1.5, 0.06 * size)
    cross = [(-reach, -reach, reach, reach), (-reach, reach, reach, -reach)]
    shapes = Strokes(FLOOR, width + 2, cross), Strokes(GOAL, width, cross)
    return _on_side(direction, max(0, size / 2 - reach), shapes, "bump")


def end_tables(grid: Grid, doors: Mapping[Cell, int]) -> dict[str, dict[int, int]]:
    """An end with a door gets an arrow and no other mark. `doors` gives each door's direction."""
    goals = [cell for cell in sorted(grid.goals) if cell not in doors]
    goals = goals[:: 1 + len(goals) // _MOST_GOALS]
    starts = [grid.start] if grid.start else []
    return {
        "goals": dict.fromkeys(map(grid.index, goals), True),
        "start": {grid.index(cell): True for cell in starts if cell not in doors},
        "way in": {grid.index(cell): OPPOSITE[doors[cell]] for cell in starts if cell in doors},
        "way out": {grid.index(cell): doors[cell] for cell in sorted(grid.goals & doors.keys())},
    }


def frontier(side: float, has_frame: bool = True) -> Stamp:
    fill = square(FRONTIER_FILL, side)
    return Stamp([fill, frame(TRAIL, side, 1)] if has_frame else [fill], ["frontier"])


def current(size: float, has_halo: bool) -> Stamp:
    """With a halo, the frame shows on a solid cell too."""
    side, line = round(max(0.88 * size, 0.7 * SMALLEST)), max(2, round(size / 15))
    shapes = [frame(FLOOR, side + 2, line + 2)] * has_halo + [frame(WALKER, side, line)]
    return Stamp(shapes, ["current"])


def parent(offset: tuple[int, int], size: float, ink: int = MUTED) -> Stamp:
    """An arrowhead on the edge of a cell, towards a cell so many rows and columns away."""
    down, across = offset
    far = max(abs(down), abs(across))
    return Stamp([turned(ink, _TO_PARENT, down / far, across / far, size)], ["parent"])


def walker(direction: int, size: float) -> Stamp:
    size, (down, across) = max(size, SMALLEST), DELTAS[direction]
    halo = turned(FLOOR, _WALKER, down, across, size * _HALO)
    return Stamp([halo, turned(WALKER, _WALKER, down, across, size)], ["walker"])
