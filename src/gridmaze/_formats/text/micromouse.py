"""Micromouse contest files: text drawings, binary .maz, and .num. Their y axis points up."""

import re
from math import isqrt

from ..._errors import FormatError, MazeError
from ..._geometry import EAST, WEST, Cell
from ..._grid import OPEN, Grid
from ..._model import as_text
from ..._model.building.ends import mostly
from ..._model.building.options import ErrorAt, Options
from ..._model.building.sides import Masks, arrange_masks, doors, masks_of, thin_grid
from .line_art import posts
from .numbered_lines import TextLine, dedent
from .titles import read_header

_NUM_LINE = r"\s*([0-9]{1,18})\s+([0-9]{1,18})\s+([01])\s+([01])\s+([01])\s+([01])\s*"


def _contest_grid(
    masks: Masks,
    options: Options,
    error_at: ErrorAt,
    start: Cell | None = None,
    goals: list[Cell] | None = None,
) -> Grid:
    """Unless marked, the start is the bottom-left cell and the goals are the centre cells."""
    rows, cols = len(masks), len(masks[0])
    middle_rows, middle_cols = {(rows - 1) // 2, rows // 2}, {(cols - 1) // 2, cols // 2}
    centre = [Cell(row, col) for row in middle_rows for col in middle_cols]
    return thin_grid(masks, options, error_at, start or Cell(rows - 1, 0), goals or centre)


def detect_text(lines: list[TextLine]) -> bool:
    return posts.detect(lines) and any("o---o" in line.text for line in lines[:100])


def read_text(lines: list[TextLine], options: Options) -> Grid:
    masks, start, goals, error_at = posts.parse(lines, options)
    return _contest_grid(masks, options, error_at, start, goals)


def read_likely_text(lines: list[TextLine], options: Options) -> Grid:
    """A drawing with `o` posts is a contest maze unless it has doors, which no contest maze has."""
    masks, start, goals, error_at = posts.parse(lines, options)
    return (thin_grid if doors(masks) else _contest_grid)(masks, options, error_at, start, goals)


def detect_any_signs(lines: list[TextLine]) -> bool:
    return len(lines) > 2 and not any(re.fullmatch(_NUM_LINE, line.text) for line in lines)


def read_any_signs(lines: list[TextLine], options: Options) -> Grid:
    """Read a drawing as the mms simulator does, by redrawing it with the usual signs.

    A cell is 4 x 2 characters. A side has a wall if its middle character is not a space.
    """
    lines, _ = dedent([TextLine(number, text.rstrip()) for number, text in lines if text.strip()])
    width, redrawn = len(lines[0].text), []
    for at, line in enumerate(lines):
        text = line.text.ljust(width)
        insides = [text[col + 1 : col + 4] for col in range(0, width - 1, 4)]
        # A tile maze would have walls inside these cells, or sides that are half wall.
        is_tiles = any(
            text[0] in inside.strip() if at % 2 else inside[0] != inside[-1] for inside in insides
        )
        if len(text) != width or width % 4 != 1 or is_tiles:
            raise line.error(
                "expected `x y N E S W`, or a drawing of 4 x 2 characters for each cell; fix it"
            )
        if at % 2:
            kept = [inside if set(inside.upper()) & {"S", "G"} else "   " for inside in insides]
            parts = [
                (" " if side == " " else "|") + inside
                for side, inside in zip(text[::4], [*kept, ""], strict=True)
            ]
        else:
            parts = [*("o   " if inside[1] == " " else "o---" for inside in insides), "o"]
        redrawn.append(TextLine(line.number, "".join(parts)))
    return read_text(redrawn, options)


def detect_binary(data: bytes) -> bool:
    if len(data) not in (256, 1024):
        return False
    side = isqrt(len(data))
    west, east = data[:side], data[-side:]
    walls = sum(byte >> WEST & 1 for byte in west) + sum(byte >> EAST & 1 for byte in east)
    return min(data) < 9 and mostly(walls, 2 * side)  # No text has a byte below the tab.


def read_binary(data: bytes, options: Options) -> Grid:
    options.refuse("a binary micromouse file")
    side = isqrt(len(data))
    # Some mice keep notes of their own in the high four bits.
    masks = [bytes(byte & 15 for byte in data[y::side]) for y in reversed(range(side))]

    def error_at(message: str, row: int, col: int | None) -> MazeError:
        return FormatError(f"byte {(col or 0) * side + side - 1 - row}: {message}")

    return _contest_grid(masks, options, error_at)


def write_binary(grid: Grid) -> bytes:
    return bytes(mask for column in zip(*reversed(masks_of(grid)), strict=True) for mask in column)


def write_num(grid: Grid) -> bytes:
    columns = enumerate(zip(*reversed(masks_of(grid)), strict=True))
    cells = (
        (x, y, *(mask >> side & 1 for side in range(4)))
        for x, column in columns
        for y, mask in enumerate(column)
    )
    return "".join("{} {} {} {} {} {}\n".format(*cell) for cell in cells).encode()


def write_text(grid: Grid) -> bytes:
    """The mms simulator has no solid cells, so fill their open sides with # to close them."""
    lines = bytearray(as_text.draw_lines(grid, as_text.end_marks(grid), post="o"), "ascii").split(
        b"\n"
    )
    for row, span in enumerate(grid.row_slices()):
        for col in (col for col, byte in enumerate(grid.cells[span]) if not byte & OPEN):
            for line, first, stop in (0, 1, 4), (1, 0, 5), (2, 1, 4):
                place = slice(4 * col + first, 4 * col + stop)
                lines[2 * row + line][place] = lines[2 * row + line][place].replace(b" ", b"#")
    return b"\n".join([*lines, b""])


def detect_num(lines: list[TextLine]) -> bool:
    """A grid six cells wide has similar lines, but its first two columns do not count up."""
    found = [re.fullmatch(_NUM_LINE, line.text) for line in lines[:300] if line.text.strip()]
    places = [(int(match[1]), int(match[2])) for match in found if match]
    counts_up = len(set(places)) > 4 and 4 * len(set(places)) >= 3 * len(places)
    counts_up |= len(places) > 2 and sorted(map(sum, places)) == list(range(len(places)))
    # A 2 x 2 maze has only 0 and 1 as coordinates, so its outer wall must be there too.
    listed = sorted("".join(match.groups()) for match in found if match)
    counts_up |= bool(re.fullmatch("00..11 011..1 10.11. 1111..", " ".join(listed)))
    return counts_up and 4 * len(places) >= 3 * len(found)


def could_be_tiny_num(data: bytes) -> bool:
    return bool(re.fullmatch(rb"0 0( [01]){4}\s*((0 1|1 0)( [01]){4}\s*)?", data))


def read_num(lines: list[TextLine], options: Options) -> Grid:
    options.refuse("a micromouse .num file")
    top = next((at for at, line in enumerate(lines) if re.fullmatch(_NUM_LINE, line.text)), 0)
    header = read_header(lines[:top], options)
    listed: dict[tuple[int, int], int] = {}
    source: dict[tuple[int, int], TextLine] = {}
    for line in lines[top:]:
        if not line.text.strip():
            continue
        if not (match := re.fullmatch(_NUM_LINE, line.text)):
            raise line.error("expected `x y N E S W`, with 0 or 1 for each wall; fix the line")
        x, y, *walls = map(int, match.groups())
        if (y, x) in listed:
            raise line.error(f"x={x} y={y} is also on line {source[y, x].number}; remove one")
        listed[y, x] = sum(wall << side for side, wall in enumerate(walls))
        source[y, x] = line

    def missing(y: int, x: int) -> MazeError:
        return lines[-1].error(f"the file ends with no line for x={x} y={y}; add it")

    def error_at(message: str, row: int, col: int | None) -> MazeError:
        return source[len(masks) - 1 - row, col or 0].error(message)

    masks = arrange_masks(listed, missing)[::-1]
    header.check(len(masks), len(masks[0]))
    return _contest_grid(masks, options, error_at)
