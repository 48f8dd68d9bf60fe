"""Write a maze in a format that holds all of it, or refuse."""

from collections.abc import Callable
from reprlib import repr as brief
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
}


def encode(grid: Grid, path: PathLike, format: str | None) -> bytes:
    """The bytes of a file that loads back as this grid."""
    name = _choose_format(path, format)
    writer = _WRITERS[name]
    _check_walls_costs_and_links(grid, name)
    if name == "micromouse" and suffix_of(path) == ".maz" and grid.rows == grid.cols == 16:
        binary = micromouse.write_binary(grid)
        if _reads_back(binary, grid):
            return binary
    if name == "micromouse" and suffix_of(path) == ".num":
        if _reads_back(listed := micromouse.write_num(grid), grid, name):
            return listed
        if format is None:
            raise MazeError(
                "a .num file cannot hold solid cells, or any ends but the bottom-left cell and the "
                'centre; set those with with_ends(), or pass format="micromouse" for a drawing'
            )
    data = writer.write(grid)
    if not writer.keeps_ends and not _reads_back(data, grid):
        raise _unreadable(grid, name, data)
    return data


def as_loadable_text(grid: Grid) -> str:
    _check_walls_costs_and_links(grid, "text")
    text = as_text.draw(grid, as_text.end_marks(grid))
    if not _marks_show_ends(grid) and not _reads_back(text.encode(), grid):
        raise _unreadable(grid, "text", text.encode())
    return text


def _choose_format(path: PathLike, format: str | None) -> str:
    if format == "svg" or (format is None and suffix_of(path) in (".svg", ".html", ".gif")):
        raise MazeError(
            "this kind of file is a picture, which would not load back; "
            "write it with maze.draw().save(path), or save the maze as JSON"
        )
    if format is not None:
        return one_of(format, {name: name for name in _WRITERS}, "format")
    if suffix_of(path) not in _SUFFIXES:
        raise MazeError(
            f"cannot tell a format from the name {as_path(path)!r}; end it in one of "
            f"{', '.join(_SUFFIXES)}, or pass format="
        )
    return _SUFFIXES[suffix_of(path)]


def _refusal(format: str, what: str, advice: str) -> MazeError:
    return MazeError(
        f"the {format} format cannot hold {what}; {advice}, or save as JSON, with to_json() or a "
        "name that ends in .json" + ". To look at the maze, print it" * (format == "text")
    )


def _check_walls_costs_and_links(grid: Grid, format: str) -> None:
    if grid.links and format != "json":
        raise _refusal(format, "links", "drop them with with_links(None)")
    if grid.costs and format != "json":
        raise _refusal(format, "costs", "drop them with with_costs(None)")
    if grid.thin and _WRITERS[format].thin is False:
        picture = ", or draw it with maze.draw().save()" * (format == "png")
        raise _refusal(format, "thin walls", f"save maze.to_tiles(){picture}")
    if _WRITERS[format].thin and not grid.thin:
        raise _refusal(format, "a tile maze", "save as text")


def _marks_show_ends(grid: Grid) -> bool:
    return bool(grid.start and grid.goals and (grid.thin or grid.start not in grid.goals))


def _unreadable(grid: Grid, format: str, data: bytes) -> MazeError:
    """The error for a file that would not load back, though the format can hold its walls."""
    if format == "movingai":
        loaded = reading.from_bytes(data, Options())
        start, goals = loaded.start and tuple(loaded.start), sorted(map(tuple, loaded.goals))
        call = f"with_ends(start={start or []}, goal={brief(goals)})"
        return _refusal(format, "these ends, as it marks none", f"use those of a load, {call}")
    if _marks_show_ends(grid):
        return _refusal(format, "this maze, whose walls look like corridors", "save as text")
    what = "an unset end, or a start that is also a goal"
    return _refusal(format, what, "set them apart with with_ends()")


def _reads_back(data: bytes, grid: Grid, format: str | None = None) -> bool:
    try:
        return reading.from_bytes(data, Options(format=format)) == grid
    except MazeError:
        return False
