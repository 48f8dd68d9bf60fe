"""A generator that carves a grid of walls."""

import json
from random import Random

from gridmaze import watch

dice = Random(3)
grid = watch([[1] * 13 for _ in range(9)])


def carve(y, x):
    grid[y][x] = 0
    ways = [(0, 2), (2, 0), (0, -2), (-2, 0)]
    dice.shuffle(ways)
    for dy, dx in ways:
        if 0 < y + dy < 9 and 0 < x + dx < 13 and grid[y + dy][x + dx] == 1:
            grid[y + dy // 2][x + dx // 2] = 0
            carve(y + dy, x + dx)


carve(1, 1)
grid[1][0] = grid[-2][-1] = 0
print(json.dumps(grid))
