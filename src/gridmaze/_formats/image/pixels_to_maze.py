"""Read a maze from a picture, and write a tile maze as one. Only reading needs Pillow."""

import json
import re
from contextlib import suppress
from functools import partial
from typing import Any

from ..._base import png
from ..._errors import FormatError, MazeError
from ..._geometry import Cell
from ..._grid import Grid, grid_of_rows, in_rows
from ..._model.building.ends import mostly, only_start, place_ends
from ..._model.building.options import Options
from ..._model.building.sides import thin_grid
from .cell_checks import find_doubt
from .counted_checks import check_reading
from .even_cells import divide
from .marks_and_doors import doors, marked, with_walls_under_marks
from .opening import OpenedPicture, open_picture
from .palette import PictureColours
from .reducing import Samples, sample_lines
from .wall_colour import refuse_light_walls, refuse_two_shades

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
    grid = _read_frame(picture.image, picture, options)
    if picture.last_frame is not None:
        with suppress(FormatError):
            if _read_frame(picture.last_frame, picture, options) == grid:
                return grid
        raise FormatError(
            "the first and the last frames of this animation do not give the same maze; save the "
            "frame that you want as a PNG. If only a solution differs, name the walls with wall="
        )
    return grid


def _read_frame(image: Any, picture: OpenedPicture, options: Options) -> Grid:
    palette = PictureColours(image, options, is_pgm=picture.is_pgm)
    ends, size = _saved_ends(picture.note, image), (image.height, image.width)
    is_pixels = ends or options.format == "pixels" or options.shape == size
    if is_pixels or (palette.is_ros_map and not options.shape):
        rows = in_rows(palette.floor()[0], image.width)
        samples = Samples(range(image.height), range(image.width))
        if not ends and not palette.is_ros_map:
            refuse_light_walls(palette, rows)
        grid = _with_ends(grid_of_rows(rows), palette, samples, options)
    elif options.shape:
        grid = _divided(palette, options)
    else:
        grid = _reduced(palette, options)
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
        with suppress(MazeError):
            grid = _reduced(palette, options)
            if (grid.rows, grid.cols) == (rows, cols):
                return grid
        raise FormatError(
            f"shape={rows, cols} does not fit this picture: its walls do not lie on so many "
            "even rows and columns. Count the cells again, with the rows first, and crop "
            "whatever is not the maze. Wide gaps between tiles can cause this too. "
            + palette.about_walls()
        )
    check_reading(reading)
    samples = Samples(reading.down.middles(), reading.across.middles())
    if reading.is_tiles:
        rows_read = list(map(bytes, reading.rows))
        refuse_light_walls(palette, rows_read)
        refuse_two_shades(palette, rows_read, samples)
        return _with_ends(grid_of_rows(reading.rows), palette, samples, options)
    grid = thin_grid(reading.rows, Options())
    start, goals = _marks(grid, palette, samples, options)
    return thin_grid(reading.rows, options, start=start, goals=goals)


def _reduced(palette: PictureColours, options: Options) -> Grid:
    """The maze with the cells that `reducing` finds."""
    width, (floor, has_middle_greys) = palette.image.width, palette.floor()
    if palette.marks:
        painted = palette.widened(palette.mask(palette.marks, palette.walls, are_marks=True), 1)
        floor = with_walls_under_marks(floor, painted.tobytes(), width)
    rows = in_rows(floor, width)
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
        raise FormatError(
            f"the cells of this picture could not be found, because {doubt}. Count the cells and "
            'pass shape=(rows, cols), or pass format="pixels" if each pixel is a cell. If the '
            f"picture shows more than the maze, crop it. {palette.about_walls()}"
        )
    refuse_light_walls(palette, rows, samples.edges)
    if not samples.is_lattice:
        refuse_two_shades(palette, rows, samples)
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
