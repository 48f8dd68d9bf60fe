"""Kinds of fault that users of maze libraries have met."""

import random

import pytest

from gridmaze import (
    SOLVERS,
    Maze,
    MazeError,
    Outcome,
    Walker,
    a_star,
    breadth_first,
    carve,
    dijkstra,
    shortest_path,
    walk,
    wall_follow,
)
from support import sketch

every_solver = pytest.mark.parametrize("solver", SOLVERS.values(), ids=SOLVERS)
OPEN = [[0] * 5] * 5


def test_an_end_inside_a_wall_is_named():
    with pytest.raises(MazeError, match=r"\(0, 0\) is inside a wall"):
        sketch("#.G", start=(0, 0))


@every_solver
@pytest.mark.parametrize("text", ["S.#G/..#.", "#S#/#.#/###/#G#"])
def test_with_no_way_every_solver_ends_unsolved(solver, text):
    assert solver(sketch(text)).finish().outcome in (Outcome.UNREACHABLE, Outcome.LOOPED)


@every_solver
def test_failure_differs_from_starting_on_the_goal(solver):
    assert solver(sketch("S#G")).finish().outcome is Outcome.UNREACHABLE
    run = solver(sketch("S.G", goal=(0, 0)))
    assert (run.outcome, list(run), run.trail) == (Outcome.SOLVED, [], [(0, 0)])


def test_no_route_differs_from_a_route_of_one_cell():
    assert shortest_path(sketch("S#G")) is None
    route = shortest_path(sketch("S#G"), goal=(0, 0))
    assert route and list(route) == [(0, 0)]


@pytest.mark.parametrize("hand", ["left", "right"])
def test_a_wall_follower_neither_circles_nor_spins(hand):
    assert wall_follow(Maze(OPEN, goal=(2, 2)), hand=hand).finish().outcome is Outcome.LOOPED
    assert breadth_first(Maze(OPEN, goal=(2, 2))).finish().steps == 4
    assert wall_follow(Maze(OPEN, start=(2, 2), goal=(0, 0)), hand=hand).finish().solved


@every_solver
def test_a_sealed_start_ends_at_once(solver):
    run = solver(sketch("###/#S#/###/#G#")).finish()
    assert (run.outcome, run.steps, run.turns) == (Outcome.UNREACHABLE, 0, 0)


@every_solver
def test_a_long_corridor_meets_no_recursion_limit(solver):
    run = solver(Maze([[0] * 100_000])).finish()
    assert (run.solved, run.steps) == (True, 99_999)


@every_solver
def test_no_state_sticks_to_the_maze(solver):
    maze = sketch("S.G")
    one, other = solver(maze), solver(maze)
    assert all(a == b for a, b in zip(one, other, strict=True))
    assert one.solved and one.moves == solver(maze).finish().moves


def test_no_stale_answer_after_an_edit():
    maze = sketch("S.G/...")
    assert [shortest_path(m).steps for m in (maze, maze.with_wall((0, 1)), maze)] == [2, 4, 2]


def test_swapped_axes_are_explained():
    with pytest.raises(MazeError, match=r"\(1, 3\).*\(row, col\)"):
        Maze([[0, 0, 0]], goal=(2, 0))


def test_several_values_can_be_floor():
    assert shortest_path(Maze([[0, 2, 0]], wall=1)).steps == 2


@pytest.mark.parametrize(
    ("costs", "least"), [([[1, 1, 1], [0.1, 0.1, 0.1]], 1.3), ([[1, 9, 1], [1, 1, 1]], 4)]
)
def test_costs_count_even_below_one(costs, least):
    maze = sketch("S.G/...", costs=costs)
    for found in shortest_path(maze), a_star(maze).finish(), dijkstra(maze).finish():
        assert found.cost == pytest.approx(least)


def test_corners_are_not_cut():
    assert shortest_path(sketch("S#/.G"), diagonal=True).steps == 2
    assert shortest_path(sketch("S#/#G"), diagonal=True) is None


@pytest.mark.parametrize("solver", [a_star, dijkstra])
def test_no_needless_turns(solver):
    run = solver(Walker(sketch("S../.../..G"), heading="east"), turn_cost=1).finish()
    assert (run.steps, run.turns) == (4, 1)


@pytest.mark.parametrize("name", ["breadth_first", "bidirectional", "dijkstra", "a_star"])
def test_the_nearer_goal_is_chosen(name):
    maze = sketch("G...S.G")
    assert (
        list(shortest_path(maze)) == SOLVERS[name](maze).finish().trail == [(0, 4), (0, 5), (0, 6)]
    )


def test_as_near_as_you_can():
    assert shortest_path(sketch("S.#G"), closest=True)[-1] == (0, 1)
    assert shortest_path(sketch("S.#G"), goal=(0, 2), closest=True)[-1] == (0, 1)


def test_sensors_follow_a_turn():
    walker = Walker(sketch("S#/.G"), heading="east")
    assert walker.wall_ahead
    walker.turn_right()
    assert walker.wall_left and not walker.wall_ahead


def test_seeding_is_local():
    before = random.getstate()
    one, other = carve(6, 6, seed=3), carve(6, 6, seed=3)
    assert all(a == b for a, b in zip(one, other, strict=True))
    assert one.maze == other.maze
    SOLVERS["random_mouse"](one.maze).finish()
    assert random.getstate() == before


def test_walk_names_a_cell_that_is_listed_twice_in_a_row():
    with pytest.raises(MazeError, match=r"\(0, 1\) twice in a row"):
        walk(Maze(["S.G"]), [(0, 0), (0, 1), (0, 1)])


def test_in_a_maze_with_no_start_a_walk_begins_where_its_route_does():
    maze = Maze(["#..", "..#"])
    route = shortest_path(maze, (1, 0), (0, 2))
    assert walk(maze, route).finish().trail == list(route)


def test_a_diagonal_route_cannot_be_walked_but_can_be_drawn():
    maze = sketch("S./.G")
    with pytest.raises(MazeError, match=r"draw\(path="):
        walk(maze, shortest_path(maze, diagonal=True))


@pytest.mark.parametrize("scale", [1, 1e-20, 1e20])
@pytest.mark.parametrize("solver", [a_star, dijkstra])
@pytest.mark.parametrize("turn_cost", [0, 3])
def test_decimal_costs_tie_as_whole_ones_do(solver, turn_cost, scale):
    for seed in range(10):
        whole = [random.Random(seed * 9 + row).choices([11, 12, 13, 17], k=9) for row in range(9)]
        decimal = [[cost / 10 * scale for cost in row] for row in whole]
        exact = solver(Maze([[0] * 9] * 9, costs=whole), turn_cost=turn_cost).finish()
        run = solver(Maze([[0] * 9] * 9, costs=decimal), turn_cost=turn_cost / 10 * scale).finish()
        assert run.moves == exact.moves


@pytest.mark.parametrize("solver", [a_star, dijkstra])
def test_small_costs_still_count_beside_a_huge_one(solver):
    maze = sketch("S...G/#....", costs=[[1, 1e15, 9, 9, 1], [1, 1, 1, 1, 1]])
    assert solver(maze).finish().cost == 1e15 + 5
