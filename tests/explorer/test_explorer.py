"""Solvers on an Explorer, with a body that objects to being misused."""

import pickle
from contextlib import suppress
from math import inf
from types import SimpleNamespace

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.bodies import drive, mounted, passages
from gridmaze import (
    SOLVERS,
    Action,
    Explorer,
    Heading,
    MazeError,
    Outcome,
    Run,
    Walker,
    explore,
    flood_fill,
    generate,
    play,
    steer,
    walk,
    wall_follow,
)
from support import cases, sketch

DRIVERS = {
    **SOLVERS,
    "random_mouse": lambda m: SOLVERS["random_mouse"](m, seed=1),
    "explore": explore,
}
STOP_AT_A_CRASH = {"wall_follow", "pledge", "depth_first", "tremaux", "random_mouse"}
every_driver = pytest.mark.parametrize("name", DRIVERS)
headings = st.sampled_from(Heading)


def check_outcome(case, name, run):
    if run.outcome is Outcome.LOOPED:
        assert name in ("wall_follow", "pledge")
    elif case.fewest_steps() == inf:
        assert run.outcome is Outcome.UNREACHABLE
    else:
        assert run.outcome is (Outcome.DONE if name == "explore" else Outcome.SOLVED)


@every_driver
@given(cases(side=7), headings)
def test_every_solver_drives_a_body_to_a_true_outcome(name, case, heading):
    body, mouse = mounted(case.maze, heading)
    run, real = drive(DRIVERS[name](mouse), body), passages(case.maze)
    check_outcome(case, name, run)
    assert not any(move.bumped for move in run.moves)
    assert passages(run.explored) <= passages(mouse.known) <= real <= passages(mouse.maze)
    assert run.after(len(run.moves)).walker.maze == mouse.maze


@every_driver
@given(cases(side=6), headings)
def test_a_missed_wall_is_learnt_from_the_crash(name, case, heading):
    body, mouse = mounted(case.maze, heading, misses=0.3)
    run = drive(DRIVERS[name](mouse), body)
    if name in STOP_AT_A_CRASH and run.moves and run.moves[-1].bumped:
        assert run.outcome is Outcome.STOPPED and sum(move.bumped for move in run.moves) == 1
    else:
        check_outcome(case, name, run)
    assert passages(mouse.known) - passages(case.maze) == body.missed


@every_driver
@given(cases(side=5), headings)
def test_a_body_that_raises_loses_nothing(name, case, heading):
    body, mouse = mounted(case.maze, heading, fails=0.05)
    for _ in range(5):
        with suppress(OSError):
            drive(run := DRIVERS[name](mouse), body)
        assert run.outcome is not Outcome.UNREACHABLE or case.fewest_steps() == inf
        assert (mouse.position, mouse.heading) == (body.real.position, body.real.heading)
        unknown = passages(mouse.maze) - passages(mouse.known)
        assert unknown.isdisjoint(body.asked)
    body.fails = 0
    check_outcome(case, name, drive(DRIVERS[name](mouse), body))


@every_driver
def test_motors_may_do_nothing_while_the_caller_drives(name):
    real = Walker(generate(6, 6, seed=2, braid=0.5), (2, 2), "west")

    class Senses:
        turn_left = turn_right = forward = staticmethod(lambda: None)

        def __getattr__(self, sensor):
            return getattr(real, sensor)

    mouse = Explorer(Senses(), shape=(6, 6), start=(2, 2), goal=(5, 5), heading="west")
    for move in (run := DRIVERS[name](mouse)):
        assert real.apply(move) == move
    assert run.outcome in (Outcome.SOLVED, Outcome.DONE, Outcome.LOOPED)


def test_there_is_no_rear_sensor():
    maze = sketch(".../.S./..G")
    with pytest.raises(MazeError, match="rear sensor"):
        Explorer.inside(maze).wall_behind  # noqa: B018
    for start in wall_follow, lambda mouse: Run(mouse, wall_follow):
        first = start(Explorer.inside(maze)).advance(2).moves
        assert [move.action for move in first] == [Action.TURN_LEFT, Action.TURN_RIGHT]
    commands = iter("ds").__next__
    assert len(steer(Explorer.inside(maze), ["east", "Down"]).finish().moves) == 3
    assert len(walk(Explorer.inside(maze), [(1, 2), (2, 2)]).finish().moves) == 3
    assert len(play(Explorer.inside(maze), read=commands, write=len).moves) == 3


def test_looking_at_an_explorer_reads_no_sensor_and_finds_no_real_wall():
    body, mouse = mounted(generate(4, 4, seed=1))
    run = flood_fill(mouse)
    str(mouse), repr(mouse), mouse.to_svg(), mouse.known, mouse.at_goal, mouse.examine((1, 1))
    str(run), run.to_html(), run.explored, run.notes.estimate
    assert not body.asked
    copy = pickle.loads(pickle.dumps(inside := Explorer.inside(body.real.maze)))
    assert type(copy) is Walker and copy.maze == inside.maze and len(passages(copy.maze)) == 24


def test_what_is_learnt_lasts_and_can_be_saved():
    maze = generate(7, 7, seed=4, braid=0.3)
    body, mouse = mounted(maze)
    first = flood_fill(mouse).finish()
    mouse.goals = maze.start
    assert flood_fill(mouse).finish().solved and mouse.known.goals == maze.goals
    later = Explorer(body, shape=(7, 7), start=(0, 0), goal=(6, 6), heading=mouse.heading)
    later.known, later.maze = mouse.known, mouse.maze
    assert (later.maze, later.known) == (mouse.maze, mouse.known)
    later.goals = maze.goals
    assert flood_fill(later).finish().steps <= first.steps


@pytest.mark.parametrize(
    "correct",
    [
        lambda mouse: setattr(mouse, "position", (0, 0)),
        lambda mouse: setattr(mouse, "heading", "west"),
        lambda mouse: setattr(mouse, "goals", (1, 0)),
        lambda mouse: setattr(mouse, "maze", mouse.maze.with_wall((1, 2))),
        lambda mouse: setattr(mouse, "known", sketch("S..G/....")),
    ],
)
def test_a_correction_ends_a_live_run(correct):
    mouse = Explorer.inside(sketch("S..G/...."))
    run = flood_fill(mouse).advance()
    mouse.maze, mouse.known, mouse.goals = mouse.maze, mouse.known, mouse.goals  # No change.
    run.advance()
    correct(mouse)
    with pytest.raises(MazeError, match="start a new run"):
        next(run)
    assert flood_fill(mouse).finish().solved and mouse.maze.has_thin_walls


def test_a_wall_taken_away_is_unknown_again():
    door = Walker(sketch("S#G"), heading="east")
    mouse = Explorer(door, shape=(1, 3), start=(0, 0), goal=(0, 2), heading="east")
    assert flood_fill(mouse).finish().outcome is Outcome.UNREACHABLE
    mouse.maze = mouse.maze.without_wall((0, 0), "east")
    assert not mouse.known.neighbors((0, 0)) and mouse.wall_ahead
    door.maze, mouse.maze = sketch("S.G"), mouse.maze.without_wall((0, 0), "east")
    assert flood_fill(mouse).finish().solved


def fake(**parts):
    sound = dict.fromkeys(["wall_ahead", "wall_left", "wall_right"], False)
    return SimpleNamespace(
        **sound | dict.fromkeys(["turn_left", "turn_right", "forward"], int) | parts
    )


async def later():
    pass


@pytest.mark.parametrize(
    ("body", "options", "message"),
    [
        (sketch("S.G"), {}, "has no wall_ahead"),
        (fake(wall_left=lambda: True), {}, "wall_left is a method"),
        (fake(wall_ahead="false"), {}, "True or False"),
        (fake(wall_ahead=None), {}, "True or False"),
        (fake(forward=later), {}, "async"),
        (fake(), {"shape": (0, 3)}, "shape"),
        (fake(), {"start": (5, 5)}, "outside"),
        (fake(), {"heading": "n"}, "heading"),
    ],
)
def test_a_bad_body_or_argument_is_explained(body, options, message):
    with pytest.raises(MazeError, match=message):
        Explorer(body, **{"shape": (2, 2), "start": (0, 0), "heading": "east"} | options).forward()


def test_other_slips_are_explained():
    with pytest.raises(MazeError, match="shape"):
        Explorer.inside(sketch("S.G")).maze = sketch("SG")
    with pytest.raises(MazeError, match="Maze or an Explorer"):
        explore(Walker(sketch("S.G")))


@pytest.mark.parametrize(
    ("result", "crash"),
    [
        (False, 1),
        (np.False_, 1),
        (None, 0),
        (0, 1),
        ("", 1),
        (np.int8(0), 1),
        (1, 0),
        (np.zeros(2), 0),
    ],
)
def test_what_counts_as_a_crash(result, crash):
    body = fake(forward=lambda: result, wall_ahead=np.False_)
    assert Explorer(body, shape=(1, 2), start=(0, 0), heading="east").forward().bumped == crash


@given(cases(), st.lists(headings, max_size=12), st.booleans())
def test_walk_is_ended_by_its_last_move(case, ways, with_own):
    cells = [case.maze.start]
    for way in ways:
        cells.append((cells[-1][0] + way.delta[0], cells[-1][1] + way.delta[1]))
    run = walk(case.maze, cells[not with_own :])
    while run.outcome is Outcome.RUNNING:
        next(run)
    if nx.is_path(case.graph, cells):
        assert run.trail == cells
        assert run.outcome is (Outcome.SOLVED if cells[-1] in case.maze.goals else Outcome.DONE)
    else:
        assert run.outcome is Outcome.STOPPED and run.moves[-1].bumped
        assert run.trail == cells[: len(run.trail)]


@pytest.mark.parametrize("cells", [[(1, 1)], [(0, 1), (0, 1)], None, [(0, 1), 5], (0, 1)])
def test_walk_refuses_a_bad_list_at_the_call(cells):
    with pytest.raises(MazeError):
        walk(sketch("S./.G"), cells)


def test_a_key_comes_before_the_name_of_a_heading():
    assert steer(sketch("S./.G"), ["right"], keys={"right": "down"}).finish().trail[-1] == (1, 0)


def test_a_belief_with_a_wall_under_the_mouse_is_refused():
    mouse = Explorer.inside(sketch("S.G"))
    mouse.forward()
    with pytest.raises(MazeError, match="inside a wall"):
        mouse.maze = sketch("S#G")
    assert mouse.maze.neighbors((0, 1)) == [(0, 2), (0, 0)]


def test_a_simulated_mouse_cannot_be_put_in_a_wall_or_led_through_one():
    mouse = Explorer.inside(sketch("S#G"))
    with pytest.raises(MazeError, match="inside a wall"):
        mouse.position = (0, 1)
    mouse.known = sketch("S.G")
    assert mouse.forward().bumped and mouse.position == (0, 0)
