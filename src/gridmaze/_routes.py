"""Shortest ways, found without yielding moves."""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from math import inf
from typing import overload

from . import _text
from ._checks import as_cell, as_cells, as_instance
from ._errors import MazeError
from ._geometry import Cell, CellLike, CellsLike
from ._grid import Grid
from ._maze import Maze, goals_to_reach
from ._render.drawable import Drawable
from ._render.film import Film
from ._render.scene import counted, route_scene
from ._routing import steps, weighted
from ._routing.finder import Finder


class Route(Drawable, Sequence[Cell]):
    """A shortest way: its cells in order, both ends included. A value that never changes.

    Two routes are equal if their cells and costs are.

    >>> route = shortest_path(Maze(["S.#", "#.G"]))
    >>> route.steps, route[1]
    (3, Cell(row=0, col=1))
    """

    def __init__(
        self, grid: Grid, start: Cell, directions: bytes, cells: list[Cell] | None = None
    ) -> None:
        self._grid, self._start, self._directions, self._cells = grid, start, directions, cells

    @property
    def steps(self) -> int:
        """The number of steps: one fewer than the cells.

        >>> shortest_path(Maze(["S.G"])).steps
        2
        """
        return len(self._directions)

    @property
    def cost(self) -> float:
        """The summed cost of the cells entered, times sqrt(2) for those entered diagonally.

        >>> shortest_path(Maze(["S.G"], costs=[[1, 5, 1]])).cost
        6.0
        """
        return steps.cost(self._grid, self._start, self._directions)

    def __len__(self) -> int:
        return len(self._directions) + 1

    def __iter__(self) -> Iterator[Cell]:
        return iter(self._cells or steps.cells_along(self._start, self._directions))

    @overload
    def __getitem__(self, key: int) -> Cell: ...
    @overload
    def __getitem__(self, key: slice) -> list[Cell]: ...
    def __getitem__(self, key: int | slice) -> Cell | list[Cell]:
        self._cells = self._cells or list(self)
        return self._cells[key]

    def __str__(self) -> str:
        """The maze as text, with `*` on the route between its own `S` and `G`.

        >>> print(shortest_path(Maze(["S.#", "#.G"])))
        S*#
        #*G
        """
        grid, path = self._drawn()
        return _text.draw(grid, dict.fromkeys(path, "*") | _text.end_marks(grid))

    def _drawn(self) -> tuple[Grid, list[int]]:
        path = list(steps.indices(self._grid, self._start, self._directions))
        return self._grid.with_ends(self._start, self._grid.cell(path[-1])), path

    def _films(self) -> list[Film]:
        return [Film(route_scene(*self._drawn(), self.cost))]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Route):
            return NotImplemented
        same_way = (self._start, self._directions) == (other._start, other._directions)
        return same_way and self.cost == other.cost

    def __hash__(self) -> int:
        return hash((self._start, self._directions))

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickle, (self._grid, *self._start, zlib.compress(self._directions))

    def __repr__(self) -> str:
        (last,) = self._drawn()[0].goals
        ends = f"{tuple(self._start)} to {tuple(last)}"
        return f"<Route {ends}: {counted(self.steps, 'step')}, cost {self.cost:,.6g}>"


def _unpickle(grid: Grid, row: int, col: int, directions: bytes) -> Route:
    return Route(grid, Cell(row, col), zlib.decompress(directions))


def shortest_path(
    maze: Maze,
    start: CellLike | None = None,
    goal: CellsLike | None = None,
    *,
    diagonal: bool = False,
    closest: bool = False,
) -> Route | None:
    """The cheapest route from `start` to any `goal`, by default the maze's own; `None` if none.

    A diagonal step costs sqrt(2) times the cell entered, and never cuts a corner. With `closest`,
    a goal may be walled off or solid, and the route ends at the reachable cell that would be
    nearest to one if there were no walls. Which of several equal routes comes back is repeatable,
    but may change between releases.

    >>> shortest_path(Maze(["S..", "..G"]), diagonal=True)
    <Route (0, 0) to (1, 2): 2 steps, cost 2.41421>
    >>> print(shortest_path(Maze(["S#G"])))
    None
    """
    finder = Finder(as_instance(maze, Maze, "maze")._grid, diagonal, many=False)
    return _route(maze, finder, start, goal, closest)


class Router:
    """Many queries on one maze. It learns the maze as it goes; threads may share it.

    >>> router = Router(Maze(["S..", "..G"]))
    >>> [router.route((0, 0), goal).steps for goal in [(0, 1), (1, 1)]]
    [1, 2]
    """

    def __init__(self, maze: Maze, *, diagonal: bool = False) -> None:
        self._maze = as_instance(maze, Maze, "maze")
        self._finder = Finder(maze._grid, diagonal, many=True)

    def route(self, start: CellLike, goal: CellsLike, *, closest: bool = False) -> Route | None:
        """As `shortest_path`, on this maze.

        >>> Router(Maze(["S.G"])).route((0, 2), (0, 0))
        <Route (0, 2) to (0, 0): 2 steps, cost 2>
        """
        return _route(self._maze, self._finder, start, goal, closest)

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickle_router, (self._maze, self._finder.diagonal)

    def __repr__(self) -> str:
        return f"<Router for {self._maze!r}{', diagonal' if self._finder.diagonal else ''}>"


def _unpickle_router(maze: Maze, diagonal: bool) -> Router:
    return Router(maze, diagonal=diagonal)


def _route(maze: Maze, finder: Finder, start: object, goal: object, closest: bool) -> Route | None:
    grid = maze._grid
    first = maze.start if start is None else grid.open_cell(start, "start")
    check = grid.inside if closest else grid.open_cell
    given = goals_to_reach(maze) if goal is None else as_cells(goal, "goal")
    goals = {check(cell, "goal") for cell in given}
    if not goals:
        raise MazeError("goal is empty; pass a cell, or a collection with at least one")
    origin, targets = grid.index(first), {grid.index(cell) for cell in goals if grid.is_open(cell)}
    found = finder.route(origin, targets) if targets else None
    if found is None and closest:
        found = finder.route(origin, finder.closest(origin, goals))
    return None if found is None else Route(grid, first, *found)


class _Distances(Mapping[tuple[int, int], float]):
    def __init__(self, grid: Grid, source: Cell) -> None:
        self._grid = grid
        self._order, self._values = weighted.spread(grid, grid.index(source), weighted=True)

    def __getitem__(self, key: tuple[int, int]) -> float:
        try:
            cell = as_cell(key, "cell")
        except MazeError:
            raise KeyError(key) from None
        if not self._grid.contains(cell) or self._values[self._grid.index(cell)] == inf:
            raise KeyError(key)
        return self._values[self._grid.index(cell)]

    def __iter__(self) -> Iterator[Cell]:
        return map(self._grid.cell, self._order)

    def __len__(self) -> int:
        return len(self._order)

    def __repr__(self) -> str:
        source, furthest = self._grid.cell(self._order[0]), self._values[self._order[-1]]
        return f"<distances from {tuple(source)} to {len(self):,} cells, at most {furthest:,.6g}>"


def distances(maze: Maze, source: CellLike | None = None) -> Mapping[tuple[int, int], float]:
    """The least cost from `source`, by default the start, to each reachable cell, nearest first.

    >>> dict(distances(Maze(["S.#G"])))
    {Cell(row=0, col=0): 0.0, Cell(row=0, col=1): 1.0}
    """
    grid = as_instance(maze, Maze, "maze")._grid
    return _Distances(grid, maze.start if source is None else grid.open_cell(source, "source"))
