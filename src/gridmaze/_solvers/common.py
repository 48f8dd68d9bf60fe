"""The vocabulary that the solvers share."""

from collections.abc import Generator
from typing import Protocol, TypeAlias

from .._driver import Algorithm, Rules
from .._explorer.explorer import Explorer
from .._geometry import Cell, Heading
from .._maze import Maze, goals_to_reach
from .._moves import Move, Outcome
from .._run import Run, as_walker
from .._walker import Walker

Walk: TypeAlias = Generator[Move, None, Outcome]

HEADING_OF = {heading.delta: heading for heading in Heading}


class Solver(Protocol):
    def __call__(
        self, maze_or_walker: Maze | Walker, /, *, max_moves: int | None = None
    ) -> Run: ...


def launch(
    name: str,
    maze_or_walker: Maze | Walker,
    algorithm: Algorithm,
    max_moves: int | None,
    *,
    replans: bool = False,
) -> Run:
    """A run under the solver's own name, in a maze that has a goal.

    A body's crash shows that the sensors misled the solver. Unless it `replans`, it stops there.
    """
    walker = as_walker(maze_or_walker)
    goals_to_reach(walker.maze)
    stops = isinstance(walker, Explorer) and not replans
    return Run._with_rules(
        Rules(name, verdict=_stop_at_bump if stops else None), walker, algorithm, max_moves
    )


def _stop_at_bump(move: Move | None) -> Outcome | None:
    return Outcome.STOPPED if move and move.bumped else None


def open_ways(walker: Walker) -> list[Heading]:
    """The headings in which the walker's sensors feel no wall, straight ahead first."""
    ahead = walker.heading
    sensors = (
        (ahead, walker.wall_ahead),
        (ahead.right, walker.wall_right),
        (ahead.left, walker.wall_left),
        (ahead.opposite, walker.wall_behind),
    )
    return [heading for heading, wall in sensors if not wall]


def heading_to(cell: Cell, neighbor: Cell) -> Heading:
    return HEADING_OF[neighbor.row - cell.row, neighbor.col - cell.col]
