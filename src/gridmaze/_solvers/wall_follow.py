"""The wall follower: one hand on the wall, and almost no memory."""

from collections.abc import Generator
from typing import Literal

from .._base.checks import one_of
from .._maze import Maze
from .._moves import Move, Outcome
from .._run.driver import RunRules
from .._run.run import Run
from .._walker import Walker
from .support.launching import Walk, launch
from .support.link_rules import has_links
from .support.linked_walks import until_it_repeats

IS_RIGHT = {"left": False, "right": True}


def wall_follow(
    maze_or_walker: Maze | Walker,
    *,
    max_moves: int | None = None,
    hand: Literal["left", "right"] = "right",
) -> Run:
    """Keep one hand on the wall. It knows only its sensors.

    It solves every maze that has no loops and no links. In other mazes it may end `LOOPED`, which
    does not prove that there is no way.

    >>> print(wall_follow(Maze(["S.#", "#..", ".#G"])).finish())
    S*#
    #**
    .#v
    """
    right = one_of(hand, IS_RIGHT, "hand")

    def algorithm(walker: Walker) -> Walk:
        moves = follow_the_wall(walker, right)
        return until_it_repeats(walker, moves) if has_links(walker.maze) else moves

    return launch(RunRules("wall_follow"), maze_or_walker, algorithm, max_moves)


def follow_the_wall(walker: Walker, right: bool = True) -> Generator[Move, None, Outcome]:
    turn_to_hand = walker.turn_right if right else walker.turn_left
    turn_away = walker.turn_left if right else walker.turn_right
    if walker.wall_ahead and walker.wall_right and walker.wall_left and walker.wall_behind:
        return Outcome.UNREACHABLE

    # First find a wall to touch. In open ground, the rule below would only go round in a circle.
    while not (walker.wall_right if right else walker.wall_left):
        if walker.wall_behind:
            yield turn_to_hand()
        elif walker.wall_ahead:
            yield turn_away()
        else:
            yield walker.forward()

    # Each pose has only one pose before it. So if the walk repeats, it repeats its first step.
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
