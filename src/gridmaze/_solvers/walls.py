"""Solvers that keep one hand on a wall, and remember next to nothing."""

from functools import partial
from typing import Literal

from .._checks import one_of
from .._maze import Maze
from .._moves import Outcome
from .._run import Run
from .._walker import Walker
from .common import Walk, launch, open_ways

_IS_RIGHT = {"left": False, "right": True}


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
    algorithm = partial(_wall_follow, right=one_of(hand, _IS_RIGHT, "hand"))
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


def pledge(
    maze_or_walker: Maze | Walker,
    *,
    max_moves: int | None = None,
    hand: Literal["left", "right"] = "right",
) -> Run:
    """Head one way; follow any wall in the way until the turns sum to zero. Knows its sensors.

    Gets past islands to a goal on the edge of the maze. Otherwise it may end `LOOPED`.

    >>> pledge(Maze(["....", "S.#G", "...."])).finish().outcome
    Outcome.SOLVED
    """
    algorithm = partial(_pledge, right=one_of(hand, _IS_RIGHT, "hand"))
    return launch("pledge", maze_or_walker, algorithm, max_moves)


def _pledge(walker: Walker, right: bool) -> Walk:
    turn_to_hand = walker.turn_right if right else walker.turn_left
    turn_away = walker.turn_left if right else walker.turn_right
    if not open_ways(walker):
        return Outcome.UNREACHABLE

    met_walls_at = set()
    while True:
        while not walker.wall_ahead:
            yield walker.forward()
        if walker.position in met_walls_at:
            return Outcome.LOOPED
        met_walls_at.add(walker.position)

        owed = 0  # Turns away from the hand, less turns towards it. Not taken modulo four.
        first, owed_then = None, 0
        while True:
            while walker.wall_ahead:
                yield turn_away()
                owed += 1
            yield (step := walker.forward())
            if step == first and owed >= owed_then:  # A whole lap, and no nearer to zero.
                return Outcome.LOOPED
            if first is None or step == first:
                first, owed_then = step, owed
            if not (walker.wall_right if right else walker.wall_left):
                yield turn_to_hand()
                owed -= 1
                if owed == 0:
                    break
