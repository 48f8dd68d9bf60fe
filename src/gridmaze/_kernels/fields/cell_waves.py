"""Four-way fields that are found one cell at a time, in waves of cells with the same value."""

from array import array
from collections.abc import Collection, Iterator
from heapq import heapify, heappop, heappush
from math import inf

from ..._grid import Grid, offsets_by_exits
from .field import LostCostError


class StepCounts:
    """A field in four bytes for each cell: the steps to the cell plus one, or 0 if unreached."""

    def __init__(self, counts: "array[int]") -> None:
        self.counts = counts

    def __getitem__(self, index: int) -> float:
        return count - 1.0 if (count := self.counts[index]) else inf

    def __iter__(self) -> Iterator[float]:
        return (count - 1.0 if count else inf for count in self.counts)


def count_steps(grid: Grid, ends: Collection[int], limit: float) -> StepCounts:
    """A breadth-first search on tiles without costs. The four steps are written out for speed."""
    free, counts, stride = list(grid.cells), array("I", [0]) * len(grid.cells), grid.stride
    for cell in (wave := list(ends)):
        free[cell] = 0
    for count in range(1, int(min(limit, len(free))) + 2):
        previous, wave = wave, []
        for cell in previous:
            counts[cell] = count
            if free[other := cell + 1]:
                free[other] = 0
                wave.append(other)
            if free[other := cell - 1]:
                free[other] = 0
                wave.append(other)
            if free[other := cell + stride]:
                free[other] = 0
                wave.append(other)
            if free[other := cell - stride]:
                free[other] = 0
                wave.append(other)
        if not wave:
            break
    return StepCounts(counts)


def add_costs(
    grid: Grid, ends: Collection[int], toward: bool, limit: float, until: int
) -> "array[float]":
    """Dijkstra's algorithm. A cell costs the same from every side, so the first way in is best."""
    exits, costs, values = grid.open_sides, grid.costs, array("d", [inf]) * len(grid.cells)
    best = memoryview(values).cast("B").cast("d")  # An array is faster to write through this.
    offsets = offsets_by_exits(grid.stride)
    waves: dict[float, list[int]] = {}  # The cells whose neighbours are reached at each total.
    for end in ends:
        best[end] = 0.0
        waves.setdefault(costs[end] if costs and toward else 0.0, []).append(end)
    heapify(totals := list(waves))
    while totals and totals[0] <= limit and best[until] == inf:
        for cell in waves.pop(total := heappop(totals)):
            for offset in offsets[exits[cell]]:
                if best[other := cell + offset] == inf:
                    later = total + costs[other] if costs else total + 1.0
                    best[other] = total if toward else later
                    if later in waves:
                        waves[later].append(other)
                    elif later == total:
                        raise LostCostError
                    else:
                        waves[later] = [other]
                        heappush(totals, later)
    return values
