import copy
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
from gridmaze._replay.run_record import Record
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
    for key in slice(250, 520, 7), slice(None, None, -3), slice(-1, 0, -100), slice(5, 2), -1, 1024:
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
    twin = pickle.loads(pickle.dumps(run))
    assert (twin.moves, twin.outcome, list(twin)) == (run.moves, run.outcome, [])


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


def spins(walker):
    while True:
        walker.turn_left()


def spins_later(walker):
    yield walker.turn_left()
    spins(walker)


def nests_without_yielding(walker):
    Run(walker, lambda walker: iter(walker.turn_left, None)).finish()
    yield


def swaps_the_maze(walker):
    walker.maze = walker.maze.with_wall((0, 2))
    yield walker.forward()


def ends_on_a_silent_move(walker):
    yield walker.turn_left()
    walker.turn_left()


def claims_success(walker):
    yield walker.turn_left()
    return Outcome.SOLVED


@pytest.mark.parametrize(
    ("algorithm", "message"),
    [
        *((each, "not yielded") for each in (skips_a_move, repeats_a_move, spins, spins_later)),
        (nests_without_yielding, "not yielded"),
        (teleports, "assign to walker.position"),
        (swaps_the_maze, "assign to walker.maze"),
        (ends_on_a_silent_move, "not yielded"),
        (claims_success, "not on a goal"),
        (Walker.forward, "generator function"),
        (None, "generator function"),
    ],
)
def test_a_faulty_algorithm_is_told_so(algorithm, message):
    walker = Walker(sketch("S..G"))
    with pytest.raises(MazeError, match=message):
        Run(walker, algorithm, max_moves=2000).finish()
    assert walker.go("up").bumped  # The walker is free again.


def test_a_live_run_cannot_be_copied():
    run = wall_follow(sketch("S...G")).advance()
    for duplicate in copy.copy, copy.deepcopy, pickle.dumps:
        with pytest.raises(TypeError, match=r"after\(n\).*advance\(n\)"):
            duplicate(run)
    assert copy.copy(run.finish()).moves == run.moves and run.solved


def test_the_trail_path_and_cost_keep_up_and_are_the_callers_own():
    maze = generate(6, 6, seed=1, braid=0.5).with_costs([[1, 2, 3, 4, 5, 0.1]] * 6)
    run = depth_first(maze)
    for count, _ in enumerate(run, 1):
        fresh = depth_first(maze).advance(count)
        assert (run.trail, run.path, run.cost) == (fresh.trail, fresh.path, fresh.cost)
        run.trail.clear(), run.path.clear()


def test_only_the_moves_asked_for_are_decoded(monkeypatch):
    run, decoded, replay = wall_follow(generate(60, 60, seed=1)).finish(), [], Record.replay

    def counting(self, first, stop):
        decoded.append(stop - first)
        return replay(self, first, stop)

    assert run.trail and run.path
    monkeypatch.setattr(Record, "replay", counting)
    assert run.trail and run.path and len(run.moves[::1000]) == sum(decoded)
    decoded.clear()
    assert len(list(reversed(run.moves))) == sum(decoded)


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
