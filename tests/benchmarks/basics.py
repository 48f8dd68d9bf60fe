"""Generating, stepping and importing."""

import tempfile
from functools import partial

from mazelib.generate.BacktrackingGenerator import BacktrackingGenerator
from mazelib.generate.Prims import Prims
from mazelib.generate.Wilsons import Wilsons

from gridmaze import Maze, distances, generate, wall_follow
from timing import import_seconds, peak_memory, race, report, versus


def generating(folder):
    def check(name, made):
        maze = made if name == "gridmaze" else Maze(made, start=(1, 1))
        assert len(distances(maze)) == (10_000 if name == "gridmaze" else 19_999)

    for name, peer in {
        "backtracker": BacktrackingGenerator,
        "prim": Prims,
        "wilson": Wilsons,
    }.items():
        entrants = {
            "gridmaze": partial(generate, 100, 100, algorithm=name),
            "mazelib": peer(100, 100).generate,
        }
        times = race(entrants, check, rounds=5)
        report(
            f"generate, {name}", f"{times['gridmaze'] * 1000:.1f} ms", versus(times, ["mazelib"])
        )


def bare_walk(walls, width, cell, heading, goal):
    """The right-hand rule on a flat list, with no checks and no record, yielding a tuple a move."""
    offsets, position = (-width, 1, width, -1), divmod(cell, width)
    while cell != goal:
        right = (heading + 1) % 4
        if not walls[cell + offsets[right]]:
            heading = right
            yield "turn_right", position, heading
        while walls[cell + offsets[heading]]:
            heading = (heading + 3) % 4
            yield "turn_left", position, heading
        cell += offsets[heading]
        position = divmod(cell, width)
        yield "forward", position, heading


def stepping(folder):
    maze = generate(250, 250, seed=4).to_tiles()
    walls, width = [wall for row in maze.to_rows() for wall in row], maze.shape[1]
    first = ("north", "east", "south", "west").index(wall_follow(maze).walker.heading.value)
    bare = partial(bare_walk, walls, width, width + 1, first, len(walls) - width - 2)
    moves = wall_follow(maze).finish().moves
    assert [(move.action.value, move.position) for move in moves] == [move[:2] for move in bare()]

    def drain(source):
        for _move in source():
            pass

    ours = partial(drain, partial(wall_follow, maze))
    times = race({"gridmaze": ours, "a bare loop": partial(drain, bare)}, rounds=7)
    report(
        "stepping wall_follow",
        f"{times['gridmaze'] / len(moves) * 1e6:.2f} microseconds a move",
        versus(times, ["a bare loop"]),
        f"{peak_memory(ours) / len(moves):.1f} bytes a move",
    )


def importing(folder):
    with tempfile.TemporaryDirectory() as cache:
        samples = [
            (import_seconds("gridmaze", cache), import_seconds("attrs", cache)) for _ in range(50)
        ]
    times = dict(zip(("gridmaze", "attrs"), map(min, zip(*samples, strict=True)), strict=True))
    report("import", f"{times['gridmaze'] * 1000:.0f} ms", versus(times, ["attrs"]))
