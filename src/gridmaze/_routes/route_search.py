"""One query for a route: the limit on its cost, and where it ends if no goal can be reached."""

from collections.abc import Collection, Iterable
from math import inf

from .._geometry import Cell
from .._grid import OPEN, Grid
from .._kernels import directions
from .._kernels.closest import nearest, rings
from .._kernels.fields.field import on_field
from .._kernels.finder import Finder, Found, find_field
from .._kernels.windows import windows
from .query import Query

_FEWEST_CELLS_TO_TRY = 50


class RouteSearch:
    """Routes from one start. `finder` is a Router's, which may already know the maze."""

    def __init__(self, grid: Grid, start: Cell, query: Query, finder: Finder | None) -> None:
        self._grid, self._start, self._limit = grid, start, query.limit
        ((self._window, _),) = windows(grid, [start], query.limit.longest_way)
        self._rules, self._origin = query.rules_in(self._window), self._window.index_of(start)
        self._finder = finder.under(self._rules) if finder else Finder(self._rules)

    def to(self, goals: Iterable[Cell]) -> Found | None:
        """The cheapest route to any of some open cells, if it is within the limit."""
        return self._to_indices(self._window.indices(goals))

    def _to_indices(self, goals: frozenset[int]) -> Found | None:
        found = self._finder.route(self._origin, goals) if goals else None
        if found and (most := self._limit.with_rounding) < inf:
            cost = directions.cost(self._grid, self._start, found[0], self._rules.diagonal_cost)
            return found if cost <= most else None
        return found

    def closest_to(self, goals: Collection[Cell]) -> Found | None:
        """The route to the reachable cell that is nearest to a goal."""
        if found := self._by_trying_nearest_first(goals):
            return found
        field = find_field(self._rules, {self._origin: 0.0}, False, self._limit)
        reached = list(map(self._window.cell, on_field(field.values())))
        return self.to(nearest(self._grid, reached, goals, self._diagonal_length()))

    def _diagonal_length(self) -> float:
        """How far it is to the cell across a corner, if there are no walls or costs."""
        return directions.exact_length(self._rules.diagonal_cost) if self._rules.diagonal else 2.0

    def _by_trying_nearest_first(self, goals: Collection[Cell]) -> Found | None:
        """Try the goals, then the cells next to them, and so on. The first route found is the best.

        This is quick if the goal is in a wall or a small closed room. Otherwise it gives up, before
        it has taken as long as it takes to find all the cells that can be reached.
        """
        grid, size = self._grid, len(self._window.grid.cells)
        # Time is measured in cells of the rings. A route or a cell of a room takes longer.
        cells_left = size // 4 + _FEWEST_CELLS_TO_TRY
        unreachable: set[int] = set()
        for ring in rings(grid, goals, self._diagonal_length()):
            open_cells = [grid.cell(at) for at in ring if grid.cells[at] & OPEN]
            if choices := self._window.indices(open_cells) - unreachable:
                if found := self._to_indices(choices):
                    return found
                if (room := self._closed_room(choices, most=cells_left // 8)) is None:
                    return None
                unreachable |= room
                cells_left -= size // 16 + len(room)
            if (cells_left := cells_left - len(ring)) < 0:
                break
        return None

    def _closed_room(self, cells: frozenset[int], most: int) -> set[int] | None:
        """The cells that lead to these. It is None if there are too many, or the start is one."""
        room = set(cells)
        for at in (queue := list(cells)):
            for _, source in self._rules.predecessors(at):
                if source == self._origin or len(room) > most:
                    return None
                if source not in room and source not in self._rules.avoid:
                    room.add(source)
                    queue.append(source)
        return room
