"""Flood fill, as micromice do it."""

from .._maze import Maze
from .._moves import Outcome
from .._run import Run
from .._walker import Walker
from .chart import Chart
from .common import Walk, launch, open_ways


def flood_fill(maze_or_walker: Maze | Walker, *, max_moves: int | None = None) -> Run:
    """Walk downhill on distances to the goals, taking every wall not yet sensed to be absent.

    Knows the maze's size, its goals and the walls that it has sensed. Always finds a way if there
    is one. Follow it with a fast second run over `run.explored`.

    >>> from gridmaze import a_star
    >>> first = flood_fill(Maze(["S..#.", ".#.#G", "....."])).finish()
    >>> a_star(first.explored, turn_cost=1).finish().steps
    7
    """
    run = launch("flood_fill", maze_or_walker, _flood_fill, max_moves)
    run._record.floods = True
    return run


def _flood_fill(walker: Walker) -> Walk:
    chart = Chart(walker.maze.shape, walker.maze.goals)  # At first, it shows no walls at all.
    while True:
        chart.sense(walker.position, open_ways(walker))
        heading = chart.downhill_from(walker.position)
        if heading is None:
            return Outcome.UNREACHABLE
        yield from walker.moves_toward(heading)
