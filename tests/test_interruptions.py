"""Ctrl-C at every moment: nothing may be left half done."""

import gc
import sys
from inspect import CO_GENERATOR

import pytest

from gridmaze import Outcome, Walker, breadth_first, carve, depth_first, generate
from support import replay, sketch


def interrupted(make, work, every=1):
    """Things whose work was cut off, each at a later call or return, where Python takes signals."""
    for moment in range(0, 10**9, every):
        thing, left = make(), [moment]

        def trip(frame, event, argument, left=left):
            if event == "c_return" or (
                event == "call" and not frame.f_code.co_flags & CO_GENERATOR
            ):
                left[0] -= 1
                if left[0] == -1:
                    raise KeyboardInterrupt

        gc.disable()  # An interrupt inside one of its callbacks would never reach the work.
        sys.setprofile(trip)
        try:
            work(thing)
        except KeyboardInterrupt:
            pass
        finally:
            sys.setprofile(None)
            gc.enable()
        if left[0] >= 0:
            assert moment > 10
            return
        yield thing


@pytest.mark.parametrize("algorithm", ["backtracker", "prim", "kruskal", "wilson", "division"])
@pytest.mark.parametrize("begun", [0, 3])
def test_a_carving_still_gives_its_seeds_maze(algorithm, begun):
    options = {"algorithm": algorithm, "seed": 1, "braid": 0.5}
    maze = generate(4, 4, **options)
    for carving in interrupted(
        lambda: carve(4, 4, **options).advance(begun), lambda c: c.finish(), 3
    ):
        assert carving.finish().maze == maze


def test_a_runs_record_still_replays():
    maze = sketch("S../.#G")
    whole = list(breadth_first(maze))
    for run in interrupted(lambda: breadth_first(Walker(maze)), lambda run: run.finish()):
        assert run.moves == whole[: len(run.moves)] and replay(run).position == run.trail[-1]
        assert run.examined == sum(bool(move.examined) for move in run.moves)
        assert run.finish().outcome is Outcome.STOPPED or run.moves == whole
        assert run.to_svg() and run.walker.turn_left() and run.walker.turn_left()


def test_reading_the_path_is_safe_too():
    whole = depth_first(generate(3, 3, seed=2)).finish()
    for run in interrupted(
        lambda: depth_first(whole.maze).finish(), lambda run: (run.trail, run.path)
    ):
        assert (run.trail, run.path) == (whole.trail, whole.path)
