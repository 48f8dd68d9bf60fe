"""The cheapest route between two places."""

import zlib
from collections.abc import Iterator, Sequence
from math import inf
from typing import TYPE_CHECKING, SupportsFloat, overload

from .._base.checks import as_cell
from .._errors import MazeError, counted
from .._geometry import Cell, CellLike, CellsLike
from .._grid import OPEN, Grid
from .._kernels import directions
from .._kernels.finder import Finder
from .._maze import Maze, as_maze, goals_to_reach
from .._model import as_text
from .._model.steps import Diagonal
from .._render.drawable import Drawable, missing_attribute
from .._render.scene.scene import route_scene
from .._render.scene.timeline import Timeline
from .query import Query, checked_rules, some_cells
from .route_search import RouteSearch


class Route(Drawable, Sequence[Cell]):
    """A cheapest route: its cells in order, with both ends included. It never changes.

    Two routes are equal if their cells and costs are.

    >>> route = shortest_path(Maze(["S.#", "#.G"]))
    >>> route.steps, route[1]
    (3, Cell(row=0, col=1))
    """

    def __init__(
        self,
        grid: Grid,
        start: Cell,
        directions: bytes,
        cells: list[Cell] | None = None,
        max_cost: float = inf,
        diagonal_cost: float = directions.SQRT2,
    ) -> None:
        self._grid, self._start, self._directions, self._cells = grid, start, directions, cells
        self._max_cost = max_cost  # The sum of the costs may be above this, but only by rounding.
        self._diagonal_cost = diagonal_cost

    @property
    def steps(self) -> int:
        """The number of steps: one fewer than the cells.

        >>> shortest_path(Maze(["S.G"])).steps
        2
        """
        return len(self._directions)

    @property
    def cost(self) -> float:
        """The summed cost of the cells entered.

        A cell that is entered diagonally counts `diagonal_cost` times, which is sqrt(2) by default.

        >>> shortest_path(Maze(["S.G"], costs=[[1, 5, 1]])).cost
        6.0
        """
        return min(self._sum_of_costs(), self._max_cost)

    def _sum_of_costs(self) -> float:
        return directions.cost(self._grid, self._start, self._directions, self._diagonal_cost)

    def __len__(self) -> int:
        return len(self._directions) + 1

    def __iter__(self) -> Iterator[Cell]:
        return iter(self._cells or directions.cells(self._grid, self._start, self._directions))

    @overload
    def __getitem__(self, key: int) -> Cell: ...
    @overload
    def __getitem__(self, key: slice) -> list[Cell]: ...
    def __getitem__(self, key: int | slice) -> Cell | list[Cell]:
        self._cells = self._cells or list(self)
        return self._cells[key]

    def __contains__(self, value: object) -> bool:
        return super().__contains__(_comparable(value))

    def index(self, value: object, start: int = 0, stop: int | None = None) -> int:
        """Where a cell is on the route. It raises `ValueError` if the cell is not on it.

        >>> shortest_path(Maze(["S.G"])).index((0, 2))
        2
        """
        return super().index(_comparable(value), start, len(self) if stop is None else stop)

    def count(self, value: object) -> int:
        """How many times a cell is on the route, which is 0 or 1.

        >>> shortest_path(Maze(["S.G"])).count((0, 2))
        1
        """
        return super().count(_comparable(value))

    def __str__(self) -> str:
        """The maze as text, with `*` on the route between its own `S` and `G`.

        >>> print(shortest_path(Maze(["S.#", "#.G"])))
        S*#
        #*G
        """
        grid, path = self._drawn()
        return as_text.draw(grid, dict.fromkeys(path, "*") | as_text.end_marks(grid))

    def _drawn(self) -> tuple[Grid, list[int]]:
        path = list(directions.indices(self._grid, self._start, self._directions))
        return self._grid.with_ends(self._start, self._grid.cell(path[-1])), path

    def _timelines(self) -> list[Timeline]:
        return [Timeline(route_scene(*self._drawn(), self.cost))]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Route):
            return NotImplemented
        return list(self) == list(other) and self._sum_of_costs() == other._sum_of_costs()

    if not TYPE_CHECKING:
        __getattr__ = missing_attribute

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[object, ...]:
        packed = zlib.compress(self._directions)
        return _unpickle, (self._grid, *self._start, packed, self._max_cost, self._diagonal_cost)

    def __repr__(self) -> str:
        (last,) = self._drawn()[0].goals
        ends = f"{tuple(self._start)} to {tuple(last)}"
        return f"<Route {ends}: {counted(self.steps, 'step')}, cost {self.cost:,.6g}>"


def _comparable(value: object) -> object:
    """A value that can be compared with a Cell. A list or a NumPy array becomes one if it can."""
    try:
        return as_cell(value, "cell")
    except MazeError:
        return value if isinstance(value, tuple) else None


def _unpickle(
    grid: Grid, row: int, col: int, directions: bytes, max_cost: float, diagonal_cost: float
) -> Route:
    return Route(grid, Cell(row, col), zlib.decompress(directions), None, max_cost, diagonal_cost)


def shortest_path(
    maze: Maze,
    start: CellLike | None = None,
    goal: CellsLike | None = None,
    *,
    diagonal: Diagonal = False,
    diagonal_cost: SupportsFloat | None = None,
    closest: bool = False,
    max_cost: SupportsFloat | None = None,
    avoid: CellsLike = (),
) -> Route | None:
    """The cheapest route from `start` to any `goal`, or `None` if there is no route.

    The ends are the maze's own unless you give others. No route costs more than `max_cost`, and a
    small `max_cost` makes the search quick. A route never passes through a cell in `avoid`, but it
    may begin or end on one.

    A diagonal step costs `diagonal_cost` times the cost of the cell that it enters. That is a
    number from 1 to 2, and is sqrt(2) by default. There are two ways round the step's corner.
    `diagonal=True` needs both to be open, and `"cut"` needs one. With `"squeeze"`, only thin walls
    can block the step, and they must block both ways. At a corner, a cell in `avoid` counts as
    solid.

    With `closest=True` there is always a route, even to a goal that is solid or out of reach.
    It ends at the reachable cell that would be nearest to a goal if there were no walls or links.

    If several routes are equally good, you get the same one each time. A later release may give
    another.

    >>> shortest_path(Maze(["S..", "..G"]), diagonal=True)
    <Route (0, 0) to (1, 2): 2 steps, cost 2.41421>
    >>> shortest_path(Maze(["S..", "..G"]), diagonal=True, diagonal_cost=1).cost
    2.0
    >>> print(shortest_path(Maze(["S#G"])))
    None
    """
    rules = checked_rules(as_maze(maze)._grid, diagonal, diagonal_cost)
    return _route(maze, start, goal, closest, Query.checked(rules, max_cost, avoid))


class Router:
    """Finds many routes in one maze, and keeps what it learns about it. Threads may share it.

    >>> router = Router(Maze(["S..", "..G"]))
    >>> [router.route((0, 0), goal).steps for goal in [(0, 1), (1, 1)]]
    [1, 2]
    """

    def __init__(
        self, maze: Maze, *, diagonal: Diagonal = False, diagonal_cost: SupportsFloat | None = None
    ) -> None:
        self._maze = as_maze(maze)
        self._finder = Finder(checked_rules(maze._grid, diagonal, diagonal_cost), many=True)

    def route(
        self,
        start: CellLike | None = None,
        goal: CellsLike | None = None,
        *,
        closest: bool = False,
        max_cost: SupportsFloat | None = None,
        avoid: CellsLike = (),
    ) -> Route | None:
        """A route of least cost from `start` to a goal, or `None` if there is no way.

        The ends are the maze's own unless you give others. `closest`, `max_cost` and `avoid` mean
        what they do in `shortest_path`.

        >>> Router(Maze(["S.G"])).route((0, 2), (0, 0))
        <Route (0, 2) to (0, 0): 2 steps, cost 2>
        """
        query = Query.checked(self._finder.rules, max_cost, avoid)
        return _route(self._maze, start, goal, closest, query, self._finder)

    def __reduce__(self) -> tuple[object, ...]:
        rules = self._finder.rules
        cost = rules.diagonal_cost if rules.diagonal else None
        return _unpickle_router, (self._maze, rules.diagonal, cost)

    def __repr__(self) -> str:
        rules = self._finder.rules
        cost = (
            "" if rules.diagonal_cost == directions.SQRT2 else f" at cost {rules.diagonal_cost:g}"
        )
        return f"<Router for {self._maze!r}{', diagonal' if rules.diagonal else ''}{cost}>"


def _unpickle_router(maze: Maze, diagonal: Diagonal, diagonal_cost: float | None) -> Router:
    return Router(maze, diagonal=diagonal, diagonal_cost=diagonal_cost)


def _route(
    maze: Maze,
    start: object,
    goal: object,
    closest: bool,
    query: Query,
    finder: Finder | None = None,
) -> Route | None:
    grid = maze._grid
    first = maze.start if start is None else grid.open_cell(start, "start")
    given = goals_to_reach(maze) if goal is None else some_cells(grid.inside, goal, "goal")
    for cell in () if closest else given:
        if not grid.cells[grid.index(cell)] & OPEN:
            raise MazeError(
                f"goal {tuple(cell)} is inside a wall; pass an open cell, or closest=True to go "
                "as near to it as possible" + grid.hint_for(cell)
            )
    search = RouteSearch(grid, first, query, finder)
    found = search.closest_to(given) if closest else search.to(given)
    if found is None:
        return None
    return Route(grid, first, *found, query.limit.max_cost, query.rules.diagonal_cost)
