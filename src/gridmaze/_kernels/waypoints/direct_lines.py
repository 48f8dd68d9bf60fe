"""Direct lines between cells: first the diagonal steps, then the straight ones."""

from itertools import pairwise

from ..._geometry import DELTAS, Cell
from ..._grid import Grid
from ..directions import Directions, cells_along

_STEP = {delta: bytes([direction]) for direction, delta in enumerate(DELTAS)}
_STRAIGHT_STEPS = {(down, across): _STEP[down, 0] + _STEP[0, across] for down, across in DELTAS[4:]}


class DirectLines:
    """Turns waypoints into steps and cells. Threads may share it, as they store equal values."""

    def __init__(self, grid: Grid, diagonal: bool) -> None:
        self.grid, self._diagonal_step = grid, _STEP if diagonal else _STRAIGHT_STEPS
        self._steps: dict[tuple[int, int], Directions] = {}
        self._cells: dict[tuple[int, int], list[Cell]] = {}

    def steps(self, waypoints: list[int]) -> Directions:
        """Lines are kept for later routes, except the first and the last, which seldom recur."""
        inner, kept = pairwise(waypoints[1:-1]), self._steps
        lines = [kept.get(ends) or kept.setdefault(ends, self._line(*ends)) for ends in inner]
        last = self._line(*waypoints[-2:]) if len(waypoints) > 2 else b""
        return b"".join([self._line(*waypoints[:2]), *lines, last])

    def cells(self, waypoints: list[int]) -> list[Cell]:
        """Cells are slow to make, so they are kept in the same way."""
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
        return self._diagonal_step[row_step, col_step] * diagonals + _STEP[straight] * rest


def is_clear(grid: Grid, start: int, goal: int) -> bool:
    """Whether the direct line meets no solid cell and cuts no corner."""
    cells, stride = grid.cells, grid.stride
    row_step, col_step, diagonals, straight, rest = _legs(stride, start, goal)
    diagonal, along = row_step * stride + col_step, straight[0] * stride + straight[1]
    # Check the straight part, the diagonal part, and the cells on both sides of the diagonal.
    for first, offset, count in (
        (goal, -along, rest),
        (start + diagonal, diagonal, diagonals),
        (start + col_step, diagonal, diagonals),
        (start + row_step * stride, diagonal, diagonals),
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
