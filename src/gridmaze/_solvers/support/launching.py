"""What the solvers share."""

from collections.abc import Generator
from typing import Protocol, TypeAlias

from ..._explorer.explorer import Explorer
from ..._geometry import Heading
from ..._maze import Maze, goals_to_reach
from ..._moves import Move, Outcome
from ..._run.driver import Algorithm, RunRules
from ..._run.run import Run, as_walker, start_run
from ..._walker import Walker
from .link_rules import check_links

Walk: TypeAlias = Generator[Move, None, Outcome]


class Solver(Protocol):
    def __call__(
        self, maze_or_walker: Maze | Walker, /, *, max_moves: int | None = None
    ) -> Run: ...


def launch(
    rules: RunRules,
    maze_or_walker: Maze | Walker,
    algorithm: Algorithm,
    max_moves: int | None,
    *,
    replans: bool = False,
) -> Run:
    """Check that the solver can take the maze, and make its run.

    If an Explorer's body crashes, its sensors have misled the solver. The run then stops, unless
    the solver `replans`.
    """
    walker = as_walker(maze_or_walker)
    goals_to_reach(walker.maze)
    check_links(str(rules.name), walker.maze)
    if isinstance(walker, Explorer) and not replans:
        rules = rules._replace(verdict=_stop_at_bump)
    return start_run(rules, walker, algorithm, max_moves)


def _stop_at_bump(move: Move | None) -> Outcome | None:
    return Outcome.STOPPED if move and move.bumped else None


def open_headings(walker: Walker) -> list[Heading]:
    """The headings in which the walker's sensors feel no wall, straight ahead first."""
    ahead, found = walker.heading, []
    if not walker.wall_ahead:
        found.append(ahead)
    if not walker.wall_right:
        found.append(ahead.right)
    if not walker.wall_left:
        found.append(ahead.left)
    if not walker.wall_behind:
        found.append(ahead.opposite)
    return found
