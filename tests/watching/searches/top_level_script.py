"""A script that is all top-level code, with strings for cells and a table of parents."""

from gridmaze import trace

maze = [[0, 0, 1, 0, 0, 0], [1, 0, 1, 0, 1, 0], [0, 0, 0, 0, 1, 0], [0, 1, 1, 0, 0, 0]]

with trace(maze) as replay:
    stack = [[0, 0]]
    visited = {"0,0"}
    before = [[None] * 6 for _ in range(4)]
    while stack:
        i, j = stack.pop()
        for di, dj in (0, 1), (1, 0), (0, -1), (-1, 0):
            if 0 <= i + di < 4 and 0 <= j + dj < 6 and maze[i + di][j + dj] == 0:
                if f"{i + di},{j + dj}" in visited:
                    continue
                visited.add(f"{i + di},{j + dj}")
                before[i + di][j + dj] = (i, j)
                stack.append([i + di, j + dj])
    print(len(visited))
