"""Depth-first search, on foot."""

from collections.abc import Iterable, Sequence
from functools import partial

from .._errors import MazeError, brief
from .._geometry import Heading, HeadingLike, as_heading
from .._maze import Maze
from .._moves import Outcome
from .._run import Run
from .._walker import Walker
from .common import Walk, launch, open_ways


def depth_first(
    maze_or_walker: Maze | Walker,
    *,
    max_moves: int | None = None,
    order: Sequence[HeadingLike] = ("right", "down", "up", "left"),
) -> Run:
    """Take the first way in `order` to a new cell; with none, step back. Knows where it has been.

    Always finds a way if there is one. Steps back are `retracing`. With no way, it ends
    `UNREACHABLE` where it began.

    >>> print(depth_first(Maze(["S..", ".#.", "G#."])).finish())
    S**
    *#*
    v#*
    """
    listed = order if isinstance(order, Iterable) and not isinstance(order, str) else []
    headings = [as_heading(heading) for heading in listed]
    if len(headings) != 4 or len(set(headings)) != 4:
        raise MazeError(f"order must list up, right, down and left once each, not {brief(order)}")
    return launch("depth_first", maze_or_walker, partial(_depth_first, order=headings), max_moves)


def _depth_first(walker: Walker, order: list[Heading]) -> Walk:
    visited = {walker.position}
    way_back: list[Heading] = []
    while True:
        ways = open_ways(walker)
        for heading in order:
            if heading in ways and walker.position.step(heading) not in visited:
                yield from walker.moves_toward(heading)
                visited.add(walker.position)
                way_back.append(heading.opposite)
                break
        else:
            if not way_back:
                return Outcome.UNREACHABLE
            yield from walker.moves_toward(way_back.pop(), retracing=True)
