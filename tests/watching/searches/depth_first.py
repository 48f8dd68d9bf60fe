"""A depth-first search in which 2 is wall. It prints the whole grid at every step."""

from gridmaze import trace

grid = [
    [1, 0, 2, 0, 0, 0, 0, 0, 0, 0],
    [0, 0, 0, 2, 0, 0, 2, 0, 0, 0],
    [0, 0, 0, 0, 2, 0, 0, 2, 2, 0],
    [0, 0, 0, 0, 2, 0, 2, 0, 0, 0],
    [0, 0, 0, 0, 2, 0, 0, 0, 0, 2],
    [2, 2, 2, 0, 0, 2, 0, 2, 0, 0],
    [0, 0, 0, 0, 0, 2, 0, 2, 0, 2],
    [0, 0, 0, 0, 0, 0, 0, 2, 0, 0],
    [0, 0, 0, 0, 0, 0, 0, 2, 2, 0],
    [0, 0, 0, 0, 0, 0, 0, 0, 2, 0],
    [0, 0, 0, 0, 0, 0, 0, 0, 2, 0],
]
found = False


def show(x, y):
    for i in range(11):
        line = ""
        for j in range(10):
            line += str(grid[i][j])
        print(line)
    print("at", x, y)


def walk(x, y):
    global found
    grid[x][y] = 1
    show(x, y)
    if x == 10 and y == 9:
        found = True
    for a, b in (x, y + 1), (x + 1, y), (x - 1, y), (x, y - 1):
        if not found and 0 <= a < 11 and 0 <= b < 10 and grid[a][b] == 0:
            walk(a, b)
    if not found:
        grid[x][y] = 3


with trace(grid) as replay:
    walk(0, 0)
print(found)
