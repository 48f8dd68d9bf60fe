"""Shapes as rows of pixels, one byte of ink each."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import ceil, floor, hypot, sqrt

from ..._base.png import Rgb
from ..._grid import Bytes
from ..colours import blend
from ..wording import CHAR_SHARE, columns
from . import stroke_font
from .shapes import (
    CHAR_WIDTH,
    Bitmap,
    Boxes,
    Dashes,
    Drawing,
    Group,
    Labels,
    Point,
    Polygons,
    Quad,
    Shape,
    Strokes,
    Text,
)
from .typefaces import Typeface


class Palette(dict[tuple[int, int, int], int]):
    """The ink for one ink partly covered by another. It adds blends until there are 256 inks."""

    def __init__(self, inks: list[Rgb]) -> None:
        self.inks = inks.copy()

    def __missing__(self, key: tuple[int, int, int]) -> int:
        under, over, level = key
        colour = blend(self.inks[under], self.inks[over], level / stroke_font.LEVELS)
        if colour not in self.inks and len(self.inks) < 256:
            self.inks.append(colour)
        rough = over if 2 * level >= stroke_font.LEVELS else under
        self[key] = ink = self.inks.index(colour) if colour in self.inks else rough
        return ink


def paint(
    drawing: Drawing, palette: Palette, typeface: Typeface, scale: int = 1
) -> list[bytearray]:
    canvas = _Canvas(drawing.width * scale, drawing.height * scale, scale, palette, typeface)
    canvas.draw(Group((0, 0), drawing.shapes), 0, 0)
    return canvas.rows


def enlarge(rows: Iterable[Bytes], zoom: int) -> list[bytearray]:
    enlarged = []
    for row in rows:
        wide = bytearray(len(row) * zoom)
        for offset in range(zoom):
            wide[offset::zoom] = row
        enlarged += [wide] * zoom
    return enlarged


def _dashes(shape: Dashes) -> Iterator[Quad]:
    dash, gap = shape.pattern
    for x0, y0, x1, y1 in shape.lines:
        length = hypot(x1 - x0, y1 - y0)
        for number in range(ceil(length / (dash + gap))):
            first = number * (dash + gap) / length
            last, dx, dy = min(1, first + dash / length), x1 - x0, y1 - y0
            yield x0 + first * dx, y0 + first * dy, x0 + last * dx, y0 + last * dy


def _nearest(value: float) -> int:
    return floor(value + 0.5)  # round() sends halves to even numbers, which makes widths uneven.


class _Canvas:
    def __init__(
        self, width: int, height: int, scale: int, palette: Palette, typeface: Typeface
    ) -> None:
        self.width, self.scale, self.palette, self.typeface = width, scale, palette, typeface
        self.rows = [bytearray(width) for _ in range(height)]

    def draw(self, shape: Shape, left: float, top: float) -> None:
        def place(x: float, y: float) -> Point:
            return (left + x) * self.scale, (top + y) * self.scale

        def placed(lines: Sequence[Quad]) -> list[Quad]:
            return [(*place(x0, y0), *place(x1, y1)) for x0, y0, x1, y1 in lines]

        if isinstance(shape, Group):
            for part in shape.shapes:
                self.draw(part, left + shape.at[0], top + shape.at[1])
        elif isinstance(shape, Bitmap):
            x, y = map(_nearest, place(0, 0))
            for row, pixels in zip(self.rows[y:], enlarge(shape.rows, self.scale), strict=False):
                row[x : x + len(pixels)] = pixels
        elif isinstance(shape, Boxes):
            for corners in placed([(x, y, x + w, y + h) for x, y, w, h in shape.boxes]):
                self.box(shape.ink, *map(_nearest, corners))
        elif isinstance(shape, Strokes):
            self.strokes(shape.ink, _nearest(shape.width * self.scale), placed(shape.lines))
        elif isinstance(shape, Dashes):
            self.draw(Strokes(shape.ink, shape.width, list(_dashes(shape))), left, top)
        elif isinstance(shape, Polygons):
            for outline in shape.outlines:
                self.polygon(shape.ink, [place(*point) for point in outline])
        elif isinstance(shape, Labels):
            advance = CHAR_SHARE * shape.size
            for across, down, text in shape.labels:
                at = place(across - advance * (columns(text) - 0.3) / 2, down + 0.33 * shape.size)
                self.text(shape, at, text, shape.size, advance)
        else:
            self.text(shape, place(shape.at[0] + 1, shape.at[1] + 12), shape.text, 13, CHAR_WIDTH)

    def text(self, shape: Labels | Text, at: Point, text: str, size: int, advance: float) -> None:
        ink, bold, is_centred = shape.ink, shape.bold, isinstance(shape, Labels)
        rows, palette, baseline, scale = self.rows, self.palette, floor(at[1]), self.scale
        pieces = self.typeface.write(text, at[0], size * scale, advance * scale, bold, is_centred)
        for left, pixels in pieces:
            for x, y, level in pixels:
                if 0 <= (x := x + left) < self.width and 0 <= (y := y + baseline) < len(rows):
                    rows[y][x] = palette[rows[y][x], ink, level]

    def box(self, ink: int, x0: int, y0: int, x1: int, y1: int) -> None:
        x0, x1 = max(x0, 0), min(x1, self.width)
        if x0 < x1:
            pixels = bytes([ink]) * (x1 - x0)
            for row in self.rows[max(y0, 0) : max(y1, 0)]:
                row[x0:x1] = pixels

    def strokes(self, ink: int, width: int, lines: Sequence[Quad]) -> None:
        """A line is a disc at each end, and a box or a polygon between them."""
        radius, half = width / 2, width // 2
        insets = [
            _nearest(radius - sqrt(radius**2 - (y + 0.5 - radius) ** 2)) for y in range(width)
        ]
        for line in lines:
            x0, y0, x1, y1 = (_nearest(value - radius) for value in line)
            for x, y in {(x0, y0), (x1, y1)}:
                for down, inset in enumerate(insets):
                    self.box(ink, x + inset, y + down, x + width - inset, y + down + 1)
            if y0 == y1:
                self.box(ink, min(x0, x1) + half, y0, max(x0, x1) + half, y0 + width)
            elif x0 == x1:
                self.box(ink, x0, min(y0, y1) + half, x0 + width, max(y0, y1) + half)
            else:
                share = radius / hypot(x1 - x0, y1 - y0)
                dx, dy = (y1 - y0) * share, (x0 - x1) * share
                one_edge = [(x0 + dx, y0 + dy), (x1 + dx, y1 + dy)]
                other_edge = [(x1 - dx, y1 - dy), (x0 - dx, y0 - dy)]
                self.polygon(ink, [(x + radius, y + radius) for x, y in one_edge + other_edge])

    def polygon(self, ink: int, points: list[Point]) -> None:
        edges = list(pairwise([*points, points[0]]))
        for row in range(floor(min(y for _, y in points)), ceil(max(y for _, y in points))):
            level = row + 0.5
            crossings = sorted(
                _nearest(x0 + (x1 - x0) * (level - y0) / (y1 - y0))
                for (x0, y0), (x1, y1) in edges
                if (y0 <= level) != (y1 <= level)
            )
            for enter, leave in zip(crossings[::2], crossings[1::2], strict=True):
                self.box(ink, enter, row, leave, row + 1)
