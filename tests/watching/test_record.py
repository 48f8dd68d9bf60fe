"""`record`: plain functions, the guards that stop them, and the lines that made their moves."""

import asyncio
import copy
import gc
import importlib.util
import json
import pickle
import subprocess
import sys
import zipfile
import zipimport
from contextlib import suppress
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridmaze import (
    SOLVERS,
    Action,
    Explorer,
    Heading,
    Maze,
    MazeError,
    Move,
    Outcome,
    Run,
    Walker,
    a_star,
    compare,
    generate,
    record,
    wall_follow,
)
from support import DATA, cases, replay, sketch

WORKED = json.loads((DATA / "worked_examples.json").read_text())
every_walker = pytest.mark.parametrize("place", [Walker, Explorer.inside])


def right_hand(walker):
    while not walker.at_goal:
        if not walker.wall_right:
            walker.turn_right()
        while walker.wall_ahead:
            walker.turn_left()
        walker.forward()


def search(walker, visited=None):
    visited = visited or set()
    visited.add(walker.position)
    for heading in Heading.EAST, Heading.SOUTH, Heading.NORTH, Heading.WEST:
        if walker.at_goal:
            return
        if walker.maze.neighbor(walker.position, heading) not in {None, *visited}:
            walker.go(heading)
            search(walker, visited)
            if not walker.at_goal:
                walker.go(heading.opposite)


@pytest.mark.parametrize(
    ("name", "program"),
    [
        ("right_hand", right_hand),
        ("depth_first_solvable", search),
        ("depth_first_unsolvable", search),
    ],
)
def test_the_worked_examples_as_plain_functions(name, program):
    example = WORKED[name]
    maze = Maze(example["rows"], wall=example["wall"], start=example["start"], goal=example["goal"])
    run = record(Walker(maze, heading=example.get("heading")), program)
    assert list(map(list, run.trail)) == example["trail"]
    assert run.outcome is (Outcome.SOLVED if example["outcome"] == "SOLVED" else Outcome.DONE)
    if headings := example.get("heading_after_each_step"):
        assert [m.heading.value for m in run.moves if m.action is Action.FORWARD] == headings


@every_walker
@given(cases(costs=True, side=6), st.sampled_from(sorted(SOLVERS.keys() - {"random_mouse"})))
def test_a_solver_inside_a_program_gives_its_own_moves_and_notes(place, case, name):
    alone = SOLVERS[name](place(case.maze)).finish()
    run = record(place(case.maze), lambda walker: SOLVERS[name](walker).finish().outcome)
    for part in "moves", "outcome", "cost", "explored":
        assert getattr(run, part) == getattr(alone, part)
    assert all(run.after(n).notes == alone.after(n).notes for n in range(3, len(run.moves), 5))


def test_touching_a_goal_ends_nothing():
    run = record(sketch("SG."), lambda walker: [walker.go(way) for way in ("east", "east", "up")])
    assert (run.outcome, run.steps, run.turns, run.bumps) == (Outcome.DONE, 2, 1, 1)
    assert "not on a goal" in run.to_svg()
    assert record(sketch("S.", goal=(0, 0)), Walker.forward).outcome is Outcome.DONE
    assert record(sketch("S.", goal=[]), Walker.forward).trail == [(0, 0), (0, 1)]


@pytest.mark.parametrize(
    ("returned", "outcome"),
    [(None, "DONE"), (True, "DONE"), ("solved", "DONE"), (Outcome.LOOPED, "LOOPED")],
)
def test_what_a_program_returns(returned, outcome):
    assert record(sketch("S.G"), lambda walker: returned).outcome.name == outcome
    assert record(sketch("SG"), lambda walker: walker.forward() and returned).solved


def test_a_false_claim_of_success_is_an_error():
    with pytest.raises(MazeError, match="not on a goal"):
        record(sketch("S.G"), lambda walker: Outcome.SOLVED)
    run = record(sketch("S.G"), lambda walker: Outcome.SOLVED, errors="record")
    assert run.outcome is Outcome.STOPPED and isinstance(run.error, MazeError)


def test_generators_and_solvers_are_run_to_their_end():
    def mixed(walker):
        walker.turn_left()
        yield walker.go("east")
        return Outcome.LOOPED

    assert repr(record(sketch("S.G"), mixed)) == "<Run mixed: 3 moves, LOOPED>"
    assert record(sketch("S.G"), wall_follow).solved
    assert record(sketch("S#G"), partial(a_star, examine=False)).outcome is Outcome.UNREACHABLE
    other = wall_follow(sketch("S.G"))
    assert record(sketch("S.G"), lambda walker: other).outcome is Outcome.DONE and not other.moves


@pytest.mark.parametrize(("limit", "outcome"), [(0, "STOPPED"), (1, "STOPPED"), (2, "SOLVED")])
@every_walker
def test_only_a_move_past_the_limit_stops_it(place, limit, outcome):
    run = record(place(sketch("S.G")), right_hand, max_moves=limit)
    assert (len(run.moves), run.outcome.name, run.walker.position) == (limit, outcome, (0, limit))


def bumps(walker):
    while True:
        walker.forward()


def swallows(walker):
    while True:
        with suppress(Exception):
            walker.turn_left()


def stuck(walker):
    while not walker.at_goal:
        if not walker.wall_ahead:
            walker.forward()


def swallows_its_slip(walker):
    while True:
        with suppress(Exception):
            walker.go("eats")


def keeps_teleporting(walker):
    while True:
        with suppress(Exception):
            walker.position = (0, 3)


def catches_everything_once(walker):
    with suppress(BaseException):
        bumps(walker)
    return Outcome.LOOPED


def waits(walker):
    while walker.position != (0, 3):
        pass


def yields_nothing(walker):
    while True:
        yield


def records_again(walker):
    while True:
        record(walker, Walker.turn_left)


@every_walker
@pytest.mark.parametrize(
    ("program", "reason"),
    [
        *((each, "max_moves") for each in (bumps, swallows, catches_everything_once)),
        (records_again, "max_moves"),
        *((each, "without moving") for each in (stuck, swallows_its_slip, keeps_teleporting)),
        *((each, "without moving") for each in (waits, yields_nothing)),
    ],
)
def test_an_endless_loop_is_stopped(place, program, reason, monkeypatch):
    monkeypatch.setattr("gridmaze._watching.record._MOST_SENSOR_READINGS", 1000)
    monkeypatch.setattr("gridmaze._watching.record._MOST_OTHER_READINGS", 10_000)
    walker = place(sketch("S.#G"))
    run = record(walker, program, max_moves=300)
    assert (run.outcome, run.error) == (Outcome.STOPPED, None)
    assert reason in repr(run) and reason.split()[-1] in run.to_svg()
    assert (len(run.moves) == 300) == (reason == "max_moves")
    assert replay(run, Walker(sketch("S.#G"))).position == walker.position
    assert walker.go("up").bumped and not walker.at_goal


def test_a_program_may_read_the_maze_for_every_cell_of_a_large_one():
    def plans(walker):
        for _ in range(300 * 300 * 3):
            assert walker.maze and walker.position
        walker.forward()

    assert record(Maze([[0] * 300] * 300), plans).outcome is Outcome.DONE


@pytest.mark.parametrize("place", [Walker, Explorer.inside, partial(Walker, history=True)])
@pytest.mark.parametrize("show_code", [True, False])
def test_a_runaway_recursion_keeps_whole_moves(place, show_code):
    def wander(walker):
        walker.go("west" if walker.position == (0, 1) else "east")
        wander(walker)

    run = record(walker := place(sketch("S.#G")), wander, errors="record", show_code=show_code)
    assert isinstance(run.error, RecursionError) and run.steps > 100
    copied = replay(run, Walker(sketch("S.#G")))
    assert (copied.position, copied.heading) == (walker.position, walker.heading)
    assert walker.go("up").bumped


def fails(walker):
    walker.forward()
    raise KeyError("mine")


def test_an_error_passes_through_or_is_recorded():
    walker = Walker(sketch("S..G"))
    with pytest.raises(KeyError):
        record(walker, fails)
    run = record(walker, fails, errors="record")
    assert (run.outcome, run.steps, run.error.args) == (Outcome.STOPPED, 1, ("mine",))
    assert "KeyError" in repr(run) and "KeyError" in run.to_svg()
    assert run.after(1).error is run.error and run.after(0).error is None
    assert not record(sketch("SG"), fails, errors="record").solved
    assert record(walker, lambda walker: sys.exit(), errors="record").outcome is Outcome.STOPPED


@pytest.mark.parametrize("errors", ["raise", "record"])
def test_ctrl_c_passes_through(errors):
    def interrupted(walker):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        record(walker := Walker(sketch("S.G")), interrupted, errors=errors)
    walker.position = (0, 1)
    assert wall_follow(walker).finish().solved


def test_a_run_pickles_whatever_its_error():
    class OwnError(Exception):
        pass

    def raises(walker):
        walker.forward()
        raise OwnError(lambda: None)

    for program, kind in (fails, KeyError), (raises, RuntimeError):
        run = record(sketch("S.G"), program, errors="record")
        for twin in pickle.loads(pickle.dumps(run)), copy.deepcopy(run):
            assert (twin.moves, repr(twin), type(twin.error)) == (run.moves, repr(run), kind)
            assert twin.to_html() == run.to_html()


@every_walker
@pytest.mark.parametrize(
    "assign",
    [
        lambda walker: setattr(walker, "position", (0, 3)),
        lambda walker: setattr(walker, "heading", "up"),
        lambda walker: setattr(walker, "maze", sketch("SG..")),
        lambda walker: walker.apply(Move("jump", (0, 3), "east")),
    ],
)
def test_assigning_is_an_error_and_does_nothing(place, assign):
    with pytest.raises(MazeError, match="must not assign"):
        record(walker := place(sketch("S.#G")), assign)
    assert (walker.position, walker.heading, walker.at_goal) == ((0, 0), Heading.EAST, False)


def test_a_program_may_read_all_four_sensors_of_an_explorer():
    mouse, seen = Explorer.inside(sketch(".../#S./..G")), []
    run = record(mouse, lambda walker: seen.append(walker.wall_behind))
    assert seen == [True] and run.turns == 2 and mouse.heading is Heading.EAST


async def asynchronous(walker):
    walker.forward()


async def yields_asynchronously(walker):
    yield walker.forward()


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((sketch("S.G"), None), {}, "must be a function"),
        ((right_hand, sketch("S.G")), {}, "Maze or a Walker"),
        ((sketch("S.G"), right_hand), {"errors": "ignore"}, "'raise', 'record'"),
        ((sketch("S.G"), right_hand), {"max_moves": -1}, "max_moves"),
        ((sketch("S.G"), asynchronous), {}, "async"),
        ((sketch("S.G"), yields_asynchronously), {}, "async"),
    ],
)
def test_bad_arguments_are_explained(arguments, options, message):
    with pytest.raises(MazeError, match=message):
        record(*arguments, **options)


@pytest.mark.parametrize("plain", [right_hand, Walker.forward, lambda walker: None])
def test_the_errors_for_a_plain_function_name_record(plain):
    with pytest.raises(MazeError, match="record"):
        Run(sketch("S.G"), plain)
    with pytest.raises(MazeError, match="record"):
        compare(sketch("S.G"), [plain])


def test_programs_can_be_compared():
    programs = [partial(record, program=each) for each in (right_hand, bumps, fails)]
    table = compare(generate(4, 4, seed=1), programs, max_moves=200, errors="record")
    assert list(table) == ["right_hand", "bumps", "fails"] and table["right_hand"].solved
    assert len(table["bumps"].moves) == 200 and len(table["fails"].moves) == 1
    assert isinstance(table["fails"].error, KeyError)
    assert str(table).split("\n")[0].split()[2:5] == ["steps", "turns", "bumps"]
    assert "bumps" not in str(compare(sketch("S.G")))


STUDENT = """\
from contextlib import contextmanager


def unused(walker):
    walker.forward()


def step(walker):
    walker.forward()


@contextmanager
def turned(walker):
    walker.turn_left()
    yield
    walker.turn_right()


def first(walker):
    step(walker)


def second(walker, left):
    if left:
        second(walker, left - 1)
    [walker.turn_left() for _ in range(2)]
    step(walker)


def main(walker):
    first(walker)
    with turned(walker):
        pass
    second(walker, 1)
    walker.go("up")
    return 1 / 0
"""


def module_of(text, path):
    path.write_text(text)
    spec = importlib.util.spec_from_file_location("student", path)
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    return module


def test_each_move_has_its_line(tmp_path):
    student = module_of(STUDENT, tmp_path / "student.py")
    run = record(sketch("S..G"), student.main, errors="record")
    source = run._record.source.program
    lines, rows = source.lines, [source.row_at(n + 1) for n in range(len(run.moves))]
    assert [lines[row][0] for row in rows] == [9, 14, 16, *[26, 26, 9] * 2, 35, 35]
    assert lines[source.stop_row] == (36, "    return 1 / 0", "main")
    assert all(text == STUDENT.split("\n")[number - 1] for number, text, _ in lines if number)
    shown = [text[4:].split("(")[0] for _, text, _ in lines if text.startswith("def ")]
    assert shown == ["step", "turned", "first", "second", "main"]
    part = run.after(2)._record.source.program
    assert (len(part.frame_places), part.row_at(2), part.stop_row) == (3, rows[1], -1)


def test_the_line_at_which_a_program_was_stopped_is_kept():
    source = record(sketch("S#G"), bumps, max_moves=3)._record.source.program
    lines, stop_row = source.lines, source.stop_row
    assert lines[0][1] == "def bumps(walker):" and lines[stop_row][1].strip() == "walker.forward()"


def test_with_no_source_there_is_no_code():
    assert record(sketch("S.G"), right_hand, show_code=False)._record.source.program is None
    assert record(sketch("S.G"), wall_follow)._record.source.program is None
    run = record(sketch("S.G"), eval("lambda walker: walker.forward()"))
    assert run._record.source.program is None and run.steps == 1


@pytest.mark.parametrize("move", ["turn_left", "turn_right", "forward"])
def test_a_runaway_recursion_leaves_an_explorer_with_its_body(move):
    def again(walker):
        getattr(walker, move)()
        again(walker)

    body = Walker(Maze([[0] * 5000]))
    mouse = Explorer(body, shape=(1, 5000), start=(0, 0), heading="east")
    assert isinstance(record(mouse, again, errors="record").error, RecursionError)
    assert (mouse.position, mouse.heading) == (body.position, body.heading)


def test_a_program_goes_on_after_one_that_it_recorded_was_stopped():
    def outer(walker):
        assert record(walker, stuck).outcome is Outcome.STOPPED
        a_star(walker).finish()

    assert record(sketch("S.#/..G"), outer).solved


def test_trying_to_teleport_does_not_show_where_the_hidden_walls_are():
    def tries(walker):
        walker.position = (0, 2)

    with pytest.raises(MazeError, match="must not assign"):
        record(Explorer.inside(sketch("S.#G")), tries)


def test_an_error_that_cannot_be_printed_is_recorded_too():
    class UnprintableError(Exception):
        def __str__(self):
            return self.message

    def raises(walker):
        raise UnprintableError

    assert "UnprintableError" in repr(record(sketch("S.G"), raises, errors="record"))


def listed(run):
    source = run._record.source.program
    return source and "\n".join(line.text for line in source.lines)


PROGRAM = "def solve(walker):\n    walker.{}()  # By {}.\n"


def test_files_that_compile_alike_each_show_their_own_text(tmp_path):
    for name in "one", "two":
        student = module_of(PROGRAM.format("forward", name), tmp_path / "student.py")
        assert listed(record(sketch("S.G"), student.solve)).endswith(f"By {name}.")


@pytest.mark.parametrize(
    "edited",
    [PROGRAM.format("turn_left", "me"), "\n" + PROGRAM.format("forward", "me"), "def (", "", "\0"],
)
@pytest.mark.parametrize("extra", ["", "    assert walker\n"])
def test_a_file_that_changed_since_it_was_loaded_is_not_shown(tmp_path, edited, extra):
    student = module_of(PROGRAM.format("forward", "me") + extra, tmp_path / "student.py")
    assert listed(record(sketch("S.G"), student.solve))
    (tmp_path / "student.py").write_text(edited + extra)
    assert listed(record(sketch("S.G"), student.solve)) is None


def test_a_function_whose_asserts_pytest_rewrote_is_shown():
    def checks(walker):
        for _ in range(2):
            assert not walker.wall_ahead
            walker.forward()

    assert "assert not walker.wall_ahead" in listed(record(sketch("S.G"), checks))


@pytest.mark.skipif(sys.version_info < (3, 13, 1), reason="older prompts keep no source")
def test_a_function_typed_at_the_prompt_is_shown():
    typed = PROGRAM.format("forward", "me") + "\nfrom gridmaze import *\n"
    typed += 'print(record(Maze(["S.G"]), solve)._record.source.program.lines)\n'
    done = subprocess.run([sys.executable, "-i"], input=typed, capture_output=True, text=True)
    assert "By me." in done.stdout


@pytest.mark.parametrize("folder", ["site-packages", "dist-packages"])
def test_a_move_made_in_a_library_marks_the_users_line(tmp_path, folder):
    (tmp_path / folder).mkdir()
    library = module_of(PROGRAM.format("forward", "them"), tmp_path / folder / "tools.py")

    def mine(walker):
        library.solve(walker)

    assert listed(record(sketch("S.G"), mine)) == "def mine(walker):\n    library.solve(walker)"


def in_tasks(walker, *programs):
    async def task(program):
        program(walker)

    async def main():
        async with asyncio.TaskGroup() as group:
            for program in programs:
                group.create_task(task(program))

    asyncio.run(main())


def test_a_program_is_stopped_inside_a_task_group():
    run = record(sketch("S#G"), lambda walker: in_tasks(walker, bumps, bumps), max_moves=9)
    assert (run.outcome, run.bumps, run.error) == (Outcome.STOPPED, 9, None)
    both = partial(record, sketch("S#G"), lambda w: in_tasks(w, fails, bumps), max_moves=9)
    assert [type(each) for each in both(errors="record").error.exceptions] == [KeyError]
    with pytest.raises(ExceptionGroup):
        both()


def tidies_up(walker):
    try:
        while True:
            yield
    finally:
        walker.forward()


def holds_a_generator(walker):
    generator = tidies_up(walker)
    while True:
        next(generator), walker.turn_left(), walker.turn_right()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("program", [tidies_up, holds_a_generator])
def test_a_stopped_generator_makes_no_later_move(program):
    run = record(walker := Walker(sketch("S.G")), program, max_moves=10)
    gc.collect()
    assert run.outcome is Outcome.STOPPED and walker.position == (0, 0)


def test_a_note_after_the_last_move_is_kept():
    def program(walker):
        yield walker.forward()
        walker.note((0, 0), cost=417)

    maze, walker = sketch("S..G"), Walker(sketch("S..G"), history=True)
    live = Run(maze, program).advance()
    before = live.notes
    for run in live.finish(), record(walker, program), walker.history:
        assert run.notes.cost == run.after(1).notes.cost == {(0, 0): 417}
        assert ">417<" in run.to_svg() and not run.after(0).notes.cost
    assert not before.cost


def test_the_count_of_readings_begins_again_at_each_move():
    def looks_often(walker):
        for _ in range(3):
            for _ in range(60_000):
                walker.wall_left  # noqa: B018
            walker.forward()

    assert record(sketch("S..G"), looks_often, show_code=False).solved


def test_a_large_maze_allows_twenty_readings_for_each_cell():
    def reads(walker, times):
        for _ in range(times * 250 * 250):
            walker.position  # noqa: B018

    maze = Maze([[0] * 250] * 250)
    outcomes = [record(maze, partial(reads, times=times)).outcome for times in (20, 21)]
    assert outcomes == [Outcome.DONE, Outcome.STOPPED]


@pytest.mark.parametrize(
    "name", ["wall_ahead", "wall_left", "wall_right", "wall_behind", "at_goal"]
)
def test_every_sensor_is_guarded(name):
    run = record(sketch("S.G"), lambda walker: [getattr(walker, name) for _ in range(100_001)])
    assert run.outcome is Outcome.STOPPED


def test_code_compiled_under_another_name_never_shows_that_files_text(tmp_path):
    (tmp_path / "other.py").write_text(PROGRAM.format("turn_left", "them"))
    for name in "missing.py", str(tmp_path / "other.py"):
        names = globals().copy()
        exec(compile(PROGRAM.format("forward", "me"), name, "exec"), names)
        assert listed(record(sketch("S.G"), names["solve"])) is None


def test_a_function_from_a_zip_file_is_shown(tmp_path):
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr("zipped.py", PROGRAM.format("forward", "me"))
    spec = zipimport.zipimporter(str(tmp_path / "all.zip")).find_spec("zipped")
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    assert "By me." in listed(record(sketch("S.G"), module.solve))
