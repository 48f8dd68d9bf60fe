"""`diagonal_cost` as callers meet it. test_fields.py checks its answers against networkx."""

import pickle
from decimal import Decimal
from fractions import Fraction
from math import inf, nan

import numpy as np
import pytest

from gridmaze import Maze, MazeError, Router, distances, shortest_path
from support import sketch

SQUARE = sketch("S./.G")
every_query = pytest.mark.parametrize("query", [shortest_path, Router, distances])


@pytest.mark.parametrize("cost", [1.5, Fraction(3, 2), np.float32(1.5)])
def test_a_route_keeps_its_diagonal_cost(cost):
    route = shortest_path(SQUARE, diagonal=True, diagonal_cost=cost)
    copy = pickle.loads(pickle.dumps(route))
    assert copy == route != shortest_path(SQUARE, diagonal=True) and copy.cost == 1.5
    assert repr(route) == "<Route (0, 0) to (1, 1): 1 step, cost 1.5>"


def test_routes_without_diagonal_steps_are_equal_whatever_those_would_cost():
    hall = sketch("S.G")
    assert shortest_path(hall, diagonal="cut", diagonal_cost=1) == shortest_path(hall)


def test_a_router_and_a_field_keep_their_diagonal_cost():
    options = {"diagonal": True, "diagonal_cost": 1.5}
    both = Router(SQUARE, **options), distances(SQUARE, avoid=[(1, 1)], **options)
    router, field = pickle.loads(pickle.dumps(both))
    assert router.route((0, 0), (1, 1)).cost == field[1, 1] == 1.5
    assert repr(router).endswith(", diagonal at cost 1.5>")
    assert repr(pickle.loads(pickle.dumps(Router(SQUARE)))) == f"<Router for {SQUARE!r}>"


@pytest.mark.parametrize("goal", [(10, 19), (13, 19), (0, 3)])
def test_free_diagonal_steps_do_not_make_a_route_zigzag_in_an_open_room(goal):
    room, options = Maze([[0] * 20] * 20), {"diagonal": True, "diagonal_cost": 1}
    field, trail = distances(room, to=goal, **options), [(10, 0)]
    while step := field.downhill(trail[-1]):
        trail.append(step)
    for cells in trail, shortest_path(room, (10, 0), goal, **options):
        for line in zip(*cells, strict=True):
            assert list(line) in (sorted(line), sorted(line, reverse=True))


@every_query
@pytest.mark.parametrize("cost", [0, 0.99, 2.01, 14, -1, nan, inf, 10**400, "1.5", [1]])
def test_a_diagonal_cost_is_from_one_to_two(query, cost):
    with pytest.raises(MazeError, match="diagonal_cost must be a number from 1 to 2"):
        query(SQUARE, diagonal=True, diagonal_cost=cost)


@every_query
def test_a_diagonal_cost_needs_diagonal_steps(query):
    with pytest.raises(MazeError, match="pass diagonal=True"):
        query(SQUARE, diagonal_cost=1)


@every_query
@pytest.mark.parametrize("number", [1.5, 1.0, 2, np.float64(1.41), np.array(1.5), Decimal("1.5")])
def test_a_cost_given_as_diagonal_is_refused(query, number):
    with pytest.raises(MazeError, match="diagonal_cost="):
        query(SQUARE, diagonal=number)


@pytest.mark.parametrize("flag", [0, 1, False, True, None, np.True_, np.False_, np.int8(1)])
def test_a_flag_is_taken(flag):
    assert shortest_path(SQUARE, diagonal=flag).steps == (1 if flag else 2)


@pytest.mark.parametrize("cost", [1, 1.2, 1.9])
def test_the_estimate_allows_for_the_diagonal_cost(cost):
    for seed in range(60):
        random = np.random.default_rng(seed)
        walls = random.random((12, 12)) < 0.25
        walls[0, 0] = walls[-1, -1] = False
        maze = Maze(walls, wall=1, start=(0, 0), goal=(11, 11))
        options = {"diagonal": "cut", "diagonal_cost": cost}
        route = shortest_path(maze, **options)
        least = distances(maze, **options).get((11, 11))
        assert (route and route.cost) == pytest.approx(least), seed
