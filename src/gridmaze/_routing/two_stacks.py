"""Any tile grid at unit cost: fill dead ends, then A* with two stacks in place of a heap."""

from .._grid import Grid, bitboard, unpack_bits
from .steps import Steps

# A cell's byte is 0 for wall, 1 for open, 2 + the direction back once reached, or this.
_ROOT = 6


def fill_dead_ends(grid: Grid, start: int, goal: int) -> bytes:
    """The cells left once dead ends are filled, in bitboard rounds, for as long as that pays.

    A cell with fewer than two open neighbours lies on no shortest route, unless it is an end.
    """
    size, stride = len(grid.cells), grid.stride
    board, spared = bitboard(grid.cells), 1 << size - 1 - start | 1 << size - 1 - goal
    left = board.bit_count()
    while True:
        for _ in range(4):
            east, west, south, north = board << 1, board >> 1, board << stride, board >> stride
            board &= east & west | south & north | (east | west) & (south | north) | spared
        before, left = left, board.bit_count()
        if before - left <= size >> 7:  # About the cells that a search covers in the same time.
            return unpack_bits(board, size)


def search(cells: bytes, stride: int, start: int, goal: int) -> Steps | None:
    """Search from the goal, so that the way back is already in walking order.

    A step towards the start leaves A*'s estimate of the whole route as it is, and a step away
    adds 2. So all cells on `now` share the lowest estimate, and the four lists of steps put off
    share the next: no heap is needed. A cell put off is claimed only when its turn comes.
    """
    col = start % stride
    row_first, next_row = start - col, start - col + stride
    state = bytearray(cells)
    state[goal] = _ROOT
    now = [goal]
    while now and state[start] == 1:
        south, west, north, east = later = [], [], [], []  # type: ignore[var-annotated]
        while now and (cell := now.pop()) != start:
            if state[other := cell + 1] == 1:
                if cell % stride < col:
                    state[other] = 5
                    now.append(other)
                else:
                    east.append(other)
            if state[other := cell - 1] == 1:
                if cell % stride > col:
                    state[other] = 3
                    now.append(other)
                else:
                    west.append(other)
            if state[other := cell + stride] == 1:
                if cell < row_first:
                    state[other] = 2
                    now.append(other)
                else:
                    south.append(other)
            if state[other := cell - stride] == 1:
                if cell >= next_row:
                    state[other] = 4
                    now.append(other)
                else:
                    north.append(other)
        if state[start] == 1:
            for back, waiting in enumerate(later, 2):
                for cell in waiting:
                    if state[cell] == 1:
                        state[cell] = back
                        now.append(cell)
    if state[start] == 1:
        return None
    offsets, steps = (-stride, 1, stride, -1), bytearray()
    while (way := state[start] - 2) < 4:
        steps.append(way)
        start += offsets[way]
    return bytes(steps)
