"""Line drawings with corner posts: `+--+` at any cell size, `o---o`, and Unicode box lines."""

import re
from collections.abc import Collection, Hashable
from itertools import pairwise
from math import gcd
from typing import NamedTuple

from ...._errors import MazeError
from ...._geometry import EAST, NORTH, SOUTH, WEST, Cell
from ...._grid import Grid, check_size
from ...._model.building.ends import only_start
from ...._model.building.options import ErrorAt, Options
from ...._model.building.sides import SOLID, thin_grid
from ...._model.building.signs import BLANK, canonical, marks
from ..numbered_lines import TextLine, dedent
from ..titles import read_header
from .shared_parts import advice_for_tiles

_HORIZONTAL = "-=─━═╴╶╸╺"
_VERTICAL = "|│┃║╵╷╹╻"
_BOX_POSTS = "┌┐└┘├┤┬┴┼┏┓┗┛┣┫┳┻╋╔╗╚╝╠╣╦╩╬╭╮╰╯"
_POSTS = "+oO" + _BOX_POSTS
_FLOOR = " .·"
_FILL = "#█"
_WALL_ROW = f"[{_POSTS}╶][{_HORIZONTAL}]{{1,99}}[{_POSTS}╴]"
_NOT_A_POST = f"[^{_POSTS}{_VERTICAL}{_FLOOR}{re.escape(_HORIZONTAL)}]"

Size = tuple[int, int]  # Rows and columns.


class ParsedDrawing(NamedTuple):
    masks: list[bytearray]
    start: Cell | None
    goals: list[Cell]
    error_at: ErrorAt


def detect(lines: list[TextLine]) -> bool:
    texts = [line.text for line in lines[:100]]
    has_sides = any(re.search(f"[{_VERTICAL}]", text) for text in texts)
    wall_rows = [text for text in texts if re.search(_WALL_ROW, text)]
    return bool(wall_rows) if has_sides else sum("+" in text for text in wall_rows) > 1


def read(lines: list[TextLine], options: Options) -> Grid:
    masks, start, goals, error_at = parse(lines, options)
    return thin_grid(masks, options, error_at, start, goals)


def parse(lines: list[TextLine], options: Options) -> ParsedDrawing:
    options.refuse("a line drawing", "wall")
    top = next((at for at, line in enumerate(lines) if _is_top(line.text)), None)
    if top is None:
        raise lines[0].error("a line drawing must begin with its top wall, such as +--+--+")
    header = read_header(lines[:top], options)
    lines, indent = dedent([TextLine(number, text.rstrip()) for number, text in lines[top:]])
    lines = _without_blank_lines(lines)
    width = max(len(line.text) for line in lines)
    check_size(len(lines) // 2, width // 4)
    cell_height, cell_width = _cell_size(lines, width, indent, options)
    rows, cols = len(lines) // cell_height, (width - 1) // cell_width
    check_size(rows, cols)
    if not header.fits(len(lines), width):
        header.check(rows, cols)

    reader = _DrawingReader(lines, indent, (rows, cols), (cell_height, cell_width), options)
    for at in range(len(lines)):
        if at % cell_height:
            reader.read_cells(at)
        else:
            reader.read_walls(at)
    return reader.finish()


def _is_top(text: str) -> bool:
    walls = sum(map(text.count, _HORIZONTAL + _POSTS + _VERTICAL + " "))
    return bool(re.match(rf"\s*[{_POSTS}{_VERTICAL}╶]", text)) and walls >= len(text) - 2


def _without_blank_lines(lines: list[TextLine]) -> list[TextLine]:
    for above, below in pairwise(line for line in lines if line.text):
        has_gap = below.number > above.number + 1
        if has_gap and re.search(_WALL_ROW, above.text) and re.search(_WALL_ROW, below.text):
            raise below.error(
                "a second drawing starts here, or the row above it has no wall at all; "
                "keep only one maze in a file"
            )
    return [line for line in lines if line.text]


def _cell_size(lines: list[TextLine], width: int, indent: int, options: Options) -> tuple[int, int]:
    """The height and the width of a cell, in characters from one post to the next."""
    is_box = not re.match("[+oO]", lines[0].text)
    posts = _columns(lines[:1], "+oO")
    if len(posts) <= 2:  # Posts are then drawn only where walls meet or end.
        posts |= _columns(lines, f"{_BOX_POSTS}{_VERTICAL}╴╶╸╺" if is_box else "+")
    cell_width = gcd(*posts)
    across = f"[{_HORIZONTAL}+{_BOX_POSTS}╵╷╹╻]|^[oO]"
    wall_rows = [at for at, line in enumerate(lines) if re.search(across, line.text)]
    cell_height = min((below - above for above, below in pairwise(wall_rows)), default=1)
    if is_box and cell_height > 1:
        # A post with no wall is not drawn. Of the sizes that fit, take the one most like a square.
        if len(posts) == 2 and cell_width % 4 == 0:
            cell_width = 4
        common = gcd(*wall_rows)
        heights = [height for height in range(2, common + 1) if common % height == 0]
        cell_height = min(heights, key=lambda height: abs(2 * height - cell_width), default=1)
    if cell_height < 2 or (len(lines) - 1) % cell_height:
        uneven = (b for a, b in pairwise(wall_rows) if b - a != max(cell_height, 2))
        raise lines[next(uneven, -1)].error(
            "rows of walls and rows of cells must take turns, and end with the bottom wall; "
            f"keep only one maze in a file, and {_advice(lines, options)}"
        )
    if cell_width < 2 or (width - 1) % cell_width:
        longest = lines[0] if cell_width < 2 else max(lines, key=lambda line: len(line.text))
        raise longest.error(
            f"the posts are not evenly spaced out to the right wall; {_advice(lines, options)}",
            indent + len(longest.text),
        )
    return cell_height, cell_width


def _advice(lines: list[TextLine], options: Options) -> str:
    signs = set("".join(line.text for line in lines))
    return advice_for_tiles(signs.intersection(_HORIZONTAL + _VERTICAL + _POSTS), options)


def _columns(lines: list[TextLine], signs: str) -> set[int]:
    return {found.start() for line in lines for found in re.finditer(f"[{signs}]", line.text)}


class _DrawingReader:
    """Collects the walls and marks of a drawing, one line at a time from the top."""

    def __init__(
        self, lines: list[TextLine], indent: int, shape: Size, cell_size: Size, options: Options
    ) -> None:
        self.lines, self.indent, self.options = lines, indent, options
        self.rows, self.cols = rows, cols = shape
        self.cell_height, self.cell_width = cell_size
        self.masks = [bytearray(cols) for _ in range(rows)]
        self.signs: list[tuple[Hashable, Cell]] = []
        self.filled: list[tuple[Cell, Cell]] = []  # Pairs of cells with # on the side between them.

    def error_at(self, message: str, row: int, col: int | None) -> MazeError:
        column = None if col is None else self.indent + col * self.cell_width + 2
        return self.lines[row * self.cell_height + 1].error(message, column)

    def _unexpected(self, at: int, column: int, wanted: str) -> MazeError:
        found = self.lines[at].text[column : column + self.cell_width] or "the end of the line"
        message = f"expected {wanted}, found {found!r}; {_advice(self.lines, self.options)}"
        return self.lines[at].error(message, self.indent + column + 1)

    def _padded(self, at: int) -> str:
        return self.lines[at].text.ljust(self.cols * self.cell_width + 1)

    def _note_signs(self, text: str, row: int, col: int) -> None:
        self.signs += ((canonical(char), Cell(row, col)) for char in text if char not in _FLOOR)

    def read_walls(self, at: int) -> None:
        text, row = self._padded(at), at // self.cell_height
        if unknown := re.search(_NOT_A_POST, text[:: self.cell_width]):
            raise self._unexpected(at, unknown.start() * self.cell_width, "a post")
        for col in range(self.cols):
            piece = text[col * self.cell_width + 1 : (col + 1) * self.cell_width]
            if not piece.strip(_HORIZONTAL):
                if row:
                    self.masks[row - 1][col] |= 1 << SOUTH
                if row < self.rows:
                    self.masks[row][col] |= 1 << NORTH
            elif piece.strip(_FLOOR):
                if 0 < row < self.rows and not piece.strip(_FILL):
                    self.filled.append((Cell(row - 1, col), Cell(row, col)))
                    continue
                if 0 < row < self.rows or any(char in piece for char in _HORIZONTAL):
                    raise self._unexpected(at, col * self.cell_width + 1, "a whole wall or a gap")
                self._note_signs(piece, min(row, self.rows - 1), col)  # A mark in a doorway.

    def read_cells(self, at: int) -> None:
        text, row = self._padded(at), at // self.cell_height
        masks, is_first = self.masks[row], at % self.cell_height == 1
        for col, char in enumerate(text[:: self.cell_width]):
            is_wall = char in _VERTICAL
            if not is_wall and char not in _FLOOR:
                if not 0 < col < self.cols:
                    self._note_signs(char, row, min(col, self.cols - 1))
                elif char in _FILL:
                    self.filled.append((Cell(row, col - 1), Cell(row, col)))
                else:
                    raise self._unexpected(at, col * self.cell_width, "a wall or a gap")
            for beside, side in (col - 1, EAST), (col, WEST):
                if 0 <= beside < self.cols:
                    if not is_first and is_wall != masks[beside] >> side & 1:
                        raise self._unexpected(
                            at, col * self.cell_width, "the same as on the line above"
                        )
                    masks[beside] |= is_wall << side
        for col in range(self.cols):
            inside = text[col * self.cell_width + 1 : (col + 1) * self.cell_width]
            if not inside.strip(_FILL):
                masks[col] |= SOLID
            elif not inside.isspace():
                self._note_signs(inside, row, col)

    def finish(self) -> ParsedDrawing:
        def error_at_sign(message: str, signs: Collection[Hashable]) -> MazeError:
            return self.error_at(message, *next(c for sign, c in self.signs if sign in signs))

        for pair in self.filled:
            if not any(self.masks[row][col] & SOLID for row, col in pair):
                raise self.error_at(
                    "expected a wall or a gap beside this cell; fix the drawing", *pair[1]
                )
        found = {sign for sign, _ in self.signs}
        starts, goals = marks(found - {BLANK}, self.options, error_at_sign)
        if unknown := found - starts - goals - {BLANK}:
            message = f"unknown sign {min(map(repr, unknown))} in a line drawing; remove it"
            if unset := self.options.not_given("start_mark", "goal_mark"):
                message += f", or pass {unset.replace(' and ', ' or ')} if it marks an end"
            raise error_at_sign(message, unknown)
        start_cells = [cell for sign, cell in self.signs if sign in starts]
        goal_cells = [cell for sign, cell in self.signs if sign in goals]
        start = only_start(start_cells, self.options, self.error_at)
        return ParsedDrawing(self.masks, start, goal_cells, self.error_at)
