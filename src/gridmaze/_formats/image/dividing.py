"""Divide a picture evenly into the number of cells that the caller counted.

We read the picture as lines and as tiles, in each box that the maze may fill. Every reading is
checked against the pixels, and the best one that fits is the maze.
"""

from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import compress, islice, pairwise, product
from math import ceil
from statistics import median_high
from typing import Any, NamedTuple

from ... import _png
from ..._building.sides import Masks, has_outer_wall, masks_from_lines
from ..._grid import byte_table
from .boxes import (
    Box,
    boxes_around,
    boxes_inside_margin,
    has_block_outside,
    strong_ink,
    transposed,
    wall_thickness,
)
from .ink import ink_pictures
from .palette import Palette

# The kinds of reading, from the most convincing. Plain lines are all wall or all gap from one side
# of the maze to the other, so they could also be a frame or the grid lines between tiles.
_MAZE_LINES, _TILES, _PLAIN_LINES = range(3)


class Axis(NamedTuple):
    """Where the rows, or the columns, lie in the picture. Lengths are in pixels."""

    first: float  # The first edge of the first cell.
    pitch: float  # The distance from one cell to the next.
    cells: int
    wall: float = 0  # The thickness of the outer wall, in a drawing of lines.

    def middles(self) -> list[int]:
        return [int(self.first + (cell + 0.5) * self.pitch) for cell in range(self.cells)]

    def inset(self, share: float) -> float:
        """The distance from a cell's edge to a point that is this share of the way across it."""
        inside = self.pitch - self.wall
        return min(self.wall / 2 + share * inside + 0.5, self.pitch / 2)


class Reading(NamedTuple):
    kind: int
    misfits: int  # The number of cells in which the picture does not look as it should.
    down: Axis
    across: Axis
    rows: Masks  # For tiles, 1 for each open cell. For lines, the mask of each cell.

    @property
    def is_tiles(self) -> bool:
        return self.kind == _TILES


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
        found = [each for box in boxes for each in _as_lines(ink, mask, box, shape)]
        mazes = sorted((each for each in found if each.kind == _MAZE_LINES), key=_preference)
        if number == 0:
            # Tiles need no outer wall, so the maze may be larger than the box of its ink.
            for box in dict.fromkeys(
                [*boxes, *boxes_inside_margin(palette), (0, 0, ink.width, ink.height)]
            ):
                found += _as_tiles(ink, mask, box, shape, is_named=bool(palette.walls))
            others = [each for each in found if each.kind != _MAZE_LINES]
            best, first_grey = min(others, key=_preference, default=None), grey
        # Lines of a later colour are the maze only if the first colour was a solution.
        may_be_wall = number == 0 or grey < first_grey - 24
        if mazes and (not best or (may_be_wall and _is_painted_on(best, mazes[0]))):
            return mazes[0]
    return best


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


def _sample(ink: Any, down: Axis, across: Axis, y: float, x: float) -> Any:
    """A picture with one pixel for each cell: the ink at (x, y) from the cell's top left corner."""
    left, top = across.first + x - across.pitch / 2, down.first + y - down.pitch / 2
    affine = _png.pillow("Image", "").Transform.AFFINE
    matrix = across.pitch, 0, left, 0, down.pitch, top
    return ink.transform((across.cells, down.cells), affine, matrix)


def _least(pictures: Iterable[Any]) -> Any:
    return reduce(_png.pillow("ImageChops", "").darker, pictures)


def _most(pictures: Iterable[Any]) -> Any:
    return reduce(_png.pillow("ImageChops", "").lighter, pictures)


def _minus(picture: Any, other: Any) -> Any:
    return _png.pillow("ImageChops", "").subtract(picture, other)


def _above(picture: Any, level: float) -> Any:
    return picture.point([255 * (value > level) for value in range(256)])


def _count(mask: Any) -> int:
    return int(mask.histogram()[255])


def _flags(mask: Any) -> bytes:
    return bytes(mask.tobytes().translate(byte_table([0] * 255 + [1])))


def _steps(first: float, last: float) -> list[float]:
    """Places from `first` to `last` that are at most a pixel apart."""
    count = ceil(last - first)
    return [first + (last - first) * step / (count or 1) for step in range(count + 1)]


def _gaps(values: Iterable[int]) -> list[tuple[int, int]]:
    return list(pairwise(sorted(set(values))))


def _could_be_cells(down: Axis, across: Axis, least: int) -> bool:
    """Cells may be oblong, but very long ones mean that the shape is wrong."""
    short, long = sorted([down.pitch, across.pitch])
    return short >= least and long <= 2.5 * short


def _as_tiles(
    ink: Any, mask: Any, box: Box, shape: tuple[int, int], is_named: bool
) -> Iterator[Reading]:
    """A tile is a wall if it has ink all over. A line or a dot in its middle is not enough."""
    left, top, right, bottom = box
    down = Axis(top, (bottom - top) / shape[0], shape[0])
    across = Axis(left, (right - left) / shape[1], shape[1])
    if not _could_be_cells(down, across, least=1):
        return

    def near_corners(share: float) -> list[Any]:
        insets = [
            (axis, min(share * axis.pitch + 0.5, 1.5 * share * axis.pitch))
            for axis in (down, across)
        ]
        places = product(*([inset, axis.pitch - inset] for axis, inset in insets))
        return [_sample(ink, down, across, y, x) for y, x in places]

    corners = near_corners(0.2)  # This is far enough inside to miss grid lines.
    inside = product([0.35, 0.5, 0.65], repeat=2)
    middles = (_sample(ink, down, across, y * down.pitch, x * across.pitch) for y, x in inside)
    filled = _least([*corners, *middles])
    values = filled.tobytes()
    lowest, highest = min(values), max(values)
    # The walls are the group of values above a wide gap. If there are two such gaps, some tiles
    # are halfway between floor and wall, and only the caller can say what they are.
    gaps = [(low, high) for low, high in _gaps(values) if high - low > 0.3 * (highest - lowest)]
    is_faint = highest - lowest < max(ink.getextrema()[1] / 4, 24)
    if is_faint or not gaps or (len(gaps) > 1 and not is_named):
        return
    level = sum(gaps[-1]) / 2
    walls = _above(filled, level)
    # If the shape is wrong, real walls reach into the corners of open tiles.
    in_corners = _most(map(_least, zip(corners, near_corners(0.1), strict=True)))
    misfits = _count(_minus(_above(in_corners, (level + highest) / 2), walls))
    fits = 25 * misfits <= min(_count(walls), len(values) - _count(walls))
    if fits and not has_block_outside(mask, box, ceil(min(down.pitch, across.pitch) / 2)):
        is_open = walls.tobytes().translate(byte_table([1]))
        rows = [is_open[at : at + across.cells] for at in range(0, len(is_open), across.cells)]
        yield Reading(_TILES, misfits, down, across, rows)


class _Sides:
    """The ink on the horizontal sides of all cells. For vertical sides, transpose the picture."""

    def __init__(self, ink: Any, down: Axis, across: Axis, floors: Any, solid: Any) -> None:
        self.ink, self.down, self.across = ink, down, across
        lines, reach = down._replace(cells=down.cells + 1), 0.18 * down.pitch
        # Look at three points of each side. A drawn solution crosses only the middle one.
        inset = across.inset(0.2)
        left, middle, right = (
            _most(_sample(ink, lines, across, y, x) for y in _steps(-reach, reach))
            for x in (inset, across.pitch / 2, across.pitch - inset)
        )
        floor = _least(self._on_sides(floors, 255))
        median = _most([_least([left, right]), _least([_most([left, right]), middle])])
        self.usual, self.most = _minus(median, floor), _minus(_most([left, middle, right]), floor)
        # The sides that are between two open cells.
        self.inner = _least(self._on_sides(solid.point(lambda value: 255 - value), 0))

    def _on_sides(self, cells: Any, outside: int) -> tuple[Any, Any]:
        """For each side, the value of the cell above it and of the cell below it."""
        padded = _png.pillow("ImageOps", "").expand(cells, (0, 1), outside)
        width, height = padded.size
        return padded.crop((0, 0, width, height - 1)), padded.crop((0, 1, width, height))

    def outer_values(self) -> bytes:
        values = self.usual.tobytes()
        return bytes(values[: self.across.cells] + values[-self.across.cells :])

    def inner_values(self) -> bytes:
        return bytes(compress(self.usual.tobytes(), self.inner.tobytes()))

    def walls(self, level: float) -> bytes:
        """A 1 for each wall of the outer wall, and for each wall between two open cells."""
        walls, cols = _above(self.usual, level), self.across.cells
        every, inner = _flags(walls), _flags(_least([walls, self.inner]))
        return every[:cols] + inner[cols:-cols] + every[-cols:]

    def has_broken_line(self, level: float) -> bool:
        """Whether some line of sides has both a wall and a clear gap."""
        walls = _least([_above(self.usual, level), self.inner])
        gaps = _minus(self.inner, _above(self.most, level))
        return any(map(min, walls.getprojection()[1], gaps.getprojection()[1]))

    def beside_walls(self, level: float) -> Any:
        """For each cell, the most ink that touches its top wall or its bottom wall from inside.

        If the shape is wrong, real walls run through our cells, and they meet other walls there.
        """
        down, across, found = self.down, self.across, []
        walls, insets = _above(self.usual, level), [down.inset(0), down.inset(0.12)]
        places = _steps(across.inset(0.12), across.pitch - across.inset(0.12))
        for line, ys in enumerate([insets, [down.pitch - inset for inset in insets]]):
            ink = _most(_least(_sample(self.ink, down, across, y, x) for y in ys) for x in places)
            found.append(_least([ink, walls.crop((0, line, across.cells, line + down.cells))]))
        return _most(found)


def _line_axis(mask: Any, first: int, cells: int) -> Axis:
    """The rows of a drawing, from the middle of its top wall to the middle of its bottom wall."""
    top, bottom = wall_thickness(mask)
    return Axis(
        first + top / 2, (mask.height - (top + bottom) / 2) / cells, cells, max(top, bottom)
    )


def _wall_levels(inner: bytes, outer_ink: int) -> list[float]:
    """The amounts of ink that may separate open sides from walls, the likeliest first.

    Each lies in a gap between the sides' values. Walls may differ much in how dark they are, while
    open sides have hardly any ink, so a gap is judged by the ratio of its two ends.
    """
    noise = 0.2 * outer_ink + 4
    gaps = _gaps([0, outer_ink, *inner])
    ratios = {(low + high) / 2: (high + noise) / (low + noise) for low, high in gaps}
    levels = sorted((each for each in ratios if ratios[each] > 1.35), key=ratios.__getitem__)[::-1]
    if levels and max(inner, default=0) > levels[0]:  # Then fainter lines are not walls.
        return [each for each in levels if each >= levels[0]]
    return levels


def _as_lines(ink: Any, mask: Any, box: Box, shape: tuple[int, int]) -> Iterator[Reading]:
    """A side has a wall if it has clearly more ink than the floor beside it."""
    down = _line_axis(mask.crop(box), box[1], shape[0])
    across = _line_axis(transposed(mask.crop(box)), box[0], shape[1])
    has_thin_frame = all(0 < axis.wall < 0.7 * axis.pitch for axis in (down, across))
    if not (has_thin_frame and _could_be_cells(down, across, least=2)):
        return
    places = (
        [axis.inset(0.12), axis.pitch / 2, axis.pitch - axis.inset(0.12)] for axis in (down, across)
    )
    floors = _least(_sample(ink, down, across, y, x) for y, x in product(*places))
    # A cell that is filled with the wall's colour is solid.
    solid = _above(floors, 0.8 * ink.crop(box).getextrema()[1])
    floors = _minus(floors, solid)
    horizontal = _Sides(ink, down, across, floors, solid)
    vertical = _Sides(transposed(ink), across, down, transposed(floors), transposed(solid))

    outer = sorted(horizontal.outer_values() + vertical.outer_values())
    outer_ink = outer[len(outer) * 3 // 4]
    inner = horizontal.inner_values() + vertical.inner_values()
    levels = _wall_levels(inner, outer_ink)
    mazes = [
        each
        for each in levels
        if horizontal.has_broken_line(each) or vertical.has_broken_line(each)
    ]
    for level in mazes or levels[:1]:
        by_column = vertical.walls(level)
        by_row = b"".join(by_column[row :: shape[0]] for row in range(shape[0]))
        lines = horizontal.walls(level), by_row
        walls = [value for value in inner if value > level]
        beside = _most([horizontal.beside_walls(level), transposed(vertical.beside_walls(level))])
        too_much = 0.6 * median_high(walls or [outer_ink / 2])
        misfits = _count(_minus(_above(_minus(beside, floors), too_much), solid))
        is_grid = len(walls) == len(inner) > 0  # It has no gap at all.
        if not walls and min(shape) > 1:  # This is an empty room, so nothing may be drawn in it.
            x, y = (ceil(axis.wall / 2 + axis.inset(0.12)) for axis in (across, down))
            room = ink.crop(box).crop((x, y, box[2] - box[0] - x, box[3] - box[1] - y))
            misfits += _count(_above(room, too_much + floors.getextrema()[1]))
        if has_outer_wall(shape[1], *lines) and 20 * misfits <= len(walls) and not is_grid:
            masks = masks_from_lines(*shape, *lines, _flags(solid))
            yield Reading(_MAZE_LINES if mazes else _PLAIN_LINES, misfits, down, across, masks)
