"""Find the box in a picture that a maze may fill, and the thickness of its outer wall."""

import re
from statistics import median_low
from typing import Any, TypeAlias

from .greys import above, count_of, flipped
from .palette import PictureColours

Box: TypeAlias = tuple[int, int, int, int]  # Left, top, right and bottom, as Pillow gives them.


def strong_ink(ink: Any, share: float) -> Any:
    """A mask of the pixels that have at least this share of the ink of the longest line."""
    level = 0.0
    for picture in ink, flipped(ink):
        means = _row_means(picture)
        y = means.index(max(means))
        row = picture.crop((0, y, picture.width, y + 1)).tobytes()
        level = max(level, sum(value * value for value in row) / (sum(row) or 1))
    return above(ink, max(level * share, 8))


def _row_means(picture: Any) -> bytes:
    return bytes(picture.reduce((picture.width, 1)).tobytes())


def boxes_around(mask: Any) -> list[Box]:
    """Boxes that hold most of a mask: all of it, or all but captions and what sticks out."""
    if not (whole := mask.getbbox()):
        return []
    boxes = [whole, _largest_part(mask)]
    boxes += [_between_long_lines(mask, box) for box in dict.fromkeys(boxes)]
    half = count_of(mask) / 2
    return [box for box in dict.fromkeys(boxes) if count_of(mask.crop(box)) >= half]


def boxes_inside_frame(mask: Any, box: Box) -> list[Box]:
    """Boxes around a drawing that stands free inside a frame, such as the axes of a plot."""
    part = mask.crop(box)
    top, _, bottom = wall_thickness(part, 0)
    left, _, right = wall_thickness(flipped(part), 0)
    x, y = box[0] + left + 1, box[1] + top + 1
    inside = mask.crop((x, y, max(x, box[2] - right - 1), max(y, box[3] - bottom - 1)))
    left, top, right, bottom = inside.getbbox() or (0, 0, 0, 0)
    if not (left and top and right < inside.width and bottom < inside.height):
        return []
    return [(x + x0, y + y0, x + x1, y + y1) for x0, y0, x1, y1 in boxes_around(inside)]


def boxes_inside_margin(palette: PictureColours) -> list[Box]:
    """Boxes around what differs from the colour of the picture's first corner."""
    margin = palette.near(palette.rgb.getpixel((0, 0)), 0 if palette.is_flat else 16)
    return boxes_around(palette.chops.invert(margin))


def _largest_part(mask: Any) -> Box:
    """The longest run of rows with no empty row among them, and the same for its columns."""

    def longest(flags: list[int]) -> tuple[int, int]:
        return max(re.finditer(b"\1+", bytes(flags)), key=lambda run: len(run[0])).span()

    top, bottom = longest(mask.getprojection()[1])
    left, right = longest(mask.crop((0, top, mask.width, bottom)).getprojection()[0])
    _, above, _, below = mask.crop((left, top, right, bottom)).getbbox()
    return left, top + above, right, top + below


def _between_long_lines(mask: Any, box: Box) -> Box:
    """The part of a box from its first long line to its last, in both directions."""
    part, spans = mask.crop(box), []
    for picture, first in (flipped(part), box[0]), (part, box[1]):
        means = _row_means(picture)
        enough = 0.55 * max(means)
        long = [at for at, mean in enumerate(means) if mean >= enough]
        spans.append((first + long[0], first + long[-1] + 1))
    (left, right), (top, bottom) = spans
    return left, top, right, bottom


def has_block_outside(mask: Any, box: Box, side: int) -> bool:
    """Whether the box leaves out a filled square of this size. A caption has no such square."""
    outside = mask.copy()
    outside.paste(0, box)
    whole_squares = 0, 0, mask.width // side * side, mask.height // side * side
    return bool(outside.reduce(side, whole_squares).getextrema()[1] == 255)


def wall_thickness(mask: Any, longest: float) -> tuple[int, int, int]:
    """The thickness of the top wall, of the walls inside and of the bottom wall.

    The mask is cut to its box. Ink that goes down further than `longest` is a vertical wall.
    """
    pixels, width = mask.tobytes(), mask.width
    columns = [pixels[x::width] for x in range(0, width, 1 + width // 200)]

    def outer(lines: list[bytes]) -> int:
        # A column that runs along another wall gives too much, so take a low value.
        runs = sorted(run.end() for line in lines if (run := re.match(b"\0?\xff+", line))) or [0]
        return runs[len(runs) // 4]

    inner = (len(run) for column in columns for run in re.findall(b"\xff+", column)[1:-1])
    inside = median_low([length for length in inner if length <= longest] or [0])
    return outer(columns), inside, outer([column[::-1] for column in columns])
