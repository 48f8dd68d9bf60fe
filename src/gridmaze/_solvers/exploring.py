"""A micromouse's search: to the goal, on until the best route is proved, and home.

No route can beat the best one through all the sides not known to be walls. If every side on that
one is known to be open, it is therefore the best there is. So the mouse goes to look at those that
are still in doubt, until none is.
"""

from functools import partial

from .._driver import Rules
from .._errors import MazeError, brief
from .._explorer.explorer import Explorer
from .._maze import Maze, goals_to_reach
from .._moves import Move, Outcome
from .._run import Run
from .._walker import Walker
from .common import Walk, open_ways
from .scouting import BestRoute, Pilot


def explore(maze_or_explorer: Maze | Explorer, *, max_moves: int | None = None) -> Run:
    """Visit a goal, go on until `known` holds a route as cheap as any could be, and come home.

    It uses the ends of `known`, and ends `DONE` on the start, or `UNREACHABLE`. Given a maze, it
    drives `Explorer.inside(maze)`, which is then `run.walker`.

    >>> from gridmaze import shortest_path
    >>> mouse = Explorer.inside(Maze(["S..", ".#.", "G.."]))
    >>> explore(mouse).finish().outcome, shortest_path(mouse.known).steps
    (Outcome.DONE, 2)
    """
    given = maze_or_explorer
    mouse = Explorer.inside(given) if isinstance(given, Maze) else given
    if not isinstance(mouse, Explorer):
        raise MazeError(
            f"pass a Maze or an Explorer, not {brief(given)}; see Explorer.inside(maze)"
        )
    known = mouse.known
    goals_to_reach(known)
    best, pilot = (
        BestRoute(known._grid, mouse._sensed_walls),
        Pilot(known._grid, mouse._sensed_walls),
    )

    def verdict(move: Move | None) -> Outcome | None:
        is_done = mouse.position == known.start and (best.is_proved or known.start in known.goals)
        return Outcome.DONE if is_done else None

    algorithm = partial(_explore, known=known, best=best, pilot=pilot)
    return Run._with_rules(
        Rules("explore", ends_at_goal=False, verdict=verdict), mouse, algorithm, max_moves
    )


def _explore(mouse: Walker, known: Maze, best: BestRoute, pilot: Pilot) -> Walk:
    home, has_seen_goal = frozenset([known.start]), False
    while True:
        open_ways(mouse)  # Reading the sensors adds this cell to the sensed_walls.
        has_seen_goal |= mouse.position in known.goals
        if not has_seen_goal:
            targets = known.goals
        elif (doubts := best.doubts(mouse.position)) is None:
            return Outcome.UNREACHABLE
        elif not doubts and mouse.position in home:
            return Outcome.DONE
        else:
            targets = doubts or home

        if heading := pilot.toward(targets, mouse.position):
            here = mouse.position
            yield from mouse.moves_toward(heading)
            if mouse.position == here:  # A crash: what was thought open is not.
                best.forget()
        elif has_seen_goal and best.is_cut:  # Those doubts were of a route that is gone.
            best.forget()
        else:
            return Outcome.UNREACHABLE
