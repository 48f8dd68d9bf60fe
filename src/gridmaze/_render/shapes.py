"""The few shapes that every picture is made of. Sizes are in pixels, and colours are inks."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from .._grid import Bytes

Point: TypeAlias = tuple[float, float]
Quad: TypeAlias = tuple[float, float, float, float]

CHAR_WIDTH, LINE_HEIGHT = 8, 18
LEGIBLE = 18  # Pixels a cell, from which labels, numbers and parents are shown.


class Boxes(NamedTuple):
    ink: int
    boxes: Sequence[Quad]  # x, y, width, height


class Strokes(NamedTuple):
    ink: int
    width: float
    lines: Sequence[Quad]  # From x, y to x, y, with round ends. A line of no length is a disc.


class Polygons(NamedTuple):
    ink: int
    outlines: Sequence[Sequence[Point]]


class Labels(NamedTuple):
    ink: int
    size: int
    bold: bool
    labels: Sequence[tuple[float, float, str]]  # Each text is centred on its x and y.


class Text(NamedTuple):
    ink: int
    at: Point  # The top left of a line of fixed-width characters.
    text: str
    bold: bool = False


class Bitmap(NamedTuple):
    at: Point
    rows: Sequence[Bytes]


class Group(NamedTuple):
    at: Point
    shapes: "Sequence[Shape]"


Shape: TypeAlias = Boxes | Strokes | Polygons | Labels | Text | Bitmap | Group


class Drawing(NamedTuple):
    width: int
    height: int
    shapes: Sequence[Shape]
    label: str = ""


class Board(NamedTuple):
    """A drawn maze, and where its cells are: cell (0, 0) spans `pitch` pixels from `origin`."""

    drawing: Drawing
    origin: float
    pitch: float
    thinned: int = 1  # It shows one row and one column in this many.
    zoom: int = 0  # In an overview, the pixels a dot.

    @property
    def is_legible(self) -> bool:
        return not self.zoom and self.pitch >= LEGIBLE
