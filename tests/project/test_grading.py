"""The example that grades students' files."""

import subprocess
import sys

import pytest

from render.stills import data_in
from support import ROOT

REMEMBERS_IN_A_GLOBAL = """
from gridmaze import Heading
visited = set()
def solve(walker):
    print("I am at", walker.position)
    visited.add(walker.position)
    for side in map(Heading, ["north", "east", "south", "west"]):
        if walker.at_goal:
            return
        if walker.position.step(side) not in visited and not walker.go(side).bumped:
            solve(walker)
            if not walker.at_goal:
                walker.go(side.opposite)
"""
EXITS_ON_THE_GOAL = REMEMBERS_IN_A_GLOBAL.replace("return", "raise SystemExit")


FOLLOWS_A_WALL = """
def solve(mouse):
    while not mouse.at_goal:
        mouse.turn_right()
        while mouse.wall_ahead:
            mouse.turn_left()
        mouse.forward()
"""
READS_THE_MAP = """
from gridmaze import shortest_path, walk
def solve(walker):
    if route := shortest_path(walker.maze):
        walk(walker, route).finish()
"""
SEARCHES_ROWS = """
def solve(rows, start, goal):
    paths, seen = [[start]], {start}
    for path in paths:
        row, col = path[-1]
        if (row, col) == goal:
            return path
        for r, c in (row + 1, col), (row, col + 1), (row - 1, col), (row, col - 1):
            is_inside = 0 <= r < len(rows) and 0 <= c < len(rows[0])
            if is_inside and not rows[r][c] and (r, c) not in seen:
                seen.add((r, c))
                paths.append([*path, (r, c)])
"""
CORNER_TO_CORNER = SEARCHES_ROWS.replace(
    "rows, start, goal):", "rows):\n    start, goal = (0, 0), (len(rows) - 1, len(rows[0]) - 1)"
)


def graded(tmp_path, code, *options):
    (tmp_path / "student_1.py").write_text(code)
    command = [sys.executable, ROOT / "docs" / "examples" / "grading.py", ".", "--seconds=60"]
    return subprocess.check_output([*command, *options], cwd=tmp_path, text=True)


@pytest.mark.parametrize(
    "code",
    [REMEMBERS_IN_A_GLOBAL, EXITS_ON_THE_GOAL, READS_THE_MAP, SEARCHES_ROWS, CORNER_TO_CORNER],
    ids=["global", "exit", "map", "rows", "corners"],
)
def test_a_right_solver_gets_full_marks(tmp_path, code):
    assert graded(tmp_path, code) == "student_1: 5 of 5\n" and not list(tmp_path.glob("*.html"))


@pytest.mark.parametrize(
    ("code", "marks", "fault", "shape"),
    [
        (FOLLOWS_A_WALL, 3, "islands: it went past max_moves", "3 x 3"),
        ("def solve(walker): input()", 0, "EOFError", "1 x 2"),
        ("def solve(walker): walker.forward()", 0, "not on the goal", "1 x 3"),
        ("def solve(walker): walker.position = (1, 0)", 0, "not assign", "1 x 2"),
        ("def solve(m): len(m)", 0, "'Walker' has no len(); it was given a walker", "1 x 2"),
        ("def solve(rows, start, goal): return [start, goal]", 0, "not next to it", "1 x 3"),
        ("def solve(rows, start, goal): return True", 0, "neither a list", "1 x 2"),
        ("def solve(maze): maze.forward()", 0, "in solve(rows)", "1 x 2"),
        (SEARCHES_ROWS.replace("and not rows[r][c] ", ""), 0, "which is a wall", "2 x 2"),
        (SEARCHES_ROWS.replace("return path", "return path[1:]"), 0, "from the start", "1 x 2"),
        (
            SEARCHES_ROWS.replace(", (row - 1, col), (row, col - 1)", ""),
            0,
            "found no path",
            "2 x 3",
        ),
        (CORNER_TO_CORNER.replace(", (row - 1, col), (row, col - 1)", ""), 0, "no path", None),
    ],
    ids=lambda each: "" if "def" in str(each) else None,
)
def test_a_wrong_solver_gets_its_own_code_in_a_smallest_maze(tmp_path, code, marks, fault, shape):
    said = graded(tmp_path, code)
    assert said.startswith(f"student_1: {marks} of 5") and fault in said
    assert f"see student_1.html, in a maze of {shape or ''}" in said and "9 x 11" not in said
    (panel,) = data_in((tmp_path / "student_1.html").read_text("utf-8"))["code"]
    assert panel["lines"] and all(text.strip() in code for _, text, _ in panel["lines"])


@pytest.mark.parametrize(
    ("code", "fault"),
    [
        ("def solve(walker)", "could not load the file: SyntaxError"),
        ("exit()", "could not load the file: SystemExit"),
        ("def Solve(walker): pass", "no function called solve"),
    ],
)
def test_a_file_that_cannot_be_run_has_no_replay(tmp_path, code, fault):
    assert graded(tmp_path, code).count(fault) == 5 and not list(tmp_path.glob("*.html"))


def test_hidden_walls_are_named_as_a_cause(tmp_path):
    assert "only the walls that it has sensed" in graded(tmp_path, READS_THE_MAP, "--hide-walls")


def test_a_loop_that_never_uses_the_walker_is_ended(tmp_path):
    said = graded(tmp_path, "def solve(walker):\n  while True: pass", "--seconds=0.2")
    assert said.count("no result after 0.2 seconds") == 5
