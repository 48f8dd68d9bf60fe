"""Grids of values held in memory: nested sequences, arrays and lists of strings."""

import re
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence, Set, Sized
from functools import partial
from itertools import islice, pairwise, permutations
from typing import Any

from .._errors import MazeError, brief
from .._grid import MAX_CELLS, Grid, byte_table, check_size, pad
from .ends import only_start, place_ends, tile_doors
from .options import Fault, Options, fault_in_rows
from .signs import BLANK, GOAL, START, WALL, canonical, roles

Rows = Sequence[Sequence[Any]]

_ROWS = "nested sequences, a 2-D array or a list of strings"
_OR_TEXT = "; use Maze.from_text() for text and Maze.load() for a file"
_FROM_BITS = b"\1\0" + b"\2" * 254
_SEQUENCES = {list, tuple, str, bytes, bytearray}


def read_rows(value: object, options: Options, fault: Fault = fault_in_rows) -> Grid:
    """A tile grid from what a caller passes to `Maze`."""
    rows = as_rows(value, "rows")
    if all(isinstance(row, str) for row in rows):
        lines = [str(row).rstrip("\r\n") for row in rows]
        filled = [at for at, line in enumerate(lines) if line] or [0]
        lines = lines[filled[0] : filled[-1] + 1]  # Splitting a text leaves empty ones at the ends.
        width = max(map(len, lines))
        check_size(len(lines), width)
        if not width:
            raise fault("this row is empty; a maze needs at least one cell", 0, None)
        if any(BLANK in line for line in lines) and not any("." in line for line in lines):
            lines = [line.ljust(width) for line in lines]
        rows = lines
    check_rectangle(rows, fault)
    if isinstance(rows[0], bytearray) and options.names_no_sign() and (grid := _of_bits(rows)):
        return place_ends(grid, options, find_doors=partial(tile_doors, grid))
    return tile_grid(rows, meanings(rows, options, fault), options, fault)


def _of_bits(rows: Sequence[Any]) -> Grid | None:
    """The commonest input, nothing but 0 and 1, has no signs to work out."""
    cols = len(rows[0])
    cells = b"\1".join([*rows, b"\1" * (cols + 1)]).translate(_FROM_BITS)
    return (
        None
        if 2 in cells
        else Grid(len(rows), cols, cells, ones_taken_for_walls=True).replace(thin=False)
    )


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
    # In batches, each about a million cells, so that rows without end are soon refused.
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


def check_rectangle(rows: Rows, fault: Fault) -> None:
    lengths = list(map(len, rows))
    if min(lengths) != max(lengths):
        usual = sorted(lengths)[len(lengths) // 2]
        odd = next(number for number, length in enumerate(lengths) if length != usual)
        raise fault(
            f"this {'short' if lengths[odd] < usual else 'long'} row has {lengths[odd]} cells "
            f"where others have {usual}; make all rows the same length",
            odd,
            None,
        )


def meanings(rows: Rows, options: Options, fault: Fault) -> dict[Any, int]:
    """The role of every value in the rows, as it is spelled there."""
    sign_of = {value: canonical(value) for value in _distinct(rows, fault)}

    def blame(message: str, signs: Collection[Hashable]) -> MazeError:
        # Of rival signs, the second to turn up is the one that makes the grid ambiguous.
        met = set()
        for number, row in enumerate(rows):
            for col, value in enumerate(row):
                if sign_of[value] in signs:
                    met.add(sign_of[value])
                    if len(met) == min(2, len(signs)):
                        return fault(message, number, col)
        raise AssertionError("the signs come from these rows")

    signs = set(sign_of.values())
    if options.wall is None and len(signs) > 3 and signs <= set(range(16)):
        _refuse_sums([[sign_of[value] for value in row[:40]] for row in rows[:40]], fault)
    role = roles(signs, options, blame)
    return {value: role[sign] for value, sign in sign_of.items()}


def _refuse_sums(rows: list[list[Any]], fault: Fault) -> None:
    """If neighbours agree bit for bit, each number is the sides of a cell: no `wall=` would do."""
    across = {pair for row in rows for pair in pairwise(row)}
    down = {pair for both in pairwise(rows) for pair in zip(*both, strict=False)}
    for north, east, south, west in (
        permutations((1, 2, 4, 8)) if len(across) + len(down) > 9 else ()
    ):
        if all(bool(a & east) == bool(b & west) for a, b in across) and all(
            bool(a & south) == bool(b & north) for a, b in down
        ):
            raise fault(
                f"these numbers are sums of each cell's sides, N={north} E={east} S={south} "
                f"W={west}; pass the open ones, as N=1 E=2 S=4 W=8, to Maze.from_exits()",
                0,
                None,
            )


def _distinct(rows: Rows, fault: Fault) -> set[Any]:
    if isinstance(rows[0], bytearray):
        flat = b"".join(rows)  # type: ignore[arg-type]
        return {bit for bit in (0, 1) if bit in flat}.union(flat.translate(None, b"\0\1"))
    found: set[Any] = set()
    for number, row in enumerate(rows):
        try:
            found.update(row)
        except TypeError:
            message = "a cell must be a single value, not a list; pass a 2-D grid"
            raise fault(message, number, None) from None
    return found


def tile_grid(rows: Rows, role: dict[Any, int], options: Options, fault: Fault) -> Grid:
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
    start = only_start(starts, options, fault)
    return place_ends(grid, options, start, goals, lambda: tile_doors(grid))
