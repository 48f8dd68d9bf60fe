"""A replay is safe to hand on: it holds the program that was asked for, and nothing else."""

import json
import pickle
from functools import partial

import pytest

from gridmaze import Maze, record, watch
from render.stills import data_of
from watching.reading import Panel, load

STUDENT = """\
import os
API_KEY = "SECRET_global"
password = "SECRET_named_in_a_comment"

def unused_helper():
    return "SECRET_in_another_function"

class Account:
    def __init__(self):
        self.token, self.steps = os.environ.get("NOTHING", API_KEY), 0

def helper(move, account, note):
    account.steps += len(account.token) > len(note)
    move()

def solve(move, given, account, unused):
    # There is no password needed here.
    kept = [given, (1, given), {given: given}, {given}, given.encode(), Exception(given)]
    first, pair, by_name, in_set, as_bytes, error = kept
    key = API_KEY
    for count in range(3):
        helper(move, account, given)
    exec(FAILURE)
"""
GRADER = """\
TOKEN = "SECRET_above"
def grade(email, answer="SECRET_default"):
    marks = {"SECRET_key": email}  # SECRET_comment
    given, account = "SECRET_" + "argument", Account()
    BODY
    print("SECRET_below", file=None) if not marks else None
    return replay
replay = grade("SECRET_email")
"""
BODIES = {
    "record": """\
program = lambda walker: solve(walker.turn_left, given, account, email)
    replay = record(Maze(["S.G"]), program, errors="record", show_code=SHOW)""",
    "watch": """\
replay = watch([[0, 0]], show_code=SHOW); near = "SECRET_same_line"
    move = partial(replay[0].__setitem__, 0, given)
    try:
        a = "SECRET_before"; solve(move, given, account, email)  # SECRET_after
    except Exception:
        replay = replay.draw()""",
    "trace": """\
rows = [[0, 0]]; near = "SECRET_same_line"
    move = partial(rows[0].__setitem__, 0, given)
    with suppress(Exception), trace(rows, show_code=SHOW) as replay:  # SECRET_with
        solve(move, given, account, email)  # SECRET_after""",
}
FAILURES = [
    "pass",
    "{}[given]",
    "int(given)",
    "float(key)",
    "open(given)",
    "[].index(given)",
    "getattr(account, given)",
    "raise ValueError(given)",
    "raise ValueError(f'bad {given} here')",
    "raise RuntimeError(given, [given])",
    "assert not given, given",
    "Maze([[given]], wall=given + 'x')",
]


def everything_in(replay):
    picture = replay.draw() if hasattr(replay, "draw") else replay
    data = data_of(replay) if "data-run" in picture.to_html() else ""
    parts = [json.dumps(data), picture.to_html(), picture.to_svg(), picture._repr_mimebundle_()]
    if not isinstance(replay, list):  # A pickle of watched rows is the user's own data.
        parts += repr(replay), pickle.dumps(replay) if picture is not replay else ""
    return "".join(map(str, parts))


@pytest.mark.parametrize("show_code", [True, False])
@pytest.mark.parametrize("failure", FAILURES)
@pytest.mark.parametrize("source", BODIES)
def test_no_planted_secret_is_in_any_output(tmp_path, source, failure, show_code):
    student = load(tmp_path, STUDENT, "student.py", FAILURE=failure, Maze=Maze)
    names = {name: student[name] for name in ("solve", "Account")} | globals() | {"SHOW": show_code}
    text = "from contextlib import suppress\nfrom gridmaze import trace, watch\n"
    text += GRADER.replace("BODY", BODIES[source])
    replay = load(tmp_path, text, "grader.py", **names)["replay"]
    assert "SECRET" not in everything_in(replay)
    if show_code:
        shown = Panel(replay).code
        assert STUDENT[STUDENT.index("def helper") :].strip() in shown and "grade" not in shown
    else:
        assert "helper" not in everything_in(replay)


def test_the_top_level_shows_only_the_statements_that_led_to_a_move(tmp_path):
    text = 'maze = watch([[0, 0]])\nAPI_TOKEN = "SECRET"\nmaze[0][0] = 2\nother = API_TOKEN\n'
    rows = load(tmp_path, text, watch=watch)["maze"]
    assert Panel(rows).code == "maze[0][0] = 2" and "SECRET" not in everything_in(rows)


def test_short_strings_headings_and_literals_are_shown():
    def program(walker, sign, way, other):
        word = "left alone"
        walker.turn_left(), sign, way, other, word

    shown = Panel(record(Maze(["S.G"]), partial(program, sign="#.", way="east", other="xyz")))[
        1
    ].variables
    assert shown == {"sign": "'#.'", "way": "'east'", "other": "str of 3", "word": "'left alone'"}


def test_an_error_keeps_the_words_that_give_nothing_away():
    def program(walker):
        walker.forward()
        raise ValueError("no way out")

    shown, hidden = (
        record(Maze(["S.G"]), program, errors="record", show_code=each) for each in (True, False)
    )
    assert "ValueError: no way out" in shown.stop_reason and shown.error.args == ("no way out",)
    assert "ValueError" in hidden.stop_reason and "no way" not in everything_in(hidden)
