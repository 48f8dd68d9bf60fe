"""`watch` and `record` never stop a right program, and never let a stopped one carry on."""

import heapq
import sys
import threading
import warnings

import pytest

from gridmaze import MazeError, generate, record, watch
from render.stills import words
from watching.reading import Panel, load, looks_of, scene_of


def test_a_program_that_catches_the_stop_is_stopped_again():
    rows = watch([[0] * 20 for _ in range(20)], max_moves=100)

    def is_open(row, col):
        try:
            return rows[row][col] == 0
        except Exception:
            return False

    with pytest.raises(BaseException, match="Look at the replay") as caught:
        sum(is_open(row, col) for row in range(20) for col in range(20))
    assert not isinstance(caught.value, Exception) and len(rows.log) == 100


@pytest.mark.slow
def test_the_default_limits_grow_with_the_cells():
    def right_hand(walker):
        while not walker.at_goal:
            walker.turn_right()
            while walker.wall_ahead:
                walker.turn_left()
            walker.forward()

    run = record(generate(250, 250, algorithm="kruskal", seed=1), right_hand, show_code=False)
    assert run.solved and len(run.moves) > 100_000
    rows = watch([[0] * 140 for _ in range(140)])
    assert not any(rows[r][c] for r in range(140) for c in range(140) for _ in range(8))


def test_a_second_table_may_set_the_limit_to_any_number():
    maze = watch([[0]], max_moves=5)
    other = watch([[0]], on=maze, max_moves=100_000)
    assert not any(other[0][0] for _ in range(50))
    watch([[0]], on=maze, max_moves=60)
    with pytest.raises(MazeError, match="max_moves=60"):
        any(other[0][0] for _ in range(50))


def test_threads_may_work_on_separate_rows():
    rows, interval = watch([[0] * 50 for _ in range(4)]), sys.getswitchinterval()

    def count(row, depth=0):
        for col in range(50):
            rows[row][col] += 1
        return depth < 19 and count(row, depth + 1)

    threads = [threading.Thread(target=count, args=[row]) for row in range(4)]
    sys.setswitchinterval(1e-6)
    try:
        [thread.start() for thread in threads], [thread.join() for thread in threads]
    finally:
        sys.setswitchinterval(interval)
    assert rows == [[20] * 50] * 4 and len(rows.log) == 8000 == len(Panel(rows)) - 1


def test_rows_that_are_too_large_are_refused_before_they_are_copied():
    with pytest.raises(MazeError, match="20,?000"):
        watch(["." * 20000] * 20000)


def test_a_second_table_that_heapq_changed_is_drawn_as_it_is():
    maze = watch([[0, 0, 0]])
    heapq.heapify(watch([[5, 0, 3]], on=maze)[0])
    assert looks_of(maze) == {"table 2": "values"}
    assert scene_of(maze).layers[-1].marks == {0: 0, 1: 5}


def test_a_warning_about_the_source_is_not_given_again(tmp_path):
    with warnings.catch_warnings(record=True, action="always") as given:
        rows = load(tmp_path, "r = 0\nrows = watch([[0]])\nrows[0][r is 1]", watch=watch)["rows"]
        assert "r is 1" in Panel(rows).code and len(given) == 1


def test_the_replay_of_an_endless_recursion_names_the_error():
    rows = watch([[0]])

    def again(depth):
        rows[0][0] = depth
        again(depth + 1)

    with pytest.raises(RecursionError):
        again(0)
    last = Panel(rows)[-1]
    assert "RecursionError" in words(rows.to_svg()) and last.line and len(last.calls) > 500


def test_the_log_is_a_list_of_ones_own():
    rows = watch([[0]])
    kept = rows.log
    rows[0][0] = 1
    rows.log.clear()
    assert kept == [] and rows.log == [("write", (0, 0), 1)] and rows.log is not rows.log
