"""Find where the straight lines of an element lie. A point is the complex number x + yj."""

import re
from cmath import isfinite, rect
from collections.abc import Iterator
from itertools import pairwise
from math import radians, tau
from reprlib import repr as brief
from typing import NamedTuple, TypeAlias

from ..._errors import FormatError
from .document import Element

NUMBER = r"[-+]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?"
_FUNCTION = rf"[\s,]*+([a-z]++)\s*+\(((?:[\s,]*+{NUMBER}(?:px|deg)?)++)\s*+\)"

# A transform is where it puts the origin, and where it puts the unit steps along x and y.
Transform: TypeAlias = tuple[complex, complex, complex]
IDENTITY: Transform = 0j, 1, 1j
NOWHERE: Transform = 0j, 0j, 0j  # It shrinks a shape to nothing, if we cannot tell where it lies.
Segment: TypeAlias = tuple[complex, complex]
ROUND = {"circle", "ellipse"}
_CURVES = {"C": 6, "S": 4, "Q": 4, "T": 2, "A": 7}  # How many numbers each takes.


class Bounds(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: list[complex], margin: float = 0) -> "Bounds":
        xs, ys = [point.real for point in points], [point.imag for point in points]
        return cls(min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin)

    def holds(self, point: complex, slack: float) -> bool:
        return (
            self.left - slack <= point.real <= self.right + slack
            and self.top - slack <= point.imag <= self.bottom + slack
        )


def _numbers(text: str) -> list[float]:
    return list(map(float, re.findall(NUMBER, text)))


def transformed(transform: Transform, text: str) -> Transform:
    """Add a list such as "scale(2) rotate(90)". Raises ValueError if it is not understood."""
    if text in ("", "none"):
        return transform
    if not re.fullmatch(rf"(?:{_FUNCTION})*+\s*", text := text.lower()):
        raise ValueError(text)
    for name, given in re.findall(_FUNCTION, text):
        own: Transform
        match name, _numbers(given):
            case "translate", [x, *y] if len(y) < 2:
                own = complex(x, *y), 1, 1j
            case "scale", [x, *y] if len(y) < 2:
                own = 0j, x, (y[0] if y else x) * 1j
            case "matrix", [a, b, c, d, e, f]:
                own = complex(e, f), complex(a, b), complex(c, d)
            case "rotate", [angle, *about] if isfinite(angle) and len(about) in (0, 2):
                turn, centre = rect(1, radians(angle)), complex(*about)
                own = centre * (1 - turn), turn, turn * 1j
            case _:
                raise ValueError(text)
        linear = (0j, transform[1], transform[2])
        transform = placed(transform, own[0]), placed(linear, own[1]), placed(linear, own[2])
    return transform


def placed(transform: Transform, point: complex) -> complex:
    return transform[0] + point.real * transform[1] + point.imag * transform[2]


def rectangle_of(element: Element, transform: Transform) -> Bounds | None:
    """The bounds of an element, if it is an upright rectangle."""
    try:
        points = [placed(transform, end) for segment in segments(element) for end in segment]
    except FormatError:
        return None
    corners = {(round(point.real, 3), round(point.imag, 3)) for point in points}
    xs, ys = {x for x, _ in corners}, {y for _, y in corners}
    return Bounds.around(points) if (len(corners), len(xs), len(ys)) == (4, 2, 2) else None


def outline(element: Element, transform: Transform) -> list[Segment]:
    """Roughly the edges of what an element fills. Each part of a path is closed."""
    parts: list[list[complex]] = []
    for one, other in segments(element, roughly=True):
        if not parts or parts[-1][-1] != one:
            parts.append([one])
        parts[-1].append(other)
    closed = ([placed(transform, corner) for corner in (*part, part[0])] for part in parts)
    return [edge for corners in closed for edge in pairwise(corners)]


def point(element: Element, x: str, y: str) -> complex:
    """The point that two attributes give."""
    return complex(_number(element, x), _number(element, y))


def _number(element: Element, name: str) -> float:
    text = element.attributes.get(name, "0")
    try:
        return float(text.removesuffix("px"))
    except ValueError:
        raise element.error(
            f"{name} is {brief(text)}, but only plain numbers and px are read, and no other unit "
            "such as mm, cm or %; write the lengths without units, or export the maze as PNG "
            "and load that"
        ) from None


def segments(element: Element, *, roughly: bool = False) -> Iterator[Segment]:
    """The straight pieces of an outline. A curve is an error, unless rough pieces will do."""
    tag, given = element.tag, element.attributes
    if tag == "line":
        yield point(element, "x1", "y1"), point(element, "x2", "y2")
    elif tag in ROUND:
        radii = point(element, "r", "r") if tag == "circle" else point(element, "rx", "ry")
        oval = point(element, "cx", "cy"), complex(radii.real), radii.imag * 1j
        yield from pairwise(placed(oval, rect(1, tau * step / 24)) for step in range(25))
    elif tag == "rect":
        corner, size = point(element, "x", "y"), point(element, "width", "height")
        yield from pairwise(corner + by for by in (0, size.real, size, size.imag * 1j, 0))
    else:
        path = given.get("d", "") if tag == "path" else f"M{given.get('points', '')}"
        yield from _path(path + "Z" * (tag == "polygon"), element, roughly)


def _path(path: str, element: Element, roughly: bool) -> Iterator[Segment]:
    here = first = 0j
    for letter, given in re.findall("([A-DF-Za-df-z])([^A-DF-Za-df-z]*)", path):
        command, numbers = letter.upper(), _numbers(given)
        if roughly and (count := _CURVES.get(command)):  # Go straight to the end of each curve.
            command = "L"
            numbers = [n for at, n in enumerate(numbers) if at % count >= count - 2]
        if command not in "MLHVZ":
            raise element.error("a wall here is curved; only mazes of square cells are read")
        pairs = map(complex, numbers[::2], numbers[1::2]) if command in "ML" else numbers
        for count, value in enumerate([first] if command == "Z" else pairs):
            there = value * 1j if command == "V" else value
            if command != "Z":
                kept = {"H": here.imag * 1j, "V": here.real}.get(command, 0)
                there += here if letter.islower() else kept
            if command == "M" and not count:
                first = there
            else:
                yield here, there
            here = there
