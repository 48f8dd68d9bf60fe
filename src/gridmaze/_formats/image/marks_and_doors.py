"""Find the marks and the doors in a picture. A blob is a connected patch of one colour."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import product
from math import dist
from typing import Any

from ..._errors import FormatError
from ..._geometry import Cell
from ..._grid import Grid, grid_of_rows, in_rows
from ..._kernels.regions import Regions
from ..._model.building.ends import Door, tile_doors
from .greys import flags
from .reducing import Samples

_SPECK = 8  # In a blurred picture, a blob is noise if the largest is this many times larger.


def marked(mask: Any, grid: Grid, samples: Samples, name: str, is_flat: bool) -> list[Cell]:
    """For each blob of the mask, the open cell at its middle."""
    cells, (ys, xs, *_) = [], samples
    blobs = _blobs(mask)
    for size, y, x in blobs:
        if is_flat or _SPECK * size >= blobs[0][0]:
            around = map(Cell._make, product(_around(ys, y), _around(xs, x)))
            if not (choices := list(filter(grid.is_open, around))):
                raise FormatError(
                    f"the colour of {name}= marks a wall, at pixel ({x:.0f}, {y:.0f}); leave it out"
                )
            cells.append(min(choices, key=lambda cell: dist((ys[cell.row], xs[cell.col]), (y, x))))
    if not cells:
        raise FormatError(f"the colour of {name}= marks no cell; leave it out")
    return sorted(set(cells))


def _around(places: Sequence[int], middle: float) -> range:
    after = bisect_left(places, middle)
    return range(max(after - 2, 0), min(after + 2, len(places)))


def _blobs(mask: Any) -> list[tuple[int, int, int]]:
    """For each blob, largest first: its size, and the y and x of the pixel nearest its middle."""
    if not (box := mask.getbbox()):
        return []
    left, top, right, _ = box
    pixels, found = grid_of_rows(in_rows(flags(mask.crop(box)), right - left)), []
    for blob in Regions(pixels).largest_first():
        runs = [(*pixels.cell(run.start), len(run)) for run in blob]
        size = sum(n for _, _, n in runs)
        y = sum(row * n for row, _, n in runs) / size
        x = sum((col + (n - 1) / 2) * n for _, col, n in runs) / size
        spots = ((row, min(max(round(x), col), col + n - 1)) for row, col, n in runs)
        row, col = min(spots, key=lambda spot: dist(spot, (y, x)))
        found.append((size, top + row, left + col))
    return found


def with_walls_under_marks(floor: bytes, mask: bytes, width: int) -> bytes:
    """Restore walls that a mark was painted over. They are gaps much narrower than a passage."""
    across = [slice(at, at + width) for at in range(0, len(floor), width)]
    lines = [*across, *(slice(x, None, width) for x in range(width))]
    sample = (floor[line].strip(b"\1") for line in lines[:: 1 + len(lines) // 128])
    passages = sorted(len(run) for line in sample for run in re.findall(b"\1+", line)) or [0]
    if (longest := passages[len(passages) // 8] * 3 // 4) < 4:
        return floor
    is_floor = int.from_bytes(floor)
    pixels = bytearray((is_floor + (is_floor & int.from_bytes(mask))).to_bytes(len(floor)))
    gap = re.compile(b"(?<=\0)\2{1,%d}(?=\0)" % longest)
    for line in lines:
        if 2 in (part := pixels[line]):
            pixels[line] = gap.sub(lambda found: bytes(len(found[0])), part)
    return bytes(pixels.replace(b"\2", b"\1"))


def doors(grid: Grid, samples: Samples) -> list[Door]:
    """In a drawing that was not reduced to cells, a gap far narrower than a passage is no door."""

    def width(door: Door) -> int:
        axes = zip(samples.edges, zip(*door, strict=True), strict=True)
        return max(sum(edges[n + 1] - edges[n] for n in set(places)) for edges, places in axes)

    least = samples.passage / 3
    return [door for door in tile_doors(grid) if not least or width(door) >= least]
