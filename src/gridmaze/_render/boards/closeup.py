"""A maze that is small enough to draw cell by cell."""

from collections.abc import Collection

from ..._geometry import DELTAS, EAST, HEADINGS, SOUTH
from ..._grid import EAST_WALL, SOUTH_WALL, Grid
from ..._replay.playback import (
    FRONTIER,
    LIVE,
    LIVE_EAST,
    LIVE_SOUTH,
    SEEN,
    WALKED_EAST,
    WALKED_SOUTH,
)
from ..output.shapes import Boxes, Quad, Stamp, Strokes
from ..scene.scene import Scene
from ..style import EXAMINED, FAINT, FOG, PATH, TRAIL, WALL, ResolvedStyle, symbols_of
from . import callouts, figures, lettering, walls
from .board import Board, Layer, Tables
from .connections import Connections
from .named_layers import NamedLayers, parent_tip

LEGIBLE = 18  # Pixels a cell, from which labels, numbers and parents are shown.


class Closeup(Board):
    shows_cells = True

    def __init__(self, scene: Scene, size: int, style: ResolvedStyle) -> None:
        super().__init__(grid := scene.grid, style)
        self.pitch = self.size = size
        self.origin = self.line = walls.wall_thickness(size)
        self.width, self.height = (n * size + 2 * self.line for n in (grid.cols, grid.rows))
        self.is_legible = size >= LEGIBLE
        # The square of an examined cell leaves room around it for walls, and for the cell's shade.
        is_shaded = grid.costs or ((scene.shades or scene.colors) and scene.walker)
        side = size - 2 * round(size * (0.15 if is_shaded else 0.11 if grid.thin else 0.05))
        examined = Stamp([figures.square(EXAMINED, side)], ["examined"])
        frontier = figures.frontier(side, has_frame=self.is_legible)
        self.lettering = lettering.Lettering(size, style)
        self.connections = Connections(self)
        self.callouts = {} if self.is_legible else callouts.place(scene.labels, self)
        end_outlines = [
            Layer("goals", lambda _: figures.goal_outline(size)),
            Layer("start", lambda _: figures.start_outline(size)),
        ]
        named = NamedLayers(scene, size, self.remarks, is_legible=self.is_legible)
        self.layers = [
            Layer("unknown", lambda _: self._filled(FOG)),
            *named.floor_layers,
            Layer("shades", self._filled),
            Layer("colors", self._filled),
            Layer("unknown", lambda _: self._dash(EAST), 1 << EAST),
            Layer("unknown", lambda _: self._dash(SOUTH), 1 << SOUTH),
            Layer("walls", lambda byte: self._filled(walls.solid_ink(byte)), walls.CELL_BITS),
            *self._wall_layers(FAINT),
            Layer("border", Stamp),
            *self._wall_layers(WALL),
            Layer("doors", Stamp),
            Layer("marks", lambda _: examined, SEEN, tip={SEEN: "examined"}.get),
            *named.fill_layers,
            Layer("goals", lambda _: figures.goal(size)),
            Layer("start", lambda _: figures.start(size)),
            Layer(
                "marks", lambda _: frontier, FRONTIER, True, tip={FRONTIER: "in the frontier"}.get
            ),
            *(end_outlines if scene.marks else []),
            Layer("marks", lambda mark: self._trail(mark, EAST), WALKED_EAST | LIVE_EAST),
            Layer("marks", lambda mark: self._trail(mark, SOUTH), WALKED_SOUTH | LIVE_SOUTH),
            self.connections.trail_layer,
            Layer("marks", lambda _: self._step(PATH, EAST), LIVE_EAST),
            Layer("marks", lambda _: self._step(PATH, SOUTH), LIVE_SOUTH),
            *self.connections.path_layers,
            *self.connections.side_layers,
            Layer("way in", lambda direction: figures.way_in(direction, size)),
            Layer("way out", lambda direction: figures.way_out(direction, size)),
            Layer("current", lambda _: figures.current(size, has_halo=bool(scene.layers))),
            *named.mark_layers,
            Layer("parents", lambda by: figures.parent(by, size), is_note=True, tip=parent_tip),
            *self.lettering.layers(over_walker=False),
            *self.connections.tag_layers,
            Layer("walker", lambda direction: figures.walker(direction, size)),
            *self.lettering.layers(over_walker=True),
            self.connections.bump_layer,
            Layer("callouts", callouts.stamp),
        ]

    def tables(self, scene: Scene) -> Tables:
        tables = super().tables(scene)
        if scene.sensed and self.is_legible:
            tables["walls"] = walls.with_sensed(tables["walls"], scene.grid, scene.sensed)
        tables.update(self.connections.tables(scene), callouts=self.callouts)
        return tables

    def end_tables(self, grid: Grid) -> Tables:
        outer = walls.OuterWall(grid, self.size, self.style.given)
        doors = {cell: HEADINGS.index(heading) for cell, (heading, _) in outer.doors.items()}
        tables = {"border": self.whole(outer.border()), "doors": self.whole(*outer.openings())}
        return tables | figures.end_tables(grid, doors)

    def note_tables(self, scene: Scene, tables: Tables, cells: Collection[int]) -> Tables:
        parents, marks = {}, scene.marks
        for index in cells:
            parent = scene.notes.came_from.get(index, index)
            if parent != index and not (marks and marks[index] & LIVE):
                parents[index] = self.connections.towards(index, parent)
        return {"parents": parents, **self.lettering.tables(scene, tables, cells)}

    def _filled(self, ink: int) -> Stamp:
        return Stamp([figures.square(ink, self.size)] if ink else [], symbols_of(ink))

    def _on_side(self, ink: int, direction: int, box: Quad) -> Boxes:
        """A box that is given for the east side of a cell, on its east or its south side."""
        x, y, width, height = box
        return Boxes(ink, [box if direction == EAST else (y, x, height, width)])

    def _wall_layers(self, ink: int) -> list[Layer]:
        """Walls are FAINT until they are sensed, in a scene that tells which are."""
        half, line = self.size / 2, self.line
        box = half - line // 2, -half - line // 2, line, self.size + line

        def layer(direction: int, wall: int, bits: int) -> Layer:
            wanted = bits if ink == FAINT else wall
            stamp = Stamp([self._on_side(ink, direction, box)], symbols_of(ink))
            return Layer("walls", lambda byte: stamp if byte == wanted else Stamp([]), bits)

        south = layer(SOUTH, SOUTH_WALL, SOUTH_WALL | walls.UNSENSED_SOUTH)
        return [south, layer(EAST, EAST_WALL, EAST_WALL | walls.UNSENSED_EAST)]

    def _dash(self, direction: int) -> Stamp:
        """The mark on a side that is not known."""
        half, dash = self.size / 2, round(self.size / 3)
        return Stamp([self._on_side(FAINT, direction, (half, dash - half, 1, dash))])

    def _trail(self, mark: int, direction: int) -> Stamp:
        return Stamp([]) if mark & (LIVE_EAST | LIVE_SOUTH) else self._step(TRAIL, direction)

    def _step(self, ink: int, direction: int) -> Stamp:
        down, across = DELTAS[direction]
        line = 0, 0, across * self.size, down * self.size
        return Stamp([Strokes(ink, figures.line_width(ink, self.size), [line])], symbols_of(ink))
