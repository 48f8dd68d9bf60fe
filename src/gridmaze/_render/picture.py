"""The picture that `draw` returns."""

from collections.abc import Container
from typing import TYPE_CHECKING, Any

from .._base.checks import as_count
from .._base.files import PathLike, as_path, suffix_of, write_bytes
from .._errors import MazeError, counted
from .._guesses import refuse

if TYPE_CHECKING:
    from .composition import PictureSpec


class Picture:
    """What `draw` returns. In a notebook it draws itself, with a player if it has moves.

    It does not change if the walker or the run moves on later.

    >>> from gridmaze import Maze, a_star
    >>> a_star(Maze(["S.G"])).finish().draw(caption="A* in a corridor")
    <Picture 1x3, 5 moves>
    """

    __slots__ = ("_spec",)

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            refuse(self, "Picture", name)

    def __init__(self, spec: "PictureSpec") -> None:
        self._spec = spec

    def to_svg(self) -> str:
        """The last moment, as SVG.

        >>> from gridmaze import Maze
        >>> Maze(["S.G"]).draw().to_svg()[:4]
        '<svg'
        """
        return self._spec.to_svg()

    def to_png(self) -> bytes:
        """The last moment, as PNG. Text that its font cannot show is refused; see `Style.font`.

        >>> from gridmaze import Maze
        >>> Maze(["S.G"]).draw().to_png()[1:4]
        b'PNG'
        """
        return self._spec.to_png()

    def to_html(self) -> str:
        """A web page that plays the moves offline. With scripts off, it shows the last moment.

        >>> from gridmaze import carve
        >>> carve(3, 3).finish().draw().to_html()[:15]
        '<!DOCTYPE html>'
        """
        from .player import html_page

        return html_page.page(self._spec)

    def to_gif(self, *, max_frames: int = 200) -> bytes:
        """An animation of the moves, thinned to at most `max_frames`. Needs Pillow.

        >>> from gridmaze import carve
        >>> carve(3, 3).finish().draw().to_gif()[:3]
        b'GIF'
        """
        from .output import gif

        return gif.animate(self._spec, as_count(max_frames, "max_frames", least=2))

    def save(self, path: PathLike) -> None:
        """Write it as the file's extension says: .svg, .png, .html or .gif.

        >>> from gridmaze import Maze
        >>> Maze(["S.G"]).draw().save("level.svg")
        """
        data = getattr(self, f"to_{kind_of_picture(path)}")()
        write_bytes(path, data if isinstance(data, bytes) else str(data).encode())

    def _repr_html_(self) -> str | None:
        """A still has none, because IPython would add it to the bundle."""
        from .player import html_page, notebooks

        if not html_page.has_player(self._spec):
            return None
        return notebooks.jupyter_html(html_page.parts_of(self._spec))

    def _mime_(self) -> tuple[str, str]:
        """The output for marimo."""
        from .player import notebooks

        return "text/html", notebooks.marimo_html(self._spec)

    def _repr_mimebundle_(
        self, include: Container[str] | None = None, exclude: Container[str] | None = None
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        return self._bundle(repr(self), include, exclude)

    def _bundle(
        self,
        text: str,
        include: Container[str] | None,
        exclude: Container[str] | None,
        still: str = "",
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        """The output for Jupyter."""
        from .player import notebooks

        data, metadata = notebooks.jupyter_bundle(self._spec, still)
        data["text/plain"] = text
        wanted = (
            kind for kind in data if kind in (include or data) and kind not in (exclude or ())
        )
        return {kind: data[kind] for kind in wanted}, metadata

    def __repr__(self) -> str:
        timeline, length = self._spec.timelines[0], max(t.moves for t in self._spec.timelines)
        moves = f", {counted(length, timeline.unit)}" if length else ""
        return f"<Picture {timeline.grid.rows}x{timeline.grid.cols}{moves}>"


def kind_of_picture(path: PathLike) -> str:
    if suffix_of(path) not in (suffixes := (".svg", ".png", ".html", ".gif")):
        raise MazeError(
            f"cannot tell a kind of picture from the name {as_path(path)!r}; "
            f"end it in one of {', '.join(suffixes)}"
        )
    return suffix_of(path)[1:]
