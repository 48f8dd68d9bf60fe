"""People copy the manual's recipes, so each is tried on inputs other than the one that it shows."""

import json
from itertools import pairwise, product

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridmaze import Heading, Maze, Walker, distances, generate, shortest_path
from support import ROOT, code_blocks


@pytest.fixture(scope="module")
def recipes(tmp_path_factory):
    names = {"print": lambda *_: None}
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("recipes"))
        for page in "recipes.md", "embedding.md":
            exec(
                "".join(c for kind, c in code_blocks(ROOT / "docs" / page) if kind == "python"),
                names,
            )
    return Names(names)


class Names(dict):
    def __repr__(self):
        return "recipes"


def headings_of(route):
    return [next(way for way in Heading if a.step(way) == b) for a, b in pairwise(route)]


@st.composite
def rooms(draw):
    """A maze of tiles, its graph, and a few of its open cells."""
    random = draw(st.randoms(use_true_random=True))
    rows = [[int(random.random() < 0.25) for _ in range(9)] for _ in range(6)]
    rows[0][0] = rows[5][8] = 0
    maze, graph = Maze(rows, wall=1, start=(0, 0), goal=(5, 8)), nx.grid_2d_graph(6, 9)
    graph.remove_nodes_from([(r, c) for r, c in list(graph) if rows[r][c]])
    return maze, graph, random.sample(sorted(graph), 4)


@given(st.integers(0, 1000))
def test_honest_moves_are_accepted_and_any_that_are_left_out_are_not(recipes, seed):
    maze = generate(3, 4, seed=seed)
    walker = Walker(maze)
    moves = [walker.go(heading) for heading in headings_of(shortest_path(maze))]
    sent = json.loads(json.dumps(list(map(recipes["to_data"], moves))))
    assert recipes["reaches_goal"](maze, sent)
    assert not any(
        recipes["reaches_goal"](maze, sent[:n] + sent[n + 1 :]) for n in range(len(sent))
    )


@given(rooms())
def test_a_tower_is_allowed_only_if_every_creep_keeps_a_way(recipes, room):
    maze, graph, (tower, *creeps) = room
    graph.remove_node(tower)
    ways = nx.node_connected_component(graph, (5, 8)) if (5, 8) in graph else set()
    assert recipes["can_build"](maze, tower, creeps) == ({(0, 0), *creeps} <= ways)


@given(rooms(), st.sampled_from([None, 2, 5]))
def test_a_monster_that_has_not_noticed_the_player_stays(recipes, room, max_cost):
    maze, _, (player, *monsters) = room
    noticed = distances(maze, to=player, diagonal=True, max_cost=max_cost)
    for old, new in zip(monsters, recipes["flee"](maze, player, monsters, max_cost), strict=True):
        assert new == old or (old in noticed and new in maze.neighbors(old, diagonal=True))


@given(rooms(), st.integers(1, 3))
def test_a_large_unit_fits_where_all_its_cells_are_open(recipes, room, size):
    maze, graph, _ = room
    square = list(product(range(size), repeat=2))
    fits = {(r, c) for r, c in graph if all((r + y, c + x) in graph for y, x in square)}
    assert not fits or set(recipes["for_size"](maze, size).open_cells()) == fits


@given(rooms())
def test_a_smoothed_route_crosses_no_wall(recipes, room):
    maze, graph, _ = room
    bends = recipes["smoothed"](maze, route) if (route := shortest_path(maze)) else []
    for (r0, c0), (r1, c1) in pairwise(bends):
        points = [(r0 + (r1 - r0) * n / 97, c0 + (c1 - c0) * n / 97) for n in range(98)]
        assert all((round(r), round(c)) in graph for r, c in points)


@given(rooms())
def test_a_ghost_turns_back_only_at_a_dead_end(recipes, room):
    maze, graph, (ghost, player, *_) = room
    for came_from in graph[ghost]:
        step = recipes["ghost_step"](maze, distances(maze, to=player), ghost, came_from)
        assert step in graph[ghost] and (step == came_from) == (len(graph[ghost]) == 1)


@given(rooms(), st.lists(st.sampled_from(["down", "right", "up"]), max_size=4))
def test_an_answer_is_correct_only_if_it_ends_on_the_goal_with_no_bump(recipes, room, extra):
    maze, _, _ = room
    if route := shortest_path(maze):
        words = [heading.name for heading in headings_of(route)]
        assert recipes["check"](maze, " ".join(words)) == "correct"
        assert recipes["check"](maze, " ".join([*words, "right", *extra])) != "correct"
