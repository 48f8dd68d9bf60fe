"""Line drawings with corner posts: `+--+` at any cell size, `o---o`, and Unicode box lines."""

import re
from collections.abc import Collection, Hashable
from functools import reduce
from itertools import pairwise
from math import gcd
from typing import NamedTuple

from ..._building.ends import only_start
from ..._building.options import Fault, Options
from ..._building.sides import SOLID, thin_grid
from ..._building.signs import BLANK, canonical, marks
from ..._errors import MazeError
from ..._geometry import EAST, NORTH, SOUTH, WEST, Cell
from ..._grid import Grid, check_size
from ..source import Line, dedent, read_header

_ACROSS = "-=─━═╴╶╸╺"
_UPRIGHT = "|│┃║╵╷╹╻"
_BOX_POSTS = "┌┐└┘├┤┬┴┼┏┓┗┛┣┫┳┻╋╔╗╚╝╠╣╦╩╬╭╮╰╯"
_POSTS = "+oO" + _BOX_POSTS
_FLOOR = " .·"
_FILL = "#█"
_WALL_ROW = f"[{_POSTS}╶][{_ACROSS}]{{1,99}}[{_POSTS}╴]"


class Drawing(NamedTuple):
    masks: list[bytearray]
    start: Cell | None
    goals: list[Cell]
    fault: Fault


def detect(lines: list[Line]) -> bool:
    texts = [line.text for line in lines[:100]]
    has_sides = any(re.search(f"[{_UPRIGHT}]", text) for text in texts)
    wall_rows = [text for text in texts if re.search(_WALL_ROW, text)]
    return bool(wall_rows) if has_sides else sum("+" in text for text in wall_rows) > 1


def read(lines: list[Line], options: Options) -> Grid:
    masks, start, goals, fault = parse(lines, options)
    return thin_grid(masks, options, fault, start, goals)


def parse(lines: list[Line], options: Options) -> Drawing:
    options.refuse("a line drawing", "wall")
    top = next((at for at, line in enumerate(lines) if _is_top(line.text)), None)
    if top is None:
        raise lines[0].fault("a line drawing must begin with its top wall, such as +--+--+")
    header = read_header(lines[:top], options)
    lines, indent = dedent([Line(number, text.rstrip()) for number, text in lines[top:]])
    if not all(line.text for line in lines):
        lines = _without_strays(lines)
    width = max(len(line.text) for line in lines)
    check_size(len(lines) // 2, width // 4)
    tall, wide = _cell_size(lines, width, indent)
    rows, cols = len(lines) // tall, (width - 1) // wide
    check_size(rows, cols)
    if not header.fits(len(lines), width):
        header.check(rows, cols)

    sheet = _Sheet(lines, indent, rows, cols, tall, wide)
    for at in range(len(lines)):
        sheet.read_cells(at) if at % tall else sheet.read_walls(at)
    return sheet.finish(options)


def _is_top(text: str) -> bool:
    walls = sum(map(text.count, _ACROSS + _POSTS + _UPRIGHT + " "))
    return bool(re.match(rf"\s*[{_POSTS}{_UPRIGHT}╶]", text)) and walls >= len(text) - 2


def _without_strays(lines: list[Line]) -> list[Line]:
    for above, below in pairwise(line for line in lines if line.text):
        if below.number > above.number + 1 and all(
            re.search(_WALL_ROW, line.text) for line in (above, below)
        ):
            raise below.fault(
                "a second drawing starts here, or the row above it has no wall at all; "
                "keep one maze a file"
            )
    return [line for line in lines if line.text]


def _cell_size(lines: list[Line], width: int, indent: int) -> tuple[int, int]:
    """The lines and columns from one post to the next."""
    is_box = not re.match("[+oO]", lines[0].text)
    posts = _columns(lines[:1], "+oO")
    if len(posts) <= 2:  # Posts are then drawn only where walls meet or end.
        posts |= _columns(lines, f"{_BOX_POSTS}{_UPRIGHT}╴╶╸╺" if is_box else "+")
    wide = reduce(gcd, posts, 0)
    across = f"[{_ACROSS}+{_BOX_POSTS}╵╷╹╻]|^[oO]"
    wall_rows = [at for at, line in enumerate(lines) if re.search(across, line.text)]
    tall = min((below - above for above, below in pairwise(wall_rows)), default=1)
    if is_box and tall > 1:
        # A post with no wall does not show, so take the cell nearest to a square that fits.
        if len(posts) == 2 and wide % 4 == 0:
            wide = 4
        common = reduce(gcd, wall_rows)
        heights = [height for height in range(2, common + 1) if common % height == 0]
        tall = min(heights, key=lambda height: abs(2 * height - wide), default=1)
    if tall < 2 or (len(lines) - 1) % tall:
        at = next((b for a, b in pairwise(wall_rows) if b - a != max(tall, 2)), len(lines) - 1)
        raise lines[at].fault(
            "rows of walls and rows of cells must take turns, and end with the bottom wall; "
            "mend the drawing, and keep one maze a file"
        )
    if wide < 2 or (width - 1) % wide:
        longest = lines[0] if wide < 2 else max(lines, key=lambda line: len(line.text))
        signs = ", ".join(map(repr, sorted(_line_signs(lines))))
        raise longest.fault(
            "the posts are not evenly spaced out to the right wall; mend the drawing, "
            f"or to read each character as a cell, pass wall={{{signs}}}",
            indent + len(longest.text),
        )
    return tall, wide


def _line_signs(lines: list[Line]) -> set[str]:
    return set("".join(line.text for line in lines)).intersection(_ACROSS + _UPRIGHT + _POSTS)


def _columns(lines: list[Line], signs: str) -> set[int]:
    return {found.start() for line in lines for found in re.finditer(f"[{signs}]", line.text)}


class _Sheet:
    """The walls and marks met so far, as a drawing is read from the top."""

    def __init__(self, lines: list[Line], indent: int, rows: int, cols: int, tall: int, wide: int):
        self.lines, self.indent, self.tall, self.wide = lines, indent, tall, wide
        self.rows, self.cols = rows, cols
        self.masks = [bytearray(cols) for _ in range(rows)]
        self.signs: list[tuple[Hashable, Cell]] = []
        self.filled: list[tuple[Cell, Cell]] = []  # Sides over which a solid cell's fill reaches.

    def fault(self, message: str, row: int, col: int | None) -> MazeError:
        column = None if col is None else self.indent + col * self.wide + 2
        return self.lines[row * self.tall + 1].fault(message, column)

    def _unexpected(self, at: int, column: int, wanted: str) -> MazeError:
        found = self.lines[at].text[column : column + self.wide] or "the end of the line"
        message = f"expected {wanted}, found {found!r}; mend the drawing"
        return self.lines[at].fault(message, self.indent + column + 1)

    def _note(self, text: str, row: int, col: int) -> None:
        self.signs += ((canonical(char), Cell(row, col)) for char in text if char not in _FLOOR)

    def read_walls(self, at: int) -> None:
        text, row = self.lines[at].text.ljust(self.cols * self.wide + 1), at // self.tall
        if stray := re.search(
            f"[^{_POSTS}{_UPRIGHT}{_FLOOR}{re.escape(_ACROSS)}]", text[:: self.wide]
        ):
            raise self._unexpected(at, stray.start() * self.wide, "a post")
        for col in range(self.cols):
            piece = text[col * self.wide + 1 : (col + 1) * self.wide]
            if not piece.strip(_ACROSS):
                if row:
                    self.masks[row - 1][col] |= 1 << SOUTH
                if row < self.rows:
                    self.masks[row][col] |= 1 << NORTH
            elif piece.strip(_FLOOR):
                if 0 < row < self.rows and not piece.strip(_FILL):
                    self.filled.append((Cell(row - 1, col), Cell(row, col)))
                    continue
                if 0 < row < self.rows or any(char in piece for char in _ACROSS):
                    raise self._unexpected(at, col * self.wide + 1, "a whole wall or a gap")
                self._note(piece, min(row, self.rows - 1), col)  # A mark in a doorway.

    def read_cells(self, at: int) -> None:
        text, row = self.lines[at].text.ljust(self.cols * self.wide + 1), at // self.tall
        masks, is_first = self.masks[row], at % self.tall == 1
        for col, char in enumerate(text[:: self.wide]):
            is_wall = char in _UPRIGHT
            if not is_wall and char not in _FLOOR:
                if not 0 < col < self.cols:
                    self._note(char, row, min(col, self.cols - 1))
                elif char in _FILL:
                    self.filled.append((Cell(row, col - 1), Cell(row, col)))
                else:
                    raise self._unexpected(at, col * self.wide, "a wall or a gap")
            for beside, side in (col - 1, EAST), (col, WEST):
                if 0 <= beside < self.cols:
                    if not is_first and is_wall != masks[beside] >> side & 1:
                        raise self._unexpected(at, col * self.wide, "the same as on the line above")
                    masks[beside] |= is_wall << side
        for col in range(self.cols):
            inside = text[col * self.wide + 1 : (col + 1) * self.wide]
            if not inside.strip(_FILL):
                masks[col] |= SOLID
            elif not inside.isspace():
                self._note(inside, row, col)

    def finish(self, options: Options) -> Drawing:
        def blame(message: str, culprits: Collection[Hashable]) -> MazeError:
            return self.fault(message, *next(c for sign, c in self.signs if sign in culprits))

        for pair in self.filled:
            if not any(self.masks[row][col] & SOLID for row, col in pair):
                raise self.fault(
                    "expected a wall or a gap beside this cell; mend the drawing", *pair[1]
                )
        found = {sign for sign, _ in self.signs}
        starts, goals = marks(found - {BLANK}, options, blame)
        if unknown := found - starts - goals - {BLANK}:
            raise blame(
                f"unknown sign {min(map(repr, unknown))} in a line drawing; "
                "remove it, or pass start_mark= or goal_mark= if it marks an end",
                unknown,
            )
        start = only_start([c for sign, c in self.signs if sign in starts], options, self.fault)
        return Drawing(self.masks, start, [c for s, c in self.signs if s in goals], self.fault)
