"""`generate` and `carve`: two ways to drive the same algorithms."""

from collections.abc import Callable, Iterator
from itertools import chain, islice
from sys import maxsize
from typing import Self

from attrs import frozen

from .._checks import as_count, as_number, one_of, seeded
from .._geometry import HEADINGS, Cell, Heading
from .._grid import EAST_WALL, OPEN, SOUTH_WALL, Grid, check_size, pad
from .._kernels import growth
from .._maze import Maze
from .._render.drawable import Drawable
from .._render.layout import Page
from .._render.scene import carving_scene, counted
from .braiding import open_dead_ends
from .dividing import division
from .growing import backtracker, growing_tree, hunt_and_kill, prim
from .merging import eller, kruskal
from .plot import Plot, Walls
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
_KERNELS = {"backtracker": growth.backtracker, "prim": growth.prim}


@frozen
class Change:
    """One step of a carving: the wall on one `side` of `cell` goes up (`wall` is true) or down.

    >>> next(carve(1, 2, algorithm="sidewinder"))
    Change(cell=Cell(row=0, col=0), side=Heading.EAST, wall=False)
    """

    cell: Cell
    side: Heading
    wall: bool


class Carving(Drawable, Iterator[Change]):
    """A maze being made, as `carve` returns it. Iterate it for each `Change`.

    >>> len(list(carve(3, 3)))
    8
    """

    def __init__(
        self, rows: int, cols: int, algorithm: str, seed: int | str | None, braid: float
    ) -> None:
        rows, cols = as_count(rows, "rows", least=1), as_count(cols, "cols", least=1)
        check_size(rows, cols)
        make = one_of(algorithm, ALGORITHMS, "algorithm")
        self._name, self._plot = algorithm, Plot(rows, cols, seeded(seed))
        self._loops = self._braid(as_number(braid, "braid", 1))
        self._walls: Walls = chain(make(self._plot), self._loops)
        self._count = 0
        self._latest: tuple[int, ...] = ()
        east, south = (0, 0) if make is division else (EAST_WALL, SOUTH_WALL)
        upper, lowest = (
            bytes([byte | east] * (cols - 1) + [byte]) for byte in (OPEN | south, OPEN)
        )
        self._cells = bytearray(pad([upper] * (rows - 1) + [lowest], cols))

    def _braid(self, share: float) -> Walls:
        if share:
            yield from open_dead_ends(self._plot, self._grid().exits, share)

    def _grid(self) -> Grid:
        rows, cols = self._plot.rows, self._plot.cols
        goals = frozenset([Cell(rows - 1, cols - 1)])
        return Grid(rows, cols, bytes(self._cells), lined=True, start=Cell(0, 0), goals=goals)

    def __next__(self) -> Change:
        if not self.advance()._latest:
            raise StopIteration
        cell, other = self._latest
        bit = EAST_WALL if abs(other - cell) == 1 else SOUTH_WALL
        side = HEADINGS[self._plot.steps.index(other - cell)]
        place = Cell(*divmod(cell, self._plot.stride))
        return Change(place, side, bool(self._cells[min(cell, other)] & bit))

    def advance(self, n: int = 1) -> Self:
        """Make up to `n` more changes, and return the carving.

        >>> carve(3, 3).advance(5)
        <Carving backtracker 3x3: 5 changes>
        """
        cells, made = self._cells, 0
        for cell, other in islice(self._walls, min(as_count(n, "n"), maxsize)):
            made += 1
            if cell < other:
                cells[cell] ^= EAST_WALL if other - cell == 1 else SOUTH_WALL
            else:
                cells[other] ^= EAST_WALL if cell - other == 1 else SOUTH_WALL
        self._count += made
        if n:  # A carving that has run out has no latest change to show.
            self._latest = (cell, other) if made == n else ()
        return self

    def finish(self) -> Self:
        """Make all the remaining changes, and return the carving.

        >>> carve(3, 3, seed=1).finish().maze == generate(3, 3, seed=1)
        True
        """
        if not self._count and (kernel := _KERNELS.get(self._name)):
            plot, cells = self._plot, self._cells.copy()  # Ctrl-C must not leave it half carved.
            kernel(cells, plot.stride, plot.any_cell(), plot.random)
            self._cells, self._walls, self._count = cells, self._loops, plot.rows * plot.cols - 1
        return self.advance(maxsize)

    @property
    def maze(self) -> Maze:
        """The maze so far.

        >>> carve(2, 2).maze.neighbors((0, 0))
        []
        """
        return Maze._of(self._grid())

    def _page(self) -> Page:
        return Page([carving_scene(self._grid(), self._latest, self._name, self._count)])

    def __str__(self) -> str:
        return str(self.maze)

    def __repr__(self) -> str:
        size = f"{self._plot.rows}x{self._plot.cols}"
        return f"<Carving {self._name} {size}: {counted(self._count, 'change')}>"


def carve(
    rows: int,
    cols: int,
    *,
    algorithm: str = "backtracker",
    seed: int | str | None = None,
    braid: float = 0.0,
) -> Carving:
    """`generate`, one wall at a time. Nothing is carved until a change is asked for.

    >>> print(carve(2, 3, algorithm="sidewinder").advance(2))
    +---+---+---+
    | S         |
    +---+---+---+
    |   |   | G |
    +---+---+---+
    """
    return Carving(rows, cols, algorithm, seed, braid)


def generate(
    rows: int,
    cols: int,
    *,
    algorithm: str = "backtracker",
    seed: int | str | None = None,
    braid: float = 0.0,
) -> Maze:
    """A thin-wall maze from the top-left corner to the bottom-right.

    `algorithm` is backtracker, prim, kruskal, wilson, aldous_broder, eller, hunt_and_kill,
    growing_tree, sidewinder, binary_tree or division. One way leads between any two cells, unless
    `braid`, the share of dead ends to open, is above 0. A `seed` gives the same maze in every
    release and on every Python.

    >>> generate(10, 20, algorithm="prim", seed=7)
    <Maze 10x20, thin walls, start (0, 0), goal (9, 19)>
    """
    return Carving(rows, cols, algorithm, seed, braid).finish().maze
