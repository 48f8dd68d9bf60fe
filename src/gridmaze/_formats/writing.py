"""Write a maze in a format that holds all of it, or refuse."""

from collections.abc import Callable
from typing import NamedTuple

from .._base.checks import one_of
from .._base.files import PathLike, as_path, suffix_of
from .._errors import MazeError
from .._grid import Grid
from .._model import as_text
from .._model.building.options import Options
from . import native, reading
from .image import pixels_to_maze as image
from .text import micromouse, movingai


def _plain_text(grid: Grid) -> bytes:
    return f"{as_text.draw(grid, as_text.end_marks(grid))}\n".encode()


def _csv(grid: Grid) -> bytes:
    rows = as_text.tile_rows(grid, as_text.end_marks(grid), b"10")
    return "".join(",".join(row) + "\n" for row in rows).encode()


class _Writer(NamedTuple):
    write: Callable[[Grid], bytes]
    thin: bool | None = None  # True for thin walls only, False for tiles only, None for both.
    keeps_ends: bool = False  # Whether it can hold every choice of ends, even unset ones.


_WRITERS = {
    "json": _Writer(native.write, keeps_ends=True),
    "text": _Writer(_plain_text),
    "csv": _Writer(_csv, thin=False),
    "micromouse": _Writer(micromouse.write_text, thin=True),
    "movingai": _Writer(movingai.write, thin=False),
    "png": _Writer(image.write, thin=False, keeps_ends=True),
}
_SUFFIXES = {
    ".json": "json",
    ".txt": "text",
    ".csv": "csv",
    ".maz": "micromouse",
    ".num": "micromouse",
    ".map": "movingai",
    ".png": "png",
    ".svg": "svg",
}


def choose_format(path: PathLike, format: str | None) -> str:
    if format is not None:
        return one_of(format, {name: name for name in _SUFFIXES.values()}, "format")
    if suffix_of(path) not in _SUFFIXES:
        raise MazeError(
            f"cannot tell a format from the name {as_path(path)!r}; end it in one of "
            f"{', '.join(_SUFFIXES)}, or pass format="
        )
    return _SUFFIXES[suffix_of(path)]


def encode(grid: Grid, format: str, path: PathLike, is_named: bool) -> bytes:
    """`is_named` says whether the caller gave the format, and not only the extension."""
    writer = _WRITERS[format]

    def refusal(what: str, advice: str) -> MazeError:
        return MazeError(f"the {format} format cannot hold {what}; {advice}, or save as JSON")

    if grid.links and format != "json":
        raise refusal("links", "drop them with with_links(None)")
    if grid.costs and format != "json":
        raise refusal("costs", "drop them with with_costs(None)")
    if grid.thin and writer.thin is False:
        advice = "save maze.to_tiles()" + (
            ", or draw it with maze.draw().save()" if format == "png" else ""
        )
        raise refusal("thin walls", advice)
    if writer.thin and not grid.thin:
        raise refusal("a tile maze", "save as text")
    if format == "micromouse" and suffix_of(path) == ".maz" and grid.rows == grid.cols == 16:
        binary = micromouse.write_binary(grid)
        if _reads_back(binary, grid):
            return binary
    if format == "micromouse" and suffix_of(path) == ".num":
        listed = reading.from_bytes(data := micromouse.write_num(grid), Options(format=format))
        if (listed.start, listed.goals) == (grid.start, grid.goals):
            return data
        if not is_named:
            raise MazeError(
                "a .num file cannot hold any ends but the bottom-left cell and the centre; "
                'set those with with_ends(), or pass format="micromouse" for a drawing with marks'
            )
    data = writer.write(grid)
    if not writer.keeps_ends and not _reads_back(data, grid):
        if format == "movingai":
            raise refusal("these ends, as it marks none", "drop them with Maze(maze.to_rows())")
        raise refusal(
            "an unset end, or a start that is also a goal", "set them apart with with_ends()"
        )
    return data


def _reads_back(data: bytes, grid: Grid) -> bool:
    try:
        return reading.from_bytes(data, Options()) == grid
    except MazeError:
        return False
