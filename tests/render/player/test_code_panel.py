"""The code panel of a recorded program, in headless Chromium."""

import json
import runpy
from functools import partial
from random import Random

import pytest

from gridmaze import Maze, compare, generate, record
from render.browsing import marked_lines, move_of, open_saved

MAZE = generate(5, 6, seed=2)
# Each call of `did` notes the line that it is on. That is the line that should be marked.
NOTING = """\
import sys
made_by = []
def did(move):
    made_by.append(sys._getframe(1).f_lineno)
"""
SEARCH = """\
def turn_round(walker):
    did(walker.turn_left())
    did(walker.turn_left())

def search(walker, depth=3):
    for _ in range(4):
        if depth and not walker.wall_ahead:
            did(walker.forward())
            search(walker, depth - 1)
            turn_round(walker)
            did(walker.forward())
            turn_round(walker)
        did(walker.turn_right())
"""


@pytest.fixture
def load(tmp_path):
    """Runs source as a file. The result has its names, and `lines`, its lines from number 1."""

    def run_file(source):
        path = tmp_path / f"program_{len(list(tmp_path.iterdir()))}.py"
        path.write_text(NOTING + source, encoding="utf-8")
        return runpy.run_path(str(path)) | {"lines": ["", *(NOTING + source).split("\n")]}

    return run_file


def expected(program, count):
    """The number and the text of the line that made a move, in a list. Move 0 has no line."""
    return [[number, program["lines"][number]] for number in program["made_by"][:count][-1:]]


def long_program(lines, text=lambda: ""):
    return "def long(walker):\n" + "".join(
        f"    did(walker.turn_left())  # {text()}\n" for _ in range(lines)
    )


def is_line_in_view(panel, kind="moved"):
    line = panel.locator(f".gridmaze-lines .gridmaze-{kind}").bounding_box()
    box = panel.locator(".gridmaze-lines").bounding_box()
    return box["y"] <= line["y"] <= box["y"] + box["height"] - line["height"]


def test_the_line_of_each_move_is_marked_forwards_and_backwards(page, load):
    program = load(SEARCH)
    run = record(MAZE, program["search"])
    player, counts = open_saved(page, run), range(len(run.moves) + 1)
    assert len(set(program["made_by"])) == 5
    marks = marked_lines(player, [*counts, *reversed(counts)])
    assert marks == [expected(program, count) for count in [*counts, *reversed(counts)]]
    assert player.locator(".gridmaze-stopped").count() == 0

    part = open_saved(page, run.after(7))
    assert marked_lines(part, [7, 3]) == [expected(program, 7), expected(program, 3)]


def test_the_marked_line_stays_in_view_and_the_page_does_not_scroll(page, load):
    run = record(MAZE, load(long_program(300))["long"])
    page.set_content(f'{run._repr_html_()}<div style="height: 3000px"></div>')
    player = page.locator(".gridmaze-player[data-move]")
    player.wait_for()
    assert is_line_in_view(player)
    page.evaluate("scrollTo(0, 1500)")
    for count in 1, 150, 151, 300, 20:
        marked_lines(player, [count])
        assert is_line_in_view(player) and page.evaluate("scrollY") == 1500


@pytest.mark.parametrize(("width", "is_beside"), [(1100, True), (700, True), (320, False)])
def test_the_code_is_beside_the_maze_or_below_it(new_page, load, width, is_beside):
    page = new_page(viewport={"width": width, "height": 700})
    player = open_saved(page, record(MAZE, load(SEARCH)["search"]))
    maze = player.locator(".gridmaze-maze canvas").bounding_box()
    code = player.locator(".gridmaze-lines").bounding_box()
    assert (code["x"] >= maze["x"] + maze["width"]) == is_beside
    assert (code["y"] >= maze["y"] + maze["height"]) != is_beside
    assert page.evaluate("document.documentElement.scrollWidth") == width


@pytest.mark.parametrize(
    ("first", "last", "moves"),
    [
        ("walker.turn_left()", "[][0]", 1),
        ("pass", "walker.jump()", 0),
        ("walker.turn_left()", "while True: walker.turn_right()", 9),
        ("pass", "while not walker.at_goal: pass", 0),
    ],
)
def test_the_line_where_the_program_stopped_is_marked_at_the_end(page, load, first, last, moves):
    program = load(f"def faulty(walker):\n    {first}\n" + "    pass\n" * 60 + f"    {last}\n")
    player = open_saved(page, record(MAZE, program["faulty"], max_moves=9, errors="record"))
    stopped = player.locator(".gridmaze-lines .gridmaze-stopped")
    assert move_of(player) == moves and stopped.locator("code").text_content() == last
    assert f"it stopped in line {len(program['lines']) - 2}" in player.inner_text()
    assert is_line_in_view(player, "stopped")
    player.get_by_label("Step back").click()
    assert stopped.count() == 0 and move_of(player) == moves


def test_source_stays_text(page, load):
    line = """    walker.turn_left()  # </script><img src=x onerror="alert(1)"> <!-- &amp; 迷路"""
    player = open_saved(page, record(MAZE, load(f"def odd(walker):\n{line}\n")["odd"]))
    assert player.locator(".gridmaze-lines .gridmaze-moved").text_content() == line
    assert page.locator("img").count() == 0


def test_a_run_without_source_has_no_panel(page, load):
    hidden = record(MAZE, load(SEARCH)["search"], show_code=False)
    for run in hidden, record(MAZE, eval("lambda walker: walker.turn_left()")):
        assert open_saved(page, run).locator(".gridmaze-code").count() == 0


@pytest.mark.slow
def test_each_program_of_a_thinned_comparison_marks_its_own_line(page, load):
    spin = "def spin(walker):\n    while True:\n" + "        did(walker.turn_left())\n" * 7
    search, spinner = load(SEARCH), load(spin)
    solvers = {
        "search": partial(record, program=search["search"]),
        "no code": partial(record, program=lambda walker: walker.turn_left(), show_code=False),
        "spin": partial(record, program=spinner["spin"], max_moves=90_000),
    }
    player = open_saved(page, compare(MAZE, solvers))
    first, second, third = player.locator(".gridmaze-panel").all()
    assert "thinned" in player.inner_text() and second.locator(".gridmaze-code").count() == 0
    for frame in 0, 1, 17, int(player.get_by_role("slider").get_attribute("max")) - 1, 9:
        player.get_by_role("slider").fill(str(frame))
        assert marked_lines(first) == expected(search, move_of(player))
        assert marked_lines(third) == expected(spinner, move_of(player))


@pytest.mark.parametrize("moving", [3, pytest.param(5000, marks=pytest.mark.slow)])
def test_a_huge_source_stays_under_the_limit_with_the_right_marks(page, load, moving):
    noise = partial(Random(1).randbytes, 300)
    comments = "".join(f"    # {noise().hex()}\n" for _ in range(5000 - moving))
    program = load(long_program(moving, lambda: noise().hex()) + comments + "    [][0]\n")
    run = record(Maze(["S.G"]), program["long"], errors="record")
    assert len(json.dumps(run._repr_mimebundle_())) < 2_000_000
    player = open_saved(page, run)
    assert player.locator(".gridmaze-lines .gridmaze-stopped").text_content() == "    [][0]"
    for frame in 3, 1:
        player.get_by_role("slider").fill(str(frame))
        [[number, text]], [[right_number, whole]] = (
            marked_lines(player),
            expected(program, move_of(player)),
        )
        assert (number, text) == (right_number, whole[:239] + "…")


SHOWN = """(player, frames) => frames.map((frame) => {
  const slider = player.querySelector("[type=range]");
  slider.value = frame;
  slider.dispatchEvent(new Event("input"));
  const all = (selector) => [...player.querySelectorAll(selector)];
  const box = (selector) => player.querySelector(selector)?.getBoundingClientRect().toJSON();
  return {
    answers: all(".gridmaze-answer:not(:empty)")
      .map((each) => [Number(each.closest("[data-line]").dataset.line), each.textContent]),
    calls: all("[aria-label=Calls] > *").map((each) => each.textContent),
    variables: all("[aria-label=Variables] > *").map((each) => each.textContent),
    line: box(".gridmaze-lines .gridmaze-moved"),
    parts: [".gridmaze-maze", ".gridmaze-lines", ".gridmaze-facts", ".gridmaze-key"].map(box),
  };
})"""


def test_answers_calls_and_variables_forwards_and_backwards(page, load):
    source = "def step(walker, name):\n    if name and not walker.wall_ahead:\n"
    source += "        walker.forward()\n"
    source += "def go(walker):\n    while not walker.at_goal:\n        step(walker, '<b>&')\n"
    player = open_saved(page, record(Maze(["S.G"]), load(source)["go"]))
    first, last, back, start = player.evaluate(SHOWN, [1, 2, 1, 0])
    assert first["answers"] == [[6, "wall_ahead: False"], [9, "at_goal: False"]]
    assert first["calls"] == ["go() line\xa010", "step('<b>&') line\xa07"]
    assert first["variables"] == ["name = '<b>&'"]
    assert last["answers"][1] == [9, "at_goal: False, then True"]
    assert back == first and start["answers"] == start["calls"] == []


@pytest.mark.parametrize(("width", "height"), [(320, 568), (375, 667), (1000, 700), (1920, 1080)])
def test_nothing_jumps_and_the_maze_and_the_line_are_in_view(new_page, load, width, height):
    page = new_page(viewport={"width": width, "height": height})
    run = record(generate(9, 9, seed=1), partial(load(SEARCH)["search"], depth=12), max_moves=150)
    frames = open_saved(page, run).evaluate(SHOWN, list(range(1, 150)))
    assert all(frame["parts"] == frames[0]["parts"] for frame in frames)
    maze, lines, *_ = frames[0]["parts"]
    assert maze["top"] >= 0 and max(maze["bottom"], lines["bottom"]) <= height
    assert all(lines["top"] <= each["line"]["top"] < lines["bottom"] - 15 for each in frames)


def test_a_late_move_has_its_variables_too(page, load):
    run = record(MAZE, load("def f(w):\n    for n in range(30_005): w.turn_left()\n")["f"])
    frames = open_saved(page, run).evaluate(SHOWN, [30_005, 1, 20_000])
    assert [each["variables"] for each in frames] == [["n = 30004"], ["n = 0"], ["n = 19999"]]


def test_a_frame_of_watch_says_what_was_read_or_written_and_where(page, load):
    source = "from gridmaze import watch\nrows = watch([['<i>', 0]])\nrows[0][1] = rows[0][0]\n"
    player = open_saved(page, load(source)["rows"])
    for frame, verb, col in (1, "read", 0), (2, "wrote", 1):
        assert player.evaluate(SHOWN, [frame])[0]["answers"] == [[7, f"{verb} '<i>'"]]
        assert player.locator("output").inner_text() == f"move {frame}: {verb} '<i>' at (0, {col})"
