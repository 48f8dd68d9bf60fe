"""The Pledge algorithm: a wall follower that counts its turns, and so knows when to let go."""

from functools import partial
from typing import Literal

from .._base.checks import one_of
from .._geometry import Cell
from .._maze import Maze
from .._moves import Move, Outcome
from .._run.driver import RunRules
from .._run.run import Run
from .._walker import Walker
from .support.launching import Walk, launch, open_headings
from .wall_follow import IS_RIGHT


def pledge(
    maze_or_walker: Maze | Walker,
    *,
    max_moves: int | None = None,
    hand: Literal["left", "right"] = "right",
) -> Run:
    """Go straight on. At a wall, follow that wall until the left and right turns are equal.

    It knows only its sensors and its count of turns. It gets past islands to a goal on the edge of
    the maze. With a goal elsewhere, it may end `LOOPED`.

    >>> pledge(Maze(["....", "S.#G", "...."])).finish().outcome
    Outcome.SOLVED
    """
    algorithm = partial(_pledge, right=one_of(hand, IS_RIGHT, "hand"))
    return launch(RunRules("pledge"), maze_or_walker, algorithm, max_moves)


def _pledge(walker: Walker, right: bool) -> Walk:
    turn_to_hand = walker.turn_right if right else walker.turn_left
    turn_away = walker.turn_left if right else walker.turn_right
    if not open_headings(walker):
        return Outcome.UNREACHABLE

    loops = _LoopDetector()
    while True:
        while not walker.wall_ahead:
            yield walker.forward()
        if loops.met_before(walker.position):
            return Outcome.LOOPED

        turns = 0  # The turns away from the hand, minus those towards it. It may pass four.
        while turns or walker.wall_ahead:
            while walker.wall_ahead:
                yield turn_away()
                turns += 1
            yield (step := walker.forward())
            if loops.is_useless_lap(step, turns):
                return Outcome.LOOPED
            if not (walker.wall_right if right else walker.wall_left):
                yield turn_to_hand()
                turns -= 1


class _LoopDetector:
    """This is not part of the algorithm. It only notices when that would go on for ever."""

    def __init__(self) -> None:
        self.meetings: set[Cell] = set()
        self.first_step: Move | None = None  # The first step along the present wall.
        self.turns_then = 0

    def met_before(self, cell: Cell) -> bool:
        """Whether a straight run has ended here already, so that all since will repeat."""
        is_old, self.first_step = cell in self.meetings, None
        self.meetings.add(cell)
        return is_old

    def is_useless_lap(self, step: Move, turns: int) -> bool:
        """Whether this step ends a lap of the wall that left the turns no nearer to zero."""
        if (first := self.first_step) and (step.position != first.position or step != first):
            return False
        if first and turns >= self.turns_then:
            return True
        self.first_step, self.turns_then = step, turns
        return False
