"""Which blanks in a typed grid are cells, and whether the rows make one maze."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from ..._building.ends import mostly
from ..._building.options import Fault, Options
from ..._building.rows import check_rectangle, meanings, tile_grid
from ..._building.signs import BLANK, FLOOR, WALL, named
from ..._grid import Grid, check_size
from ..source import Header, Line, fault_in, is_prose

Row = Sequence[str]  # A string of signs, or a list of fields in which an empty one is BLANK.
Roles = dict[Any, int]


def read(
    lines: list[Line], typed: list[Row], header: Header, options: Options, indent: int
) -> Grid:
    """Make a grid of `typed`, which holds the cells of each of the `lines`."""
    rows = list(map(trimmed, typed))
    filled = [at for at, row in enumerate(rows) if row]
    if not filled:
        raise lines[0].fault("every cell is empty; a maze needs at least one sign")
    gaps = [number for number in range(1, len(filled)) if filled[number] > filled[number - 1] + 1]
    for line in (lines[filled[gap]] for gap in gaps):
        if is_prose(line, options) and not is_prose(lines[filled[0]], options):
            raise line.fault("text, or a second grid, below the maze; keep one maze a file")

    margin = min(_margin(rows[at]) for at in filled)
    rows = [row[margin:] for row in rows]
    fault = fault_in(lines, indent + margin)
    role = meanings(rows, options, fault)
    blanks_count = _blanks_are_cells(typed, rows, role, fault)
    role.setdefault(BLANK, WALL if BLANK in named(options.wall, "wall") else FLOOR)
    if _is_spread_out([rows[at] for at in filled], role):
        rows, typed = [row[::2] for row in rows], [row[::2] for row in typed]
    solid = [rows[at] for at in filled]
    walled = _has_outer_wall(solid, role)
    width = max(map(len, solid))
    if not (len(header.size) == 2 and header.fits(len(solid), width)):
        second = _second_grid(solid, gaps, role, walled or blanks_count)
        if second is not None:
            raise lines[filled[second]].fault(
                "a second grid starts here; keep one maze a file, or remove the blank line above"
            )

    keep = filled
    if blanks_count:
        if walled:  # An empty row is a stray, unless it was typed out to the full width.
            inside = range(filled[0], filled[-1] + 1)
            keep = [at for at in inside if rows[at] or len(typed[at]) == len(typed[filled[0]])]
        else:
            keep = [at for at, line in enumerate(lines) if line.text or isinstance(typed[at], str)]
            if len({len(typed[at]) for at in keep}) == 1:  # Only then do blanks at the edge count.
                rows, margin, width = typed, 0, len(typed[keep[0]])
        check_size(len(keep), width)
    rows = [_padded(rows[at], width) if blanks_count else rows[at] for at in keep]
    fault = fault_in([lines[at] for at in keep], indent + margin)
    check_rectangle(rows, fault)
    header.check(len(rows), len(rows[0]))
    return tile_grid(rows, role, options, fault)


def trimmed(row: Row) -> Row:
    if isinstance(row, str):
        return row.rstrip()
    return row[: len(row) - _margin(row[::-1])]


def _margin(row: Row) -> int:
    return next((at for at, cell in enumerate(row) if cell != BLANK), len(row))


def _padded(row: Row, width: int) -> Row:
    return row.ljust(width) if isinstance(row, str) else [*row, *[BLANK] * (width - len(row))]


def _blanks_are_cells(typed: list[Row], rows: list[Row], role: Roles, fault: Fault) -> bool:
    """Whether the floor is written as blanks, which editors trim from the ends of rows."""
    if not any(role[sign] == FLOOR for sign in role if sign != BLANK):
        return any(BLANK in row for row in typed)
    if BLANK not in role:
        return False
    if any(BLANK in row[_margin(row) :] for row in rows):
        return True
    at = next(at for at, row in enumerate(rows) if BLANK in row)
    raise fault("this row starts further right than the others; line them up", at, None)


def _walls(cells: Row, role: Roles) -> int:
    return sum(role[cell] == WALL for cell in cells)


def _has_outer_wall(rows: Sequence[Row], role: Roles) -> bool:
    width = max(map(len, rows))
    sides = [row[col] for row in rows[1:-1] for col in (0, width - 1) if col < len(row)]
    walls = _walls(rows[0], role) + _walls(rows[-1], role) + _walls(sides, role)
    return mostly(walls, 2 * (width + max(len(rows) - 2, 0)))


def _second_grid(rows: list[Row], gaps: list[int], role: Roles, by_walls: bool) -> int | None:
    """The row at which blank lines part two grids; None if they are only strays."""
    blocks = [rows[first:stop] for first, stop in pairwise([0, *gaps, len(rows)])]
    for gap, (above, below) in zip(gaps, pairwise(blocks), strict=True):
        if min(len(above), len(below)) < 2:
            continue
        closed = (mostly(_walls(row, role), len(row)) for row in (above[0], above[-1], below[0]))
        twins = len(above) == len(below) or len(above[-1]) != len(below[0])
        if (len(above) > 2 and all(closed)) or (twins and not by_walls):
            return gap
    return None


def _is_spread_out(rows: list[Row], role: Roles) -> bool:
    """Whether this is `" ".join(row)` of a maze whose floor is itself a space."""
    if len(rows) < 3 or len(rows[0]) < 5 or not all(isinstance(row, str) for row in rows):
        return False
    if any(trimmed(row[1::2]) for row in rows):
        return False
    rows = [row[::2] for row in rows]
    return _has_outer_wall(rows, role) and any(_walls(row, role) < len(rows[0]) for row in rows)
