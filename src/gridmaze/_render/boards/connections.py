"""The layers for links, jumps, bumps and slanted lines, in a close-up or an overview."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from itertools import islice
from math import ceil
from typing import Any, NamedTuple

from ..._geometry import DELTAS
from ..._grid import Grid
from ..._replay.playback import FarStep
from ..output.shapes import Dashes, Labels, Point, Stamp, StampShape, Strokes, moved
from ..scene.scene import Scene
from ..style import FIRST_FREE, FLOOR, PATH, SETS, TRAIL, WALL, symbols_of
from ..wording import CHAR_SHARE
from . import figures
from .board import Board, Layer, Tables
from .link_tags import LinkMarks, Tag

# With more marks of one kind than these, the output would be too large.
_MOST_MARKS, _MOST_JUMPS = 4000, 1000
_MOST_TAGS, _MOST_OVERSIZED_TAGS = 2000, 120  # With more, the ends of links are only dots.
_TIP = (2, 0), (0.6, 1), (0.6, -1)  # The arrowhead of a one-way tag, in units of its radius.


class Line(NamedTuple):
    """A line from the centre of a cell, which goes so many cells down and across."""

    down: float
    across: float
    is_jump: bool = False

    @property
    def is_long(self) -> bool:
        return max(abs(self.down), abs(self.across)) > 1


class Connections:
    """The part of a board that fills these layers. `link_tags.py` says where the tags go."""

    def __init__(self, board: Board) -> None:
        self.board, self.pitch = board, board.pitch
        # In a large picture, a tag of the usual radius would be hard to find.
        self.radius = max(6.5, 0.19 * self.pitch, min(board.width, board.height) / 100)
        # Each group of tables is kept for as long as what it was made from stays the same.
        self._grid: Grid | None = None
        self._steps: list[tuple[FarStep, bool]] | None = None
        self._lines: Collection[tuple[int, int]] | None = None
        self._bump_count = -1
        self._tables: Tables = {}
        self.trail_layer = self._line_layer("trail steps", TRAIL)
        self.path_layers = self._line_layer("path steps", PATH), self._line_layer("lines", PATH)
        self.side_layers = (
            self._side_layer("shut", figures.shut_side),
            self._side_layer("one-way", figures.one_way),
        )
        self.bump_layer = self._side_layer("bumps", figures.bump)
        self.tag_layers = (
            Layer("link dots", lambda numbers: _together(map(self._dot, numbers))),
            Layer("tags", lambda tags: _together(self._tag(*each) for each in tags)),
        )

    def _line_layer(self, table: str, ink: int) -> Layer:
        return Layer(table, lambda lines: self._stamp_of(lines, ink))

    def _side_layer(self, table: str, stamp: Callable[[int, float], Stamp]) -> Layer:
        return Layer(table, lambda directions: _together(stamp(d, self.pitch) for d in directions))

    def towards(self, cell: int, other: int) -> tuple[int, int]:
        """The rows and columns from a cell to another, or to the tag of a link between them."""
        links = self._links
        if cell in links.tags and abs(other - cell) not in (1, self.board.grid.stride):
            for direction in range(4):
                if links.distant.get((cell, direction)) == other:
                    return DELTAS[direction]
                if links.distant.get((other, direction)) == cell:
                    return DELTAS[links.ends[other, direction][1].place]
        return self._offset(cell, other)

    def tables(self, scene: Scene) -> Tables:
        if scene.grid is not self._grid:
            if self._grid is None or self._grid.links or scene.grid.links:
                self._add_links(scene.grid)
                self._steps = None
            self._grid = scene.grid
        earlier = max(0, len(scene.far_steps) - _MOST_JUMPS)
        if (steps := list(islice(scene.far_steps.items(), earlier, None))) != self._steps:
            self._steps = steps
            self._add_steps(steps)
            if earlier:
                self.board.remarks[f"thinned to the last {_MOST_JUMPS:,} jumps and links"] = None
        if scene.lines is not self._lines:
            self._lines = scene.lines
            lines = [(one, Line(*self._offset(one, other))) for one, other in scene.lines]
            long = [(cell, line) for cell, line in lines if line.is_long]
            short = [(cell, line) for cell, line in lines if not line.is_long]
            self._tables["lines"] = self._visible(self._at_most(long, _MOST_JUMPS, "jumps") + short)
        if len(scene.bumps) != self._bump_count:
            self._bump_count = len(scene.bumps)
            self._tables["bumps"] = self._by_cell(scene.bumps, "bumps")
        return self._tables

    def _add_links(self, grid: Grid) -> None:
        self._links = links = LinkMarks(grid)
        self._tables["shut"] = self._by_cell(links.shut, "shut sides")
        self._tables["one-way"] = self._by_cell(links.one_way, "one-way sides")
        tags = [(cell, tag) for cell in links.tags for tag in links.tags[cell]]
        fits_in_cell = self.pitch >= 12
        self._is_crowded = len(tags) > (_MOST_TAGS if fits_in_cell else _MOST_OVERSIZED_TAGS)
        if self._is_crowded:
            self.board.remarks["only the links that are taken have letters"] = None
        dots = [(cell, tag.number) for cell, tag in tags] if self._is_crowded else []
        self._tables["link dots"] = self._by_cell(dots, "ends of links")
        self._tables["tags"] = self._placed(() if self._is_crowded else tags)

    def _add_steps(self, steps: list[tuple[FarStep, bool]]) -> None:
        lines: dict[bool, list[tuple[int, Line]]] = {False: [], True: []}
        taken: dict[tuple[int, Tag], None] = {}
        for (source, direction, target), is_on_path in steps:
            if direction is not None and self._links.distant.get((source, direction)) == target:
                # The line leaves by one tag, and comes out of the other.
                way_in, way_out = self._links.ends[source, direction]
                for cell, tag in (source, way_in), (target, way_out):
                    down, across = DELTAS[tag.place]
                    lines[is_on_path].append((cell, Line(0.36 * down, 0.36 * across)))
                    taken[cell, tag] = None
            elif source != target:
                # A step through a link that has since been removed looks like a jump.
                is_jump = direction is None or target != source + self.board.grid.offsets[direction]
                lines[is_on_path].append((source, Line(*self._offset(source, target), is_jump)))
        self._tables["trail steps"] = self._visible(lines[False])
        self._tables["path steps"] = self._visible(lines[True])
        if self._is_crowded:
            self._tables["tags"] = self._placed(taken)

    def _visible(self, lines: list[tuple[int, Line]]) -> dict[int, Any]:
        """In an overview, the dots of the cells already show a short line."""
        return _grouped(sorted(each for each in lines if self.board.shows_cells or each[1].is_long))

    def _offset(self, source: int, target: int) -> tuple[int, int]:
        (row, col), (target_row, target_col) = map(self.board.grid.cell, (source, target))
        return target_row - row, target_col - col

    def _placed(self, tags: Iterable[tuple[int, Tag]]) -> dict[int, Any]:
        """Each tag with its place around the centre of its cell. It stays inside the picture."""
        board, radius, placed = self.board, self.radius, []
        for cell, tag in tags:
            reach = self.pitch / 2 - radius * (1 if tag.points == tag.place else 0.8)
            reach = max(reach, radius if len(self._links.tags[cell]) > 1 else 0)
            (x, y), (down, across) = board.centre(cell), DELTAS[tag.place]
            edge = radius * (1.7 if tag.points == tag.place else 1)
            edge_x = edge + self._extra_width(tag) / 2
            x = max(min(across * reach, board.width - edge_x - x), edge_x - x)
            y = max(min(down * reach, board.height - edge - y), edge - y)
            placed.append((cell, (tag, (round(x, 1), round(y, 1)))))
        return _grouped(placed)

    def _by_cell(self, items: Iterable[tuple[int, Any]], what: str) -> dict[int, Any]:
        return _grouped(self._at_most(items, _MOST_MARKS, what))

    def _at_most(self, items: Iterable[Any], most: int, what: str) -> list[Any]:
        kept = sorted(items)
        if len(kept) > most:
            self.board.remarks[f"thinned to at most {most:,} {what}"] = None
        return kept[:: ceil(len(kept) / most) or 1]

    def _stamp_of(self, lines: Iterable[Line], ink: int) -> Stamp:
        width, stamps = figures.line_width(ink, self.pitch), []
        thin = max(2, round(width / 2, 1))
        for down, across, is_jump in lines:
            line = [(0, 0, round(across * self.pitch, 1), round(down * self.pitch, 1))]
            if not self.board.shows_cells:  # A pale band sets the line apart from the walls.
                stamps.append(Stamp([Strokes(FLOOR, width + 4, line)]))
            if is_jump:
                stamps.append(Stamp([Dashes(ink, thin, (2 * thin, 2.5 * thin), line)], ["jump"]))
            else:
                stamps.append(Stamp([Strokes(ink, width, line)], symbols_of(ink)))
        return _together(stamps)

    def _dot(self, number: int) -> Stamp:
        size = max(3, round(0.7 * self.pitch))
        return Stamp([figures.disc(WALL, size + 2), figures.disc(_ink(number), size)], ["link dot"])

    def _extra_width(self, tag: Tag) -> float:
        return CHAR_SHARE * 1.4 * self.radius * (len(tag.letters) - 1)

    def _tag(self, tag: Tag, at: Point) -> Stamp:
        radius, reach, ink = self.radius, self._extra_width(tag) / 2, _ink(tag.number)
        shapes: list[StampShape] = []
        if tag.points is not None:
            for tip_ink, size in (FLOOR, 1.2 * radius), (WALL, radius):
                shapes.append(figures.turned(tip_ink, _TIP, *DELTAS[tag.points], size))
        middle = [(-reach, 0.0, reach, 0.0)]
        shapes += Strokes(WALL, 2 * radius, middle), Strokes(ink, 2 * radius - 2, middle)
        text_ink = self.board.style.text_inks[ink]
        shapes.append(Labels(text_ink, round(1.4 * radius), True, [(0, 0, tag.letters)]))
        symbol = "link" if tag.points is None else "one-way link"
        return Stamp([moved(shape, at) for shape in shapes], [symbol])


def _ink(number: int) -> int:
    return SETS + (number + 3) % (FIRST_FREE - SETS)


def _grouped(items: Iterable[tuple[int, Any]]) -> dict[int, Any]:
    """A table in which the value of a cell is all of its items."""
    groups = defaultdict(list)
    for cell, item in items:
        groups[cell].append(item)
    return {cell: tuple(group) for cell, group in groups.items()}


def _together(stamps: Iterable[Stamp]) -> Stamp:
    stamps = list(stamps)
    shapes = [shape for stamp in stamps for shape in stamp.shapes]
    return Stamp(shapes, [symbol for stamp in stamps for symbol in stamp.symbols])
