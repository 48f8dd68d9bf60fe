"""A grid of objects, which know their own neighbours and parents."""

from gridmaze import trace


class Spot:
    def __init__(self, row, col, sign):
        self.row, self.col, self.blocked = row, col, sign == "#"
        self.previous, self.neighbors = None, []


text = ["..#....", ".##.##.", "....#..", "#.#...#"]
grid = [[Spot(r, c, sign) for c, sign in enumerate(line)] for r, line in enumerate(text)]


def link(spot):
    for r, c in (1, 0), (0, 1), (-1, 0), (0, -1):
        if 0 <= spot.row + r < 4 and 0 <= spot.col + c < 7:
            spot.neighbors.append(grid[spot.row + r][spot.col + c])


def search(first, last):
    waiting, done = [first], []
    while (spot := waiting.pop(0)) is not last:
        done.append(spot)
        link(spot)
        for other in spot.neighbors:
            if not other.blocked and other not in done and other not in waiting:
                other.previous = spot
                waiting.append(other)
    return len(done)


with trace(grid) as replay:
    print(search(grid[0][0], grid[2][6]))
