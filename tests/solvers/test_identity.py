"""Each solver is the algorithm that it names, and not merely one that finds a way."""

from collections import Counter
from itertools import pairwise, product

import networkx as nx
import pytest
from hypothesis import given

from gridmaze import SOLVERS, Action, Heading, Maze, Walker
from support import build, cases, sketch


def looks(run):
    return [move.examined for move in run if move.examined]


def gap(cell, goals):
    return min(abs(cell[0] - row) + abs(cell[1] - col) for row, col in goals)


@given(cases(costs=True))
def test_greedy_takes_the_cell_that_looks_nearest(case):
    reached, done = {case.maze.start}, set()
    for cell in looks(SOLVERS["greedy"](case.maze)):
        assert gap(cell, case.maze.goals) == min(gap(c, case.maze.goals) for c in reached - done)
        done.add(cell)
        reached.update(case.graph[cell])


@pytest.mark.parametrize("name", ["breadth_first", "dijkstra", "a_star"])
@given(cases(costs=True))
def test_a_search_looks_in_the_order_of_its_measure(name, case):
    weight = None if name == "breadth_first" else "weight"
    cost = nx.shortest_path_length(case.weighted(), case.maze.start, weight=weight)
    least = min(map(case.maze.cost, case.graph)) if name == "a_star" else 0
    totals = [cost[c] + least * gap(c, case.maze.goals) for c in looks(SOLVERS[name](case.maze))]
    assert all(before <= after + 1e-9 for before, after in pairwise(totals))


@given(cases(goals=1))
def test_bidirectional_takes_a_ring_from_each_end_in_turn(case):
    ends = case.maze.start, *case.maze.goals
    rings = [list(nx.bfs_layers(case.graph, end)) for end in ends]
    seen = looks(SOLVERS["bidirectional"](case.maze))
    for ring in (ring for pair in zip(*rings, strict=False) for ring in pair):
        assert set(seen[: len(ring)]) <= set(ring)
        del seen[: len(ring)]
    assert len(seen) <= max(map(len, rings[0]))


@given(cases(kinds=["perfect"], goals=1))
def test_dead_end_fill_leaves_only_the_way_through_a_perfect_maze(case):
    way = nx.shortest_path(case.graph, case.maze.start, *case.maze.goals)
    seen, left = looks(SOLVERS["dead_end_fill"](case.maze)), case.graph.copy()
    if len(way) > 1:
        assert seen[-len(way) :] == way
        for cell in seen[: -len(way)]:
            assert left.degree[cell] == 1
            left.remove_node(cell)
        assert set(left) == set(way)


@pytest.mark.parametrize("name", ["wall_follow", "pledge"])
@given(cases(kinds=["tiles", "thin"]))
def test_the_left_hand_is_the_right_in_a_mirror(name, case):
    def flip(cell):
        return cell[0], case.maze.shape[1] - 1 - cell[1]

    whole = nx.grid_2d_graph(*case.maze.shape)
    walls = [tuple(map(flip, edge)) for edge in whole.edges if not case.graph.has_edge(*edge)]
    solid = {flip(cell) for cell in whole if cell not in case.graph}
    ends = flip(case.maze.start), list(map(flip, case.maze.goals))
    mirror = build(case.maze.shape, solid, walls, *ends).maze
    left = SOLVERS[name](Walker(case.maze, heading="up"), hand="left").finish()
    right = SOLVERS[name](Walker(mirror, heading="up"), hand="right").finish()
    assert list(map(flip, left.trail)) == right.trail


def test_pledge_turns_so_that_the_wall_is_on_the_hand_named():
    for hand, turn in ("right", Action.TURN_LEFT), ("left", Action.TURN_RIGHT):
        walker = Walker(sketch(".../S#G/..."), heading=Heading.EAST)
        assert next(SOLVERS["pledge"](walker, hand=hand)).action is turn


@given(cases())
def test_tremaux_retraces_a_passage_the_second_time(case):
    run, walked = SOLVERS["tremaux"](case.maze).finish(), Counter()
    steps = [move for move in run.moves if move.action is Action.FORWARD]
    for step, passage in zip(steps, map(frozenset, pairwise(run.trail)), strict=True):
        assert step.retracing == (walked[passage] == 1)
        walked[passage] += 1


@pytest.mark.parametrize("name", list(SOLVERS)[:6])
def test_walls_that_were_never_sensed_make_no_difference(name, monkeypatch):
    options = {"seed": 1} if name == "random_mouse" else {}
    maze = sketch("S..#..../.#.#..../.#...#../..#G#.../#.###.../......../......../........")
    run = SOLVERS[name](maze, max_moves=14, **options).finish()
    sensed = {(r + h.delta[0], c + h.delta[1]) for r, c in run.trail for h in Heading}
    other = maze
    for cell in set(product(range(8), repeat=2)) - sensed - maze.goals:
        other = other.with_wall(cell)
    assert other != maze
    for query in "is_open", "neighbor", "neighbors":
        monkeypatch.delattr(Maze, query)
    assert SOLVERS[name](other, max_moves=14, **options).finish().moves == run.moves


def test_a_star_estimates_by_the_cheapest_open_cell():
    costs = [[10] * 30 for _ in range(30)]
    costs[20][3], costs[20][5] = 20, 0.5
    maze = Maze([[0] * 30] * 30, costs=costs).with_wall((20, 5))
    assert SOLVERS["a_star"](maze).finish().examined == 59
