"""Which kernel answers a query. Each row of the table in docs/architecture.md has one."""

import sys
from itertools import product
from pathlib import Path
from random import Random

import networkx as nx
import pytest

from gridmaze import Maze, Router, breadth_first, distances, generate, shortest_path
from support import build

# The functions with which the kernels begin a search.
SEARCHES = ("search", "route", "field", "count_steps", "add_costs")


def kernels_used(work):
    used = set()

    def note_call(frame, event, _):
        path = Path(frame.f_code.co_filename)
        if (
            event == "call"
            and "_kernels" in path.parts
            and frame.f_code.co_name.startswith(SEARCHES)
        ):
            used.add(path.stem)

    before = sys.getprofile()
    sys.setprofile(note_call)
    try:
        work()
    finally:
        sys.setprofile(before)
    return used - {"finder", "field"}  # These two choose a kernel, and hold its result.


def room(side, costs=None):
    """A room with one pillar. `costs` gives the cost of a cell from a random number below 1."""
    random = Random(1)
    table = costs and [[costs(random.random()) for _ in range(side)] for _ in range(side)]
    maze = Maze([[0] * side] * side, costs=table, start=(0, 0), goal=(side - 1, side - 1))
    return maze.with_wall((side // 2, side // 2))


def two_costs(chance):
    return 1 + (chance < 0.3)


def many_costs(chance):
    return 1 + chance


def by_router(maze, diagonal=False, **options):
    return Router(maze, diagonal=diagonal).route(maze.start, maze.goals, **options)


@pytest.mark.parametrize(
    ("kernels", "work"),
    [
        ("general", lambda: shortest_path(room(60).with_links({((0, 0), "north"): (5, 5)}))),
        (
            "general",
            lambda: shortest_path(room(9), (0, 0), [(8, 8), (7, 8)], diagonal=True, avoid=[(1, 1)]),
        ),
        ("tree", lambda: by_router(generate(9, 9, seed=1))),
        ("jumps", lambda: shortest_path(room(60), diagonal=True)),
        ("shortcuts", lambda: by_router(room(60))),
        ("shortcuts", lambda: by_router(room(60), diagonal=True)),
        ("general", lambda: shortest_path(room(60), diagonal="cut")),
        ("general", lambda: shortest_path(room(60), diagonal=True, diagonal_cost=1)),
        ("general", lambda: shortest_path(room(20, two_costs))),
        ("general", lambda: shortest_path(room(60, two_costs), (0, 0), (2, 2))),
        ("general", lambda: shortest_path(room(60, many_costs))),
        ("bit_waves", lambda: shortest_path(room(60, two_costs))),
        ("corridors", lambda: shortest_path(generate(9, 9, seed=1))),
        ("corridors", lambda: shortest_path(room(9), (0, 0), [(8, 8), (7, 8)])),
        ("small", lambda: shortest_path(generate(9, 9, seed=1).to_tiles())),
        ("lattice corridors", lambda: shortest_path(generate(30, 30, seed=1).to_tiles())),
        ("bit_rows", lambda: shortest_path(room(60))),
        ("two_stacks", lambda: shortest_path(room(20))),
        ("bit_rows", lambda: by_router(room(60), avoid=[(1, 1)])),
        ("small", lambda: shortest_path(generate(9, 9, seed=1).to_tiles(), diagonal=True)),
        ("bit_waves", lambda: distances(room(60))),
        ("cell_waves", lambda: distances(room(20))),
        ("cell_waves", lambda: distances(room(60).with_wall((0, 0), "east"))),
        ("general", lambda: distances(room(60), diagonal=True)),
        ("general", lambda: distances(room(60), initial={(0, 0): 1})),
        ("general", lambda: distances(room(60, many_costs))),
    ],
)
def test_a_query_uses_the_kernel_that_the_table_names(kernels, work):
    assert kernels_used(work) == set(kernels.split())


def large(kind, costs=None):
    random, side = Random(1), 17 if kind == "small" else 61
    cells, walls = list(product(range(side), repeat=2)), []
    if kind in ("small", "lattice", "perfect"):
        maze = generate(side // 2, side // 2, seed=1, braid=0.3 * (kind != "perfect")).to_tiles()
        solid = {cell for cell in cells if not maze.is_open(cell)}
    elif kind == "rooms":
        solid = {(r, c) for r, c in cells if r % 6 == 0 != c % 6 - 2 or c % 6 == 0 != r % 6 - 3}
    elif kind == "pillars":
        solid = {(r, c) for r, c in cells if r % 7 == 3 and c % 19 == r // 7}
    else:
        solid = {(r, c) for r, c in cells if random.random() < 0.15 and 1 < r < side - 2}
        walls = [((5, c), (6, c)) for c in range(40)] * (kind == "thin")
    prices = costs and [[costs(random) for _ in range(side)] for _ in range(side)]
    return build((side, side), solid, walls, (1, 1), [(side - 2, side - 2)], prices)


def three_costs(random):
    return random.choice([1, 2, 5])


@pytest.mark.parametrize(
    ("kernels", "kind", "costs", "diagonal", "goal"),
    [
        ("tree", "perfect", None, False, (59, 59)),
        ("shortcuts", "rooms", None, False, (59, 59)),
        ("shortcuts", "rooms", None, True, (59, 59)),
        ("jumps", "pillars", None, False, (59, 59)),
        ("jumps", "pillars", None, True, (59, 59)),
        ("general", "rooms", None, "cut", (59, 59)),
        ("bit_waves", "pillars", three_costs, False, (59, 59)),
        ("general", "pillars", lambda random: 1 + 20 * random.random(), False, (59, 59)),
        ("cell_waves", "thin", three_costs, False, (59, 59)),
        ("corridors", "thin", None, False, (59, 59)),
        ("small", "small", None, False, (15, 15)),
        ("lattice corridors", "lattice", None, False, (59, 59)),
        ("bit_rows", "scattered", None, False, (59, 59)),
        ("two_stacks", "scattered", None, False, (1, 9)),
    ],
)
def test_each_kernel_of_routes_is_chosen_and_right(kernels, kind, costs, diagonal, goal):
    case, route = large(kind, costs), []
    router, graph = Router(case.maze, diagonal=diagonal), case.weighted(diagonal)
    assert kernels_used(lambda: route.extend(router.route((1, 1), goal))) == set(kernels.split())
    assert (route[0], route[-1]) == ((1, 1), goal)
    least = nx.dijkstra_path_length(graph, (1, 1), goal)
    assert nx.path_weight(graph, route, "weight") == pytest.approx(least)


@pytest.mark.parametrize(
    ("kernel", "kind", "costs", "diagonal"),
    [
        ("bit_waves", "scattered", None, False),
        ("bit_waves", "pillars", three_costs, False),
        ("cell_waves", "lattice", None, False),
        ("cell_waves", "thin", None, False),
        ("general", "pillars", three_costs, True),
    ],
)
def test_each_kernel_of_fields_is_chosen_and_right(kernel, kind, costs, diagonal):
    case, found = large(kind, costs), {}

    def work():
        found.update(distances(case.maze, to=(59, 59), diagonal=diagonal))

    assert kernels_used(work) == {kernel}
    least = nx.single_source_dijkstra_path_length(case.weighted(diagonal).reverse(), (59, 59))
    assert found == pytest.approx(least)


def test_bit_rows_hands_narrow_corridors_over():
    maze = generate(60, 60, seed=1).to_tiles().without_wall((2, 2))
    assert kernels_used(lambda: shortest_path(maze)) == {"bit_rows", "two_stacks"}
    assert shortest_path(maze).steps == breadth_first(maze).finish().steps


def test_bit_waves_hands_long_corridors_over():
    maze = Maze([[r % 3 == 2 and c != (r % 2) * 299 for c in range(300)] for r in range(300)])
    assert kernels_used(lambda: distances(maze)) == {"bit_waves", "cell_waves"}
    assert distances(maze)[297, 299] == 297 + 299 * 99
