"""Read a maze from a picture, and write a tile maze as one. Only reading needs Pillow."""

import json
import re
from contextlib import suppress
from functools import partial
from typing import Any

from ..._base import png
from ..._errors import FormatError, MazeError, counted
from ..._geometry import Cell
from ..._grid import Grid, grid_of_rows, in_rows
from ..._model.building.ends import mostly, only_start, place_ends
from ..._model.building.options import Options
from ..._model.building.sides import thin_grid
from .cell_checks import find_doubt
from .even_cells import divide
from .marks_and_doors import doors, marked, with_walls_under_marks
from .opening import open_picture
from .palette import PictureColours
from .reducing import Samples, sample_lines

_SIGNATURE = (
    rb"(?s)\x89PNG|GIF8[79]a|BM.{4}\0{4}|\xff\xd8\xff|II\*\0|MM\0\*|RIFF.{4}WEBP"
    rb"|P[1-6]\s+(#[^\n]{0,200}\n\s*+){0,9}[0-9]+\s+[0-9]+\s"
)


def detect(data: bytes) -> bool:
    return bool(re.match(_SIGNATURE, data))


def write(grid: Grid) -> bytes:
    """One pixel for each cell. A note in the file holds the ends and the exact size."""
    note = {"version": 1, "shape": [grid.rows, grid.cols], "start": grid.start}
    text = json.dumps(note | {"goals": sorted(grid.goals)})
    return png.encode(grid.translated_rows([0, 1]), [(0, 0, 0), (255, 255, 255)], text)


def read(data: bytes, options: Options) -> Grid:
    picture = open_picture(data)
    if picture.note == png.PICTURE_NOTE:
        raise FormatError(
            "this is a drawing from draw() or to_png(); write files to load with maze.save()"
        )
    if picture.has_more_frames:
        options.warn(
            "this picture has several frames, and only the first frame was read; "
            "if the finished maze is in another frame, save that one as a PNG"
        )
    palette = PictureColours(picture.image, options, is_pgm=picture.is_pgm)
    ends = _saved_ends(picture.note, picture.image)
    size = picture.image.height, picture.image.width
    is_pixels = bool(ends) or options.format == "pixels" or options.shape == size
    if options.shape and not is_pixels:
        return _divided(palette, options)
    grid = _reduced(palette, options, is_pixels)
    if ends and not palette.marks:
        return grid.with_ends(
            ends["start"] if options.start is None else options.start,
            ends["goals"] if options.goal is None else options.goal,
        )
    return grid


def _divided(palette: PictureColours, options: Options) -> Grid:
    """The maze with as many cells as `shape=` says."""
    rows, cols = options.shape
    if not (reading := divide(palette, (rows, cols))):
        # The shape may count thin walls and wide corridors alike, as a load without it does.
        doubts: list[str] = []
        with suppress(MazeError):
            grid = _reduced(palette, options._replace(warn=doubts.append), is_pixels=False)
            if (grid.rows, grid.cols) == (rows, cols) and not doubts:
                return grid
        raise FormatError(
            f"shape={rows, cols} does not fit this picture: its walls do not lie on so many "
            "even rows and columns. Count the cells again, with the rows first, and crop "
            "whatever is not the maze. Wide gaps between tiles can cause this too. "
            + palette.about_walls()
        )
    if reading.lost_walls:
        options.warn(
            f"walls may be missing: the wall's colour fills much of "
            f"{counted(reading.lost_walls, 'cell')} that gridmaze read as open. This happens if "
            "there are wide gaps between the tiles. Draw the tiles so that they touch, or type "
            "the maze as text"
        )
    samples = Samples(reading.down.middles(), reading.across.middles())
    if reading.is_tiles:
        return _with_ends(grid_of_rows(reading.rows), palette, samples, options)
    grid = thin_grid(reading.rows, Options())
    start, goals = _marks(grid, palette, samples, options)
    return thin_grid(reading.rows, options, start=start, goals=goals)


def _reduced(palette: PictureColours, options: Options, is_pixels: bool) -> Grid:
    """The maze with a cell for each pixel, or else with the cells that `reducing` finds."""
    width, height = palette.image.size
    floor, has_middle_greys = palette.floor()
    if palette.marks and not is_pixels:
        painted = palette.widened(palette.mask(palette.marks, palette.walls, are_marks=True), 1)
        floor = with_walls_under_marks(floor, painted.tobytes(), width)
    rows = in_rows(floor, width)
    if is_pixels or palette.is_ros_map:
        samples = Samples(range(height), range(width))
    else:
        samples = sample_lines(rows, is_two_tone=palette.image.getcolors(2) is not None)
        rows = [rows[y] for y in samples.ys]
        if len(samples.xs) < width:
            rows = [bytes(map(row.__getitem__, samples.xs)) for row in rows]
        if samples.is_lattice and samples.noise:
            rows = _with_posts(rows)
        # Middle greys around an outer wall are only blur.
        if has_middle_greys and not mostly((rows[0] + rows[-1]).count(0), 2 * len(rows[0])):
            raise palette.unclear("much of the picture is neither dark nor light")
        if doubt := find_doubt(palette, floor, rows, samples):
            options.warn(
                f"this picture was read as {len(rows)} x {len(rows[0])} cells, which may be wrong, "
                f"because {doubt}. Count the cells and pass shape=(rows, cols), or pass "
                'format="pixels" if each pixel is a cell. If the picture shows more than the maze, '
                "crop it"
            )
    return _with_ends(grid_of_rows(rows), palette, samples, options)


def _with_ends(grid: Grid, palette: PictureColours, samples: Samples, options: Options) -> Grid:
    start, goals = _marks(grid, palette, samples, options)
    find_doors = partial(doors, grid, samples)
    return place_ends(grid, options, start, goals, find_doors, corners=not samples.passage)


def _marks(
    grid: Grid, palette: PictureColours, samples: Samples, options: Options
) -> tuple[Cell | None, list[Cell]]:
    """The start and the goals that are painted in the colours of the marks."""

    def cells_of(colours: set[png.Rgb], name: str) -> list[Cell]:
        if not colours:
            return []
        mask = palette.mask(colours, (palette.walls | palette.marks) - colours, are_marks=True)
        return marked(palette.widened(mask, 1), grid, samples, name, palette.is_flat)

    starts = cells_of(palette.starts, "start_mark")
    start = only_start(starts, options, lambda message, row, col: FormatError(message))
    return start, cells_of(palette.goals, "goal_mark")


def _with_posts(rows: list[bytes]) -> list[bytes]:
    """Put a post wherever a wall ends. Lines that are drawn one by one may miss their corners."""
    with_posts = list(map(bytearray, rows))
    for y in range(0, len(rows), 2):
        for x in range(0, len(rows[0]), 2):
            around = [row[x] for row in rows[max(y - 1, 0) : y + 2]]
            with_posts[y][x] = min(*around, *rows[y][max(x - 1, 0) : x + 2])
    return list(map(bytes, with_posts))


def _saved_ends(note: object, image: Any) -> dict[str, Any] | None:
    """The ends that `write` noted, unless an editor has since resized the picture."""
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
