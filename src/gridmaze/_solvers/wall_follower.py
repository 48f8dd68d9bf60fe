"""The wall follower: one hand on the wall, and next to no memory."""

from functools import partial
from typing import Literal

from .._checks import one_of
from .._maze import Maze
from .._moves import Outcome
from .._run import Run
from .._walker import Walker
from .common import Walk, launch, open_ways

IS_RIGHT = {"left": False, "right": True}


def wall_follow(
    maze_or_walker: Maze | Walker,
    *,
    max_moves: int | None = None,
    hand: Literal["left", "right"] = "right",
) -> Run:
    """Keep one hand on the wall. Knows only its sensors.

    Solves every maze without loops. In others it may end `LOOPED`, which does not prove that there
    is no way.

    >>> print(wall_follow(Maze(["S.#", "#..", ".#G"])).finish())
    S*#
    #**
    .#v
    """
    algorithm = partial(_wall_follow, right=one_of(hand, IS_RIGHT, "hand"))
    return launch("wall_follow", maze_or_walker, algorithm, max_moves)


def _wall_follow(walker: Walker, right: bool) -> Walk:
    turn_to_hand = walker.turn_right if right else walker.turn_left
    turn_away = walker.turn_left if right else walker.turn_right
    if not open_ways(walker):
        return Outcome.UNREACHABLE

    # Find a wall and put it on the hand; in open ground the rule below would only spin.
    while not (walker.wall_right if right else walker.wall_left):
        if walker.wall_behind:
            yield turn_to_hand()
        elif walker.wall_ahead:
            yield turn_away()
        else:
            yield walker.forward()

    # The rule can be run backwards, so the first pose to come round again is the very first.
    first = None
    while True:
        if not (walker.wall_right if right else walker.wall_left):
            yield turn_to_hand()
        else:
            while walker.wall_ahead:
                yield turn_away()
        yield (step := walker.forward())
        if first is None:
            first = step
        elif step.heading is first.heading and step.position == first.position:
            return Outcome.LOOPED
