"""Thin-wall grids, from the walls that a file lists or draws."""

from collections.abc import Callable, Sequence

from ..._errors import FormatError, MazeError
from ..._geometry import EAST, HEADINGS, NORTH, OPPOSITE, SOUTH, WEST, Cell
from ..._grid import EAST_WALL, OPEN, SOUTH_WALL, Bytes, Grid, byte_table, check_size, grid_of_rows
from .ends import Door, mostly, place_ends
from .options import ErrorAt, Options, error_in_rows

# A cell's mask is the sum of its walls (N=1 E=2 S=4 W=8), plus SOLID if the whole cell is wall.
SOLID = 16

Masks = Sequence[Bytes]

# It translates the exits of a cell to its mask.
MASK_OF_EXITS = byte_table(15 - exits for exits in range(16))

_HAS_WALL = [byte_table(mask >> side & 1 for mask in range(32)) for side in range(4)]
_CELL = byte_table(
    (0 if mask & SOLID else OPEN)
    | EAST_WALL * _HAS_WALL[EAST][mask]
    | SOUTH_WALL * _HAS_WALL[SOUTH][mask]
    for mask in range(32)
)
_WITHOUT = {bit: byte_table(byte & ~bit for byte in range(8)) for bit in (EAST_WALL, SOUTH_WALL)}


def thin_grid(
    masks: Masks,
    options: Options,
    error_at: ErrorAt = error_in_rows,
    start: Cell | None = None,
    goals: Sequence[Cell] = (),
) -> Grid:
    """The grid for rows of masks. Neighbours must agree about the wall between them."""
    check_size(len(masks), len(masks[0]))
    for row, here in enumerate(masks):
        _check_agreement(here[:-1], here[1:], EAST, row, error_at)
        if row:
            _check_agreement(masks[row - 1], here, SOUTH, row - 1, error_at)
    rows = [here.translate(_CELL) for here in masks]
    rows = [row[:-1] + row[-1:].translate(_WITHOUT[EAST_WALL]) for row in rows]
    rows[-1] = rows[-1].translate(_WITHOUT[SOUTH_WALL])
    grid = grid_of_rows(rows, always_thin=True)
    return place_ends(grid, options, start, goals, lambda: doors(masks))


def from_lines(
    rows: int, cols: int, horizontal: Bytes, vertical: Bytes, options: Options, what: str
) -> Grid:
    """The grid for a drawing. Each table has a 1 for a wall and a 0 for a gap, in reading order.

    `horizontal` has rows + 1 lines of `cols` sides. `vertical` has `rows` lines of cols + 1 sides.
    """
    if not (rows and cols and has_outer_wall(cols, horizontal, vertical)):
        raise FormatError(f"{what} has no outer wall, so it may not be a maze of square cells")
    return thin_grid(masks_from_lines(rows, cols, horizontal, vertical), options)


def has_outer_wall(cols: int, horizontal: Bytes, vertical: Bytes) -> bool:
    outer = (
        horizontal[:cols] + horizontal[-cols:] + vertical[:: cols + 1] + vertical[cols :: cols + 1]
    )
    return mostly(outer.count(1), len(outer)) or outer.count(0) <= 2


def masks_from_lines(
    rows: int, cols: int, horizontal: Bytes, vertical: Bytes, solid: Bytes = b""
) -> list[bytes]:
    """`solid` may have a byte for each cell, which is 1 if the whole cell is wall."""
    masks = []
    for row in range(rows):
        north, west = row * cols, row * (cols + 1)
        # These are in the order of a mask's bits: north, east, south, west and SOLID.
        tables = horizontal, vertical, horizontal, vertical, solid
        starts = north, west + 1, north + cols, west, north
        flags = [int.from_bytes(t[at : at + cols]) for t, at in zip(tables, starts, strict=True)]
        masks.append(sum(each << bit for bit, each in enumerate(flags)).to_bytes(cols))
    return masks


def _check_agreement(these: Bytes, those: Bytes, side: int, row: int, error_at: ErrorAt) -> None:
    these, those = these.translate(_HAS_WALL[side]), those.translate(_HAS_WALL[OPPOSITE[side]])
    if these != those:
        cell = Cell(row, next(col for col, wall in enumerate(these) if wall != those[col]))
        raise error_at(
            f"cell {tuple(cell)} and its neighbour to the {HEADINGS[side].value}, "
            f"{tuple(cell.step(HEADINGS[side]))}, disagree about the wall between them; "
            "correct one",
            *cell,
        )


def doors(masks: Masks) -> list[Door]:
    """The gaps in the outer wall. Gaps side by side are one door, unless a wall is between them."""
    rows, cols = range(len(masks)), range(len(masks[0]))
    found: list[Door] = []
    for side, along, cells in (
        (NORTH, WEST, (Cell(0, col) for col in cols)),
        (WEST, NORTH, (Cell(row, 0) for row in rows)),
        (EAST, NORTH, (Cell(row, cols[-1]) for row in rows)),
        (SOUTH, WEST, (Cell(rows[-1], col) for col in cols)),
    ):
        in_door = False
        for cell in cells:
            mask = masks[cell.row][cell.col]
            is_gap = not mask & (1 << side | SOLID)
            if is_gap and in_door and not mask >> along & 1:
                found[-1].append(cell)
            elif is_gap:
                found.append([cell])
            in_door = is_gap
    border = 2 * (len(rows) + len(cols))
    return found if mostly(border - sum(map(len, found)), border) else []


def masks_of(grid: Grid) -> list[bytes]:
    """The mask of every cell. A solid neighbour and the edge of the grid count as walls."""
    return [grid.open_sides[row].translate(MASK_OF_EXITS) for row in grid.row_slices()]


def arrange_masks(
    listed: dict[tuple[int, int], int], missing: Callable[[int, int], MazeError]
) -> list[bytes]:
    """Put masks that are listed by (row, col) into rows. No cell may be missing."""
    rows, cols = (max(axis) + 1 for axis in zip(*listed, strict=True))
    check_size(rows, cols)
    try:
        return [bytes(listed[row, col] for col in range(cols)) for row in range(rows)]
    except KeyError as error:
        raise missing(*error.args[0]) from None
