"""Check the rows that a caller passes to `watch`."""

from collections.abc import Mapping, Set
from reprlib import repr as brief
from typing import Any

from ..._errors import MazeError
from ..._grid import check_size
from ..._model.building.options import error_in_rows
from ..._model.building.rows import check_rectangle
from ..messages import ROWS_WITH_LINE_BREAKS
from .row_types import Row


def checked_shape(rows: Any) -> tuple[int, int]:
    for each in rows, *(rows if isinstance(rows, list) else ()):
        if hasattr(each, "to_rows"):
            raise MazeError(
                "watch takes lists, not a Maze; use trace(maze), or pass maze.to_tiles().to_rows()"
            )
        if hasattr(each, "tolist") and getattr(each, "ndim", 1) != 0:
            raise MazeError(
                "watch takes lists, not arrays; use trace(array), or pass array.tolist()"
            )
    if not isinstance(rows, list):
        advice = "pass list(rows)"
        if isinstance(rows, str):
            advice = "pass text.splitlines()"
        elif isinstance(rows, Mapping | Set):
            advice = "watch cannot follow a dict or a set of cells, but trace can"
        raise MazeError(f"rows must be a list of lists or of strings, not {brief(rows)}; {advice}")
    for number, row in enumerate(rows):
        if type(row) not in (list, tuple) and not isinstance(row, str | Row):
            raise MazeError(
                f"row {number} is {brief(row)}, not a plain list or a string; "
                "pass a list of rows, such as [[0, 1], [0, 0]]"
            )
    if not any(map(len, rows)):
        raise MazeError("the rows are empty; call watch after the rows are built")
    check_size(len(rows), max(map(len, rows)))
    if {*map(len, rows[:-1])} == {len(rows[-1]) + 1} and _ends_a_line(rows[0][:][-1]):
        raise MazeError(ROWS_WITH_LINE_BREAKS)
    check_rectangle(rows, error_in_rows)
    return len(rows), len(rows[0])


def _ends_a_line(value: object) -> bool:
    return type(value) is str and value == "\n"
