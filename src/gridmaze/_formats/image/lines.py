"""Read an evenly divided picture as lines between cells, and check that it fits."""

from collections.abc import Iterator
from itertools import compress, product
from math import ceil
from statistics import median_high, median_low
from typing import Any

from ..._base.png import pillow
from ..._grid import transposed
from ..._model.building.sides import has_outer_wall, masks_from_lines
from .boxes import Box, wall_thickness
from .greys import above, count_of, flags, flipped, least, minus, most
from .sampling import MAZE_LINES, PLAIN_LINES, Axis, Reading, could_be_cells, gaps_between, sample


def _steps(first: float, last: float) -> list[float]:
    """Places from `first` to `last` that are at most a pixel apart."""
    count = ceil(last - first)
    return [first + (last - first) * step / (count or 1) for step in range(count + 1)]


class _Sides:
    """The ink on the horizontal sides of all cells. For vertical sides, flip the picture."""

    def __init__(self, ink: Any, down: Axis, across: Axis, floors: Any, solid: Any) -> None:
        self.ink, self.down, self.across = ink, down, across
        lines, reach = down._replace(cells=down.cells + 1), 0.15 * down.pitch
        # Look near the two ends of each side. A solution or a mark reaches only its middle.
        ends = [
            most(sample(ink, lines, across, y, x) for y in _steps(-reach, reach))
            for x in (across.inset(0.15), across.pitch - across.inset(0.15))
        ]
        floor = least(self._on_sides(floors, 255))
        # For each side, how much more ink than the floor it has at both ends, and at either end.
        self.at_both, self.at_either = minus(least(ends), floor), minus(most(ends), floor)
        # The sides that are between two open cells.
        self.inner = least(self._on_sides(solid.point(lambda value: 255 - value), 0))

    def _on_sides(self, cells: Any, outside: int) -> tuple[Any, Any]:
        """For each side, the value of the cell above it and of the cell below it."""
        padded = pillow("ImageOps").expand(cells, (0, 1), outside)
        width, height = padded.size
        return padded.crop((0, 0, width, height - 1)), padded.crop((0, 1, width, height))

    def outer_values(self) -> bytes:
        values = self.at_both.tobytes()
        return bytes(values[: self.across.cells] + values[-self.across.cells :])

    def inner_values(self) -> bytes:
        return bytes(compress(self.at_both.tobytes(), self.inner.tobytes()))

    def walls(self, level: float) -> bytes:
        """A 1 for each wall of the outer wall, and for each wall between two open cells."""
        walls, cols = above(self.at_both, level), self.across.cells
        every, inner = flags(walls), flags(least([walls, self.inner]))
        return every[:cols] + inner[cols:-cols] + every[-cols:]

    def has_broken_line(self, level: float) -> bool:
        """Whether some line of sides has both a wall and a clear gap."""
        walls = least([above(self.at_both, level), self.inner])
        gaps = minus(self.inner, above(self.at_either, level))
        return any(map(min, walls.getprojection()[1], gaps.getprojection()[1]))

    def half_walls(self, level: float) -> int:
        """Count the sides that have a wall at only one end, as happens if the shape is wrong."""
        half = minus(above(self.at_either, level), above(self.at_both, level / 2))
        return count_of(least([half, self.inner]))

    def stray_ink(self, level: float) -> Any:
        """For each cell, the most ink that touches its top side or its bottom side from inside.

        If the shape is wrong, real walls run through our cells and reach their sides. Only the
        middle of an open side is left out, because a solution may pass there.
        """
        down, across, found = self.down, self.across, []
        walls, insets = above(self.at_both, level), [down.inset(0), down.inset(0.12)]
        places = _steps(across.inset(0.12), across.pitch - across.inset(0.12))
        for line, ys in enumerate([insets, [down.pitch - inset for inset in insets]]):
            is_wall = walls.crop((0, line, across.cells, line + down.cells))
            for x in places:
                ink = least(sample(self.ink, down, across, y, x) for y in ys)
                is_middle = abs(x - across.pitch / 2) < 0.2 * across.pitch + 1
                found.append(least([ink, is_wall]) if is_middle else ink)
        return most(found)


def has_lines_between(ink: Any, down: Axis, across: Axis, walls: Any, level: float) -> bool:
    """Whether some sides between open tiles have a line and others have none, as in a maze."""
    no_ink = minus(walls, walls)
    horizontal = _Sides(ink, down, across, no_ink, walls)
    vertical = _Sides(flipped(ink), across, down, flipped(no_ink), flipped(walls))
    return horizontal.has_broken_line(level) or vertical.has_broken_line(level)


def _line_axis(mask: Any, first: int, cells: int) -> Axis:
    """The rows of a drawing, from the middle of its top wall to the middle of its bottom wall."""
    top, inner, bottom = wall_thickness(mask, 0.7 * mask.height / cells)
    # The edge of the picture may have cut off half of the outer wall.
    inner = min(inner, 2 * max(top, bottom) + 1)
    above_first, below_last = (outer - max(outer, inner) / 2 for outer in (top, bottom))
    pitch = (mask.height - above_first - below_last) / cells
    return Axis(first + above_first, pitch, cells, max(top, inner, bottom))


def _wall_levels(inner: bytes, outer_ink: int) -> list[float]:
    """The amounts of ink that may separate open sides from walls, the likeliest first.

    Each lies in a gap between the sides' values. Walls may differ much in how dark they are, while
    open sides have hardly any ink, so a gap is judged by the ratio of its two ends.
    """
    noise = 0.2 * outer_ink + 4
    gaps = gaps_between([0, outer_ink, *inner])
    ratios = {(low + high) / 2: (high + noise) / (low + noise) for low, high in gaps}
    levels = sorted((each for each in ratios if ratios[each] > 1.35), key=ratios.__getitem__)[::-1]
    if levels and max(inner, default=0) > levels[0]:  # Then fainter lines are not walls.
        return [each for each in levels if each >= levels[0]]
    return levels


def _without_floors(ink: Any, floors: Any, down: Axis, across: Axis) -> Any:
    """Remove the ink of cells that are filled with grey. It would make their open sides walls."""
    x, y = 1 / across.pitch, 1 / down.pitch
    matrix = x, 0, -x * across.first, 0, y, -y * down.first
    fills = floors.transform(ink.size, pillow("Image").Transform.AFFINE, matrix)
    fills = fills.filter(pillow("ImageFilter").MaxFilter(3))
    return least([ink, above(minus(ink, fills), 24)])


def _unclear_sides(inner: bytes, level: float) -> int:
    """Count the open sides that have much more ink than the others, as a very pale wall has."""
    gaps = [each for each in inner if each <= level]
    weakest_wall = min((each for each in inner if each > level), default=2 * level)
    usual = median_low(gaps or [0])
    return sum(each - usual > max(0.3 * (weakest_wall - usual), 12) for each in gaps)


def read_lines(ink: Any, mask: Any, box: Box, shape: tuple[int, int]) -> Iterator[Reading]:
    """A side has a wall if it has clearly more ink than the floor beside it."""
    down = _line_axis(mask.crop(box), box[1], shape[0])
    across = _line_axis(flipped(mask.crop(box)), box[0], shape[1])
    has_thin_frame = all(0 < axis.wall < 0.7 * axis.pitch for axis in (down, across))
    if not (has_thin_frame and could_be_cells(down, across, min_pitch=2)):
        return

    def least_ink(*shares: float) -> Any:
        """For each cell, the least ink at its middle and at these insets from its edges."""
        ys, xs = (
            {a.pitch / 2, *map(a.inset, shares), *(a.pitch - a.inset(each) for each in shares)}
            for a in (down, across)
        )
        return least(sample(ink, down, across, y, x) for y, x in product(ys, xs))

    # A cell that is filled with the wall's colour is solid. Its very edge may be blurred.
    solid = above(least_ink(0.12), 0.7 * ink.crop(box).getextrema()[1])
    # For each cell, the ink of its floor. A solution or a mark does not cover all of these points.
    floors = minus(least_ink(0, 0.12), solid)
    if floors.getextrema()[1] > 0.2 * ink.crop(box).getextrema()[1]:
        ink = _without_floors(ink, floors, down, across)
        floors = minus(least_ink(0, 0.12), solid)
    horizontal = _Sides(ink, down, across, floors, solid)
    vertical = _Sides(flipped(ink), across, down, flipped(floors), flipped(solid))

    outer = sorted(horizontal.outer_values() + vertical.outer_values())
    outer_ink = outer[len(outer) * 3 // 4]
    inner = horizontal.inner_values() + vertical.inner_values()
    levels = _wall_levels(inner, outer_ink)
    mazes = [at for at in levels if horizontal.has_broken_line(at) or vertical.has_broken_line(at)]
    for level in mazes or levels[:1]:
        lines = horizontal.walls(level), transposed(vertical.walls(level), shape[0])
        walls = [value for value in inner if value > level]
        beside = most([horizontal.stray_ink(level), flipped(vertical.stray_ink(level))])
        too_much = 0.6 * median_high(walls or [outer_ink / 2])
        misfits = count_of(minus(above(minus(beside, floors), too_much), solid))
        misfits += horizontal.half_walls(level) + vertical.half_walls(level)
        is_grid = len(walls) == len(inner) > 0  # It has no gap at all.
        if not walls and min(shape) > 1:  # This is an empty room, so nothing may be drawn in it.
            x, y = (ceil(axis.wall / 2 + axis.inset(0.12)) for axis in (across, down))
            room = ink.crop(box).crop((x, y, box[2] - box[0] - x, box[3] - box[1] - y))
            misfits += count_of(above(room, too_much + floors.getextrema()[1]))
        if has_outer_wall(shape[1], *lines) and 20 * misfits <= len(walls) and not is_grid:
            masks = masks_from_lines(*shape, *lines, flags(solid))
            kind = MAZE_LINES if mazes else PLAIN_LINES
            yield Reading(kind, misfits, down, across, masks, _unclear_sides(inner, level))
