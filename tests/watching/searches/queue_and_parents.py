"""Breadth-first search with a deque and a dict of parents."""

from collections import deque

from gridmaze import trace

maze = [
    [0, 0, 0, 1, 0, 0, 0, 0],
    [0, 1, 0, 1, 0, 1, 1, 0],
    [0, 1, 0, 0, 0, 0, 1, 0],
    [0, 1, 1, 1, 1, 0, 1, 0],
    [0, 0, 0, 0, 1, 0, 0, 0],
]
DIRECTIONS = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def bfs(maze, start, goal):
    queue = deque([start])
    parent = {start: None}
    while queue:
        r, c = queue.popleft()
        if (r, c) == goal:
            break
        for dr, dc in DIRECTIONS:
            nr, nc = r + dr, c + dc
            if 0 <= nr < 5 and 0 <= nc < 8 and maze[nr][nc] == 0 and (nr, nc) not in parent:
                parent[(nr, nc)] = (r, c)
                queue.append((nr, nc))
    path, cell = [], goal
    while cell is not None:
        path.append(cell)
        cell = parent[cell]
    return path[::-1]


with trace(maze) as replay:
    path = bfs(maze, (0, 0), (4, 7))
print(path)
