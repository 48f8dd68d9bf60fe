"""A recipe for a maze, and the work of following it."""

from collections.abc import Callable
from itertools import chain, islice
from sys import maxsize
from typing import NamedTuple, Self

from .._checks import Seed, as_count, as_number, as_seed, one_of, seeded
from .._geometry import Cell
from .._grid import EAST_WALL, SOUTH_WALL, Grid, check_size, open_grid, walled_cells
from . import tuned
from .braiding import open_dead_ends
from .dividing import division
from .growing import backtracker, growing_tree, hunt_and_kill, prim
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
_TUNED = {"backtracker": tuned.backtracker, "prim": tuned.prim}


class Recipe(NamedTuple):
    """All that decides a maze, checked. Following it again makes the same changes."""

    rows: int
    cols: int
    algorithm: str
    seed: int | str
    braid: float

    @classmethod
    def checked(cls, rows: int, cols: int, algorithm: str, seed: Seed, braid: float) -> Self:
        rows, cols = as_count(rows, "rows", least=1), as_count(cols, "cols", least=1)
        check_size(rows, cols)
        one_of(algorithm, ALGORITHMS, "algorithm")
        return cls(rows, cols, algorithm, as_seed(seed), as_number(braid, "braid", 1))


class Work:
    """The walls after `count` changes, and the algorithm, paused. An exception spoils it."""

    def __init__(self, recipe: Recipe) -> None:
        rows, cols = recipe.rows, recipe.cols
        self.recipe, self.plot = recipe, Plot(rows, cols, seeded(recipe.seed))
        self.count = 0
        self.latest: tuple[int, ...] = ()  # The two cells of the last change, until it runs out.
        self._loops = self._braid()
        self._walls: Walls = chain(ALGORITHMS[recipe.algorithm](self.plot), self._loops)
        builds = recipe.algorithm == "division"
        self.cells = bytearray(open_grid(rows, cols).cells if builds else walled_cells(rows, cols))

    def _braid(self) -> Walls:
        self.plot.working = Working()
        if self.recipe.braid:
            yield from open_dead_ends(self.plot, self.grid().exits, self.recipe.braid)

    def grid(self) -> Grid:
        rows, cols = self.recipe.rows, self.recipe.cols
        goals = frozenset([Cell(rows - 1, cols - 1)])
        return Grid(rows, cols, bytes(self.cells), always_thin=True, start=Cell(0, 0), goals=goals)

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
        if not self.count and (twin := _TUNED.get(self.recipe.algorithm)):
            twin(self.cells, self.plot.stride, self.plot.any_cell(), self.plot.random)
            self._walls, self.count = self._loops, self.plot.size - 1
        return self.advance(maxsize)
