"""The fastest run through a maze for a mouse that can also drive at 45 degrees.

The mouse moves in half-steps between points. A point is the centre of a cell, or the middle of an
open side. The centre of cell (row, col) is point (2 * row + 1, 2 * col + 1). A heading is a number
of eighths of a turn, clockwise from north. A pose is a point and a heading.

A run is a list of moves, and each move is a turn on the spot or a straight. Their costs are
arguments, and by default they are those of the mms simulator. For a mouse that speeds up for half
of each straight and slows down for the other half, pass times in seconds:

    def straight_seconds(half_steps, is_diagonal):
        metres = half_steps * (0.127 if is_diagonal else 0.09)
        return 2 * (metres / 4.0) ** 0.5  # It accelerates at 4 metres per second squared.

    def turn_seconds(degrees):
        return degrees / 450

    best_run(maze, straight_cost=straight_seconds, turn_cost=turn_seconds)
"""

from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

HALF_STEPS = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)]  # By heading.


class Move(NamedTuple):
    degrees: int  # How far it turns to the right. This is 0 for a straight.
    half_steps: int  # How far it drives. This is 0 for a turn.
    pose: tuple  # The point and the heading of the mouse afterwards.


def mms_straight_cost(half_steps, is_diagonal):
    """In mms, the first two half-steps of a straight cost 1 each, and the others cost a half."""
    return min(half_steps, 1 + half_steps / 2)


def mms_turn_cost(degrees):
    """In mms, a turn of 45 degrees costs the same as a turn of 90 degrees."""
    return 1


def centre_of(cell):
    return 2 * cell[0] + 1, 2 * cell[1] + 1


def points_of(cell):
    """The centre of a cell, and the middles of its four sides."""
    row, col = centre_of(cell)
    return {(row, col), (row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)}


def open_points(maze):
    """The centre of every open cell, and the point halfway to each of its neighbours."""
    return {
        (cell.row + other.row + 1, cell.col + other.col + 1)
        for cell in maze.open_cells()
        for other in [cell, *maze.neighbors(cell)]
    }


def poses_at(points):
    return {(point, heading) for point in points for heading in range(8)}


def fastest_run(maze, starts, ends, straight_cost=mms_straight_cost, turn_cost=mms_turn_cost):
    """The cheapest list of moves from a pose in `starts` to a pose in `ends`, or None.

    This is Dijkstra's algorithm.
    """
    points = open_points(maze)

    def moves_from(point, heading):
        """The cost of each move that is possible, followed by the fields of that Move."""
        for degrees in -90, -45, 45, 90:
            yield turn_cost(abs(degrees)), degrees, 0, (point, (heading + degrees // 45) % 8)
        (row, col), (down, across), half_steps = point, HALF_STEPS[heading], 0
        while (row + down, col + across) in points:
            row, col, half_steps = row + down, col + across, half_steps + 1
            cost = straight_cost(half_steps, heading % 2 == 1)
            yield cost, 0, half_steps, ((row, col), heading)

    least_cost, came_from = dict.fromkeys(starts, 0), {}
    queue = [(0, pose) for pose in sorted(starts)]
    while queue:
        cost, pose = heappop(queue)
        if cost > least_cost[pose]:  # A cheaper way to this pose was found after this one.
            continue
        if pose in ends:
            run = []
            while pose in came_from:
                pose, move = came_from[pose]
                run.append(move)
            return run[::-1]
        for move_cost, degrees, half_steps, after in moves_from(*pose):
            if cost + move_cost < least_cost.get(after, inf):
                least_cost[after] = cost + move_cost
                came_from[after] = pose, Move(degrees, half_steps, after)
                heappush(queue, (cost + move_cost, after))
    return None


def best_run(maze, **costs):
    """The fastest run from the start, with any heading, to a goal; or None if there is none.

    In mms, a side counts as part of the cell north or east of it. So a run can end on the south or
    west side of a goal, as well as at its centre.
    """
    centres = map(centre_of, maze.goals)
    finish = [point for r, c in centres for point in [(r, c), (r + 1, c), (r, c - 1)]]
    return fastest_run(maze, poses_at([centre_of(maze.start)]), poses_at(finish), **costs)


def best_cells(maze, **costs):
    """A plan for `explore`: the cells of the best run, or None.

    A run can touch a side and turn away without crossing it. That side must be open too, so the
    list then goes into the next cell and comes back.
    """
    if (run := best_run(maze, **costs)) is None:
        return None
    cells, (row, col) = [maze.start], centre_of(maze.start)
    for _, half_steps, (_, heading) in run:
        down, across = HALF_STEPS[heading]
        for _ in range(half_steps):
            row, col = row + down, col + across
            # A centre touches one cell, and the middle of a side touches two.
            touched = {((row - 1) // 2, (col - 1) // 2), (row // 2, col // 2)}
            if cells[-1] not in touched:  # The run did not cross the last side that it touched.
                cells.append(cells[-2])
            cells += touched - {cells[-1]}
    return cells if cells[-1] in maze.goals else [*cells, cells[-2]]
