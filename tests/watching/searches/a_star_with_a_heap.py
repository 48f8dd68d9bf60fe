"""A* with heapq and tuples."""

import heapq

from gridmaze import trace

maze = [
    [0, 0, 0, 0, 0, 0, 0, 0, 0],
    [0, 0, 0, 0, 1, 1, 0, 0, 0],
    [0, 0, 0, 0, 0, 1, 0, 1, 0],
    [0, 0, 1, 1, 1, 1, 0, 1, 0],
    [0, 0, 0, 0, 0, 0, 0, 1, 0],
    [0, 0, 0, 0, 0, 1, 0, 0, 0],
]


def estimate(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def a_star(maze, start, goal):
    heap = [(estimate(start, goal), 0, start)]
    cost, came_from, closed = {start: 0}, {}, set()
    while heap:
        _, g, current = heapq.heappop(heap)
        if current == goal:
            route = [current]
            while current in came_from:
                current = came_from[current]
                route.insert(0, current)
            return route
        closed.add(current)
        for step in (0, 1), (1, 0), (0, -1), (-1, 0):
            near = current[0] + step[0], current[1] + step[1]
            if not (0 <= near[0] < 6 and 0 <= near[1] < 9) or maze[near[0]][near[1]] == 1:
                continue
            if g + 1 < cost.get(near, float("inf")):
                cost[near], came_from[near] = g + 1, current
                heapq.heappush(heap, (g + 1 + estimate(near, goal), g + 1, near))
    return None


with trace(maze) as replay:
    print(a_star(maze, (2, 1), (3, 8)))
