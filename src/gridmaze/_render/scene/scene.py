"""What a picture shows at one moment, as plain data. A cell is given by its index."""

from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import compress, pairwise, repeat
from typing import Any, NamedTuple, TypeAlias

from ..._errors import counted
from ..._geometry import Heading
from ..._grid import IS_OPEN, Bytes, Grid, Side, bitwise_and, bitwise_or, byte_table, side_between
from ..._model.steps import steps_of
from ..._replay.playback import LIVE, LIVE_EAST, LIVE_SOUTH, FarStep
from ..style import SHADES

Label: TypeAlias = str | Heading  # A Heading is drawn as an arrow.

_WHERE_ZERO = byte_table([255])
_WITHOUT_PATH = byte_table(mark & ~(LIVE | LIVE_EAST | LIVE_SOUTH) for mark in range(256))


class SceneNotes(NamedTuple):
    """An algorithm's numbers and parents."""

    cost: Mapping[int, float] = {}
    estimate: Callable[[], Mapping[int, float]] = dict  # A flood is worked out only if it is shown.
    came_from: Mapping[int, int] = {}
    touched: Collection[int] | None = None  # The cells that differ from the last scene, if known.
    meaning: str = ""  # What the numbers are, if they are not costs and estimates.


class NamedLayer(NamedTuple):
    """One of a program's variables, or its grid. Its `look` says what its marks are:

    "grid", "values" and "numbers": a text or a number. "tint": nothing. "frontier": how often the
    cell is in it. "arrows": the rows and columns to the cell's parent. "path": those of each step
    from the cell. "walker": a direction. "start" and "goal": True.
    """

    name: str
    look: str
    ink: int
    place: int  # Among the layers with this look.
    key: Sequence[tuple[int, str]]  # An ink for each entry, and its words.
    fills: bytearray  # An ink for each cell.
    marks: dict[int, Any]


class Scene(NamedTuple):
    grid: Grid
    title: str = ""
    caption: str = ""
    shades: Bytes | None = None  # An ink for each cell, in place of the shades of its costs.
    marks: Bytes | None = None  # A byte for each cell, as a Playback has them.
    colors: Bytes | None = None  # The caller's inks, which cover the shades.
    far_steps: Mapping[FarStep, bool] = {}  # As a Playback has them, in the order they were taken.
    lines: Collection[tuple[int, int]] = ()  # Other steps of the path, such as diagonal ones.
    bumps: Collection[Side] = ()
    walker: tuple[int, int] | None = None  # Its cell and its direction.
    unknown: Bytes | None = None  # For each cell, the sides that an Explorer has yet to sense.
    sensed: Bytes | None = None  # The sides of a SensedWalls, if the numbers know no other walls.
    current: int | None = None
    notes: SceneNotes = SceneNotes()
    labels: Mapping[int, Label] = {}
    layers: Sequence[NamedLayer] = ()
    # If only named layers differ from the last scene: the number of the layer, and the cell.
    changed: Sequence[tuple[int, int]] | None = None
    fault: str = ""  # Why a program was stopped. A caller's own caption does not remove this.
    event: str = ""  # What has just happened.
    is_ever_thin: bool = False  # Whether another scene of its timeline has thin walls.
    # Other names for some symbols of the key. If it is None, the picture has no key.
    key: Mapping[str, str] | None = None
    key_remark: str = ""

    def noted_cells(self) -> set[int]:
        """The cells that have a label, a number or a parent."""
        notes = self.notes
        return {*self.labels, *notes.cost, *notes.estimate(), *notes.came_from}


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
    return bitwise_or(top, bitwise_and(bottom, top.translate(_WHERE_ZERO)))


class DrawnPath:
    """Any cells in order, to be drawn in place of a scene's own path."""

    def __init__(self, grid: Grid, cells: Sequence[int]) -> None:
        self.marks = bytearray(len(grid.cells))
        self.far_steps: dict[FarStep, bool] = {}
        self.lines: set[tuple[int, int]] = set()
        for index in cells:
            self.marks[index] = LIVE
        steps = steps_of(grid) if grid.links else None
        for one, other in pairwise(cells):
            ways = [way for way, to in steps.successors(one) if to == other] if steps else []
            if ways and all((one, way) in grid.links for way in ways):
                self.far_steps[FarStep(one, ways[0], other)] = True
            elif other - one in grid.offsets[:4]:
                holder, bit = side_between(one, other, LIVE_EAST, LIVE_SOUTH)
                self.marks[holder] |= bit
            else:
                self.lines.add((one, other))
        if len(cells) == 1:
            self.lines.add((cells[0], cells[0]))

    def on(self, scene: Scene, **names: str) -> Scene:
        """The ways that the scene's walker took stay, as a thin line. `names` are for the key."""
        marks = bitwise_or(self.marks, (scene.marks or b"").translate(_WITHOUT_PATH))
        far_steps = dict.fromkeys(scene.far_steps, False) if scene.walker else {}
        key = scene.key
        if key is not None:
            key = {**key, "path": "path", "abandoned": "walked", **names}
        return scene._replace(
            marks=marks, far_steps=far_steps | self.far_steps, lines=self.lines, key=key
        )


def route_scene(grid: Grid, route: Sequence[int], cost: float) -> Scene:
    caption = f"{counted(len(route) - 1, 'step')}, cost {cost:,.6g}"
    return DrawnPath(grid, route).on(Scene(grid, "route", caption))
