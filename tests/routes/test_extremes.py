"""Huge costs, totals exactly at `max_cost`, very many sources, and NumPy's values."""

import pickle
import sys
from itertools import pairwise, product
from math import dist, inf
from random import Random
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridmaze import Maze, Router, distances, shortest_path
from gridmaze._kernels.fields import bit_waves
from gridmaze._model.steps import StepRules
from support import cases, sketch


def open_maze(side, **options):
    return Maze([[0] * side] * side, **options)


HUGE = {
    "a row": {(30, col): 1e18 for col in range(60)},
    "the goal": {(59, 59): sys.maxsize},
    "two rows": {(row, col): cost for row, cost in [(9, 1e40), (50, 1e20)] for col in range(60)},
}


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("costs", HUGE)
def test_huge_costs_take_no_more_work_than_others(costs, diagonal):
    maze, successors = open_maze(60).with_costs(HUGE[costs]), StepRules.successors
    with patch.object(StepRules, "successors", autospec=True, side_effect=successors) as looks:
        route = shortest_path(maze, diagonal=diagonal)
        field, trail = distances(maze, to=maze.goals, diagonal=diagonal), [maze.start]
        while (cell := field.downhill(trail[-1])) and len(trail) < 999:
            trail.append(cell)
    assert looks.call_count < 250
    assert route[-1] == trail[-1] == (59, 59) and max(route.steps, len(trail) - 1) <= 118
    assert route.cost == pytest.approx(sum(set(HUGE[costs].values())), rel=1e-12)


@pytest.mark.parametrize("diagonal", [False, True])
def test_a_goal_with_a_huge_cost_does_not_hide_the_costs_on_the_way(diagonal):
    random = Random(1)
    maze = open_maze(60, costs=[random.choices([1, 9], k=60) for _ in range(60)])
    moderate, huge = (maze.with_costs({(59, 59): cost}) for cost in (1000, sys.maxsize))
    before_the_goal = shortest_path(huge, diagonal=diagonal)[-2]
    best = shortest_path(moderate, goal=before_the_goal, diagonal=diagonal)
    route = shortest_path(huge, diagonal=diagonal)
    walked = sum(maze.cost(b) * dist(a, b) for a, b in pairwise(route[:-1]))
    assert walked == pytest.approx(best.cost)


@pytest.mark.parametrize("huge", [1e18, sys.maxsize, 1e299])
def test_a_row_with_a_huge_cost_does_not_hide_the_costs_on_either_side(huge):
    random = Random(1)
    maze = open_maze(60, costs=[random.choices([1, 9], k=60) for _ in range(60)])
    moderate, costly = (maze.with_costs(dict.fromkeys(HUGE["a row"], c)) for c in (1000, huge))
    assert sum(map(moderate.cost, shortest_path(costly)[1:])) == shortest_path(moderate).cost


def check_agreement_at_the_limit(maze, goal, diagonal):
    start, options = maze.start, {"diagonal": diagonal}
    totals = {
        distances(maze, **options)[goal],
        distances(maze, to=goal, **options)[start],
        shortest_path(maze, goal=goal, **options).cost,
    }
    for limit, closest in product(totals, [False, True]):
        route = shortest_path(maze, goal=goal, max_cost=limit, closest=closest, **options)
        routed = Router(maze, **options).route(start, goal, max_cost=limit, closest=closest)
        assert route[-1] == routed[-1] == goal
        assert max(route.cost, routed.cost, pickle.loads(pickle.dumps(route)).cost) <= limit
        field = distances(maze, max_cost=limit, **options)
        assert field[goal] == field.to_rows()[goal[0]][goal[1]] <= limit
        assert distances(maze, to=goal, max_cost=limit, **options)[start] <= limit
    if less := min(totals) * (1 - 1e-12):
        assert shortest_path(maze, goal=goal, max_cost=less, **options) is None
        assert shortest_path(maze, goal=goal, max_cost=less, closest=True, **options).cost <= less
        assert goal not in distances(maze, max_cost=less, **options)


def test_routes_and_fields_agree_at_the_limit_in_an_open_room():
    for goal in open_maze(12).open_cells():
        check_agreement_at_the_limit(open_maze(12), goal, True)


@pytest.mark.parametrize("diagonal", [False, "cut"])
@given(cases(costs=True), st.randoms(use_true_random=False))
def test_routes_and_fields_agree_at_the_limit(diagonal, case, random):
    goal = random.choice(list(distances(case.maze, diagonal=diagonal)))
    check_agreement_at_the_limit(case.maze, goal, diagonal)


def test_three_steps_of_a_tenth_are_within_three_tenths():
    assert shortest_path(sketch("S..G", costs=[[0.1] * 4]), max_cost=0.3).cost == 0.3


@pytest.mark.parametrize("count", [2, 100, 101, 400])
def test_the_work_of_a_limited_field_grows_with_its_sources(count):
    random = Random(count)
    sources = [(random.randrange(700), random.randrange(700)) for _ in range(count)]
    field = distances(open_maze(700), sources, max_cost=3)
    assert sum(len(window.grid.cells) for window, _ in field._parts) < 200 * count
    least = {}
    for (row, col), down, across in product(sources, range(-3, 4), range(-3, 4)):
        cell, steps = (row + down, col + across), abs(down) + abs(across)
        if min(cell) >= 0 and max(cell) < 700 and steps < least.get(cell, 4):
            least[cell] = steps
    assert dict(field) == least and len(field) == len(least)


def test_one_group_of_sources_may_lie_inside_another():
    outer = [(row, col) for row, col in product(range(60), repeat=2) if 0 in (row, col)]
    sources = [*outer, (40, 40), (299, 299)]
    near, whole = (distances(open_maze(300), sources, max_cost=most) for most in (2, None))
    assert len(near._parts) == 3 and near.downhill((40, 42)) == (40, 41)
    assert near.to_rows() == [[v if v <= 2 else inf for v in row] for row in whole.to_rows()]
    assert dict(near) == {cell: value for cell, value in whole.items() if value <= 2}


def test_bit_waves_give_up_before_their_numbers_run_out():
    grid = open_maze(60)._grid
    assert bit_waves.search(grid, [0], False, inf, -1)
    with patch.object(bit_waves, "_MOST_WAVES", 62):
        assert bit_waves.search(grid, [0], False, inf, -1) is None
        assert distances(open_maze(60))[59, 59] == 118


@pytest.mark.parametrize("cell", [(0, 1), [0, 1], np.array([0, 1]), (np.int8(0), np.int8(1))])
def test_any_pair_of_integers_is_found_in_a_route_and_a_field(cell):
    route, field = shortest_path(sketch("S.G")), distances(sketch("S.G"))
    assert (cell in route, route.index(cell), route.count(cell)) == (True, 1, 1)
    assert cell in field and (cell, 1) in field.items() and field[cell] == field.get(cell) == 1
    assert field.keys().__contains__(cell) and field.downhill(cell) == (0, 0)
    with pytest.raises(ValueError):
        route.index(cell, 2)


@pytest.mark.parametrize("other", [np.array([5, 1]), np.zeros(3), np.eye(2), "ab", None, 3])
def test_other_values_are_in_no_route_or_field(other):
    route = shortest_path(sketch("S.G"))
    assert other not in route and route.count(other) == 0 and other not in distances(sketch("S.G"))


def test_far_ends_count_steps_and_not_costs():
    maze = sketch("...S...G/###.####", costs=[[1] * 8, [99] * 8]).with_far_ends()
    assert (maze.start, *maze.goals) == ((0, 0), (0, 7))


def test_far_ends_pass_over_a_start_with_no_exit():
    maze = Maze.from_exits([[0, 0, 0], [2, 10, 8]]).with_far_ends()
    assert (maze.start, *maze.goals) == ((1, 0), (1, 2))
    assert sketch("S#G").with_far_ends().goals == {(0, 0)}


def test_the_general_search_in_a_grid_whose_rows_are_too_long_for_two_bytes():
    maze = Maze([[0] * 40_000] * 3, start=(0, 0), goal=(2, 2))
    assert list(shortest_path(maze, diagonal="cut")) == [(0, 0), (1, 1), (2, 2)]
    assert distances(maze, diagonal="cut").downhill((2, 39_999)) in [(1, 39_998), (2, 39_998)]
