"""`diagonal_cost` as callers meet it. test_fields.py checks its answers against networkx."""

import pickle
import warnings
from fractions import Fraction
from math import inf, nan, sqrt

import numpy as np
import pytest

from gridmaze import Maze, MazeError, MazeWarning, Router, distances, shortest_path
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
@pytest.mark.parametrize("number", [1.5, 2, np.float64(1.41), np.array(1.5)])
def test_a_cost_given_as_diagonal_means_true_and_gets_a_warning(query, number):
    with pytest.warns(MazeWarning, match="diagonal_cost") as caught:
        result = query(SQUARE, diagonal=number)
    assert [each.filename for each in caught] == [__file__]
    assert repr(result) == repr(query(SQUARE, diagonal=True))


@pytest.mark.parametrize("flag", [0, 1, False, True, None, np.True_, np.False_, np.int8(1)])
def test_a_flag_gets_no_warning(flag):
    with warnings.catch_warnings(action="error"):
        assert shortest_path(SQUARE, diagonal=flag).steps == (1 if flag else 2)


def test_a_route_a_router_and_a_field_that_1_2_pickled_still_load():
    route, router, field = pickle.loads(bytes.fromhex(PICKLED_BY_1_2))
    assert route.cost == router.route((0, 0), (1, 1)).cost == field[1, 1] == sqrt(2)
    assert list(field.values()) == [0, 1, 1, sqrt(2)] and field.downhill((1, 1)) == (0, 0)
    assert repr(field) == "<distances from (0, 0) to 4 cells, at most 1.41421>"


PICKLED_BY_1_2 = (
    "800495e2020000000000008c17677269646d617a652e5f726f757465732e726f75746573948c095f756e7069636b"
    "6c65949394288c0e677269646d617a652e5f677269649468019394284b024b02430f789c63646460646400020000"
    "25000594894b004b0086945d944b014b018694614e749452944b004b004309789c6305000006000694477ff00000"
    "000000007494529468008c105f756e7069636b6c655f726f757465729493948c086275696c74696e73948c076765"
    "74617474729493948c0e677269646d617a652e5f6d617a65948c044d617a659493948c035f6f669486945294680a"
    "8594529488869452948c1a677269646d617a652e5f726f757465732e64697374616e636573948c0944697374616e"
    "6365739493942981947d94288c055f6772696494680a8c055f656e6473945d948c12677269646d617a652e5f6765"
    "6f6d65747279948c0443656c6c9493944b004b0086948194618c075f746f7761726494898c065f7061727473945d"
    "948c19677269646d617a652e5f6b65726e656c732e77696e646f7773948c0657696e646f77949394680a4b004b00"
    "879481948c1e677269646d617a652e5f6b65726e656c732e6669656c64732e6669656c64948c054669656c649493"
    "94288c0f677269646d617a652e5f7374657073948c095374657052756c6573949394680a88284b04919487948194"
    "284b0091948968328c054c696d6974949394474014000000000000474014000000000005869481948c0561727261"
    "79948c145f61727261795f7265636f6e7374727563746f72949394288c056172726179948c056172726179949394"
    "8c0164944b1043480000000000000000000000000000f03f000000000000f07f000000000000f03f000000000000"
    "f07f000000000000f07f000000000000f07f000000000000f07f000000000000f07f947494529468422868458c01"
    "68944b0443120000010000000300000000000000000000009474945294749481948694618c0d5f70617274735f62"
    "795f726f77947d94756287942e"
)
