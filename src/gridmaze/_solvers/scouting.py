"""The tuned searches behind `explore`, on a sensed_walls that keeps gaining walls."""

from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import pairwise

from .._geometry import HEADINGS, Cell, Heading, gaps_to_box
from .._grid import WAYS, Grid
from .._record.sensed_walls import LIKELY_EXITS, UNKNOWN_SIDES, SensedWalls

# The mouse counts a step into the unknown as 4 and a known one as 5, since it may have to look
# there anyway. In contest mazes that saves about one step in forty.
_STEP, _CURIOSITY = 5, -1
# A step buys the right to search this many cells again. So on 16x16 the best route is found anew
# whenever it is cut, and a large maze still takes time in proportion to the steps.
_CELLS_A_STEP = 257


class _Onward(dict[int, list[tuple[int, int]]]):
    """By what is known of a cell's sides: the offset of each possible step, and its extra cost."""

    def __init__(self, offsets: Sequence[int], extra: int) -> None:
        self.offsets, self.extra = offsets, extra

    def __missing__(self, sides: int) -> list[tuple[int, int]]:
        ways, unknown = WAYS[LIKELY_EXITS[sides]], WAYS[UNKNOWN_SIDES[sides]]
        self[sides] = [(self.offsets[way], self.extra * (way in unknown)) for way in ways]
        return self[sides]


class _Search:
    """Adaptive A*, over and over to the same targets, or to fewer.

    Entering a cell has a price, a multiple of `unit`, plus `extra` through an unknown side. Routes
    only get dearer, so what one search shows of the cost to come is an estimate for the next.
    """

    def __init__(
        self, grid: Grid, sensed_walls: SensedWalls, prices: Sequence[int], extra: int, unit: int
    ):
        self.grid, self.sides, self.prices, self.unit = grid, sensed_walls.sides, prices, unit
        self.least_step = min(prices) + min(extra, 0)
        self.onward = _Onward(grid.offsets, extra)
        self.cells: frozenset[Cell] = frozenset()
        self.effort = 0

    def aim(self, cells: frozenset[Cell]) -> None:
        if not cells <= self.cells:
            self.learnt: dict[int, int] = {}
            self.down, self.across = gaps_to_box(cells)
        self.cells, self.targets = cells, set(map(self.grid.index, cells))

    def way_back(self, source: int) -> list[int] | None:
        """A cheapest route to a target, from that target back to `source`."""
        sides, prices, onward, learnt = self.sides, self.prices, self.onward, self.learnt
        targets, down, across, stride = self.targets, self.down, self.across, self.grid.stride
        cost, came_from = {source: 0}, {source: source}
        done: set[int] = set()
        levels, totals = {0: [source]}, [0]  # The frontier, by the estimate of the whole route.
        while totals:
            level = levels[total := heappop(totals)]
            while level:
                if (cell := level.pop()) in done:
                    continue
                if cell in targets:
                    unit, whole = self.unit, cost[cell] // self.unit
                    learnt.update({each: (whole - cost[each] // unit) * unit for each in done})
                    self.effort, way = len(done), [cell]
                    while way[-1] != source:
                        way.append(came_from[way[-1]])
                    return way
                done.add(cell)
                so_far = cost[cell]
                for offset, extra in onward[sides[cell]]:
                    other = cell + offset
                    new = so_far + prices[other] + extra
                    if other not in cost or new < cost[other]:
                        cost[other], came_from[other] = new, cell
                        new += learnt.get(other) or self.least_step * (
                            down[other // stride] + across[other % stride]
                        )
                        if new in levels:
                            levels[new].append(other)
                        else:
                            levels[new] = [other]
                            heappush(totals, new)
            del levels[total]
        return None


class Pilot:
    """Leads the mouse to the nearest of some cells, and plans again when a wall is in its way."""

    def __init__(self, grid: Grid, sensed_walls: SensedWalls) -> None:
        self.grid, self.sides = grid, sensed_walls.sides
        self.search = _Search(grid, sensed_walls, bytes([_STEP]) * len(grid.cells), _CURIOSITY, 1)
        self.way: list[int] = []  # From the target back to the mouse.

    def toward(self, targets: frozenset[Cell], position: Cell) -> Heading | None:
        here, way = self.grid.index(position), self.way
        if targets != self.search.cells:
            self.search.aim(targets)
            way = []
        if (
            len(way) < 2
            or way[-1] != here
            or self._direction(way) not in WAYS[LIKELY_EXITS[self.sides[here]]]
        ):
            way = self.way = self.search.way_back(here) or []
        if not way:
            return None
        heading = HEADINGS[self._direction(way)]
        way.pop()
        return heading

    def _direction(self, way: list[int]) -> int:
        return self.grid.offsets.index(way[-2] - way[-1])


class BestRoute:
    """The best route that there could be and, of equals, that with the fewest sides in doubt."""

    def __init__(self, grid: Grid, sensed_walls: SensedWalls) -> None:
        self.grid, self.sides, unit = grid, sensed_walls.sides, len(grid.cells)
        # Whole numbers, so that no rounding can hide a cheaper route. All doubts together
        # weigh less than one unit.
        ratios = {cost: cost.as_integer_ratio() for cost in set(grid.costs or [1.0])}
        scale = unit * max(below for _, below in ratios.values())  # Each is a power of two.
        price_of = {cost: above * scale // below for cost, (above, below) in ratios.items()}
        prices = list(map(price_of.__getitem__, grid.costs)) if grid.costs else [unit] * unit
        self.search = _Search(grid, sensed_walls, prices, 1, unit)
        self.search.aim(grid.goals)
        self.forget()

    def forget(self) -> None:
        self._doubts: list[tuple[int, int]] = []  # Each a cell, and a direction from it.
        self._cells: frozenset[Cell] = frozenset()
        self._patience, self.is_cut, self.is_proved = 0, True, False

    def doubts(self, position: Cell) -> frozenset[Cell] | None:
        """The cells beside its sides that are still unknown; None if there is no route at all."""
        self._patience -= 1
        if position in self._cells:
            sides = self.sides
            self.is_cut |= any(way not in WAYS[LIKELY_EXITS[sides[at]]] for at, way in self._doubts)
            self._keep(self._doubts)
        if self.is_cut and (self._patience < 0 or not self._cells):
            grid = self.grid
            if (route := self.search.way_back(grid.index(grid.start or position))) is None:
                return None
            self._patience, self.is_cut = self.search.effort // _CELLS_A_STEP, False
            unsure = (step for step in pairwise(route) if UNKNOWN_SIDES[self.sides[step[0]]])
            self._keep([(at, grid.offsets.index(other - at)) for at, other in unsure])
        self.is_proved = not self._cells
        return self._cells

    def _keep(self, sides: list[tuple[int, int]]) -> None:
        self._doubts = [
            (at, way) for at, way in sides if way in WAYS[UNKNOWN_SIDES[self.sides[at]]]
        ]
        offsets = self.grid.offsets
        ends = {at + offset for at, way in self._doubts for offset in (0, offsets[way])}
        self._cells = frozenset(map(self.grid.cell, ends))
