"""What a picture shows at one moment, as plain data. A cell is given by its index."""

from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import compress, pairwise, repeat
from typing import NamedTuple

from .._grid import IS_OPEN, Bytes, Grid, byte_table
from .._record.playback import LIVE, LIVE_EAST, LIVE_SOUTH, passage
from .style import SHADES

_WHERE_ZERO = byte_table([255])


class SceneNotes(NamedTuple):
    """An algorithm's numbers and parents."""

    cost: Mapping[int, float] = {}
    estimate: Callable[[], Mapping[int, float]] = dict  # A flood is worked out only if it is shown.
    came_from: Mapping[int, int] = {}
    touched: Collection[int] | None = None  # The cells that differ from the last scene, if known.
    meaning: str = ""  # What the numbers are, if they are not costs and estimates.


class Scene(NamedTuple):
    grid: Grid
    title: str = ""
    caption: str = ""
    shades: Bytes | None = None  # An ink for each cell, in place of the shades of its costs.
    marks: Bytes | None = None  # A byte for each cell, as a Playback has them.
    diagonals: Mapping[int, int] = {}
    walker: tuple[int, int] | None = None  # Its cell and its direction.
    unknown: Bytes | None = None  # For each cell, the sides that an Explorer has yet to sense.
    current: int | None = None
    notes: SceneNotes = SceneNotes()
    labels: Mapping[int, str] = {}
    event: str = ""  # What has just happened.
    # Other names for some symbols of the key. If it is None, the picture has no key.
    key: Mapping[str, str] | None = None

    def noted_cells(self) -> set[int]:
        """The cells that have a label, a number or a parent."""
        return {*self.labels, *self.notes.cost, *self.notes.estimate(), *self.notes.came_from}


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def cost_shades(grid: Grid) -> bytes:
    """An ink for each cell, from none for the least cost to a deep shade for the greatest."""
    if grid.costs is None:
        return b""
    found = set(compress(grid.costs, grid.cells.translate(IS_OPEN))) or {1.0}
    low, span = min(found), max(found) - min(found) or 1.0
    ink = {cost: (cost > low) + round((cost - low) / span * SHADES * 0.7) for cost in found}
    return bytes(map(ink.get, grid.costs, repeat(0)))


def over(top: Bytes, bottom: Bytes) -> bytes:
    """The inks of `top`, and those of `bottom` where `top` has 0."""
    showing = int.from_bytes(bottom) & int.from_bytes(top.translate(_WHERE_ZERO))
    return (showing | int.from_bytes(top)).to_bytes(len(top))


def route_scene(grid: Grid, route: Sequence[int], cost: float) -> Scene:
    marks, diagonals = bytearray(len(grid.cells)), {}
    for index in route:
        marks[index] = LIVE
    for one, other in pairwise(route):
        if (direction := grid.offsets.index(other - one)) < 4:
            holder, bit = passage(one, other, LIVE_EAST, LIVE_SOUTH)
            marks[holder] |= bit
        else:
            diagonals[one] = direction
    caption = f"{counted(len(route) - 1, 'step')}, cost {cost:,.6g}"
    return Scene(grid, "route", caption, marks=marks, diagonals=diagonals)
