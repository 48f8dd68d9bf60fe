"""Which rows and columns of pixels stand for the cells of a drawing."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate, groupby, pairwise
from math import gcd

from .ends import mostly


def sample_lines(pixels: list[bytes]) -> tuple[Sequence[int], Sequence[int]]:
    """For rows of pixels (0 is wall), the y of each row of cells and the x of each column."""
    top, bottom, left, right = _frame(pixels)
    rows = [row[left:right] for row in pixels[top:bottom]]
    noise = _noise(rows)
    distinct = b"".join(rows if noise else (row for row, _ in groupby(rows)))
    columns = (distinct[x :: right - left] for x in range(right - left))
    down, across = _runs(rows, noise), _runs(columns, noise)
    if len(down) == len(across) == 1:  # A single colour shows no scale.
        return range(top, bottom), range(left, right)
    counts = _as_lattice(down, across) or _as_scaled(down, across)
    return _centres(top, down, counts[0]), _centres(left, across, counts[1])


def _frame(pixels: list[bytes]) -> tuple[int, int, int, int]:
    """The box of the outer wall if a margin lies around it, or else the whole picture."""
    inked = [y for y, row in enumerate(pixels) if 0 in row]
    if len(inked) > 2:
        top, bottom = inked[0], inked[-1]
        left = min(pixels[y].find(0) for y in inked)
        right = max(pixels[y].rfind(0) for y in inked)
        sides = bytes(pixels[y][x] for y in range(top + 1, bottom) for x in (left, right))
        border = pixels[top][left : right + 1] + pixels[bottom][left : right + 1] + sides
        is_hollow = any(1 in pixels[y][left:right] for y in inked)
        if is_hollow and mostly(border.count(0), len(border)):
            return top, bottom + 1, left, right + 1
    return 0, len(pixels), 0, len(pixels[0])


def _noise(rows: list[bytes]) -> int:
    """How far smooth scaling may have rounded corners off: half the narrowest usual width."""
    lengths: Counter[int] = Counter()
    for row in rows[:: 1 + len(rows) // 64]:
        lengths.update(map(len, re.findall(b"\0+|\1+", row[:10_000])))
    if 30 * lengths[1] >= lengths.total():  # Single pixels mean something here.
        return 0
    width = min(length for length in lengths if 8 * lengths[length] >= max(lengths.values()))
    return min(width - 1, (width + 1) // 2)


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
    """The cells in each run of equal lines, if thin walls take turns with wide corridors."""
    wall = _single(down + across)
    counts = []
    for runs in down, across:
        wide = [run for run in runs[1:-1] if run > wall + 1]
        if not wide or len(down) + len(across) < 8:
            return None
        widths, cells = (wall, _single(wide)), [1]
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


def _as_scaled(down: list[int], across: list[int]) -> list[list[int]]:
    """The cells in each run of equal lines, if all cells are the same size."""
    runs = down + across
    unit: float = gcd(*runs)
    if unit == 1 and min(runs) > 1:  # Scaled by a fraction, so cells differ by a pixel.
        unit = _single(runs)
    counts = [[max(1, round(run / unit)) for run in axis] for axis in (down, across)]
    if any(abs(run - n * unit) > 1.5 for run, n in zip(runs, counts[0] + counts[1], strict=True)):
        return [[1] * len(down), [1] * len(across)]  # No scale fits: repeats simply collapse.
    return counts


def _single(runs: list[int]) -> float:
    """The mean length of the runs that are one cell, give or take a pixel."""
    most = min(runs) + (min(runs) > 1)
    singles = [run for run in runs if run <= most]
    return sum(singles) / len(singles)


def _centres(first: int, runs: list[int], counts: list[int]) -> list[int]:
    spans = zip(pairwise(accumulate(runs, initial=first)), counts, strict=True)
    return [
        start + (stop - start) * (2 * cell + 1) // (2 * count)
        for (start, stop), count in spans
        for cell in range(count)
    ]
