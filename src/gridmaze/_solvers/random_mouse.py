"""The random mouse."""

from collections.abc import Callable

from .._base.checks import Seed, seeded
from .._geometry import Cell
from .._maze import Maze
from .._model.steps import steps_of
from .._moves import Outcome
from .._run.driver import RunRules
from .._run.run import Run
from .._walker import Walker
from .support.giving_up import until_it_is_lost
from .support.launching import Walk, launch, open_headings
from .support.link_rules import heading_finder, step_finder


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
        moves = _random_mouse(walker, random)
        is_two_way = steps_of(walker.maze._grid).can_all_be_taken_back()
        return moves if is_two_way else until_it_is_lost(walker, moves)

    return launch(RunRules("random_mouse"), maze_or_walker, algorithm, max_moves)


def _random_mouse(walker: Walker, random: Callable[[], float]) -> Walk:
    step, heading_to = step_finder(walker.maze), heading_finder(walker.maze)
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
