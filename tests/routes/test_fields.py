"""Fields and routes under every option, alone and together, against networkx."""

import pickle
import tracemalloc
from itertools import product
from math import inf, nan
from random import Random
from unittest.mock import patch

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridmaze import (
    Cell,
    Maze,
    MazeError,
    Router,
    Walker,
    a_star,
    distances,
    generate,
    shortest_path,
)
from gridmaze._grid import Grid
from gridmaze._kernels import finder
from support import cases, linked_cases, sketch

KINDS = {"kinds": ["tiles", "thin", "both", "lattice", "rooms"], "side": 13, "costs": True}
with_and_without_links = pytest.mark.parametrize(
    "mazes", [cases(**KINDS), linked_cases(**KINDS)], ids=["plain", "linked"]
)
every_rule = pytest.mark.parametrize("diagonal", [False, True, "cut", "squeeze"])
every_diagonal_rule = pytest.mark.parametrize("diagonal", [True, "cut", "squeeze"])
DIAGONAL_COSTS = [1, 1, 1.01, 1.37, 1.5, 1.99, 2, 2]
seeds = st.integers(0, 2**32).map(Random)


def some_options(case, random):
    cells = list(product(*map(range, case.maze.shape)))
    avoid = random.choices(cells, k=random.choice([0, 1, len(cells) // 4]))
    avoid += random.choice([[], [case.maze.start], [*case.maze.goals]])
    return {"avoid": avoid, "max_cost": random.choice([None, None, 0, 2.03125, 5.53125, 40.03125])}


def oracle(case, ends, diagonal, avoid, max_cost, toward=False, diagonal_cost=None):
    """The graph, with no way on from a cell to avoid, and the distances in it."""
    graph = case.weighted(diagonal, avoid, diagonal_cost)
    graph = graph.reverse() if toward else graph
    graph.remove_edges_from(
        [edge for edge in graph.edges if edge[0] in avoid and edge[0] not in ends]
    )
    return graph, nx.multi_source_dijkstra_path_length(graph, set(ends), cutoff=max_cost)


def check_field(case, diagonal, toward, options):
    ends = case.maze.goals
    found = distances(
        case.maze, **{"to" if toward else "source": ends}, diagonal=diagonal, **options
    )
    graph, least = oracle(case, ends, diagonal, toward=toward, **options)
    rows = [
        [found.get((r, c), inf) for c in range(case.maze.shape[1])]
        for r in range(case.maze.shape[0])
    ]
    assert dict(found) == pytest.approx(least) and rows == found.to_rows()
    assert list(found.items()) == [(cell, found[cell]) for cell in found]
    assert list(found.values()) == sorted(found.values()) and all(type(c) is Cell for c in found)
    for cell in product(*map(range, case.maze.shape)):
        if (step := found.downhill(cell)) is None:
            assert cell in ends or cell not in least
        else:
            assert least[cell] == pytest.approx(least[step] + graph[step][cell]["weight"])


@every_rule
@pytest.mark.parametrize("toward", [False, True])
@with_and_without_links
@given(st.data(), seeds)
def test_fields(diagonal, toward, mazes, data, random):
    case = data.draw(mazes)
    check_field(case, diagonal, toward, some_options(case, random))


@pytest.mark.parametrize("toward", [False, True])
@given(cases(kinds=["tiles", "rooms"], side=22, costs=True), seeds)
def test_the_wave_of_bits(toward, case, random):
    with (
        patch.object(finder, "_FEWEST_FOR_BIT_WAVES", 0),
        patch.object(Grid, "has_open_ground", True),
    ):
        check_field(case, False, toward, some_options(case, random))


@every_rule
@with_and_without_links
@given(st.data(), seeds, st.booleans())
def test_routes(diagonal, mazes, data, random, closest):
    check_route(data.draw(mazes), diagonal, random, closest)


@every_rule
@with_and_without_links
@given(st.data(), seeds)
def test_closest_when_it_has_time_to_try_every_cell_in_turn(diagonal, mazes, data, random):
    with patch("gridmaze._routes.route_search._FEWEST_CELLS_TO_TRY", 10**6):
        check_route(data.draw(mazes), diagonal, random, closest=True)


@every_diagonal_rule
@with_and_without_links
@given(st.data(), seeds, st.booleans())
def test_routes_with_a_diagonal_cost(diagonal, mazes, data, random, closest):
    check_route(data.draw(mazes), diagonal, random, closest, random.choice(DIAGONAL_COSTS))


@every_diagonal_rule
@with_and_without_links
@given(st.data(), seeds, st.booleans())
def test_fields_with_a_diagonal_cost(diagonal, mazes, data, random, toward):
    case, cost = data.draw(mazes), random.choice(DIAGONAL_COSTS)
    check_field(case, diagonal, toward, some_options(case, random) | {"diagonal_cost": cost})


def check_route(case, diagonal, random, closest, diagonal_cost=None):
    maze, options = case.maze, some_options(case, random)
    graph, least = oracle(case, {maze.start}, diagonal, diagonal_cost=diagonal_cost, **options)
    steps = {"diagonal": diagonal, "diagonal_cost": diagonal_cost}
    extra = (diagonal_cost or 2**0.5) - 1 if diagonal else 1

    def rank(cell):
        gaps = [sorted([abs(cell[0] - row), abs(cell[1] - col)]) for row, col in maze.goals]
        return round(min(far + near * extra for near, far in gaps), 9), least[cell]

    best = min(map(rank, least))
    routed = Router(maze, **steps).route(maze.start, maze.goals, closest=closest, **options)
    for route in shortest_path(maze, closest=closest, **steps, **options), routed:
        if best[0] and not closest:
            assert route is None
        else:
            assert route[0] == maze.start and (rank(route[-1])[0], route.cost) == pytest.approx(
                best
            )
            assert nx.path_weight(graph, list(route), "weight") == pytest.approx(route.cost)


def test_a_limit_looks_only_at_what_is_near():
    maze = Maze([[0] * 900] * 900).with_costs({(899, 899): 1e-9, (10, 10): 0.5})
    tracemalloc.start()
    near = distances(maze, to=[(10, 12), (800, 800)], max_cost=6)
    route = shortest_path(maze, (800, 800), [(803, 803), (0, 0)], max_cost=6)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 100_000 and route.cost == near[803, 803] == 6 and near[10, 6] == 5.5
    many = distances(maze, [(500, c) for c in range(300, 500)], max_cost=1)
    assert len(many) == 3 * 200 + 2


@pytest.mark.parametrize("diagonal", [False, "squeeze"])
@pytest.mark.parametrize("kind", ["open", "costs", "corridor", "thin"])
def test_a_field_peaks_under_sixteen_bytes_a_cell(kind, diagonal):
    maze = {
        "open": lambda: Maze([[0] * 200] * 200),
        "costs": lambda: Maze([[0] * 200] * 200, costs=[[1, 2, 3, 5] * 50] * 200),
        "corridor": lambda: Maze(
            [[r % 2 and c != (r % 4 == 1) * 200 for c in range(201)] for r in range(201)]
        ),
        "thin": lambda: generate(200, 200, seed=1),
    }[kind]()
    tracemalloc.start()
    found = distances(maze, diagonal=diagonal)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert found[min(maze.goals)] and peak < 16 * len(maze._grid.cells)


def test_small_costs_beside_huge_ones_still_lead_down():
    maze = sketch("..../..../..../###./G...", costs=[[1] * 4] * 3 + [[1e20] * 4, [1] * 4])
    found, cell, steps = distances(maze, to=maze.goals), (0, 0), 0
    while (cell := found.downhill(cell)) and steps < 99:
        steps += 1
    assert steps == 10


def test_a_field_is_a_value():
    found = distances(Maze([[0] * 50] * 50), to=[(0, 0), (9, 9)])
    assert pickle.loads(pickle.dumps(found)) == found == dict(found)
    assert repr(found) == "<distances to 2 cells from 2,500 cells, at most 80>"
    assert found.downhill((-1, 99)) is None and found[np.int64(1), 0] == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"max_cost": -1}, "max_cost must be a number, 0 or more"),
        ({"max_cost": nan}, "max_cost"),
        ({"max_cost": "5"}, "max_cost"),
        ({"diagonal": "always"}, "False, True, 'cut' or 'squeeze'"),
        ({"diagonal": np.array([1, 2])}, "diagonal"),
        ({"avoid": [(9, 9)]}, "avoid .* outside"),
        ({"avoid": 3}, "avoid"),
    ],
)
def test_bad_options_are_explained(options, message):
    for query in distances, shortest_path:
        with pytest.raises(MazeError, match=message):
            query(sketch("S.G"), **options)


@pytest.mark.parametrize("ends", [{"source": (0, 0), "to": (0, 1)}, {"to": []}, {"source": []}])
def test_a_field_needs_one_kind_of_end(ends):
    with pytest.raises(MazeError, match="not both|empty"):
        distances(sketch("S.G"), **ends)


@given(cases(costs=True), seeds)
def test_edits_keep_only_what_is_still_true(case, random):
    maze = case.maze
    for _ in range(12):
        Walker(maze), a_star(maze).advance(), maze._grid.has_open_ground, maze.has_thin_walls
        cell = tuple(map(random.randrange, maze.shape))
        edit = random.choice([Maze.with_wall, Maze.without_wall, None])
        try:
            if edit:
                maze = edit(maze, cell, random.choice([None, "north", "east", "south", "west"]))
            else:
                maze = maze.with_costs({cell: (cost := random.choice([0.05, 1, 7]))})
                assert maze.cost(cell) == cost
        except MazeError:
            continue
        fresh = pickle.loads(pickle.dumps(maze))
        for name in "open_sides", "thin", "least_cost", "floor", "open_blocks", "has_open_ground":
            assert getattr(maze._grid, name) == getattr(fresh._grid, name)


def test_a_mapping_of_costs_changes_those_cells_only():
    maze = sketch("S.#G", costs=[[1, 2, 0, 4]])
    assert maze.with_costs({(0, 1): 5, (0, 2): inf}) == maze.with_costs([[1, 5, 1, 4]])
    assert maze.with_costs({(0, 1): 1, (0, 3): 1}) == maze.with_costs(None) != maze.with_costs({})
    for bad in {(0, 1): 0}, {(0, 9): 1}, {(0, 1): "5"}, {3: 1}:
        with pytest.raises(MazeError, match="cost"):
            maze.with_costs(bad)
