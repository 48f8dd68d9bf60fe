"""The few shapes that every picture is made of. Sizes are in pixels, and colours are inks."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias

from ..._grid import Bytes

Point: TypeAlias = tuple[float, float]
Quad: TypeAlias = tuple[float, float, float, float]

CHAR_WIDTH, LINE_HEIGHT = 8, 18


class Boxes(NamedTuple):
    """Filled rectangles."""

    ink: int
    boxes: Sequence[Quad]  # Each is x, y, width and height.


class Strokes(NamedTuple):
    """Straight lines."""

    ink: int
    width: float
    lines: Sequence[Quad]  # Each is x, y, x, y. The ends are round, so no length is a disc.


class Dashes(NamedTuple):
    """Straight dashed lines."""

    ink: int
    width: float
    pattern: tuple[float, float]  # The length of a dash, and of a gap.
    lines: Sequence[Quad]


class Polygons(NamedTuple):
    """Filled shapes with straight edges."""

    ink: int
    outlines: Sequence[Sequence[Point]]


class Labels(NamedTuple):
    """Short texts in cells."""

    ink: int
    size: int
    bold: bool
    labels: Sequence[tuple[float, float, str]]  # Each text is centred on its x and y.


class Text(NamedTuple):
    """One line of a caption, a key or a table."""

    ink: int
    at: Point  # The top left of a line of fixed-width characters.
    text: str
    bold: bool = False


class Bitmap(NamedTuple):
    """Rows of pixels, each of which is an ink."""

    rows: Sequence[Bytes]


class Group(NamedTuple):
    """Shapes whose positions are measured from `at`."""

    at: Point
    shapes: "Sequence[Shape]"


# The last field of each of these is a list of parts. painter.js can draw them too.
StampShape: TypeAlias = Boxes | Strokes | Dashes | Polygons | Labels
Shape: TypeAlias = StampShape | Text | Bitmap | Group


class Drawing(NamedTuple):
    """A whole picture as shapes. `label` describes it for a screen reader."""

    width: int
    height: int
    shapes: Sequence[Shape]
    label: str = ""


class Stamp(NamedTuple):
    """Shapes around the centre of a cell, and the symbols among them that a key explains."""

    shapes: Sequence[StampShape]
    symbols: Sequence[str] = ()


def repeated(shape: StampShape, points: Iterable[Point]) -> list[Any]:
    """The parts of a shape, moved to each of the points."""
    if isinstance(shape, Boxes):
        return [(x + a, y + b, w, h) for x, y in points for a, b, w, h in shape.boxes]
    if isinstance(shape, Strokes | Dashes):
        return [(x + a, y + b, x + c, y + d) for x, y in points for a, b, c, d in shape.lines]
    if isinstance(shape, Labels):
        return [(x + a, y + b, text) for x, y in points for a, b, text in shape.labels]
    return [[(x + a, y + b) for a, b in each] for x, y in points for each in shape.outlines]


def moved(shape: StampShape, by: Point) -> StampShape:
    kind: Callable[..., StampShape] = type(shape)
    return kind(*shape[:-1], tuple(repeated(shape, [by])))
