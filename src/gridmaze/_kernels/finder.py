"""Choose the kernel from the maze and the query."""

from collections.abc import Collection
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, TypeAlias

from .._geometry import Cell
from .._grid import Bytes, Grid
from .._steps import Diagonal, StepRules
from . import bit_rows, corridors, lattice, small, two_stacks, weighted
from .directions import Directions
from .fields.field import Field
from .regions import Regions
from .tree import Tree
from .waypoints.direct import SLANT, DirectLines

if TYPE_CHECKING:
    from .waypoints.jumps import JumpGraph
    from .waypoints.shortcuts import Shortcuts

# The steps, and their cells if those come at no extra cost.
Found: TypeAlias = tuple[Directions, list[Cell] | None]

_SMALL = 2000  # Cells. Work on the whole of a grid as small as this never repays itself.


def find(ground: StepRules, start: int, goals: frozenset[int]) -> Found | None:
    """One query, with nothing kept."""
    if ground.avoid and ground.diagonal and len(goals) > 1:
        found = weighted.search(ground.grid, ground.moves({start, *goals}), True, start, goals)
        return None if found is None else (found, None)
    # Going round the corner of the start, or of the only goal, is never best: it is a step away.
    grid = ground.blocked(but={start, *goals}) if ground.avoid else ground.grid
    return Finder(grid, ground.diagonal, many=False).route(start, goals)


class Finder:
    """Routes on one grid. What it works out about the grid it keeps; a query keeps nothing."""

    def __init__(self, grid: Grid, diagonal: Diagonal, many: bool) -> None:
        self.grid, self.diagonal, self.many = grid, diagonal, many
        # The strictest rule allows no diagonal step unless some 2 x 2 block is open.
        self._slants = diagonal is not False and (diagonal is not True or grid.open_blocks > 0)

    @cached_property
    def _tree(self) -> Tree | None:
        return Tree.of(self.grid)

    @cached_property
    def _waypoints(self) -> "JumpGraph | Shortcuts | None":
        """With four ways, a diagonal step that cuts no corner is simply two straight ones."""
        from .waypoints.corners import Corners
        from .waypoints.jumps import JumpGraph
        from .waypoints.shortcuts import Shortcuts

        grid, slant = self.grid, SLANT if self._slants else 2.0
        if grid.thin or grid.costs or isinstance(self.diagonal, str):
            return None
        if not self._slants and (
            not grid.has_open_ground or _is_scattered(grid, Corners.board(grid).bit_count())
        ):
            return None
        sparse = Corners.if_sparse(grid, slant) if self.many else None
        return Shortcuts(sparse) if sparse else JumpGraph(grid, slant)

    @cached_property
    def _lines(self) -> DirectLines:
        return DirectLines(self.grid, self._slants)

    @cached_property
    def _regions(self) -> Regions | None:
        """Only for open ground, where they are quick to find and a jump search in vain is slow."""
        from .waypoints.jumps import JumpGraph

        is_open = 40 * Regions.count_runs(self.grid) < len(self.grid.cells)
        return Regions(self.grid) if is_open and isinstance(self._waypoints, JumpGraph) else None

    @cached_property
    def _moves(self) -> Bytes:
        return StepRules(self.grid, self._slants and self.diagonal).moves()

    @cached_property
    def _first_room(self) -> Cell | None:
        return lattice.first_room(self.grid)

    def route(self, start: int, goals: frozenset[int]) -> Found | None:
        """The way to the nearest goal."""
        if len(goals) == 1 and (self.many or self._slants):
            (goal,) = goals
            if not self._slants and self._tree:
                return self._tree.route(start, goal)
            if self._waypoints:
                if self._regions and self._regions.of(start) != self._regions.of(goal):
                    return None
                return self._along(self._waypoints.route(start, goal))
        found = b"" if start in goals else self._search(start, goals)
        return None if found is None else (found, None)

    def _along(self, waypoints: list[int] | None) -> Found | None:
        if not waypoints:
            return None
        # Sharing cells pays where lines are long, as they are in open ground.
        steps = self._lines.steps(waypoints)
        share = self.many and len(steps) > 12 * len(waypoints)
        return steps, self._lines.cells(waypoints) if share else None

    def _search(self, start: int, goals: frozenset[int]) -> Directions | None:
        grid, goal, size = self.grid, min(goals), len(self.grid.cells)
        # Work on the whole grid at once takes time that ends near each other do not repay.
        far = size > _SMALL and 16 * _gap(grid, start, goals) ** 2 > size
        if self._slants or (grid.costs and not far):
            return weighted.search(grid, self._moves, self._slants, start, goals)
        if grid.costs:
            return Field(StepRules(grid), goals, toward=True, until=start).way_down(start)
        if grid.thin or len(goals) > 1:
            if far and len(goals) <= 64:
                exits = corridors.fill_dead_ends(
                    *grid.passages(), grid.stride, size, [start, *goals]
                )
            else:
                exits = grid.open_sides
            found = corridors.search(exits, grid.stride, [start], goals)
            return None if found is None else found[1]
        if size <= _SMALL and 2 * grid.cells.count(0) > size:
            return small.search(grid.cells, grid.stride, start, goal)
        if not far:
            return two_stacks.search(grid.cells, grid.stride, start, goal)
        if self._first_room:
            return lattice.route(grid, self._first_room, start, goal)
        with suppress(bit_rows.UnsuitedError):
            return bit_rows.search(grid, start, goal)
        cells = two_stacks.fill_dead_ends(grid, start, goal)
        return two_stacks.search(cells, grid.stride, start, goal)


def _is_scattered(grid: Grid, corners: int) -> bool:
    """Whether so many cells are corners of small obstacles that four-way searches by cells win."""
    floor = grid.floor.bit_count()
    return 5 * corners > floor or (20 * corners > floor and corners > grid.rows * grid.cols - floor)


def _gap(grid: Grid, start: int, goals: Collection[int]) -> int:
    (row, col), stride = divmod(start, grid.stride), grid.stride
    return min(abs(goal // stride - row) + abs(goal % stride - col) for goal in goals)
