"""`watch`: the rows are still lists, and the replay shows what they held."""

import copy
import enum
import heapq
import json
import operator
import pickle
import pprint
import runpy
import warnings
from fractions import Fraction
from pathlib import Path
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gridmaze
from gridmaze import Maze, MazeError, MazeWarning, Style, Watched, generate, watch
from gridmaze._render.style import SOLID
from render.stills import LIMIT, STYLE, at, data_of, drawn, image, ink, texts_by_cell, words
from support import DATA, interrupted
from watching.reading import Panel, events_of

PROGRAMS = sorted(Path(__file__).with_name("programs").glob("*.py"))
WORKED = json.loads((DATA / "worked_examples.json").read_text())


def run_program(path):
    """The first table that the program watched."""
    names = runpy.run_path(str(path))
    return next((each for each in names.values() if isinstance(each, Watched)), None)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("path", PROGRAMS, ids=lambda path: path.stem)
def test_a_program_prints_what_it_printed_before(path, capsys, monkeypatch):
    rows, watched = run_program(path), capsys.readouterr()
    monkeypatch.setattr(gridmaze, "watch", lambda rows, **options: rows)
    assert run_program(path) is None and capsys.readouterr() == watched and watched.out
    panel, lines = Panel(rows), ["", *path.read_text().split("\n")]
    assert all(text.strip() == lines[number].strip() for number, text in panel.lines.items())
    assert all("[" in frame.text for frame in list(panel)[1:]) and len(panel) > 20
    assert rows.draw().to_gif(max_frames=5)[:3] == b"GIF"


def test_the_worked_examples_on_lists():
    right_hand, depth_first = (
        run_program(PROGRAMS[0].with_name(name)) for name in ("right_hand.py", "depth_first.py")
    )
    trail = [list(cell) for _, cell, value in right_hand.log if value == 8]
    assert trail == WORKED["right_hand"]["trail"]
    visits = [list(cell) for _, cell, value in depth_first.log if value == 1]
    assert visits == WORKED["depth_first_solvable"]["first_visits"]


def test_it_is_still_the_lists():
    rows = [[0, 1, "S"] * 12, [2.5, None, (1, 2)] * 12]
    maze = watch(rows)
    assert maze == rows == maze and isinstance(maze, list) and isinstance(maze[0], list)
    for show in repr, str, json.dumps, pprint.pformat, lambda it: f"{it[0]}":
        assert show(maze) == show(rows)
    for twin in copy.deepcopy(maze), pickle.loads(pickle.dumps(maze)), [row[:] for row in maze]:
        assert twin == rows and {type(each) for each in [twin, *twin]} == {list}
    assert type(maze[:]) is type(copy.copy(maze)) is type(type(maze)(maze)) is list
    assert 1 in maze[0] and len(maze[1]) == 36 and [*reversed(maze[0])] == rows[0][::-1]
    assert maze.log == []
    maze[0][0] = 9
    assert rows[0][0] == 0 and maze.log == [("write", (0, 0), 9)]


def test_other_libraries_read_it_without_making_moves():
    maze, text = watch([[0, 1], [0, 0]]), watch(["S#", ".G"])
    assert np.array(maze).tolist() == Maze(maze).to_rows() == Maze(text).to_rows() == maze
    assert [*reversed(text[0])] == ["#", "S"] and type(copy.deepcopy(text)[0]) is str
    assert maze.log == text.log == []
    assert maze[np.int64(0)][True] == 1 and maze.log == [("read", (0, 1), 1)]


@pytest.mark.parametrize("row", ["ab", ("a", "b")])
def test_a_fixed_row_fails_as_it_did_before(row):
    def message(rows):
        with pytest.raises(TypeError) as caught:
            rows[0][1] = "x"
        return str(caught.value)

    assert message(watch([row])) == message([row]) and watch([row])[0][-1] == "b"


INDEX, VALUE = st.integers(-4, 3), st.sampled_from([0, 1, 2, 3, 7])
SLICE = st.builds(slice, st.none() | INDEX, st.none() | INDEX, st.sampled_from([None, -1, 2]))
VALUES = st.lists(VALUE, max_size=4)
ON_A_ROW = st.one_of(
    st.tuples(st.just("__getitem__"), INDEX | SLICE | st.just("a")),
    st.tuples(st.just("__setitem__"), INDEX | st.just(1.0), VALUE),
    st.tuples(st.just("__setitem__"), INDEX, VALUE),
    st.tuples(st.just("__setitem__"), SLICE, VALUES),
    st.tuples(st.sampled_from(["__delitem__", "pop", "__imul__", "__mul__"]), INDEX),
    st.tuples(st.sampled_from(["append", "remove", "count", "index", "__contains__"]), VALUE),
    st.tuples(st.sampled_from(["extend", "__iadd__", "__add__"]), VALUES),
    st.tuples(st.sampled_from(["sort", "reverse", "clear", "copy"])),
    st.tuples(st.just("insert"), INDEX, VALUE),
)


def on_a_row(row, call):
    return lambda rows: getattr(rows[row], call[0])(*call[1:])


def swap(one, other):
    def work(rows):
        rows[one], rows[other] = rows[other], rows[one]

    return work


OPERATIONS = st.one_of(
    *[st.builds(on_a_row, INDEX, ON_A_ROW)] * 4,
    st.builds(swap, st.integers(-3, 2), st.integers(-3, 2)),
    st.builds(lambda a, b: lambda rows: operator.setitem(rows, a, rows[b]), INDEX, INDEX),
    st.builds(lambda a, new: lambda rows: operator.setitem(rows, a, new[:]), INDEX, VALUES),
    st.builds(
        lambda name: operator.methodcaller(name), st.sampled_from(["sort", "reverse", "pop"])
    ),
    st.just(lambda rows: operator.setitem(rows[:][0], 0, 7)),
    st.just(lambda rows: Random(1).shuffle(rows[1])),
)


def attempt(operation, rows):
    try:
        return operation(rows)
    except (IndexError, TypeError, ValueError) as error:
        if isinstance(error, MazeError):
            raise
        return type(error), str(error)


def shown_in(scene):
    """The rows, as read from a scene in which 1 is wall and 0 is plain floor."""
    (*_, fills, marks), *_ = scene.layers
    spans = (range(span.start, span.stop) for span in scene.grid.row_slices())
    return [[1 if fills[at] == SOLID else marks.get(at, 0) for at in span] for span in spans]


@given(st.lists(OPERATIONS, min_size=8, max_size=25))
def test_it_behaves_as_lists_do_or_refuses_and_its_pictures_are_true(operations):
    plain = [[0, 0, 1], [0, 2, 0], [1, 0, 3]]
    maze, held = watch(plain, wall=1), {0: copy.deepcopy(plain)}
    for operation in operations:
        try:
            result = attempt(operation, maze)
        except MazeError as error:
            assert "after the rows are built" in str(error)
        else:
            assert result == attempt(operation, plain)
        assert maze == plain
        held[maze._timelines()[0].moves] = copy.deepcopy(plain)
    (timeline,) = maze._timelines()
    assert [shown_in(scene) for scene in timeline.scenes(held)] == list(held.values())


@given(
    st.lists(st.tuples(st.integers(-2, 1), st.integers(-3, 2), st.none() | VALUE)), st.booleans()
)
def test_the_log_lists_each_move(moves, reads):
    maze, plain, expected = watch([[0] * 3, [0] * 3], reads=reads), [[0] * 3, [0] * 3], []
    for row, col, value in moves:
        if value is None:
            expected += [("read", (row % 2, col % 3), plain[row][col])] * reads
            assert maze[row][col] == plain[row][col]
        else:
            maze[row][col] = plain[row][col] = value
            expected.append(("write", (row % 2, col % 3), value))
    assert maze.log == expected


def test_a_change_that_uses_no_method_is_recorded_when_it_is_noticed():
    maze = watch([[5, 0, 3]], wall=[])
    heapq.heapify(maze[0])
    assert maze.log == [("write", (0, 0), 0), ("write", (0, 1), 5)]
    heapq.heappop(maze[0])
    with pytest.raises(MazeError, match="after the rows are built"):
        maze.draw()


def test_rows_that_heapq_has_moved_and_lists_inside_cells():
    maze, nested = watch([[5, 5], [0, 0]]), watch([[[], []]])
    heapq.heapify(maze)
    assert len(maze.log) == 4
    maze[0][0] = 9
    nested[0][0].append(1)
    assert maze.log[4:] == [("write", (0, 0), 9)] and nested.log == [("read", (0, 0), [1])]


def test_what_the_still_shows():
    maze = watch([list("S.#."), list("..#E"), list("....")], wall="#")
    maze[0][1], maze[0][2], maze[2][0] = maze[1][0], ".", "#"
    maze[2][3] = "x"
    assert texts_by_cell(maze) == {(0, 0): ["S"], (1, 3): ["E"], (2, 3): ["x"]}
    picture = drawn(maze)
    assert at(picture, 1, 2) == at(picture, 2, 0) == ink("wall")
    assert at(picture, 1, 0) == ink("examined") and at(picture, 0, 2) == ink("floor")
    corners = {at(picture, row, col, 0.3, 0.27) for row, col in [(0, 0), (1, 3), (2, 3), (2, 2)]}
    assert len(corners) == 4 and at(picture, 2, 3, 0.1, 0.5) == ink("walker")


def test_many_numbers_get_shades():
    maze = watch([[0] * 12])
    for col in range(1, 10):
        maze[0][col] = 10 * col
    lightness = [sum(at(drawn(maze), 0, col, 0.22, 0.5)) for col in range(1, 10)]
    assert lightness == sorted(set(lightness), reverse=True) and "10 (faint) to 90 (deep)" in words(
        maze.to_svg()
    )


class Tile(enum.Enum):
    ROCK = "X"
    GRASS = 0


@pytest.mark.parametrize(
    ("row", "wall", "solid"),
    [
        ([0, 1, 2], None, []),
        ([0, 1, 2], {0, 2}, [0, 2]),
        ([0, 1, 2], [], []),
        ("*#.#", "#", [1, 3]),
        ("aW.", "w", [1]),
        ([False, True], True, [1]),
        ([5, 6], None, []),
        ([Tile.GRASS, Tile.ROCK], "X", [1]),
        (list(enum.Enum("Numbered", "OPEN WALL")), None, []),
        ([Tile.GRASS, Tile.ROCK], Tile.GRASS, [0]),
        (list(np.array([0, 1])), 1, [1]),
    ],
)
def test_which_values_are_walls(row, wall, solid):
    picture = drawn(watch([row], wall=wall))
    assert [col for col in range(len(row)) if at(picture, 0, col, 0.2) == ink("wall")] == solid


def test_walls_that_come_later_and_numbers_that_look_like_walls():
    built, wave = watch([[" "] * 3], wall="#"), watch([["1", "0", "0"]], wall="1")
    built[0][1], wave[0][1] = "#", 1
    assert at(drawn(built), 0, 1) == ink("wall") and texts_by_cell(wave) == {(0, 1): ["1"]}


def test_a_second_table_shows_where_it_has_changed_until_it_is_set_back():
    maze = watch([["S", ".", "."]])
    visited, order = (watch([[first] * 3], on=maze) for first in (False, -1))
    seen = []
    for table, value in (visited, True), (order, 4), (order, -1), (maze, "x"), (visited, False):
        table[0][0] = value
        seen.append((texts_by_cell(visited)[0, 0], at(drawn(maze), 0, 0, 0.75, 0.8)))
    assert [texts for texts, _ in seen] == [["S"], ["S", "4"], ["S"], ["x"], ["x"]]
    assert [colour == ink("examined") for _, colour in seen] == [True] * 4 + [False]
    assert [len(each.log) for each in (maze, visited, order)] == [1, 2, 2]
    assert maze.draw().to_html() == order.draw().to_html()


def test_a_list_inside_a_second_table_is_shown_when_it_is_next_read():
    maze = watch([[0, 0]])
    scores = watch([[[0], [0]]], on=maze)
    scores[0][0][0] = 5
    assert texts_by_cell(maze) == {} and scores[0][0] and texts_by_cell(maze) == {(0, 0): ["[5]"]}


def test_a_frame_says_when_an_index_counted_from_the_end():
    maze = watch([[0, 0], [0, 5]])
    maze[-1][1], maze[0][-1], maze[1][1], len(maze[-1]), [row[0] for row in maze]
    assert events_of(maze) == [
        "row index -1 counted from the end; read 5 at",
        "column index -1 counted from the end; read 0 at",
        "read 5 at",
        *["read 0 at"] * 2,
    ]
    assert "at move 1" in words(maze.to_svg())


@pytest.mark.parametrize("reads", [True, False])
def test_an_index_error_is_raised_and_has_a_frame(reads):
    maze = watch([[0, 0]], reads=reads)
    with pytest.raises(IndexError, match="^list index out of range$"):
        maze[3][0]
    with pytest.raises(IndexError, match="^list assignment index out of range$"):
        maze[0][2] = 1
    assert ["no row 3" in events_of(maze)[0], "no index 2" in events_of(maze)[1]] == [True] * 2
    assert Panel(maze)[2].text == "maze[0][2] = 1" and maze.log == []
    assert "IndexError" in words(maze.draw(caption="mine").to_svg())


def test_rows_that_are_one_list_stay_so_with_a_warning():
    with pytest.warns(MazeWarning, match=r"\[\[0\] \* n\] \* m") as given:
        maze = watch([[0] * 2] * 3)
    maze[1][0] = 5
    assert given[0].filename == __file__ and maze == [[5, 0]] * 3
    assert maze.log == [("write", (1, 0), 5)] and len(texts_by_cell(maze)) == 3
    with warnings.catch_warnings(action="error"):
        watch(["##"] * 3)


def test_the_move_past_the_limit_raises_and_then_the_rows_are_ordinary():
    maze = watch([[0, 0]], max_moves=50)
    with pytest.raises(MazeError, match="repeats the same 2 moves. Look at the replay"):
        while maze[0][0] == 0:
            maze[0][1] = 4
    before = maze.to_svg()
    maze[0][0] = 3
    maze[0].append(1), maze.append([6])
    assert maze == [[3, 4, 1], [6]] and maze[1][0] == 6 and [*maze] == maze
    assert len(maze.log) == 50 and maze.to_svg() == before and "stopped" in words(before)


@pytest.mark.parametrize("index", [0, 9])
def test_an_endless_loop_that_makes_no_logged_move_is_stopped(index, monkeypatch):
    monkeypatch.setattr("gridmaze._watching.lists.session._FEWEST_READS", 1000)
    maze = watch([[0]], reads=False, max_moves=10)
    with pytest.raises(MazeError, match="replay"):
        while True:
            try:  # noqa: SIM105
                maze[0][index]
            except IndexError:
                pass


def test_a_write_begins_the_count_of_unrecorded_reads_again(monkeypatch):
    monkeypatch.setattr("gridmaze._watching.lists.session._FEWEST_READS", 1000)
    maze = watch([[0]], reads=False, max_moves=10)
    for _ in range(5):
        maze[0][0] = sum(maze[0][0] for _ in range(900))
    assert len(maze.log) == 5


def test_a_change_of_whole_rows_is_made_whole_or_not_at_all_at_the_limit():
    maze = watch([[1, 2, 3], [4, 5, 6]], max_moves=4)
    with pytest.raises(MazeError, match="max_moves"):
        maze.reverse()
    assert maze == [[1, 2, 3], [4, 5, 6]] and maze.log == []


def test_after_ctrl_c_each_move_still_has_its_line():
    def work(maze):
        maze[0][0] = maze[0][1] + 2

    for maze in interrupted(lambda: watch([[0, 0]]), work, 3):
        maze[0][1] = 7
        assert Panel(maze)[1 + maze.log.index(("write", (0, 1), 7))].text == "maze[0][1] = 7"
        assert shown_in(maze._timelines()[0].last_scene()) == maze


class Hostile:
    def fail(self, *others):
        raise AssertionError("the user's code was called")

    __repr__ = __str__ = __len__ = __eq__ = __hash__ = __bool__ = __iter__ = __getattr__ = fail


class HostileText(str):
    __repr__ = __str__ = __eq__ = __hash__ = __len__ = Hostile.fail


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (Hostile(), "Hostile"),
        (HostileText("<b"), "<b"),
        ([Hostile()], "list o…"),
        ("</script><img src=x>" * 9999, "str of…"),
        ("\0\ud800", "??"),
        (10**5000, "a huge…"),
        (float("nan"), "nan"),
        (None, "None"),
        ((3, 4), "3,4"),
        (Fraction(1, 3), "1/3"),
        (np.float32(0.5), "0.5"),
        (np.timedelta64(1, "s"), "timede…"),
        (Tile.ROCK, "X"),
    ],
    ids=lambda each: type(each).__name__,
)
def test_any_value_is_shown_as_short_text(value, text):
    maze = watch([[0, 0, 0]])
    maze[0][1] = value
    written = texts_by_cell(maze)
    assert maze[0][1] is value and written.keys() == {(0, 1)}
    assert written[0, 1][0].rstrip("…")[:5] == text.rstrip("…")[:5]
    assert watch([[0, 0, value]]).to_svg() and maze.draw().to_html().count("</script>") == 1


def test_show_code_false_on_any_table_leaves_out_the_code():
    maze = watch([[0]])
    maze[0][0] = 2
    assert data_of(maze)["code"][0]
    assert data_of(watch([[0]], on=maze, show_code=False))["code"] == [None]


@pytest.mark.slow
@pytest.mark.parametrize("size", [20, 90, 300])
def test_a_hundred_thousand_moves_stay_under_two_megabytes(size):
    random = Random(1)
    maze = watch([[int(random.random() < 0.3) for _ in range(size)] for _ in range(size)])
    for _ in range(100_000):
        value = random.choice([0, 1, random.random(), random.randbytes(9).hex()])
        maze[random.randrange(size)][random.randrange(size)] = value
    assert len(json.dumps(maze._repr_mimebundle_())) < LIMIT and len(maze.to_svg()) < LIMIT


def test_a_generated_maze_can_be_watched_and_styled():
    maze = generate(3, 3, seed=1).to_tiles()
    picture = image(
        watch(maze.to_rows(), wall=1).draw(style=STYLE, colors={(1, 1): "red"}).to_png()
    )
    assert at(picture, 1, 1) == (255, 0, 0) and at(picture, 0, 0) == ink("wall")
    assert watch(maze.to_rows()).to_svg(style=Style(solid="white", doors=True))


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        ([[0, 0], [0], [0, 0]], {}, "same length"),
        ([], {}, "after the rows are built"),
        ([[], []], {}, "after the rows are built"),
        (np.zeros((2, 2)), {}, r"tolist\(\)"),
        ([np.zeros(2)], {}, r"tolist\(\)"),
        (Maze(["S.G"]), {}, r"to_rows\(\)"),
        ("S.\n.G", {}, "splitlines"),
        (((0, 1),), {}, r"list\(rows\)"),
        ([gridmaze.Cell(0, 1)], {}, "not a plain list"),
        ({(0, 0): 1}, {}, "cannot follow a dict"),
        (["S.\n", ".G"], {}, "line break"),
        ([0, 1], {}, "row 0 is 0"),
        ([[0, 1]], {"wall": "#"}, "holds only 0, 1"),
        ([[0, 1]], {"wall": len}, "wall="),
        ([[0, 1]], {"wall": object()}, "wall="),
        ([[0, 1]], {"on": [[0, 1]]}, "what watch returned"),
        ([[0, 1]], {"on": watch([[0], [0]])}, r"\(1, 2\).*\(2, 1\)"),
        ([[0, 1]], {"on": watch([[0, 0]]), "wall": 1}, "no walls"),
        ([[0, 1]], {"max_moves": -1}, "max_moves"),
    ],
)
def test_bad_arguments_are_explained(rows, options, message):
    with pytest.raises(MazeError, match=message):
        watch(rows, **options)
