"""Why a program did what it did: answers, calls, variables, loops, near misses and slips."""

import pickle
import subprocess
import sys
from functools import partial
from itertools import chain, count, cycle, repeat
from random import Random
from traceback import walk_stack
from weakref import WeakSet

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridmaze import (
    Explorer,
    Outcome,
    a_star,
    carve,
    compare,
    generate,
    record,
    shortest_path,
    watch,
)
from render.stills import data_of, words
from support import cases, linked_cases, sketch
from watching.reading import Panel, load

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
    STACK.append(f"turn({times}, {side!r})")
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
            _log(depth=depth, here=(*here,), way=way.name, tries=tries)
            walker.forward()
            search(walker, seen, depth + 1)
            turn(walker, 2)
            _log(depth=depth, here=(*here,), way=way.name, tries=tries)
            walker.forward()
            turn(walker, 2)
        _told("at_goal", walker.at_goal), _told("wall_left", walker.wall_left)
        turn(walker, 1)
    STACK.pop()

def main(walker):
    STACK.append("main()")
    any(search(walker, set(), start) for start in [0])
"""


def test_calls_variables_and_answers_match_the_programs_own_log(tmp_path):
    program = load(tmp_path, LOGGING)
    run = record(generate(5, 6, seed=2), program["main"])
    panel, log = Panel(pickle.loads(pickle.dumps(run))), program["LOG"]
    assert len(log) == len(run.moves) > 200 and max(len(stack) for stack, _, _ in log) > 12
    for frame, (stack, variables, answers) in enumerate(log, 1):
        shown = panel[frame]
        assert [text for text, _ in shown.calls] == stack
        shown.variables.pop("seen", None)
        assert {f"{name} = {text}" for name, text in shown.variables.items()} == variables
        assert dict(shown.answers).keys() == {line for line, _ in answers}
        assert set(shown.answers) == {(n, f"{name}: {it}") for (n, name), it in answers.items()}


# This makes a move at every depth of a recursion, again and again, and lists what it held.
LONG = """\
class Counter:
    moves = 0
counter, log = Counter(), []
def down(move, depth, recent):
    counter.moves += 1
    recent = [*recent[-1:], (depth, counter.moves % 7)]
    log.append((depth, counter.moves, recent))
    move()
    if depth < 8 and counter.moves < 100_000:
        down(move, depth + 1, recent)
def main(move):
    while counter.moves < 100_000:
        down(move, 0, [])
"""


@pytest.mark.parametrize("source", ["record", "watch"])
def test_move_100_000_is_explained_as_move_1_is(tmp_path, source):
    if source == "record":
        program = load(tmp_path, LONG)
        thing = record(sketch("S.G"), lambda walker: program["main"](walker.turn_left))
    else:
        values = map(int.bit_count, count())
        ending = "rows = watch([[0]])\nmain(map(rows[0].__setitem__, repeat(0), values).__next__)"
        program = load(tmp_path, LONG + ending, watch=watch, repeat=repeat, values=values)
        thing = program["rows"]
    panel = Panel(thing)
    assert len(panel) == 100_001
    for frame in *range(1, 20), *range(3000, 99_000, 997), *range(99_980, 100_001):
        (depth, moves, recent), shown = program["log"][frame - 1], panel[frame]
        calls = [("main()", 13), *((f"down({n})", 10) for n in range(depth)), (f"down({depth})", 8)]
        assert shown.calls[1:] == calls
        held = {"depth": str(depth), "counter.moves": str(moves), "recent": str(recent)}
        assert held.items() <= shown.variables.items()


def test_the_calls_of_a_recursive_generator_and_of_a_helper_generator():
    def turns(walker):
        while True:
            yield walker.turn_left()

    def down(helper, depth):
        next(helper)
        if depth < 8:
            yield from down(helper, depth + 1)
        next(helper)

    _, *frames = Panel(record(sketch("S.G"), lambda walker: down(turns(walker), 0)))
    depths = [*range(9), *range(8, -1, -1)]
    calls = [[text for text, _ in frame.calls[-2:]] for frame in frames]
    assert calls == [[f"down({depth})", "turns()"] for depth in depths]


@given(st.integers())
def test_the_calls_are_pythons_own_stack_in_any_mix_of_functions_and_generators(seed):
    random, stacks, paused = Random(seed), [], []

    def note_the_stack():
        calls = [(call.f_code.co_name, call.f_locals) for call, _ in walk_stack(sys._getframe(1))]
        ours = [each for each in calls[::-1] if each[0] in ("function", "generator")]
        stacks.append([f"{name}({values['number']})" for name, values in ours])

    def generator(walker, number):
        while True:
            if random.random() < 0.3:
                function(walker, number)
            yield note_the_stack(), walker.turn_left()

    def function(walker, number):
        while len(stacks) < 60 and random.random() < (0.97 if number < 7 else 0.6):
            choice = random.randrange(4)
            if choice == 0:
                number += 1
                note_the_stack(), walker.turn_left()
            elif choice == 1:
                next(resumed := paused.pop() if paused else generator(walker, number))
                paused.append(resumed)
            elif number < 12:
                function(walker, number + 1)

    _, *frames = Panel(record(sketch("S.G"), partial(function, number=0)))
    assert [[text for text, _ in frame.calls] for frame in frames] == stacks


@pytest.mark.parametrize("moves_in_a_helper", [False, True])
def test_a_deep_call_that_has_ended_is_let_go_at_the_next_move(moves_in_a_helper):
    alive, counts = WeakSet(), []

    def turn(walker):
        walker.turn_left()

    def down(walker, depth):
        alive.add(_own := Random())
        walker.turn_left()
        if depth < 12:
            down(walker, depth + 1)
        turn(walker) if moves_in_a_helper else walker.turn_left()
        counts.append(len(alive))

    record(sketch("S.G"), partial(down, depth=1))
    assert counts == [*range(12, 0, -1)]


def test_a_caller_shows_an_argument_that_it_has_changed():
    def down(walker, depth, laps=0):
        while depth == 6 and laps < 3:
            laps += 1
            down(walker, 7)
        return walker.turn_left() if depth >= 6 else down(walker, depth + 1)

    panel = Panel(record(sketch("S.G"), partial(down, depth=0)))
    assert [panel[n].calls[-2][0] for n in (1, 2, 3)] == [f"down(6, {n})" for n in (1, 2, 3)]


def test_watch_shows_top_level_code_with_its_variables(tmp_path):
    text = "from gridmaze import watch\nsecret = 'mine'\n" + "def unused():\n    pass\n" * 3
    text += "maze = watch([[0, 0]])\n\nmark = 5\nfor col in range(2):\n    maze[0][col] = mark\n"
    panel = Panel(load(tmp_path, text)["maze"])
    assert list(panel.lines) == [12, 13] and panel[2].calls == [("the top level", 13)]
    assert (panel[2].answers, panel[2].variables) == ([(13, "wrote 5")], {"mark": "5", "col": "1"})


def test_a_comprehension_at_the_top_level_shows_its_own_variables(tmp_path):
    text = "maze = watch([[0, 0], [0, 0]])\nr = 9\n"
    text += "found = [maze[r][c] for r in range(2) for c in range(2)]\n"
    shown = Panel(load(tmp_path, text, watch=watch)["maze"])[3].variables
    assert (shown["r"], shown["c"]) == ("1", "0")


def test_the_variables_that_pytest_adds_are_not_shown():
    def program(walker, turns=2):
        assert turns + 1 == 3 and walker.turn_left()

    assert Panel(record(sketch("S.G"), program))[1].variables == {"turns": "2"}


def test_the_last_frame_of_a_stopped_program_is_one_moment():
    def counts(walker):
        for number in range(10_000):
            walker.turn_left() if number.bit_count() % 2 else walker.turn_right()

    panel = Panel(record(sketch("S.G"), counts, max_moves=4000))
    assert len(panel) == 4002
    assert [panel[n].variables["number"] for n in (-2, -1)] == ["3999", "4000"]


def fail(*arguments):
    raise AssertionError("the user's code was called")


HOSTILE = dict.fromkeys(["__repr__", "__str__", "__len__", "__eq__", "__hash__", "__iter__"], fail)
HOSTILE |= {"__getattribute__": fail, "__bool__": fail, "__index__": fail, "__getitem__": fail}
HostileType = type("HostileType", (type,), {"__eq__": fail, "__hash__": fail})


@pytest.mark.parametrize("base", [object, int, float, str, tuple, list, dict, set])
def test_reading_variables_runs_none_of_the_users_code(base):
    def program(walker, odd=HostileType("Odd", (base,), HOSTILE)()):  # noqa: B008
        inside, listed = (1, odd), [odd] * 9  # noqa: F841
        walker.forward()

    run = record(sketch("SG"), program)
    assert run.solved and Panel(run)[1].variables["listed"] == "list of 9"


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
        walker.forward() and password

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
    assert first == list(range(len(first))) and 40 < len(first) < 100 and last >= 100_000
    assert run.moves[first[-1] - 1] == run.moves[-1] and run.after(9).stop_reason == ""


def test_a_runaway_recursion_has_its_loop_named():
    def again(walker):
        walker.turn_left()
        again(walker)

    run = record(sketch("S.G"), again, errors="record")
    assert "RecursionError" in run.stop_reason and "repeats the same 4 moves" in run.stop_reason
    panel = Panel(run)
    assert len(panel[-1].calls) > 500 and all(panel[n].line for n in range(1, len(panel)))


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
        assert [text for _, text in Panel(idle)[-1].answers] == ["at_goal: False"]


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


def test_a_run_that_is_never_finished_is_pointed_out():
    def forgets(walker):
        a_star(walker)

    assert "write a_star(...).finish()" in words(record(sketch("S.G"), forgets).to_svg())


@pytest.mark.skipif(sys.version_info < (3, 12), reason="it needs sys.monitoring")
def test_a_debugger_keeps_the_locals_that_it_has_read():
    def program(walker, count=3):
        held = sys._getframe().f_locals
        walker.turn_left()
        assert held["count"] == count

    sys.monitoring.use_tool_id(sys.monitoring.DEBUGGER_ID, "a debugger")
    try:
        assert record(sketch("S.G"), program).turns == 1
    finally:
        sys.monitoring.free_tool_id(sys.monitoring.DEBUGGER_ID)


def test_a_comprehension_may_use_the_name_of_a_variable_in_a_closure():
    def program(walker):
        turns = 9
        return [walker.turn_left() for turns in range(2)], lambda: turns

    assert len(Panel(record(sketch("S.G"), program))) == 3
