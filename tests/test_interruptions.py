"""Ctrl-C at every moment: nothing may be left half done."""

import pytest

from gridmaze import (
    Explorer,
    Outcome,
    Walker,
    breadth_first,
    carve,
    depth_first,
    explore,
    generate,
    shortest_path,
)
from support import interrupted, replay, sketch


@pytest.mark.parametrize("algorithm", ["backtracker", "prim", "kruskal", "wilson", "division"])
@pytest.mark.parametrize("begun", [0, 3])
def test_a_carving_still_gives_its_seeds_maze(algorithm, begun):
    options = {"algorithm": algorithm, "seed": 1, "braid": 0.5}
    maze = generate(4, 4, **options)
    for carving in interrupted(
        lambda: carve(4, 4, **options).advance(begun), lambda c: c.finish(), 3
    ):
        assert carving.finish().maze == maze


def test_a_runs_record_still_replays():
    maze = sketch("S../.#G")
    whole = list(breadth_first(maze))
    for run in interrupted(lambda: breadth_first(Walker(maze)), lambda run: run.finish()):
        assert run.moves == whole[: len(run.moves)] and replay(run).position == run.trail[-1]
        assert run.examined == sum(bool(move.examined) for move in run.moves)
        assert run.finish().outcome is Outcome.STOPPED or run.moves == whole
        assert run.to_svg() and run.walker.turn_left() and run.walker.turn_left()


def test_reading_the_path_is_safe_too():
    whole = depth_first(generate(3, 3, seed=2)).finish()
    for run in interrupted(
        lambda: depth_first(whole.maze).finish(), lambda run: (run.trail, run.path)
    ):
        assert (run.trail, run.path) == (whole.trail, whole.path)


def test_a_simulated_body_stays_with_its_explorer():
    maze = generate(3, 3, seed=2, braid=1)
    for mouse in interrupted(lambda: Explorer.inside(maze), lambda m: explore(m).finish(), 3):
        assert explore(mouse).finish().outcome is Outcome.DONE
        assert shortest_path(mouse.known).steps == shortest_path(maze).steps
        for cell in maze.open_cells():
            assert {*mouse.known.neighbors(cell)} <= {*maze.neighbors(cell)}
            assert {*maze.neighbors(cell)} <= {*mouse.maze.neighbors(cell)}
