"""Fields that are found a cell at a time.

With `toward`, a field holds the cost of going to the ends, so a step is paid for by the cell that
it spreads from. Each may stop at `limit`, or once it has a value for the cell `until`.
"""

from array import array
from collections.abc import Collection, Iterator, Sequence
from heapq import heapify, heappop, heappush
from math import inf

from ..._grid import WAYS, Bytes, Grid
from ..directions import priced_ways


class StepCounts(Sequence[float]):
    """Four bytes a cell: one more than its steps, or 0."""

    def __init__(self, counts: "array[int]") -> None:
        self.counts = counts

    def __len__(self) -> int:
        return len(self.counts)

    def __getitem__(self, index: int) -> float:  # type: ignore[override]
        return count - 1.0 if (count := self.counts[index]) else inf

    def __iter__(self) -> Iterator[float]:
        return (count - 1.0 if count else inf for count in self.counts)


def rings(grid: Grid, ends: Collection[int], limit: float) -> StepCounts:
    """Tiles at unit cost: breadth-first, with the four directions spelled out."""
    free, counts, stride = list(grid.cells), array("I", [0]) * len(grid.cells), grid.stride
    for cell in (ring := list(ends)):
        free[cell] = 0
    for count in range(1, int(min(limit, len(free))) + 2):
        inner, ring = ring, []
        for cell in inner:
            counts[cell] = count
            if free[other := cell + 1]:
                free[other] = 0
                ring.append(other)
            if free[other := cell - 1]:
                free[other] = 0
                ring.append(other)
            if free[other := cell + stride]:
                free[other] = 0
                ring.append(other)
            if free[other := cell - stride]:
                free[other] = 0
                ring.append(other)
        if not ring:
            break
    return StepCounts(counts)


def four_ways(
    grid: Grid, ends: Collection[int], toward: bool, limit: float, until: int
) -> Sequence[float]:
    """A cell costs the same from every side, so the first way into it is the cheapest."""
    exits, costs, best = grid.open_sides, grid.costs, array("d", [inf]) * len(grid.cells)
    onward = [[grid.offsets[way] for way in ways] for ways in WAYS]
    due: dict[float, list[int]] = {}  # Cells that spread at one time share a place in the heap.
    for end in ends:
        best[end] = 0.0
        due.setdefault(costs[end] if costs and toward else 0.0, []).append(end)
    heapify(times := list(due))
    while times and times[0] <= limit and best[until] == inf:
        for cell in due.pop(now := heappop(times)):
            for offset in onward[exits[cell]]:
                if best[other := cell + offset] == inf:
                    later = now + costs[other] if costs else now + 1.0
                    best[other] = now if toward else later
                    if later in due:
                        due[later].append(other)
                    else:
                        due[later] = [other]
                        heappush(times, later)
    return best


def eight_ways(
    grid: Grid, moves: Bytes, ends: Collection[int], toward: bool, limit: float
) -> Sequence[float]:
    """Dijkstra's algorithm."""
    costs, best, ways = grid.costs, array("d", [inf]) * len(moves), priced_ways(grid.stride)
    for end in ends:
        best[end] = 0.0
    due, times = {0.0: list(ends)}, [0.0]
    while times and times[0] <= limit:
        for cell in due.pop(now := heappop(times)):
            if best[cell] < now:
                continue
            for offset, length, _ in ways[moves[cell]]:
                other = cell + offset
                later = now + (length * costs[cell if toward else other] if costs else length)
                if later < best[other]:
                    best[other] = later
                    if later in due:
                        due[later].append(other)
                    else:
                        due[later] = [other]
                        heappush(times, later)
    return best
