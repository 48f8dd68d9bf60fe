"""The stamps of the walker, the ends and a search. They differ in shape as well as in colour."""

from collections.abc import Collection, Sequence

from .._geometry import DELTAS
from .._grid import Grid
from .shapes import Boxes, Point, Polygons, Stamp, Strokes
from .style import FLOOR, FRONTIER_FILL, GOAL, MUTED, START, TRAIL, WALKER

# Outlines, as shares of a cell. Each point is so far ahead of the centre, and so far to the right.
_WALKER = ((0.36, 0.0), (-0.28, 0.28), (-0.13, 0.0), (-0.28, -0.28))
_TO_PARENT = ((0.58, 0.0), (0.42, 0.1), (0.42, -0.1))
_HALO = 1.35  # A larger arrow in the floor's colour separates the walker from what is under it.
SMALLEST = 14  # In a large maze, figures are drawn as if cells were this many pixels.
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


def start(size: float) -> Stamp:
    return Stamp([disc(START, 0.74 * size)], ["start"])


def goal(size: float) -> Stamp:
    return Stamp([square(GOAL, round(0.7 * size))], ["goal"])


def end_tables(grid: Grid, doors: Collection[tuple[int, int]]) -> dict[str, dict[int, bool]]:
    """The ends to mark, which are those that have no door."""
    goals = [cell for cell in sorted(grid.goals) if cell not in doors]
    goals = goals[:: 1 + len(goals) // _MOST_GOALS]
    return {
        "goals": dict.fromkeys(map(grid.index, goals), True),
        "start": {grid.index(grid.start): True} if grid.start and grid.start not in doors else {},
    }


def frontier(side: float, has_frame: bool = True) -> Stamp:
    return Stamp(
        [square(FRONTIER_FILL, side), frame(TRAIL, side, 1)][: 1 + has_frame], ["frontier"]
    )


def current(size: float) -> Stamp:
    side, line = round(max(0.88 * size, 0.7 * SMALLEST)), max(2, round(size / 15))
    return Stamp([frame(WALKER, side, line)], ["current"])


def parent(offset: tuple[int, int], size: float) -> Stamp:
    """An arrowhead on the edge of a cell, towards a cell so many rows and columns away."""
    down, across = offset
    far = max(abs(down), abs(across))
    return Stamp([turned(MUTED, _TO_PARENT, down / far, across / far, size)], ["parent"])


def walker(direction: int, size: float) -> Stamp:
    size, (down, across) = max(size, SMALLEST), DELTAS[direction]
    halo = turned(FLOOR, _WALKER, down, across, size * _HALO)
    return Stamp([halo, turned(WALKER, _WALKER, down, across, size)], ["walker"])
