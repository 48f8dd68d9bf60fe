"""The picture that `draw` returns."""

from collections.abc import Container
from typing import TYPE_CHECKING, Any

from .._checks import as_count
from .._errors import MazeError
from .._files import PathLike, as_path, suffix_of, write_bytes
from .scene import counted

if TYPE_CHECKING:
    from .picture_spec import PictureSpec


class Picture:
    """What `draw` returns. In a notebook it draws itself, with a player if it has moves.

    It shows things as they stood when it was drawn.

    >>> from gridmaze import Maze, a_star
    >>> a_star(Maze(["S.G"])).finish().draw(caption="A* in a corridor")
    <Picture 1x3, 5 moves>
    """

    __slots__ = ("_show",)

    def __init__(self, show: "PictureSpec") -> None:
        self._show = show

    def to_svg(self) -> str:
        """The last moment, as SVG.

        >>> from gridmaze import Maze
        >>> Maze(["S.G"]).draw().to_svg()[:4]
        '<svg'
        """
        return self._show.to_svg()

    def to_png(self) -> bytes:
        """The last moment, as PNG. Its font has only the letters and signs of ASCII.

        >>> from gridmaze import Maze
        >>> Maze(["S.G"]).draw().to_png()[1:4]
        b'PNG'
        """
        return self._show.to_png()

    def to_html(self) -> str:
        """A page that plays the moves. It needs no network, and is a still without scripts.

        >>> from gridmaze import carve
        >>> carve(3, 3).finish().draw().to_html()[:15]
        '<!DOCTYPE html>'
        """
        from . import player

        return player.page(self._show)

    def to_gif(self, *, max_frames: int = 200) -> bytes:
        """An animation of the moves, thinned to at most `max_frames`. Needs Pillow.

        >>> from gridmaze import carve
        >>> carve(3, 3).finish().draw().to_gif()[:3]
        b'GIF'
        """
        from . import gif

        return gif.animate(self._show, as_count(max_frames, "max_frames", least=2))

    def save(self, path: PathLike) -> None:
        """Write it as the file's extension says: .svg, .png, .html or .gif.

        >>> from gridmaze import Maze
        >>> Maze(["S.G"]).draw().save("level.svg")
        """
        makers = {
            ".svg": self.to_svg,
            ".png": self.to_png,
            ".html": self.to_html,
            ".gif": self.to_gif,
        }
        if suffix_of(path) not in makers:
            raise MazeError(
                f"cannot tell a kind of picture from the name {as_path(path)!r}; "
                f"end it in one of {', '.join(makers)}"
            )
        data = makers[suffix_of(path)]()
        write_bytes(path, data if isinstance(data, bytes) else str(data).encode())

    def _repr_html_(self) -> str:
        """For marimo, which runs scripts only from here."""
        from . import player

        return player.forms(self._show)[0]

    def _repr_mimebundle_(
        self, include: Container[str] | None = None, exclude: Container[str] | None = None
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        return self._bundle(repr(self), include, exclude)

    def _bundle(
        self, text: str, include: Container[str] | None, exclude: Container[str] | None
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        """PNG is for viewers that distrust HTML. SVG would not shrink, nor export to LaTeX."""
        from . import player, svg

        html, png, drawing = player.forms(self._show)
        data = {"text/html": html, "image/png": svg.base64(png), "text/plain": text}
        wanted = [
            kind
            for kind in data
            if (not include or kind in include) and kind not in (exclude or ())
        ]
        return {kind: data[kind] for kind in wanted}, {"image/png": {"width": drawing.width}}

    def __repr__(self) -> str:
        timeline, length = self._show.timelines[0], self._show.length
        moves = f", {counted(length, timeline.unit)}" if length else ""
        return f"<Picture {timeline.grid.rows}x{timeline.grid.cols}{moves}>"
