"""Grids of values held in memory: nested sequences, arrays and lists of strings."""

import re
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence, Set, Sized
from functools import partial
from itertools import islice, pairwise, permutations
from reprlib import repr as brief
from typing import Any

from ..._errors import MazeError, counted
from ..._grid import MAX_CELLS, Grid, byte_table, check_size, pad
from .ends import only_start, place_ends, tile_doors
from .inverted import refuse_inverted
from .options import NOT_UNICODE, UNREADABLE, ErrorAt, Options, error_in_rows
from .signs import BLANK, GOAL, START, WALL, canonical, is_numpy_float, named_signs, roles_of_signs
from .uneven_rows import refuse_uneven_rows

Rows = Sequence[Sequence[Any]]

_ROWS = "nested sequences, a 2-D array or a list of strings"
_OR_TEXT = "; use Maze.from_text() for text and Maze.load() for a file"
_FROM_BITS = b"\1\0" + b"\2" * 254
_SEQUENCES = {list, tuple, str, bytes, bytearray}


def read_rows(value: object, options: Options, error_at: ErrorAt = error_in_rows) -> Grid:
    """A tile grid from what a caller passes to `Maze`."""
    rows, typed = as_rows(value, "rows"), None
    if all(isinstance(row, str) for row in rows):
        lines = [str(row).rstrip("\r\n") for row in rows]
        filled = [at for at, line in enumerate(lines) if line] or [0]
        lines = lines[filled[0] : filled[-1] + 1]  # Drop empty rows at both ends.
        width = max(map(len, lines))
        check_size(len(lines), width)
        if not width:
            raise error_at("this row is empty; a maze needs at least one cell", 0, None)
        if any(BLANK in line for line in lines) and not any("." in line for line in lines):
            typed, lines = list(map(len, lines)), [line.ljust(width) for line in lines]
        rows = lines
    check_rectangle(rows, error_at)
    if not options.names_no_sign():
        options = _rounded_like(value, options)
    elif isinstance(rows[0], bytearray) and (grid := _of_bits(rows)):
        refuse_inverted(grid, (), options, error_at)
        return place_ends(grid, options, find_doors=partial(tile_doors, grid))
    grid = tile_grid(rows, roles_of_values(rows, options, error_at), options, error_at)
    if typed:
        refuse_uneven_rows(grid, typed, typed, options, error_at)
    return grid


def _rounded_like(rows: Any, options: Options) -> Options:
    """Round the numbers in the options as NumPy rounded the cells. In float32, 0.1 is inexact."""
    for _ in range(2):  # The rows may be lists of NumPy's arrays, or of its numbers.
        rows = rows[0] if isinstance(rows, list | tuple) else rows
    if not hasattr(rows, "__array__") or not is_numpy_float(array := rows.__array__()):
        return options
    largest = 65504 if array.itemsize == 2 else 3.4028235e38

    def rounded(name: str) -> object:
        signs = named_signs(getattr(options, name), name)
        numbers = [n for n in signs if isinstance(n, int | float) and abs(n) <= largest]
        return signs.union(float(array.dtype.type(n)) for n in numbers) or getattr(options, name)

    return options._replace(
        wall=rounded("wall"), start_mark=rounded("start_mark"), goal_mark=rounded("goal_mark")
    )


def _of_bits(rows: Sequence[Any]) -> Grid | None:
    """The fast way for the most common input, which holds only 0 and 1. Otherwise None."""
    cols = len(rows[0])
    cells = b"\1".join([*rows, b"\1" * (cols + 1)]).translate(_FROM_BITS)
    if 2 in cells:
        return None
    return Grid(len(rows), cols, cells, ones_taken_for_walls=True).replace(thin=False)


def as_rows(value: Any, what: str, wanted: str = _ROWS) -> Rows:
    """Rows that can be indexed. Those that hold only numbers from 0 to 255 become bytes."""
    if hasattr(value, "__array__"):
        value = _array_rows(value if hasattr(value, "tolist") else value.__array__(), what)
    if isinstance(value, str | bytes | Mapping | Set) or not isinstance(value, Iterable):
        raise MazeError(
            f"{what} must be {wanted}, not {brief(value)}" + _OR_TEXT * (what == "rows")
        )
    rows: list[Sequence[Any]] = []
    width, source = 0, iter(value)
    count = len(value) if isinstance(value, Sized) else 0
    # Read about a million cells at a time, so that an endless iterator is soon refused.
    while batch := list(islice(source, 1 + 2**20 // width if width else 1 + len(rows))):
        if not _SEQUENCES.issuperset(map(type, batch)):
            batch = [_as_row(row, number, what) for number, row in enumerate(batch, len(rows))]
        rows += batch
        width = max(width, *map(len, batch))
        check_size(max(count, len(rows)), width or 1)
    if not width:
        raise MazeError(f"{what} is empty; pass at least one row with one cell")
    try:
        return list(map(bytearray, rows))
    except (TypeError, ValueError):
        return rows


def _array_rows(value: Any, what: str) -> object:
    if value.ndim == 1 and value.dtype.kind in "OUT":  # Each item may be a row.
        return value.tolist()
    if value.ndim != 2:
        raise MazeError(f"{what} must be 2-D, but the array's shape is {value.shape}")
    check_size(*value.shape)
    plain = value.size and value.dtype.kind in "biu" and not hasattr(value, "mask")
    if plain and value.min() >= 0 and value.max() < 256:
        return [row.tobytes() for row in value.astype("uint8")]
    return value.tolist()


def _as_row(row: Any, number: int, what: str) -> Sequence[Any]:
    if isinstance(row, list | tuple | str | bytes | bytearray):
        return row
    try:
        if not isinstance(row, Mapping | Set):
            check_size(1, len(row) if hasattr(row, "__len__") else 0)
            return list(islice(row.tolist() if hasattr(row, "tolist") else row, MAX_CELLS + 1))
    except TypeError:
        pass
    raise MazeError(
        f"row {number} of {what} is {brief(row)}, not a sequence of cells; "
        "pass a list of rows, such as [[0, 1], [0, 0]]"
    )


def check_rectangle(rows: Rows, error_at: ErrorAt) -> None:
    lengths = list(map(len, rows))
    if min(lengths) != max(lengths):
        usual = sorted(lengths)[len(lengths) // 2]
        odd = next(number for number, length in enumerate(lengths) if length != usual)
        kind = "short" if lengths[odd] < usual else "long"
        advice = "make all rows the same length"
        if odd in (0, len(rows) - 1):
            advice += ", or remove this one if it is not part of the maze"
        raise error_at(
            f"this {kind} row has {counted(lengths[odd], 'cell')} "
            f"where others have {usual:,}; {advice}",
            odd,
            None,
        )


def roles_of_values(rows: Rows, options: Options, error_at: ErrorAt) -> dict[Any, int]:
    """The role of every value in the rows, as it is spelled there."""
    sign_of = {value: canonical(value) for value in _distinct(rows, error_at)}

    def error_at_sign(message: str, signs: Collection[Hashable]) -> MazeError:
        # If two signs could mean the same, the error points at the one that comes second.
        met = set()
        for number, row in enumerate(rows):
            for col, value in enumerate(row):
                if sign_of[value] in signs:
                    met.add(sign_of[value])
                    if len(met) == min(2, len(signs)):
                        return error_at(message, number, col)
        raise AssertionError("the signs come from these rows")

    signs = set(sign_of.values())
    if unread := {sign for sign in signs if isinstance(sign, str) and UNREADABLE in sign}:
        raise error_at_sign(NOT_UNICODE, unread)
    if options.wall is None and len(signs) > 3 and signs <= set(range(16)):
        _refuse_sums([[sign_of[value] for value in row[:40]] for row in rows[:40]], error_at)
    role = roles_of_signs(signs, options, error_at_sign)
    return {value: role[sign] for value, sign in sign_of.items()}


def _refuse_sums(rows: list[list[Any]], error_at: ErrorAt) -> None:
    """Refuse numbers that are sums of each cell's sides, which shows in that neighbours agree."""
    across, down = _neighbours(rows)
    is_enough = len(across) + len(down) >= 10  # Fewer pairs could agree by chance.
    if is_enough and (orders := orders_of_bits(rows)):
        message = (
            "these numbers are sums of each cell's sides, N={} E={} S={} W={}; "
            "pass the open ones, as N=1 E=2 S=4 W=8, to Maze.from_exits()"
        )
        raise error_at(message.format(*orders[0]), 0, None)


def _neighbours(rows: Rows) -> tuple[set[tuple[Any, ...]], set[tuple[Any, ...]]]:
    """The pairs of values that lie side by side, and those that lie one above the other."""
    across = {pair for row in rows for pair in pairwise(row)}
    return across, {pair for both in pairwise(rows) for pair in zip(*both, strict=False)}


def orders_of_bits(rows: Rows) -> list[tuple[int, ...]]:
    """Each choice of bits for north, east, south and west with which all neighbours agree."""
    across, down = _neighbours(rows)
    return [
        (north, east, south, west)
        for north, east, south, west in permutations((1, 2, 4, 8))
        if all(bool(a & east) == bool(b & west) for a, b in across)
        and all(bool(a & south) == bool(b & north) for a, b in down)
    ]


def _distinct(rows: Rows, error_at: ErrorAt) -> set[Any]:
    if isinstance(rows[0], bytearray):
        flat = b"".join(rows)  # type: ignore[arg-type]
        return {bit for bit in (0, 1) if bit in flat}.union(flat.translate(None, b"\0\1"))
    found: set[Any] = set()
    for number, row in enumerate(rows):
        try:
            found.update(row)
        except TypeError:
            message = "a cell must be a single value, not a list or a dict; pass a 2-D grid"
            raise error_at(message, number, None) from None
    return found


def tile_grid(rows: Rows, role: dict[Any, int], options: Options, error_at: ErrorAt) -> Grid:
    """The grid for a rectangle of values, with its ends."""
    cols = len(rows[0])
    if isinstance(rows[0], bytearray):
        table = bytes.maketrans(bytes(role), bytes(role.values()))
        flat = pad([row.translate(table) for row in rows], cols)  # type: ignore[attr-defined]
    else:
        flat = pad((bytes(map(role.__getitem__, row)) for row in rows), cols)
    marked = START in flat or GOAL in flat
    cells = flat.translate(byte_table([0, 1, 1, 1])) if marked else flat
    has_ones = options.wall is None and any(
        canonical(value) == 1 for value in role if role[value] == WALL
    )
    grid = Grid(len(rows), cols, cells, ones_taken_for_walls=has_ones)
    starts, goals = (
        [grid.cell(mark.start()) for mark in re.finditer(bytes([end]), flat)] if marked else []
        for end in (START, GOAL)
    )
    start = only_start(starts, options, error_at)
    if has_ones and any(canonical(value) == 0 for value in role):
        refuse_inverted(grid, list(map(grid.index, starts + goals)), options, error_at)
    return place_ends(grid, options, start, goals, lambda: tile_doors(grid))
