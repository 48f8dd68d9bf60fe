"""Decide which blanks in a typed grid are cells, and check that the rows make one maze."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from ...._grid import Grid, check_size
from ...._model.building.ends import mostly
from ...._model.building.options import ErrorAt, Options
from ...._model.building.rows import check_rectangle, roles_of_values, tile_grid
from ...._model.building.signs import BLANK, FLOOR, WALL, named_signs
from ...._model.building.uneven_rows import refuse_uneven_rows
from ..numbered_lines import TextLine, error_in_lines
from ..titles import Header, has_words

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
    _refuse_text_below([lines[at] for at in filled], _after_gaps(filled), options)

    margin = min(_margin(rows[at]) for at in filled)
    rows = [row[margin:] for row in rows]
    error_at = error_in_lines(lines, indent + margin)
    role = roles_of_values(rows, options, error_at)
    has_blank_floor = _blanks_are_cells(typed, rows, role, error_at)
    role.setdefault(BLANK, WALL if BLANK in named_signs(options.wall, "wall") else FLOOR)
    if _is_spread_out([rows[at] for at in filled], role):
        rows, typed = [row[::2] for row in rows], [row[::2] for row in typed]
    walled = _has_outer_wall([rows[at] for at in filled], role)
    _refuse_second_grid(lines, rows, header, role, only_by_walls=walled or has_blank_floor)

    keep = _rows_with_blanks(lines, typed, filled, walled) if has_blank_floor else filled
    # Blanks at the edges are cells only if there is no outer wall and all rows are equally long.
    if has_blank_floor and not walled and len({len(typed[at]) for at in keep}) == 1:
        rows, margin = typed, 0
    lines = [lines[at] for at in keep]
    rows, typed = [rows[at] for at in keep], [typed[at] for at in keep]
    lengths, width = [len(_trimmed(row)) for row in rows], max(map(len, rows))
    if has_blank_floor:
        check_size(len(rows), width)
        rows = [_padded(row, width) for row in rows]
    error_at = error_in_lines(lines, indent + margin)
    check_rectangle(rows, error_at)
    header.check(len(rows), width)
    grid = tile_grid(rows, role, options, error_at)
    refuse_uneven_rows(grid, lengths, [len(row) - margin for row in typed], options, error_at)
    return grid


def _after_gaps(filled: list[int]) -> list[int]:
    """The places in `filled` of the rows that follow a blank line."""
    return [number for number in range(1, len(filled)) if filled[number] > filled[number - 1] + 1]


def _refuse_text_below(filled_lines: list[TextLine], gaps: list[int], options: Options) -> None:
    for line in (filled_lines[gap] for gap in gaps):
        if has_words(line, options) and not has_words(filled_lines[0], options):
            raise line.error("text, or a second grid, below the maze; keep only one maze in a file")


def _refuse_second_grid(
    lines: list[TextLine], rows: list[Row], header: Header, role: Roles, *, only_by_walls: bool
) -> None:
    filled = [at for at, row in enumerate(rows) if row]
    if len(header.size) == 2 and header.fits(len(filled), max(map(len, rows))):
        return
    second = _second_grid([rows[at] for at in filled], _after_gaps(filled), role, only_by_walls)
    if second is not None:
        raise lines[filled[second]].error(
            "a second grid starts here; keep only one maze in a file, "
            "or remove the blank line above"
        )


def _rows_with_blanks(
    lines: list[TextLine], typed: list[Row], filled: list[int], walled: bool
) -> list[int]:
    """The indices of the lines that are rows, if the floor is blank and so a row may be empty."""
    if not walled:
        return [at for at, line in enumerate(lines) if line.text or isinstance(typed[at], str)]
    # Inside an outer wall, an empty row counts only if it was typed out to the full width.
    inside, width = range(filled[0], filled[-1] + 1), len(typed[filled[0]])
    return [at for at in inside if _trimmed(typed[at]) or len(typed[at]) == width]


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
