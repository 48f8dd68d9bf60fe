"""Diagonal routes on tiles at unit cost: jump point search, with every jump remembered.

Among equal routes there is always one that takes its diagonal steps as early as it can. Such a
route changes course only at a jump point: a cell just past the corner of a wall. A* therefore
needs only those cells, and the jumps between them depend on no query. Each is found on first use,
with `bytes.find` for the straight runs, and kept.
"""

from heapq import heappop, heappush
from typing import TypeAlias

from .._geometry import DELTAS, EAST, NORTH, SOUTH
from .._grid import Grid, bitboard, unpack_bits
from .steps import SQRT2, Steps

# The cell reached, the length, the cell's row and column, and its node: 4 * cell + the direction
# of arrival, which decides where a route may go next.
Jump: TypeAlias = tuple[int, float, int, int, int]
# The length of the longest line that was scanned from a node, and the jumps found.
Links: TypeAlias = tuple[float, tuple[Jump, ...]]

_EXTRA = SQRT2 - 1
_STEP = {delta: bytes([direction]) for direction, delta in enumerate(DELTAS)}


class JumpGraph:
    """Threads may share one: two that find the same links store equal values."""

    def __init__(self, grid: Grid) -> None:
        self.grid, self.height = grid, grid.rows + 1
        self.links: dict[int, Links] = {}
        size, stride = len(grid.cells), grid.stride
        board = bitboard(grid.cells)
        walls = board ^ (1 << size) - 1

        def seen(bits: int, offset: int) -> int:
            return bits << offset if offset > 0 else bits >> -offset

        # For each direction, where a straight run stops: at a wall, or at a jump point. The tables
        # for north and south are transposed, so that those runs too are along the bytes.
        self.stops = []
        for way in range(4):
            ahead, side = grid.offsets[way], grid.offsets[(way + 1) % 4]
            stops = walls | seen(board, side) & seen(walls, side - ahead)
            stops |= seen(board, -side) & seen(walls, -side - ahead)
            table = unpack_bits(stops & (1 << size) - 1, size)
            if way in (NORTH, SOUTH):
                table = b"".join(table[col::stride] for col in range(stride))
            self.stops.append(table)

    def route(self, start: int, goal: int) -> Steps | None:
        stride, links = self.grid.stride, self.links
        goal_row, goal_col = divmod(goal, stride)
        if self._is_clear(start, goal):
            return self._line(start, goal)
        _, jumps = self._scan(start, range(4), [(way, (way + 1) % 4) for way in range(4)])
        cell, so_far = start, 0.0
        best, came_from, done = {start: 0.0}, {}, set()
        frontier: list[tuple[float, int]] = []
        while True:
            for other, length, row, col, node in jumps:
                length += so_far
                if other not in best or length < best[other]:
                    best[other] = length - 1e-9  # Rounding must not make an equal way look better.
                    came_from[other] = cell
                    down = row - goal_row if row > goal_row else goal_row - row
                    across = col - goal_col if col > goal_col else goal_col - col
                    left = down + across * _EXTRA if down > across else across + down * _EXTRA
                    heappush(frontier, (length + left, node))
            while True:
                if not frontier:
                    return None
                estimate, node = heappop(frontier)
                if (cell := node >> 2) not in done:
                    break
            done.add(cell)
            so_far = best[cell] + 1e-9
            horizon, jumps = links.get(node) or self._link(node)
            # The estimate is the length of the direct line, so if that is clear nothing beats it.
            if estimate - so_far < horizon and self._is_clear(cell, goal):
                lines = [self._line(cell, goal)]
                while cell != start:
                    lines.append(self._line(came_from[cell], cell))
                    cell = came_from[cell]
                return b"".join(reversed(lines))

    def _link(self, node: int) -> Links:
        cell, way = divmod(node, 4)
        cells, offsets = self.grid.cells, self.grid.offsets
        straight, diagonal = [way], []
        for side in (way + 1) % 4, (way + 3) % 4:
            if cells[cell + offsets[side]] and not cells[cell + offsets[side] - offsets[way]]:
                straight.append(side)
                diagonal.append((way, side))
        self.links[node] = found = self._scan(cell, straight, diagonal)
        return found

    def _scan(
        self, origin: int, straight: "list[int] | range", diagonal: list[tuple[int, int]]
    ) -> Links:
        """Run straight from `origin`, and from each cell along each diagonal in its two parts."""
        cells, offsets, stride = self.grid.cells, self.grid.offsets, self.grid.stride
        stops, height = self.stops, self.height
        runs = [(origin, way, 0.0) for way in straight]
        for one, other in diagonal:
            cell, length, first, second = origin, 0.0, offsets[one], offsets[other]
            while cells[cell + first] and cells[cell + second] and cells[cell + first + second]:
                cell += first + second
                length += SQRT2
                runs += (cell, one, length), (cell, other, length)
        jumps, horizon = [], 0.0
        for cell, way, length in runs:
            at = cell if way & 1 else cell % stride * height + cell // stride
            if way in (EAST, SOUTH):
                steps = stops[way].find(1, at + 1) - at
            else:
                steps = at - stops[way].rfind(1, 0, at)
            cell += steps * offsets[way]
            length += steps
            if length > horizon:
                horizon = length
            if cells[cell]:
                jumps.append((cell, length, cell // stride, cell % stride, 4 * cell + way))
        return horizon + 0.5, tuple(jumps)

    def _legs(self, start: int, goal: int) -> tuple[int, int, int, tuple[int, int], int]:
        stride = self.grid.stride
        down, across = goal // stride - start // stride, goal % stride - start % stride
        row_step, col_step = (1 if down > 0 else -1), (1 if across > 0 else -1)
        down, across = abs(down), abs(across)
        if down > across:
            return row_step, col_step, across, (row_step, 0), down - across
        return row_step, col_step, down, (0, col_step), across - down

    def _line(self, start: int, goal: int) -> Steps:
        """The direct line: first the diagonal steps, then the straight ones."""
        row_step, col_step, diagonals, straight, rest = self._legs(start, goal)
        return _STEP[row_step, col_step] * diagonals + _STEP[straight] * rest

    def _is_clear(self, start: int, goal: int) -> bool:
        cells, stride = self.grid.cells, self.grid.stride
        row_step, col_step, diagonals, straight, rest = self._legs(start, goal)
        slant, along = row_step * stride + col_step, straight[0] * stride + straight[1]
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
