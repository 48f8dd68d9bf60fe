"""A* with queue.PriorityQueue, and scores that are first filled with infinity."""

from queue import PriorityQueue

from gridmaze import trace

rows = ["..W.....", ".WW.WWW.", "....W...", "WW.WW.W.", "......W."]


def solve(rows, start, goal):
    g_score = {(r, c): float("inf") for r in range(5) for c in range(8)}
    g_score[start] = 0
    frontier, came_from, count = PriorityQueue(), {}, 0
    frontier.put((0, count, start))
    while not frontier.empty():
        row, col = here = frontier.get()[2]
        if here == goal:
            return g_score[goal]
        for r, c in (row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1):
            if (r, c) in g_score and rows[r][c] != "W" and g_score[here] + 1 < g_score[r, c]:
                g_score[r, c], came_from[r, c] = g_score[here] + 1, here
                count += 1
                frontier.put((g_score[r, c] + abs(r - goal[0]) + abs(c - goal[1]), count, (r, c)))
    return None


with trace(rows) as replay:
    print(solve(rows, (0, 0), (4, 7)))
