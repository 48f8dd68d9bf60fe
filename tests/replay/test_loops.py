"""A loop is named only if it was really made twice."""

import pytest

from gridmaze import MazeError, watch
from gridmaze._replay.loops import find_loop


def test_one_lap_and_a_part_of_the_next_is_no_loop():
    assert find_loop([*range(10), *range(9)]) is None
    assert find_loop([*range(10), *range(10)]) == (0, 10)
    assert find_loop([-1, *range(10), *range(10), 0]) == (1, 10)


def test_true_and_1_are_different_values_in_a_loop():
    rows = watch([[0]], max_moves=40)
    with pytest.raises(MazeError, match="repeats the same 2 moves"):
        while True:
            rows[0][0] = True
            rows[0][0] = 1
