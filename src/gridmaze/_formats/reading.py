"""Tell the format from the content, and hand over to its reader."""

from collections.abc import Callable
from typing import NamedTuple

from .._checks import as_instance, one_of
from .._errors import FormatError
from .._grid import Grid
from . import (
    hexmask,
    lines,
    micromouse,
    movingai,
    native,
    nested,
    pictures,
    pyamaze,
    tiles,
    underscores,
)
from .files import PathLike, read_bytes
from .options import Options
from .source import Line, decode, split_lines


class Reader(NamedTuple):
    detect: Callable[[list[Line]], bool]
    read: Callable[[list[Line], Options], Grid]


_JSON = Reader(native.detect, native.read)
_MOVINGAI = Reader(movingai.detect, movingai.read)
_PYAMAZE = Reader(pyamaze.detect, pyamaze.read)
_NESTED = Reader(nested.detect, nested.read)
_NUM = Reader(micromouse.detect_num, micromouse.read_num)
_HEX = Reader(hexmask.detect, hexmask.read)
_CONTEST = Reader(micromouse.detect_text, micromouse.read_likely_text)
_LINES = Reader(lines.detect, lines.read)
_UNDERSCORES = Reader(underscores.detect, underscores.read)
_TILES = Reader(bool, tiles.read)

# The readers to try, in order. The last of each list takes whatever the others do not know.
_ANY = [_JSON, _MOVINGAI, _PYAMAZE, _NUM, _HEX, _NESTED, _CONTEST, _LINES, _UNDERSCORES, _TILES]
_WITH_WALL = [_JSON, _MOVINGAI, _PYAMAZE, _NESTED, _TILES]  # wall= says that signs are cells.
_BY_NAME = {
    "json": [_JSON, _NESTED],
    "text": [_LINES, _UNDERSCORES, _TILES],
    "csv": [_PYAMAZE, _TILES],
    "tiles": [_NESTED, _TILES],
    "lines": [_UNDERSCORES, _LINES],
    "micromouse": [Reader(lines.detect, micromouse.read_text), _NUM],
    "pyamaze": [_PYAMAZE],
    "hex": [_HEX],
    "movingai": [_MOVINGAI],
}


def load(path: PathLike, format: str | None, options: Options) -> Grid:
    if format not in (None, "svg"):
        one_of(format, _BY_NAME | {"png": []}, "format")
    return from_bytes(read_bytes(path), format, options)


def from_bytes(data: bytes, format: str | None, options: Options) -> Grid:
    if format == "png" or (format is None and pictures.detect(data)):
        return pictures.read(data, options)
    if format in (None, "micromouse") and micromouse.detect_binary(data):
        return micromouse.read_binary(data, options)
    return from_text(decode(data), format, options)


def from_text(text: str, format: str | None, options: Options) -> Grid:
    numbered = split_lines(as_instance(text, str, "text"))
    opening = numbered[0].text.lstrip()[:20].lower()
    if format == "svg" or opening.startswith(("<svg", "<?xml", "<!doctype")):
        raise FormatError("SVG and HTML are for export only; save the maze as JSON to load it")
    if opening.split() in (["version", "1"], ["version", "1.0"]):
        raise FormatError("this is a Moving AI scenario file; open it with load_scenarios()")
    if format is not None:
        readers = one_of(format, _BY_NAME, "format")
    else:
        readers = _ANY if options.wall is None else _WITH_WALL
    ends = numbered[:300] + numbered[300:][-8:]  # They show the format, however large the text.
    sample = [Line(number, line[:10_000]) for number, line in ends]
    reader = next((reader for reader in readers if reader.detect(sample)), readers[-1])
    return reader.read(numbered, options)
