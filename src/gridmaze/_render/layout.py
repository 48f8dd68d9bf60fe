"""Lay scenes out on a page, with their captions, a key and a table."""

from collections.abc import Mapping, Sequence
from math import ceil, sqrt
from typing import NamedTuple

from . import closeup, key, overview
from .lettering import columns, printable
from .scene import Scene
from .shapes import CHAR_WIDTH, LEGIBLE, LINE_HEIGHT, Board, Drawing, Group, Shape, Text
from .style import WALL, ResolvedStyle

MARGIN = 10
_LARGEST = 44  # Pixels a cell, unless the style says otherwise.


class SizeBudget(NamedTuple):
    """What one maze may take up."""

    side: int = 640  # Pixels to aim for, unless the style sets the cell size.
    longest: int = 2048  # Pixels a side of an overview, at most.
    cells: int = 12_000  # With more, it is an overview.
    budget: int = 1_200_000  # Bytes for an overview; a third more as base64 is still under 2 MB.

    def shared(self, count: int) -> "SizeBudget":
        """The room of each of several mazes."""
        if count == 1:
            return self
        across = columns_for(count)
        longest = min(self.longest, 1200) // across
        return SizeBudget(
            880 // across, longest, self.cells * 4 // 3 // count, self.budget // 2 // count
        )


def columns_for(count: int) -> int:
    return count if count <= 3 else min(4, ceil(sqrt(count)))


def draw_board(scene: Scene, look: ResolvedStyle, room: SizeBudget) -> Board:
    rows, cols, wanted = scene.grid.rows, scene.grid.cols, look.style.cell_size
    extent = max(rows, cols)
    # A still for print keeps its outlines and doors for longer.
    is_for_print = (look.style.solid or look.style.doors) and scene.key is None
    if rows * cols <= room.cells * (8 if is_for_print else 1):
        # Labels were asked for, so the picture grows to show them if it can.
        least = LEGIBLE + 4 if scene.labels and extent * (LEGIBLE + 4) <= room.longest else 5
        size = int(wanted or max(least, min(_LARGEST, room.side // extent)))
        if (size := min(size, 2 * room.longest // extent)) >= 4:
            return closeup.draw(scene, size, look)
    pitch = min(wanted or 1.6 * room.side / extent, room.longest / extent)
    return overview.draw(scene, pitch, room.longest, room.budget, look)


def remarks_on(scene: Scene, board: Board) -> list[str]:
    """What was left out to make it fit."""
    remarks = [f"thinned to 1 row and column in {board.thinned:,}"] * (board.thinned > 1)
    return remarks + ["labels left out, as cells are too small"] * bool(
        scene.labels and not board.is_legible
    )


class Page(NamedTuple):
    scenes: Sequence[Scene]
    table: str = ""
    caption: str | None = None  # The caller's. If it is empty, there is no key or table either.
    remarks: Sequence[str] = ()

    @property
    def _is_alone(self) -> bool:
        return len(self.scenes) == 1 and not self.table

    def wording(self, scene: Scene, board: Board) -> tuple[str, str]:
        """The title and the caption under one maze."""
        is_alone, title = self._is_alone, scene.title[:60]
        if self.caption == "":
            return "" if is_alone else title, ""
        title, caption = ("", self.caption) if is_alone and self.caption else (title, scene.caption)
        remarks = [caption, *(self.remarks if is_alone else ()), *remarks_on(scene, board)]
        return title, "; ".join(filter(None, remarks))

    def footer(self) -> str:
        """What is said of several mazes together."""
        if self._is_alone or self.caption == "":
            return ""
        return "; ".join(filter(None, [self.caption, *self.remarks]))

    def draw(
        self, look: ResolvedStyle, room: SizeBudget, symbols: Mapping[str, str] | None = None
    ) -> Drawing:
        count, across = len(self.scenes), columns_for(len(self.scenes))
        boards = [draw_board(scene, look, room.shared(count)) for scene in self.scenes]
        pairs = list(zip(self.scenes, boards, strict=True))
        panels = [_panel(scene, board, *self.wording(scene, board)) for scene, board in pairs]
        wide = max(panel.width for panel in panels) + 2 * MARGIN
        tall = max(panel.height for panel in panels) + 3 * MARGIN
        shapes: list[Shape] = [
            Group((MARGIN + n % across * wide, MARGIN + n // across * tall), panel.shapes)
            for n, panel in enumerate(panels)
        ]
        if symbols is None:
            symbols = key.merged([key.entries(scene, board.is_legible) for scene, board in pairs])
        table = [printable(line) for line in self.table.split("\n") if line and self.caption != ""]
        lengths = [
            *map(columns, table),
            *(len(name) + 3 for name in symbols.values() if self.caption != ""),
        ]
        width = max([across * wide, *(CHAR_WIDTH * length + 2 * MARGIN for length in lengths)])
        y = ceil(count / across) * tall - 2 * MARGIN
        for line in _wrapped(self.footer(), width - 2 * MARGIN):
            shapes.append(Text(WALL, (MARGIN, y + 6), line))
            y += LINE_HEIGHT
        if symbols and self.caption != "":
            legend = key.draw(symbols, width - 2 * MARGIN)
            shapes.append(Group((MARGIN, y + 6), legend.shapes))
            y += 4 + legend.height + (MARGIN if table else 0)
        for number, line in enumerate(table):
            shapes.append(Text(WALL, (MARGIN, y), line, bold=number == 0))
            y += LINE_HEIGHT
        label = "Comparison of maze solvers" if self.table else panels[0].label
        return Drawing(width, y + MARGIN, shapes, label)


def _wrapped(text: str, width: int) -> list[str]:
    from textwrap import wrap

    lines = [printable(line) for line in text.split("\n")]
    return [
        part
        for line in filter(None, lines)
        for part in wrap(line, width // CHAR_WIDTH // ceil(columns(line) / len(line)))
    ]


def _panel(scene: Scene, board: Board, title: str, caption: str) -> Drawing:
    """A board over its caption."""
    drawing = board.drawing
    if not title and not caption:
        return drawing._replace(label=f"A maze of {scene.grid.rows} x {scene.grid.cols} cells")
    width = max(drawing.width, 26 * CHAR_WIDTH)
    shapes, y = list(drawing.shapes), drawing.height + 4
    for text, bold in (title, True), (caption, False):
        for line in _wrapped(text, width):
            shapes.append(Text(WALL, (0, y), line, bold))
            y += LINE_HEIGHT
    return Drawing(width, y - 2, shapes, printable(": ".join(filter(None, [title, caption]))))
