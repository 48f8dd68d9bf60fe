"""Breadth-first search in which each item of the queue is a whole path. 1 is open."""

from gridmaze import trace

grid = [
    [1, 1, 1, 0, 1, 1, 1],
    [1, 0, 1, 0, 1, 0, 1],
    [1, 0, 1, 1, 1, 0, 1],
    [1, 1, 0, 0, 1, 1, 1],
]


def neighbours(row, col):
    found = []
    for r, c in (row + 1, col), (row, col + 1), (row - 1, col), (row, col - 1):
        if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c]:
            found.append((r, c))
    return found


def shortest(start, end):
    queue = [[start]]
    seen = {start}
    while queue:
        path = queue.pop(0)
        if path[-1] == end:
            return path
        options = neighbours(*path[-1])
        for cell in options:
            if cell not in seen:
                seen.add(cell)
                queue.append([*path, cell])
    return None


with trace(grid) as replay:
    print(shortest((0, 0), (3, 6)))
