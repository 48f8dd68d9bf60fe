"""The search for any query: with diagonal steps, any costs, cells to avoid, and links.

A field is found by Dijkstra's algorithm. A route is found by A* or, if there is no useful estimate,
by searching from both ends. The start of a route must not be one of its goals.

Cells wait in bands, and only the bands need a heap. No step costs less than the cheapest cell, so
the cells in a band of totals that wide cannot improve one another, and may be taken in any order.
In A*, a band holds the cells whose estimates of the whole route are exactly equal.
"""

from array import array
from collections import defaultdict, deque
from collections.abc import Collection, Iterator, Mapping, Sequence
from heapq import heappop, heappush
from itertools import chain
from math import frexp, inf

from .._grid import Grid
from .._model.steps import StepRules, is_plain
from .directions import Directions
from .graph import Graph

_FORWARD, _BACKWARD = 1, 2  # These mark which of two searches a cell belongs to.


def field(
    rules: StepRules, ends: Mapping[int, float], toward: bool, limit: float
) -> "tuple[array[float], array[int]]":
    """Each cell's value, and the offset to it from its neighbour nearer the ends.

    Each end begins with its own value. It keeps that, and the offset 0, unless a way from another
    end gives less. An avoided end always keeps it, so that no way passes through that cell.
    """
    largest = max(map(abs, ends.values()))
    graph = Graph(rules, rules.diagonal_cost, ends, may_enter_ends=False, largest_total=largest)
    search = _Search(graph, toward, bytearray(len(graph.exits)))
    for _ in search.run(ends, limit=limit):
        pass
    return search.totals, search.arrivals


def route_by_estimate(graph: Graph, start: int, goals: Collection[int]) -> Directions | None:
    """A*, from the goals. No link may make a route shorter than the direct line."""
    finished = bytearray(len(graph.exits))
    finished[start] = _FORWARD
    search = _Search(graph, True, finished)
    for _ in search.run(_first_totals(graph, goals), aim=start):
        pass
    return graph.rules.directions(_way_back(search.arrivals, start)) if search.has_met else None


def route_from_both_ends(graph: Graph, start: int, goals: Collection[int]) -> Directions | None:
    """Two searches take turns until they meet, or until one has nowhere left to go."""
    finished = bytearray(len(graph.exits))
    forward, backward = _Search(graph, False, finished), _Search(graph, True, finished)
    runs = forward.run({start: 0.0}), backward.run(_first_totals(graph, goals))
    for _ in zip(*runs, strict=False):
        pass
    if not (forward.has_met or backward.has_met):
        return None

    def totals_through(cell: int) -> tuple[float, float]:
        """The second item decides only where one total is so large that it hides the other."""
        one, other = forward.totals[cell], backward.totals[cell]
        return one + other, min(one, other)

    # The best route may miss the cell where they met, but it passes a cell that is waiting.
    middle = min(chain(*forward.bands.values(), *backward.bands.values()), key=totals_through)
    before, after = _way_back(forward.arrivals, middle), _way_back(backward.arrivals, middle)
    return graph.rules.directions(before[::-1] + after[1:])


def route_of_fewest_steps(graph: Graph, start: int, goals: Collection[int]) -> Directions | None:
    """Breadth-first from both ends. If all steps cost the same, this needs no totals."""
    exits, exceptions, table = graph.exits, graph.exceptions, graph.table
    marks, arrivals = bytearray(len(exits)), memoryview(_no_arrivals(graph.rules.grid))
    marks[start] = _FORWARD
    for goal in goals:
        marks[goal] = _BACKWARD
    waves = [[start], list(goals)]
    while all(waves):
        backward = len(waves[1]) < len(waves[0])
        mark, wave = _BACKWARD if backward else _FORWARD, []
        for cell in waves[backward]:
            if cell in exceptions:
                steps = graph.exceptional_steps(cell, backward)
            else:
                steps = table[exits[cell]]
            for offset, _ in steps:
                if marks[other := cell + offset] != mark:
                    if marks[other]:
                        cells = _way_back(arrivals, cell)[::-1] + _way_back(arrivals, other)
                        return graph.rules.directions(cells[::-1] if backward else cells)
                    marks[other], arrivals[other] = mark, offset
                    wave.append(other)
        waves[backward] = wave
    return None


def _first_totals(graph: Graph, goals: Collection[int]) -> dict[int, float]:
    """Every route pays for a goal. Taking that off keeps a huge cost from hiding the others."""
    costs = graph.rules.grid.costs
    return dict.fromkeys(goals, -min(map(costs.__getitem__, goals)) if costs else 0.0)


def _no_arrivals(grid: Grid) -> "array[int]":
    """Room for the offset of the step that reached each cell. It stays 0 where a search began."""
    fits_two_bytes = is_plain(grid) and grid.stride < 2**14
    return array("h" if fits_two_bytes else "i", [0]) * len(grid.cells)


def _way_back(arrivals: Sequence[int], cell: int) -> list[int]:
    cells = [cell]
    while offset := arrivals[cell]:
        cells.append(cell := cell - offset)
    return cells


class _Search:
    """A search from some ends. If it goes `backward`, it finds the costs of going to them."""

    def __init__(self, graph: Graph, backward: bool, finished: bytearray) -> None:
        self._graph, self._backward, self._finished = graph, backward, finished
        self.totals = array("d", [inf]) * len(finished)
        self.arrivals = _no_arrivals(graph.rules.grid)
        self.bands: defaultdict[float, list[int] | deque[int]] = defaultdict(list)
        self.has_met = False

    def run(self, ends: Mapping[int, float], limit: float = inf, aim: int = -1) -> Iterator[None]:
        """Pause after each band. Stop at a cell that the search from the other end has finished.

        `ends` gives the total with which each end begins. With a cell to `aim` at, this is A*.
        """
        graph, backward, finished, bands = self._graph, self._backward, self._finished, self.bands
        grid, exits, exceptions = graph.rules.grid, graph.exits, graph.exceptions
        table, worth_trying = graph.table, graph.worth_trying
        # An array is faster to write through a memoryview.
        totals, arrivals = memoryview(self.totals).cast("B").cast("d"), memoryview(self.arrivals)
        stride, costs, mark = grid.stride, grid.costs or (), _BACKWARD if backward else _FORWARD
        # A step costs what the cell that it enters does. Going backward, that is the current cell.
        current_pays, neighbor_pays = bool(costs) and backward, bool(costs) and not backward
        has_estimate, cost, least = aim >= 0, 1.0, grid.least_cost
        aim_row, aim_col = divmod(aim, stride)
        # What a diagonal step adds to the length of a straight one, or what a second step does.
        extra = graph.diagonal_length - 1 if graph.rules.diagonal else 1.0
        rounder = 0.0 if has_estimate else _rounder(least)  # A band's key is a total plus this.

        for end, total in ends.items():
            totals[end] = total
            if has_estimate:
                down, across = abs(end // stride - aim_row), abs(end % stride - aim_col)
                left = down + across * extra if down > across else across + down * extra
                bands[total + least * left].append(end)
            else:
                bands[total + rounder].append(end)
        keys = sorted(bands)
        while keys and keys[0] <= limit + rounder:
            band = bands[current_key := heappop(keys)]
            while band:
                if finished[cell := band.pop()]:
                    if finished[cell] == mark:
                        continue
                    band.append(cell)
                    self.has_met = True
                    return
                finished[cell], total = mark, totals[cell]
                if current_pays:
                    cost = costs[cell]
                if exceptions and cell in exceptions:
                    steps = graph.exceptional_steps(cell, backward)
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
                            if isinstance(band, list):  # A list is slow to add to at the front.
                                band = bands[current_key] = deque(band)
                            band.appendleft(other)
                            continue
                        if has_estimate:
                            down = abs(other // stride - aim_row)
                            across = abs(other % stride - aim_col)
                            left = down + across * extra if down > across else across + down * extra
                            key = later + least * left
                        else:
                            key = later + rounder
                        if not (waiting := bands[key]):
                            heappush(keys, key)
                        waiting.append(other)
            del bands[current_key]
            yield


def _rounder(least_cost: float) -> float:
    """A float so large that adding it rounds a total to a band no wider than the least cost.

    The width is a power of two, and a float has 52 bits after its first.
    """
    exponent = frexp(min(least_cost, 1e280))[1] - 1
    return 1.5 * 2.0 ** (exponent + 52)
