"""Routes on tiles without costs: jump point search, in which every jump is kept for reuse.

Among equal routes there is always one that takes its diagonal steps as early as it can. Such a
route changes course only at a jump point: a cell just past the corner of a wall. A* therefore
needs only those cells, and the jumps between them depend on no query. Each is found on first use,
with `bytes.find` for the straight runs, and kept.
"""

from collections.abc import Iterable
from heapq import heappop, heappush
from itertools import product
from typing import TypeAlias

from ..._geometry import EAST, NORTH, SOUTH, WEST
from ..._grid import Grid, shifted, transposed, unpack_bits
from .direct_lines import is_clear

# A node is 4 * its cell + the direction of arrival, which decides where a route may go next.
# A jump is the node that it reaches, and its length.
Jump: TypeAlias = tuple[int, float]
# The length of the longest line that was scanned from a node, and the jumps found.
Scan: TypeAlias = tuple[float, tuple[Jump, ...]]


class JumpGraph:
    """The jumps found so far. Threads may share it, as they store equal values."""

    def __init__(self, grid: Grid, diagonal_length: float) -> None:
        self.grid, self.diagonal_length, self.height = grid, diagonal_length, grid.rows + 1
        self.scans: dict[int, Scan] = {}
        size, stride = len(grid.cells), grid.stride
        board = grid.floor
        walls = board ^ (1 << size) - 1

        # For each direction, where a straight run stops: at a wall, or at a jump point. The tables
        # for north and south are transposed, so that those runs too are along the bytes.
        self.stops = []
        for way in range(4):
            ahead, side = grid.offsets[way], grid.offsets[(way + 1) % 4]
            stops = walls | shifted(board, side) & shifted(walls, side - ahead)
            stops |= shifted(board, -side) & shifted(walls, -side - ahead)
            table = unpack_bits(stops & (1 << size) - 1, size)
            self.stops.append(transposed(table, stride) if way in (NORTH, SOUTH) else table)

    def route(self, start: int, goal: int) -> list[int] | None:
        """The cells between which the route is a direct line."""
        if is_clear(self.grid, start, goal):
            return [start, goal]
        scans, stride, extra = self.scans, self.grid.stride, self.diagonal_length - 1
        goal_row, goal_col = divmod(goal, stride)
        _, jumps = self._scan(start, range(4), product((EAST, WEST), (NORTH, SOUTH)))
        levels: dict[float, list[int]] = {}  # The frontier, by the estimate of the whole route.
        estimates: list[float] = []
        level: list[int] = []
        best, came_from = {start: -1.0}, {}  # A finished cell has a negative best.
        here, so_far, least = start, 0.0, -1.0
        while True:
            for node, length in jumps:
                length += so_far
                if (cell := node >> 2) not in best or length < best[cell]:
                    best[cell], came_from[cell] = length, here
                    down, across = abs(cell // stride - goal_row), abs(cell % stride - goal_col)
                    left = down + across * extra if down > across else across + down * extra
                    if (estimate := length + left) == least:
                        level.append(node)
                    elif later := levels.get(estimate):
                        later.append(node)
                    else:
                        levels[estimate] = [node]
                        heappush(estimates, estimate)
            while True:
                if not level:
                    if not estimates:
                        return None
                    level = levels.pop(least := heappop(estimates))
                node = level.pop()
                if (so_far := best[here := node >> 2]) >= 0.0:
                    break
            best[here] = -1.0
            longest, jumps = scans.get(node) or self._scan_from(node)
            # The estimate is the length of the direct line. If that is clear, no route is shorter.
            if least - so_far < longest and is_clear(self.grid, here, goal):
                waypoints = [goal, here]
                while waypoints[-1] != start:
                    waypoints.append(came_from[waypoints[-1]])
                return waypoints[::-1]

    def _scan_from(self, node: int) -> Scan:
        cell, way = divmod(node, 4)
        cells, offsets = self.grid.cells, self.grid.offsets
        straight, diagonal = [way], []
        for side in (way + 1) % 4, (way + 3) % 4:
            if cells[cell + offsets[side]] and not cells[cell + offsets[side] - offsets[way]]:
                straight.append(side)
                diagonal.append((way, side) if way & 1 else (side, way))
        self.scans[node] = found = self._scan(cell, straight, diagonal)
        return found

    def _scan(
        self, origin: int, straight: Iterable[int], diagonal: Iterable[tuple[int, int]]
    ) -> Scan:
        """Look for jump points along each straight direction, and each diagonal one.

        A diagonal is a pair of a horizontal and a vertical direction. The scan also goes in those
        two directions from each cell of the diagonal.
        """
        cells, offsets, stride = self.grid.cells, self.grid.offsets, self.grid.stride
        stops, height, step = self.stops, self.height, self.diagonal_length
        transposed_at = origin % stride * height + origin // stride  # Its index, by columns.
        jumps, longest = [], 0.0
        for way in straight:
            at, offset = origin if way & 1 else transposed_at, offsets[way]
            line = stops[way]
            steps = line.find(1, at + 1) - at if offset > 0 else at - line.rfind(1, 0, at)
            if steps > longest:
                longest = steps
            if cells[end := origin + steps * offset]:
                jumps.append((4 * end + way, steps + 0.0))
        for horizontal, vertical in diagonal:
            across, down = offsets[horizontal], offsets[vertical]
            row, col = stops[horizontal], stops[vertical]
            transposed_step = across * height + down // stride
            cell, at, length = origin, transposed_at, 0.0
            while (
                cells[cell + across] and cells[cell + down] and cells[cell := cell + across + down]
            ):
                at += transposed_step
                length += step
                wide = row.find(1, cell + 1) - cell if across > 0 else cell - row.rfind(1, 0, cell)
                tall = col.find(1, at + 1) - at if down > 0 else at - col.rfind(1, 0, at)
                if cells[end := cell + wide * across]:
                    jumps.append((4 * end + horizontal, length + wide))
                if cells[end := cell + tall * down]:
                    jumps.append((4 * end + vertical, length + tall))
                if (furthest := length + (wide if wide > tall else tall)) > longest:
                    longest = furthest
        return longest + 0.5, tuple(jumps)
