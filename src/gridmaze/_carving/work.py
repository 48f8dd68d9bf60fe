"""A recipe for a maze, and the work of following it."""

from collections.abc import Callable
from itertools import chain, islice
from sys import maxsize
from typing import NamedTuple, Self

from .._checks import Seed, as_count, as_number, as_seed, one_of, seeded
from .._errors import MazeError
from .._geometry import Cell
from .._grid import EAST_WALL, SOUTH_WALL, Grid, check_size, open_grid, walled_cells
from . import tuned
from .braiding import open_dead_ends
from .dividing import division
from .growing import backtracker, growing_tree, hunt_and_kill, prim
from .masks import MaskedPlot, fitted
from .merging import eller, kruskal
from .plot import Plot, Walls, Working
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
ALGORITHMS: dict[str, Callable[[Plot], Walls]] = {each.__name__: each for each in _IN_ORDER}
CARVERS = tuple(ALGORITHMS)
_NEED_A_RECTANGLE = ("eller", "sidewinder", "binary_tree", "division")
_WANDER = ("wilson", "aldous_broder")
_TUNED = {"backtracker": tuned.backtracker, "prim": tuned.prim}


class Recipe(NamedTuple):
    """All that decides a maze, checked. Following it again makes the same changes."""

    rows: int
    cols: int
    algorithm: str
    seed: int | str
    braid: float
    shape: Grid | None  # The mask at this size, with its ends, unless it leaves every cell open.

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
        shape = fitted(mask, rows, cols) if mask else None
        if shape and shape.floor.bit_count() == rows * cols:
            shape = None
        return cls(rows, cols, algorithm, as_seed(seed), as_number(braid, "braid", 1), shape)


class Work:
    """The walls after `count` changes, and the algorithm, paused. An exception spoils it."""

    def __init__(self, recipe: Recipe) -> None:
        rows, cols, algorithm = recipe.rows, recipe.cols, ALGORITHMS[recipe.algorithm]
        self.recipe, self.count, self._loops = recipe, 0, self._braid()
        self.latest: tuple[int, ...] = ()  # The two cells of the last change, until it runs out.
        self.plot: Plot
        if recipe.shape:
            self.plot, self._blank = MaskedPlot(recipe.shape, seeded(recipe.seed)), recipe.shape
            walls = self.plot.carved_by(algorithm, wanders=recipe.algorithm in _WANDER)
        else:
            self.plot, corner = Plot(rows, cols, seeded(recipe.seed)), Cell(rows - 1, cols - 1)
            cells = (
                open_grid(rows, cols).cells if algorithm is division else walled_cells(rows, cols)
            )
            self._blank = Grid(rows, cols, cells, True, Cell(0, 0), frozenset([corner]))
            walls = algorithm(self.plot)
        self.cells = bytearray(self._blank.cells)
        self._walls: Walls = chain(walls, self._loops)

    def _braid(self) -> Walls:
        self.plot.working = Working()
        if self.recipe.braid:
            if isinstance(self.plot, MaskedPlot):
                self.plot.take_all()
            yield from open_dead_ends(self.plot, self.grid().open_sides, self.recipe.braid)

    def grid(self) -> Grid:
        return self._blank.replace(cells=bytes(self.cells))

    def advance(self, n: int) -> Self:
        cells, made = self.cells, 0
        for cell, other in islice(self._walls, n):
            made += 1
            if cell < other:
                cells[cell] ^= EAST_WALL if other - cell == 1 else SOUTH_WALL
            else:
                cells[other] ^= EAST_WALL if cell - other == 1 else SOUTH_WALL
        self.count += made
        if n:
            self.latest = (cell, other) if made == n else ()
        return self

    def finish(self) -> Self:
        if not (self.count or self.recipe.shape) and (twin := _TUNED.get(self.recipe.algorithm)):
            twin(self.cells, self.plot.stride, self.plot.any_cell(), self.plot.random)
            self._walls, self.count = self._loops, self.plot.size - 1
        return self.advance(maxsize)
