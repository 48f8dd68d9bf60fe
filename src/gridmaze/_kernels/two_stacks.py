"""Routes on any tiles without costs: A* with two stacks in place of a heap."""

from collections.abc import Sequence

from .._grid import Grid, unpack_bits
from .directions import Directions

# A cell's byte is 0 if it is solid and 1 if it is open. Once reached, it is one of these.
TO_NORTH, TO_EAST, TO_SOUTH, TO_WEST, ROOT = range(2, 7)


def fill_dead_ends(grid: Grid, start: int, goal: int) -> bytes:
    """Fill in dead ends for as long as that saves time, and return the cells that are left.

    A cell with fewer than two open neighbours lies on no shortest route, unless it is an end.
    """
    size, stride = len(grid.cells), grid.stride
    board, is_end = grid.floor, 1 << size - 1 - start | 1 << size - 1 - goal
    left = board.bit_count()
    while True:
        for _ in range(4):
            east, west, south, north = board << 1, board >> 1, board << stride, board >> stride
            board &= east & west | south & north | (east | west) & (south | north) | is_end
        before, left = left, board.bit_count()
        if before - left <= size >> 7:  # A search covers this many cells in the same time.
            return unpack_bits(board, size)


def search(cells: bytes, stride: int, start: int, goal: int) -> Directions | None:
    """Search from the goal, so that the way back is already in walking order.

    A step towards the start leaves A*'s estimate of the whole route as it is, and a step away
    adds 2. So all cells in `now` share the lowest estimate, and all in `later` share the next.
    A cell in `later` is marked only when its turn comes, since a shorter way may reach it first.
    """
    col = start % stride
    row_first, next_row = start - col, start - col + stride
    state = bytearray(cells)
    state[goal] = ROOT
    now = [goal]
    while now and state[start] == 1:
        south, west, north, east = later = [], [], [], []  # type: ignore[var-annotated]
        while now and (cell := now.pop()) != start:
            if state[other := cell + 1] == 1:
                if cell % stride < col:
                    state[other] = TO_WEST
                    now.append(other)
                else:
                    east.append(other)
            if state[other := cell - 1] == 1:
                if cell % stride > col:
                    state[other] = TO_EAST
                    now.append(other)
                else:
                    west.append(other)
            if state[other := cell + stride] == 1:
                if cell < row_first:
                    state[other] = TO_NORTH
                    now.append(other)
                else:
                    south.append(other)
            if state[other := cell - stride] == 1:
                if cell >= next_row:
                    state[other] = TO_SOUTH
                    now.append(other)
                else:
                    north.append(other)
        if state[start] == 1:
            for back, waiting in enumerate(later, TO_NORTH):
                for cell in waiting:
                    if state[cell] == 1:
                        state[cell] = back
                        now.append(cell)
    return way_back(state, stride, start)


def way_back(state: Sequence[int], stride: int, start: int) -> Directions | None:
    if state[start] == 1:
        return None
    offsets, steps = (-stride, 1, stride, -1), []
    while (way := state[start] - TO_NORTH) < 4:
        steps.append(way)
        start += offsets[way]
    return bytes(steps)
