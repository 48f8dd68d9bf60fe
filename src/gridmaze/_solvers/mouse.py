"""The random mouse."""

from collections.abc import Callable
from functools import partial

from .._checks import Seed, seeded
from .._maze import Maze
from .._moves import Outcome
from .._run import Run
from .._walker import Walker
from .common import Walk, launch, open_ways


def random_mouse(
    maze_or_walker: Maze | Walker, *, max_moves: int | None = None, seed: Seed = None
) -> Run:
    """Choose at random at each junction, turning back only at dead ends. Knows only its sensors.

    Finds a way in the end if there is one, which can take very long. It gives up, `UNREACHABLE`,
    once it has stood on every cell that it has sensed.

    >>> random_mouse(Maze(["S..", "..G"]), seed=1).finish().solved
    True
    """
    algorithm = partial(_random_mouse, random=seeded(seed))
    return launch("random_mouse", maze_or_walker, algorithm, max_moves)


def _random_mouse(walker: Walker, random: Callable[[], float]) -> Walk:
    visited, sensed = set(), {walker.position}  # Only for knowing when to give up.
    back = None
    while True:
        ways = open_ways(walker)
        if walker.position not in visited:
            visited.add(walker.position)
            sensed.update(walker.position.step(way) for way in ways)
            if len(visited) == len(sensed):
                return Outcome.UNREACHABLE
        onward = [way for way in ways if way is not back] or ways
        way = onward[int(random() * len(onward))]
        yield from walker.moves_toward(way)
        back = way.opposite
