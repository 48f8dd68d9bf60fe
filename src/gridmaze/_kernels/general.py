"""The search for any query: with diagonal steps, any costs, cells to avoid, and links.

It is Dijkstra's algorithm, or A* if it is given an estimate. Two things make it faster:

- Cells wait in bands, and only the bands need a heap. No step costs less than the cheapest cell, so
  the cells in a band of totals that wide cannot improve one another, and may be taken in any order.
  With an estimate, a band holds the cells whose estimates of the whole route are exactly equal.
- A cell does not try the neighbours that the cell before it can reach at least as cheaply.
"""

from array import array
from collections.abc import Collection
from functools import cache, lru_cache
from heapq import heappop, heappush
from itertools import pairwise
from math import frexp, inf

from .._grid import Grid
from .._steps import StepRules
from .directions import EXACT_DIAGONAL, SQRT2, Directions

_CLOCKWISE = (0, 4, 1, 5, 2, 6, 3, 7)  # The eight directions, from north.


class Graph:
    """The steps that a search may take. `ends` may be entered even if they are to be avoided."""

    def __init__(self, rules: StepRules, ends: Collection[int] = ()) -> None:
        grid = rules.grid
        self._rules, self._closed = rules, rules.avoid.difference(ends)
        self._exits, self._exceptions = rules.usual_exits(), rules.exceptions(ends)
        # By the offset of the step that reached a cell: which of its exits are worth trying. In a
        # grid of one column two directions have the same offset, so the straight ones come last.
        self._worth_trying = {
            grid.offsets[arrival]: _worth_trying(arrival, not grid.thin, not grid.costs)
            for arrival in reversed(range(8 if rules.diagonal else 4))
        }
        self._worth_trying[0] = bytes(range(256))

    def field(
        self, ends: Collection[int], toward: bool, limit: float
    ) -> "tuple[array[float], array[int]]":
        """Each cell's value, and the offset to it from its neighbour nearer the ends."""
        return self._search(dict.fromkeys(ends, 0.0), toward, SQRT2, limit=limit)

    def route(self, start: int, goals: Collection[int], estimate: bool) -> Directions | None:
        """Search from the goals, so that the way back is already in walking order.

        Pass `estimate` only if no link makes a route from the start shorter than a direct line.
        """
        costs = self._rules.grid.costs
        # Every route pays for a goal. Taking that off first keeps a huge cost from hiding the rest.
        first_total = -min(map(costs.__getitem__, goals)) if costs else 0.0
        totals, arrivals = self._search(
            dict.fromkeys(goals, first_total), True, EXACT_DIAGONAL, start, estimate
        )
        if totals[start] == inf:
            return None
        cells = [at := start]
        while offset := arrivals[at]:
            cells.append(at := at - offset)
        return self._rules.directions(pairwise(cells))

    def _search(
        self,
        ends: dict[int, float],
        toward: bool,
        diagonal_length: float,
        until: int = -1,
        estimate: bool = False,
        limit: float = inf,
    ) -> "tuple[array[float], array[int]]":
        grid, exits, exceptions = self._rules.grid, self._exits, self._exceptions
        size, stride, costs = len(exits), grid.stride, grid.costs or ()
        table, worth_trying = _step_table(grid.offsets, diagonal_length), self._worth_trying
        totals, finished = array("d", [inf]) * size, bytearray(size)
        arrivals = array("i" if grid.links or stride >= 2**14 else "h", [0]) * size
        # A step costs what the cell that it enters does. Towards the ends, that is the current one.
        current_pays, neighbor_pays, cost = bool(costs) and toward, bool(costs) and not toward, 1.0
        rows, cols = _costs_in_line(grid, until) if estimate else ([], [])
        extra = diagonal_length - 1 if self._rules.diagonal else 1.0
        rounder = 0.0 if estimate else _rounder(grid.least_cost)

        bands = _Bands()
        for end, total in ends.items():
            totals[end] = total
            down, across = (rows[end // stride], cols[end % stride]) if estimate else (0.0, 0.0)
            bands[total + rounder + max(down, across) + min(down, across) * extra].append(end)
        keys, last_key = bands.heap, limit + rounder
        while keys and (key := heappop(keys)) <= last_key:
            band = bands[key]
            while band:
                if finished[cell := band.pop()]:
                    continue
                if cell == until:
                    return totals, arrivals
                finished[cell], total = True, totals[cell]
                if current_pays:
                    cost = costs[cell]
                if exceptions and cell in exceptions:
                    steps = self._exceptional_steps(cell, toward, diagonal_length)
                else:
                    steps = table[worth_trying[arrivals[cell]][exits[cell]]]
                for offset, length in steps:
                    other = cell + offset
                    later = total + length * (costs[other] if neighbor_pays else cost)
                    if later < totals[other]:
                        totals[other], arrivals[other] = later, offset
                        if later == total:
                            # The total is so large that the step's cost is lost in rounding. Such
                            # cells are taken in the order found, which gives the fewest steps.
                            band.insert(0, other)
                        elif estimate:
                            down, across = rows[other // stride], cols[other % stride]
                            left = down + across * extra if down > across else across + down * extra
                            bands[later + left].append(other)
                        else:
                            bands[later + rounder].append(other)
            del bands[key]
        return totals, arrivals

    def _exceptional_steps(
        self, cell: int, toward: bool, diagonal_length: float
    ) -> list[tuple[int, float]]:
        steps = self._rules.predecessors(cell) if toward else self._rules.successors(cell)
        return [
            (other - cell, 1.0 if direction < 4 else diagonal_length)
            for direction, other in steps
            if other not in self._closed
        ]


class _Bands(dict[float, list[int]]):
    """Lists of waiting cells. A new list's key is added to `heap`."""

    def __init__(self) -> None:
        self.heap: list[float] = []

    def __missing__(self, key: float) -> list[int]:
        heappush(self.heap, key)
        band = self[key] = []
        return band


def _rounder(least_cost: float) -> float:
    """A float so large that adding it rounds a total to a band no wider than the least cost.

    The width is a power of two, and a float has 52 bits after its first.
    """
    exponent = frexp(min(least_cost, 1e280))[1] - 1
    return 1.5 * 2.0 ** (exponent + 52)


def _costs_in_line(grid: Grid, cell: int) -> tuple[list[float], list[float]]:
    """The least that it can cost to go straight from a cell to each row, and to each column."""
    (row, col), least = grid.cell(cell), grid.least_cost
    rows = [least * abs(each - row) for each in range(grid.rows)]
    return rows, [least * abs(each - col) for each in range(grid.cols)]


@lru_cache(maxsize=16)
def _step_table(offsets: tuple[int, ...], diagonal_length: float) -> list[list[tuple[int, float]]]:
    """For each value of a cell's exits, the offset and the length of each step."""
    table: list[list[tuple[int, float]]] = [[]]
    for direction, offset in enumerate(offsets):
        step = offset, 1.0 if direction < 4 else diagonal_length
        table += [[*steps, step] for steps in table]
    return table


@cache
def _worth_trying(arrival: int, is_tiles: bool, is_without_costs: bool) -> bytes:
    """For each value of a cell's exits, those that are left after a step in one direction."""

    def turned(eighths: int) -> int:
        """The bit of the direction that is so many eighths of a turn clockwise from `arrival`."""
        return 1 << _CLOCKWISE[(_CLOCKWISE.index(arrival) + eighths) % 8]

    # On tiles, the cell before this one has a straight step to the two cells beside the way back.
    useless = turned(4) | (turned(3) | turned(-3) if is_tiles else 0)
    rules = []  # Without costs: if all of the first exits are open, the second ones are useless.
    for side in (1, -1) if is_tiles and is_without_costs else ():
        if arrival < 4:  # It is no longer to take the diagonal step first, from the cell before.
            rules.append((turned(3 * side) | turned(2 * side), turned(2 * side) | turned(side)))
        else:  # Two straight steps from the cell before are shorter than two diagonal ones.
            rules.append((turned(3 * side), turned(2 * side)))
    return bytes(
        exits & ~useless & ~sum(dropped for needed, dropped in rules if exits & needed == needed)
        for exits in range(256)
    )
