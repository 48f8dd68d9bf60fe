"""Refuse a row that was typed too long or too short, which filling rows with floor would hide."""

from collections.abc import Sequence

from ..._errors import counted
from ..._geometry import Cell
from ..._grid import Grid
from .ends import mostly
from .options import ErrorAt, Options


def refuse_uneven_rows(
    grid: Grid, lengths: Sequence[int], typed: Sequence[int], options: Options, error_at: ErrorAt
) -> None:
    """Refuse a row that breaks a straight outer wall, unless the caller has given the shape.

    `typed` are the lengths of the rows with the blanks at their ends, and `lengths` without.
    """
    if options.shape or min(typed) == max(typed):
        return
    usual = sorted(lengths)[(len(lengths) - 1) // 2]
    most_are_usual = grid.rows / 2 < lengths.count(usual) < grid.rows
    if usual < 3 or not most_are_usual or not _is_walled(grid, usual):
        return
    # A room that sticks out has at least three rows: a wall, its floor and another wall.
    in_rooms = {
        row
        for top in range(grid.rows - 2)
        if min(lengths[top : top + 3]) > usual
        for row in range(top, top + 3)
    }
    for row, length in enumerate(lengths):
        if length > usual and row not in in_rooms:
            result = "the others would be filled with floor outside the wall"
        elif typed[row] < usual and _is_false_door(grid, lengths, row, usual):
            result = "it would be filled with floor, which makes a gap in the outer wall"
        else:
            continue
        or_shape = f", or pass shape={grid.rows, grid.cols} if that is right" * options.is_text
        raise error_at(
            f"this row has {counted(length, 'cell')} where others have {usual:,}, so {result}; "
            f"make all rows the same length{or_shape}",
            row,
            None,
        )


def _is_walled(grid: Grid, width: int) -> bool:
    """Whether the first `width` columns have an outer wall, which includes their right side."""
    right = [Cell(row, width - 1) for row in range(grid.rows)]
    others = [Cell(row, col) for row in (0, grid.rows - 1) for col in range(width - 1)]
    others += [Cell(row, 0) for row in range(1, grid.rows - 1)]
    gaps_right, other_gaps = (sum(map(grid.is_open, cells)) for cells in (right, others))
    border = len(right) + len(others)
    return 2 * gaps_right < grid.rows and mostly(border - gaps_right - other_gaps, border)


def _is_false_door(grid: Grid, lengths: Sequence[int], row: int, usual: int) -> bool:
    """Whether the row lacks only its last cell, and a door there would lead straight to a wall."""
    is_alone = row > 0 and list(lengths[row - 1 : row + 2]) == [usual, usual - 1, usual]
    return (
        is_alone and grid.is_open(Cell(row, usual - 1)) and not grid.is_open(Cell(row, usual - 2))
    )
