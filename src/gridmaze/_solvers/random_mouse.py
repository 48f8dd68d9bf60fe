"""The random mouse."""

from collections.abc import Callable

from .._base.checks import Seed, seeded
from .._geometry import Cell, Heading
from .._maze import Maze
from .._moves import Outcome
from .._run.driver import RunRules
from .._run.run import Run
from .._walker import Walker
from .support.launching import Walk, launch, open_headings
from .support.link_rules import heading_finder, is_two_way, step_finder
from .support.linked_walks import until_it_is_lost


def random_mouse(
    maze_or_walker: Maze | Walker, *, max_moves: int | None = None, seed: Seed = None
) -> Run:
    """Choose at random at each junction, and turn back only at dead ends. It knows its sensors.

    If there is a way, it finds one in the end, but that can take very long. It ends `UNREACHABLE`
    once it has stood on every cell that it has sensed. Where some steps are one-way, it can get
    lost, and then it ends `LOOPED`.

    >>> random_mouse(Maze(["S..", "..G"]), seed=1).finish().solved
    True
    """
    random = seeded(seed)

    def algorithm(walker: Walker) -> Walk:
        maze = walker.maze
        moves = wander(walker, random, step_finder(maze), heading_finder(maze))
        return moves if is_two_way(maze) else until_it_is_lost(walker, moves)

    return launch(RunRules("random_mouse"), maze_or_walker, algorithm, max_moves)


def wander(
    walker: Walker,
    random: Callable[[], float],
    step: Callable[[Cell, Heading], Cell | None],
    heading_to: Callable[[Cell, Cell], Heading | None],
) -> Walk:
    """`step` says where an open side leads, and `heading_to` says which side leads to a cell."""
    here, back = walker.position, None
    # It keeps these two only to know when to give up.
    visited, sensed = set[Cell](), set[Cell | None]([here])
    while True:
        choices = open_headings(walker)
        if here not in visited:
            visited.add(here)
            sensed.update(step(here, heading) for heading in choices)
            if len(visited) == len(sensed):
                return Outcome.UNREACHABLE
        onward = [heading for heading in choices if heading is not back] or choices
        yield from walker.moves_toward(onward[int(random() * len(onward))])
        here, previous = walker.position, here
        back = heading_to(here, previous)
