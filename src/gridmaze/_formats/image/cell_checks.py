"""Check the cells that `reducing` guessed. Nothing here changes the maze; it only finds doubts."""

import re
from collections.abc import Sequence
from itertools import islice, pairwise
from math import gcd

from .greys import above, count_of, grown, mask_of, minus, most
from .ink import ink_pictures
from .palette import PictureColours
from .reducing import LEAST_DRAWING, SURE_SCALE, Samples, columns_of

_ENOUGH = 600  # This many rows and columns are enough to show a pattern.
_SMALL_MAP = 24  # In a picture with shorter sides than this, equal rows raise no doubt.


def find_doubt(
    palette: PictureColours, floor: bytes, rows: list[bytes], samples: Samples
) -> str | None:
    """Why the rows may not be the cells of the picture, or None if they clearly are.

    `floor` has a byte for each pixel and `rows` for each cell: 1 for floor and 0 for wall.
    """
    edges = samples.edges
    scale = min((axis[-1] - axis[0]) / (len(axis) - 1) for axis in edges)
    is_sharp = palette.is_flat or not palette.has_blur
    is_two_tone = palette.image.getcolors(2) is not None
    reaches_edge = 0 in floor[: palette.image.width] + floor[:: palette.image.width]
    if samples.passage and not (palette.is_flat and scale == 1 and reaches_edge):
        return "its walls do not lie on an even grid"
    if samples.is_uneven or not (samples.is_lattice or all(map(_is_even, edges))):
        return "its rows or columns are not evenly spaced"
    if not is_sharp and scale < SURE_SCALE and not samples.is_lattice:
        return "it is blurred"
    if samples.is_lattice:
        if any(0 in row[1::2] for row in rows[1::2]):
            return "it seems to have both filled cells and lines"
        if all(_has_solution(each, len(palette.marks)) for each in (rows, columns_of(rows))):
            return "a drawn solution seems to have been taken for walls"
        changes = (_changes(each) for each in (rows, columns_of(rows)))
        if any(map(_has_wide_cells, changes)):
            return "its cells may not be square"
    elif _looks_magnified(rows, scale, samples.has_frame, is_sharp, is_two_tone):
        return "it seems to be a drawing whose cells are larger than that"
    elif samples.has_frame and _has_dots_in_wide_cells(rows):
        return "dots in its cells seem to have been taken for walls"
    elif scale > 1 and _has_oblong_cells(rows):
        return "its cells may not be square"
    elif samples.noise and _has_partly_filled_cells(palette, floor, rows, samples):
        return "some of its cells are only partly filled"
    if not _reproduces(palette, floor, rows, samples):
        return "parts of it do not match those cells"
    return None


def _is_even(edges: Sequence[int]) -> bool:
    """Whether the cells are evenly spaced. The outer wall may be thicker than the others."""
    places = edges[1:-1]
    if len(places) < 3:
        return True
    pitch = (places[-1] - places[0]) / (len(places) - 1)
    slack = min(1 + pitch / 8, pitch / 2)
    return all(abs(place - places[0] - at * pitch) <= slack for at, place in enumerate(places))


def _has_solution(rows: list[bytes], marks: int) -> bool:
    """Whether every horizontal wall of a lattice is two cells long, as with half the cells.

    The real walls then run from post to post. The lines between them run from the middle of a real
    cell to the middle of the next, so they are a solution.
    """
    walls, between = ([row[1::2] for row in rows[first::4]] for first in (0, 2))
    # A mark may hide a piece of the solution, so a few of its lines may be short.
    is_whole = [a == b for line in between for a, b in zip(line[1:-1:2], line[2::2], strict=False)]
    return (
        len(rows) % 4 == 1
        and len(rows) * len(rows[0]) > 45
        and all(line[::2] == line[1::2] for line in walls)
        and is_whole.count(False) <= marks + len(is_whole) / 8
    )


def _looks_magnified(
    rows: list[bytes], scale: float, has_frame: bool, is_sharp: bool, is_two_tone: bool
) -> bool:
    """Whether the rows are themselves a drawing, in which one real cell covers several of ours."""
    size = max(len(rows), len(rows[0]))
    rows = [row[:_ENOUGH] for row in rows[:_ENOUGH]]
    columns = columns_of(rows)
    changes = _changes(rows), _changes(columns)
    is_empty_room = not any(changes[0][1:-1] + changes[1][1:-1])
    if has_frame and scale == 1 and _is_stretched(changes):
        return True
    if has_frame and all(_has_wide_cells(each) or _has_thin_walls(each) for each in changes):
        return not (is_empty_room and scale == 1) or size >= _SMALL_MAP
    # In a drawing, most rows are like the row above, and walls or passages are wide.
    inner = [each[1:-1] for each in changes]
    repeats = sum(each.count(0) for each in inner) / (sum(map(len, inner)) or 1)
    least_repeats = 0.7 if is_two_tone else 0.4  # A map of pixels usually has just two colours.
    if scale < 2 and size >= _SMALL_MAP and least_repeats <= repeats < 1:
        return True
    if not is_sharp or (scale < 3 and size * scale >= LEAST_DRAWING):
        pairs = (rows, columns), (columns, rows)
        narrow = min(sum(_narrow_cells(*pair, kind) for pair in pairs) for kind in (0, 1))
        has_thick_frame = has_frame and max(each[0] for each in changes) < size / 10
        if 8 * narrow >= len(rows) + len(columns) and repeats < 0.5 and not has_thick_frame:
            return False
        return repeats >= 0.3 or max(map(_spread, inner)) < 0.5
    # The picture is small, or its scale is clear. Then only an exact pattern raises a doubt.
    return _has_grid_lines(rows) and _has_grid_lines(columns)


def _run_lengths(changes: list[int]) -> list[int]:
    """How many equal lines there are between one change and the next."""
    places = [at for at, count in enumerate(changes, 1) if count]
    return [after - before for before, after in pairwise([0, *places, len(changes) + 1])]


def _has_thin_walls(changes: list[int]) -> bool:
    """Whether single lines take turns with wider corridors, whose widths differ by one at most."""
    runs = _run_lengths(changes)
    walls, corridors = runs[::2], runs[1::2]
    is_even = len(runs) > 6 and max(corridors) - min(corridors) <= 1
    return is_even and max(walls) <= min(corridors) > 1 and sum(walls) < sum(corridors)


def _has_oblong_cells(rows: list[bytes]) -> bool:
    """Whether every row comes twice or more in succession, or every column does."""
    rows = [row[:_ENOUGH] for row in rows[:_ENOUGH]]
    axes = (_run_lengths(_changes(lines)) for lines in (rows, columns_of(rows)))
    return any(len(runs) > 2 and min(runs) > 1 for runs in axes)


def _has_partly_filled_cells(
    palette: PictureColours, floor: bytes, rows: list[bytes], samples: Samples
) -> bool:
    """A cell is read at its middle, so a dot there would make it a wall."""
    down, across = samples.edges
    dark = mask_of(floor, palette.image.size, below=1)
    box, size = (across[0], down[0], across[-1], down[-1]), (len(rows[0]), len(rows))
    shares = dark.resize(size, palette.pil.Resampling.BOX, box).tobytes()
    pairs = zip(shares, b"".join(rows), strict=True)
    return any(share > 128 if is_open else share < 140 for share, is_open in pairs)


def _has_dots_in_wide_cells(rows: list[bytes]) -> bool:
    """Whether there are dots, and all longer walls lie on the edges of larger cells."""
    rows = [row[:_ENOUGH] for row in rows[:_ENOUGH]]
    columns, short = columns_of(rows), re.compile(b"(?<=\1)\0\0?(?=\1)")

    def short_walls(lines: list[bytes]) -> set[tuple[int, int]]:
        return {(at, run.start()) for at, line in enumerate(lines) for run in short.finditer(line)}

    def long_changes(lines: list[bytes]) -> list[int]:
        differences = (one ^ other for one, other in pairwise(map(int.from_bytes, lines)))
        return [(each & each >> 8 & each >> 16).bit_count() for each in differences]

    changes = long_changes(rows), long_changes(columns)
    if not all(len(each) > 14 and any(each[4:-4]) and _has_wide_cells(each) for each in changes):
        return False
    dots = short_walls(rows) & {(y, x) for x, y in short_walls(columns)}
    # A short wall between two doors is no dot. It is part of a long wall, which has two edges.
    down, across = changes
    return sum(0 in down[y - 1 : y + 1] and 0 in across[x - 1 : x + 1] for y, x in dots) > 1


def _changes(lines: list[bytes]) -> list[int]:
    """For each line but the first, the number of cells in which it differs from the line before."""
    return [(one ^ other).bit_count() for one, other in pairwise(map(int.from_bytes, lines))]


def _is_stretched(changes: tuple[list[int], list[int]]) -> bool:
    """Whether lines repeat at even steps, as they do in a picture that was enlarged a little."""
    repeats = [[at for at, count in enumerate(each) if not count] for each in changes]
    steps = {b - a for places in repeats for a, b in pairwise(places)}
    is_everywhere = all(
        places and len(places) >= len(each) // max(steps, default=1)
        for places, each in zip(repeats, changes, strict=True)
    )
    is_even = bool(steps) and max(steps) > 1 and max(steps) - min(steps) <= 1
    return is_even and is_everywhere and sum(map(len, repeats)) > 4


def _has_wide_cells(changes: list[int]) -> bool:
    """Whether the lines change only where walls and wider corridors would take turns."""
    places = [at for at, count in enumerate(changes, 1) if count]
    wall = places[0] if places else 1
    length = len(changes) + 1 - wall
    pitches = (pitch for pitch in range(2 * wall + 1, length + 1) if length % pitch == 0)
    is_lattice = any(all(at % pitch in (0, wall) for at in places) for pitch in pitches)
    return is_lattice or gcd(length, *places) > 2


def _spread(changes: list[int]) -> float:
    """This is 1 if all lines change equally, and near 0 if only a few lines change."""
    return sum(changes) ** 2 / (len(changes) * sum(n * n for n in changes) or 1)


def _narrow_cells(lines: list[bytes], crossing: list[bytes], kind: int) -> int:
    """Count walls (0) or open cells (1) between two of the other kind. Grid lines do not count."""
    other = 1 - kind
    is_mixed, pattern = [other in line for line in crossing], b"%c(?=%c%c)" % (other, kind, other)
    found = (cell.end() for line in lines for cell in re.finditer(pattern, line))
    return sum(is_mixed[at] for at in islice(found, 2 * _ENOUGH))


def _has_grid_lines(lines: list[bytes]) -> bool:
    """Whether lines of a single colour come at even steps of three or more."""
    plain = [at for at, line in enumerate(lines) if len(set(line)) == 1]
    steps = {below - above for above, below in pairwise(plain)} - {1}
    return len(plain) > 2 and len(steps) == 1 and min(steps) > 2


def _reproduces(palette: PictureColours, floor: bytes, rows: list[bytes], samples: Samples) -> bool:
    """Draw the cells again, and compare that with the picture, except near the edges of walls."""
    if not samples.noise and (palette.image.getcolors(2) or (palette.walls and palette.is_flat)):
        return True  # Only rows and columns that are exactly equal were joined.
    chops, (down, across) = palette.chops, samples.edges
    box = across[0], down[0], across[-1], down[-1]
    col_at = [col for col, span in enumerate(pairwise(across)) for _ in range(*span)]
    lines = (
        bytes(map(row.__getitem__, col_at)) * (bottom - top)
        for row, (top, bottom) in zip(rows, pairwise(down), strict=True)
    )
    drawn = mask_of(b"".join(lines), (len(col_at), down[-1] - down[0]), below=1)
    seen = mask_of(floor, palette.image.size, below=1).crop(box)
    # A line of the wall's colour that was too pale to count as wall may still be one.
    faint = seen
    for ink, _ in islice(ink_pictures(palette), 1):
        inside = ink.crop(box)
        faint = most([seen, above(inside, 0.3 * inside.getextrema()[1])])
    fringe = samples.noise + (0 if palette.is_flat and not samples.noise else 1)
    extra = minus(faint, grown(drawn, fringe))
    missing = minus(chops.invert(seen), grown(chops.invert(drawn), fringe))
    wrong = most([extra, missing])
    if palette.marks:  # Compression gives a mark a dark fringe.
        marks = palette.mask(palette.marks, palette.walls, are_marks=True)
        wrong = minus(wrong, palette.widened(marks, 3).crop(box))
    return count_of(wrong) <= (0 if palette.is_flat else 4)  # Blur rounds the four outer corners.
