"""Each tuned loop against the readable algorithm."""

from itertools import pairwise
from math import inf
from random import Random

import networkx as nx
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from gridmaze import (
    Maze,
    Router,
    breadth_first,
    carve,
    dijkstra,
    flood_fill,
    shortest_path,
)
from gridmaze._kernels import bit_rows, corridors, directions, general, lattice, two_stacks
from gridmaze._kernels.directions import EXACT_DIAGONAL
from gridmaze._kernels.graph import Graph
from gridmaze._kernels.tree import Tree
from gridmaze._kernels.waypoints.corners import Corners
from gridmaze._kernels.waypoints.direct_lines import DirectLines, is_clear
from gridmaze._kernels.waypoints.jumps import JumpGraph
from gridmaze._kernels.waypoints.shortcuts import Shortcuts
from gridmaze._model.steps import StepRules
from support import cases


def unpack(case):
    grid = case.maze._grid
    return grid, grid.index(grid.start), {grid.index(goal) for goal in grid.goals}


def cost_of(case, found, diagonal=False):
    if found is None:
        return inf
    cells = list(directions.cells_along(case.maze.start, found))
    assert cells[-1] in case.maze.goals
    return nx.path_weight(case.weighted(diagonal), cells, "weight")


def agrees(case, found):
    run = (dijkstra if case.costs else breadth_first)(case.maze, examine=False).finish()
    return cost_of(case, found) == pytest.approx(run.cost if run.solved else inf)


@given(cases(kinds=["tiles"], side=24, goals=1), st.booleans())
def test_tiles(case, fill):
    grid, start, (goal,) = unpack(case)
    cells = two_stacks.fill_dead_ends(grid, start, goal) if fill else grid.cells
    assert agrees(case, two_stacks.search(cells, grid.stride, start, goal))


@given(cases(kinds=["tiles"], side=22, goals=1))
def test_sweep(case):
    grid, start, (goal,) = unpack(case)
    assume(start != goal)
    assert agrees(case, bit_rows.search(grid, start, goal))


@given(cases(kinds=["thin", "both", "perfect"], side=16))
def test_corridors(case):
    grid, start, goals = unpack(case)
    exits = corridors.fill_dead_ends(
        *grid.passages(), grid.stride, len(grid.cells), [start, *goals]
    )
    found = corridors.search(exits, grid.stride, [start], goals)
    assert agrees(case, found and found[1])


@given(cases(kinds=["lattice"], side=16, goals=1))
def test_lattice(case):
    grid, start, (goal,) = unpack(case)
    assume(start != goal and min(case.maze.shape) > 2)
    assert agrees(case, lattice.route(grid, lattice.first_room(grid), start, goal))


@given(cases(kinds=["perfect", "thin", "tiles"], side=12, goals=1))
def test_tree(case):
    grid, start, (goal,) = unpack(case)
    tree = Tree.of(grid)
    assert (tree is not None) == nx.is_tree(case.graph)
    if tree:
        found, cells = tree.route(start, goal)
        assert agrees(case, found) and cells == list(directions.cells_along(grid.start, found))


@pytest.mark.parametrize("rows", [["..#.", "..##"], [".#..", "##.."], ["...#.", "..###"]])
def test_a_loop_and_an_island_do_not_add_up_to_a_tree(rows):
    assert Tree.of(Maze(rows)._grid) is None


@pytest.mark.parametrize("diagonal", [False, True, "cut", "squeeze"])
@pytest.mark.parametrize("search", [general.route_by_estimate, general.route_from_both_ends])
@given(cases(costs=True, side=14))
def test_general(search, diagonal, case):
    grid, start, goals = unpack(case)
    assume(start not in goals)
    found = search(Graph(StepRules(grid, diagonal), EXACT_DIAGONAL), start, goals)
    assert cost_of(case, found, diagonal) == pytest.approx(case.least_cost(diagonal))


def shortcuts(grid, diagonal_length):
    return Shortcuts(Corners(grid, Corners.board(grid), diagonal_length))


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("kernel", [JumpGraph, shortcuts])
@given(cases(kinds=["tiles", "rooms"], side=24, goals=1))
def test_waypoints(kernel, diagonal, case):
    """No readable solver steps diagonally, so networkx stands in."""
    grid, start, _ = unpack(case)
    graph, lines = case.weighted(diagonal), DirectLines(grid, diagonal)
    finder = kernel(grid, EXACT_DIAGONAL if diagonal else 2.0)
    least = nx.single_source_dijkstra_path_length(graph, grid.start)
    for goal in Random(start).choices(sorted(graph), k=25):
        waypoints = finder.route(start, grid.index(goal))
        assert (waypoints is not None) == (goal in least)
        if waypoints:
            cells = list(directions.cells_along(grid.start, lines.steps(waypoints)))
            assert cells == lines.cells(waypoints)
            assert cells[-1] == goal
            assert nx.path_weight(graph, cells, "weight") == pytest.approx(least[goal])


@given(cases(kinds=["tiles", "rooms"], side=24))
def test_linked_corners_see_each_other_from_either_end(case):
    grid = case.maze._grid
    corners = Corners(grid, Corners.board(grid), EXACT_DIAGONAL)
    for cell, edges in zip(corners.cells, corners.graph(), strict=True):
        assert edges == pytest.approx(corners.edges(cell))
        assert all(is_clear(grid, cell, corners.cells[other]) for other in edges)


def test_only_corners_with_few_links_are_contracted():
    rooms = Maze(
        [[r % 6 == 0 != c % 6 - 2 or c % 6 == 0 != r % 6 - 3 for c in range(37)] for r in range(37)]
    )
    pillars = Maze([[r % 7 == 3 and c % 9 == r // 7 for c in range(60)] for r in range(60)])
    assert Corners.if_sparse(rooms._grid, EXACT_DIAGONAL)
    assert Corners.if_sparse(pillars._grid, EXACT_DIAGONAL) is None


@given(cases())
def test_the_chart_steps_as_a_whole_flood_would(case):
    believed = nx.grid_2d_graph(*case.maze.shape)
    for here, there in pairwise(flood_fill(case.maze).finish().trail):
        believed.remove_edges_from([e for e in believed.edges(here) if e not in case.graph.edges])
        flood = nx.multi_source_dijkstra_path_length(believed, case.maze.goals)
        assert flood[there] == flood[here] - 1


@pytest.mark.parametrize("algorithm", ["backtracker", "prim"])
@given(st.integers(1, 20), st.integers(1, 20), st.integers(), st.sampled_from([0, 0.4]))
def test_growth(algorithm, rows, cols, seed, braid):
    stepped, whole = (carve(rows, cols, algorithm=algorithm, seed=seed, braid=braid) for _ in "ab")
    list(stepped)
    assert (whole.finish().maze, repr(whole)) == (stepped.maze, repr(stepped))
    assert list(whole) == []


def test_indices_past_two_to_the_twenty_two():
    side = 2100
    rows = [bytes(side)] * (side - 2) + [b"\0" + b"\1" * (side - 1), bytes(side)]
    maze = Maze(rows, start=(side - 3, side - 1))
    assert Router(maze, diagonal=True).route(maze.start, maze.goals).steps == 2 * side
    assert shortest_path(maze, (side - 1, 0)).steps == side - 1
