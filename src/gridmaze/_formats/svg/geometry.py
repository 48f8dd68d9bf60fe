"""Where an element's straight lines lie."""

import re
from cmath import isfinite, rect
from collections.abc import Iterator
from itertools import pairwise
from math import radians
from typing import NamedTuple, TypeAlias

from ..._errors import FormatError

_NUMBER = r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"

# A point is x + yj. A frame is where its origin lies, and where its x and y axes point.
Transform: TypeAlias = tuple[complex, complex, complex]
Segment: TypeAlias = tuple[complex, complex]


class Element(NamedTuple):
    tag: str
    attributes: dict[str, str]
    parent: int
    line: int


def _numbers(text: str) -> list[float]:
    return list(map(float, re.findall(_NUMBER, text)))


def transformed(transform: Transform, element: Element) -> Transform:
    for name, given in re.findall(
        r"([a-zA-Z]{1,9})\s*\(([^()]*)\)", element.attributes.get("transform", "")
    ):
        own: Transform
        match name, _numbers(given):
            case "translate", [x, *y]:
                own = complex(x, *y[:1]), 1, 1j
            case "scale", [x, *y]:
                own = 0j, x, (y[0] if y else x) * 1j
            case "matrix", [a, b, c, d, e, f]:
                own = complex(e, f), complex(a, b), complex(c, d)
            case "rotate", [angle, *about] if isfinite(angle):
                turn, centre = rect(1, radians(angle)), complex(*about[:2])
                own = centre * (1 - turn), turn, turn * 1j
            case _:
                raise FormatError(
                    f"cannot follow this {name}(); export it without", line=element.line
                )
        linear = (0j, transform[1], transform[2])
        transform = placed(transform, own[0]), placed(linear, own[1]), placed(linear, own[2])
    return transform


def placed(transform: Transform, point: complex) -> complex:
    return transform[0] + point.real * transform[1] + point.imag * transform[2]


def segments(element: Element) -> Iterator[Segment]:
    tag, given = element.tag, element.attributes

    def point(x: str, y: str) -> complex:
        try:
            return complex(*(float(given.get(name, "0").removesuffix("px")) for name in (x, y)))
        except ValueError:
            raise FormatError(
                f"{x} and {y} must be plain numbers; export it again", line=element.line
            ) from None

    if tag == "line":
        yield point("x1", "y1"), point("x2", "y2")
    elif tag == "rect":
        corner, size = point("x", "y"), point("width", "height")
        yield from pairwise(corner + by for by in (0, size.real, size, size.imag * 1j, 0))
    else:
        path = given.get("d", "") if tag == "path" else f"M{given.get('points', '')}"
        yield from _path(path + "Z" * (tag == "polygon"), element.line)


def _path(path: str, line: int) -> Iterator[Segment]:
    here = first = 0j
    for letter, given in re.findall("([A-DF-Za-df-z])([^A-DF-Za-df-z]*)", path):
        command, numbers = letter.upper(), _numbers(given)
        if command not in "MLHVZ":
            raise FormatError(
                "a wall here is curved; only mazes of square cells are read", line=line
            )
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
