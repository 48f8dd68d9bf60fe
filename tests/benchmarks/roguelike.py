"""What a roguelike does in each turn, on a map that is already made. Every answer is checked."""

import gc
from functools import partial
from random import Random

import numpy as np
import tcod.path

import peers
from gridmaze import Maze, distances, shortest_path
from timing import peak_memory, race, report, versus

STRAIGHT, DIAGONAL = 5741, 8119  # tcod takes whole numbers. These are about 1 to sqrt(2).
UNREACHED = np.iinfo(np.int32).max


def level(height=60, width=200):
    """Rows in which a fifth of the cells are solid, their maze, and the player's cell."""
    random, row, col = Random(1), height // 2, width // 2
    rows = [[int(random.random() < 0.2) for _ in range(width)] for _ in range(height)]
    rows[row][col] = 0
    return rows, Maze(rows), (row, col)


def compare(name, entrants):
    """Race gridmaze against the one other entrant."""
    times = race(entrants, rounds=15)
    other = next(name for name in entrants if name != "gridmaze")
    facts = f"{times['gridmaze'] * 1000:.1f} ms", versus(times, [other])
    report(name, *facts, f"ratio {times[other] / times['gridmaze']:.2f}")


def tcod_field(cost, player, straight=STRAIGHT, diagonal=DIAGONAL):
    field = tcod.path.maxarray(cost.shape)
    field[player] = 0
    return tcod.path.dijkstra2d(field, cost, straight, diagonal, out=field)


def are_equal(field, theirs, straight=STRAIGHT):
    expected = np.where(theirs < UNREACHED, theirs / straight, np.inf)
    return np.allclose(field.to_rows(), expected, atol=1e-3)


def flee_from(maze, player, diagonal):
    chase = distances(maze, to=player, diagonal=diagonal)
    scores = {cell: -1.2 * cost for cell, cost in chase.items()}
    return distances(maze, to=scores, initial=scores, diagonal=diagonal)


def chase_and_flee(folder):
    """tcod's rule for corners is "squeeze", so that is the one that can be checked against it."""
    rows, maze, player = level()
    cost = peers.open_array(rows).view(np.int8)

    def theirs():
        chase = tcod_field(cost, player)
        flee = np.where(chase < UNREACHED, chase * -1.2, UNREACHED).astype(np.int32)
        return tcod.path.dijkstra2d(flee, cost, STRAIGHT, DIAGONAL, out=flee)

    assert are_equal(flee_from(maze, player, "squeeze"), theirs())
    for diagonal in "squeeze", True:
        ours = partial(flee_from, maze, player, diagonal)
        compare(f"chase and flee, {diagonal}", {"gridmaze": ours, "tcod": theirs})
    sizes = {"small": level(), "large": level(190, 632)}
    work = {name: partial(flee_from, *size[1:], True) for name, size in sizes.items()}
    gc.freeze()  # Only the large map sets off a full collection. It should not scan the peers.
    times, peaks = race(work, rounds=7), {name: peak_memory(work[name]) for name in work}
    gc.unfreeze()
    report(
        "the same, ten times the cells",
        f"{times['large'] / times['small']:.1f}x the time",
        f"{peaks['large'] / peaks['small']:.1f}x the memory",
    )


def initial_values(folder):
    """Each kind of value should take about as long as ordinary ones, with few ends or many."""
    _, maze, player = level()
    cells, random = list(distances(maze, player, diagonal=True)), Random(1)

    def work(ends, value):
        initial = {end: value() for end in ends}
        field = partial(distances, maze, to=ends, initial=initial, diagonal=True)
        assert len(found := field()) == len(cells) and min(found.values()) == min(initial.values())
        return field

    for ends in random.sample(cells, 20), cells:
        ordinary = work(ends, lambda: random.uniform(0, 50))
        for name, value in {
            "negative": lambda: random.uniform(-50, 0),
            "equal": lambda: 7.0,
            "1e15 apart": lambda: random.choice([-1e15, 0.0, 1e15]),
            "1e18 apart": lambda: random.choice([1e18, 2e18]),
        }.items():
            entrants = {"gridmaze": work(ends, value), "ordinary values": ordinary}
            compare(f"{len(ends):,} initial values, {name}", entrants)


def any_diagonal_cost(folder):
    rows, maze, player = level()
    cost, options = peers.open_array(rows).view(np.int8), {"diagonal": "cut", "diagonal_cost": 1}
    squeezed = distances(maze, player, diagonal="squeeze", diagonal_cost=1)
    assert are_equal(squeezed, tcod_field(cost, player, 1, 1), straight=1)
    field = distances(maze, player, **options)
    goals = Random(1).sample(list(field), 20)

    def routes(**options):
        return [shortest_path(maze, player, goal, **options).cost for goal in goals]

    assert routes(**options) == [field[goal] for goal in goals]
    for name, work in ("20 routes", routes), ("a field", partial(distances, maze, player)):
        entrants = {"gridmaze": partial(work, **options), "sqrt(2)": partial(work, diagonal="cut")}
        compare(f"diagonal_cost=1, {name}", entrants)


def field_items(folder):
    _, maze, player = level()
    field = partial(distances, maze, player, diagonal=True)
    assert list((found := field()).items()) == [(cell, found[cell]) for cell in found]
    for name, work in {
        "items": lambda: list(field().items()),
        "values": lambda: list(field().values()),
    }.items():
        compare(f"a field and its {name}", {"gridmaze": work, "the field alone": field})


def neighbors(folder):
    rows, maze, _ = level()
    cells, (height, width) = maze.open_cells(), maze.shape

    def by_hand(cell):
        row, col = cell
        return [
            (r, c)
            for r, c in ((row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1))
            if 0 <= r < height and 0 <= c < width and not rows[r][c]
        ]

    is_legal = peers.legal_steps(peers.open_array(rows), diagonal=True)
    for cell in cells:
        assert maze.neighbors(cell) == by_hand(cell)
        steps = {(r - cell.row, c - cell.col) for r, c in maze.neighbors(cell, diagonal=True)}
        assert steps == {step for step in is_legal if is_legal[step][cell]}

    def theirs():
        for cell in cells:
            by_hand(cell)

    def ours(diagonal):
        for cell in cells:
            maze.neighbors(cell, diagonal=diagonal)

    for diagonal in False, True:
        entrants = {"gridmaze": partial(ours, diagonal), "a list comprehension": theirs}
        compare(f"neighbors, diagonal={diagonal}", entrants)
