"""Pictures of tile mazes: dark is wall. Reading needs Pillow; writing does not."""

import re
import warnings
from io import BytesIO
from typing import Any

from ... import _png
from ..._building.ends import mostly, only_start, place_ends, tile_doors
from ..._building.options import Options
from ..._building.signs import listing, named
from ..._errors import FormatError, MazeError
from ..._geometry import Cell
from ..._grid import Grid, byte_table, check_size, pad
from .scale import Samples, sample_lines

_KINDS = ("PNG", "GIF", "BMP", "JPEG", "TIFF", "WEBP", "PPM")
_SIGNATURE = (
    rb"(?s)\x89PNG|GIF8[79]a|BM.{4}\0{4}|\xff\xd8\xff|II\*\0|MM\0\*|RIFF.{4}WEBP"
    rb"|P[1-6]\s+(#[^\n]{0,200}\n\s*+){0,9}[0-9]+\s+[0-9]+\s"
)
_CHROMA = 96  # A colour this far from another in hue and saturation is another ink.


def detect(data: bytes) -> bool:
    return bool(re.match(_SIGNATURE, data))


def write(grid: Grid) -> bytes:
    """One pixel a cell. The note keeps the ends, and says that no rows are to be collapsed."""
    import json

    note = {"version": 1, "shape": [grid.rows, grid.cols], "start": grid.start}
    text = json.dumps(note | {"goals": sorted(grid.goals)})
    return _png.encode(grid.translated_rows([0, 1]), [(0, 0, 0), (255, 255, 255)], text)


def read(data: bytes, options: Options) -> Grid:
    image, note = _open(data)
    if note == _png.PICTURE_NOTE:
        raise FormatError("this is a drawing from to_png(); write files to load with maze.save()")
    walls, starts, goals = (
        _colours(image, getattr(options, name), name)
        for name in ("wall", "start_mark", "goal_mark")
    )
    floor, is_murky = _floor(image, walls, starts | goals)
    pixels = [floor[at : at + image.width] for at in range(0, len(floor), image.width)]
    ends = _saved_ends(note, image)
    exact = Samples(range(image.height), range(image.width))
    ys, xs, rough_corners = exact if ends else sample_lines(pixels)
    if len(xs) == image.width:
        rows = [pixels[y] for y in ys]
    else:
        rows = [bytes(map(pixels[y].__getitem__, xs)) for y in ys]
    if rough_corners:
        rows = _with_posts(rows)
    if is_murky and not mostly((rows[0] + rows[-1]).count(0), 2 * len(xs)):  # Not mere blur.
        raise FormatError('much of the picture is neither dark nor light; pass wall="#000000"')
    grid = Grid(len(ys), len(xs), pad(rows, len(xs)))
    if ends and not starts and not goals:
        return grid.with_ends(
            ends["start"] if options.start is None else options.start,
            ends["goals"] if options.goal is None else options.goal,
        )

    def marked(colours: set[_png.Rgb], name: str) -> list[Cell]:
        if not colours:
            return []
        mask = _matching(image, colours).tobytes()
        found = [
            Cell(row, col)
            for row, y in enumerate(ys)
            if 255 in (line := mask[y * image.width : (y + 1) * image.width])
            for col, x in enumerate(xs)
            if line[x]
        ]
        if not found:
            raise FormatError(f"the colour of {name}= is at the centre of no cell; leave it out")
        return found

    start = only_start(marked(starts, "start_mark"), options, lambda m, r, c: FormatError(m))
    return place_ends(grid, options, start, marked(goals, "goal_mark"), lambda: tile_doors(grid))


def _with_posts(rows: list[bytes]) -> list[bytes]:
    """Put a post wherever a wall ends."""
    mended = list(map(bytearray, rows))
    for y in range(0, len(rows), 2):
        for x in range(0, len(rows[0]), 2):
            around = [row[x] for row in rows[max(y - 1, 0) : y + 2]]
            mended[y][x] = min(*around, *rows[y][max(x - 1, 0) : x + 2])
    return list(map(bytes, mended))


def _open(data: bytes) -> tuple[Any, object]:
    """The picture on white, as greys or RGB, and our note if it has one."""
    pil = _png.pillow("Image", "reading a picture")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Our own limit stands in for its size warning.
            image = pil.open(BytesIO(data), formats=_KINDS)
            check_size(image.height, image.width)
            image.load()
        note = image.info.get(_png.NOTE_KEY)
        if image.mode.startswith(("I", "F")):  # More than eight bits of grey.
            top = image.convert("F").getextrema()[1]
            image = image.convert("F").point(lambda grey: grey * (255 / (top or 1))).convert("L")
        if image.has_transparency_data:
            clear = image.convert("RGBA")
            image = pil.alpha_composite(pil.new("RGBA", image.size, "white"), clear)
        return image.convert("L" if image.mode in ("1", "L") else "RGB"), note
    except MazeError:
        raise
    except pil.DecompressionBombError:
        raise FormatError("the picture is past the limit of 100 million cells; shrink it") from None
    except Exception as error:  # Pillow's decoders raise many kinds for a damaged file.
        raise FormatError(f"the picture is damaged ({error}); export it again") from None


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


def _colours(image: Any, option: object, name: str) -> set[_png.Rgb]:
    colours = set()
    for colour in named(option, name):
        try:
            colours.add(_png.pillow("ImageColor", "").getrgb(str(colour))[:3])
        except ValueError:
            raise MazeError(f'for a picture, {name}= is a colour, such as "#000000"') from None
    if colours and not _matching(image, colours).getbbox():
        raise FormatError(f"no pixel has exactly the colour of {name}=; pass one that does")
    return colours


def _matching(image: Any, colours: set[_png.Rgb]) -> Any:
    """A mask that is 255 where a pixel has one of the colours."""
    chops, bands = _png.pillow("ImageChops", ""), image.convert("RGB").split()
    mask = bands[0].point([0] * 256)
    for colour in colours:
        red, green, blue = (
            band.point([255 * (level == wanted) for level in range(256)])
            for band, wanted in zip(bands, colour, strict=True)
        )
        mask = chops.lighter(mask, chops.darker(red, chops.darker(green, blue)))
    return mask


def _floor(image: Any, walls: set[_png.Rgb], marks: set[_png.Rgb]) -> tuple[bytes, bool]:
    """One byte a pixel, 1 for floor and 0 for wall; and whether many pixels lay in between."""
    if walls:
        return bytes(_matching(image, walls).tobytes().translate(byte_table([1]))), False
    if marks:
        image = image.convert("RGB")
        image.paste("white", mask=_matching(image, marks))
    greys = image.convert("L")
    darkest, lightest = greys.getextrema()
    cut = (darkest + lightest + 1) // 2 if lightest - darkest > 64 else 128
    counts, third = greys.histogram(), (lightest - darkest) // 3
    if darkest != lightest and not darkest < cut <= lightest:
        raise FormatError(
            'the picture has no clear dark and light; pass a colour, as wall="#404040"'
        )
    is_murky = third > 21 and 4 * sum(counts[darkest + third : lightest - third]) > sum(counts)
    if image.mode == "RGB":
        _check_one_ink(image, cut)
    return bytes(
        greys.tobytes().translate(byte_table(grey >= cut for grey in range(256)))
    ), is_murky


def _check_one_ink(image: Any, cut: int) -> None:
    """Refuse to take a red solution line or a blue start for wall."""
    found = sorted(image.getcolors(1 << 16) or [], reverse=True)
    dark = [rgb for _, rgb in found if 299 * rgb[0] + 587 * rgb[1] + 114 * rgb[2] < 1000 * cut]
    for rgb in dark:
        shift = [own - main for own, main in zip(rgb, dark[0], strict=True)]
        if max(shift) - min(shift) > _CHROMA:
            inks = listing(f"#{bytes(ink).hex()}" for ink in (dark[0], rgb))
            raise FormatError(
                f"either of the dark colours {inks} could be the wall; pass wall=, and "
                "start_mark= and goal_mark= for colours that mark the ends"
            )
