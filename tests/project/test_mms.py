"""The example mouse "mms.py" in a stand-in for the mms simulator, and its "mms_planner.py"."""

from functools import partial
from runpy import run_path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridmaze import Heading, Maze, Outcome, explore, generate, shortest_path
from project.mms_simulator import EXAMPLE, RESET_PENALTY, Board, Simulator, with_contest_ends
from support import cases

PLANNER = run_path(EXAMPLE.with_name("mms_planner.py"))
ACCELERATING = {
    "straight_cost": lambda half_steps, is_diagonal: (half_steps * (1 + is_diagonal / 2)) ** 0.5,
    "turn_cost": lambda degrees: degrees / 200,
}


def contest(rows, cols, seed=1, braid=0.4):
    return with_contest_ends(generate(rows, cols, seed=seed, braid=braid))


def check_the_last_run_is_the_best(simulator):
    assert simulator.play() == 0, simulator.log
    assert simulator.runs[-1] == simulator.board.least_cost()
    assert not any(simulator.maze.neighbor(*wall) for wall in simulator.drawn_walls)


def test_the_stand_in_keeps_the_score_of_mms():
    simulator = Simulator(with_contest_ends(Maze(["....."] * 5)))

    def send(*lines):
        return [simulator.reply(line) for line in lines]

    assert send("wallLeft", "wallFront 8", "wallFront 9") == ["true", "false", "true"]
    assert send("wallFrontRight", "moveForward 4", "turnRight") == ["true", "ack", "ack"]
    assert (simulator.total, simulator.score) == (6, 2000)
    send("moveForward 2", "turnRight", "moveForward 3")  # This passes through the goal.
    assert not simulator.runs
    send("ackReset", "moveForwardHalf", "turnRight45", "moveForwardHalf 3")
    assert simulator.runs == [RESET_PENALTY + 1 + 1 + 2.5] and not simulator.faults
    assert simulator.score == pytest.approx(19.5 + (14 + 19.5) / 10)
    assert send("moveForward 9", "jump") == ["crash", None] and len(simulator.faults) == 2


@pytest.mark.parametrize("shape", [(16, 16), (3, 5), (9, 4), (1, 7), (2, 3), (3, 1)])
def test_it_shows_the_walls_and_drives_the_best_run(shape):
    check_the_last_run_is_the_best(simulator := Simulator(contest(*shape)))
    assert len(simulator.drawn_walls) >= shortest_path(simulator.maze).steps or min(shape) < 3


@pytest.mark.parametrize("seed", range(4))
def test_it_faces_the_best_way_out_of_a_start_with_two(seed):
    maze = contest(6, 7, seed, braid=1).without_wall((5, 0), "north").without_wall((5, 0), "east")
    check_the_last_run_is_the_best(Simulator(maze))


def test_after_a_reset_at_any_stage_it_still_makes_a_run_with_no_penalty():
    maze = contest(9, 9, seed=3)
    check_the_last_run_is_the_best(calm := Simulator(maze))
    last = calm.lines
    for resets in [1], [40, 90], [last - 30], [last - 8], [last], [last, last + 3, last + 9]:
        check_the_last_run_is_the_best(simulator := Simulator(maze, resets))
        assert simulator.resets_done == len(resets)


def test_it_has_nothing_to_do_if_the_start_is_a_goal():
    assert (simulator := Simulator(contest(2, 2))).play() == 0 and not simulator.total


def test_it_says_so_if_there_is_no_way():
    maze = contest(5, 5)
    for side in Heading:
        maze = maze.with_wall((2, 2), side)
    assert (simulator := Simulator(maze)).play() == 1 and "no way" in simulator.log


@settings(max_examples=40)
@given(cases(kinds=["thin", "perfect"], side=6), st.sampled_from([{}, ACCELERATING]))
def test_exploring_with_the_planner_proves_the_best_run_for_any_costs(case, costs):
    maze = with_contest_ends(case.maze)
    least, run = Board(maze).least_cost(**costs), PLANNER["best_run"](maze, **costs)
    search = explore(maze, plan=partial(PLANNER["best_cells"], **costs)).finish()
    if least is None:
        assert run is PLANNER["best_cells"](maze) is None and search.outcome is Outcome.UNREACHABLE
        return
    straight = costs.get("straight_cost", PLANNER["mms_straight_cost"])
    turn = costs.get("turn_cost", PLANNER["mms_turn_cost"])
    spent = [
        turn(abs(degrees)) if degrees else straight(half_steps, heading % 2 == 1)
        for degrees, half_steps, (_, heading) in run
    ]
    assert sum(spent) == pytest.approx(least)
    assert Board(search.walker.known).least_cost(**costs) == pytest.approx(least)
