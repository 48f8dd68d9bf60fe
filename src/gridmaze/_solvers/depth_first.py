"""Depth-first search, on foot."""

from collections.abc import Generator, Iterable, Sequence
from reprlib import repr as brief

from .._errors import MazeError
from .._geometry import Heading, HeadingLike, as_heading
from .._maze import Maze
from .._moves import Move, Outcome
from .._run.driver import RunRules
from .._run.run import Run
from .._walker import Walker
from .support.launching import launch
from .support.link_rules import has_links
from .support.linked_walks import depth_first_through_links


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

    def algorithm(walker: Walker) -> Generator[Move, None, Outcome]:
        if has_links(walker.maze):
            return depth_first_through_links(walker, headings)
        return depth_first_walk(walker, headings)

    return launch(RunRules("depth_first"), maze_or_walker, algorithm, max_moves)


def depth_first_walk(walker: Walker, order: list[Heading]) -> Generator[Move, None, Outcome]:
    visited = {walker.position}
    way_back: list[Heading] = []
    while True:
        here, ahead = walker.position, walker.heading
        is_wall = {
            ahead: walker.wall_ahead,
            ahead.right: walker.wall_right,
            ahead.left: walker.wall_left,
            ahead.opposite: walker.wall_behind,
        }
        for heading in order:
            if not is_wall[heading] and here.step(heading) not in visited:
                yield from walker.moves_toward(heading)
                visited.add(walker.position)
                way_back.append(heading.opposite)
                break
        else:
            if not way_back:
                return Outcome.UNREACHABLE
            yield from walker.moves_toward(way_back.pop(), retracing=True)
