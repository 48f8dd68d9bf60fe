"""Trémaux's algorithm."""

from collections import Counter

from .._geometry import Cell, Heading
from .._maze import Maze
from .._moves import Outcome
from .._run.driver import RunRules
from .._run.run import Run
from .._walker import Walker
from .support.launching import Walk, launch, open_headings


def tremaux(maze_or_walker: Maze | Walker, *, max_moves: int | None = None) -> Run:
    """Mark each passage as it is walked, and prefer the one with the fewest marks.

    It knows only its own marks. It always finds a way if there is one, and it walks no passage
    more than twice. The second time is marked `retracing`.

    >>> tremaux(Maze(["S.#G", "..#."])).finish().steps
    8
    """
    return launch(RunRules("tremaux"), maze_or_walker, _tremaux, max_moves)


def _tremaux(walker: Walker) -> Walk:
    marks: Counter[tuple[Cell, Cell]] = Counter()

    def passage(heading: Heading) -> tuple[Cell, Cell]:
        here = walker.position
        there = here.step(heading)
        return (here, there) if here < there else (there, here)

    while True:
        marks_on = {heading: marks[passage(heading)] for heading in open_headings(walker)}
        back = walker.heading.opposite
        # A new passage that leads to an old place closes a loop: treat it as a dead end.
        if marks_on.get(back) == 1 and sum(marks_on.values()) > 1:
            choice = back
        else:
            choice = min(marks_on, key=marks_on.__getitem__, default=back)
        if marks_on.get(choice, 2) == 2:
            return Outcome.UNREACHABLE
        marks[passage(choice)] += 1
        yield from walker.moves_toward(choice, retracing=marks_on[choice] == 1)
