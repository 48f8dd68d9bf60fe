"""Everything that a picture is made from, and its stills."""

from collections.abc import Sequence
from typing import NamedTuple

from .._base.png import PICTURE_NOTE, encode
from .boards.board import Board
from .boards.layout import Page, Panel, SizeBudget, board_for
from .output import raster, svg_writer
from .output.shapes import Drawing
from .output.typefaces import Typeface, typeface_for
from .scene.overlay import Overlay
from .scene.scene import Scene
from .scene.timeline import Timeline
from .style import ResolvedStyle

MOST_BYTES = 1_900_000


class PictureSpec(NamedTuple):
    """Timelines side by side, with the table of a comparison and what the caller passed."""

    timelines: Sequence[Timeline]
    table: str
    overlay: Overlay
    style: ResolvedStyle

    @property
    def length(self) -> int:
        return max(timeline.length for timeline in self.timelines)

    def last_scenes(self) -> list[Scene]:
        return [self.overlay.on(timeline.last_scene()) for timeline in self.timelines]

    def boards(self, scenes: Sequence[Scene], budget: SizeBudget) -> list[Board]:
        return [board_for(scene, self.style, budget.shared(len(scenes))) for scene in scenes]

    def page(self, panels: Sequence[Panel], *remarks: str) -> Page:
        return Page(panels, self.table, self.overlay.caption, [*self.overlay.remarks, *remarks])

    def still(self, scenes: Sequence[Scene], budget: SizeBudget, *remarks: str) -> Drawing:
        pairs = zip(scenes, self.boards(scenes, budget), strict=True)
        panels = [Panel(scene, board, *board.draw(scene)) for scene, board in pairs]
        return self.page(panels, *remarks).draw()

    def to_svg(self) -> str:
        """It is an overview if every cell and number would take too many bytes."""
        scenes, inks = self.last_scenes(), self.style.inks
        text = svg_writer.document(self.still(scenes, SizeBudget()), inks)
        if len(text.encode()) > MOST_BYTES:
            overview = self.still(scenes, SizeBudget(cells=0), "thinned to an overview")
            text = svg_writer.document(overview, inks)
        return text

    def to_png(self) -> bytes:
        font = typeface_for(self.style.given.font)
        data = self._png(self.still(self.last_scenes(), SizeBudget()), font)
        font.refuse_lost()
        return data

    def sharp_png(self, drawing: Drawing, most_bytes: int) -> bytes:
        """The PNG of the last moment, for a notebook. There the HTML shows any text that it cannot.

        A small one has twice as many pixels on each side.
        """
        font, is_small = (
            typeface_for(self.style.given.font),
            drawing.width * drawing.height < 1_500_000,
        )
        if is_small and len(data := self._png(drawing, font, scale=2)) < most_bytes:
            return data
        return self._png(drawing, font)

    def _png(self, drawing: Drawing, font: Typeface, scale: int = 1) -> bytes:
        palette = raster.Palette(self.style.inks)
        return encode(raster.paint(drawing, palette, font, scale), palette.inks, PICTURE_NOTE)
