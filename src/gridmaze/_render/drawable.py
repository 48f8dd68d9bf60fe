"""What everything that draws itself has in common."""

from abc import abstractmethod
from collections.abc import Container
from typing import Any

from . import svg
from .layout import Page, sharp_png
from .style import Style, palette

_BUNDLE = 1_800_000  # Bytes, for all the forms of one picture together.


class Drawable:
    __slots__ = ()

    @abstractmethod
    def _page(self) -> Page: ...

    def to_svg(self, *, style: Style | None = None) -> str:
        """The picture as SVG.

        >>> from gridmaze import Maze, Walker
        >>> Walker(Maze(["S.G"])).to_svg()[:4]
        '<svg'
        """
        return self._page().to_svg(style)

    def to_png(self, *, style: Style | None = None) -> bytes:
        """The picture as PNG.

        >>> from gridmaze import Maze, Walker
        >>> Walker(Maze(["S.G"])).to_png()[1:4]
        b'PNG'
        """
        return self._page().to_png(style)

    def _pictures(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """Pictures by MIME type, and their metadata. PNG is for viewers that distrust the rest."""
        style = Style()
        drawing = self._page().draw(style)
        data = {"image/png": svg.base64(sharp_png(drawing, style, _BUNDLE // 4))}
        vector = svg.document(drawing, palette(style))
        if len(vector) + len(data["image/png"]) < _BUNDLE:
            data["image/svg+xml"] = vector
        return data, {"image/png": {"width": drawing.width}}

    def _repr_mimebundle_(
        self, include: Container[str] | None = None, exclude: Container[str] | None = None
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = self._pictures()
        data["text/plain"] = repr(self)
        wanted = [kind for kind in data if (not include or kind in include)]
        return {kind: data[kind] for kind in wanted if kind not in (exclude or ())}, metadata
