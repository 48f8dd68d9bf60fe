"""The layers for links, jumps, bumps and slanted lines, in a close-up or an overview."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from math import ceil, hypot
from typing import Any, NamedTuple

from .._geometry import DELTAS
from .._grid import Grid
from . import figures
from .board import Board, Layer, Tables
from .links import LinkMarks, Tag
from .scene import Scene
from .shapes import Labels, Point, Stamp, StampShape, Strokes, moved
from .style import FIRST_FREE, FLOOR, PATH, SETS, WALL, symbols_of
from .text import CHAR_SHARE

_MOST_MARKS = 4000  # Of each kind. With more, the output would be too large.
_MOST_LONG_LINES = 1000
_MOST_DASHES = 24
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
    def __init__(self, board: Board) -> None:
        self.board, self.pitch = board, board.pitch
        # In a large picture, a tag of the usual radius would be hard to find.
        self.radius = max(6.5, 0.19 * self.pitch, min(board.width, board.height) / 100)
        # Each group of tables is kept for as long as what it was made from stays the same.
        self._grid: Grid | None = None
        self._steps: object = None
        self._bump_count = -1
        self._tables: Tables = {}

    def line_layer(self, ink: int) -> Layer:
        """The layer for the lines of the PATH, or for those of the TRAIL."""
        name = "path lines" if ink == PATH else "trail lines"
        return Layer(name, lambda lines: self._lines(lines, ink))

    def side_layers(self) -> list[Layer]:
        return [
            self._side_layer("shut", figures.shut_side),
            self._side_layer("one-way", figures.one_way),
        ]

    def bump_layer(self) -> Layer:
        return self._side_layer("bumps", figures.bump)

    def tag_layers(self) -> list[Layer]:
        return [
            Layer("link dots", lambda numbers: _together(map(self._dot, numbers))),
            Layer("tags", lambda tags: _together(self._tag(*each) for each in tags)),
        ]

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
        if (scene.far_steps, scene.lines) != self._steps:
            self._steps = dict(scene.far_steps), scene.lines
            self._add_steps(scene)
        if len(scene.bumps) != self._bump_count:
            self._bump_count = len(scene.bumps)
            self._tables["bumps"] = self._by_cell(scene.bumps, "bumps")
        return self._tables

    def _add_links(self, grid: Grid) -> None:
        self._links = links = LinkMarks(grid)
        self._tables["shut"] = self._by_cell(links.shut, "shut sides")
        self._tables["one-way"] = self._by_cell(links.one_way, "one-way sides")
        tags = [(cell, tag) for cell in links.tags for tag in links.tags[cell]]
        self._is_crowded = len(tags) > (_MOST_MARKS // 2 if self.pitch >= 12 else 120)
        if self._is_crowded:
            self.board.remarks["only the links that are taken have letters"] = None
        dots = [(cell, tag.number) for cell, tag in tags] if self._is_crowded else []
        self._tables["link dots"] = self._by_cell(dots, "ends of links")
        self._tables["tags"] = self._placed(() if self._is_crowded else tags)

    def _add_steps(self, scene: Scene) -> None:
        lines: dict[bool, list[tuple[int, Line]]] = {False: [], True: []}
        taken = set()
        for (source, direction, target), is_on_path in scene.far_steps.items():
            if direction is not None and self._links.distant.get((source, direction)) == target:
                # The line leaves by one tag, and comes out of the other.
                for cell, tag in zip(
                    (source, target), self._links.ends[source, direction], strict=True
                ):
                    down, across = DELTAS[tag.place]
                    lines[is_on_path].append((cell, Line(0.36 * down, 0.36 * across)))
                    taken.add((cell, tag))
            elif source != target:
                # A step through a link that has since been removed looks like a jump.
                is_jump = direction is None or target != source + scene.grid.offsets[direction]
                lines[is_on_path].append((source, Line(*self._offset(source, target), is_jump)))
        lines[True] += ((one, Line(*self._offset(one, other))) for one, other in scene.lines)
        for is_on_path, name in (False, "trail lines"), (True, "path lines"):
            long = [each for each in lines[is_on_path] if each[1].is_long]
            shown = self._at_most(long, _MOST_LONG_LINES, "jumps")
            # In an overview, the dots of the cells already show a short line.
            if self.board.shows_cells:
                shown += (each for each in lines[is_on_path] if not each[1].is_long)
            self._tables[name] = _grouped(shown)
        if self._is_crowded:
            self._tables["tags"] = self._placed(self._at_most(taken, _MOST_LONG_LINES, "letters"))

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
        kept = sorted(items, key=lambda item: (item[0], str(item[1])))
        if len(kept) > most:
            self.board.remarks[f"thinned to at most {most:,} {what}"] = None
        return kept[:: ceil(len(kept) / most) or 1]

    def _lines(self, lines: Iterable[Line], ink: int) -> Stamp:
        width, stamps = figures.line_width(ink, self.pitch), []
        for down, across, is_jump in lines:
            x, y = across * self.pitch, down * self.pitch
            if is_jump:
                dashes = list(_dashes(x, y, max(9, 0.4 * self.pitch)))
                stamps.append(Stamp([Strokes(ink, max(1.5, width / 2), dashes)], ["jump"]))
            else:
                stamps.append(Stamp([Strokes(ink, width, [(0, 0, x, y)])], symbols_of(ink)))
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
        return Stamp(
            [moved(shape, at) for shape in shapes],
            ["link" if tag.points is None else "one-way link"],
        )


def _ink(number: int) -> int:
    return SETS + (number + 3) % (FIRST_FREE - SETS)


def _dashes(x: float, y: float, spacing: float) -> Iterator[tuple[float, float, float, float]]:
    count = max(1, min(_MOST_DASHES, round(hypot(x, y) / spacing)))
    for number in range(count):
        first, last = (number + 0.3) / count, (number + 0.7) / count
        yield round(x * first, 1), round(y * first, 1), round(x * last, 1), round(y * last, 1)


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
