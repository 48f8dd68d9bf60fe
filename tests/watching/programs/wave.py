"""A wave that writes distances among strings."""

from pprint import pprint

from gridmaze import watch

lines = ["##########", "#....#...#", "#.##.#.#.#", "#..#...#G#", "##########"]
field = watch([list(line) for line in lines])
field[1][1] = 0
edge = [(1, 1)]
distance = 0
while edge:
    distance += 1
    new_edge = []
    for y, x in edge:
        for v, u in (y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1):
            if field[v][u] == ".":
                field[v][u] = distance
                new_edge.append((v, u))
    edge = new_edge
pprint(field)
