"""Where a step leads, against a directed networkx graph."""

import numpy as np
import pytest
from hypothesis import given

from gridmaze import Router, distances, shortest_path
from gridmaze._model.steps import StepRules
from support import linked_cases, sketch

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
    ("diagonal", "steps"), [(2, 1), (0.5, 1), (np.True_, 1), (np.int8(3), 1), (0, 2), (None, 2)]
)
def test_any_true_number_allows_diagonal_steps(diagonal, steps):
    maze = sketch("S./.G")
    assert shortest_path(maze, diagonal=diagonal).steps == steps
    assert Router(maze, diagonal=diagonal).route((0, 0), (1, 1)).steps == steps
    assert (distances(maze, diagonal=diagonal)[1, 1] < 2) == (steps == 1)
