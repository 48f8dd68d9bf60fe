from functools import partial

import pytest

from gridmaze import (
    SOLVERS,
    Comparison,
    Explorer,
    Maze,
    MazeError,
    Outcome,
    a_star,
    compare,
    generate,
    wall_follow,
)
from support import sketch


def test_the_default_is_every_solver_and_it_repeats():
    maze = generate(8, 8, seed=1)
    table = compare(maze)
    assert list(table) == list(SOLVERS) and all(run.solved for run in table.values())
    assert str(table) == str(compare(maze))
    assert len({len(line) for line in str(table).splitlines()}) == 1
    assert repr(table) == "<Comparison of 12: 12 solved>"


def test_the_default_limit_stops_the_random_mouse():
    sealed = generate(40, 40, seed=1).with_wall((39, 39), "up").with_wall((39, 39), "left")
    run = compare(sealed, "random_mouse")["random_mouse"]
    assert (run.outcome, len(run.moves)) == (Outcome.STOPPED, 32_000)


def test_solvers_are_names_functions_or_algorithms():
    def straight(walker):
        while True:
            yield walker.forward()

    left = partial(wall_follow, hand="left")
    table = compare(sketch("S.#/..G"), ["greedy", wall_follow, left, straight], max_moves=50)
    assert list(table) == ["greedy", "wall_follow", "wall_follow 2", "straight"]
    assert len(table["straight"].moves) == 50
    assert list(compare(Maze([[0]]), {"mine": a_star})) == ["mine"]


@pytest.mark.parametrize(
    ("solvers", "message"), [(["a*"], "a_star"), ([], "nothing"), ([str], "Run")]
)
def test_bad_solvers_are_explained(solvers, message):
    with pytest.raises(MazeError, match=message):
        compare(sketch("S.G"), solvers)


def test_a_walker_in_place_of_the_maze_is_explained():
    with pytest.raises(MazeError, match="Explorer.inside"):
        compare(Explorer.inside(sketch("S.G")))


def test_errors_can_be_recorded():
    def slips(walker):
        yield walker.forward()
        raise KeyError("two\nlines")

    solvers = {"slips": slips, "at once": lambda maze: 1 / 0, "no run": str, "sound": a_star}
    with pytest.raises(KeyError):
        compare(sketch("S..G"), solvers)
    table = compare(sketch("S..G"), solvers, errors="record")
    assert [(run.outcome.name, run.steps) for run in table.values()] == [
        ("STOPPED", 1),
        ("STOPPED", 0),
        ("STOPPED", 0),
        ("SOLVED", 3),
    ]
    ends = ["error", "KeyError: 'two\\nlines'", "division by zero", "partial(record", "3"]
    assert all(map(str.__contains__, str(table).split("\n"), ends))
    errors = [type(run.error) for run in table.values()]
    assert errors == [KeyError, ZeroDivisionError, MazeError, type(None)]
    with pytest.raises(MazeError, match="'raise', 'record'"):
        compare(sketch("S.G"), errors="ignore")


def test_a_comparison_of_nothing_says_that_it_cannot_be_drawn():
    with pytest.raises(MazeError, match="no runs to draw"):
        Comparison({}).draw()


@pytest.mark.parametrize(
    ("name", "width"), [("深度优先搜索", 12), ("e\u0301te\u0301", 3), ("a\nb", 3)]
)
def test_the_columns_are_straight_whatever_the_name(name, width):
    _, odd, plain = str(compare(sketch("S.G"), {name: a_star, "x" * width: a_star})).splitlines()
    assert odd[len(name) :] == plain[width:]
