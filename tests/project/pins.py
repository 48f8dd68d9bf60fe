"""Digests of what each seed gives: mazes, the changes that carve them, and a random mouse's moves.

Every release gives those in tests/data/pins.json. Never write that file again; add entries only.
"""

from hashlib import sha256
from itertools import product

from gridmaze import SOLVERS, Heading, Walker, carve, generate

ALGORITHMS = [
    *("backtracker", "prim", "kruskal", "wilson", "aldous_broder", "eller", "hunt_and_kill"),
    *("growing_tree", "sidewinder", "binary_tree", "division"),
]
SHAPES = [(1, 1), (1, 7), (8, 1), (2, 2), (3, 3), (4, 4), (5, 8), (9, 6), (20, 20), (23, 32)]
SEEDS = [0, 1, -1, -7, 2**80 + 1, -(2**70), "", "maze", "迷宫"]
BRAIDS = [0, 0.3, 1]


def digest(values):
    return sha256("\n".join(map(str, values)).encode()).hexdigest()[:16]


def recipes(algorithm):
    for seed, braid in product(SEEDS, BRAIDS):
        yield {"algorithm": algorithm, "seed": seed, "braid": braid}


def mazes(algorithm, shape):
    return digest(generate(*shape, **recipe) for recipe in recipes(algorithm))


def changes(algorithm, shape):
    return digest(
        (*change.cell, change.side.name, change.wall)
        for recipe in list(recipes(algorithm))[::2]
        for change in carve(*shape, **recipe)
    )


RING = ["......#..", "......#..", "..##.....", "..##..###", "......#.#", "......###"]
MASKS = {
    "islands": ["..#..#.", "..#..##", "#######", ".#....."],
    "bridges": ["..###..", ".......", "..#.#..", "###.###"],
    "open": ["."],
}


def masked(algorithm, mask=RING, shapes=((6, 9), (13, 11))):
    return digest(
        each
        for shape, recipe in product(shapes, recipes(algorithm))
        for each in [*carve(*shape, mask=mask, **recipe), generate(*shape, mask=mask, **recipe)]
    )


def courses():
    """Perfect, braided, open and sealed mazes of both kinds, with ends inside and on the edge."""
    for seed, (algorithm, braid) in enumerate(product(["backtracker", "prim"], BRAIDS)):
        maze = generate(7, 9, algorithm=algorithm, seed=seed, braid=braid)
        yield maze
        yield maze.with_ends(start=(3, 4), goal=[(1, 6), (5, 2)])
        yield maze.with_wall((6, 8), "up").with_wall((6, 8), "left")
        tiles = maze.to_tiles()
        for cell in product(range(2, 13, 4), range(2, 17, 2)):
            tiles = tiles.without_wall(cell)
        yield tiles.with_ends(start=(7, 7))


def moves(name, options):
    return digest(
        line
        for maze, heading in product(courses(), Heading)
        for run in [SOLVERS[name](Walker(maze, heading=heading), max_moves=1500, **options)]
        for line in [*map(repr, run), run.outcome.name]
    )


def linked(maze):
    """With a tunnel that works both ways; then with a one-way link and a shut side as well."""
    first, *_, last = cells = maze.open_cells()
    both_ways = maze.with_links({(first, "west"): last, (last, "east"): first})
    return both_ways, both_ways.with_links({(cells[9], "up"): cells[40], (cells[3], "right"): None})


def priced(maze):
    rows, cols = map(range, maze.shape)
    return maze.with_costs(
        [[(1, 1.1, 1.3, 1.2, 5)[(3 * r + c * c) % 5] for c in cols] for r in rows]
    )


def pins():
    """The name of each pin, and the function and arguments that work it out."""
    for algorithm, shape in product(ALGORITHMS, SHAPES):
        yield f"generate {algorithm} {shape}", mazes, (algorithm, shape)
        yield f"carve {algorithm} {shape}", changes, (algorithm, shape)
    for options in {"seed": 1}, {"seed": -1}, {"seed": "mouse"}:
        yield f"random_mouse {options}", moves, ("random_mouse", options)
    for algorithm in *ALGORITHMS[:5], "hunt_and_kill", "growing_tree":
        yield f"masked {algorithm}", masked, (algorithm,)
    for algorithm, name in product([*ALGORITHMS[:5], "hunt_and_kill", "growing_tree"], MASKS):
        yield f"masked {algorithm} {name}", masked, (algorithm, MASKS[name], [(4, 7), (9, 10)])
