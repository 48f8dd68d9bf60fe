"""Refuse a grid of 0 and 1 in which 1 is plainly the floor, though by default it is the wall.

Only plain cases are refused. Rooms, scattered obstacles and a few long walls must still be taken.
"""

from collections.abc import Collection

from ..._base.checks import is_empty
from ..._errors import MazeError
from ..._grid import Grid, bitboard
from .ends import mostly
from .options import ErrorAt, Options

_MOST_DOORS = 4
_PLAINLY_WINDING = 10  # With this many bends, a shape is corridors wherever those lie.


def refuse_inverted(
    grid: Grid, marks: Collection[int], options: Options, error_at: ErrorAt
) -> None:
    """`grid` has been read with 1 as wall. `marks` are the indices of its marked ends."""
    if any(end is not None and not is_empty(end) for end in (options.start, options.goal)):
        return  # The caller has named open cells. If one is a 1, the error for it names wall=0.
    if ones_are_corridors(grid, marks):
        raise _error("the 0s look like an outer wall, and the 1s like corridors", error_at)
    # In code such a grid only lacks ends, and the error for those names wall=0.
    if options.is_text and not marks and _ones_join_the_corners(grid):
        raise _error("the 1s lead from the first corner to the last, as a path would", error_at)


def _error(seen: str, error_at: ErrorAt) -> MazeError:
    return error_at(f"{seen}; pass wall=0 if 0 is the wall, or wall=1 if 1 is", 0, None)


def ones_are_corridors(grid: Grid, marks: Collection[int] = ()) -> bool:
    """Whether the 1s are one winding shape that fills the grid, with thin 0s between its parts."""
    ones = grid.rows * grid.cols - grid.cells.count(1) + len(marks)
    if min(grid.rows, grid.cols) < 5 or 5 * ones < 2 * (grid.rows - 2) * (grid.cols - 2):
        return False
    if _border(grid).count(0) > _MOST_DOORS:
        return False
    bends, loops = _bends_and_loops(grid, marks)
    is_generated = bends > 2 and _has_cells_and_posts(grid, marks)  # A U has two bends.
    if bends < _PLAINLY_WINDING and not is_generated:
        return False
    if _is_outer_wall_in_a_margin(grid) and not (is_generated and loops > 1):
        return False
    middle = grid.rows // 2 * grid.stride
    first = next((at for at in range(middle, middle + grid.cols) if not grid.cells[at]), None)
    joined = set() if first is None else _ones_joined_to(first, grid, marks)
    return joined.issuperset(marks) and 50 * len(joined) >= 49 * ones


def _ones_join_the_corners(grid: Grid) -> bool:
    """Whether 1s lead from the first corner to the last, and not because they are an outer wall."""
    border, last = _border(grid), grid.index((grid.rows - 1, grid.cols - 1))
    if grid.cells[0] or grid.cells[last] or mostly(border.count(0), len(border)):
        return False
    return last in _ones_joined_to(0, grid, ())


def _border(grid: Grid) -> bytes:
    cells, stride, bottom = grid.cells, grid.stride, (grid.rows - 1) * grid.stride
    sides = cells[stride:bottom:stride] + cells[stride + grid.cols - 1 : bottom : stride]
    return cells[: grid.cols] + cells[bottom : bottom + grid.cols] + sides


def _is_outer_wall_in_a_margin(grid: Grid) -> bool:
    """Whether the box around the 1s has them all along its edge. A large one may have doors."""
    rows = [row for row in grid.translated_rows([0, 1]) if 0 in row] or [b""]
    left, right = min(row.find(0) for row in rows), max(row.rfind(0) for row in rows)
    gaps = sum(rows[0][left : right + 1] + rows[-1][left : right + 1])
    gaps += sum(row[left] + row[right] for row in rows[1:-1])
    side = min(len(rows), right + 1 - left)
    return gaps <= (side > 7) + (side > 13)


def _bends_and_loops(grid: Grid, marks: Collection[int]) -> tuple[int, int]:
    """Count the bends of the 1s, less whatever corridors and thin walls would not have.

    This looks at every block of 2 x 2 cells. A block with three 1s is an inner corner, and one with
    a single 1 is an outer corner. A shape has four more outer than inner corners, and each loop in
    it adds four inner ones.
    """
    cells = bytearray(grid.cells)
    for at in marks:
        cells[at] = 0
    zeros, stride = bitboard(cells), grid.stride
    inside = bitboard((b"\1" * (grid.cols - 1) + b"\0\0") * (grid.rows - 1) + bytes(2 * stride))
    a, b, c, d = (zeros << offset & inside for offset in (0, 1, stride, stride + 1))
    corners, two_zeros = a ^ b ^ c ^ d, a & b | c & d
    inner, outer = (corners & ~two_zeros).bit_count(), (corners & two_zeros).bit_count()
    open_blocks, solid_blocks = (a & b & c & d).bit_count(), (inside & ~(a | b | c | d)).bit_count()
    diagonal_touches = (a & d & ~(b | c) | b & c & ~(a | d)).bit_count()
    bends = inner - open_blocks - 2 * diagonal_touches - min(solid_blocks, 4)
    return bends, 1 + (inner - outer) // 4


def _has_cells_and_posts(grid: Grid, marks: Collection[int]) -> bool:
    """Whether it has the pattern of a generated maze: 1 where row and column are odd, 0 if even."""
    rows = grid.translated_rows([0, 1])
    zeros_in_cells = sum(row[1::2].count(1) for row in rows[1::2])
    marks_in_cells = sum(row % 2 * (col % 2) for row, col in map(grid.cell, marks))
    return zeros_in_cells == marks_in_cells and not any(0 in row[::2] for row in rows[::2])


def _ones_joined_to(first: int, grid: Grid, marks: Collection[int]) -> set[int]:
    """The cells that can be reached from `first` by stepping only on 1s and marks."""
    cells, stride, end, marked = grid.cells, grid.stride, grid.rows * grid.stride, set(marks)
    joined, waiting = {first}, [first]
    for here in waiting:
        for at in here - stride, here + 1, here + stride, here - 1:
            is_inside = 0 <= at < end and at % stride < grid.cols
            if is_inside and at not in joined and (not cells[at] or at in marked):
                joined.add(at)
                waiting.append(at)
    return joined
