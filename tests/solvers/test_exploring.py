"""`explore` proves the best route, and comes home."""

from contextlib import suppress
from math import inf

import pytest
from hypothesis import given

from gridmaze import Explorer, Maze, MazeError, Outcome, explore, generate, shortest_path
from support import cases


@given(cases(kinds=["tiles", "thin", "both", "perfect"], side=20, costs=True))
def test_explore_proves_the_best_route_and_comes_home(case):
    run = explore(case.maze).finish()
    assert run.outcome is (Outcome.UNREACHABLE if case.fewest_steps() == inf else Outcome.DONE)
    if run.outcome is Outcome.DONE:
        assert run.trail[-1] == case.maze.start and case.maze.goals.intersection(run.trail)
        assert shortest_path(run.walker.known).cost == pytest.approx(case.least_cost(), rel=1e-12)
        assert explore(case.maze, max_moves=len(run.moves)).finish().outcome is Outcome.DONE


@pytest.mark.parametrize("seed", range(3))
def test_explore_in_a_maze_too_large_to_plan_at_every_wall(seed):
    maze = generate(35, 35, seed=seed, braid=0.1 + 0.3 * seed).with_wall((9, 9)).with_wall((20, 21))
    mouse = Explorer.inside(maze)
    mouse.goals = (1, 1)
    assert explore(mouse).finish().outcome is Outcome.DONE
    assert shortest_path(mouse.known).cost == shortest_path(maze).cost


def test_explore_in_the_contest_mazes(corpus):
    steps = []
    for path in sorted((corpus / "micromouse").iterdir()):
        with suppress(MazeError):
            maze = Maze.load(path, format="micromouse")
            if best := shortest_path(maze):
                run = explore(maze).finish()
                assert run.outcome is Outcome.DONE and run.trail[-1] == maze.start
                assert shortest_path(run.walker.known).cost == best.cost
                steps.append(run.steps)
    assert sum(steps) <= 250 * len(steps) > 0
