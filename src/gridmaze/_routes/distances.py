"""Distance fields: the least cost between some cells and all the others."""

from array import array
from collections.abc import ItemsView, Iterator, Mapping, ValuesView
from functools import cached_property
from importlib import import_module
from itertools import repeat
from math import inf
from typing import Any, SupportsFloat

from .._base.checks import as_cell
from .._errors import MazeError, counted
from .._geometry import ByCell, Cell, CellLike, CellsLike
from .._grid import Grid
from .._kernels.fields.field import Field, on_field
from .._kernels.finder import find_field
from .._kernels.windows import Window
from .._maze import Maze, as_maze
from .._model.steps import Diagonal
from .field_ends import checked_ends, ends_by_window, initial_values, refuse_unused_numbers
from .query import Query, checked_rules


class Distances(ByCell[float]):
    """What `distances` returns: a mapping from each cell on the field to its cost, nearest first.

    >>> distances(Maze(["S.#G"]))
    <distances from (0, 0) to 2 cells, at most 1>
    """

    def __init__(
        self, grid: Grid, ends: list[Cell], values: list[float] | None, toward: bool, query: Query
    ) -> None:
        self._grid, self._ends, self._toward = grid, ends, toward
        self._parts = [
            (window, find_field(query.rules_in(window), initial, toward, query.limit))
            for window, initial in ends_by_window(grid, ends, values, query.limit)
        ]
        self._parts_by_row: dict[int, list[tuple[Window, Field]]] = {}

    def _parts_across(self, row: int) -> list[tuple[Window, Field]]:
        """The parts whose windows cross a row. A look-up need not try the others."""
        if len(self._parts) == 1:
            return self._parts
        if row not in self._parts_by_row:
            self._parts_by_row[row] = [
                (window, field)
                for window, field in self._parts
                if 0 <= row - window.top < window.grid.rows
            ]
        return self._parts_by_row[row]

    def __getitem__(self, key: tuple[int, int]) -> float:
        if (at := self._grid.find(key)) >= 0:
            parts = self._parts  # Most fields have one part, and this saves them a call.
            if len(parts) > 1:
                parts = self._parts_across(at // self._grid.stride)
            for window, field in parts:
                place = at if window.grid is self._grid else window.index_of(self._grid.cell(at))
                if place >= 0 and (value := field.value(place)) < inf:
                    return value
        raise KeyError(key)

    @cached_property
    def _nearest_first(self) -> "tuple[array[int], array[float]]":
        """The indices of the cells on the field, and their values."""
        values: list[float] | dict[int, float]
        if len(self._parts) == 1 and self._parts[0][0].grid is self._grid:
            values = self._parts[0][1].values().tolist()
            order = sorted(on_field(values), key=values.__getitem__)
        else:
            values = {}
            for window, field in self._parts:
                found = field.values()
                values |= {self._grid.index(window.cell(at)): found[at] for at in on_field(found)}
            order = sorted(values, key=values.__getitem__)
        return array("I", order), array("d", [values[at] for at in order])

    def __iter__(self) -> Iterator[Cell]:
        # For speed, no Python code runs for each cell.
        pairs = map(divmod, self._nearest_first[0], repeat(self._grid.stride))
        return map(tuple.__new__, repeat(Cell), pairs)

    def values(self) -> ValuesView[float]:
        """The costs, nearest first.

        >>> list(distances(Maze(["S.#G"])).values())
        [0.0, 1.0]
        """
        return _Values(self)

    def items(self) -> ItemsView[Cell, float]:
        """Each cell with its cost, nearest first. This is faster than looking up each cell.

        >>> list(distances(Maze(["S#G"])).items())
        [(Cell(row=0, col=0), 0.0)]
        """
        return _Items(self)

    def __len__(self) -> int:
        return len(self._nearest_first[0])

    def __bool__(self) -> bool:
        return bool(self._parts)  # Each part has an end on it, so there is no need to count.

    def downhill(self, cell: CellLike) -> Cell | None:
        """The next cell on a cheapest route between `cell` and the nearest source or target.

        With `to=`, it is the cell to step to. It is `None` if `cell` is not on the field. It is
        also `None` for a source or a target, unless another one gives it less than its own
        `initial` value.

        >>> distances(Maze(["S.G"]), to=(0, 2)).downhill((0, 0))
        Cell(row=0, col=1)
        """
        cell = as_cell(cell, "cell")
        for window, field in self._parts_across(cell.row):
            if (at := window.index_of(cell)) >= 0 and field.value(at) < inf:
                nearer = field.downhill(at)
                return None if nearer is None else window.cell(nearer)
        return None

    def to_rows(self) -> list[list[float]]:
        """The costs as lists, in the maze's shape, with `inf` for cells that are not on the field.

        `numpy.asarray(field)` gives the same as an array.

        >>> distances(Maze(["S.#G"])).to_rows()
        [[0.0, 1.0, inf, inf]]
        """
        rows = [[inf] * self._grid.cols for _ in range(self._grid.rows)]
        for (grid, top, left), field in self._parts:
            values, cols = field.values(), slice(left, left + grid.cols)
            for row, span in enumerate(grid.row_slices(), top):
                if len(self._parts) == 1:
                    rows[row][cols] = values[span]
                else:  # Windows may overlap.
                    rows[row][cols] = map(min, rows[row][cols], values[span])
        return rows

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        if copy is False:
            raise MazeError("an array of a field is always a copy; leave out copy=False")
        return import_module("numpy").array(self.to_rows(), dtype)

    def __repr__(self) -> str:
        ends = tuple(self._ends[0]) if len(self._ends) == 1 else f"{len(self._ends):,} cells"
        ways = f"to {ends} from" if self._toward else f"from {ends} to"
        if not self:
            return f"<distances {ways} 0 cells>"
        furthest = self._nearest_first[1][-1]
        return f"<distances {ways} {counted(len(self), 'cell')}, at most {furthest:,.6g}>"


class _Values(ValuesView[float]):
    """This view and the next read the sorted values, and so need not look up each cell."""

    _mapping: Distances

    def __iter__(self) -> Iterator[float]:
        return iter(self._mapping._nearest_first[1])


class _Items(ItemsView[Cell, float]):
    _mapping: Distances

    def __iter__(self) -> Iterator[tuple[Cell, float]]:
        return zip(iter(self._mapping), self._mapping.values(), strict=True)


def distances(
    maze: Maze,
    source: CellsLike | None = None,
    *,
    to: CellsLike | None = None,
    initial: Mapping[Any, SupportsFloat] | None = None,
    diagonal: Diagonal = False,
    diagonal_cost: SupportsFloat | None = None,
    max_cost: SupportsFloat | None = None,
    avoid: CellsLike = (),
) -> Distances:
    """The least cost from `source`, by default the start, to each cell that can be reached.

    With `to`, it is the cost of going from each cell to there instead. Either may be one cell or
    several, and then the nearest counts. The other options are those of `shortest_path`. A cell
    that costs more than `max_cost` is left out.

    `initial` maps some of the sources or targets to the values with which they begin. The others
    begin at 0. A cell's value is then the least that any of them gives it: that one's initial
    value, plus the cost of the way. Initial values may be negative, and so may `max_cost` then.

    >>> dict(distances(Maze(["S.#G"])))
    {Cell(row=0, col=0): 0.0, Cell(row=0, col=1): 1.0}
    >>> distances(Maze(["S..G"], costs=[[1, 1, 5, 2]]), to=(0, 3), max_cost=7).to_rows()
    [[inf, 7.0, 2.0, 0.0]]
    >>> distances(Maze(["....."]), to=[(0, 0), (0, 4)], initial={(0, 4): -3}).to_rows()
    [[0.0, 0.0, -1.0, -2.0, -3.0]]
    """
    grid = as_maze(maze)._grid
    if source is not None and to is not None:
        raise MazeError("pass source or to, not both; for the way between two, use shortest_path")
    given, what = (source, "source") if to is None else (to, "to")
    ends = [maze.start] if given is None else checked_ends(grid, given, what)
    values = lowest = None
    if initial is not None:
        values = initial_values(ends, initial, what)
        lowest = min(values)
    elif isinstance(given, Mapping):
        refuse_unused_numbers(given, what)
    query = Query.checked(checked_rules(grid, diagonal, diagonal_cost), max_cost, avoid, lowest)
    return Distances(grid, ends, values, to is not None, query)
