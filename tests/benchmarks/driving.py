"""`explore`: its steps in contest mazes, its time and growth, and the mms example's score."""

import sys
from functools import partial
from itertools import product
from pathlib import Path
from statistics import mean

sys.path.append(str(Path(__file__).parents[1]))

from gridmaze import Explorer, Maze, MazeError, explore, flood_fill, generate, shortest_path
from project.mms_simulator import Simulator, with_contest_ends
from timing import race, report


def contest_mazes(folder):
    """Those in the folder `micromouse` beside the maps that have a way; or generated ones."""
    mazes = []
    for path in sorted((folder.parent / "micromouse").glob("*")) if folder else []:
        try:
            mazes.append(Maze.load(path, format="micromouse"))
        except MazeError:
            continue
    ends = {"start": (15, 0), "goal": [(7, 7), (7, 8), (8, 7), (8, 8)]}
    mazes = mazes or [generate(16, 16, seed=n, braid=0.4).with_ends(**ends) for n in range(40)]
    return [maze for maze in mazes if maze.shape == (16, 16) and shortest_path(maze)]


def finished(mazes, plan=None):
    return [explore(maze, plan=plan).finish() for maze in mazes]


def check(run, maze):
    assert shortest_path(run.walker.known).cost == shortest_path(maze).cost
    assert run.walker.position == maze.start


def exploring(folder):
    mazes, runs = contest_mazes(folder), {}
    entrants = {
        "explore": partial(finished, mazes),
        "flood_fill": lambda: [flood_fill(maze).finish() for maze in mazes],
        "on an Explorer": lambda: [flood_fill(Explorer.inside(maze)).finish() for maze in mazes],
    }
    times = race(entrants, runs.__setitem__, rounds=5)
    list(map(check, runs["explore"], mazes))
    each = {name: times[name] / sum(len(run.moves) for run in runs[name]) for name in runs}
    report(
        f"explore, {len(mazes)} mazes of 16x16",
        f"{mean(run.steps for run in runs['explore']):.1f} steps",
        f"{each['explore'] * 1e6:.0f} microseconds a move",
        *(f"{each['explore'] / each[name]:.1f}x {name}" for name in list(each)[1:]),
    )
    for algorithm, braid in ("backtracker", 0), ("kruskal", 0), ("backtracker", 0.5):
        maze = generate(100, 100, algorithm=algorithm, seed=1, braid=braid)
        times = race({"": partial(finished, [maze])}, runs.__setitem__, rounds=1)
        check(run := runs[""][0], maze)
        facts = f"{times['']:.1f} s", f"{run.steps:,} steps"
        report(f"explore, 100x100 {algorithm}, {braid}", *facts)
    growth()
    mms_scores(mazes)


def growth():
    """Ten times the moves should take at most 15 times as long."""
    shapes = {"2xN": [(2, 400), (2, 4000)], "square": [(32, 32), (101, 101)]}
    for name, braid, plan in product(shapes, [0, 0.5], [None, shortest_path]):
        small, large = shapes[name]
        mazes = {
            "small": [generate(*small, seed=seed, braid=braid) for seed in range(10)],
            "large": [generate(*large, seed=1, braid=braid)],
        }
        runs = {}
        times = race(
            {size: partial(finished, mazes[size], plan) for size in mazes}, runs.__setitem__
        )
        for size in mazes:
            list(map(check, runs[size], mazes[size]))
        each = {size: times[size] / sum(len(run.moves) for run in runs[size]) for size in mazes}
        report(
            f"explore, {name}, {braid}{', a plan' if plan else ''}",
            f"{10 * each['large'] / each['small']:.1f}x the time for 10x the moves",
            f"{each['large'] * 1e6:.0f} microseconds a move",
        )


def mms_scores(mazes):
    """The example mouse, by the score of the mms simulator. Lower is better."""
    simulators = [Simulator(maze) for maze in mazes if maze == with_contest_ends(maze)]
    for simulator in simulators:
        assert simulator.play() == 0, simulator.log
    excess = [min(each.runs) - each.board.least_cost() for each in simulators]
    report(
        f"mms.py, {len(simulators)} mazes of 16x16",
        f"mean score {mean(each.score for each in simulators):.1f}",
        f"mean best run {mean(min(each.runs) for each in simulators):.1f}",
        f"at most {max(excess):g} above the least possible",
    )
