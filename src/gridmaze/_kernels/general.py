"""The search for everything else: costs, and diagonals past thin walls or round corners."""

from array import array
from collections.abc import Collection
from heapq import heappop, heappush
from math import inf

from .._geometry import gaps_to_box
from .._grid import Bytes, Grid
from .._steps import StepRules
from .directions import SQRT2, Directions, step_table


def search(
    grid: Grid, moves: Bytes, diagonal: bool, start: int, goals: Collection[int]
) -> Directions | None:
    """A*, estimating by the distance to the box around the goals at the least cost of any cell."""
    stride, costs, ways, least = grid.stride, grid.costs, step_table(grid.stride), grid.least_cost
    rows_left, cols_left = gaps_to_box(map(grid.cell, goals))
    lesser = SQRT2 - 1 if diagonal else 1.0
    best = array("d", [inf]) * len(moves)
    entered_by, done = bytearray(len(moves)), bytearray(len(moves))
    best[start] = 0.0
    frontier = [(0.0, 0.0, start)]
    while frontier:
        cell = heappop(frontier)[2]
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
                    heappush(frontier, (cost + least * left, left, other))
    return None


def field(
    rules: StepRules, ends: Collection[int], toward: bool, limit: float
) -> "tuple[array[float], array[int]]":
    """Dijkstra's algorithm."""
    grid, moves = rules.grid, rules.moves(ends)
    costs, best, ways = grid.costs, array("d", [inf]) * len(moves), step_table(grid.stride)
    arrivals = array("h" if grid.stride < 2**14 else "i", [0]) * len(moves)
    for end in ends:
        best[end] = 0.0
    waves, totals = {0.0: list(ends)}, [0.0]
    while totals and totals[0] <= limit:
        for cell in waves.pop(total := heappop(totals)):
            if best[cell] < total:
                continue
            for offset, length, _ in ways[moves[cell]]:
                other = cell + offset
                later = total + (length * costs[cell if toward else other] if costs else length)
                if later < best[other]:
                    best[other], arrivals[other] = later, offset
                    if later in waves:
                        waves[later].append(other)
                    else:
                        waves[later] = [other]
                        heappush(totals, later)
    return best, arrivals
