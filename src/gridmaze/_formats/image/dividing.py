"""Divide a picture evenly into the number of cells that the caller counted.

We read the picture as lines and as tiles, in each box that the maze may fill. Every reading is
checked against the pixels, and the best one that fits is the maze.
"""

from itertools import chain
from typing import Any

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
    inks = ink_pictures(palette, is_faded=is_faded)
    if not (first := next(inks, None)):
        return None
    ink, grey = first
    mask = strong_ink(ink, 0.2 if is_faded else 0.5)
    boxes = boxes_around(mask)
    maze, others = _lines_in(ink, mask, boxes, shape)

    def tiles_in(places: list[Box]) -> list[Reading]:
        found = (
            read_tiles(ink, mask, box, shape, bool(palette.walls)) for box in dict.fromkeys(places)
        )
        return list(chain.from_iterable(found))

    # Tiles need no outer wall, so the maze may be much larger than the box of its ink. And pale
    # gaps between the tiles leave that box a little too small.
    larger = [*boxes_inside_margin(palette), (0, 0, ink.width, ink.height)]
    others += tiles_in(boxes + larger) or tiles_in([_with_gaps(box, shape) for box in boxes])
    other = min(others, key=_preference, default=None)
    if maze and (not other or _is_painted_on(other, maze)):
        return maze

    # The first colour may have been a solution. Then the walls are lines that lie around it.
    least_area = 0.8 * min(map(_area, boxes), default=0)
    for ink, own_grey in () if is_faded else inks:
        mask = strong_ink(ink, 0.5)
        around = [box for box in boxes_around(mask) if _area(box) >= least_area]
        maze, _ = _lines_in(ink, mask, around, shape)
        if maze and (not other or (own_grey < grey - 24 and _is_painted_on(other, maze))):
            return maze
    return other


def _lines_in(
    ink: Any, mask: Any, boxes: list[Box], shape: tuple[int, int]
) -> tuple[Reading | None, list[Reading]]:
    """The best reading as lines that look like a maze, and the readings as plain lines."""
    found = [each for box in boxes for each in read_lines(ink, mask, box, shape)]
    mazes = (each for each in found if each.kind == MAZE_LINES)
    plain = [each for each in found if each.kind != MAZE_LINES]
    return min(mazes, key=_preference, default=None), plain


def _area(box: Box) -> int:
    return (box[2] - box[0]) * (box[3] - box[1])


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
