"""A generator of mazes, which is also a Python generator."""

import random

from gridmaze import trace

random.seed(4)
grid = [[1] * 11 for _ in range(7)]


def carve(grid):
    stack = [(1, 1)]
    grid[1][1] = 0
    while stack:
        r, c = stack[-1]
        ways = [(0, 2), (2, 0), (0, -2), (-2, 0)]
        random.shuffle(ways)
        options = [(r + a, c + b) for a, b in ways if 0 < r + a < 7 and 0 < c + b < 11]
        options = [(row, col) for row, col in options if grid[row][col] == 1]
        if options:
            row, col = options[0]
            grid[(r + row) // 2][(c + col) // 2] = grid[row][col] = 0
            stack.append((row, col))
            yield row, col
        else:
            stack.pop()


with trace(grid) as replay:
    print(sum(1 for _ in carve(grid)), grid)
