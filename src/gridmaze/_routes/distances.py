"""Distance fields: the least cost between some cells and all the others."""

from array import array
from collections.abc import Iterator
from functools import cached_property
from math import inf
from typing import SupportsFloat

from .._checks import as_cell, as_instance
from .._errors import MazeError
from .._geometry import Cell, CellLike, CellsLike
from .._grid import Grid
from .._kernels.fields.field import Field, on_field
from .._kernels.windows import windows
from .._maze import Maze
from .._record.notes import ByCell
from .._steps import Diagonal, as_diagonal
from .query import Query, some_cells


class Distances(ByCell[float]):
    """What `distances` returns: a mapping from each cell on the field to its cost, nearest first.

    >>> distances(Maze(["S.#G"]))
    <distances from (0, 0) to 2 cells, at most 1>
    """

    def __init__(self, grid: Grid, ends: list[Cell], toward: bool, query: Query) -> None:
        self._grid, self._ends, self._toward = grid, ends, toward
        self._parts = [
            (window, Field(query.ground(window), window.indices(ends), toward, query.max_cost))
            for window in windows(grid, ends, query.max_cost)
        ]

    def __getitem__(self, key: tuple[int, int]) -> float:
        if (at := self._grid.find(key)) >= 0:
            for window, field in self._parts:
                place = at if window.grid is self._grid else window.index_of(self._grid.cell(at))
                if place >= 0 and (value := field[place]) < inf:
                    return value
        raise KeyError(key)

    @cached_property
    def _order(self) -> "array[int]":
        indices, costs = array("I"), array("d")
        for window, field in self._parts:
            values = field.values()
            reached = array("I", on_field(values))
            costs.extend(map(values.__getitem__, reached))
            is_whole = window.grid is self._grid
            indices.extend(
                reached if is_whole else map(self._grid.index, map(window.cell, reached))
            )
        return array(
            "I", map(indices.__getitem__, sorted(range(len(costs)), key=costs.__getitem__))
        )

    def __iter__(self) -> Iterator[Cell]:
        return map(self._grid.cell, self._order)

    def __len__(self) -> int:
        return len(self._order)

    def __bool__(self) -> bool:
        return True  # The ends are always on it, so there is no need to count.

    def downhill(self, cell: CellLike) -> Cell | None:
        """The neighbour one step nearer on a cheapest way; `None` at an end, or off the field.

        >>> distances(Maze(["S.G"]), to=(0, 2)).downhill((0, 0))
        Cell(row=0, col=1)
        """
        cell = as_cell(cell, "cell")
        for window, field in self._parts:
            if (at := window.index_of(cell)) >= 0 and field[at] < inf:
                way = field.downhill(at)
                return None if way is None else window.cell(at + window.grid.offsets[way])
        return None

    def to_rows(self) -> list[list[float]]:
        """The costs as lists, in the maze's shape, with `inf` off the field.

        >>> distances(Maze(["S.#G"])).to_rows()
        [[0.0, 1.0, inf, inf]]
        """
        rows = [[inf] * self._grid.cols for _ in range(self._grid.rows)]
        for (grid, top, left), field in self._parts:
            values = field.values()
            for row, span in enumerate(grid.row_slices(), top):
                rows[row][left : left + grid.cols] = values[span]
        return rows

    def __repr__(self) -> str:
        ends = tuple(self._ends[0]) if len(self._ends) == 1 else f"{len(self._ends):,} cells"
        ways = f"to {ends} from" if self._toward else f"from {ends} to"
        furthest = self[self._grid.cell(self._order[-1])]
        return f"<distances {ways} {len(self):,} cells, at most {furthest:,.6g}>"


def distances(
    maze: Maze,
    source: CellsLike | None = None,
    *,
    to: CellsLike | None = None,
    diagonal: Diagonal = False,
    max_cost: SupportsFloat | None = None,
    avoid: CellsLike = (),
) -> Distances:
    """The least cost from `source`, by default the start, to each cell that can be reached.

    With `to`, it is the cost of going from each cell to there instead. Either may be one cell or
    several, of which the nearest counts. The other options are those of `shortest_path`; a cell
    beyond `max_cost` is off the field.

    >>> dict(distances(Maze(["S.#G"])))
    {Cell(row=0, col=0): 0.0, Cell(row=0, col=1): 1.0}
    >>> distances(Maze(["S..G"], costs=[[1, 1, 5, 2]]), to=(0, 3), max_cost=7).to_rows()
    [[inf, 7.0, 2.0, 0.0]]
    """
    grid = as_instance(maze, Maze, "maze")._grid
    if to is None:
        ends = [maze.start] if source is None else some_cells(grid, source, "source")
    elif source is None:
        ends = some_cells(grid, to, "to")
    else:
        raise MazeError("pass source or to, not both; for the way between two, use shortest_path")
    query = Query.checked(grid, as_diagonal(diagonal), max_cost, avoid)
    return Distances(grid, ends, to is not None, query)
