"""Depth-first search, on foot."""

from collections.abc import Iterable, Sequence
from functools import partial

from .._errors import MazeError, brief
from .._geometry import Cell, Heading, HeadingLike, as_heading
from .._maze import Maze
from .._moves import Outcome
from .._run.driver import RunRules
from .._run.run import Run
from .._walker import Walker
from .support.launching import Walk, launch, open_headings
from .support.link_rules import heading_finder, step_finder


def depth_first(
    maze_or_walker: Maze | Walker,
    *,
    max_moves: int | None = None,
    order: Sequence[HeadingLike] = ("right", "down", "up", "left"),
) -> Run:
    """Take the first way in `order` that leads to a new cell. If there is none, step back.

    It knows only where it has been. It always finds a way if there is one. Its steps back are
    marked `retracing`. If there is no way, it ends `UNREACHABLE` on the cell where it began.

    >>> print(depth_first(Maze(["S..", ".#.", "G#."])).finish())
    S**
    *#*
    v#*
    """
    listed = order if isinstance(order, Iterable) and not isinstance(order, str) else []
    headings = [as_heading(heading) for heading in listed]
    if len(headings) != 4 or len(set(headings)) != 4:
        raise MazeError(f"order must list up, right, down and left once each, not {brief(order)}")
    return launch(
        RunRules("depth_first"), maze_or_walker, partial(_depth_first, order=headings), max_moves
    )


def _depth_first(walker: Walker, order: list[Heading]) -> Walk:
    step, heading_to = step_finder(walker.maze), heading_finder(walker.maze)
    visited = {walker.position}
    way_back: list[Cell] = []
    while True:
        here, choices = walker.position, open_headings(walker)
        for heading in order:
            if heading in choices and step(here, heading) not in visited:
                yield from walker.moves_toward(heading)
                visited.add(walker.position)
                way_back.append(here)
                break
        else:
            back = heading_to(here, way_back.pop()) if way_back else None
            if back is None:
                return Outcome.UNREACHABLE
            yield from walker.moves_toward(back, retracing=True)
