"""Lay scenes out on a page, with their captions, a key and a table."""

from collections.abc import Sequence
from math import ceil, sqrt
from typing import NamedTuple

from .._png import PICTURE_NOTE, encode
from . import closeup, figures, overview, raster, svg
from .scene import LIVE, SEEN, WALKED, Scene
from .shapes import CHAR_WIDTH, LINE_HEIGHT, Board, Boxes, Drawing, Group, Shape, Strokes, Text
from .style import EXAMINED, GOAL, PATH, SHADES, START, TRAIL, WALL, Style, palette, resolved

MARGIN = 10
KEY_INKS = {
    "start": START,
    "goal": GOAL,
    "path": PATH,
    "abandoned": TRAIL,
    "examined": EXAMINED,
    "costly": SHADES * 3 // 4,
}


class Room(NamedTuple):
    """What one maze may take up."""

    side: int = 640  # Pixels to aim for, unless the style sets the cell size.
    longest: int = 2048  # Pixels a side of an overview, at most.
    cells: int = 12_000  # With more, it is an overview.
    budget: int = 1_200_000  # Bytes for an overview; a third more as base64 is still under 2 MB.


def draw_board(scene: Scene, style: Style, room: Room) -> Board:
    rows, cols = scene.grid.rows, scene.grid.cols
    extent = max(rows, cols)
    if rows * cols <= room.cells:
        size = int(style.cell_size or max(5, min(36, room.side // extent)))
        if (size := min(size, 2 * room.longest // extent)) >= 4:
            return closeup.draw(scene, size)
    wanted = style.cell_size or 1.6 * room.side / extent
    return overview.draw(scene, min(wanted, room.longest / extent), room.longest, room.budget)


def thinning_note(board: Board) -> str:
    return f"; thinned to 1 row and column in {board.thinned:,}" if board.thinned > 1 else ""


def printable(text: str) -> str:
    return "".join(char if char.isprintable() else "?" for char in text)


class Page(NamedTuple):
    scenes: Sequence[Scene]
    table: str = ""

    def to_svg(self, style: Style | None) -> str:
        style = resolved(style)
        return svg.document(self.draw(style), palette(style))

    def to_png(self, style: Style | None) -> bytes:
        style = resolved(style)
        return png(self.draw(style), style)

    def draw(self, style: Style, room: Room | None = None, key: str | None = None) -> Drawing:
        count = len(self.scenes)
        across = count if count <= 3 else min(4, ceil(sqrt(count)))
        if room is None:
            shared = Room(880 // across, 1200 // across, 16_000 // count, 700_000 // count)
            room = Room() if count == 1 else shared
        panels = [_panel(scene, draw_board(scene, style, room)) for scene in self.scenes]
        wide = max(panel.width for panel in panels) + 2 * MARGIN
        tall = max(panel.height for panel in panels) + MARGIN
        shapes: list[Shape] = [
            Group((MARGIN + n % across * wide, MARGIN + n // across * tall), panel.shapes)
            for n, panel in enumerate(panels)
        ]
        table = [printable(line) for line in self.table.split("\n") if line]
        width = max([across * wide, *(CHAR_WIDTH * len(line) + 2 * MARGIN for line in table)])
        y = ceil(count / across) * tall
        if legend := _key(self.key() if key is None else key, width - 2 * MARGIN):
            shapes.append(Group((MARGIN, y + 6), legend.shapes))
            y += 4 + legend.height + (MARGIN if table else 0)
        for number, line in enumerate(table):
            shapes.append(Text(WALL, (MARGIN, y), line, bold=number == 0))
            y += LINE_HEIGHT
        label = "Comparison of maze solvers" if self.table else panels[0].label
        return Drawing(width, y + MARGIN, shapes, label)

    def key(self) -> str:
        """What the marks of runs need explaining, as words that `_key` knows."""
        runs = [scene for scene in self.scenes if scene.walker and scene.marks]
        found = set().union(*(scene.marks or b"" for scene in runs))
        needed = {
            "start": any(scene.grid.start for scene in runs),
            "goal": any(scene.grid.goals for scene in runs),
            "path": bool(runs),
            "abandoned": any(mark & (WALKED | LIVE) == WALKED for mark in found),
            "examined": any(mark & SEEN for mark in found),
            "costly": any(scene.grid.costs for scene in runs),
        }
        return " ".join(word for word in needed if needed[word])


def _panel(scene: Scene, board: Board) -> Drawing:
    """A board over its caption."""
    from textwrap import wrap

    drawing, title = board.drawing, printable(scene.title[:60])
    caption = (scene.caption + thinning_note(board)).removeprefix("; ")
    if not caption:
        return drawing._replace(label=f"A maze of {scene.grid.rows} x {scene.grid.cols} cells")
    width = max(drawing.width, 26 * CHAR_WIDTH)
    shapes, y = list(drawing.shapes), drawing.height + 6
    for text, bold in (title, True), (caption, False):
        for line in wrap(text, width // CHAR_WIDTH):
            shapes.append(Text(WALL, (0, y), line, bold))
            y += LINE_HEIGHT
    return Drawing(width, y - 2, shapes, f"{title}: {caption}".removeprefix(": "))


def _key(words: str, width: int) -> Drawing | None:
    samples = {
        "start": figures.start((7, 9), 16),
        "goal": figures.goals([(7, 9)], 16),
        "path": Strokes(PATH, 5, [(2, 9, 12, 9)]),
        "abandoned": Strokes(TRAIL, 3, [(1, 9, 13, 9)]),
        "examined": Boxes(EXAMINED, [(1, 3, 12, 12)]),
        "costly": Boxes(KEY_INKS["costly"], [(1, 3, 12, 12)]),
    }
    shapes: list[Shape] = []
    x = y = 0
    for word in words.split():
        length = 19 + CHAR_WIDTH * len(word)
        if x + length > width:
            x, y = 0, y + LINE_HEIGHT
        shapes.append(Group((x, y), [samples[word], Text(WALL, (19, 0), word)]))
        x += length + 12
    return Drawing(width, y + LINE_HEIGHT, shapes) if shapes else None


def png(drawing: Drawing, style: Style, scale: int = 1) -> bytes:
    return encode(raster.paint(drawing, scale), palette(style), PICTURE_NOTE)


def sharp_png(drawing: Drawing, style: Style, budget: int) -> bytes:
    """At twice the resolution, for dense screens, if that is small enough."""
    if drawing.width * drawing.height < 1_500_000 and len(data := png(drawing, style, 2)) < budget:
        return data
    return png(drawing, style)
