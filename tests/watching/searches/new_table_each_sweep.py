"""Value iteration that makes a new table in each sweep."""

from gridmaze import trace

world = ["....G", ".##.#", "....."]


def iterate(world):
    value = [[0.0] * 5 for _ in range(3)]
    for _ in range(8):
        new = [[0.0] * 5 for _ in range(3)]
        for r in range(3):
            for c in range(5):
                if world[r][c] == "G":
                    new[r][c] = 10.0
                elif world[r][c] != "#":
                    near = [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]
                    new[r][c] = 0.9 * max(value[a][b] for a, b in near if 0 <= a < 3 and 0 <= b < 5)
        value = new
    return value


with trace(world) as replay:
    print(iterate(world))
