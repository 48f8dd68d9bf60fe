"""Measure how much of the wall's colour each pixel has.

The result is an "ink picture" in greys: 0 is floor, and higher values are more like a wall. A pale
or blurred wall has some ink. A line in another colour has none, however dark it is.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from math import dist, hypot
from operator import mul
from typing import Any

from ..._base.png import Rgb
from ..._render.colours import blend, lightness
from .greys import minus, most
from .palette import PictureColours

_FULL = 120  # The wall's own colour has this value in the steps below, so twice that still fits.
_SAME_HUE = 0.98  # Two colours with a greater likeness are shades of one hue.


def ink_pictures(palette: PictureColours, *, is_faded: bool = False) -> Iterator[tuple[Any, float]]:
    """The ink of the named walls. If none are named, the ink of each dark colour in turn.

    Each comes with the lightness of its colour.
    """
    common, walls, marks = palette.by_amount, palette.walls, palette.marks
    if walls:
        others = [colour for _, colour in common if min(dist(colour, own) for own in walls) > 100]
        furthest = max((colour for _, colour in common), key=lambda each: dist(each, min(walls)))
        floor = others[0] if others else furthest
        hues = [] if palette.is_flat else _dark_colours(common, floor)
        choices = [{_as_seen(wall, hues, floor) for wall in walls - {floor}}]
    else:
        greys = [lightness(colour) for _, colour in common]
        middle = (min(greys) + max(greys)) / 2
        floor = next(colour for _, colour in common if lightness(colour) >= middle)
        choices = [{colour} for colour in _dark_colours(common, floor)]
    for colours in filter(None, choices):
        ink = most(_ink(palette, floor, wall, is_faded) for wall in colours)
        if marks:
            ink.paste(0, mask=palette.mask(marks, walls, are_marks=True))
        yield ink, min(map(lightness, colours))


def _dark_colours(common: list[tuple[int, Rgb]], floor: Rgb) -> list[Rgb]:
    """The darkest shade of each hue that is darker than the floor. The likeliest wall is first."""
    dark = [(count, each) for count, each in common if lightness(floor) - lightness(each) > 24]
    dark.sort(key=lambda pair: -pair[0] * dist(pair[1], floor))
    hues: dict[Rgb, list[tuple[int, Rgb]]] = {}
    for count, colour in dark:
        hue = next((each for each in hues if _likeness(colour, each, floor) > _SAME_HUE), colour)
        if hue in hues or len(hues) < 4:
            hues.setdefault(hue, []).append((count, colour))

    def amount(hue: Rgb) -> float:
        return sum(count * (lightness(floor) - lightness(c)) ** 3 for count, c in hues[hue])

    def darkest(hue: Rgb) -> Rgb:
        """The common shade, made as dark as the darkest one. That one may itself be tinted."""
        return _scaled(hue, floor, max(dist(colour, floor) for _, colour in hues[hue]))

    return list(map(darkest, sorted(hues, key=amount, reverse=True)))


def _as_seen(wall: Rgb, hues: list[Rgb], floor: Rgb) -> Rgb:
    """Compression dulls thin lines, so give a named colour the nearest hue that the picture has."""
    hue = max(hues, key=lambda each: _likeness(each, wall, floor), default=wall)
    return _scaled(hue, floor, dist(wall, floor)) if _likeness(hue, wall, floor) > 0.95 else wall


def _scaled(colour: Rgb, floor: Rgb, distance: float) -> Rgb:
    """The shade of a colour that is this far from the floor."""
    return blend(floor, colour, distance / dist(colour, floor))


def _from_floor(colour: Rgb, floor: Rgb) -> list[float]:
    return [own - base for own, base in zip(colour, floor, strict=True)]


def _likeness(one: Rgb, other: Rgb, floor: Rgb) -> float:
    """The cosine of the angle between two colours, seen from the floor. For one hue it is 1."""
    product = _dot(_from_floor(one, floor), _from_floor(other, floor))
    return product / (dist(one, floor) * dist(other, floor))


def _dot(one: Sequence[float], other: Sequence[float]) -> float:
    return float(sum(map(mul, one, other)))


def _cross(a: Sequence[float], b: Sequence[float]) -> list[float]:
    return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]


def _ink(palette: PictureColours, floor: Rgb, wall: Rgb, is_faded: bool) -> Any:
    """Blurring mixes the two colours, so the shades of a wall lie on the line from floor to wall.

    A pixel's ink is how far along that line it is, less its distance from the line.
    """
    along = _from_floor(wall, floor)
    sideways = max(_cross(along, (1, 0, 0)), _cross(along, (0, 1, 0)), key=lambda v: hypot(*v))
    matrix: list[float] = []
    for axis, zero in (along, 0), (sideways, 128), (_cross(along, sideways), 128):
        weights = [part * _FULL / hypot(*axis) / hypot(*along) for part in axis]
        matrix += [*weights, zero - _dot(weights, floor)]
    progress, *offsets = palette.rgb.convert("RGB", tuple(matrix)).split()
    ink = progress.point([2 * max(_FULL - abs(value - _FULL), 0) for value in range(256)])
    # Compression tints pixels a little, so a small distance costs nothing.
    free = 16 if is_faded else 6
    penalty = [min(6 * max(abs(value - 128) - free, 0), 255) for value in range(256)]
    return reduce(minus, (offset.point(penalty) for offset in offsets), ink)
