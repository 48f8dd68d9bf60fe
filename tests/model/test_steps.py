"""Where a step leads, against a directed networkx graph."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridmaze import Maze, Router, distances, shortest_path
from gridmaze._model.steps import StepRules, steps_of
from support import cases, linked_cases, sketch

every_rule = pytest.mark.parametrize("diagonal", [False, True, "cut", "squeeze"])


@every_rule
@given(linked_cases(side=6))
def test_successors_and_predecessors(diagonal, case):
    grid, graph = case.maze._grid, case.weighted(diagonal)
    rules = StepRules(grid, diagonal)
    for cell in graph:
        at = grid.index(cell)
        assert {grid.cell(each) for _, each in rules.successors(at)} == set(graph.succ[cell])
        assert {grid.cell(each) for _, each in rules.predecessors(at)} == set(graph.pred[cell])


@pytest.mark.parametrize(
    ("diagonal", "steps"), [(1, 1), (np.True_, 1), (np.int8(1), 1), (0, 2), (None, 2)]
)
def test_any_true_flag_allows_diagonal_steps(diagonal, steps):
    maze = sketch("S./.G")
    assert shortest_path(maze, diagonal=diagonal).steps == steps
    assert Router(maze, diagonal=diagonal).route((0, 0), (1, 1)).steps == steps
    assert (distances(maze, diagonal=diagonal)[1, 1] < 2) == (steps == 1)


@given(cases() | linked_cases(), st.sampled_from([False, True, "cut", "squeeze"]))
def test_neighbors_are_the_same_before_and_after_the_table_is_made(case, diagonal):
    graph, seen = case.weighted(diagonal), {}
    for _ in range(3):
        for cell in graph:
            found = case.maze.neighbors(cell, diagonal=diagonal)
            assert set(found) == set(graph[cell]) and seen.setdefault(cell, found) == found


def test_one_call_after_an_edit_makes_no_table_of_diagonals():
    maze = Maze([[0] * 300] * 300).with_wall((1, 1))
    assert maze.neighbors((0, 0), diagonal=True) == [(0, 1), (1, 0)]
    assert not steps_of(maze._grid).exits_by_diagonal
