"""The search for everything else: costs, several goals, and diagonals between thin walls."""

from array import array
from collections.abc import Collection
from heapq import heappop, heappush
from math import inf

from .._grid import Grid, shifted
from .steps import LENGTHS, SQRT2, Steps


def with_diagonals(grid: Grid) -> bytes:
    """Each cell's exits, with bits 4 to 7 for the diagonals that pass no wall or corner."""
    size = len(grid.cells)
    exits, ones = int.from_bytes(grid.exits), int.from_bytes(b"\1" * size)
    moves = exits
    for way in range(4):
        turned, there = (way + 1) % 4, shifted(exits, 8 * grid.offsets[4 + way])
        clear = exits >> way & exits >> turned & there >> (way ^ 2) & there >> (turned ^ 2)
        moves |= (clear & ones) << 4 + way
    return moves.to_bytes(size)


def _ways(grid: Grid, count: int) -> list[list[tuple[int, float, int]]]:
    ways = [(grid.offsets[way], LENGTHS[way], way) for way in range(count)]
    return [[way for way in ways if mask >> way[2] & 1] for mask in range(1 << count)]


def search(
    grid: Grid, moves: bytes, diagonal: bool, start: int, goals: Collection[int]
) -> Steps | None:
    """A*, estimating by the distance to the box around the goals at the least cost of any cell."""
    stride, costs, ways = grid.stride, grid.costs, _ways(grid, 8 if diagonal else 4)
    rows_left = _gaps(grid.rows, [goal // stride for goal in goals], grid.least_cost)
    cols_left = _gaps(grid.cols, [goal % stride for goal in goals], grid.least_cost)
    lesser = SQRT2 - 1 if diagonal else 1.0
    best = array("d", [inf]) * len(moves)
    entered_by, done = bytearray(len(moves)), bytearray(len(moves))
    best[start] = 0.0
    frontier = [(0.0, start)]
    while frontier:
        cell = heappop(frontier)[1]
        if done[cell]:
            continue
        if cell in goals:
            steps = bytearray()
            while cell != start:
                steps.append(entered_by[cell])
                cell -= grid.offsets[steps[-1]]
            return bytes(steps[::-1])
        done[cell] = True
        so_far = best[cell]
        for offset, length, way in ways[moves[cell]]:
            if not done[other := cell + offset]:
                cost = so_far + (length * costs[other] if costs else length)
                if cost < best[other]:
                    best[other], entered_by[other] = cost, way
                    down, across = rows_left[other // stride], cols_left[other % stride]
                    left = down + across * lesser if down > across else across + down * lesser
                    heappush(frontier, (cost + left, other))
    return None


def _gaps(count: int, targets: list[int], cost: float) -> list[float]:
    low, high = min(targets), max(targets)
    return [cost * max(low - at, 0, at - high) for at in range(count)]


def spread(grid: Grid, source: int, weighted: bool) -> tuple["array[int]", "array[float]"]:
    """The cells that can be reached, nearest first, and the distance to each (or infinity)."""
    exits, costs, ways = grid.exits, grid.costs, _ways(grid, 4)
    order, best = array("I", [source]), array("d", [inf]) * len(exits)
    best[source] = 0.0
    # A cell costs the same from every side, so the first way into it is the cheapest.
    if costs is None or not weighted:
        for cell in order:
            further = best[cell] + 1.0
            for offset, _, _ in ways[exits[cell]]:
                if best[other := cell + offset] == inf:
                    best[other] = further
                    order.append(other)
        return order, best
    frontier = [(0.0, order.pop())]
    while frontier:
        so_far, cell = heappop(frontier)
        order.append(cell)
        for offset, _, _ in ways[exits[cell]]:
            if best[other := cell + offset] == inf:
                best[other] = cost = so_far + costs[other]
                heappush(frontier, (cost, other))
    return order, best
