"""Digests of what a release promised: seeded mazes, their changes, and solvers' moves.

tests/data/pins.json holds them as 1.0.0 (commit c336cba) gave them, and those with masks as 1.1.0
(commit c1c66f5) did. Those of `pins_of_1_2` are from 1.2.0 (commit 5c012ec). Never write the file
again from later code; add entries only.
"""

from hashlib import sha256
from itertools import product

from gridmaze import SOLVERS, Explorer, Heading, MazeError, Walker, carve, generate, record

ALGORITHMS = [
    *("backtracker", "prim", "kruskal", "wilson", "aldous_broder", "eller", "hunt_and_kill"),
    *("growing_tree", "sidewinder", "binary_tree", "division"),
]
SHAPES = [(1, 1), (1, 7), (8, 1), (2, 2), (3, 3), (4, 4), (5, 8), (9, 6), (20, 20), (23, 32)]
SEEDS = [0, 1, -1, -7, 2**80 + 1, -(2**70), "", "maze", "迷宫"]
BRAIDS = [0, 0.3, 1]
FEELERS = {
    "wall_follow": [{}, {"hand": "left"}],
    "pledge": [{}, {"hand": "left"}],
    "depth_first": [{}, {"order": ["up", "left", "down", "right"]}],
    "tremaux": [{}],
    "flood_fill": [{}],
    "random_mouse": [{"seed": 1}, {"seed": -1}, {"seed": "mouse"}],
}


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


def walkers():
    """A walker and an Explorer in some courses, with and without costs; and walkers with links."""
    for maze in list(courses())[4:16]:
        yield from (Walker(maze), Walker(priced(maze), heading="up"), Explorer.inside(priced(maze)))
        yield from map(Walker, (*linked(maze), *linked(priced(maze))))


def lines_of(run):
    """The moves and the outcome of an ended run, and its notes at a few moments."""
    yield from map(repr, run.moves)
    yield run.outcome.name, round(run.cost, 9), run.path
    for count in range(1, len(run.moves), 97):
        notes = run.after(count).notes
        yield notes.current, sorted(notes.frontier)
        yield from (sorted(each.items()) for each in (notes.cost, notes.estimate, notes.came_from))


def overestimate(cell, goal):
    return 3 * abs(cell.row - goal.row) + cell.col % 3


OPTIONS_OF_1_2 = {name: choices[:1] for name, choices in FEELERS.items()} | {
    "breadth_first": [{}, {"examine": False}],
    "bidirectional": [{}],
    "dead_end_fill": [{}],
    "dijkstra": [{}, {"turn_cost": 0.7}],
    "a_star": [{}, {"turn_cost": 2}, {"heuristic": overestimate}, {"examine": False}],
    "greedy": [{}, {"heuristic": overestimate}],
}


def moves_and_notes(name, options):
    lines = []
    for walker in walkers():
        try:
            lines += lines_of(SOLVERS[name](walker, max_moves=400, **options).finish())
        except MazeError:
            lines.append("refused")
    return digest(lines)


def right_hand(walker):
    while not walker.at_goal:
        if not walker.wall_right:
            walker.turn_right()
        while walker.wall_ahead:
            walker.turn_left()
        walker.forward()


def bumping(walker):
    for heading in ["east", "south", "south", "west", "north"] * 9:
        walker.note(walker.position, cost=walker.wall_behind)
        walker.go(heading)
        walker.examine(walker.position)
    return SOLVERS["a_star"](walker)


def stuck(walker):
    while not walker.at_goal:
        walker.forward()


def recorded(_, program):
    runs = (record(walker, program, max_moves=300, errors="record") for walker in walkers())
    return digest(line for run in runs for line in lines_of(run))


def history(_):
    lines = []
    for maze in courses():
        for each in maze, *linked(priced(maze)):
            walker, cells = Walker(each, history=True), each.open_cells()
            walker.go("east"), walker.go("south"), walker.examine(cells[5])
            walker.position, walker.heading = cells[20], "west"
            walker.maze = each.with_wall(cells[20], "north").with_costs({cells[21]: 7})
            walker.go("north"), walker.go("east")
            SOLVERS["a_star"](walker).finish()
            lines += [*lines_of(walker.history), walker.history.walker.maze.to_json()]
    return digest(lines)


def pins_of_1_2():
    for name, choices in OPTIONS_OF_1_2.items():
        for options in choices:
            yield f"1.2 {name} {sorted(options)}", moves_and_notes, (name, options)
    for program in right_hand, bumping, stuck:
        yield f"1.2 record {program.__name__}", recorded, ("record", program)
    yield "1.2 history", history, ("history",)


def pins():
    """The name of each pin, and the function and arguments that work it out."""
    for algorithm, shape in product(ALGORITHMS, SHAPES):
        yield f"generate {algorithm} {shape}", mazes, (algorithm, shape)
        yield f"carve {algorithm} {shape}", changes, (algorithm, shape)
    for name, choices in FEELERS.items():
        for options in choices:
            yield f"{name} {options}", moves, (name, options)
    for algorithm in *ALGORITHMS[:5], "hunt_and_kill", "growing_tree":
        yield f"masked {algorithm}", masked, (algorithm,)
    for algorithm, name in product([*ALGORITHMS[:5], "hunt_and_kill", "growing_tree"], MASKS):
        yield f"masked {algorithm} {name}", masked, (algorithm, MASKS[name], [(4, 7), (9, 10)])
    yield from pins_of_1_2()
