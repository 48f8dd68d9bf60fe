"""Decide which blanks in a typed grid are cells, and check that the rows make one maze."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from ...._grid import Grid, check_size
from ...._model.building.ends import mostly
from ...._model.building.options import ErrorAt, Options
from ...._model.building.rows import check_rectangle, roles_of_values, tile_grid
from ...._model.building.signs import BLANK, FLOOR, WALL, named_signs
from ..numbered_lines import TextLine, error_in_lines
from ..titles import Header, has_words
from ..uneven_rows import doubt_uneven_rows

Row = Sequence[str]  # A string of signs, or a list of fields in which an empty one is BLANK.
Roles = dict[Any, int]


def read(
    lines: list[TextLine], typed: list[Row], header: Header, options: Options, indent: int
) -> Grid:
    """Make a grid of `typed`, which holds the cells of each of the `lines`."""
    rows = list(map(_trimmed, typed))
    filled = [at for at, row in enumerate(rows) if row]
    if not filled:
        raise lines[0].error("every cell is empty; a maze needs at least one sign")
    gaps = [number for number in range(1, len(filled)) if filled[number] > filled[number - 1] + 1]
    for line in (lines[filled[gap]] for gap in gaps):
        if has_words(line, options) and not has_words(lines[filled[0]], options):
            raise line.error("text, or a second grid, below the maze; keep only one maze in a file")

    margin = min(_margin(rows[at]) for at in filled)
    rows = [row[margin:] for row in rows]
    error_at = error_in_lines(lines, indent + margin)
    role = roles_of_values(rows, options, error_at)
    has_blank_floor = _blanks_are_cells(typed, rows, role, error_at)
    role.setdefault(BLANK, WALL if BLANK in named_signs(options.wall, "wall") else FLOOR)
    if _is_spread_out([rows[at] for at in filled], role):
        rows, typed = [row[::2] for row in rows], [row[::2] for row in typed]
    filled_rows = [rows[at] for at in filled]
    walled = _has_outer_wall(filled_rows, role)
    width = max(map(len, filled_rows))
    if not (len(header.size) == 2 and header.fits(len(filled_rows), width)):
        second = _second_grid(filled_rows, gaps, role, walled or has_blank_floor)
        if second is not None:
            raise lines[filled[second]].error(
                "a second grid starts here; keep only one maze in a file, "
                "or remove the blank line above"
            )

    keep = filled
    if has_blank_floor:
        if walled:  # Skip an empty row, unless it was typed out to the full width.
            inside = range(filled[0], filled[-1] + 1)
            keep = [at for at in inside if rows[at] or len(typed[at]) == len(typed[filled[0]])]
        else:
            keep = [at for at, line in enumerate(lines) if line.text or isinstance(typed[at], str)]
            if len({len(typed[at]) for at in keep}) == 1:  # Only then do blanks at the edge count.
                rows, margin, width = typed, 0, len(typed[keep[0]])
        check_size(len(keep), width)
    lines, lengths = [lines[at] for at in keep], [len(_trimmed(rows[at])) for at in keep]
    rows = [_padded(rows[at], width) if has_blank_floor else rows[at] for at in keep]
    error_at = error_in_lines(lines, indent + margin)
    check_rectangle(rows, error_at)
    header.check(len(rows), len(rows[0]))
    grid = tile_grid(rows, role, options, error_at)
    doubt_uneven_rows(grid, lines, lengths, options)
    return grid


def _trimmed(row: Row) -> Row:
    if isinstance(row, str):
        return row.rstrip()
    return row[: len(row) - _margin(row[::-1])]


def _margin(row: Row) -> int:
    return next((at for at, cell in enumerate(row) if cell != BLANK), len(row))


def _padded(row: Row, width: int) -> Row:
    return row.ljust(width) if isinstance(row, str) else [*row, *[BLANK] * (width - len(row))]


def _blanks_are_cells(typed: list[Row], rows: list[Row], role: Roles, error_at: ErrorAt) -> bool:
    """Whether the floor is written as blanks, which editors trim from the ends of rows."""
    if not any(role[sign] == FLOOR for sign in role if sign != BLANK):
        return any(BLANK in row for row in typed)
    if BLANK not in role:
        return False
    if any(BLANK in row[_margin(row) :] for row in rows):
        return True
    at = next(at for at, row in enumerate(rows) if BLANK in row)
    raise error_at("this row starts further right than the others; line them up", at, None)


def _count_walls(cells: Row, role: Roles) -> int:
    return sum(role[cell] == WALL for cell in cells)


def _has_outer_wall(rows: Sequence[Row], role: Roles) -> bool:
    width = max(map(len, rows))
    sides = [row[col] for row in rows[1:-1] for col in (0, width - 1) if col < len(row)]
    walls = _count_walls(rows[0], role) + _count_walls(rows[-1], role) + _count_walls(sides, role)
    return mostly(walls, 2 * (width + max(len(rows) - 2, 0)))


def _second_grid(rows: list[Row], gaps: list[int], role: Roles, only_by_walls: bool) -> int | None:
    """The first row of a second grid, or None if the blank lines do not separate two grids."""
    blocks = [rows[first:stop] for first, stop in pairwise([0, *gaps, len(rows)])]
    for gap, (above, below) in zip(gaps, pairwise(blocks), strict=True):
        if min(len(above), len(below)) < 2:
            continue
        closed = (
            mostly(_count_walls(row, role), len(row)) for row in (above[0], above[-1], below[0])
        )
        look_separate = len(above) == len(below) or len(above[-1]) != len(below[0])
        if (len(above) > 2 and all(closed)) or (look_separate and not only_by_walls):
            return gap
    return None


def _is_spread_out(rows: list[Row], role: Roles) -> bool:
    """Whether this is `" ".join(row)` of a maze whose floor is itself a space."""
    if len(rows) < 3 or len(rows[0]) < 5 or not all(isinstance(row, str) for row in rows):
        return False
    if any(_trimmed(row[1::2]) for row in rows):
        return False
    rows = [row[::2] for row in rows]
    return _has_outer_wall(rows, role) and any(
        _count_walls(row, role) < len(rows[0]) for row in rows
    )
