"""Tell the format from the content, and hand over to its reader."""

import codecs
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from typing import NamedTuple

from .._building.options import Options
from .._checks import as_instance, one_of
from .._errors import FormatError
from .._files import PathLike, opened
from .._grid import Grid
from . import costs, gauge, hexmask, micromouse, movingai, native, nested, pyamaze
from .image import reader as image
from .line_art import compact, posts, underscores
from .source import Line, decode, encoding_of, is_blank, is_prose, size_in, split_lines
from .svg import reader as svg
from .tile_text import reader as tile_text
from .tile_text.separators import find_separator


class Reader(NamedTuple):
    detect: Callable[[list[Line]], bool]
    read: Callable[[list[Line], Options], Grid]
    measure: gauge.Measure


_JSON = Reader(native.detect, native.read, gauge.declared)
_MOVINGAI = Reader(movingai.detect, movingai.read, gauge.declared)
_PYAMAZE = Reader(pyamaze.detect, pyamaze.read, gauge.listed)
_NESTED = Reader(nested.detect, nested.read, gauge.nested)
_NUM = Reader(micromouse.detect_num, micromouse.read_num, gauge.listed)
_HEX = Reader(hexmask.detect, hexmask.read, gauge.packed)
_CONTEST = Reader(micromouse.detect_text, micromouse.read_likely_text, gauge.drawn)
_ANY_SIGNS = Reader(micromouse.detect_any_signs, micromouse.read_any_signs, gauge.drawn)
_LINES = Reader(posts.detect, posts.read, gauge.drawn)
_UNDERSCORES = Reader(underscores.detect, underscores.read, gauge.drawn)
_COMPACT = Reader(compact.detect, compact.read, gauge.drawn)
_SVG = Reader(svg.detect, svg.read, gauge.declared)
_COSTS = Reader(bool, costs.read, gauge.separated)
_TILES = Reader(bool, tile_text.read, gauge.separated)

# The readers to try, in order. The last of each list takes whatever the others do not know.
_ANY = [
    _JSON,
    _MOVINGAI,
    _PYAMAZE,
    _NUM,
    _HEX,
    _NESTED,
    _CONTEST,
    _COMPACT,
    _LINES,
    _UNDERSCORES,
    _TILES,
]
_WITH_WALL = [_JSON, _MOVINGAI, _PYAMAZE, _NESTED, _TILES]  # wall= says that signs are cells.
_BY_NAME = {
    "json": [_JSON, _NESTED],
    "text": [_COMPACT, _LINES, _UNDERSCORES, _TILES],
    "csv": [_PYAMAZE, _TILES],
    "tiles": [_NESTED, _TILES],
    "lines": [_UNDERSCORES, _COMPACT, _LINES],
    "micromouse": [Reader(posts.detect, micromouse.read_text, gauge.drawn), _ANY_SIGNS, _NUM],
    "pyamaze": [_PYAMAZE],
    "hex": [_HEX],
    "movingai": [_MOVINGAI],
    "costs": [_COSTS],
    "svg": [_SVG],
}
_SIDES = ("north|top|up|n", "east|right|e", "south|bottom|down|s", "west|left|w")


def load(path: PathLike, format: str | None, options: Options) -> Grid:
    if format is not None:
        one_of(format, _BY_NAME | {"png": []}, "format")
    with opened(path) as file:
        head = file.read(gauge.CHUNK)
        if len(head) == gauge.CHUNK and format != "png" and not image.detect(head):
            chunks = chain([head], iter(partial(file.read, gauge.CHUNK), b""))
            _check_limit(codecs.iterdecode(chunks, encoding_of(head), "replace"), format, options)
        file.seek(0)
        return from_bytes(file.read(), format, options)


def from_bytes(data: bytes, format: str | None, options: Options) -> Grid:
    if format == "png" or (format is None and image.detect(data)):
        return image.read(data, options)
    if format in (None, "micromouse") and micromouse.detect_binary(data):
        return micromouse.read_binary(data, options)
    return _read(decode(data), format, options)


def from_text(text: str, format: str | None, options: Options) -> Grid:
    if format is not None:
        one_of(format, _BY_NAME, "format")
    if len(as_instance(text, str, "text")) > gauge.CHUNK:
        starts = range(0, len(text), gauge.CHUNK)
        _check_limit((text[at : at + gauge.CHUNK] for at in starts), format, options)
    return _read(text, format, options)


def _read(text: str, format: str | None, options: Options) -> Grid:
    lines = split_lines(text)
    return _reader_for(lines, format, options).read(lines, options._replace(is_text=True))


def _reader_for(lines: list[Line], format: str | None, options: Options) -> Reader:
    ends = lines[:300] + lines[max(300, len(lines) - 8) :]  # However large the text, they show it.
    sample = [Line(number, line[:10_000]) for number, line in ends]
    if svg.detect(sample):
        return _SVG
    _refuse_other_kinds(sample)
    if format is not None:
        readers = _BY_NAME[format]
    else:
        readers = _ANY if options.wall is None else _WITH_WALL
    return next((reader for reader in readers if reader.detect(sample)), readers[-1])


def _refuse_other_kinds(sample: list[Line]) -> None:
    """Files that would otherwise be refused for a false cause."""
    first, head = sample[0], " ".join(line.text[:2000] for line in sample[:40])
    if movingai.lists_scenarios(first):
        raise FormatError("this is a Moving AI scenario file; open it with load_scenarios()")
    if re.search(r'"format"\s*:\s*"gridmaze"', head):
        if not first.text.lstrip().startswith("{"):
            raise first.fault("JSON allows no comment or title above it; remove this line")
    elif "{" in head and all(
        re.search(rf"(?i)\b({side})(_?wall)?['\"]?\s*:\s*(true|false|0|1)", head) for side in _SIDES
    ):
        raise FormatError(
            "each cell here is an object with a flag for each side, which may mean wall or open; "
            "read it with json, add up each cell's open sides as N=1 E=2 S=4 W=8, and pass the "
            "rows of those to Maze.from_exits()"
        )


def _check_limit(chunks: Iterator[str], format: str | None, options: Options) -> None:
    if not (head := next((chunk for chunk in chunks if chunk.strip()), "")):
        return
    texts = head.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").strip("\n")
    *first, rest = texts.split("\n", 300)
    lines = [Line(number, text) for number, text in enumerate(first or [rest], 1)]
    reader = _reader_for(lines, format, options)
    if reader is _SVG:  # Its size shows only in its coordinates.
        return
    if reader is _COSTS and nested.detect(lines):
        reader = _NESTED
    measure, top = reader.measure, 0
    if reader is _NESTED:
        top = nested.first_line(lines) or 0
    elif measure is not gauge.declared:
        top = _past_title(lines, options)
    if (reader is _TILES and not find_separator(lines[top:], options)) or (
        reader is _COSTS and not costs.separator_of(lines[top:])
    ):
        measure = gauge.packed
    head = head[head.index(lines[top].text[:100]) :]
    if reader is _NESTED:
        head = re.sub(r"^[^\n]{0,200}?=", "", head)  # The variable that it is assigned to.
    gauge.check(measure, lines[top:], chain([head], chunks))


def _past_title(lines: list[Line], options: Options) -> int:
    """The first line that is no title or size. If there are many such, they are the maze."""
    for at, line in enumerate(lines[:20]):
        if not (is_blank(line) or is_prose(line, options) or (at < 3 and size_in(line))):
            return at
    return 0
