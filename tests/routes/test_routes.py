import pickle
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from math import inf
from random import Random
from unittest.mock import patch

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridmaze import Cell, Maze, MazeError, Router, a_star, distances, generate, shortest_path
from support import cases, sketch

ANY = cases(kinds=["tiles", "thin", "both", "lattice", "perfect", "rooms"], side=14, costs=True)


@pytest.mark.parametrize("diagonal", [False, True])
@given(ANY)
def test_routes_are_legal_and_cheapest(diagonal, case):
    maze, least = case.maze, case.least_cost(diagonal)
    routed = Router(maze, diagonal=diagonal).route(maze.start, maze.goals)
    for route in shortest_path(maze, diagonal=diagonal), routed:
        if least == inf:
            assert route is None
            continue
        assert route[0] == maze.start and route[-1] in maze.goals
        assert route.steps == len(route) - 1 and all(type(cell) is Cell for cell in route)
        walked = nx.path_weight(case.weighted(diagonal), list(route), "weight")
        assert route.cost == pytest.approx(least) == walked


@given(ANY)
def test_distances(case):
    found = distances(case.maze)
    assert dict(found) == pytest.approx(
        nx.single_source_dijkstra_path_length(case.weighted(), case.maze.start)
    )
    assert list(found.values()) == sorted(found.values())


def test_distances_hold_only_reachable_cells():
    found = distances(sketch("S.#G"), (0, 1))
    assert [key in found for key in [(0, 0), (0, 2), (0, 3), (0, -5), "x"]] == [True] + [False] * 4
    assert repr(found) == "<distances from (0, 1) to 2 cells, at most 1>"
    assert repr(distances(sketch("S#G"), (0, 0))) == "<distances from (0, 0) to 1 cell, at most 0>"


@pytest.mark.parametrize("diagonal", [False, True])
@given(ANY, st.randoms(use_true_random=False), st.sampled_from([1, 1, 3, 40]))
def test_closest_is_the_nearest_cell_by_the_cheapest_way(diagonal, case, random, count):
    goals = [tuple(map(random.randrange, case.maze.shape)) for _ in range(count)]
    reachable = nx.single_source_dijkstra_path_length(case.weighted(diagonal), case.maze.start)

    def rank(cell):
        gaps = [sorted([abs(cell[0] - row), abs(cell[1] - col)]) for row, col in goals]
        walk = min(long + short * (2**0.5 - 1 if diagonal else 1) for short, long in gaps)
        return round(walk, 9), reachable[cell]

    routed = Router(case.maze, diagonal=diagonal).route(case.maze.start, goals, closest=True)
    for route in shortest_path(case.maze, goal=goals, diagonal=diagonal, closest=True), routed:
        assert (rank(route[-1])[0], route.cost) == pytest.approx(min(map(rank, reachable)))


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("seed", range(20))
def test_closest_to_any_of_very_many_goals(diagonal, seed):
    random, extra = Random(seed), 2**0.5 - 1 if diagonal else 1
    cells = list(product(range(24), repeat=2))
    goals = random.sample([cell for cell in cells if sum(cell) > 26], 20)
    maze = Maze([[row + col in (19, 20) for col in range(24)] for row in range(24)], start=(0, 0))

    def gap(cell):
        spans = [sorted((abs(cell[0] - row), abs(cell[1] - col))) for row, col in goals]
        return min(long + short * extra for short, long in spans)

    end = shortest_path(maze, goal=goals, diagonal=diagonal, closest=True)[-1]
    assert gap(end) == pytest.approx(min(gap(cell) for cell in cells if sum(cell) < 19))


def test_a_walled_off_goal_in_open_ground_has_no_diagonal_route():
    rows = [
        [(row, col) in {(148, 148), (148, 149), (149, 148)} for col in range(150)]
        for row in range(150)
    ]
    router = Router(Maze(rows), diagonal=True)
    assert router.route((0, 0), (149, 149)) is None
    assert shortest_path(Maze(rows, start=(0, 0), goal=(149, 149)), diagonal=True) is None
    assert len(router.route((0, 0), (147, 147))) == 148


@pytest.mark.parametrize("diagonal", [False, True, "squeeze"])
@pytest.mark.parametrize(
    "walls", ["#", "#####/#####/#####/#####/#####", "#####/#...#/#...#/#...#/#####"]
)
def test_closest_does_not_search_the_whole_maze_for_a_goal_in_a_wall_or_a_room(walls, diagonal):
    block, rows = walls.split("/"), [["."] * 100 for _ in range(100)]
    reach = len(block) // 2
    for row, signs in enumerate(block, 50 - reach):
        rows[row][70 - reach : 71 + reach] = signs
    with patch("gridmaze._routes.route_search.find_field") as whole_field:
        route = shortest_path(Maze(rows), (50, 50), (50, 70), closest=True, diagonal=diagonal)
    assert not whole_field.called and list(route) == [(50, col) for col in range(50, 70 - reach)]


def test_a_route_along_very_long_rows():
    assert len(shortest_path(Maze([[0] * 9_000] * 3, start=(0, 0), goal=(2, 8_999)))) == 9_002


def test_closest_measures_diagonally_if_routes_may_go_so():
    maze = sketch("G##./###./##../####", start=(0, 3))
    assert shortest_path(maze, closest=True)[-1] == (0, 3)
    assert shortest_path(maze, closest=True, diagonal=True)[-1] == (2, 2)


def test_routes_over_the_same_cells_differ_if_their_costs_do():
    cheap, costly = (shortest_path(sketch("S.G", costs=[[1, cost, 1]])) for cost in (2, 3))
    assert list(cheap) == list(costly) and cheap != costly


def test_a_route_is_a_value():
    maze = generate(60, 60, seed=1)
    route = shortest_path(maze)
    copy = pickle.loads(pickle.dumps(route))
    assert copy == route == Router(maze).route((0, 0), (59, 59)) and hash(copy) == hash(route)
    assert route != shortest_path(maze, goal=(5, 5)) and route != list(route)
    assert copy.to_svg() == route.to_svg()
    assert len(pickle.dumps(route)) < len(pickle.dumps(maze)) + route.steps
    assert route[1:3] == list(route)[1:3] and (0, 0) in route
    assert str(shortest_path(sketch("S..G"), (0, 2), (0, 0))) == "G*S."


@pytest.mark.parametrize(
    "call",
    [
        lambda: shortest_path([[0]]),
        lambda: shortest_path(sketch("S#G"), goal=(0, 1)),
        lambda: shortest_path(sketch("S#G"), goal=(0, 9), closest=True),
        lambda: Router(sketch("S#G")).route((0, 1), (0, 0)),
        lambda: Router(sketch("S#G")).route((0, 0), []),
        lambda: distances(sketch("S#G"), (0, 1)),
    ],
)
def test_bad_queries_raise(call):
    with pytest.raises(MazeError):
        call()


def test_the_error_for_a_solid_goal_names_closest():
    with pytest.raises(MazeError, match=r"goal \(0, 1\) is inside a wall.*closest=True"):
        shortest_path(sketch("S#G"), goal=[(0, 2), (0, 1)])


def test_a_router_takes_the_ends_of_its_maze_by_default():
    maze = sketch(".S..G")
    for ends in {}, {"start": (0, 0)}, {"goal": (0, 2)}:
        assert Router(maze).route(**ends) == shortest_path(maze, **ends)


def test_a_router_pickles():
    router = pickle.loads(pickle.dumps(Router(sketch("S./.G"), diagonal=True)))
    assert router.route((0, 0), (1, 1)).steps == 1 and "diagonal" in repr(router)


@pytest.mark.parametrize("tiled", [False, True])
def test_one_query_peaks_under_eight_bytes_a_cell(tiled):
    maze = generate(200, 200, seed=1)
    rows = maze.to_tiles().to_rows()
    tracemalloc.start()
    route = shortest_path(Maze(rows), (1, 1), (399, 399)) if tiled else shortest_path(maze)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert route and peak < 8 * (401**2 if tiled else 200**2)


@pytest.mark.parametrize("kind", ["perfect", "obstacles", "corridors"])
def test_threads_share_a_maze_and_a_router(kind):
    def make():
        if kind == "corridors":
            return generate(20, 20, seed=1, braid=0.5).to_tiles().without_wall((2, 2))
        random = Random(1)
        rows = [[random.random() < 0.15 for _ in range(40)] for _ in range(40)]
        return generate(40, 40, seed=1) if kind == "perfect" else Maze(rows)

    def work(maze, router, pair):
        run = a_star(maze.with_ends(start=pair[0], goal=pair[1]), max_moves=50).finish()
        return router.route(*pair), run.trail, maze.neighbors(pair[0])

    alone, shared = make(), make()
    cells = [(r, c) for r in range(40) for c in range(40) if alone.is_open((r, c))]
    pairs = [Random(seed).sample(cells, 2) for seed in range(120)]
    routers = Router(alone, diagonal=True), Router(shared, diagonal=True)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(8) as pool:
            together = list(pool.map(lambda pair: work(shared, routers[1], pair), pairs))
    finally:
        sys.setswitchinterval(interval)
    assert together == [work(alone, routers[0], pair) for pair in pairs]
