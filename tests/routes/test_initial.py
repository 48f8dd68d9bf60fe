"""Fields whose ends begin at values of their own."""

import pickle
import tracemalloc
from collections import ChainMap
from decimal import Decimal
from itertools import product
from math import inf, nan, ulp
from random import Random
from types import MappingProxyType

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridmaze import Cell, Heading, Maze, MazeError, distances
from support import cases, linked_cases, sketch

KINDS = {"kinds": ["tiles", "thin", "both", "rooms"], "side": 12, "costs": True}
HALL = sketch("S...G")
VALUES = {
    "ordinary": lambda random: random.uniform(-9, 9),
    "whole": lambda random: random.randint(-4, 4),
    "equal": lambda random: -3,
    "far apart": lambda random: random.choice([-1e15, 0, 1e15]) + random.randint(0, 5),
    "steps are lost": lambda random: random.choice([-1e16, 1e16, 2**53 - 4, 1e18, -1e300]),
}


def oracle(case, values, toward, diagonal, diagonal_cost, avoid):
    """The graph, and each cell's value. An avoided end has a twin, from which its ways leave."""
    graph = case.weighted(diagonal, avoid, diagonal_cost)
    graph = graph.reverse() if toward else graph
    ways = nx.DiGraph(edge for edge in graph.edges(data=True) if edge[0] not in avoid)
    for end in values:
        ways.add_edges_from((("twin", end), other, edge) for other, edge in graph[end].items())
        ways.add_edge(("twin", end), end, weight=0)
    ways.add_weighted_edges_from(("root", ("twin", end), value) for end, value in values.items())
    # Only steps from the root are negative, so Dijkstra's algorithm is right.
    least = nx.single_source_dijkstra_path_length(ways, "root")
    return graph, {cell: least[cell] for cell in graph if cell in least}


@pytest.mark.parametrize("kind", VALUES)
@pytest.mark.parametrize("diagonal", [False, True, "cut", "squeeze"])
@given(cases(**KINDS) | linked_cases(**KINDS), st.integers(0, 2**32).map(Random), st.booleans())
def test_values_and_the_way_down(kind, diagonal, case, random, toward):
    cells = sorted(case.graph)
    ends = random.sample(cells, min(len(cells), random.choice([1, 2, 5, 999])))
    initial = {end: VALUES[kind](random) for end in ends[random.randrange(2) :]}
    values = {end: float(initial.get(end, 0)) for end in ends}
    options = {
        "diagonal": diagonal,
        "diagonal_cost": random.choice([None, None, 1, 1.5, 2]) if diagonal else None,
        "avoid": random.choices(cells, k=random.choice([0, 1, len(cells) // 4])),
    }
    graph, least = oracle(case, values, toward, **options)
    query = {"to" if toward else "source": ends, "initial": initial, **options}
    field = distances(case.maze, **query)

    def close_to(value):
        return pytest.approx(value, rel=0, abs=1e-9 + 4 * ulp(value))

    assert dict(field) == {cell: close_to(value) for cell, value in least.items()}
    for first in field:
        trail = [first]
        while step := field.downhill(cell := trail[-1]):
            # A way that ends on an avoided cell gets that cell's own value.
            onward = values[step] if step in options["avoid"] else field[step]
            assert field[cell] == close_to(onward + graph[step][cell]["weight"])
            assert field[cell] < values.get(cell, inf) and step not in trail
            trail.append(step)
        assert field[cell] == values[cell]

    limit = random.choice(list(field.values())) + random.choice([-2.03125, 0.03125])
    near = distances(case.maze, max_cost=limit, **query)
    within = {cell: value for cell, value in field.items() if value <= limit}
    assert dict(near) == {cell: close_to(value) for cell, value in within.items()}
    assert list(near.items()) == [(cell, near[cell]) for cell in near]
    assert list(near.values()) == sorted(near.values()) and bool(near) == bool(within)
    rows, cols = map(range, case.maze.shape)
    assert near.to_rows() == [[near.get((row, col), inf) for col in cols] for row in rows]


def test_a_monster_flees_past_the_player_to_get_out_of_a_dead_end():
    maze = Maze(["." * 40, "..." + "#" * 37])
    scores = {cell: -1.2 * cost for cell, cost in distances(maze, to=(0, 2)).items()}
    flee = distances(maze, to=scores, initial=scores)
    assert flee.downhill((0, 0)) == (0, 1) and flee.downhill((0, 39)) is None


def test_an_end_stays_put_if_another_is_only_as_good():
    field = distances(HALL, to=[(0, 0), (0, 4)], initial={(0, 4): -4})
    assert field.downhill((0, 0)) is None and field.downhill((0, 1)) == (0, 2)


def test_two_straight_steps_beat_a_diagonal_one_if_rounding_hides_only_them():
    initial = {(1, 1): 2**53}
    field = distances(sketch("../.."), initial, initial=initial, diagonal=True, diagonal_cost=1.5)
    assert field[0, 0] == 2**53


def test_no_way_passes_through_an_avoided_end():
    field = distances(HALL, to=[(0, 2), (0, 4)], initial={(0, 4): -9}, avoid=[(0, 2)])
    assert field.to_rows() == [[2, 1, -7, -8, -9]]


def test_a_limit_looks_only_at_what_is_near_and_allows_for_negative_values():
    maze, initial = Maze([[0] * 900] * 900), {(10, 12): -9, (800, 800): -4, (400, 400): 5}
    tracemalloc.start()
    near = distances(maze, to=initial, initial=initial, max_cost=-3)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 100_000 and len(near) == 85 + 5 and near[16, 12] == near[800, 801] == -3


def test_a_limit_allows_for_rounding_but_no_more():
    tenths = sketch("S..G", costs=[[0.1] * 4])
    assert distances(tenths, initial={(0, 0): -0.3}, max_cost=0)[0, 3] == 0
    initial = {(0, 0): -1e15, (0, 2): 0}
    field = distances(Maze([".#" + "." * 99]), initial, initial=initial, max_cost=2)
    assert list(field.values()) == [-1e15, 0, 1, 2]


@pytest.mark.parametrize("limit", [4, -inf])
def test_a_field_is_empty_if_every_end_is_over_the_limit(limit):
    field = distances(HALL, initial={(0, 0): 5}, max_cost=limit)
    assert not field and field == {} and field.downhill((0, 0)) is None
    assert field.to_rows() == [[inf] * 5] and repr(field) == "<distances from (0, 0) to 0 cells>"
    assert HALL.draw(heat=field).to_svg()


def test_a_field_with_initial_values_is_a_value_and_can_be_drawn():
    initial = {(np.int64(0), np.int64(4)): np.float32(-6)}
    field = distances(HALL, to=[(0, 0), (0, 4)], initial=initial)
    copy = pickle.loads(pickle.dumps(field))
    assert copy == field and copy.downhill((0, 0)) == (0, 1)
    assert repr(field) == "<distances to 2 cells from 5 cells, at most -2>"
    assert "shades from -6 " in HALL.draw(heat=field).to_svg()
    assert distances(HALL, to=field, initial=field) == field


def test_the_callers_mapping_may_change_afterwards():
    initial = {Cell(0, 0): 2.0}
    field = distances(HALL, initial, initial=initial)
    initial.clear()
    assert field[0, 1] == 3 and "from (0, 0)" in repr(field)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        *(
            ({"initial": {(0, 0): value}}, r"initial value of \(0, 0\) is .*finite number")
            for value in (nan, inf, -inf, 10**400, "1", None)
        ),
        ({"initial": {(0, 1): 1}}, r"\(0, 1\), which is not one of the cells in source="),
        ({"initial": {(9, 9): 1}, "to": (0, 4)}, r"\(9, 9\), which is not .* in to="),
        ({"initial": {"gold": 1}}, "a key of initial must be a .* pair"),
        ({"initial": [1]}, "initial must map cells to numbers"),
        ({"initial": {}, "max_cost": nan}, "max_cost must be a number"),
    ],
)
def test_bad_values_are_explained(options, message):
    with pytest.raises(MazeError, match=message):
        distances(HALL, **options)


@pytest.mark.parametrize("cell", [(0, 1), (0, 4), (-1, 0), (1, 0), (0, -2), (0.0, 0)])
def test_each_of_many_ends_is_checked(cell):
    with pytest.raises(MazeError, match="^to .*(wall|outside|integers)"):
        distances(sketch("S#G"), to=[Cell(0, 2), Cell(*cell)])


@pytest.mark.parametrize("name", ["source", "to"])
@pytest.mark.parametrize("number", [-5, 0.5, Decimal(2), np.int8(3), np.array(2.0)])
@pytest.mark.parametrize("mapping", [dict, MappingProxyType, ChainMap])
def test_numbers_that_would_be_ignored_are_refused(name, number, mapping):
    with pytest.raises(MazeError, match=f"^{name}= .* initial="):
        distances(HALL, **{name: mapping({(0, 0): number, (0, 4): 0})})


def test_other_mappings_are_just_their_cells():
    cells = list(product([0], range(2)))
    things = (dict.fromkeys(cells, thing) for thing in ("orc", None, True, 0, Heading.WEST))
    for ends in things:
        assert distances(HALL, to=ends) == distances(HALL, to=cells)
    assert distances(HALL, to={(0, 0): 5}, initial={})[0, 0] == 0


@pytest.mark.parametrize("cell", [Cell(0, 4), Cell(0, -2), Cell(2, 0), Cell(-2, 0)])
def test_an_end_outside_the_maze_is_refused_in_a_list_of_cells(cell):
    with pytest.raises(MazeError, match="outside the maze"):
        distances(Maze(["...", "..."]), to=[Cell(0, 0), cell])


def test_an_initial_value_that_is_over_the_limit_only_by_rounding_is_kept():
    field = distances(HALL, to=(0, 0), initial={(0, 0): 0.1 + 0.1 + 0.1}, max_cost=0.3)
    assert list(field) == [(0, 0)]
