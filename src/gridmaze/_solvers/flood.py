"""Flood fill, as micromice do it.

Pour water in at the goals, and give each cell the number of steps that the water takes to reach
it, through every side not known to be a wall. Step to a neighbour with a lower number. When a new
wall turns up, flood again. `SensedWalls.flood` is that flood in full, as the notes and pictures
show it; the `IncrementalFlood` takes the same steps, but floods again only where it must.
"""

from .._explorer.explorer import Explorer
from .._grid import open_grid
from .._maze import Maze
from .._moves import Outcome
from .._record import events
from .._run import Run
from .._walker import Walker
from .common import Walk, launch, open_ways
from .incremental_flood import IncrementalFlood


def flood_fill(maze_or_walker: Maze | Walker, *, max_moves: int | None = None) -> Run:
    """Walk downhill on distances to the goals, taking every wall not yet sensed to be absent.

    Knows the maze's size, its goals and the walls that it has sensed. Always finds a way if there
    is one. Its notes hold the flood, as `estimate`. To find the best route, use `explore`.

    >>> run = flood_fill(Maze(["S#G", "..."]))
    >>> run.notes.estimate[0, 0], run.advance().notes.estimate[0, 0], run.finish().steps
    (2.0, 4.0, 4)
    """
    run = launch("flood_fill", maze_or_walker, _flood_fill, max_moves, replans=True)
    run._record.floods = True
    return run


def _flood_fill(walker: Walker) -> Walk:
    walker._journal.events += events.entry(events.FLOOD)
    # A plain Walker's maze is the real one, which flood fill must not read.
    grid = walker.maze._grid
    chart = IncrementalFlood(
        grid if isinstance(walker, Explorer) else open_grid(grid.rows, grid.cols), grid.goals
    )
    while True:
        chart.sense(walker.position, open_ways(walker))
        heading = chart.downhill_from(walker.position)
        if heading is None:
            return Outcome.UNREACHABLE
        yield from walker.moves_toward(heading)
