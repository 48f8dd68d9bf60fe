"""`walker.history`, against a plain count of what the walker did."""

import pickle
import tracemalloc
from contextlib import suppress
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridmaze import (
    Action,
    Explorer,
    Heading,
    Maze,
    MazeError,
    Outcome,
    Walker,
    a_star,
    flood_fill,
    generate,
    record,
)
from support import cases, interrupted, linked_cases, replay, sketch


def edited(maze, random, with_links):
    cells = list(product(*map(range, maze.shape)))
    cell, other, side = random.choice(cells), random.choice(cells), random.choice(list(Heading))
    edits = [
        lambda: maze.with_wall(cell),
        lambda: maze.without_wall(cell),
        lambda: maze.with_wall(cell, side),
        lambda: maze.without_wall(cell, side),
        lambda: maze.with_costs({cell: random.choice([0.1, 1, 7])}),
        lambda: maze.with_costs(None),
        lambda: maze.with_ends(start=random.choice([cell, []])),
        lambda: maze.with_ends(goal=random.choice([cell, [cell, other], []])),
        lambda: generate(*maze.shape, seed=random.randrange(9)),
    ]
    if with_links:
        edits += [lambda: maze.with_links({(cell, side): random.choice([other, None])})] * 3
        edits.append(lambda: maze.with_links(None))
    return random.choice(edits)()


def random_program(walker, random):
    """For each move: the move, and the maze that the walker had just after it."""
    done, is_explorer = [], isinstance(walker, Explorer)
    for _ in range(random.randrange(60)):
        choice, pose = random.randrange(9), (walker.position, walker.heading)
        with suppress(MazeError):
            if choice < 5:
                turn = random.choice([walker.turn_left, walker.turn_right])
                examine = lambda: walker.examine((0, 0))  # noqa: E731
                move = [walker.forward, walker.forward, walker.forward, turn, examine][choice]()
                done.append((move.action, move.position, move.heading, walker.maze))
            elif choice == 5:
                walker.position = random.choice(walker.maze.open_cells())
            elif choice == 6:
                walker.heading = random.choice(list(Heading))
            else:
                walker.maze = edited(walker.maze, random, with_links=not is_explorer)
        if choice in (5, 6) and (walker.position, walker.heading) != pose:
            done.append((Action.JUMP, walker.position, walker.heading, walker.maze))
    return done


def check_history(walker, seed):
    first = (None, walker.position, walker.heading, walker.maze)
    done = random_program(walker, Random(seed))
    history = pickle.loads(pickle.dumps(walker.history))
    assert [(m.action, m.position, m.heading) for m in history.moves] == [d[:3] for d in done]
    assert (history.maze, history.walker.maze) == (first[3], walker.maze)
    assert history.outcome is (Outcome.SOLVED if walker.at_goal else Outcome.DONE)
    for count, (_, position, heading, maze) in enumerate([first, *done]):
        then, steps = history.after(count), [d for d in done[:count] if d[0] is Action.FORWARD]
        assert (then.walker.position, then.walker.heading) == (position, heading)
        assert then.walker.maze == maze and then.trail[-1] == then.path[-1] == position
        assert then.cost == pytest.approx(sum(maze.cost(cell) for _, cell, _, maze in steps))
        assert then.steps == len(steps)
        assert then.bumps == sum(action is Action.BUMP for action, *_ in done[:count])
    assert set(history.explored.open_cells()) == set(history.trail) and str(history)


@given(cases(costs=True, side=5) | linked_cases(costs=True, side=5), st.integers(0, 999))
def test_random_programs(case, seed):
    check_history(Walker(case.maze, history=True), seed)


@given(cases(costs=True, side=5), st.integers(0, 999))
def test_random_programs_on_an_explorer(case, seed):
    check_history(Explorer.inside(case.maze, history=True), seed)


def test_long_histories_are_counted_across_blocks():
    maze, random = sketch("S../...").with_links({((0, 2), "east"): (1, 0)}), Random(1)
    walker, moves = Walker(maze, history=True), []
    for _ in range(3000):
        moves += walker.moves_toward(random.choice(list(Heading)))
        if random.random() < 0.1:
            moves.append(walker.examine((1, 1)))
    history = walker.history
    assert history.moves == moves and history.moves[::97] == moves[::97]
    assert replay(history).position == walker.position


def test_a_jump_is_no_step_and_apply_repeats_it():
    walker = Walker(sketch("S#.G", costs=[[1, 1, 5, 2]]), history=True)
    walker.position, walker.heading, walker.heading = (0, 2), "west", "west"
    walker.go("east")
    history = walker.history
    assert [move.action for move in history.moves[:2]] == [Action.JUMP] * 2
    assert (history.steps, history.cost, history.trail) == (1, 2, [(0, 0), (0, 2), (0, 3)])
    assert replay(history).at_goal and history.solved


def test_solvers_and_programs_add_their_moves_and_notes():
    walker = Walker(generate(4, 4, seed=1), history=True)
    first = a_star(walker).advance(5)
    before = walker.history
    second = record(walker, lambda walker: walker.turn_left())
    third = flood_fill(walker).finish()
    assert walker.history.moves == [*first.moves, *second.moves, *third.moves]
    assert walker.history.after(5).notes == first.notes and walker.history.notes == third.notes
    assert len(before.moves) == 5 and before.walker is not walker


def test_a_maze_of_another_shape_starts_a_new_history():
    walker = Walker(sketch("S.G"), history=True)
    walker.forward()
    walker.maze = sketch("S./.G")
    walker.go("down")
    assert walker.history.trail == [(0, 1), (1, 1)] and walker.history.maze == walker.maze


def test_a_history_must_be_asked_for_and_is_not_pickled_with_the_walker():
    walker = Walker(sketch("S.G"), history=True)
    for plain in (
        Walker(walker.maze),
        Explorer.inside(walker.maze),
        pickle.loads(pickle.dumps(walker)),
    ):
        with pytest.raises(MazeError, match="history=True"):
            plain.history  # noqa: B018


def test_such_a_walker_draws_its_history():
    walker = Walker(sketch("S#G"), history=True)
    walker.turn_left()
    walker.maze = sketch("S.G")
    assert walker.draw().to_html() == walker.history.to_html() and str(walker.history) == "^.G"


def test_only_the_differences_between_mazes_are_kept():
    walker, random = Walker(Maze([[0] * 500] * 500), history=True), Random(1)
    tracemalloc.start()
    for _ in range(1000):
        walker.maze = walker.maze.with_wall((random.randrange(1, 499), random.randrange(500)))
        walker.turn_left()
    kept = tracemalloc.take_snapshot().filter_traces([tracemalloc.Filter(True, "*/_replay/*")])
    whole, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert sum(trace.size for trace in kept.traces) < 100_000 and whole < 1_000_000
    assert walker.history.walker.maze == walker.maze


def test_a_history_is_right_again_after_ctrl_c():
    maze = sketch("S../.#G").with_links({((0, 2), "east"): (1, 0)})

    def work(walker):
        walker.note((0, 1), cost=1)
        walker.forward(), walker.examine((1, 2)), walker.forward(), walker.forward()
        walker.turn_left(), walker.forward()

    for walker in interrupted(lambda: Walker(maze, history=True), work):
        later = [walker.examine((0, 1)), walker.turn_left(), walker.forward(), walker.forward()]
        history = walker.history
        assert history.moves[-4:] == later and history.walker.position == walker.position
        assert history.notes.current == (0, 1)


def test_a_goal_that_moves_after_the_last_move():
    walker = Walker(sketch("S.G"), history=True)
    walker.forward()
    walker.maze = walker.maze.with_ends(goal=(0, 1))
    assert walker.history.solved and walker.history.after(1).outcome is Outcome.DONE
