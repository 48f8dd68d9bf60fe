"""Generated grids to measure on, as rows in which 1 is wall."""

from itertools import product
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


def queries(rows, count):
    """Random pairs of cells, connected to the open cell nearest the middle."""
    middle = len(rows) // 2
    source = next(
        (r, c) for r in range(middle, len(rows)) for c in (middle, middle + 1) if not rows[r][c]
    )
    cells, random = [tuple(cell) for cell in distances(Maze(rows), source)], Random(1)
    return [tuple(random.sample(cells, 2)) for _ in range(count)]
