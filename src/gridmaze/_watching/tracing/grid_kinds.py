"""Check the grid that a caller passes to `trace`, and make the table that follows it."""

from collections.abc import Set
from itertools import pairwise
from reprlib import repr as brief
from typing import Any

from ..._errors import MazeError
from ..._grid import check_size
from ..._model.building.options import error_in_rows
from ..._model.building.rows import check_rectangle
from ..log.snapshots import class_of, is_array
from ..messages import ROWS_WITH_LINE_BREAKS
from .evaluating import is_safe_key
from .tables import ArrayTable, DictTable, RowTable, Table, key_as_pair, length_of_row

_EMPTY = "the grid is empty; call trace after the grid is built"
_MOST_CELLS_FOR_EACH_KEY = 10_000


def table_of(grid: Any, xy: bool | None) -> Table:
    base = class_of(grid).base
    if is_array(base):
        return _of_array(grid, base.shape.__get__(grid))
    if base is dict:
        return _of_dict(grid, xy)
    if base is list or base is tuple:
        return _of_rows(grid, list(base.__iter__(grid)))
    advice = "pass rows, a NumPy array, a dict whose keys are cells, or a Maze"
    if base is str or base is bytes:
        advice = "split it into rows, with text.splitlines()"
    elif issubclass(type(grid), Set):
        advice = (
            "if it holds the walls, trace this in its place: "
            "Maze([[(r, c) in walls for c in range(cols)] for r in range(rows)], wall=True)"
        )
    elif base is object:
        advice += "; if this object holds the grid, pass that attribute"
    raise MazeError(f"the grid cannot be of the type {class_of(grid).name}; {advice}")


def _of_array(array: Any, shape: tuple[int, ...]) -> Table:
    if len(shape) != 2:
        raise MazeError(f"the grid must have two axes, but this array's shape is {shape}")
    if not all(shape):
        raise MazeError(_EMPTY)
    check_size(*shape)
    return ArrayTable(array, shape, {})


def _of_rows(grid: Any, rows: list[Any]) -> Table:
    lengths = list(map(length_of_row, rows))
    if -1 in lengths:
        raise MazeError(
            f"row {lengths.index(-1)} of the grid is of the type "
            f"{class_of(rows[lengths.index(-1)]).name}, which is no row; "
            "pass a list of rows, such as [[0, 1], [0, 0]]"
        )
    if not any(lengths):
        raise MazeError(_EMPTY)
    check_size(len(rows), max(lengths))
    if {*lengths[:-1]} == {lengths[-1] + 1} and type(rows[0]) is str and rows[0][-1] == "\n":
        raise MazeError(ROWS_WITH_LINE_BREAKS)
    check_rectangle(list(map(range, lengths)), error_in_rows)
    return RowTable(grid, (len(rows), lengths[0]), {})


def _of_dict(grid: Any, xy: bool | None) -> Table:
    keys = list(dict.keys(grid))
    pairs: list[Any] = [key_as_pair(key) if is_safe_key(key) else None for key in keys]
    if not keys:
        raise MazeError(_EMPTY)
    kinds = {class_of(key).base for key in keys}
    if None in pairs or (kinds != {tuple} and (tuple in kinds or kinds == {int})):
        odd = keys[pairs.index(None) if None in pairs else 0]
        shown = brief(odd) if is_safe_key(odd) else f"a {class_of(odd).name}"
        raise MazeError(
            f"the keys of a grid must all be pairs of integers, or all be complex numbers, "
            f"and {shown} is among these; pass rows instead"
        )
    if xy is None:  # A grid is nearly always read row by row, so its column changes most often.
        steps = list(pairwise(pairs))
        lead = sum((one[0] != other[0]) - (one[1] != other[1]) for one, other in steps)
        xy = lead > 0 if lead else tuple not in kinds
    first, second = zip(*pairs, strict=True)
    origin = min(0, *first), min(0, *second)
    sizes = max(first) - origin[0] + 1, max(second) - origin[1] + 1
    if sizes[0] * sizes[1] > _MOST_CELLS_FOR_EACH_KEY * len(keys):
        raise MazeError(
            f"the keys of this grid are too far apart, up to {max(first)} and {max(second)}; "
            "pass a grid whose keys begin near (0, 0)"
        )
    check_size(*sizes)
    kind = tuple if tuple in kinds else complex
    return DictTable(grid, sizes[::-1] if xy else sizes, origin, xy, kind)
