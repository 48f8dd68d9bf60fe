"""A dict grid that is keyed by complex numbers."""

from gridmaze import trace

text = "#########\n#S..#...#\n#.#.#.#.#\n#.#...#E#\n#########"
grid = {x + y * 1j: sign for y, line in enumerate(text.split()) for x, sign in enumerate(line)}


def race(grid):
    (start,) = (place for place in grid if grid[place] == "S")
    dist, todo = {start: 0}, [start]
    while todo:
        place = todo.pop(0)
        for way in 1, -1, 1j, -1j:
            if grid[place + way] != "#" and place + way not in dist:
                dist[place + way] = dist[place] + 1
                todo.append(place + way)
    return max(dist.values())


with trace(grid) as replay:
    print(race(grid))
