"""Generated grids to measure on, as rows in which 1 is wall."""

from bisect import bisect
from itertools import islice, product
from random import Random

from gridmaze import Maze, distances, generate, shortest_path


def maze(side, algorithm="backtracker", braid=0.0, seed=1):
    rooms = side // 2
    return generate(rooms, rooms, algorithm=algorithm, seed=seed, braid=braid).to_tiles().to_rows()


def scattered(side, share):
    """Random obstacles, drawn again until the inner corners are connected."""
    for seed in range(100):
        random = Random(seed).random
        rows = [[int(random() < share) for _ in range(side)] for _ in range(side)]
        rows[1][1] = rows[-2][-2] = 0
        if shortest_path(Maze(rows), (1, 1), (side - 2, side - 2)):
            return rows
    raise ValueError("the obstacles are too dense")


def widened(rows, width):
    """A maze with its corridors `width` cells wide."""

    def stretch(items):
        return [item for at, item in enumerate(items) for _ in range(width if at % 2 else 1)]

    return stretch([stretch(row) for row in rows])


def rooms(count, width):
    """Square rooms, with a door in most walls."""
    random, pitch = Random(1), width + 1
    side = count * pitch + 1
    rows = [[int(r % pitch == 0 or c % pitch == 0) for c in range(side)] for r in range(side)]
    for wall, first in product(range(pitch, side - 1, pitch), range(1, side, pitch)):
        if random.random() < 0.8:
            rows[wall][first + random.randrange(width)] = 0
        if random.random() < 0.8:
            rows[first + random.randrange(width)][wall] = 0
    return rows


def smooth(side, seed, grain=16):
    """Rows of numbers that change slowly from cell to cell."""
    random, count = Random(seed), side // grain + 2
    knots = [[random.random() for _ in range(count)] for _ in range(count)]

    def between(values, at):
        whole, part = divmod(at, grain)
        return values[whole] + (values[whole + 1] - values[whole]) * part / grain

    columns = list(zip(*([between(row, c) for c in range(side)] for row in knots), strict=True))
    return [[between(column, r) for column in columns] for r in range(side)]


def terrain(side, seed=1):
    """Costs of 1, 2, 3, 5 and 9, in smooth patches."""
    limits, costs = [0.35, 0.45, 0.55, 0.68], [1, 2, 3, 5, 9]
    return [[costs[bisect(limits, value)] for value in row] for row in smooth(side, seed)]


def random_costs(side):
    random = Random(1)
    return [[random.randint(1, 9) for _ in range(side)] for _ in range(side)]


COSTS = {
    "patches": terrain,
    "smooth": lambda side: [[1 + 8 * value for value in row] for row in smooth(side, 1)],
    "random": random_costs,
}


def cave(side, seed=1, rounds=4):
    """Noise, smoothed by a cellular automaton, as roguelikes make their caves."""
    random = Random(seed).random
    rows = [[int(random() < 0.45) for _ in range(side)] for _ in range(side)]
    for _ in range(rounds):
        padded = [[1] * (side + 2), *([1, *row, 1] for row in rows), [1] * (side + 2)]
        sums = [[sum(row[c : c + 3]) for c in range(side)] for row in padded]
        rows = [
            [int(sum(each) > 4) for each in zip(*sums[r : r + 3], strict=True)] for r in range(side)
        ]
    return rows


def halls(side, seed=1):
    """Large irregular halls among solid rock, like the maps of a role-playing game."""
    return [[int(value < 0.42) for value in row] for row in smooth(side, seed, grain=14)]


def queries(rows, count):
    """Random pairs of cells, in the largest of a few regions that cross the middle row."""
    maze = Maze(rows)
    fields = (
        distances(maze, (len(rows) // 2, c))
        for c in range(len(rows))
        if not rows[len(rows) // 2][c]
    )
    cells, random = (
        [tuple(cell) for cell in max(islice(fields, 0, None, len(rows) // 8), key=len)],
        Random(1),
    )
    return [tuple(random.sample(cells, 2)) for _ in range(count)]


def floors(count=3, staircases=8, shape=(50, 80)):
    """Caves side by side, and the links of staircases that lead up and down between them."""
    (height, width), random = shape, Random(1)
    caves = [[row[:width] for row in cave(max(shape), seed)[:height]] for seed in range(count)]
    rows = [[wall for each in caves for wall in (*each[r], 1)] for r in range(height)]
    largest = {}
    for region in Maze(rows).regions():
        largest.setdefault(min(region).col // (width + 1), sorted(map(tuple, region)))
    links = {}
    for number in range(staircases):
        lower, upper = (random.choice(largest[number % (count - 1) + up]) for up in (0, 1))
        links[lower, "north"], links[upper, "south"] = upper, lower
    return rows, links, [cell for floor in range(count) for cell in largest[floor]]
