"""Value iteration, on a table of values beside the maze."""

from copy import deepcopy

from gridmaze import watch

world = watch([list(".....G"), list(".##.#."), list("......")], reads=False)
value = watch([[0.0] * 6 for _ in range(3)], on=world, reads=False)

change = 1
while change > 0.001:
    old = deepcopy(value)
    for r in range(3):
        for c in range(6):
            if world[r][c] == "G":
                value[r][c] = 10.0
            elif world[r][c] == ".":
                near = [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]
                value[r][c] = 0.9 * max(old[a][b] for a, b in near if 0 <= a < 3 and 0 <= b < 6)
    change = max(abs(value[r][c] - old[r][c]) for r in range(3) for c in range(6))
for row in value:
    print([round(each, 2) for each in row])
