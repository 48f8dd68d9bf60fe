"""Read an evenly divided picture as filled tiles, and check that it fits."""

from collections.abc import Iterator
from itertools import compress, product
from math import ceil
from statistics import median
from typing import Any

from ..._base.png import pillow
from ..._grid import byte_table, in_rows
from .boxes import Box, has_block_outside
from .greys import above, count_of, least, minus, most
from .lines import has_lines_between
from .sampling import TILES, Axis, Reading, could_be_cells, gaps_between, sample


def read_tiles(
    ink: Any, mask: Any, box: Box, shape: tuple[int, int], is_named: bool
) -> Iterator[Reading]:
    """A tile is a wall if it has ink all over. A line or a dot in its middle is not enough."""
    left, top, right, bottom = box
    down = Axis(top, (bottom - top) / shape[0], shape[0])
    across = Axis(left, (right - left) / shape[1], shape[1])
    if not could_be_cells(down, across, min_pitch=1):
        return

    def near_corners(share: float) -> list[Any]:
        dy, dx = (min(share * a.pitch + 0.5, 1.5 * share * a.pitch) for a in (down, across))
        places = product([dy, down.pitch - dy], [dx, across.pitch - dx])
        return [sample(ink, down, across, y, x) for y, x in places]

    corners = near_corners(0.2)  # This is far enough inside to miss grid lines.
    inside = product([0.35, 0.5, 0.65], repeat=2)
    middles = (sample(ink, down, across, y * down.pitch, x * across.pitch) for y, x in inside)
    filled = least([*corners, *middles])
    values = filled.tobytes()
    highest, span = max(values), max(values) - min(values)
    # The walls are the group of values above a wide gap. If there are two such gaps, some tiles
    # are halfway between floor and wall, and only the caller can say what they are.
    gaps = [(low, high) for low, high in gaps_between(values) if high - low > 0.3 * span]
    is_faint = span < max(ink.getextrema()[1] / 4, 24)
    if is_faint or not gaps or (len(gaps) > 1 and not is_named):
        return
    level = sum(gaps[-1]) / 2
    walls = above(filled, level)
    # If the shape is wrong, real walls reach into the corners of open tiles.
    in_corners = most(map(least, zip(corners, near_corners(0.1), strict=True)))
    misfits = count_of(minus(above(in_corners, (level + highest) / 2), walls))
    fits = 25 * misfits <= min(count_of(walls), len(values) - count_of(walls))
    # Lines that are darker than the filled tiles are the real walls, and the tiles are marks.
    darkest = ink.crop(box).getextrema()[1]
    if fits and 4 * highest < 3 * darkest:
        fits = not has_lines_between(ink, down, across, walls, (highest + darkest) / 2)
    if fits and not has_block_outside(mask, box, ceil(min(down.pitch, across.pitch) / 2)):
        is_open = walls.tobytes().translate(byte_table([1]))
        lost = _count_lost_walls(above(ink.crop(box), level), walls)
        yield Reading(TILES, misfits, down, across, in_rows(is_open, across.cells), lost)


def _count_lost_walls(inked: Any, walls: Any) -> int:
    """Count the open tiles that have nearly as much ink as a usual wall.

    If the gaps between tiles are wide, we may look for the corner of a wall in a gap.
    """
    amounts = inked.resize(walls.size, pillow("Image").Resampling.BOX)
    usual = median(compress(amounts.tobytes(), walls.tobytes()))
    return count_of(minus(above(amounts, 0.75 * usual), walls))
