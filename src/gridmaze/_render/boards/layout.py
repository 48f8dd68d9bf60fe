"""Choose how large each maze is drawn, and lay out a page of them with a key and a table."""

from collections.abc import Sequence
from math import ceil, sqrt
from textwrap import wrap
from typing import NamedTuple

from ..output.shapes import CHAR_WIDTH, LINE_HEIGHT, Drawing, Group, Shape, Text
from ..scene.scene import Scene
from ..style import SYMBOL_OF_INK, WALL, ResolvedStyle
from ..wording import columns, printable, printable_lines, table_pieces
from . import key
from .board import Board
from .closeup import LEGIBLE, Closeup
from .named_layers import key_entries, pixels_needed
from .overview import Overview

MARGIN = 10
_INK_SYMBOLS = frozenset(SYMBOL_OF_INK.values())
_LARGEST_CELL = 44  # In pixels, unless the style says otherwise.


class SizeBudget(NamedTuple):
    """How much one maze may take up."""

    side: int = 640  # The pixels to aim for, unless the style sets the cell size.
    longest: int = 2048  # The most pixels on a side of an overview.
    cells: int = 12_000  # A maze with more cells is drawn as an overview.
    bytes: int = 1_200_000  # For an overview. As base64 it is a third more, and still under 2 MB.

    def shared(self, count: int) -> "SizeBudget":
        """The budget of each of several mazes."""
        if count == 1:
            return self
        across = _panels_across(count)
        longest, cells = min(self.longest, 1200) // across, self.cells * 4 // 3 // count
        return SizeBudget(880 // across, longest, cells, self.bytes // 2 // count)


def _panels_across(count: int) -> int:
    return count if count <= 3 else min(4, ceil(sqrt(count)))


def board_for(scene: Scene, style: ResolvedStyle, budget: SizeBudget) -> Board:
    """A close-up if the budget allows one, and otherwise an overview."""
    rows, cols, wanted = scene.grid.rows, scene.grid.cols, style.given.cell_size
    extent = max(rows, cols)
    # A still for print may have more cells, because an overview loses its outlines and doors.
    is_for_print = (style.given.solid or style.given.doors) and scene.key is None
    if rows * cols <= budget.cells * (8 if is_for_print else 1):
        # A picture with labels grows until they can be read, if it can.
        needed = max(pixels_needed(scene), LEGIBLE + 4 if scene.labels else 5)
        least = next(
            n
            for n in (needed, min(needed, LEGIBLE + 4), 5)
            if n == 5 or extent * n <= budget.longest
        )
        size = int(wanted or max(least, min(_LARGEST_CELL, budget.side // extent)))
        if (size := min(size, 2 * budget.longest // extent)) >= 4:
            return Closeup(scene, size, style)
    pitch = min(wanted or 1.6 * budget.side / extent, budget.longest / extent)
    return Overview(scene, pitch, budget.longest, budget.bytes, style)


class Panel(NamedTuple):
    """One maze on a page."""

    scene: Scene
    board: Board
    shapes: Sequence[Shape]
    symbols: set[str]  # Those that the key should explain.


class Page(NamedTuple):
    panels: Sequence[Panel]
    table: str
    caption: str | None  # This is the caller's. If it is empty, there is no key or table either.
    remarks: Sequence[str]

    @property
    def _is_one_maze(self) -> bool:
        return len(self.panels) == 1 and not self.table

    def title_and_caption(self, panel: Panel) -> tuple[str, str]:
        scene, title = panel.scene, printable(panel.scene.title[:60])
        parts = [scene.caption]
        if self.caption == "" or (self._is_one_maze and self.caption is not None):
            parts = [scene.fault]
        if self._is_one_maze:
            title, parts = (title, parts) if self.caption is None else ("", [self.caption, *parts])
            parts += self._remarks_to_show()
        elif self.caption != "" and (meanings := key.meanings(panel.symbols)):
            parts = [f"{scene.caption}\nnumbers: {', or '.join(meanings)}"]
        return title, _joined([*parts, *panel.board.remarks])

    def footer(self) -> str:
        """What is said of several mazes together."""
        return "" if self._is_one_maze else _joined([self.caption or "", *self._remarks_to_show()])

    def _remarks_to_show(self) -> list[str]:
        """Even a picture with no caption says that it was thinned."""
        return [each for each in self.remarks if self.caption != "" or each.startswith("thinned")]

    def key(self) -> list[key.Entry]:
        panels = self.panels if self.caption != "" else ()
        # Named layers have their own entries, and an overview would mistake their inks for others.
        shown = (
            (
                p.symbols - _INK_SYMBOLS
                if p.scene.layers and not p.board.shows_cells
                else p.symbols,
                p.scene.key,
            )
            for p in panels
            if p.scene.key is not None
        )
        names = key.names_of(shown)
        if "number" in names and not self._is_one_maze:
            names["number"] = "number, as its caption says"
        named = [entry for panel in panels for entry in key_entries(panel.scene)]
        remarks = [key.Entry(p.scene.key_remark, ()) for p in panels if p.scene.key_remark]
        return [*named, *(key.entry(symbol, name) for symbol, name in names.items()), *remarks]

    def table_lines(self) -> list[str]:
        return [printable(line) for line in self.table.split("\n") if line and self.caption != ""]

    def draw(self) -> Drawing:
        figures = [_captioned(panel, *self.title_and_caption(panel)) for panel in self.panels]
        across = _panels_across(len(figures))
        wide = max(figure.width for figure in figures) + 2 * MARGIN
        tall = max(figure.height for figure in figures) + 3 * MARGIN
        shapes: list[Shape] = [
            Group((MARGIN + n % across * wide, MARGIN + n // across * tall), figure.shapes)
            for n, figure in enumerate(figures)
        ]
        names, table = self.key(), self.table_lines()
        lengths = [*map(columns, table), *(columns(entry.name) + 3 for entry in names)]
        width = max([across * wide, *(CHAR_WIDTH * length + 2 * MARGIN for length in lengths)])
        y = ceil(len(figures) / across) * tall - 2 * MARGIN
        for line in _wrapped(self.footer(), width - 2 * MARGIN):
            shapes.append(Text(WALL, (MARGIN, y + 6), line))
            y += LINE_HEIGHT
        if names:
            drawn_key = key.draw(names, width - 2 * MARGIN)
            shapes.append(Group((MARGIN, y + 6), drawn_key.shapes))
            y += 4 + drawn_key.height + (MARGIN if table else 0)
        for number, line in enumerate(table):
            x = MARGIN
            for piece in table_pieces(line):
                shapes.append(Text(WALL, (x, y), piece.rstrip(), bold=number == 0))
                x += CHAR_WIDTH * columns(piece)
            y += LINE_HEIGHT
        label = "Comparison of maze solvers" if self.table else figures[0].label
        return Drawing(width, y + MARGIN, shapes, label)


def _joined(parts: Sequence[str]) -> str:
    """Each part begins a new line."""
    return "\n".join(line for part in parts for line in printable_lines(part))


def _wrapped(text: str, width: int) -> list[str]:
    """Lines of at most `width` pixels. A line with wide characters is taken to have only those."""
    lines = []
    for line in text.splitlines():
        longest = width // CHAR_WIDTH // (2 if columns(line) > len(line) else 1)
        lines += wrap(line, longest) or [""]
    return lines


def _captioned(panel: Panel, title: str, caption: str) -> Drawing:
    board, grid = panel.board, panel.scene.grid
    if not title and not caption:
        label = f"A maze of {grid.rows} x {grid.cols} cells"
        return Drawing(board.width, board.height, panel.shapes, label)
    width = max(board.width, 26 * CHAR_WIDTH)
    shapes, y = list(panel.shapes), board.height + 4
    for text, bold in (title, True), (caption, False):
        for line in _wrapped(text, width):
            shapes.append(Text(WALL, (0, y), line, bold))
            y += LINE_HEIGHT
    return Drawing(width, y - 2, shapes, printable(": ".join(filter(None, [title, caption]))))
