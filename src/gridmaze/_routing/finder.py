"""Choose the kernel from the maze and the query."""

from collections.abc import Collection
from contextlib import suppress
from functools import cached_property

from .._geometry import Cell
from .._grid import Grid
from . import bit_rows, corridors, lattice, two_stacks, weighted
from .closest import nearest_reached
from .regions import Regions
from .steps import Steps
from .tree import Tree
from .waypoints.corners import Corners
from .waypoints.direct import DirectLines
from .waypoints.jumps import JumpGraph
from .waypoints.shortcuts import Shortcuts


class Finder:
    """Routes on one grid. What it works out about the grid it keeps; a query keeps nothing."""

    def __init__(self, grid: Grid, diagonal: bool, many: bool) -> None:
        self.grid, self.diagonal, self.many = grid, diagonal, many
        self._lines = DirectLines(grid)

    @cached_property
    def _slants(self) -> bool:
        """Whether diagonals are allowed, and some 2 x 2 block is open so that one can be taken."""
        if not self.diagonal:
            return False
        east, south = self.grid.passages()
        return bool(east & east << self.grid.stride & south & south << 1)

    @cached_property
    def _tree(self) -> Tree | None:
        return Tree.of(self.grid) if self.many else None

    @cached_property
    def _waypoints(self) -> JumpGraph | Shortcuts:
        corners = Corners.if_sparse(self.grid) if self.many else None
        return Shortcuts(corners) if corners else JumpGraph(self.grid)

    @cached_property
    def _regions(self) -> Regions | None:
        """Only for open ground, where they are quick to find and a jump search in vain is slow."""
        return (
            Regions(self.grid)
            if 40 * Regions.count_runs(self.grid) < len(self.grid.cells)
            else None
        )

    @cached_property
    def _moves(self) -> bytes:
        return weighted.with_diagonals(self.grid) if self._slants else self.grid.exits

    @cached_property
    def _first_room(self) -> Cell | None:
        return lattice.first_room(self.grid)

    def route(self, start: int, goals: Collection[int]) -> tuple[Steps, list[Cell] | None] | None:
        """The steps to the nearest goal, and their cells if those come at no extra cost."""
        if len(goals) == 1 and not self._slants and self._tree:
            return self._tree.route(start, min(goals))
        if len(goals) == 1 and self._slants and not (self.grid.thin or self.grid.costs):
            if self._regions and self._regions.of(start) != self._regions.of(min(goals)):
                return None
            if not (waypoints := self._waypoints.route(start, min(goals))):
                return None
            # Sharing cells pays where lines are long, as they are in open ground.
            steps = self._lines.steps(waypoints)
            share = self.many and len(steps) > 12 * len(waypoints)
            return steps, self._lines.cells(waypoints) if share else None
        found = b"" if start in goals else self._search(start, goals)
        return None if found is None else (found, None)

    def _search(self, start: int, goals: Collection[int]) -> Steps | None:
        grid, goal, size = self.grid, min(goals), len(self.grid.cells)
        if grid.costs or self._slants:
            return weighted.search(grid, self._moves, self._slants, start, goals)

        # Work on the whole grid at once takes time that ends near each other do not repay.
        (row, col), (goal_row, goal_col) = grid.cell(start), grid.cell(goal)
        far = 16 * (abs(row - goal_row) + abs(col - goal_col)) ** 2 > size
        if grid.thin or len(goals) > 1:
            if far and len(goals) <= 64:
                exits = corridors.fill_dead_ends(
                    *grid.passages(), grid.stride, size, [start, *goals]
                )
            else:
                exits = grid.exits
            found = corridors.search(exits, grid.stride, [start], goals)
            return None if found is None else found[1]
        if not far:
            return two_stacks.search(grid.cells, grid.stride, start, goal)
        if self._first_room:
            return lattice.route(grid, self._first_room, start, goal)
        with suppress(bit_rows.UnsuitedError):
            return bit_rows.search(grid, start, goal)
        return two_stacks.search(
            two_stacks.fill_dead_ends(grid, start, goal), grid.stride, start, goal
        )

    def closest(self, start: int, goals: Collection[Cell]) -> set[int]:
        """The reachable cells that would be nearest a goal if there were no walls."""
        reached = set(weighted.spread(self.grid, start, weighted=False)[0])
        targets = list(map(self.grid.index, goals))
        return nearest_reached(self.grid, targets, reached.__contains__, bool(self.diagonal))
