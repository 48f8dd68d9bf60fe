"""Moving AI benchmark maps and their scenarios."""

import re
from math import isfinite

from attrs import frozen

from ..._base.files import PathLike, opened
from ..._geometry import Cell
from ..._grid import MAX_CELLS, Grid, byte_table, check_size, pad
from ..._model.building.ends import place_ends, tile_doors
from ..._model.building.options import Options
from .numbered_lines import TextLine, decode, split_lines

# G and S are terrain, not ends. Water cannot be entered from land, so it counts as wall.
_OPEN, _BLOCKED = ".GS", "@OTW"
_TERRAIN = _OPEN + _BLOCKED
_VERSION = r"version\s+[01](\.0)?"
_SCENARIO = r"[0-9]+\s+\S+\.map(\s+[0-9.]+){5,7}"


def detect(lines: list[TextLine]) -> bool:
    return bool(re.match(r"(?i)\s*type\s+octile", lines[0].text))


def lists_scenarios(first: TextLine) -> bool:
    return bool(re.fullmatch(rf"(?i)\s*({_VERSION}|{_SCENARIO})\s*", first.text))


def read(lines: list[TextLine], options: Options) -> Grid:
    options.refuse("a Moving AI map")
    lines = [TextLine(number, text.strip()) for number, text in lines if text.strip()]
    if detect(lines) and (kind := lines[0].text.split()[1][:40].rstrip(",;")).lower() != "octile":
        raise lines[0].error(f"maps of type {kind} are not read, only those of type octile")
    size: dict[str, tuple[int, TextLine]] = {}
    for line in lines[1:3]:
        if found := re.fullmatch(r"(height|width)\s+([1-9][0-9]{0,17})", line.text.lower()):
            size[found[1]] = int(found[2]), line
    if not detect(lines) or len(size) < 2 or len(lines) < 4 or lines[3].text.lower() != "map":
        raise lines[0].error("a Moving AI map begins `type octile`, `height H`, `width W`, `map`")
    (rows, height), (cols, _), body = size["height"], size["width"], lines[4:]
    check_size(rows, cols)
    if len(body) != rows:
        raise height.error(f"the header says height {rows}, but {len(body)} rows follow; fix one")
    for line in body:
        if len(line.text) != cols:
            raise line.error(f"the header says width {cols}, but this row has {len(line.text)}")
        if unknown := re.search(f"[^{_TERRAIN}{_TERRAIN.lower()}]", line.text):
            message = f"unknown terrain {unknown[0]!r}; use one of {_TERRAIN}"
            raise line.error(message, unknown.start() + 1)
    table = byte_table(chr(byte).upper() in _OPEN for byte in range(128))
    grid = Grid(rows, cols, pad((line.text.encode().translate(table) for line in body), cols))
    # A map marks no ends. A saved one keeps its ends only if this rule for them never changes.
    return place_ends(grid, options, find_doors=lambda: tile_doors(grid), whole_doors=True)


def write(grid: Grid) -> bytes:
    header = f"type octile\nheight {grid.rows}\nwidth {grid.cols}\nmap".encode()
    return b"\n".join([header, *grid.translated_rows(b"@."), b""])


@frozen
class Scenario:
    """A benchmark query: `start`, `goal`, and the published optimal `length` with diagonals.

    >>> Scenario(Cell(0, 0), Cell(1, 1), 1.41421).goal
    Cell(row=1, col=1)
    """

    start: Cell
    goal: Cell
    length: float


def load_scenarios(path: PathLike) -> list[Scenario]:
    """Read a Moving AI `.scen` file. Its x and y become (row, col).

    >>> from pathlib import Path
    >>> _ = Path("a.scen").write_text("version 1\\n0 a.map 9 9 4 0 7 0 3\\n")
    >>> load_scenarios("a.scen")
    [Scenario(start=Cell(row=0, col=4), goal=Cell(row=0, col=7), length=3.0)]
    """
    with opened(path) as file:
        lines = split_lines(decode(file.read()))
    if not lists_scenarios(lines[0]):
        raise lines[0].error("a scenario file begins `version 1`; open a map with Maze.load()")
    has_version = lines[0].text.lstrip()[0] in "vV"
    # Before version 1, a line did not give the size of its map.
    has_size = "1" in lines[0].text if has_version else len(lines[0].text.split()) > 7
    return [_scenario(line, has_size) for line in lines[has_version:] if line.text.strip()]


def _scenario(line: TextLine, has_size: bool) -> Scenario:
    fields = line.text.split()  # The map's name may hold spaces, so count from the right.
    if not has_size:
        fields[-5:-5] = [str(MAX_CELLS)] * 2
    try:
        width, height, x0, y0, x1, y1 = map(int, fields[-7:-1])
        length = float(fields[-1])
        is_valid = len(fields) >= 9 and fields[0].isdigit() and isfinite(length) and length >= 0
    except ValueError:
        is_valid = False
    if not is_valid:
        size = "width, height, " * has_size
        raise line.error(f"expected bucket, map, {size}start x, start y, goal x, goal y and length")
    if min(x0, y0, x1, y1) < 0 or max(x0, x1) >= width or max(y0, y1) >= height:
        raise line.error(f"an end lies outside a map {width} wide and {height} high; fix the line")
    return Scenario(Cell(y0, x0), Cell(y1, x1), length)
