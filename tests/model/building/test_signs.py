"""Options name NumPy's inexact numbers as they name Python's own."""

import numpy as np
import pytest

from gridmaze import Maze

ROWS = [[0.2, 0.1, 0.7], [0.3, 1 / 3, 0.3]]
OPTIONS = {"wall": {0.1, 1 / 3}, "start_mark": 0.7, "goal_mark": 0.2}


@pytest.mark.parametrize("dtype", ["float16", "float32", "float64"])
def test_numbers_are_rounded_as_the_array_rounded_them(dtype):
    array = np.array(ROWS, dtype)
    for rows in array, list(array), [list(row) for row in array]:
        assert Maze(rows, **OPTIONS) == Maze(["G#S", ".#."])
    for wall in array[0, 1], float(array[0, 1]):
        assert Maze(array, wall=wall) == Maze([".#.", "..."])


def test_a_numpy_number_names_the_number_that_it_prints_as():
    assert Maze(ROWS, wall=np.float32(0.1)) == Maze([".#.", "..."])


def test_a_number_that_is_only_close_is_not_a_wall():
    for rows in [[0.5, 1.0]], np.array([[0.5, 1.0]], "float32"):
        assert Maze(rows, wall={0.50001, 1e300}) == Maze([".."])
