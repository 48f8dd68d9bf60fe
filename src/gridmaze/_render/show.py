"""All that a picture is made from, and its stills."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from .._png import PICTURE_NOTE, encode
from . import key, raster, svg
from .film import Film, spread
from .layout import Page, Room
from .overlay import Overlay
from .scene import Scene
from .shapes import Drawing
from .style import Look

MOST_BYTES = 1_900_000


class Show(NamedTuple):
    """Films side by side."""

    films: Sequence[Film]
    table: str
    overlay: Overlay
    look: Look

    @property
    def length(self) -> int:
        return max(film.length for film in self.films)

    def page(self, scenes: Iterable[Scene], *remarks: str) -> Page:
        return Page(
            list(scenes), self.table, self.overlay.caption, [*self.overlay.remarks, *remarks]
        )

    def last_page(self) -> Page:
        return self.page(self.overlay.on(film.last_scene()) for film in self.films)

    def pages(self, counts: Sequence[int], *remarks: str) -> Iterator[Page]:
        for scenes in zip(*(self.overlay.scenes(film, counts) for film in self.films), strict=True):
            yield self.page(scenes, *remarks)

    def key(self, legible: Sequence[bool]) -> dict[str, str]:
        """One key for all moments, from a sample of them."""
        found = []
        for film, is_legible in zip(self.films, legible, strict=True):
            counts = sorted({*spread(film.length, 12), *spread(min(film.length, 4), 5)})
            found += [key.entries(scene, is_legible) for scene in self.overlay.scenes(film, counts)]
        return key.merged(found)

    def to_svg(self) -> str:
        """If every cell and number would take too many bytes, as an overview."""
        page = self.last_page()
        text = svg.document(page.draw(self.look, Room()), self.look.inks)
        if len(text.encode()) > MOST_BYTES:
            page = page._replace(remarks=[*page.remarks, "thinned to an overview"])
            text = svg.document(page.draw(self.look, Room(cells=0)), self.look.inks)
        return text

    def to_png(self) -> bytes:
        return self.png(self.last_page().draw(self.look, Room()))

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
