import pickle
import tracemalloc
from collections.abc import Generator

import pytest

from gridmaze import (
    Action,
    MazeError,
    Outcome,
    Run,
    Walker,
    a_star,
    depth_first,
    flood_fill,
    generate,
    wall_follow,
)
from support import sketch


def test_a_run_is_a_generator_that_returns_its_outcome():
    run = wall_follow(sketch("S.G"))
    outcomes = []

    def outer():
        outcomes.append((yield from run))

    assert isinstance(run, Generator) and iter(run) is run
    assert len(list(outer())) == 2 and outcomes == [Outcome.SOLVED]
    run.close()
    assert run.advance(3).finish().outcome is Outcome.SOLVED


def test_break_resumes_and_looking_does_not_advance():
    run = depth_first(generate(5, 5, seed=1))
    for _ in run:
        break
    before = run.moves
    repr(run), str(run), run.path, run.explored, run.to_svg(), run.to_html(), run.to_gif()
    assert len(run.moves) == 1 and run.outcome is Outcome.RUNNING
    assert run.finish().moves == depth_first(run.maze).finish().moves
    assert len(before) == 1


@pytest.mark.parametrize(("limit", "outcome"), [(0, "STOPPED"), (1, "STOPPED"), (2, "SOLVED")])
def test_the_last_move_allowed_may_solve(limit, outcome):
    run = wall_follow(sketch("S.G"), max_moves=limit).finish()
    assert (len(run.moves), run.outcome.name) == (limit, outcome)


@pytest.mark.parametrize("bad", [-1, 1.5, "3", True])
def test_bad_counts_raise_at_the_call(bad):
    with pytest.raises(MazeError, match="max_moves"):
        wall_follow(sketch("S.G"), max_moves=bad)
    with pytest.raises(MazeError, match="whole number"):
        wall_follow(sketch("S.G")).advance(bad)


def test_the_record_decodes_to_the_moves_that_were_yielded():
    run = a_star(generate(40, 40, seed=1))
    yielded = list(run)
    moves = run.moves
    assert len(yielded) > 600 and moves == yielded != moves[1:] and moves != 3
    assert list(reversed(moves)) == yielded[::-1]
    for key in slice(250, 520, 7), slice(None, None, -3), slice(5, 2), -1, 256:
        assert moves[key] == yielded[key]
    with pytest.raises(IndexError):
        moves[len(yielded)]
    actions = [move.action for move in yielded]
    assert (run.steps, run.examined) == (
        actions.count(Action.FORWARD),
        actions.count(Action.EXAMINE),
    )
    assert run.turns == len(actions) - run.steps - run.examined
    assert len(repr(moves)) < 200


def test_a_run_that_has_ended_pickles():
    run = a_star(generate(5, 5, seed=1)).finish()
    copy = pickle.loads(pickle.dumps(run))
    assert (copy.moves, copy.outcome, list(copy)) == (run.moves, run.outcome, [])


def test_the_record_takes_under_two_bytes_a_move():
    run = wall_follow(generate(100, 100, seed=2))
    tracemalloc.start()
    run.finish()
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 2 * len(run.moves)


@pytest.mark.parametrize(
    "meddle",
    [
        Walker.turn_left,
        lambda walker: setattr(walker, "position", (0, 0)),
        lambda walker: setattr(walker, "heading", "up"),
        lambda walker: setattr(walker, "maze", sketch("S....G")),
    ],
)
def test_meddling_with_the_walker_needs_a_new_run(meddle):
    walker = Walker(sketch("S...G"))
    run = wall_follow(walker).advance()
    walker.maze, walker.position = walker.maze, walker.position  # Neither is a change.
    run.advance()
    meddle(walker)
    with pytest.raises(MazeError, match="start a new run"):
        next(run)
    assert str(run) == "S*>.G"
    assert wall_follow(walker).finish().solved and walker.at_goal


def skips_a_move(walker):
    walker.turn_left()
    yield walker.turn_right()


def repeats_a_move(walker):
    yield (move := walker.turn_left())
    yield move


def teleports(walker):
    walker.position = (0, 1)
    yield


def ends_on_a_silent_move(walker):
    yield walker.turn_left()
    walker.turn_left()


def claims_success(walker):
    yield walker.turn_left()
    return Outcome.SOLVED


@pytest.mark.parametrize(
    ("algorithm", "message"),
    [
        *((each, "not yielded") for each in (skips_a_move, repeats_a_move, teleports)),
        (ends_on_a_silent_move, "not yielded"),
        (claims_success, "not on a goal"),
        (Walker.forward, "generator function"),
        (None, "generator function"),
    ],
)
def test_a_faulty_algorithm_is_told_so(algorithm, message):
    with pytest.raises(MazeError, match=message):
        Run(sketch("S..G"), algorithm).finish()


def test_an_algorithm_may_run_out_raise_or_delegate():
    def raises(walker):
        yield walker.forward()
        raise KeyError("mine")

    def delegates(walker):
        yield from wall_follow(walker, max_moves=1)
        return (yield from depth_first(walker))

    assert Run(sketch("S.G"), lambda walker: iter(())).finish().outcome is Outcome.STOPPED
    run = Run(sketch("S.G"), raises)
    with pytest.raises(KeyError):
        run.finish()
    assert (run.outcome, run.steps) == (Outcome.STOPPED, 1)
    assert Run(sketch("S..#G"), delegates).finish().outcome is Outcome.UNREACHABLE
    with pytest.raises(MazeError, match="Maze or a Walker"):
        Run([[0]], raises)


def test_explored_holds_what_was_stood_on_and_no_more():
    maze = generate(12, 12, seed=4, braid=0.5)
    first = flood_fill(maze).finish()
    known, stood = first.explored, set(first.trail)
    assert {(r, c) for r in range(12) for c in range(12) if known.is_open((r, c))} == stood
    assert all(set(known.neighbors(cell)) == set(maze.neighbors(cell)) & stood for cell in stood)
    assert a_star(known, turn_cost=1).finish().steps <= first.steps
    assert not flood_fill(maze).advance(3).explored.goals
