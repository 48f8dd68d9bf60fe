"""Find the format of a file from its content, and call the reader of that format."""

import codecs
import json
import re
from collections.abc import Callable, Iterator, Mapping, Set
from functools import partial
from itertools import chain
from reprlib import repr as brief
from typing import Any, NamedTuple

from .._base.checks import as_count, as_instance, one_of
from .._base.files import PathLike, opened, suffix_of
from .._errors import FormatError, MazeError, counted
from .._grid import Grid, check_size
from .._model.building.options import NOT_UNICODE, UNREADABLE, Options
from .._model.building.signs import BLANK, named_signs
from . import native, other_kinds, size_limit
from .image import pixels_to_maze as image
from .svg import lines_to_maze as svg
from .text import cost_grid, hexmask, micromouse, movingai, nested, pyamaze
from .text.line_art import compact, posts, underscores
from .text.numbered_lines import TextLine, decode, split_lines, with_blank_rows
from .text.separators import find_separator
from .text.tile_text import table_of_signs as tile_text
from .text.titles import first_sure_row


class Reader(NamedTuple):
    detect: Callable[[list[TextLine]], bool]
    read: Callable[[list[TextLine], Options], Grid]
    count_cells: size_limit.CellCounter


_JSON = Reader(native.detect, native.read, size_limit.declared)
_MOVINGAI = Reader(movingai.detect, movingai.read, size_limit.declared)
_PYAMAZE = Reader(pyamaze.detect, pyamaze.read, size_limit.listed)
_NESTED = Reader(nested.detect, nested.read, size_limit.nested)
_NUM = Reader(micromouse.detect_num, micromouse.read_num, size_limit.listed)
_HEX = Reader(hexmask.detect, hexmask.read, size_limit.packed)
_CONTEST = Reader(micromouse.detect_text, micromouse.read_likely_text, size_limit.drawn)
_ANY_SIGNS = Reader(micromouse.detect_any_signs, micromouse.read_any_signs, size_limit.drawn)
_LINES = Reader(posts.detect, posts.read, size_limit.drawn)
_UNDERSCORES = Reader(underscores.detect, underscores.read, size_limit.drawn)
_COMPACT = Reader(compact.detect, compact.read, size_limit.drawn)
_SVG = Reader(svg.detect, svg.read, size_limit.declared)
_COSTS = Reader(bool, cost_grid.read, size_limit.packed)
_TILES = Reader(bool, tile_text.read, size_limit.packed)

# The readers to try, in order. The last one in a list gets any text that no other detects.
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
# A caller who passes wall= means that each sign is a cell, so drawings are not tried.
_WITH_WALL = [_JSON, _MOVINGAI, _PYAMAZE, _NESTED, _TILES]
_BY_NAME = {
    "json": [_JSON, _NESTED],
    "text": [_COMPACT, _LINES, _UNDERSCORES, _TILES],
    "csv": [_PYAMAZE, _TILES],
    "tiles": [_NESTED, _TILES],
    "lines": [_UNDERSCORES, _COMPACT, _LINES],
    "micromouse": [Reader(posts.detect, micromouse.read_text, size_limit.drawn), _ANY_SIGNS, _NUM],
    "pyamaze": [_PYAMAZE],
    "hex": [_HEX],
    "movingai": [_MOVINGAI],
    "costs": [_COSTS],
    "svg": [_SVG],
}
_PICTURES = ("png", "pixels")


def load(path: PathLike, format: str | None, options: Options) -> Grid:
    if format is not None:
        one_of(format, _BY_NAME | dict.fromkeys(_PICTURES), "format")
    return _checked(partial(_from_file, path), options._replace(format=format))


def from_text(text: str, format: str | None, options: Options) -> Grid:
    if format is not None:
        one_of(format, _BY_NAME, "format")
    as_instance(text, str, "text")
    return _checked(partial(_from_string, text), options._replace(format=format))


def _checked(read: Callable[[Options], Grid], options: Options) -> Grid:
    """Check `shape=` before and after reading."""
    shape = None if options.shape is None else _as_shape(options.shape)
    grid = read(options._replace(shape=shape))
    if shape and shape != (grid.rows, grid.cols):
        raise FormatError(
            f"shape={shape} does not fit: this maze has {counted(grid.rows, 'row')} and "
            f"{counted(grid.cols, 'column')}. "
            "Correct the shape, with the rows first, or leave it out"
        )
    return grid


def _as_shape(value: Any) -> tuple[int, int]:
    try:
        rows, cols = [] if isinstance(value, bytes | Set | Mapping) else value
        shape = as_count(rows, "shape", 1), as_count(cols, "shape", 1)
    except (TypeError, ValueError):
        raise MazeError(
            f"shape must be (rows, cols), two whole numbers of 1 or more, not {brief(value)}"
        ) from None
    check_size(*shape)
    return shape


def _from_file(path: PathLike, options: Options) -> Grid:
    with opened(path) as file:
        head = file.read(size_limit.CHUNK)
        other_kinds.refuse_binary(head)
        if len(head) == size_limit.CHUNK and not _is_picture(head, options):
            chunks = chain([head], iter(partial(file.read, size_limit.CHUNK), b""))
            _check_limit(codecs.iterdecode(chunks, json.detect_encoding(head), "replace"), options)
        file.seek(0)
        data = file.read()
    # The .num file of a maze with one or two cells is also a valid grid of 0 and 1. This is the
    # only case that the file's name decides.
    is_num = suffix_of(path) == ".num" and options.format is None and options.wall is None
    if is_num and micromouse.could_be_tiny_num(data):
        options = options._replace(format="micromouse")
    return from_bytes(data, options)


def _is_picture(data: bytes, options: Options) -> bool:
    return options.format in _PICTURES or (options.format is None and image.detect(data))


def from_bytes(data: bytes, options: Options) -> Grid:
    if _is_picture(data, options):
        return image.read(data, options)
    if options.format in (None, "micromouse") and micromouse.detect_binary(data):
        return micromouse.read_binary(data, options)
    if (text := decode(data)).count("\0") > 1:
        raise FormatError(
            "this is neither text nor a binary maze or picture that gridmaze knows; "
            "export it as CSV, as text in UTF-8 or as PNG"
        )
    return _read(text, options)


def _from_string(text: str, options: Options) -> Grid:
    if len(text) > size_limit.CHUNK:
        starts = range(0, len(text), size_limit.CHUNK)
        _check_limit((text[at : at + size_limit.CHUNK] for at in starts), options)
    return _read(text, options)


def _read(text: str, options: Options) -> Grid:
    is_xml = svg.detect([TextLine(1, text[:2000].removeprefix("\ufeff"))])
    lines = split_lines(text, 50 if is_xml else -1)  # The XML parser counts the lines itself.
    if not is_xml and BLANK in named_signs(options.wall, "wall"):
        lines = with_blank_rows(lines, text)
    try:
        return _reader_for(lines, options).read(lines, options._replace(is_text=True))
    except FormatError as error:  # The true cause may be the encoding.
        for line in lines:
            if UNREADABLE in line.text and error.line in (None, line.number):
                raise line.error(NOT_UNICODE) from None
        raise


def _reader_for(lines: list[TextLine], options: Options) -> Reader:
    # The first and the last lines are enough to show the format, however long the text is.
    ends = lines[:300] + lines[max(300, len(lines) - 8) :]
    sample = [TextLine(number, line[:10_000]) for number, line in ends]
    if svg.detect(sample):
        return _SVG
    other_kinds.refuse_text(sample)
    if options.format is not None:
        readers = _BY_NAME[options.format]
    else:
        readers = _ANY if options.wall is None else _WITH_WALL
    return next((reader for reader in readers if reader.detect(sample)), readers[-1])


def _check_limit(chunks: Iterator[str], options: Options) -> None:
    """Find the format from the first chunk of a long text, and count cells as that format does."""
    if not (head := next((chunk for chunk in chunks if chunk.strip()), "")):
        return
    texts = head.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").strip("\n")
    *first, rest = texts.split("\n", 300)
    lines = [TextLine(number, text) for number, text in enumerate(first or [rest], 1)]
    reader = _reader_for(lines, options)
    if reader is _SVG:  # Its size is known only when its coordinates have been read.
        return
    if reader is _COSTS and nested.detect(lines):
        reader = _NESTED
    count_cells, top = reader.count_cells, 0
    if reader is _NESTED:
        top = nested.first_line(lines) or 0
    elif count_cells is not size_limit.declared:
        top = first_sure_row(lines[:20], options)
    if reader in (_TILES, _COSTS) and (
        separator := find_separator(lines[top:], options, are_costs=reader is _COSTS)
    ):
        count_cells = partial(size_limit.separated, separator)
    head = head[head.index(lines[top].text[:100]) :]
    if reader is _NESTED:
        head = re.sub(r"^[^\n]{0,200}?=", "", head)  # Drop a leading `maze =`.
    size_limit.check(count_cells, lines[top:], chain([head], chunks))
