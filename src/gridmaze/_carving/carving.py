"""`generate` and `carve`: two ways to run the same algorithms."""

from collections.abc import Callable, Iterable, Iterator
from sys import maxsize
from typing import TYPE_CHECKING, Self

from attrs import frozen

from .._base.checks import Seed, as_count
from .._errors import MazeError, counted
from .._geometry import HEADINGS, Cell, Heading
from .._grid import Grid, side_between
from .._maze import Maze
from .._model.steps import refuse_links
from .._render.drawable import Drawable, missing_attribute
from .._render.scene.timeline import Timeline
from .state import CarvingState, Recipe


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

    Its picture plays the changes so far, and marks the cells that the algorithm is working on.

    >>> len(list(carve(3, 3)))
    8
    """

    def __init__(self, recipe: Recipe) -> None:
        self._recipe, self._count = recipe, 0
        self._saved_state: CarvingState | None = None

    @property
    def _state(self) -> CarvingState:
        """The current state. If Ctrl-C interrupted the last one, it is rebuilt from the seed."""
        if self._saved_state is None:
            self._saved_state = CarvingState(self._recipe).advance(self._count)
        return self._saved_state

    def _update(self, change: Callable[[CarvingState], CarvingState]) -> Self:
        """Change the state. If `change` raises an exception, the half-changed state is dropped."""
        state, self._saved_state = self._state, None
        self._count, self._saved_state = change(state).count, state
        return self

    def __next__(self) -> Change:
        state = self.advance()._state
        if not state.last_change:
            raise StopIteration
        cell, other = state.last_change
        holder, bit = side_between(cell, other)
        grid = state.carving_grid
        side = HEADINGS[grid.steps.index(other - cell)]
        return Change(Cell(*divmod(cell, grid.stride)), side, bool(state.cells[holder] & bit))

    def advance(self, n: int = 1) -> Self:
        """Make up to `n` more changes, and return the carving.

        >>> carve(3, 3).advance(5)
        <Carving backtracker 3x3: 5 changes>
        """
        count = min(as_count(n, "n"), maxsize)
        return self._update(lambda state: state.advance(count))

    def finish(self) -> Self:
        """Make all the remaining changes, and return the carving.

        >>> carve(3, 3, seed=1).finish().maze == generate(3, 3, seed=1)
        True
        """
        return self._update(CarvingState.finish)

    @property
    def maze(self) -> Maze:
        """The maze so far.

        >>> carve(2, 2).maze.neighbors((0, 0))
        []
        """
        return Maze._of(self._state.grid())

    def _timelines(self) -> list[Timeline]:
        from .carving_scenes import CarvingTimeline

        return [CarvingTimeline(self._state)]

    if not TYPE_CHECKING:
        __getattr__ = missing_attribute

    def __reduce__(self) -> tuple[object, ...]:
        return Carving, (self._recipe,), {"_count": self._count}

    def __str__(self) -> str:
        return str(self.maze)

    def __repr__(self) -> str:
        size = f"{self._recipe.rows}x{self._recipe.cols}"
        return f"<Carving {self._recipe.algorithm} {size}: {counted(self._count, 'change')}>"


def _mask_grid(mask: Maze | Iterable[Iterable[object]] | None) -> Grid | None:
    if mask is None:
        return None
    if isinstance(mask, Maze):
        refuse_links(mask._grid, "mask=", "pass the maze as it was before the links were added")
        return mask._grid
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
    return Carving(Recipe.checked(rows, cols, algorithm, seed, braid, _mask_grid(mask)))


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

    `algorithm` is one of `CARVERS`. There is exactly one way between any two cells, unless `braid`
    is above 0. `braid` is the share of dead ends to open, from 0 to 1. A `seed` gives the same maze
    in every release and on every Python.

    `mask` gives the maze a shape. It is a maze with no links, or rows for one, of any size. It is
    stretched to fit, and its solid cells stay solid. Each region of open cells becomes a maze. The
    start and the goal are the first and last cells of the largest region. The algorithms eller,
    sidewinder, binary_tree and division take no mask.

    >>> generate(10, 20, algorithm="prim", seed=7)
    <Maze 10x20, thin walls, start (0, 0), goal (9, 19)>
    """
    recipe = Recipe.checked(rows, cols, algorithm, seed, braid, _mask_grid(mask))
    return Maze._of(CarvingState(recipe).finish().grid())
