"""What each solver promises, against networkx."""

from collections import Counter
from itertools import compress, pairwise, product
from math import inf

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridmaze import SOLVERS, Action, Heading, MazeError, Outcome, Walker
from support import build, cases, replay, sketch

MAY_LOOP = {"wall_follow", "pledge"}
KNOW_THE_MAP = {"breadth_first", "bidirectional", "dijkstra", "a_star", "greedy", "dead_end_fill"}


def check_promises(case, name, **options):
    if name == "random_mouse":
        options["seed"] = 1
    maze, fewest = case.maze, case.fewest_steps()
    run = SOLVERS[name](maze, max_moves=1_000_000, **options).finish()
    assert replay(run).position == run.trail[-1] == run.path[-1]
    assert all(case.graph.has_edge(*step) for step in pairwise(run.trail))
    assert nx.is_simple_path(case.graph, run.path) and run.path[0] == maze.start
    assert not any(move.bumped for move in run.moves)
    assert run.solved == (run.trail[-1] in maze.goals)
    if run.outcome is Outcome.LOOPED:
        assert name in MAY_LOOP
    else:
        assert run.outcome is (Outcome.SOLVED if fewest < inf else Outcome.UNREACHABLE)

    rows, cols = maze.shape
    reachable = case.graph.subgraph(nx.node_connected_component(case.graph, maze.start))
    goals = maze.goals.intersection(reachable)
    if name == "wall_follow" and goals and nx.is_tree(reachable):
        assert run.solved
    if name == "pledge" and any(r in (0, rows - 1) or c in (0, cols - 1) for r, c in goals):
        assert run.solved
    if name == "tremaux":
        assert max(Counter(map(frozenset, pairwise(run.trail))).values(), default=0) <= 2
    if name == "depth_first":
        advances = sum(m.action is Action.FORWARD and not m.retracing for m in run.moves)
        assert advances == len(set(run.trail)) - 1
        assert run.solved or run.trail[-1] == maze.start
    if name in ("breadth_first", "bidirectional") and run.solved:
        assert run.steps == fewest
    if name in ("dijkstra", "a_star") and run.solved:
        assert run.cost == pytest.approx(case.least_cost())
    if name in KNOW_THE_MAP:
        looked = [move.examined for move in run.moves if move.examined]
        assert len(looked) == len(set(looked)) == run.examined
        assert SOLVERS[name](maze, examine=False).finish().moves == run.moves[len(looked) :]


@pytest.mark.parametrize("name", SOLVERS)
def test_on_every_three_by_three_maze(name, exhaustive):
    edges = sorted(nx.grid_2d_graph(3, 3).edges)
    for standing in list(product((0, 1), repeat=12))[:: 1 if exhaustive else 37]:
        walls = list(compress(edges, standing))
        for start, goal in ((0, 0), (2, 2)), ((1, 1), (0, 1)), ((2, 0), (1, 1)):
            check_promises(build((3, 3), set(), walls, start, [goal]), name)


@pytest.mark.parametrize("name", SOLVERS)
@given(cases(kinds=["tiles", "thin", "both", "perfect"], costs=True, goals=30))
def test_on_random_mazes(name, case):
    check_promises(case, name)


@pytest.mark.parametrize("name", sorted(MAY_LOOP))
@given(cases(kinds=["tiles", "thin", "perfect"], side=12))
def test_with_the_left_hand(name, case):
    check_promises(case, name, hand="left")


@given(cases(kinds=["perfect"]), st.sampled_from(Heading), st.sampled_from(["left", "right"]))
def test_a_wall_follower_may_begin_facing_any_way(case, heading, hand):
    assert SOLVERS["wall_follow"](Walker(case.maze, heading=heading), hand=hand).finish().solved


@pytest.mark.parametrize("name", ["dijkstra", "a_star"])
@given(cases(costs=True), st.sampled_from([0.3, 1, 7]), st.sampled_from(Heading))
def test_turns_are_priced_exactly(name, case, turn_cost, facing):
    poses = nx.DiGraph()
    for cell, heading in product(case.graph, Heading):
        for turned in heading.left, heading.right:
            poses.add_edge((cell, heading), (cell, turned), weight=turn_cost)
    for a, b, weight in case.weighted().edges(data="weight"):
        heading = next(h for h in Heading if h.delta == (b[0] - a[0], b[1] - a[1]))
        poses.add_edge((a, heading), (b, heading), weight=weight)
    found = nx.single_source_dijkstra_path_length(poses, (case.maze.start, facing))
    least = min(found.get(pose, inf) for pose in product(case.maze.goals, Heading))
    run = SOLVERS[name](Walker(case.maze, heading=facing), turn_cost=turn_cost).finish()
    assert (run.cost + turn_cost * run.turns if run.solved else inf) == pytest.approx(least)


def test_pledge_gets_off_an_island_that_holds_a_wall_follower():
    maze = sketch("#######/#.....#/#.S...#/#.###.#/#.....G/#######")
    assert SOLVERS["wall_follow"](maze).finish().outcome is Outcome.LOOPED
    assert SOLVERS["pledge"](maze).finish().solved


def test_depth_first_follows_the_order_given():
    run = SOLVERS["depth_first"](sketch("S./.G"), order=["down", "left", "up", Heading.EAST])
    assert run.finish().trail == [(0, 0), (1, 0), (1, 1)]


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("wall_follow", {"hand": "lfet"}, "'left', 'right'"),
        ("pledge", {"hand": None}, "'left', 'right'"),
        ("depth_first", {"order": ["up", "dwn", "left", "right"]}, "'down'"),
        ("depth_first", {"order": ["up"] * 4}, "once each"),
        ("depth_first", {"order": "nesw"}, "once each"),
        ("a_star", {"turn_cost": -1}, "turn_cost"),
        ("dijkstra", {"turn_cost": float("nan")}, "turn_cost"),
        ("random_mouse", {"seed": 1.5}, "seed"),
    ],
)
def test_bad_options_raise_at_the_call(name, options, message):
    with pytest.raises(MazeError, match=message):
        SOLVERS[name](sketch("S.G"), **options)
