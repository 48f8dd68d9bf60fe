"""Thin-wall grids, from the walls that a file lists or draws."""

from collections.abc import Callable, Sequence

from .._errors import FormatError, MazeError
from .._geometry import EAST, HEADINGS, NORTH, OPPOSITE, SOUTH, WEST, Cell
from .._grid import EAST_WALL, OPEN, SOUTH_WALL, Bytes, Grid, byte_table, check_size, pad
from .ends import Door, mostly, place_ends
from .options import Fault, Options, fault_in_rows

# A cell's mask has bit d set if there is a wall in direction d (N=1 E=2 S=4 W=8), or this bit if
# the whole cell is solid.
SOLID = 16

Masks = Sequence[Bytes]

_HAS = [byte_table(mask >> side & 1 for mask in range(32)) for side in range(4)]
_CELL = byte_table(
    (0 if mask & SOLID else OPEN) | EAST_WALL * _HAS[EAST][mask] | SOUTH_WALL * _HAS[SOUTH][mask]
    for mask in range(32)
)
_WITHOUT = {bit: byte_table(byte & ~bit for byte in range(8)) for bit in (EAST_WALL, SOUTH_WALL)}


def thin_grid(
    masks: Masks,
    options: Options,
    fault: Fault,
    start: Cell | None = None,
    goals: Sequence[Cell] = (),
) -> Grid:
    """The grid for rows of masks, once both cells agree on every wall."""
    check_size(len(masks), len(masks[0]))
    for row, here in enumerate(masks):
        _agree(here[:-1], here[1:], EAST, row, fault)
        if row:
            _agree(masks[row - 1], here, SOUTH, row - 1, fault)
    rows = [here.translate(_CELL) for here in masks]
    rows = [row[:-1] + row[-1:].translate(_WITHOUT[EAST_WALL]) for row in rows]
    rows[-1] = rows[-1].translate(_WITHOUT[SOUTH_WALL])
    grid = Grid(len(rows), len(rows[0]), pad(rows, len(rows[0])), always_thin=True)
    return place_ends(grid, options, start, goals, lambda: doors(masks))


def from_lines(
    rows: int, cols: int, floors: Bytes, sides: Bytes, options: Options, what: str
) -> Grid:
    """The grid for a drawing: 1 for each wall across, row by row, and for each wall down."""
    outer = floors[:cols] + floors[-cols:] + sides[:: cols + 1] + sides[cols :: cols + 1]
    if not (rows and cols and (mostly(outer.count(1), len(outer)) or outer.count(0) <= 2)):
        raise FormatError(f"{what} has no outer wall, so it may be no maze of square cells")
    masks = []
    for row in range(rows):
        north, west = row * cols, row * (cols + 1)
        starts = (floors, north), (sides, west + 1), (floors, north + cols), (sides, west)
        walls = [int.from_bytes(lines[at : at + cols]) for lines, at in starts]
        masks.append(sum(each << side for side, each in enumerate(walls)).to_bytes(cols))
    return thin_grid(masks, options, fault_in_rows)


def _agree(these: Bytes, those: Bytes, side: int, row: int, fault: Fault) -> None:
    said, answered = these.translate(_HAS[side]), those.translate(_HAS[OPPOSITE[side]])
    if said != answered:
        col = next(col for col, wall in enumerate(said) if wall != answered[col])
        raise _denied(Cell(row, col), side, fault)


def _denied(cell: Cell, side: int, fault: Fault) -> MazeError:
    return fault(
        f"cell {tuple(cell)} and its neighbour to the {HEADINGS[side].value}, "
        f"{tuple(cell.step(HEADINGS[side]))}, disagree about the wall between them; "
        "correct one",
        *cell,
    )


def doors(masks: Masks) -> list[Door]:
    """The gaps in the outer wall. Gaps side by side are one door, unless a wall parts them."""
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
    """Every cell's walls, as a walker in it would feel them."""
    walls = byte_table(15 - exits for exits in range(16))
    return [grid.open_sides[row].translate(walls) for row in grid.row_slices()]


def arrange(
    listed: dict[tuple[int, int], int], missing: Callable[[int, int], MazeError]
) -> list[bytes]:
    """Rows of masks from a mask for each pair of coordinates, all of which must be there."""
    rows, cols = (max(axis) + 1 for axis in zip(*listed, strict=True))
    check_size(rows, cols)
    try:
        return [bytes(listed[row, col] for col in range(cols)) for row in range(rows)]
    except KeyError as error:
        raise missing(*error.args[0]) from None
