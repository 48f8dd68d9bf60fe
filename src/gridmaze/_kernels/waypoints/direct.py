"""Direct lines between cells: first the diagonal steps, then the straight ones."""

from itertools import pairwise

from ..._geometry import DELTAS, Cell
from ..._grid import Grid
from ..directions import Directions, cells_along

# The length of a diagonal step: sqrt(2) to 31 binary places, off by 1e-11. Sums of it are exact, so
# equally good entries in a search have equal estimates. They share a level, which is a plain stack,
# and only the levels need a heap. Last in, first out then heads for the goal among equals.
SLANT = 3_037_000_500 / 2**31

_STEP = {delta: bytes([direction]) for direction, delta in enumerate(DELTAS)}
_STRAIGHT_STEPS = {(down, across): _STEP[down, 0] + _STEP[0, across] for down, across in DELTAS[4:]}


class DirectLines:
    """Threads may share one: two that make the same line store equal values."""

    def __init__(self, grid: Grid, diagonal: bool) -> None:
        self.grid, self.spelling = grid, _STEP if diagonal else _STRAIGHT_STEPS
        self._steps: dict[tuple[int, int], Directions] = {}
        self._cells: dict[tuple[int, int], list[Cell]] = {}

    def steps(self, waypoints: list[int]) -> Directions:
        """Routes share all their lines but the first and the last, which are the query's own."""
        inner, kept = pairwise(waypoints[1:-1]), self._steps
        lines = [kept.get(ends) or kept.setdefault(ends, self._line(*ends)) for ends in inner]
        last = self._line(*waypoints[-2:]) if len(waypoints) > 2 else b""
        return b"".join([self._line(*waypoints[:2]), *lines, last])

    def cells(self, waypoints: list[int]) -> list[Cell]:
        """Cells are slow to make, so those are shared too."""
        cells = [self.grid.cell(waypoints[0])]
        for number, ends in enumerate(pairwise(waypoints), 2):
            if (line := self._cells.get(ends)) is None:
                line = list(cells_along(cells[-1], self._line(*ends)))[1:]
                if 2 < number < len(waypoints):
                    self._cells[ends] = line
            cells += line
        return cells

    def _line(self, start: int, goal: int) -> Directions:
        row_step, col_step, diagonals, straight, rest = _legs(self.grid.stride, start, goal)
        return self.spelling[row_step, col_step] * diagonals + _STEP[straight] * rest


def is_clear(grid: Grid, start: int, goal: int) -> bool:
    cells, stride = grid.cells, grid.stride
    row_step, col_step, diagonals, straight, rest = _legs(stride, start, goal)
    slant, along = row_step * stride + col_step, straight[0] * stride + straight[1]
    # The straight leg, the diagonal one, and the corners on either side of that.
    for first, offset, count in (
        (goal, -along, rest),
        (start + slant, slant, diagonals),
        (start + col_step, slant, diagonals),
        (start + row_step * stride, slant, diagonals),
    ):
        if count:
            low, high = sorted((first, first + (count - 1) * offset))
            if 0 in cells[low : high + 1 : abs(offset) or 1]:
                return False
    return True


def _legs(stride: int, start: int, goal: int) -> tuple[int, int, int, tuple[int, int], int]:
    """The diagonal's row step, column step and count; then the straight step, and its count."""
    down, across = goal // stride - start // stride, goal % stride - start % stride
    row_step, col_step = (1 if down > 0 else -1), (1 if across > 0 else -1)
    down, across = abs(down), abs(across)
    if down > across:
        return row_step, col_step, across, (row_step, 0), down - across
    return row_step, col_step, down, (0, col_step), across - down
