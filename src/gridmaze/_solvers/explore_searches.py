"""The searches behind `explore`. They treat every side that is not known to be a wall as open.

Cells are indexes here, as in a Grid. A side is in doubt if it has not been sensed.

New walls keep cutting the routes that were found. To search again at every cut would take time that
grows faster than the number of moves. So in a large maze the mouse takes some steps between two
searches, and in the meantime it uses what is left of the old route.
"""

from collections.abc import Callable, Collection, Sequence
from heapq import heappop, heappush
from typing import TypeAlias

from .._geometry import HEADINGS, Heading, gaps_to_box
from .._grid import WAYS, Grid
from .._replay.sensed_walls import LIKELY_EXITS, UNKNOWN_SIDES, SensedWalls
from .support.searching import route_to

# It returns the best route from the start, or None, and the number of cells that it searched.
RouteFinder: TypeAlias = Callable[[], tuple[list[int] | None, int]]

# The pilot counts a step through a known side as 5, and through a side in doubt as 4, because the
# mouse may have to look there anyway. In contest mazes that saves about one step in forty.
_STEP_PRICE, _EXTRA_IF_IN_DOUBT = 5, -1
_SMALL_MAZE = 256  # In a maze of up to this many cells, as in a contest, no search has to wait.
_CELLS_PER_STEP = 8  # In a larger maze, each step pays for searching so many cells.


class SearchBudget:
    """How much searching the mouse can afford, counted in steps. Each step adds to it.

    It starts with one step for each cell. Where the walk is short, as in open ground, that is
    enough for most searches, and the mouse seldom follows an old route.
    """

    def __init__(self, grid: Grid) -> None:
        self._steps = cells = grid.rows * grid.cols
        self._is_limited = cells > _SMALL_MAZE

    def add_step(self) -> None:
        self._steps += 1

    def spend(self, cells_searched: int, route_length: int) -> None:
        work = cells_searched + 2 * route_length  # The route is traced back, and then it is stored.
        if self._is_limited:
            self._steps = max(self._steps, 0) - work // _CELLS_PER_STEP

    def allows_a_search(self) -> bool:
        return self._steps > 0


class _StepsBySides(dict[int, list[tuple[int, int]]]):
    """For what is known of a cell's sides: the offset and the extra price of each step out."""

    def __init__(self, offsets: Sequence[int], extra: int) -> None:
        self.offsets, self.extra = offsets, extra

    def __missing__(self, sides: int) -> list[tuple[int, int]]:
        ways, unknown = WAYS[LIKELY_EXITS[sides]], WAYS[UNKNOWN_SIDES[sides]]
        self[sides] = [(self.offsets[way], self.extra * (way in unknown)) for way in ways]
        return self[sides]


class _AdaptiveSearch:
    """Adaptive A*, for searches that are repeated to the same targets, or to some of them.

    To enter a cell costs its price, which is a multiple of `unit`, plus `extra` if the side is in
    doubt. A route never gets cheaper as more is sensed. So the costs that one search finds can be
    the estimates of the next.
    """

    def __init__(
        self, grid: Grid, sensed_walls: SensedWalls, prices: Sequence[int], extra: int, unit: int
    ) -> None:
        self.grid, self.sides, self.prices, self.unit = grid, sensed_walls.sides, prices, unit
        self.least_price = min(prices) + min(extra, 0)
        self.steps = _StepsBySides(grid.offsets, extra)
        self.targets: Collection[int] = ()

    def aim_at(self, targets: Collection[int]) -> None:
        """The caller may later remove cells from `targets`, but must not add any."""
        if not all(cell in self.targets for cell in targets):
            self.estimates: dict[int, int] = {}
            self.row_gaps, self.col_gaps = gaps_to_box(map(self.grid.cell, targets))
        self.targets = targets

    def search_from(self, source: int) -> tuple[list[int] | None, int]:
        """A cheapest route from `source` to a target, and the number of cells searched."""
        sides, prices, steps, estimates = self.sides, self.prices, self.steps, self.estimates
        targets, row_gaps, col_gaps = self.targets, self.row_gaps, self.col_gaps
        cost, stride = {source: 0}, self.grid.stride
        came_from: dict[int, int | None] = {source: None}
        done: set[int] = set()
        # The frontier has a list of cells for each total of cost and estimate. `totals` is a heap.
        frontier, totals = {0: [source]}, [0]
        while totals:
            cells = frontier[total := heappop(totals)]
            while cells:
                if (cell := cells.pop()) in done:
                    continue
                if cell in targets:
                    unit, whole = self.unit, cost[cell] // self.unit
                    estimates.update({each: (whole - cost[each] // unit) * unit for each in done})
                    return route_to(cell, came_from), len(done)
                done.add(cell)
                so_far = cost[cell]
                for offset, extra in steps[sides[cell]]:
                    other = cell + offset
                    new = so_far + prices[other] + extra
                    if other not in cost or new < cost[other]:
                        cost[other], came_from[other] = new, cell
                        new += estimates.get(other) or self.least_price * (
                            row_gaps[other // stride] + col_gaps[other % stride]
                        )
                        if new in frontier:
                            frontier[new].append(other)
                        else:
                            frontier[new] = [other]
                            heappush(totals, new)
            del frontier[total]
        return None, len(done)


class Pilot:
    """Leads the mouse to the nearest of some cells, and finds a new route when it meets a wall."""

    def __init__(self, grid: Grid, sensed_walls: SensedWalls) -> None:
        self._grid, self._sides = grid, sensed_walls.sides
        prices = bytes([_STEP_PRICE]) * len(grid.cells)
        self._search = _AdaptiveSearch(grid, sensed_walls, prices, _EXTRA_IF_IN_DOUBT, 1)
        # The keys are the cells that the mouse has still to enter, with the next one last.
        self._ahead: dict[int, None] = {}
        self._expected_at, self._budget = -1, SearchBudget(grid)

    def toward(self, targets: Collection[int], here: int) -> Heading | None:
        """The heading of the next step, or None if no target can be reached.

        Pass the same collection for as long as its cells are wanted. It may lose cells meanwhile.
        """
        self._budget.add_step()
        if here != self._expected_at:  # The mouse crashed, so it has still to enter that cell.
            self._ahead[self._expected_at] = None
        if targets is not self._search.targets:
            self._search.aim_at(targets)
            self._ahead.clear()
        if not self._ahead:
            self._find_route(here)
        elif self._next_direction(here) not in WAYS[LIKELY_EXITS[self._sides[here]]]:
            has_detour = not self._budget.allows_a_search() and self._find_detour(here)
            if not has_detour:
                self._find_route(here)
        if not self._ahead:
            return None
        heading = HEADINGS[self._next_direction(here)]
        self._expected_at, _ = self._ahead.popitem()
        return heading

    def _next_direction(self, here: int) -> int:
        return self._grid.offsets.index(next(reversed(self._ahead)) - here)

    def _find_route(self, here: int) -> None:
        route, cells_searched = self._search.search_from(here)
        self._ahead = dict.fromkeys(reversed(route[1:]) if route else ())
        self._budget.spend(cells_searched, len(self._ahead))

    def _find_detour(self, here: int) -> bool:
        """Lead to the nearest cell ahead on the old route. Return False if none can be reached."""
        ahead, came_from = self._ahead, dict[int, int | None]({here: None})
        for cell in (queue := [here]):
            if cell in ahead:
                while cell in ahead:
                    ahead.popitem()
                ahead.update(dict.fromkeys(reversed(route_to(cell, came_from)[1:])))
                return True
            for offset, _ in self._search.steps[self._sides[cell]]:
                if (other := cell + offset) not in came_from:
                    came_from[other] = cell
                    queue.append(other)
        return False


def cheapest_route_finder(grid: Grid, sensed_walls: SensedWalls, start: int) -> RouteFinder:
    """It finds a route of least cost. Of those, it takes one with the fewest sides in doubt."""
    # Prices are whole numbers, so that no rounding error can hide a cheaper route. A side in doubt
    # adds 1, and a route has fewer than `unit` sides. Each denominator is a power of two.
    unit = len(grid.cells)
    ratios = {cost: cost.as_integer_ratio() for cost in set(grid.costs or [1.0])}
    scale = unit * max(denominator for _, denominator in ratios.values())
    price_of = {cost: top * scale // bottom for cost, (top, bottom) in ratios.items()}
    prices = [price_of[cost] for cost in grid.costs] if grid.costs else [unit] * len(grid.cells)
    search = _AdaptiveSearch(grid, sensed_walls, prices, 1, unit)
    search.aim_at(set(map(grid.index, grid.goals)))
    return lambda: search.search_from(start)
