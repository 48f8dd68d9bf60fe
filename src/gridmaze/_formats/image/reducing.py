"""Guess the cells of a picture from its rows and columns of pixels that repeat.

A "run" is a number of neighbouring rows, or columns, that are equal. A "lattice" is a drawing in
which thin walls take turns with wide corridors. Each wall and each corridor then becomes one cell.
"""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from math import gcd
from typing import NamedTuple

from ..._model.building.ends import mostly

SURE_SCALE = 3.5  # A smaller scale proves nothing, since every length is close to a multiple.
LEAST_DRAWING = 48  # A picture with a shorter side is taken to have one pixel for each cell.


class Samples(NamedTuple):
    """The pixel that stands for each cell, and how those pixels were found."""

    ys: Sequence[int]
    xs: Sequence[int]
    # The y at which each row begins and the last one ends, and the same x for the columns.
    edges: tuple[Sequence[int], Sequence[int]] = (), ()
    has_frame: bool = False  # Whether there is an outer wall.
    is_lattice: bool = False
    is_uneven: bool = False  # No scale fits, so each run became one cell.
    noise: int = 0  # Rows that differ in this many neighbouring pixels were taken to be equal.
    passage: int = 0  # If a drawing could not be reduced, the width of its passages in pixels.


def sample_lines(pixels: list[bytes], is_two_tone: bool) -> Samples:
    """For rows of pixels (0 is wall), the y of each row of cells and the x of each column."""
    frame = _frame(pixels)
    top, bottom, left, right = frame or (0, len(pixels), 0, len(pixels[0]))
    rows = [row[left:right] for row in pixels[top:bottom]]
    columns = columns_of(rows)
    for noise in (*(_noises(rows, columns) if frame else ()), 0):
        down, across = _runs(rows, noise), _runs(columns, noise)
        lattice = _as_lattice(down, across)
        if counts := lattice or _as_scaled(down, across, least=noise + 1):
            break
    is_uneven = not counts
    if len(down) == len(across) == 1:  # A single colour shows no scale.
        counts = [down, across]
    counts = counts or [[1] * len(down), [1] * len(across)]
    ys, xs = _places(top, down, counts[0], 1), _places(left, across, counts[1], 1)
    tops, lefts = _places(top, down, counts[0], 0), _places(left, across, counts[1], 0)
    edges = [*tops, bottom], [*lefts, right]
    samples = Samples(ys, xs, edges, bool(frame), bool(lattice), is_uneven, noise)
    pitch = (right - left) / len(xs)
    is_doubtful = is_uneven or (pitch < SURE_SCALE and gcd(*down, *across) == 1)
    if is_doubtful and not lattice and len(down) + len(across) > 2:
        # A map with a pixel for each cell has two colours, walls out to its edge, and few repeats.
        edge = pixels[0] + pixels[-1] + bytes(row[0] & row[-1] for row in pixels)
        is_map = is_two_tone and 0 in edge and 2 * len(down) > bottom - top
        passage, usual = _floor_runs(rows)
        is_large = min(len(rows), len(columns)) >= LEAST_DRAWING
        if not is_map and is_large and usual >= 8 * (1 if is_uneven else pitch):
            return samples._replace(passage=passage)
    return samples


def columns_of(rows: list[bytes]) -> list[bytes]:
    flat, width = b"".join(rows), len(rows[0])
    return [flat[x::width] for x in range(width)]


def _floor_runs(rows: list[bytes]) -> tuple[int, int]:
    """Two widths of the floor between walls: a rather short one, and the median by area."""
    sample = rows[:: 1 + len(rows) // 64]
    runs = sorted(len(run) for row in sample for run in re.findall(b"\1+", row)) or [0]
    return runs[len(runs) // 3], runs[bisect_left(list(accumulate(runs)), sum(runs) / 2)]


def _frame(pixels: list[bytes]) -> tuple[int, int, int, int] | None:
    """The box of the outer wall, if there is one. A caption may stand above or below it."""
    bands = [list(ys) for ink, ys in groupby(range(len(pixels)), lambda y: 0 in pixels[y]) if ink]
    inked = max(bands, key=len, default=[])
    if len(inked) < 3:
        return None
    top, bottom = inked[0], inked[-1]
    left = min(pixels[y].find(0) for y in inked)
    right = max(pixels[y].rfind(0) for y in inked)
    has_margin = top > 0 and left > 0 and bottom + 1 < len(pixels) and right + 1 < len(pixels[0])
    if len(bands) > 1 and not (has_margin and mostly(len(inked), sum(map(len, bands)))):
        return None
    sides = bytes(pixels[y][x] for y in range(top + 1, bottom) for x in (left, right))
    border = pixels[top][left : right + 1] + pixels[bottom][left : right + 1] + sides
    is_hollow = any(1 in pixels[y][left:right] for y in inked)
    is_walled = is_hollow and mostly(border.count(0), len(border))
    return (top, bottom + 1, left, right + 1) if is_walled else None


def _noises(rows: list[bytes], columns: list[bytes]) -> Iterator[int]:
    """How many pixels may be wrong at a corner of a wall. The likeliest number comes first."""
    lengths: Counter[int] = Counter()
    for row in rows[:: 1 + len(rows) // 64]:
        lengths.update(map(len, re.findall(b"\0+|\1+", row[:10_000])))
    if 30 * lengths[1] >= lengths.total():  # Single pixels are cells here, and not noise.
        return
    width = min(length for length in lengths if 8 * lengths[length] >= max(lengths.values()))
    # Lines drawn end to end leave notches as wide as they are, unless gaps that narrow are real.
    narrow_gap = re.compile(b"\0\1{1,%d}+\0" % (2 * width - 1))
    if not any(map(narrow_gap.search, {*rows, *columns})):
        yield width
    yield min(width - 1, (width + 1) // 2)  # Smooth scaling rounds corners off.


def _runs(lines: Iterable[bytes], noise: int) -> list[int]:
    """The lengths of the runs of lines that differ in no more than `noise` pixels together."""
    runs, change = [1], b"\1" * (noise + 1)
    for one, other in pairwise(lines):
        differences = int.from_bytes(one) ^ int.from_bytes(other) if one != other else 0
        if differences and runs[-1] > (noise > 0) and change in differences.to_bytes(len(one)):
            runs.append(0)
        runs[-1] += 1
    return runs


def _as_lattice(down: list[int], across: list[int]) -> list[list[int]] | None:
    """The cells in each run of equal lines, if the picture is a lattice."""
    wall = _single(down + across)
    wide = [[run for run in runs[1:-1] if run > wall + 1] for runs in (down, across)]
    if not all(wide) or len(down) + len(across) < 8:
        return None
    counts, corridors = [], list(map(_single, wide))
    for runs, corridor in zip((down, across), corridors, strict=True):
        # Cells may be oblong, but a run twice as long as the other axis has is more than one.
        widths, cells = (wall, corridor if corridor < 2 * min(corridors) else min(corridors)), [1]
        # A run spans several walls and corridors where no wall in them starts or ends.
        upcoming = 1
        for run in runs[1:-1]:
            pairs, rest = divmod(run + wall / 2, sum(widths))
            count = 2 * int(pairs) + (rest > (widths[upcoming] + wall) / 2)
            fitted = pairs * sum(widths) + count % 2 * widths[upcoming]
            if not count or abs(run - fitted) > widths[1] // 5 + (wall > 1):
                return None
            cells.append(count)
            upcoming ^= count & 1
        # The outer wall may be drawn heavier than the rest.
        if upcoming or max(runs[0], runs[-1]) >= sum(widths) or 2 * cells.count(1) < len(cells):
            return None
        counts.append([*cells, 1])
    return counts


def _as_scaled(down: list[int], across: list[int], least: int) -> list[list[int]] | None:
    """The cells in each run of equal lines, if all cells are one size, `least` pixels or more."""
    units: list[float] = [gcd(*down, *across)] * 2
    if min(gcd(*down), gcd(*across)) > 1 and min(len(down), len(across)) > 4:
        units = [gcd(*down), gcd(*across)]  # Cells need not be square.
    elif units[0] == 1 and min(down + across) > 1:  # Scaled by a fraction.
        units = [_single(down + across)] * 2
    counts = []
    for runs, unit in zip((down, across), units, strict=True):
        counts.append([max(1, round(run / unit)) for run in runs])
        errors = (abs(run - count * unit) for run, count in zip(runs, counts[-1], strict=True))
        if unit < least or max(errors) > 1.5:
            return None
    return counts


def _single(runs: list[int]) -> float:
    """The mean length of the runs that are one cell, give or take a pixel."""
    most = min(runs) + (min(runs) > 1)
    singles = [run for run in runs if run <= most]
    return sum(singles) / len(singles)


def _places(first: int, runs: list[int], counts: list[int], halves: int) -> list[int]:
    """Cut each run into its cells. For each cell, give its first pixel (0) or its middle (1)."""
    spans = zip(pairwise(accumulate(runs, initial=first)), counts, strict=True)
    return [
        start + (stop - start) * (2 * cell + halves) // (2 * count)
        for (start, stop), count in spans
        for cell in range(count)
    ]
