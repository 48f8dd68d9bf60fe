"""What a picture shows, as plain data."""

from collections.abc import Mapping, Sequence
from math import isfinite
from typing import NamedTuple

from .._checks import as_float, brief
from .._errors import MazeError
from .._grid import OPEN, Bytes, Grid, byte_table
from .style import SHADES

# The bits of a cell's byte in `Scene.marks`.
SEEN, WALKED, LIVE, WALKED_EAST, WALKED_SOUTH = 1, 2, 4, 8, 16


class Scene(NamedTuple):
    grid: Grid
    title: str = ""
    caption: str = ""
    shades: Bytes | None = None  # An ink for each cell, in place of the shades of its costs.
    marks: Bytes | None = None
    path: Sequence[int] = ()
    walker: tuple[int, int] | None = None  # Its index and direction.
    unknown: Bytes | None = None  # For each cell, the sides that an Explorer has yet to sense.


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def shades_of(scene: Scene) -> Bytes | None:
    """The scene's shades; by default, from none for the least cost to deep for the greatest."""
    costs, cells = scene.grid.costs, scene.grid.cells
    if scene.shades is not None or costs is None:
        return scene.shades
    found = {cost for cost, byte in zip(costs, cells, strict=True) if byte & OPEN} or {1.0}
    low, span = min(found), max(found) - min(found) or 1.0
    ink = {cost: (cost > low) + round((cost - low) / span * SHADES * 0.7) for cost in found}
    return bytes(ink.get(cost, 0) for cost in costs)


def heat_scene(grid: Grid, heat: object) -> Scene:
    if not isinstance(heat, Mapping):
        raise MazeError(f"heat must map cells to numbers, as distances() does, not {brief(heat)}")
    values = {}
    for cell, value in heat.items():
        if not isfinite(as_float(value)):
            raise MazeError(f"the heat of {brief(cell)} is {brief(value)}; pass a finite number")
        values[grid.index(grid.inside(cell, "heat's cell"))] = float(value)
    low, high = min(values.values(), default=0), max(values.values(), default=0)
    span = high / 2 - low / 2 or 1.0  # Halves, so that the widest range does not overflow.
    shades = bytearray(len(grid.cells))
    for index, value in values.items():
        shades[index] = 1 + round((value / 2 - low / 2) / span * (SHADES - 1))
    return Scene(grid, caption=f"from {low:,.6g} (faint) to {high:,.6g} (deep)", shades=shades)


def route_scene(grid: Grid, path: Sequence[int], cost: float) -> Scene:
    marks = bytearray(len(grid.cells))
    for index in path:
        marks[index] = LIVE
    caption = f"{counted(len(path) - 1, 'step')}, cost {cost:,.6g}"
    return Scene(grid, "route", caption, marks=marks, path=path)


def carving_scene(grid: Grid, latest: Sequence[int], name: str, changes: int) -> Scene:
    """Cells that no passage has reached are shaded, and the latest two are lit."""
    marks = bytearray(len(grid.cells))
    for index in latest:
        marks[index] = SEEN
    shades = grid.exits.translate(byte_table([SHADES // 3]))
    return Scene(grid, name, counted(changes, "change"), shades, marks)
