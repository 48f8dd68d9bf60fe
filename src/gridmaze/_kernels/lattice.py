"""Routes in tile mazes that are thin-wall mazes drawn large, as most typed mazes are.

If every tile in alternate rows and columns is solid, those are corner posts. The tiles diagonal to
them are rooms, and the rest are passages between two rooms. Searching rooms alone halves the work.
"""

from .._geometry import Cell
from .._grid import Grid, bitboard, pad
from . import corridors
from .directions import Directions, reverse


def first_room(grid: Grid) -> Cell | None:
    """The top left room, or None if the tiles do not have that pattern."""
    if min(grid.rows, grid.cols) > 2:
        for room in Cell(1, 1), Cell(0, 0), Cell(0, 1), Cell(1, 0):
            starts = range((1 - room.row) * grid.stride, grid.rows * grid.stride, 2 * grid.stride)
            if not any(1 in grid.cells[at + 1 - room.col : at + grid.cols : 2] for at in starts):
                return room
    return None


def route(grid: Grid, corner: Cell, start: int, goal: int) -> Directions | None:
    rows, cols = (grid.rows - corner.row + 1) // 2, (grid.cols - corner.col + 1) // 2
    stride, size = cols + 1, (rows + 1) * (cols + 1)

    def board(offset: int) -> int:
        """For each room, whether the tile `offset` from it is open."""
        first = grid.index(corner) + offset
        starts = range(first, first + 2 * rows * grid.stride, 2 * grid.stride)
        return bitboard(pad((grid.cells[at : at + 2 * cols - 1 : 2] for at in starts), cols))

    def rooms_at(tile: int) -> dict[int, Directions]:
        """The room that a tile is, or else the rooms that it joins, with the step to each."""
        found = {}
        for step in b"", b"\0", b"\1", b"\2", b"\3":
            at = tile + (grid.offsets[step[0]] if step else 0)
            row, col = grid.cell(at)
            if grid.cells[at] and (row % 2, col % 2) == corner:
                found[row // 2 * stride + col // 2] = step
        return found

    starts, goals = rooms_at(start), rooms_at(goal)
    if not starts or not goals:
        return None
    rooms = board(0)
    east = board(1) & rooms & rooms << 1
    south = board(grid.stride) & rooms & rooms << stride
    exits = corridors.fill_dead_ends(east, south, stride, size, [*starts, *goals])
    found = corridors.search(exits, stride, starts, goals)
    if found is None:
        return None
    first, steps = found
    doubled = bytearray(2 * len(steps))
    doubled[::2] = doubled[1::2] = steps
    last = first + steps.count(1) - steps.count(3) + (steps.count(2) - steps.count(0)) * stride
    return starts[first] + doubled + reverse(goals[last])
