"""Dijkstra's algorithm on a NumPy array of costs, with arrays for visited and for distances."""

from heapq import heappop, heappush

import numpy as np

from gridmaze import trace

costs = np.array([[1, 1, 6, 3, 7, 5], [1, 3, 8, 1, 3, 7], [2, 1, 3, 6, 5, 1], [3, 6, 9, 4, 9, 3]])


def lowest_total(costs):
    visited = np.zeros(costs.shape, dtype=bool)
    dist = np.full(costs.shape, np.inf)
    dist[0, 0] = 0
    heap = [(0, 0, 0)]
    while heap:
        total, r, c = heappop(heap)
        if visited[r, c]:
            continue
        visited[r][c] = True
        for nr, nc in (r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1):
            if 0 <= nr < 4 and 0 <= nc < 6 and total + costs[nr, nc] < dist[nr, nc]:
                dist[nr, nc] = total + costs[nr, nc]
                heappush(heap, (total + costs[nr, nc], nr, nc))
    return dist[-1, -1]


with trace(costs) as replay:
    print(lowest_total(costs))
