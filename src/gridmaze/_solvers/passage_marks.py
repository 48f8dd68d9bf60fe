"""Trémaux's algorithm."""

from collections import Counter

from .._geometry import Cell, Heading
from .._maze import Maze
from .._moves import Outcome
from .._run import Run
from .._walker import Walker
from .common import Walk, launch, open_ways


def tremaux(maze_or_walker: Maze | Walker, *, max_moves: int | None = None) -> Run:
    """Chalk each passage as you walk it, and prefer the least chalked. Knows only its marks.

    Always finds a way if there is one, and walks no passage more than twice. The second time is
    `retracing`.

    >>> tremaux(Maze(["S.#G", "..#."])).finish().steps
    8
    """
    return launch("tremaux", maze_or_walker, _tremaux, max_moves)


def _tremaux(walker: Walker) -> Walk:
    marks: Counter[tuple[Cell, Cell]] = Counter()

    def passage(heading: Heading) -> tuple[Cell, Cell]:
        here, there = walker.position, walker.position.step(heading)
        return min(here, there), max(here, there)

    while True:
        chalk = {heading: marks[passage(heading)] for heading in open_ways(walker)}
        back = walker.heading.opposite
        # A new passage that leads to an old place closes a loop: treat it as a dead end.
        if chalk.get(back) == 1 and sum(chalk.values()) > 1:
            way = back
        else:
            way = min(chalk, key=chalk.__getitem__, default=back)
        if chalk.get(way, 2) == 2:
            return Outcome.UNREACHABLE
        marks[passage(way)] += 1
        yield from walker.moves_toward(way, retracing=chalk[way] == 1)
