"""Solvers in mazes with links, against a directed networkx graph."""

from itertools import pairwise
from math import inf
from random import Random

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridmaze import (
    SOLVERS,
    Action,
    Heading,
    Maze,
    MazeError,
    Outcome,
    Walker,
    a_star,
    compare,
    walk,
)
from support import cases, linked_cases, replay, sketch

SEARCHES = ["breadth_first", "bidirectional", "dijkstra", "a_star", "greedy"]
REFUSE = ["pledge", "tremaux", "flood_fill", "dead_end_fill"]


def finished(name, case, **options):
    run = SOLVERS[name](case.maze, max_moves=1_000_000, **options)
    yielded = list(run)
    assert run.moves == yielded and run.outcome is not Outcome.STOPPED and not run.bumps
    assert all(case.graph.has_edge(*step) for step in pairwise(run.trail))
    assert nx.is_simple_path(case.graph, run.path) and run.path[-1] == replay(run).position
    assert run.solved == (run.trail[-1] in case.maze.goals)
    assert run.outcome is not Outcome.UNREACHABLE or case.fewest_steps() == inf
    return run


@pytest.mark.parametrize("name", SEARCHES)
@given(linked_cases(costs=True, goals=20))
def test_the_searches_keep_their_promises(name, case):
    run = finished(name, case)
    assert run.solved == (case.fewest_steps() < inf)
    if run.solved and name in ("breadth_first", "bidirectional"):
        assert run.steps == case.fewest_steps()
    if run.solved and name in ("dijkstra", "a_star"):
        assert run.cost == pytest.approx(case.least_cost())


@given(linked_cases(costs=True))
def test_the_estimate_never_overestimates(case):
    to_goal = nx.multi_source_dijkstra_path_length(case.weighted().reverse(), case.maze.goals)
    for cell, estimate in SOLVERS["a_star"](case.maze).finish().notes.estimate.items():
        assert estimate <= to_goal.get(cell, inf) + 1e-9


@pytest.mark.parametrize("name", ["dijkstra", "a_star"])
@given(linked_cases(costs=True, side=6))
def test_turn_costs(name, case):
    poses = nx.DiGraph()
    for cell in case.graph:
        for heading in Heading:
            for turned in heading.left, heading.right:
                poses.add_edge((cell, heading), (cell, turned), weight=1.5)
    for cell, target, sides in case.graph.edges(data="sides"):
        for heading in map(Heading, sides):
            poses.add_edge((cell, heading), (target, heading), weight=case.maze.cost(target))
    least = nx.single_source_dijkstra_path_length(
        poses, (case.maze.start, Walker(case.maze).heading)
    )
    best = min((cost for (cell, _), cost in least.items() if cell in case.maze.goals), default=inf)
    run = finished(name, case, turn_cost=1.5)
    assert (run.cost + 1.5 * run.turns if run.solved else inf) == pytest.approx(best)


@given(linked_cases(), st.sampled_from(["left", "right"]))
def test_the_wall_follower_ends(case, hand):
    finished("wall_follow", case, hand=hand)


@given(linked_cases(side=6))
def test_the_random_mouse_ends_and_is_lost_only_where_no_way_is_left(case):
    run = finished("random_mouse", case, seed=1)
    if not run.solved:
        assert case.maze.goals.isdisjoint(nx.descendants(case.graph, run.trail[-1]))


def test_a_room_with_no_walls_at_all():
    links = {((n, 4), "east"): (n, 0) for n in range(5)} | {
        ((n, 0), "west"): (n, 4) for n in range(5)
    }
    links |= {((4, n), "south"): (0, n) for n in range(5)} | {
        ((0, n), "north"): (4, n) for n in range(5)
    }
    torus = Maze([[0] * 5] * 5, goal=(2, 2)).with_links(links)
    assert SOLVERS["wall_follow"](torus).finish().outcome is Outcome.LOOPED


def test_a_random_mouse_that_is_sent_back_again_and_again_gives_up():
    links = {((0, col), side): (0, 0) for col in range(25) for side in ("north", "south")}
    run = SOLVERS["random_mouse"](Maze([[0] * 25]).with_links(links), seed=1).finish()
    assert run.outcome is Outcome.LOOPED


@st.composite
def two_way_cases(draw):
    """Links come in pairs, between any two sides that were walls."""
    case, random = draw(cases(side=6)), Random(draw(st.integers(0, 999)))
    walls = [
        (c, h.value) for c in sorted(case.graph) for h in Heading if not case.maze.neighbor(c, h)
    ]
    one, other, third, fourth = random.sample(walls, 4)
    return case.with_links({one: other[0], other: one[0], third: fourth[0], fourth: third[0]})


@given(linked_cases(side=6) | two_way_cases())
def test_depth_first_needs_every_step_to_have_a_way_back(case):
    if all(case.graph.has_edge(b, a) for a, b in case.graph.edges):
        run = finished("depth_first", case)
        assert run.solved == (case.fewest_steps() < inf)
        assert "depth_first" in compare(case.maze)
    else:
        with pytest.raises(MazeError, match="step back.*a_star"):
            SOLVERS["depth_first"](case.maze)
        assert set(compare(case.maze)) == {*SEARCHES, "wall_follow", "random_mouse"}


@pytest.mark.parametrize("name", REFUSE)
def test_the_others_refuse_at_the_call_and_name_those_that_do_not(name):
    with pytest.raises(MazeError, match=f"{name}.*links.*breadth_first"):
        SOLVERS[name](sketch("S.G").with_links({((0, 0), "west"): (0, 2)}))


@given(linked_cases(), st.integers(0, 999))
def test_walk_follows_any_list_of_steps(case, seed):
    cells, random = [case.maze.start], Random(seed)
    while len(cells) < 20 and (onward := sorted(case.graph.succ[cells[-1]])):
        cells.append(random.choice(onward))
    run = walk(case.maze, cells).finish()
    assert run.trail == cells and not run.bumps and run.outcome is not Outcome.STOPPED


def test_walk_does_not_take_a_link_for_the_step_next_door():
    maze = sketch("S..G").with_links({((0, 0), "east"): (0, 2), ((0, 2), "east"): None})
    with pytest.raises(MazeError, match="no step leads"):
        walk(maze, [(0, 1)])
    assert walk(maze, [(0, 2), (0, 3)]).finish().moves[-1].action is Action.BUMP


def test_the_estimate_counts_a_link_at_the_least_cost():
    """At a cost of 1 for the link, the estimate would be too high, and A* would walk instead."""
    maze = Maze([[0] * 9], start=(0, 3), costs=[[0.1] * 9]).with_links({((0, 1), "north"): (0, 8)})
    run = a_star(maze).finish()
    assert run.steps == 3 and run.notes.estimate[0, 3] == pytest.approx(0.3)
