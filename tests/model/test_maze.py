import pickle
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given

from gridmaze import Cell, Heading, Maze, MazeError, generate, shortest_path, wall_follow
from support import cases, sketch

ROWS = [[0, 1, 0], [0, 0, 0]]


@pytest.mark.parametrize(
    "rows",
    [
        tuple(map(tuple, ROWS)),
        [".#.", "..."],
        ["010\n", "000\r\n"],
        ["", " # ", " ", ""],
        [b"\0\1\0", b"\0\0\0"],
        [["0", "1", "0"], [0.0, False, b"0"]],
        [np.array(row) for row in ROWS],
        np.array([".#.", "..."]),
        np.array([list(".#."), list("...")]),
        np.array([[0, 0], [1, 0], [0, 0]]).T,
        *(np.array(ROWS, dtype) for dtype in (bool, np.int8, np.int64, ">u2", float, object)),
        Maze(ROWS),
    ],
)
def test_every_kind_of_rows_gives_the_same_maze(rows):
    assert Maze(rows) == Maze(ROWS)


def test_rows_may_be_iterators_and_are_copied():
    assert Maze(iter(row) for row in ROWS) == Maze(ROWS)
    rows = [bytearray(row) for row in ROWS]
    maze = Maze(rows)
    rows[0][1] = 0
    assert maze.to_rows() == ROWS


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        ([], {}, "empty"),
        ([[]], {}, "empty"),
        (np.zeros((0, 3), int), {}, "empty"),
        ([[0, 0], [0]], {}, "row 1: this short row"),
        (["..", "."], {}, "short row"),
        ([0, 1], {}, "not a sequence of cells"),
        ([{0, 1}], {}, "not a sequence of cells"),
        ([[[0]]], {}, "single value"),
        (np.zeros((2, 2, 3)), {}, "2-D"),
        ("S.G", {}, "from_text"),
        (None, {}, "nested sequences"),
        ([[0, 1, 2]], {}, r"cell \(0, 2\).*0, 1, 2.*wall="),
        (np.array([[0, 256]]), {}, "256"),
        ([[0, float("nan")]], {}, "nan"),
        (["#X."], {}, "could be the wall"),
        (["OO ", "O  "], {}, "cannot all be floor"),
        (["S.S"], {}, "second start"),
        (["SGE"], {}, "goal_mark="),
        (["S.G"], {"wall": "#%"}, "set of them"),
        (["S.G"], {"wall": [[1]]}, "wall="),
        ([[0, 1]], {"wall": bool}, "wall="),
        ([[0, 1]], {"wall": "#"}, "holds only 0, 1"),
        (["\n"], {}, "empty"),
        (["S.G"], {"start_mark": "?"}, "holds only"),
        ([[0, 2]], {"wall": 2, "start_mark": 2}, "two things"),
        (["S.G"], {"start": (0, -1)}, "outside"),
        (["S.G"], {"start": (0.0, 1)}, "pair of integers"),
        (["S.G"], {"goal": 3}, "pair of integers"),
        (["S.G"], {"goal": "ab"}, "pair of integers"),
        (["S.G"], {"goal": {0, 1}}, "pair of integers"),
        (["S#G"], {"goal": [(0, 2), (0, 1)]}, r"\(0, 1\) is inside a wall"),
        (["S.G"], {"costs": [[1, 1]]}, "shape"),
        *((["S.G"], {"costs": [[1, bad, 1]]}, r"cost of cell \(0, 1\)") for bad in (0, -1, "2")),
        *((["S.G"], {"costs": [[1, bad, 1]]}, "finite") for bad in (np.inf, np.nan, None, 10**400)),
        ([[0] * 20_000] * 20_000, {}, "limit"),
        (np.broadcast_to(0, (20_000, 20_000)), {}, "limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_explained(rows, options, message):
    with pytest.raises(MazeError, match=message):
        Maze(rows, **options)


def test_options_name_walls_and_marks():
    maze = Maze([[7, -1, 8, 300, 9, 9]], wall={-1, "300"}, start_mark=8, goal_mark=9)
    assert (maze.to_rows(), maze.start) == ([[0, 1, 0, 1, 0, 0]], (0, 2))
    assert maze.goals == {(0, 4), (0, 5)}
    assert sketch("sxg", wall="X") == sketch("S#G")
    assert sketch("S.S", start=(0, 2)).start == (0, 2)


@pytest.mark.parametrize(
    ("text", "options", "start", "goals"),
    [
        (".", {}, (0, 0), [(0, 0)]),
        ("#", {}, None, []),
        ("#../...", {}, None, [(1, 2)]),
        ("..S", {}, (0, 2), []),
        ("G..", {}, None, [(0, 0)]),
        ("##.##/#...#/##.##", {}, (0, 2), [(2, 2)]),
        ("##.##/#...#/##.##", {"goal": (0, 2)}, (2, 2), [(0, 2)]),
        ("##.##/#S..#/##.##", {}, (1, 1), [(0, 2), (2, 2)]),
        ("##.##/#...#/#####", {}, (0, 2), []),
        ("##.##/....#/##.##", {}, None, []),
        ("##.##/#...#/##.##", {"goal": []}, (0, 2), []),
        ("#S.####/#.....#/####..#", {}, (0, 1), [(2, 4), (2, 5)]),
        ("..#####/......#/#####.#", {}, (0, 0), [(2, 5)]),
        ("#/./#/#/#/#/./#", {}, (1, 0), [(6, 0)]),
    ],
)
def test_ends_come_from_marks_then_doors_then_corners(text, options, start, goals):
    maze = sketch(text, **options)
    assert (maze.start if maze.has_start else None, sorted(maze.goals)) == (start, goals)


@pytest.mark.parametrize("solve", [wall_follow, shortest_path])
def test_solving_without_ends_says_what_to_pass(solve):
    with pytest.raises(MazeError, match="start="):
        solve(sketch("#.G"))
    with pytest.raises(MazeError, match="goal="):
        solve(sketch("S.#"))


@given(cases())
def test_queries_agree_with_the_graph(case):
    maze, (rows, cols) = case.maze, case.maze.shape
    for cell in ((r, c) for r in range(-1, rows + 1) for c in range(-1, cols + 1)):
        assert maze.is_open(cell) == (cell in case.graph)
    for cell in case.graph:
        assert set(maze.neighbors(cell)) == set(case.graph[cell])
        assert maze.neighbors(cell) == [n for h in Heading if (n := maze.neighbor(cell, h))]


def test_cells_and_headings_are_taken_loosely():
    maze = sketch("S.G", start=np.array([0, 1]), goal=np.array([[0, 0], [0, 2]]))
    assert type(maze.start.col) is int and len(maze.goals) == 2
    assert maze.neighbor([0, 1], "Left") == maze.neighbor(Cell(np.int8(0), 1), "WEST") == (0, 0)
    with pytest.raises(MazeError, match="'north'.*'up'"):
        maze.neighbor((0, 0), "sideways")


def test_edits_make_new_mazes():
    maze = sketch("S./.G")
    walled = maze.with_wall((1, 0), "north")
    assert walled == maze.with_wall((0, 0), "south") != maze
    assert walled.without_wall((0, 0), "down") == maze == maze.with_wall((0, 0), "north")
    assert walled.with_wall((1, 0)).without_wall((1, 0)) == walled
    assert maze.with_ends(start=(0, 1)).goals == maze.goals
    with pytest.raises(MazeError, match="outer wall"):
        maze.without_wall((0, 0), "north")
    with pytest.raises(MazeError, match="a goal"):
        maze.with_wall((1, 1))
    with pytest.raises(AttributeError):
        maze.start = (0, 1)


def test_costs():
    maze = sketch("S#G", costs=[[Fraction(1, 2), np.inf, np.float32(2)]])
    assert [maze.cost((0, col)) for col in range(3)] == [0.5, 1, 2]
    assert maze != sketch("S#G") == maze.with_costs(None) == maze.with_costs(np.ones((1, 3)))


@given(cases(kinds=["thin", "both"], costs=True, goals=1))
def test_tiles_keep_the_best_route(case):
    maze, tiles = case.maze, case.maze.to_tiles()
    if not maze.has_thin_walls:
        assert tiles == maze
        return
    assert tiles.shape == tuple(2 * side + 1 for side in maze.shape)
    route, large = shortest_path(maze), shortest_path(tiles)
    assert (route is None) == (large is None)
    if route:
        shift = (maze.cost(route[0]) - maze.cost(route[-1])) / 2
        assert large.cost == pytest.approx(2 * route.cost + shift)


def test_arrays():
    assert np.asarray(Maze(ROWS)).tolist() == ROWS
    assert np.array(Maze(ROWS), bool).dtype == bool
    with pytest.raises(MazeError, match="copy"):
        Maze(ROWS).__array__(copy=False)
    for convert in Maze.to_rows, np.asarray:
        with pytest.raises(MazeError, match="to_tiles"):
            convert(generate(1, 3))


@given(cases(costs=True))
def test_a_maze_is_a_value(case):
    copy = pickle.loads(pickle.dumps(case.maze))
    assert copy == case.maze != "maze" and hash(copy) == hash(case.maze)
    shown = repr(case.maze)
    assert len(shown) < 130
    assert shown.startswith("<") or eval(shown) == case.maze


def test_a_pickle_takes_under_half_a_byte_a_cell():
    assert len(pickle.dumps(generate(200, 200, seed=1))) < 20_000


def test_ones_that_may_be_floor_get_a_hint_that_works():
    rows = [[1, 0, 0], [1, 1, 0], [0, 1, 1]]
    for ends in {}, {"start": (0, 0)}, {"start": (0, 1)}:
        with pytest.raises(MazeError, match="wall=0"):
            shortest_path(Maze(rows), **ends)
    assert shortest_path(Maze(rows, wall=0)).steps == 4
    for maze in Maze(["#.", ".#"]), Maze(rows, wall=1), Maze([[0, 0]]).with_ends(goal=[]):
        with pytest.raises(MazeError) as caught:
            shortest_path(maze)
        assert "wall=" not in str(caught.value)


def test_the_advice_on_costs_offers_only_what_works():
    with pytest.raises(MazeError, match="rows of numbers") as caught:
        Maze(["S.G"]).with_costs("151")
    assert "string" not in str(caught.value) and "from_text" not in str(caught.value)


@pytest.mark.parametrize("odd", [np.array([2, 3]), 10**500, "2", object()], ids=type)
def test_odd_values_get_a_maze_error(odd):
    maze = Maze(["S.G"])
    for call in (
        lambda: maze.to_svg(heat={(0, 0): odd}),
        lambda: generate(2, 2, braid=odd),
        lambda: generate(odd, 2),
        lambda: maze.cost((odd, 0)),
        lambda: Maze.from_text("S.G", format=odd),
        lambda: generate(2, 2, seed=[odd] if isinstance(odd, int | str) else odd),
    ):
        with pytest.raises(MazeError):
            call()


def test_an_end_can_be_left_unset_to_put_a_wall_there():
    maze = Maze(["...", "..."], goal=[])
    with pytest.raises(MazeError, match=r"start=\[\]"):
        maze.with_wall((0, 0))
    with pytest.raises(MazeError, match=r"goal=\[\]"):
        Maze(["...", "..."]).with_wall((1, 2))
    assert not maze.with_ends(start=[]).with_wall((0, 0)).has_start


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Maze(["S.", ".G"], costs=[[1]]), "have 1 row and row 0 has 1 value$"),
        (lambda: Maze([[0, 0], [0], [0, 0]]), "has 1 cell where"),
        (lambda: Maze.from_text("S.G", shape=(2, 2)), "has 1 row and 3 columns"),
    ],
)
def test_an_error_counts_one_thing_in_the_singular(make, words):
    with pytest.raises(MazeError, match=words):
        make()
