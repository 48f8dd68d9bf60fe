"""The arguments that decide a maze, and the state of that maze while it is being carved."""

from collections.abc import Callable
from itertools import chain, islice
from sys import maxsize
from typing import NamedTuple, Self

from .._base.checks import Seed, as_count, as_number, as_seed, one_of, seeded
from .._errors import MazeError
from .._geometry import Cell
from .._grid import EAST_WALL, SOUTH_WALL, Grid, check_size, open_grid, walled_cells
from . import tuned
from .braiding import open_dead_ends
from .carving_grid import CarvingGrid, CarvingNotes, WallChanges
from .dividing import division
from .growing import backtracker, growing_tree, hunt_and_kill, prim
from .masks import MaskedGrid, stretch_mask
from .merging import eller, kruskal
from .sweeping import binary_tree, sidewinder
from .uniform import aldous_broder, wilson

_IN_ORDER = (
    backtracker,
    prim,
    kruskal,
    wilson,
    aldous_broder,
    eller,
    hunt_and_kill,
    growing_tree,
    sidewinder,
    binary_tree,
    division,
)
ALGORITHMS: dict[str, Callable[[CarvingGrid], WallChanges]] = {
    each.__name__: each for each in _IN_ORDER
}
CARVERS = tuple(ALGORITHMS)
_NEED_A_RECTANGLE = ("eller", "sidewinder", "binary_tree", "division")
_RANDOM_WALKS = ("wilson", "aldous_broder")
_TUNED = {"backtracker": tuned.backtracker, "prim": tuned.prim}


class Recipe(NamedTuple):
    """The checked arguments of `generate`. The same recipe always gives the same changes."""

    rows: int
    cols: int
    algorithm: str
    seed: int | str
    braid: float
    shape: Grid | None  # This is the stretched mask, or None if every cell is open.

    @classmethod
    def checked(
        cls, rows: int, cols: int, algorithm: str, seed: Seed, braid: float, mask: Grid | None
    ) -> Self:
        rows, cols = as_count(rows, "rows", least=1), as_count(cols, "cols", least=1)
        check_size(rows, cols)
        one_of(algorithm, ALGORITHMS, "algorithm")
        if mask and algorithm in _NEED_A_RECTANGLE:
            others = ", ".join(repr(name) for name in CARVERS if name not in _NEED_A_RECTANGLE)
            raise MazeError(f"{algorithm} needs a rectangle; with a mask, use one of {others}")
        shape = stretch_mask(mask, rows, cols) if mask else None
        if shape and shape.floor.bit_count() == rows * cols:
            shape = None
        return cls(rows, cols, algorithm, as_seed(seed), as_number(braid, "braid", 1), shape)


class CarvingState:
    """The walls after `count` changes, and the paused algorithm that will make the next ones.

    If a method is interrupted by an exception, the state must not be used again.
    """

    def __init__(self, recipe: Recipe) -> None:
        rows, cols, algorithm = recipe.rows, recipe.cols, ALGORITHMS[recipe.algorithm]
        self.recipe, self.count, self._braiding = recipe, 0, self._braid()
        # The two cells of the last change. It is empty once the algorithm has no more changes.
        self.last_change: tuple[int, ...] = ()
        self.carving_grid: CarvingGrid
        if recipe.shape:
            self.carving_grid = MaskedGrid(recipe.shape, seeded(recipe.seed))
            self._first_grid, is_walk = recipe.shape, recipe.algorithm in _RANDOM_WALKS
            changes = self.carving_grid.carve_parts(algorithm, is_random_walk=is_walk)
        else:
            self.carving_grid = CarvingGrid(rows, cols, seeded(recipe.seed))
            corner = Cell(rows - 1, cols - 1)
            cells = (
                open_grid(rows, cols).cells if algorithm is division else walled_cells(rows, cols)
            )
            self._first_grid = Grid(rows, cols, cells, True, Cell(0, 0), frozenset([corner]))
            changes = algorithm(self.carving_grid)
        self.cells = bytearray(self._first_grid.cells)
        self._changes: WallChanges = chain(changes, self._braiding)

    def _braid(self) -> WallChanges:
        self.carving_grid.notes = CarvingNotes()
        if self.recipe.braid:
            if isinstance(self.carving_grid, MaskedGrid):
                self.carving_grid.select_all()
            yield from open_dead_ends(self.carving_grid, self.grid().open_sides, self.recipe.braid)

    def grid(self) -> Grid:
        return self._first_grid.replace(cells=bytes(self.cells))

    def advance(self, n: int) -> Self:
        cells, made = self.cells, 0
        for cell, other in islice(self._changes, n):
            made += 1
            if cell < other:
                cells[cell] ^= EAST_WALL if other - cell == 1 else SOUTH_WALL
            elif cell > other:
                cells[other] ^= EAST_WALL if cell - other == 1 else SOUTH_WALL
        self.count += made
        if n:
            self.last_change = (cell, other) if made == n else ()
        return self

    def finish(self) -> Self:
        if not (self.count or self.recipe.shape) and (faster := _TUNED.get(self.recipe.algorithm)):
            grid = self.carving_grid
            faster(self.cells, grid.stride, grid.random_cell(), grid.random)
            self._changes, self.count = self._braiding, grid.size - 1
        return self.advance(maxsize)
