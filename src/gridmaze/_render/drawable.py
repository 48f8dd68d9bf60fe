"""What everything that draws itself has in common."""

from abc import abstractmethod
from collections.abc import Container, Iterable, Mapping
from typing import Any, SupportsFloat, TypeAlias

from .._base.checks import as_instance
from .._geometry import Cell
from .picture import Picture
from .scene.timeline import Timeline
from .style import Style, resolve

NumbersByCell: TypeAlias = Mapping[tuple[int, int], float] | Mapping[Cell, float]
Heat: TypeAlias = NumbersByCell | Iterable[Iterable[SupportsFloat | None]]
Labels: TypeAlias = Mapping[tuple[int, int], object] | Mapping[Cell, object]
Colors: TypeAlias = Mapping[tuple[int, int], str] | Mapping[Cell, str]

_MOST_CELLS_AS_TEXT = 2000


def missing_attribute(drawable: object, name: str) -> Any:
    """A `__getattr__` that points to `draw`. Walker has none, as it would slow each move."""
    if name in ("save", "to_html", "to_gif"):
        raise AttributeError(
            f"{type(drawable).__name__!r} object has no attribute {name!r}; "
            f"make its picture first, with draw().{name}(...)"
        )
    return object.__getattribute__(drawable, name)


class Drawable:
    __slots__ = ()

    @abstractmethod
    def _timelines(self) -> list[Timeline]: ...

    def _table(self) -> str:
        return ""

    def draw(
        self,
        *,
        style: Style | None = None,
        heat: Heat | None = None,
        labels: Labels | None = None,
        colors: Colors | None = None,
        caption: str | None = None,
        path: Iterable[tuple[int, int]] | None = None,
    ) -> Picture:
        """Make a `Picture`, to show or to save.

        `heat`, `labels` and `colors` are mappings with cells as keys. `heat` gives a number, which
        is shown as a shade. `labels` gives any value to write, and a `Heading` is drawn as an
        arrow. `colors` gives a colour. `path` is a list of cells, which is drawn in place of a
        run's own path. `caption` replaces the usual caption, and "" removes the caption and key.

        `heat` may also be rows or an array in the maze's shape. Then `None`, `inf` and NaN get no
        shade.

        >>> from gridmaze import Maze, distances
        >>> maze = Maze(["S.G"])
        >>> maze.draw(labels=distances(maze), colors={(0, 1): "gold"}, caption="Steps")
        <Picture 1x3>
        >>> maze.draw(path=[(0, 0), (0, 2), (0, 1)])
        <Picture 1x3>
        """
        from .composition import PictureSpec
        from .scene.overlay import Overlay

        style = Style() if style is None else as_instance(style, Style, "style")
        timelines = self._timelines()
        overlay = Overlay(timelines[0].grid, heat, labels, colors, caption, path)
        return Picture(PictureSpec(timelines, self._table(), overlay, resolve(style, overlay.inks)))

    def to_svg(self, *, style: Style | None = None) -> str:
        """The picture, as the text of an SVG file. To write a file, use `draw().save("x.svg")`.

        >>> from gridmaze import Maze, Walker
        >>> Walker(Maze(["S.G"])).to_svg()[:4]
        '<svg'
        """
        return self.draw(style=style).to_svg()

    def to_png(self, *, style: Style | None = None) -> bytes:
        """The picture, as the bytes of a PNG file. To write a file, use `draw().save("x.png")`.

        >>> from gridmaze import Maze, Walker
        >>> Walker(Maze(["S.G"])).to_png()[1:4]
        b'PNG'
        """
        return self.draw(style=style).to_png()

    def _repr_html_(self) -> str | None:
        return self.draw()._repr_html_()

    def _mime_(self) -> tuple[str, str]:
        return self.draw()._mime_()

    def _repr_mimebundle_(
        self, include: Container[str] | None = None, exclude: Container[str] | None = None
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        picture = self.draw()
        text = str(self) if len(picture._spec.timelines[0].grid.cells) < _MOST_CELLS_AS_TEXT else ""
        return picture._bundle(repr(self), include, exclude, text if "\n" in text else "")
