"""What a picture shows, as plain data. Cells are indices."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from .._grid import OPEN, Bytes, Grid
from .._record.playback import LIVE
from .style import SHADES

_NONE: Mapping[int, int] = {}


class SceneNotes(NamedTuple):
    """An algorithm's numbers and parents."""

    cost: Mapping[int, float] = _NONE
    estimate: Callable[[], Mapping[int, float]] = dict  # A flood is worked out only if it shows.
    came_from: Mapping[int, int] = _NONE
    touched: Collection[int] | None = None  # If given, no other cell's differ from the last scene.


class Scene(NamedTuple):
    grid: Grid
    title: str = ""
    caption: str = ""
    shades: Bytes | None = None  # An ink for each cell, in place of the shades of its costs.
    marks: Bytes | None = None  # As a Playback has them.
    route: Sequence[int] = ()
    walker: tuple[int, int] | None = None  # Its index and direction.
    unknown: Bytes | None = None  # For each cell, the sides that an Explorer has yet to sense.
    current: int | None = None
    notes: SceneNotes = SceneNotes()
    labels: Mapping[int, str] = {}
    event: str = ""  # What has just happened.
    # If it has a key: what to call those symbols that do not go by their own names.
    key: Mapping[str, str] | None = None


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


def route_scene(grid: Grid, route: Sequence[int], cost: float) -> Scene:
    marks = bytearray(len(grid.cells))
    for index in route:
        marks[index] = LIVE
    caption = f"{counted(len(route) - 1, 'step')}, cost {cost:,.6g}"
    return Scene(grid, "route", caption, marks=marks, route=route)
