"""A breadth-first search that never writes. It keeps a set of the cells that it has seen."""

from collections import deque

from gridmaze import watch

maze = watch([[0, 0, 0, 1, 0], [1, 1, 0, 1, 0], [0, 0, 0, 0, 0], [0, 1, 1, 1, 0]])
queue = deque([(0, 0, 0)])
seen = {(0, 0)}
while queue:
    r, c, steps = queue.popleft()
    if (r, c) == (3, 4):
        print(steps, "steps")
        break
    for a, b in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
        if 0 <= a < len(maze) and 0 <= b < len(maze[0]) and maze[a][b] == 0 and (a, b) not in seen:
            seen.add((a, b))
            queue.append((a, b, steps + 1))
