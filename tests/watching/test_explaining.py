"""Why a program did what it did: answers, calls, variables, loops, near misses and slips."""

import pickle
import runpy
import subprocess
import sys
from functools import partial
from itertools import chain, cycle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridmaze import Explorer, Outcome, Run, carve, compare, generate, record, shortest_path, watch
from render.stills import data_of, words
from support import cases, linked_cases, sketch

# Before each move, this program writes down what the panel should then show.
LOGGING = """\
import sys
LOG, STACK, ANSWERS = [], [], {}
turns = 0

def _told(name, answer):
    ANSWERS[sys._getframe(1).f_lineno, name] = str(answer)
    return answer

def _log(**variables):
    LOG.append((STACK[:], {f"{name} = {text}" for name, text in variables.items()}, dict(ANSWERS)))
    ANSWERS.clear()

def turn(walker, times, side="left"):
    global turns
    STACK.append(f"turn({times}, 'left')")
    for count in range(times):
        turns += 1
        _log(times=times, side="'left'", count=count, turns=turns)
        walker.turn_left()
    STACK.pop()

def search(walker, seen, depth):
    here = walker.position
    STACK.append(f"search({depth})")
    seen.add(here)
    for tries in range(4):
        way = walker.heading
        if not _told("wall_ahead", walker.wall_ahead) and here.step(way) not in seen:
            _log(seen=f"set of {len(seen)}", depth=depth, here=(*here,), way=way.name, tries=tries)
            walker.forward()
            search(walker, seen, depth + 1)
            turn(walker, 2)
            _log(seen=f"set of {len(seen)}", depth=depth, here=(*here,), way=way.name, tries=tries)
            walker.forward()
            turn(walker, 2)
        _told("at_goal", walker.at_goal), _told("wall_left", walker.wall_left)
        turn(walker, 1)
    STACK.pop()

def main(walker):
    STACK.append("main()")
    any(search(walker, set(), start) for start in [0])
"""


def code_of(thing):
    return data_of(thing)["code"][0]


def load(tmp_path, text):
    (path := tmp_path / "program.py").write_text(text)
    return runpy.run_path(str(path))


def test_calls_variables_and_answers_match_the_programs_own_log(tmp_path):
    program = load(tmp_path, LOGGING)
    run = record(generate(5, 6, seed=2), program["main"])
    code, log = code_of(pickle.loads(pickle.dumps(run))), program["LOG"]
    assert len(log) == len(run.moves) > 200 and max(len(stack) for stack, _, _ in log) > 12
    for shown, (stack, variables, answers) in zip(code["explanations"][1:], log, strict=True):
        folded = [stack[0], f"… {len(stack) - 5} more calls", *stack[-4:]]
        assert shown["calls"] == (stack if len(stack) <= 6 else folded)
        assert set(shown["variables"]) == variables
        assert {(code["lines"][row][0], name): it for row, name, it in shown["answers"]} == answers


def test_the_calls_of_a_recursive_generator_and_of_a_helper_generator():
    def turns(walker):
        while True:
            yield walker.turn_left()

    def down(helper, depth):
        next(helper)
        if depth < 8:
            yield from down(helper, depth + 1)
        next(helper)

    code = code_of(record(sketch("S.G"), lambda walker: down(turns(walker), 0)))
    depths = [*range(9), *range(8, -1, -1)]
    calls = [each["calls"][-2:] for each in code["explanations"][1:]]
    assert calls == [[f"down({depth})", "turns()"] for depth in depths]


def test_watch_shows_top_level_code_with_its_variables(tmp_path):
    text = "from gridmaze import watch\nsecret = 'mine'\n" + "def unused():\n    pass\n" * 3
    text += "maze = watch([[0, 0]])\n\nmark = 5\nfor col in range(2):\n    maze[0][col] = mark\n"
    code = code_of(load(tmp_path, text)["maze"])
    assert [number for number, _, _ in code["lines"]] == [9, 10, 11, 12, 13]
    assert code["values"] == ["", "wrote 5", "wrote 5"] and code["lines"][0][2] == "the top level"
    assert code["explanations"][2]["variables"] == ["mark = 5", "col = 1"]


def test_the_explanations_end_but_those_of_the_stop_are_kept():
    def counts(walker):
        for number in range(10_000):
            walker.turn_left() if number.bit_count() % 2 else walker.turn_right()

    code = code_of(record(sketch("S.G"), counts, max_moves=4000))
    assert code["explanations"][-1]["variables"] == [f"number = {code['explainedMoves'] - 1}"]
    assert len(code["rows"]) == 4001 and code["ending"]["variables"] == ["number = 4000"]


def fail(*arguments):
    raise AssertionError("the user's code was called")


HOSTILE = dict.fromkeys(["__repr__", "__str__", "__len__", "__eq__", "__hash__", "__iter__"], fail)
HOSTILE |= {"__getattribute__": fail, "__bool__": fail, "__index__": fail, "__getitem__": fail}
HostileType = type("HostileType", (type,), {"__eq__": fail, "__hash__": fail})


@pytest.mark.parametrize("base", [object, int, float, str, tuple, list, dict, set])
def test_reading_variables_runs_none_of_the_users_code(base):
    def program(walker, odd=HostileType("Odd", (base,), HOSTILE)()):  # noqa: B008
        inside, listed = (1, odd), [odd, odd]  # noqa: F841
        walker.forward()

    run = record(sketch("SG"), program)
    assert run.solved and "listed = list of 2" in code_of(run)["explanations"][1]["variables"]


def test_reading_variables_keeps_no_object_alive_and_leaves_locals_alone(tmp_path):
    """It has a process of its own, because a tool that measures coverage acts as a debugger."""
    text = """
from gridmaze import Maze, record, watch
class Noisy:
    def __del__(self): print("freed", end=" ")
def helper(move):
    thing = Noisy()
    move()
def program(move):
    thing = Noisy()
    move()
    del thing
    print("deleted", end=" ")
    helper(move)
    print("returned", end=" ")
    lists_names(move)
def lists_names(move):
    names = locals()
    later = move()
    print(*names)
rows = watch([[0]])
program(lambda: None)
program(lambda: rows[0][0])
record(Maze(["S.G"]), lambda walker: program(walker.turn_left))
"""
    (tmp_path / "program.py").write_text(text)
    said = subprocess.check_output([sys.executable, tmp_path / "program.py"], text=True)
    assert said.splitlines() == ["freed deleted freed returned move"] * 3


def test_with_show_code_false_the_page_holds_no_variable():
    def program(walker, password="swordfish"):
        walker.forward()

    shown, hidden = (record(sketch("S.G"), program, show_code=each) for each in (True, False))
    assert "swordfish" in str(data_of(shown))
    assert "swordfish" not in f"{data_of(hidden)}{hidden.to_html()}{pickle.dumps(hidden)}"


ACTS = st.lists(
    st.sampled_from(["forward", "forward", "turn_left", "turn_right", "look"]), max_size=9
)


@given(cases(side=4) | linked_cases(side=4), ACTS, ACTS.filter(bool), st.integers(0, 400))
def test_a_named_loop_repeats_to_the_end_of_the_record(case, way_in, lap, limit):
    def program(walker):
        for act in chain(way_in, cycle(lap)):
            walker.examine(walker.position) if act == "look" else getattr(walker, act)()

    run = record(case.maze, program, max_moves=limit, show_code=False)
    moves, loop = list(run.moves), run._record.loop
    assert bool(loop) == ("repeats" in run.stop_reason) and (loop or limit < 399)
    if loop:
        assert moves[loop.way_in : -loop.lap] == moves[loop.way_in + loop.lap :]
        assert len(moves) - loop.way_in >= 2 * loop.lap
        is_earliest = not loop.way_in or moves[loop.way_in - 1] != moves[loop.way_in - 1 + loop.lap]
        assert is_earliest or case.links  # Two equal moves may differ in that one takes a link.


def straight_on(walker):
    while not walker.at_goal:
        walker.forward()


def right_hand(walker):
    while not walker.at_goal:
        if not walker.wall_right:
            walker.turn_right()
        while walker.wall_ahead:
            walker.turn_left()
        walker.forward()


def test_a_long_corridor_and_a_few_bumps_are_no_loop():
    corridor = sketch("S" + "." * 99 + "#G")
    for limit in 50, 102:
        assert (
            record(corridor, straight_on, max_moves=limit).stop_reason == "it went past max_moves"
        )


def test_the_player_shows_the_way_in_and_whole_laps():
    run = record(sketch("S..../...../..G../...../....."), right_hand)
    assert "it repeats the same 20 moves" in run.stop_reason
    *first, last = data_of(run)["moves"]
    assert first == list(range(len(first))) and 40 < len(first) < 100 and last == 100_000
    assert run.moves[first[-1] - 1] == run.moves[-1] and run.after(9).stop_reason == ""


def test_a_runaway_recursion_has_its_loop_named():
    def again(walker):
        walker.turn_left()
        again(walker)

    run = record(sketch("S.G"), again, errors="record")
    assert "RecursionError" in run.stop_reason and "repeats the same 4 moves" in run.stop_reason
    assert "more calls" in code_of(run)["ending"]["calls"][1]


def test_an_older_subclass_may_have_a_stop_reason_of_its_own():
    class Mine(Run):
        stop_reason = "mine"

    run = Mine(sketch("S.G"), lambda walker: iter(()))
    assert run.stop_reason == "mine" and Run(sketch("S.G"), lambda w: iter(())).stop_reason == ""
    run.stop_reason = "changed"
    assert run.stop_reason == "changed"


@pytest.mark.parametrize("show_code", [True, False])
def test_near_misses(show_code):
    def never_begins(walker):
        while walker.at_goal:
            walker.forward()

    def goes_past(walker):
        while not walker.wall_ahead:
            walker.forward()

    idle, past = (
        record(sketch("S.G."), it, show_code=show_code) for it in (never_begins, goes_past)
    )
    assert "not on a goal" in words(idle.to_svg()) and "was on" not in words(idle.to_svg())
    assert "it was on a goal at move 2" in words(past.to_svg())
    if show_code:
        assert code_of(idle)["ending"]["answers"] == [[1, "at_goal", "False"]]


@pytest.mark.parametrize("caption", ["Mine", ""])
def test_a_callers_caption_keeps_the_error(caption):
    program = partial(record, program=lambda walker: walker.forward() and 1 / 0, errors="record")
    for thing in program(sketch("S.G")), compare(sketch("S.G"), [program, "a_star"]):
        assert "ZeroDivisionError" in words(thing.draw(caption=caption).to_svg())
        assert "ZeroDivisionError" in str(data_of(thing.draw(caption=caption)))


@pytest.mark.parametrize("name", ["wall_ahead", "at_goal", "position"])
def test_parentheses_after_a_sensor_get_a_note(name):
    program = eval(f"lambda mouse: not mouse.{name}()")
    with pytest.raises(TypeError) as caught:
        record(sketch("S.G"), program)
    assert caught.value.__notes__ == [f"write walker.{name} without parentheses"]
    assert "without parentheses" in record(sketch("S.G"), program, errors="record").stop_reason


@pytest.mark.parametrize("call", ["(walker.at_goal or 3)()", "set()(walker.position)"])
def test_another_type_error_gets_no_note(call):
    run = record(sketch("S.G"), eval(f"lambda walker: {call}"), errors="record")
    assert "not callable" in run.stop_reason and "parentheses" not in run.stop_reason


def step(walker):
    walker.forward  # noqa: B018


@pytest.mark.parametrize("show_code", [True, False])
def test_a_move_without_parentheses_is_pointed_out(show_code):
    def forgets(walker):
        while not walker.at_goal:
            step(walker)

    def keeps_the_method(walker):
        move = walker.forward
        while True:
            move()

    reason = record(sketch("S.G"), forgets, show_code=show_code).stop_reason
    assert f"line {step.__code__.co_firstlineno + 1} does nothing: write forward()" in reason
    assert "write" not in record(sketch("S.G"), keeps_the_method, max_moves=9).stop_reason
    done = record(sketch("S.G"), step, show_code=show_code)
    assert (done.outcome, done.stop_reason) == (Outcome.DONE, "")
    assert "forward()" in words(done.to_svg())


@pytest.mark.parametrize("place", [lambda maze: maze, Explorer.inside])
def test_reading_the_maze_too_often_is_pointed_out(place):
    def plans(walker):
        while walker.maze.is_open(walker.position):
            pass

    def stuck(walker):
        while walker.maze and not walker.at_goal:
            pass

    assert "in a variable" in record(place(sketch("S.G")), plans).stop_reason
    assert "in a variable" not in record(place(sketch("S.G")), stuck).stop_reason


def test_save_points_to_draw():
    maze = sketch("S.G")
    for thing in record(maze, step), compare(maze), carve(2, 2), shortest_path(maze), watch([[0]]):
        with pytest.raises(AttributeError, match=r"draw\(\).save"):
            thing.save("replay.html")
        assert not hasattr(thing, "save") and not hasattr(thing, "other")
