"""Pictures of tile mazes: dark is wall. Reading needs Pillow; writing does not."""

import re
from typing import Any

from ... import _png
from ..._building.ends import mostly, only_start, place_ends
from ..._building.options import Options
from ..._errors import FormatError, MazeError
from ..._geometry import Cell
from ..._grid import Grid, pad
from .ends import doors, marked, with_walls_under_marks
from .opening import open_picture
from .palette import Palette
from .scale import Samples, sample_lines

_SIGNATURE = (
    rb"(?s)\x89PNG|GIF8[79]a|BM.{4}\0{4}|\xff\xd8\xff|II\*\0|MM\0\*|RIFF.{4}WEBP"
    rb"|P[1-6]\s+(#[^\n]{0,200}\n\s*+){0,9}[0-9]+\s+[0-9]+\s"
)


def detect(data: bytes) -> bool:
    return bool(re.match(_SIGNATURE, data))


def write(grid: Grid) -> bytes:
    """One pixel a cell. The note keeps the ends, and says that no rows are to be collapsed."""
    import json

    note = {"version": 1, "shape": [grid.rows, grid.cols], "start": grid.start}
    text = json.dumps(note | {"goals": sorted(grid.goals)})
    return _png.encode(grid.translated_rows([0, 1]), [(0, 0, 0), (255, 255, 255)], text)


def read(data: bytes, options: Options) -> Grid:
    image, note = open_picture(data)
    if note == _png.PICTURE_NOTE:
        raise FormatError("this is a drawing from to_png(); write files to load with maze.save()")
    palette = Palette(image)
    walls, starts, goals = (
        palette.named_colours(getattr(options, name), name)
        for name in ("wall", "start_mark", "goal_mark")
    )
    if walls & (starts | goals) or starts & goals:
        raise MazeError("one colour cannot mean two things; give each of the options its own")
    floor, has_middle_greys = palette.floor(walls, starts | goals)
    if starts or goals:
        painted = palette.widened(palette.mask(starts | goals, walls, are_marks=True), 1)
        floor = with_walls_under_marks(floor, painted.tobytes(), image.width)
    pixels = [floor[at : at + image.width] for at in range(0, len(floor), image.width)]
    ends = _saved_ends(note, image)
    if ends or palette.is_ros_map:  # Each pixel is a cell.
        samples = Samples(range(image.height), range(image.width))
    else:
        samples = sample_lines(pixels, is_two_tone=image.getcolors(2) is not None)
    ys, xs = samples.ys, samples.xs
    if len(xs) == image.width:
        rows = [pixels[y] for y in ys]
    else:
        rows = [bytes(map(pixels[y].__getitem__, xs)) for y in ys]
    if samples.rough_corners:
        rows = _with_posts(rows)
    if has_middle_greys and not mostly(
        (rows[0] + rows[-1]).count(0), 2 * len(xs)
    ):  # Not mere blur.
        raise palette.unclear("much of the picture is neither dark nor light")
    grid = Grid(len(ys), len(xs), pad(rows, len(xs)))
    if ends and not starts and not goals:
        return grid.with_ends(
            ends["start"] if options.start is None else options.start,
            ends["goals"] if options.goal is None else options.goal,
        )

    def cells_of(colours: set[_png.Rgb], name: str) -> list[Cell]:
        if not colours:
            return []
        mask = palette.mask(colours, (walls | starts | goals) - colours, are_marks=True)
        return marked(palette.widened(mask, 1), grid, samples, name, palette.is_flat)

    start = only_start(cells_of(starts, "start_mark"), options, lambda m, r, c: FormatError(m))
    return place_ends(
        grid,
        options,
        start,
        cells_of(goals, "goal_mark"),
        lambda: doors(grid, samples),
        corners=not samples.passage,
    )


def _with_posts(rows: list[bytes]) -> list[bytes]:
    """Put a post wherever a wall ends."""
    with_posts = list(map(bytearray, rows))
    for y in range(0, len(rows), 2):
        for x in range(0, len(rows[0]), 2):
            around = [row[x] for row in rows[max(y - 1, 0) : y + 2]]
            with_posts[y][x] = min(*around, *rows[y][max(x - 1, 0) : x + 2])
    return list(map(bytes, with_posts))


def _saved_ends(note: object, image: Any) -> dict[str, Any] | None:
    """The ends that `write` noted, unless an editor has since resized the picture."""
    import json

    if not isinstance(note, str):
        return None
    try:
        ends = json.loads(note)
        version, shape, _, _ = (ends[key] for key in ("version", "shape", "start", "goals"))
    except (ValueError, TypeError, KeyError, RecursionError):
        raise FormatError("the picture's gridmaze note is damaged; save the maze again") from None
    if version != 1:
        raise FormatError("this picture was saved by a newer version; upgrade gridmaze")
    return ends if shape == [image.height, image.width] else None
