"""`explore`: its steps in contest mazes, and its time beside flood_fill's."""

from statistics import mean

from gridmaze import Explorer, Maze, MazeError, explore, flood_fill, generate, shortest_path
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


def check(run, maze):
    assert shortest_path(run.walker.known).cost == shortest_path(maze).cost
    assert run.walker.position == maze.start


def exploring(folder):
    mazes, runs = contest_mazes(folder), {}
    entrants = {
        "explore": lambda: [explore(maze).finish() for maze in mazes],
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
        times = race({"": lambda maze=maze: explore(maze).finish()}, runs.__setitem__, rounds=1)
        check(runs[""], maze)
        facts = f"{times['']:.1f} s", f"{runs[''].steps:,} steps"
        report(f"explore, 100x100 {algorithm}, {braid}", *facts)
