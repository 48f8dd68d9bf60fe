"""Put the walls of an SVG on an even grid, and check that no other shape covers them."""

from array import array
from cmath import isfinite
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise, product
from math import ceil, floor
from typing import NamedTuple

from ..._errors import FormatError
from ..._grid import Grid, check_size, transposed
from ..._model.building.options import Options
from ..._model.building.sides import from_lines
from .document import REMOVE_IT
from .line_positions import Bounds, Segment, outline, placed, rectangle_of, segments
from .visible_elements import Shape


class _WallLine(NamedTuple):
    """A horizontal or vertical line. For a horizontal one, `place` is its y and the ends are x."""

    place: float
    ends: tuple[float, float]
    number: int  # The number of its shape, counted from 1 in the order of drawing.


class _Axis(NamedTuple):
    """Where the rows, or the columns, lie: the first wall, the size of a cell and their number."""

    first: float
    pitch: float
    cells: int

    def post(self, value: float) -> int:
        """The number of the nearest line of posts."""
        return round((value - self.first) / self.pitch)

    def between(self, low: float, high: float, before: float, after: float) -> range:
        """Each n for which the stretch from post n + `before` to n + `after` is inside."""
        # In this order, min and max also turn a NaN into a number.
        low, high = (
            min(self.cells + 1, max(-1, (v - self.first) / self.pitch)) for v in (low, high)
        )
        last = min(floor(high - after), self.cells - (after > 0.5))
        return range(max(ceil(low - before), 0), last + 1)


def _placed_segments(shape: Shape) -> Iterator[Segment]:
    for one, other in segments(shape.element):
        yield placed(shape.transform, one), placed(shape.transform, other)


def _is_upright(one: complex, other: complex) -> bool:
    """Whether a segment is horizontal or vertical."""
    width, height = abs(one.real - other.real), abs(one.imag - other.imag)
    return isfinite(one - other) and 50 * min(width, height) <= max(width, height)


def _stroke_width(shape: Shape) -> float:
    return float(shape.style.values["stroke-width"] * abs(shape.transform[1]))


class PlacedWalls:
    """The walls on their grid. Each side holds the number of the last shape drawn on it, or 0."""

    def __init__(self, walls: dict[int, Shape]) -> None:
        self.walls = walls
        across, down = self._lines()
        if not (gaps_down := _gaps(across)) or not (gaps_across := _gaps(down)):
            raise FormatError("this SVG draws no walls as lines; export it as PNG, and load that")
        self.rows = rows = _axis(across, down, gaps_down, min(gaps_across))
        self.cols = cols = _axis(down, across, gaps_across, min(gaps_down))
        check_size(rows.cells, cols.cells)
        self.first, self.width = min(walls), min(map(_stroke_width, walls.values()))
        # The vertical sides are stored column by column, so both tables are read in the same way.
        self.tables = [
            (_sides(across, rows, cols), rows, cols),
            (_sides(down, cols, rows), cols, rows),
        ]

    def _lines(self) -> tuple[list[_WallLine], list[_WallLine]]:
        across, down = [], []
        for number, shape in self.walls.items():
            for one, other in _placed_segments(shape):
                if not _is_upright(one, other):
                    message = "a wall here slants; only mazes of square cells are read"
                    raise shape.element.error(message)
                for clip, end in product(shape.clips, (one, other)):
                    if not clip.holds(end, _stroke_width(shape) / 2):
                        raise shape.element.not_understood("a clip-path that cuts this line")
                if abs(one.real - other.real) > abs(one.imag - other.imag):
                    across.append(_WallLine(one.imag, (one.real, other.real), number))
                elif one != other:
                    down.append(_WallLine(one.real, (one.imag, other.imag), number))
        return across, down

    def grid(self, options: Options) -> Grid:
        rows, cols = self.rows.cells, self.cols.cells
        horizontal, by_column = (bytes(map(bool, table)) for table, _, _ in self.tables)
        vertical = transposed(by_column, rows)
        return from_lines(rows, cols, horizontal, vertical, options, "this SVG")

    def is_full(self) -> bool:
        return self.rows.cells * self.cols.cells > 1 and all(all(each[0]) for each in self.tables)

    def would_add_walls(self, shape: Shape) -> bool:
        """Whether a shape has a line on an open side. A frame around the maze does not count."""
        reach = self.width / 2 + self.rows.pitch / 20
        with suppress(FormatError):  # Its size may be given in per cent.
            lines = (Bounds.around(list(ends), reach) for ends in _placed_segments(shape))
            return not self._is_background(shape) and any(0 in self._sides_under(b) for b in lines)
        return False

    def fills_an_open_side(self, shape: Shape) -> bool:
        """Whether what a shape fills lies on an open side, or is a whole cell beside one."""
        if self._is_background(shape):
            return False
        if bounds := rectangle_of(shape.element, shape.transform):
            corners = [complex(*bounds[:2]), complex(*bounds[2:])]
            return 0 in self._sides_under(Bounds.around(corners, self.width + self.rows.pitch / 50))
        # The arrow in a door may be wide, and a line that is not closed is filled by default.
        with suppress(FormatError):  # Its size may be given in per cent.
            is_line = shape.style.stroke not in ("none", "")
            inside = self._sides_inside(outline(shape.element, shape.transform), with_outer=False)
            return not is_line and 0 in inside
        return False

    def is_bar_on_an_open_side(self, shape: Shape) -> bool:
        """Whether it is a thin rectangle that lies along an open side."""
        if not (bounds := rectangle_of(shape.element, shape.transform)):
            return False
        across = (bounds.right - bounds.left) / self.cols.pitch
        down = (bounds.bottom - bounds.top) / self.rows.pitch
        return (
            min(across, down) < 0.35 and max(across, down) > 0.7 and self.fills_an_open_side(shape)
        )

    def _is_background(self, shape: Shape) -> bool:
        """Whether it is a rectangle around the whole maze."""
        bounds, rows, cols = rectangle_of(shape.element, shape.transform), self.rows, self.cols
        first = complex(cols.first, rows.first)
        last = first + complex(cols.cells * cols.pitch, rows.cells * rows.pitch)
        return bool(bounds and all(bounds.holds(end, rows.pitch / 2) for end in (first, last)))

    def refuse_if_it_covers_a_wall(self, number: int, shape: Shape) -> None:
        for bounds in self._painted(shape) if number > self.first else ():
            if any(0 < drawn < number for drawn in self._sides_under(bounds)):
                cause = f"<{shape.element.tag}> is painted over a wall, so it may open a passage"
                raise shape.element.error(f"this {cause}; {REMOVE_IT}")

    def _painted(self, shape: Shape) -> Iterator[Bounds]:
        """The upright rectangles that a shape covers, with its fill or with its lines."""
        if shape.doubt:
            return
        bounds = rectangle_of(shape.element, shape.transform) if shape.style.is_filled else None
        if bounds and not self._is_background(shape):
            yield bounds
        if shape.element.tag != "rect":
            yield from self._stroked(shape)

    def _stroked(self, shape: Shape) -> Iterator[Bounds]:
        """The upright lines of a shape, if they are wide enough to hide a wall."""
        is_line = shape.style.stroke not in ("none", "")
        if is_line and (width := _stroke_width(shape)) >= self.width:
            with suppress(FormatError):  # It may be curved.
                for ends in _placed_segments(shape):
                    if _is_upright(*ends):
                        yield Bounds.around(list(ends), width / 2)

    def may_cover_a_wall(self, number: int, shape: Shape, colours: set[str]) -> bool:
        """A rough check for any shape. Paint in one of the walls' `colours` opens no passage."""
        if number < self.first or self._is_background(shape):
            return False
        under: list[int] = []
        if shape.style.stroke not in colours:
            under += (side for bounds in self._stroked(shape) for side in self._sides_under(bounds))
        if shape.style.is_filled and shape.style.values["fill"][0] not in colours:
            with suppress(FormatError):  # Its size may be given in per cent.
                under += self._sides_inside(outline(shape.element, shape.transform))
        return any(0 < drawn < number for drawn in under)

    def _sides_inside(self, edges: list[Segment], *, with_outer: bool = True) -> Iterator[int]:
        """What is drawn on each side whose middle half lies inside an outline."""
        mirrored = [(complex(a.imag, a.real), complex(b.imag, b.real)) for a, b in edges]
        for (table, lines, along), each in zip(self.tables, (edges, mirrored), strict=True):
            half = min(0.5, 0.45 * self.width / lines.pitch)
            both_faces = _inside(each, lines, along, -half) & _inside(each, lines, along, half)
            inner = range(along.cells, len(table) - along.cells)
            yield from (table[side] for side in both_faces if with_outer or side in inner)

    def _sides_under(self, bounds: Bounds) -> Iterator[int]:
        """What is drawn on each side whose middle half lies inside the bounds."""
        xs, ys = (bounds.left, bounds.right), (bounds.top, bounds.bottom)
        spans = (ys, xs), (xs, ys)
        for (table, lines, along), (places, ends) in zip(self.tables, spans, strict=True):
            half = min(0.5, 0.45 * self.width / lines.pitch)
            sides = along.between(*ends, 0.25, 0.75)
            for line in lines.between(*places, -half, half) if sides else ():
                yield from table[line * along.cells + sides.start : line * along.cells + sides.stop]


def _inside(edges: list[Segment], lines: _Axis, along: _Axis, shift: float) -> set[int]:
    """The horizontal sides whose middle half is inside an outline, if moved down by `shift` cells.

    Along a line, the inside lies between the first and the second crossing of the outline, between
    the third and the fourth, and so on.
    """
    crossings = defaultdict(list)
    for one, other in edges:
        top, bottom = sorted([one.imag, other.imag])
        for line in lines.between(top, bottom, shift + 0.01, shift - 0.01):
            if top <= (y := lines.first + (line + shift) * lines.pitch) < bottom:
                share = (y - one.imag) / (other.imag - one.imag)
                crossings[line].append(one.real + share * (other.real - one.real))
    return {
        line * along.cells + side
        for line, places in crossings.items()
        for left, right in list(pairwise(sorted(places)))[::2]
        for side in along.between(left, right, 0.25, 0.75)
    }


def _sides(walls: list[_WallLine], lines: _Axis, along: _Axis) -> "array[int]":
    table = array("I", [0]) * ((lines.cells + 1) * along.cells)
    for place, ends, number in walls:
        low, high = sorted(lines.post(place) * along.cells + along.post(end) for end in ends)
        table[low:high] = array("I", [number]) * (high - low)
    return table


def _gaps(walls: list[_WallLine]) -> list[float]:
    """The distances between neighbouring places of walls. Tiny ones are only rounding errors."""
    gaps = [b - a for a, b in pairwise(sorted({wall.place for wall in walls}))]
    least = min(max(gaps, default=0) / 20, 0.05)
    return [gap for gap in gaps if gap > least] if isfinite(sum(gaps)) else []


def _axis(
    walls: list[_WallLine], crossing: list[_WallLine], gaps: list[float], square: float
) -> _Axis:
    """The even rows, or columns, on which the walls lie and the crossing walls end."""
    places, ends = {wall.place for wall in walls}, {end for wall in crossing for end in wall.ends}
    first, span = min(places), max(places) - min(places)

    def fits(values: set[float], count: int, slack: float) -> bool:
        steps = ((value - first) / span * count for value in values)
        return all(-slack <= n <= count + slack and abs(n - round(n)) <= slack for n in steps)

    # A few lines do not show how large a cell is, so then it is taken to be square if it can be.
    for guess in [min(gaps), square] if len(gaps) > 2 else sorted([min(gaps), square]):
        count = sum(round(min(gap / guess, 1e15)) for gap in gaps)
        # The ends of walls may overshoot, to fill corners.
        if count and fits(places, count, 0.1) and fits(ends, count, 0.3):
            return _Axis(first, span / count, count)
    raise FormatError("this SVG's lines are not on an even grid; export it as PNG, and load that")
