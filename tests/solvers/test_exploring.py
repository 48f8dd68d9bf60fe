"""`explore` proves the best route, by steps and costs or by a plan, and comes home."""

from contextlib import suppress
from itertools import cycle, pairwise
from math import inf
from random import Random

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.bodies import drive, mounted
from gridmaze import (
    Explorer,
    Heading,
    Maze,
    MazeError,
    Outcome,
    Walker,
    a_star,
    explore,
    generate,
    shortest_path,
)
from gridmaze._solvers import explore_searches
from support import cases, sketch

ANY_MAZE = cases(kinds=["tiles", "thin", "both", "perfect"], side=8)
HEADINGS = st.sampled_from(Heading)


def fewest_steps_and_turns(maze, heading):
    """The cost and the cells of the best route, if a quarter turn costs two steps."""
    graph = nx.DiGraph()
    for cell in maze.open_cells():
        for way in Heading:
            graph.add_edge((cell, way), (cell, way.left), weight=2)
            graph.add_edge((cell, way), (cell, way.right), weight=2)
            if ahead := maze.neighbor(cell, way):
                graph.add_edge((cell, way), (ahead, way), weight=1)
    return cheapest(graph, maze, heading)


def longest_straights(maze, heading):
    """The same, if a straight costs the square root of its length, and a turn costs 0.1."""
    graph = nx.DiGraph()
    for cell in maze.open_cells():
        for way in Heading:
            graph.add_edge((cell, way), (cell, way.left), weight=0.1)
            graph.add_edge((cell, way), (cell, way.right), weight=0.1)
            ahead, length = cell, 0
            while ahead := maze.neighbor(ahead, way):
                graph.add_edge((cell, way), (ahead, way), weight=(length := length + 1) ** 0.5)
    return cheapest(graph, maze, heading)


def cheapest(graph, maze, heading):
    costs, paths = nx.single_source_dijkstra(graph, (maze.start, heading))
    if not (ends := [pose for pose in costs if pose[0] in maze.goals]):
        return inf, None
    cells = [maze.start]
    for cell, way in paths[end := min(ends, key=costs.get)]:
        while cells[-1] != cell:
            cells.append(cells[-1].step(way))
    return costs[end], cells


every_measure = pytest.mark.parametrize("measure", [fewest_steps_and_turns, longest_straights])


@pytest.fixture(params=["small", "large"])
def any_size(request, monkeypatch):
    """For "large", small mazes are searched as rarely as large ones are."""
    if request.param == "large":
        monkeypatch.setattr(explore_searches, "_SMALL_MAZE", 0)
        monkeypatch.setattr(explore_searches, "_CELLS_PER_STEP", 1)


@pytest.mark.usefixtures("any_size")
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


@pytest.mark.parametrize("plan", [None, shortest_path])
def test_a_crash_on_the_proved_route_makes_it_look_for_another(plan):
    """A door shuts behind the mouse. Its way home is at the top, but the best route is below."""
    maze = sketch("...####/.#.####/.#.####/S.....G/.#####./.......")
    real = Walker(maze, heading="east")
    mouse = Explorer(real, shape=maze.shape, start=maze.start, goal=maze.goals, heading="east")
    run = explore(mouse, plan=plan).advance(8)
    assert mouse.at_goal and shortest_path(mouse.known).steps == 6
    real.maze = maze = maze.with_wall((3, 2), "west")
    assert run.finish().outcome is Outcome.DONE and sum(move.bumped for move in run.moves) == 1
    assert shortest_path(mouse.known).steps == shortest_path(maze).steps == 10


@every_measure
@pytest.mark.usefixtures("any_size")
@given(ANY_MAZE, HEADINGS)
def test_the_plan_in_known_is_as_good_as_in_the_real_maze(measure, case, heading):
    body, mouse = mounted(case.maze, heading)
    run = drive(explore(mouse, plan=lambda maze: measure(maze, heading)[1]), body)
    best, _ = measure(case.maze, heading)
    if best == inf:
        assert run.outcome is Outcome.UNREACHABLE
    else:
        assert run.outcome is Outcome.DONE and mouse.position == case.maze.start
        assert measure(mouse.known, heading)[0] == pytest.approx(best)


@every_measure
@pytest.mark.usefixtures("any_size")
@given(ANY_MAZE, HEADINGS, st.sampled_from([0.05, 0.3, 1]))
def test_with_missed_walls_it_ends_and_known_holds_the_best_route_left(
    measure, case, heading, misses
):
    body, mouse = mounted(case.maze, heading, misses=misses)
    run = explore(mouse, plan=lambda maze: measure(maze, heading)[1], max_moves=20_000)
    if drive(run, body).outcome is Outcome.DONE:
        assert mouse.position == case.maze.start
        assert measure(mouse.known, heading)[0] == pytest.approx(measure(mouse.maze, heading)[0])
    else:
        assert run.outcome is Outcome.UNREACHABLE and case.fewest_steps() == inf


@given(cases(kinds=["tiles", "thin"], side=8, costs=True), HEADINGS)
def test_a_plan_is_given_the_costs(case, heading):
    def fastest(maze):
        return a_star(Walker(maze, heading=heading), turn_cost=1.5).finish()

    known = explore(case.maze, plan=lambda maze: fastest(maze).path).finish().walker.known
    found, best = fastest(known), fastest(case.maze)
    if best.solved:
        assert found.cost + 1.5 * found.turns == pytest.approx(best.cost + 1.5 * best.turns)


def test_a_plan_gets_the_first_ends_and_is_asked_again_only_when_its_route_is_cut():
    maze = generate(12, 12, seed=3, braid=0.8)
    mouse, routes = Explorer.inside(maze), []
    mouse.goals = (5, 5)

    def plan(given):
        assert given == mouse.maze.with_ends(start=maze.start, goal=maze.goals)
        assert not routes or any(b not in given.neighbors(a) for a, b in pairwise(routes[-1]))
        routes.append(shortest_path(given))
        return routes[-1]

    assert explore(mouse, plan=plan).finish().outcome is Outcome.DONE and len(routes) > 3


@pytest.mark.parametrize(
    "convert",
    [
        iter,
        np.array,
        lambda cells: [list(cell) for cell in cells],
        lambda cells: [*cells, cells[-2], cells[-1]],
    ],
)
def test_a_plan_may_return_its_cells_in_any_sequence_and_repeat_them(convert):
    maze = generate(6, 6, seed=1, braid=0.8)
    run = explore(maze, plan=lambda maze: convert(list(shortest_path(maze)))).finish()
    assert run.moves == explore(maze, plan=shortest_path).finish().moves


@pytest.mark.parametrize("error", [ZeroDivisionError, KeyboardInterrupt])
def test_a_plan_that_raises_loses_nothing(error):
    maze, calls = generate(8, 8, seed=1, braid=0.8), []
    body, mouse = mounted(maze)  # The body fails the test if it is asked about a side twice.

    def plan(given):
        calls.append(mouse.known)
        if len(calls) == 3:
            raise error
        return shortest_path(given)

    with pytest.raises(error):
        drive(run := explore(mouse, plan=plan), body)
    assert run.outcome is Outcome.STOPPED and mouse.known == calls[-1]
    assert drive(explore(mouse, plan=plan), body).outcome is Outcome.DONE
    assert shortest_path(mouse.known).steps == shortest_path(maze).steps


@pytest.mark.parametrize(
    ("result", "message"),
    [
        (None, "None for a maze that has a way"),
        ([], "empty"),
        (7, "returned 7"),
        (a_star(sketch("S#G/...")), "returned a Run"),
        ("ses", "returned 'ses'"),
        ({(0, 0), (1, 0)}, r"returned \{"),
        ([(0, 0), "south"], "each item that plan returns must be a"),
        ([(1, 0), (1, 1), (1, 2), (0, 2)], r"begins at \(1, 0\), and the start is \(0, 0\)"),
        ([(0, 0), (1, 0), (1, 1)], r"ends at \(1, 1\), which is not a goal"),
        ([(0, 0), (0, 1), (0, 2)], r"from \(0, 0\) to \(0, 1\)"),
        ([(0, 0), (1, 1), (0, 2)], r"from \(0, 0\) to \(1, 1\)"),
        ([(0, 0), (0, 0), (1, 0)], r"from \(0, 0\) to \(0, 0\)"),
        ([(0, 0), (-1, 0), (0, 2)], r"from \(0, 0\) to \(-1, 0\)"),
        (cycle([(0, 0), (1, 0)]), "more than 600 cells"),
    ],
)
def test_a_result_that_is_no_way_is_explained(result, message):
    with pytest.raises(MazeError, match=message):
        explore(sketch("S#G/..."), plan=lambda maze: result).finish()


def test_a_plan_that_is_no_function_is_refused_at_the_call():
    with pytest.raises(MazeError, match="plan must be a function"):
        explore(maze := sketch("S.G"), plan=shortest_path(maze))


@pytest.mark.parametrize("plan", [None, shortest_path])
def test_the_last_picture_is_given_the_proved_route(plan):
    run = explore(maze := generate(7, 7, seed=2), plan=plan).finish()
    assert list(map(maze._grid.cell, run._record.final_route)) == list(shortest_path(maze))


@pytest.mark.parametrize("plan", [None, shortest_path])
def test_a_mouse_that_is_cut_off_from_the_start_gives_up(plan):
    mouse = Explorer.inside(sketch("S#.G"))
    mouse.position = (0, 2)
    assert explore(mouse, plan=plan).finish().outcome is Outcome.UNREACHABLE


@pytest.mark.parametrize("plan", [None, shortest_path])
@pytest.mark.parametrize(
    ("shape", "algorithm", "braid"),
    [((2, 1500), "backtracker", 0), ((1000, 3), "kruskal", 0.5), ((55, 55), "backtracker", 0.5)],
)
def test_the_cells_searched_for_each_step_are_few(monkeypatch, plan, shape, algorithm, braid):
    searched, rule = [], explore_searches.SearchBudget.spend

    def counting(budget, cells, length):
        searched.append(cells)
        return rule(budget, cells, length)

    monkeypatch.setattr(explore_searches.SearchBudget, "spend", counting)
    maze = generate(*shape, algorithm=algorithm, seed=1, braid=braid)
    run = explore(maze, plan=plan).finish()
    assert shortest_path(run.walker.known).steps == shortest_path(maze).steps
    assert 0 < sum(searched) < 40 * run.steps


def test_in_open_ground_the_limit_on_searching_costs_few_moves(monkeypatch):
    random = Random(1)
    grids = ([[random.random() < 0.27 for _ in range(32)] for _ in range(32)] for _ in range(150))
    mazes = [m for m in map(Maze, grids) if m.has_start and m.goals and shortest_path(m)][:20]
    limited = sum(explore(maze).finish().steps for maze in mazes)
    monkeypatch.setattr(explore_searches, "_SMALL_MAZE", 32 * 32)
    unlimited = sum(explore(maze).finish().steps for maze in mazes)
    assert 0 < limited < 1.2 * unlimited
