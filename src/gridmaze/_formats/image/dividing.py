"""Divide a picture evenly into the number of cells that the caller counted.

We read the picture as lines and as tiles, in each box that the maze may fill. Every reading is
checked against the pixels, and the best one that fits is the maze.
"""

from itertools import islice

from .boxes import (
    Box,
    boxes_around,
    boxes_inside_margin,
    strong_ink,
)
from .ink import ink_pictures
from .lines import read_lines
from .palette import Palette
from .sampling import (
    MAZE_LINES,
    Reading,
)
from .tiles import read_tiles


def divide(palette: Palette, shape: tuple[int, int]) -> Reading | None:
    """The best reading of the picture, or None if the shape does not fit."""
    # The second try is for thin walls that blurring and compression have made pale and dull.
    return _best_reading(palette, shape, False) or _best_reading(palette, shape, True)


def _best_reading(palette: Palette, shape: tuple[int, int], is_faded: bool) -> Reading | None:
    best, first_grey = None, 0.0
    inks = islice(ink_pictures(palette, is_faded=is_faded), 1 if is_faded else None)
    for number, (ink, grey) in enumerate(inks):
        mask = strong_ink(ink, 0.2 if is_faded else 0.5)
        boxes = boxes_around(mask)
        found = [each for box in boxes for each in read_lines(ink, mask, box, shape)]
        mazes = sorted((each for each in found if each.kind == MAZE_LINES), key=_preference)
        if number == 0:  # Only the likeliest colour of the walls may be read as tiles.
            # Tiles need no outer wall, so the maze may be larger than the box of its ink.
            if is_faded:  # Pale gaps between tiles leave the box of the ink a little too small.
                boxes = [_with_gaps(box, shape) for box in boxes]
            boxes += *boxes_inside_margin(palette), (0, 0, ink.width, ink.height)
            for box in dict.fromkeys(boxes):
                found += read_tiles(ink, mask, box, shape, is_named=bool(palette.walls))
            others = [each for each in found if each.kind != MAZE_LINES]
            best, first_grey = min(others, key=_preference, default=None), grey
        # Lines in another colour win only if they are darker. The first was then a solution.
        may_be_wall = number == 0 or grey < first_grey - 24
        if mazes and (not best or (may_be_wall and _is_painted_on(best, mazes[0]))):
            return mazes[0]
    return best


def _with_gaps(box: Box, shape: tuple[int, int]) -> Box:
    left, top, right, bottom = box
    x, y = round((right - left) / shape[1] / 9), round((bottom - top) / shape[0] / 9)
    return left - x, top - y, right + x, bottom + y


def _is_painted_on(other: Reading, lines: Reading) -> bool:
    """Whether what the other reading took for filled tiles are coloured cells in a maze of lines.

    If so, the remaining cells have open sides. If the lines are only grid lines, they have none.
    """
    pairs = zip(b"".join(other.rows), b"".join(lines.rows), strict=True)
    open_sides = [4 - (mask & 15).bit_count() for is_open, mask in pairs if is_open]
    return not other.is_tiles or sum(open_sides) >= len(open_sides)


def _preference(reading: Reading) -> tuple[float, ...]:
    """Of two boxes that fit equally well, the larger leaves out less of the picture."""
    return reading.kind, reading.misfits, -reading.down.pitch * reading.across.pitch
