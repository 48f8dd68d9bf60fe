"""Divide a picture evenly into the number of cells that the caller counted.

We read the picture as lines and as tiles, in each box that the maze may fill. Every reading is
checked against the pixels, and the best one that fits is the maze.
"""

from typing import Any

from ..._geometry import EAST, SOUTH
from .boxes import Box, boxes_around, boxes_inside_frame, boxes_inside_margin, strong_ink
from .ink import ink_pictures
from .lines import read_lines
from .palette import PictureColours
from .sampling import MAZE_LINES, Reading
from .tiles import read_tiles


def divide(palette: PictureColours, shape: tuple[int, int]) -> Reading | None:
    """The best reading of the picture, or None if the shape does not fit."""
    # The second try is for thin walls that blurring and compression have made pale and dull.
    return _best_reading(palette, shape, False) or _best_reading(palette, shape, True)


def _best_reading(
    palette: PictureColours, shape: tuple[int, int], is_faded: bool
) -> Reading | None:
    inks = ink_pictures(palette, is_faded=is_faded)
    if not (first := next(inks, None)):
        return None
    ink, grey = first
    mask = strong_ink(ink, 0.2 if is_faded else 0.5)
    boxes = boxes_around(mask)
    maze, others = _lines_in(ink, mask, boxes, shape)

    def tiles_in(places: list[Box]) -> list[Reading]:
        unique, is_named = dict.fromkeys(places), bool(palette.walls)
        return [each for box in unique for each in read_tiles(ink, mask, box, shape, is_named)]

    # Tiles need no outer wall, so the maze may be much larger than the box of its ink. And pale
    # gaps between the tiles leave that box a little too small.
    larger = [*boxes_inside_margin(palette), (0, 0, ink.width, ink.height)]
    others += tiles_in(boxes + larger) or tiles_in([_with_gaps(box, shape) for box in boxes])
    other = min(others, key=_preference, default=None)
    if maze and (not other or _is_painted_on(other, maze)):
        return maze

    # The first colour may have been a solution, a mark or a frame. Then the walls are other lines.
    for ink, own_grey in () if is_faded else inks:
        mask = strong_ink(ink, 0.5)
        maze, _ = _lines_in(ink, mask, boxes_around(mask), shape)
        if maze and not (other and other.is_tiles):
            return maze
        if maze and other and own_grey < grey - 24 and _is_painted_on(other, maze):
            return maze
    return other


def _lines_in(
    ink: Any, mask: Any, boxes: list[Box], shape: tuple[int, int]
) -> tuple[Reading | None, list[Reading]]:
    """The best reading as lines that look like a maze, and the readings as plain lines.

    A maze that stands free inside a frame comes first, because the frame is then no outer wall.
    """
    framed = dict.fromkeys(inner for box in boxes for inner in boxes_inside_frame(mask, box))
    found = [each for box in framed for each in read_lines(ink, mask, box, shape)]
    found = [each for each in found if each.kind == MAZE_LINES] or [
        each for box in boxes for each in read_lines(ink, mask, box, shape)
    ]
    mazes = (each for each in found if each.kind == MAZE_LINES)
    plain = [each for each in found if each.kind != MAZE_LINES]
    return min(mazes, key=_preference, default=None), plain


def _with_gaps(box: Box, shape: tuple[int, int]) -> Box:
    left, top, right, bottom = box
    x, y = round((right - left) / shape[1] / 9), round((bottom - top) / shape[0] / 9)
    return left - x, top - y, right + x, bottom + y


def _is_painted_on(other: Reading, lines: Reading) -> bool:
    """Whether what the other reading took for filled tiles are coloured cells in a maze of lines.

    If so, some sides between the remaining cells are walls, and many are open. With grid lines,
    hardly any are open. With only a frame around the tiles, all are.
    """
    if not other.is_tiles:
        return True
    is_wall = []  # It has an item for each side between two of the remaining cells.
    for tiles, below, masks in zip(other.rows, [*other.rows[1:], b""], lines.rows, strict=True):
        for neighbours, side in (tiles[1:], EAST), (below, SOUTH):
            cells = zip(tiles, neighbours, masks, strict=False)
            is_wall += [mask >> side & 1 for own, beside, mask in cells if own and beside]
    return 0 < 3 * sum(is_wall) <= 2 * len(is_wall)


def _preference(reading: Reading) -> tuple[float, ...]:
    """Of two boxes that fit equally well, prefer one with square cells, and then the larger."""
    short, long = sorted([reading.down.pitch, reading.across.pitch])
    return reading.kind, reading.misfits, long > 1.1 * short, -short * long
