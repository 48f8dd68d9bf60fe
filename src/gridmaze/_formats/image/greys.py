"""Arithmetic on whole pictures in greys, which Pillow does quickly.

A mask is such a picture that is 255 at the chosen pixels and 0 at all others.
"""

from collections.abc import Iterable
from functools import reduce
from typing import Any

from ..._base.png import pillow
from ..._grid import byte_table


def least(pictures: Iterable[Any]) -> Any:
    return reduce(pillow("ImageChops").darker, pictures)


def most(pictures: Iterable[Any]) -> Any:
    return reduce(pillow("ImageChops").lighter, pictures)


def minus(picture: Any, other: Any) -> Any:
    return pillow("ImageChops").subtract(picture, other)


def above(picture: Any, level: float) -> Any:
    """The mask of the pixels whose value is above this level."""
    return picture.point([255 * (value > level) for value in range(256)])


def count_of(mask: Any) -> int:
    return int(mask.histogram()[255])


def flags(mask: Any) -> bytes:
    """A byte for each pixel: 1 if it is chosen, and 0 if not."""
    return bytes(mask.tobytes().translate(byte_table([0] * 255 + [1])))


def mask_of(table: bytes, size: tuple[int, int], below: int) -> Any:
    """The mask of the pixels whose byte in the table is below this value."""
    return pillow("Image").frombytes("L", size, table.translate(byte_table([255] * below)))


def flipped(picture: Any) -> Any:
    """The picture with its rows as columns."""
    return picture.transpose(pillow("Image").Transpose.TRANSPOSE)


def grown(mask: Any, by: int) -> Any:
    """A mask that reaches this many pixels further in every direction."""
    blur = pillow("ImageFilter").BoxBlur
    for radius in [3] * (by // 3) + [by % 3] * bool(by % 3):  # A wide blur would round to 0.
        mask = mask.filter(blur(radius)).point([0] + [255] * 255)
    return mask
