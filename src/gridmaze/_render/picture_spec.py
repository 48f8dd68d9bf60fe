"""All that a picture is made from, and its stills."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from .._png import PICTURE_NOTE, encode
from . import key, raster, svg
from .layout import Page, SizeBudget
from .overlay import Overlay
from .scene import Scene
from .shapes import Drawing
from .style import ResolvedStyle
from .timeline import Timeline, spread

MOST_BYTES = 1_900_000


class PictureSpec(NamedTuple):
    """Films side by side."""

    timelines: Sequence[Timeline]
    table: str
    overlay: Overlay
    look: ResolvedStyle

    @property
    def length(self) -> int:
        return max(timeline.length for timeline in self.timelines)

    def page(self, scenes: Iterable[Scene], *remarks: str) -> Page:
        return Page(
            list(scenes), self.table, self.overlay.caption, [*self.overlay.remarks, *remarks]
        )

    def last_page(self) -> Page:
        return self.page(self.overlay.on(timeline.last_scene()) for timeline in self.timelines)

    def pages(self, counts: Sequence[int], *remarks: str) -> Iterator[Page]:
        for scenes in zip(
            *(self.overlay.scenes(timeline, counts) for timeline in self.timelines), strict=True
        ):
            yield self.page(scenes, *remarks)

    def key(self, legible: Sequence[bool]) -> dict[str, str]:
        """One key for all moments, from a sample of them."""
        found = []
        for timeline, is_legible in zip(self.timelines, legible, strict=True):
            counts = sorted({*spread(timeline.length, 12), *spread(min(timeline.length, 4), 5)})
            found += [
                key.entries(scene, is_legible) for scene in self.overlay.scenes(timeline, counts)
            ]
        return key.merged(found)

    def to_svg(self) -> str:
        """If every cell and number would take too many bytes, as an overview."""
        page = self.last_page()
        text = svg.document(page.draw(self.look, SizeBudget()), self.look.inks)
        if len(text.encode()) > MOST_BYTES:
            page = page._replace(remarks=[*page.remarks, "thinned to an overview"])
            text = svg.document(page.draw(self.look, SizeBudget(cells=0)), self.look.inks)
        return text

    def to_png(self) -> bytes:
        return self.png(self.last_page().draw(self.look, SizeBudget()))

    def png(self, drawing: Drawing, scale: int = 1) -> bytes:
        palette = raster.Palette(self.look.inks)
        return encode(raster.paint(drawing, palette, scale), palette.inks, PICTURE_NOTE)

    def sharp_png(self, drawing: Drawing, budget: int) -> bytes:
        """At twice the resolution, for dense screens, if that is small enough."""
        if (
            drawing.width * drawing.height < 1_500_000
            and len(data := self.png(drawing, 2)) < budget
        ):
            return data
        return self.png(drawing)
