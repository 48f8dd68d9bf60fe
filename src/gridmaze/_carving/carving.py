"""`generate` and `carve`: two ways to drive the same algorithms."""

from collections.abc import Callable, Iterable, Iterator
from sys import maxsize
from typing import Self

from attrs import frozen

from .._checks import Seed, as_count
from .._errors import MazeError
from .._geometry import HEADINGS, Cell, Heading
from .._grid import Grid, thin_wall
from .._maze import Maze
from .._render.drawable import Drawable
from .._render.scene import counted
from .._render.timeline import Timeline
from .work import Recipe, Work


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

    Its picture plays the changes so far, and shows what the algorithm has in mind.

    >>> len(list(carve(3, 3)))
    8
    """

    def __init__(self, recipe: Recipe) -> None:
        self._recipe, self._count = recipe, 0
        self._intact: Work | None = None

    @property
    def _work(self) -> Work:
        """The work so far. If Ctrl-C spoilt it, it is done again from the seed."""
        if self._intact is None:
            self._intact = Work(self._recipe).advance(self._count)
        return self._intact

    def _do(self, job: Callable[[Work], Work]) -> Self:
        work, self._intact = self._work, None
        self._count, self._intact = job(work).count, work
        return self

    def __next__(self) -> Change:
        work = self.advance()._work
        if not work.latest:
            raise StopIteration
        cell, other = work.latest
        holder, bit = thin_wall(cell, other)
        side = HEADINGS[work.plot.steps.index(other - cell)]
        return Change(Cell(*divmod(cell, work.plot.stride)), side, bool(work.cells[holder] & bit))

    def advance(self, n: int = 1) -> Self:
        """Make up to `n` more changes, and return the carving.

        >>> carve(3, 3).advance(5)
        <Carving backtracker 3x3: 5 changes>
        """
        count = min(as_count(n, "n"), maxsize)
        return self._do(lambda work: work.advance(count))

    def finish(self) -> Self:
        """Make all the remaining changes, and return the carving.

        >>> carve(3, 3, seed=1).finish().maze == generate(3, 3, seed=1)
        True
        """
        return self._do(Work.finish)

    @property
    def maze(self) -> Maze:
        """The maze so far.

        >>> carve(2, 2).maze.neighbors((0, 0))
        []
        """
        return Maze._of(self._work.grid())

    def _timelines(self) -> list[Timeline]:
        from .timeline import CarvingTimeline

        return [CarvingTimeline(self._work)]

    def __reduce__(self) -> tuple[object, ...]:
        return Carving, (self._recipe,), {"_count": self._count}

    def __str__(self) -> str:
        return str(self.maze)

    def __repr__(self) -> str:
        size = f"{self._recipe.rows}x{self._recipe.cols}"
        return f"<Carving {self._recipe.algorithm} {size}: {counted(self._count, 'change')}>"


def _grid_of(mask: Maze | Iterable[Iterable[object]] | None) -> Grid | None:
    if mask is None or isinstance(mask, Maze):
        return mask._grid if mask else None
    try:
        return Maze(mask)._grid
    except MazeError as error:
        raise MazeError(f"mask must be a Maze, or rows for one: {error}") from None


def carve(
    rows: int,
    cols: int,
    *,
    algorithm: str = "backtracker",
    seed: Seed = None,
    braid: float = 0.0,
    mask: Maze | Iterable[Iterable[object]] | None = None,
) -> Carving:
    """`generate`, one wall at a time. Nothing is carved until a change is asked for.

    >>> print(carve(2, 3, algorithm="sidewinder").advance(2))
    +---+---+---+
    | S         |
    +---+---+---+
    |   |   | G |
    +---+---+---+
    """
    return Carving(Recipe.checked(rows, cols, algorithm, seed, braid, _grid_of(mask)))


def generate(
    rows: int,
    cols: int,
    *,
    algorithm: str = "backtracker",
    seed: Seed = None,
    braid: float = 0.0,
    mask: Maze | Iterable[Iterable[object]] | None = None,
) -> Maze:
    """A thin-wall maze from the top-left corner to the bottom-right.

    `algorithm` is one of `CARVERS`. One way leads between any two cells, unless `braid`, the share
    of dead ends to open, is above 0. A `seed` gives the same maze in every release and on every
    Python.

    `mask` is a maze, or rows for one, of any size: stretched to fit, its solid cells stay solid.
    Each region becomes a maze, and the ends are the first and last cells of the largest. eller,
    sidewinder, binary_tree and division take no mask.

    >>> generate(10, 20, algorithm="prim", seed=7)
    <Maze 10x20, thin walls, start (0, 0), goal (9, 19)>
    """
    return Maze._of(
        Work(Recipe.checked(rows, cols, algorithm, seed, braid, _grid_of(mask))).finish().grid()
    )
