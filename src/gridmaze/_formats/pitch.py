"""Which rows and columns of pixels stand for the cells of a drawing."""

from collections.abc import Sequence
from itertools import accumulate, groupby, pairwise
from math import gcd

from .ends import mostly


def sample_lines(pixels: list[bytes]) -> tuple[Sequence[int], Sequence[int]]:
    """For rows of pixels (0 is wall), the y of each row of cells and the x of each column."""
    top, bottom, left, right = _frame(pixels)
    rows = [row[left:right] for row in pixels[top:bottom]]
    distinct = b"".join(row for row, _ in groupby(rows))
    columns = (distinct[x :: right - left] for x in range(right - left))
    down, across = ([sum(1 for _ in run) for _, run in groupby(lines)] for lines in (rows, columns))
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


def _as_lattice(down: list[int], across: list[int]) -> list[list[int]] | None:
    """The cells in each run of equal lines, if thin walls take turns with wide corridors."""
    if min(len(down), len(across)) < 3 or len(down) + len(across) < 8:
        return None
    counts = []
    for runs in down, across:
        wall, corridor = _median(runs[::2]), min(runs[1::2])
        if corridor <= wall + (wall == 1):
            return None
        # A run may span several walls and corridors, where no wall in them starts or ends.
        pitch, slack = wall + corridor, 1 + (corridor > 8)
        spare = [run - (corridor if at % 2 else wall) for at, run in enumerate(runs)]
        spans = [round(extra / pitch) for extra in spare]
        if any(abs(extra - span * pitch) > slack for extra, span in zip(spare, spans, strict=True)):
            return None
        if not mostly(spans.count(0), len(spans)) or len(runs) % 2 == 0:
            return None
        counts.append([2 * span + 1 for span in spans])
    return counts


def _as_scaled(down: list[int], across: list[int]) -> list[list[int]]:
    """The cells in each run of equal lines, if all cells are the same size."""
    runs = down + across
    unit: float = gcd(*runs)
    if unit == 1 and min(runs) > 1:  # Scaled by a fraction, so cells differ by a pixel.
        singles = [run for run in runs if run <= min(runs) + 1]
        unit = sum(singles) / len(singles)
    counts = [[max(1, round(run / unit)) for run in axis] for axis in (down, across)]
    if any(abs(run - n * unit) > 1.5 for run, n in zip(runs, counts[0] + counts[1], strict=True)):
        return [[1] * len(down), [1] * len(across)]  # No scale fits: repeats simply collapse.
    return counts


def _median(values: list[int]) -> int:
    return sorted(values)[len(values) // 2]


def _centres(first: int, runs: list[int], counts: list[int]) -> list[int]:
    spans = zip(pairwise(accumulate(runs, initial=first)), counts, strict=True)
    return [
        start + (stop - start) * (2 * cell + 1) // (2 * count)
        for (start, stop), count in spans
        for cell in range(count)
    ]
