"""A maze that is small enough to draw cell by cell."""

from collections.abc import Collection

from .._geometry import DELTAS, EAST, SOUTH
from .._grid import EAST_WALL, SOUTH_WALL, Grid
from .._record.playback import (
    FRONTIER,
    LIVE,
    LIVE_EAST,
    LIVE_SOUTH,
    SEEN,
    WALKED_EAST,
    WALKED_SOUTH,
)
from . import figures, lettering
from .board import Board, Layer, Tables
from .scene import Scene
from .shapes import Boxes, Stamp, Strokes
from .style import EXAMINED, FAINT, FOG, PATH, SOLID, SYMBOL_OF_INK, TRAIL, WALL, ResolvedStyle
from .walls import SOLID_CELL, OuterWall, wall_thickness

LEGIBLE = 18  # Pixels a cell, from which labels, numbers and parents are shown.


class Closeup(Board):
    def __init__(self, scene: Scene, size: int, style: ResolvedStyle) -> None:
        super().__init__(grid := scene.grid, style)
        self.pitch = self.size = size
        self.origin = self.line = wall_thickness(size)
        self.width, self.height = (n * size + 2 * self.line for n in (grid.cols, grid.rows))
        self.is_legible = size >= LEGIBLE
        # The square of an examined cell leaves room around it for walls, and for the cell's shade.
        is_shaded = grid.costs or (scene.shades and scene.walker)
        side = size - 2 * round(size * (0.15 if is_shaded else 0.11 if grid.thin else 0.05))
        examined = Stamp([figures.square(EXAMINED, side)], ["examined"])
        frontier = figures.frontier(side, has_frame=self.is_legible)
        self.lettering = lettering.Lettering(size, style)
        self.layers = [
            Layer("unknown", lambda _: self._filled(FOG)),
            Layer("shades", self._filled),
            Layer("unknown", lambda _: self._dash(EAST), 1 << EAST),
            Layer("unknown", lambda _: self._dash(SOUTH), 1 << SOUTH),
            Layer("walls", lambda _: self._filled(SOLID), SOLID_CELL),
            Layer("border", lambda shapes: Stamp(shapes)),
            Layer("walls", lambda _: self._wall(SOUTH), SOUTH_WALL),
            Layer("walls", lambda _: self._wall(EAST), EAST_WALL),
            Layer("doors", lambda shapes: Stamp(shapes)),
            Layer("marks", lambda _: examined, SEEN),
            Layer("marks", lambda _: frontier, FRONTIER, is_note=True),
            Layer("goals", lambda _: figures.goal(size)),
            Layer("start", lambda _: figures.start(size)),
            Layer("marks", lambda mark: self._trail(mark, EAST), WALKED_EAST | LIVE_EAST),
            Layer("marks", lambda mark: self._trail(mark, SOUTH), WALKED_SOUTH | LIVE_SOUTH),
            Layer("marks", lambda _: self._path(EAST), LIVE_EAST),
            Layer("marks", lambda _: self._path(SOUTH), LIVE_SOUTH),
            Layer("diagonals", self._path),
            Layer("current", lambda _: figures.current(size)),
            Layer("parents", lambda offset: figures.parent(offset, size), is_note=True),
            Layer("walker", lambda direction: figures.walker(direction, size)),
            Layer("numbers", self.lettering.stamp, is_note=True),
            Layer("labels", self.lettering.stamp),
        ]

    def tables(self, scene: Scene) -> Tables:
        return super().tables(scene) | {"diagonals": scene.diagonals}

    def end_tables(self, grid: Grid) -> Tables:
        outer = OuterWall(grid, self.size, self.style.given)
        tables = {"border": self.whole(outer.border()), "doors": self.whole(*outer.openings())}
        return tables | figures.end_tables(grid, outer.doors)

    def note_tables(self, scene: Scene, tables: Tables, cells: Collection[int]) -> Tables:
        parents, marks, cell_at = {}, scene.marks, scene.grid.cell
        for index in cells:
            parent = scene.notes.came_from.get(index, index)
            if parent != index and not (marks and marks[index] & LIVE):
                (row, col), (parent_row, parent_col) = cell_at(index), cell_at(parent)
                parents[index] = parent_row - row, parent_col - col
        return {"parents": parents, **self.lettering.tables(scene, tables, cells)}

    def _filled(self, ink: int) -> Stamp:
        symbols = [SYMBOL_OF_INK[ink]] if ink in SYMBOL_OF_INK else []
        return Stamp([figures.square(ink, self.size)], symbols)

    def _on_side(self, ink: int, direction: int, box: tuple[float, float, float, float]) -> Boxes:
        """A box that is given for the east side of a cell, on its east or its south side."""
        x, y, width, height = box
        return Boxes(ink, [box if direction == EAST else (y, x, height, width)])

    def _wall(self, direction: int) -> Stamp:
        half, line = self.size / 2, self.line
        box = half - line // 2, -half - line // 2, line, self.size + line
        return Stamp([self._on_side(WALL, direction, box)])

    def _dash(self, direction: int) -> Stamp:
        """The mark on a side that is not known."""
        half, dash = self.size / 2, round(self.size / 3)
        return Stamp([self._on_side(FAINT, direction, (half, dash - half, 1, dash))])

    def _trail(self, mark: int, direction: int) -> Stamp:
        if mark & (LIVE_EAST | LIVE_SOUTH):
            return Stamp([])
        return Stamp([self._step(TRAIL, max(1, 0.13 * self.size), direction)], ["abandoned"])

    def _path(self, direction: int) -> Stamp:
        return Stamp([self._step(PATH, max(2, 0.26 * self.size), direction)], ["path"])

    def _step(self, ink: int, width: float, direction: int) -> Strokes:
        down, across = DELTAS[direction]
        return Strokes(ink, width, [(0, 0, across * self.size, down * self.size)])
