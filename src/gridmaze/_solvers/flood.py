"""Flood fill, as micromice do it."""

from collections.abc import Collection
from heapq import heappop, heappush

from .._geometry import Cell, Heading
from .._maze import Maze
from .._moves import Outcome
from .._run import Run
from .._walker import Walker
from .common import Walk, beyond, heading_to, launch, open_ways, steps_to


def flood_fill(maze_or_walker: Maze | Walker, *, max_moves: int | None = None) -> Run:
    """Walk downhill on distances to the goals, taking every wall not yet sensed to be absent.

    Knows the maze's size, its goals and the walls that it has sensed. Always finds a way if there
    is one. Follow it with a fast second run over `run.explored`.

    >>> from gridmaze import a_star
    >>> first = flood_fill(Maze(["S..#.", ".#.#G", "....."])).finish()
    >>> a_star(first.explored, turn_cost=1).finish().steps
    7
    """
    return launch("flood_fill", maze_or_walker, _flood_fill, max_moves)


def _flood_fill(walker: Walker) -> Walk:
    chart = Chart(walker.maze.shape, walker.maze.goals)
    while True:
        here = walker.position
        chart.sense(here, [beyond(here, heading) for heading in open_ways(walker)])
        ahead = chart.downhill_from(here)
        if ahead is None:
            return Outcome.UNREACHABLE
        yield from walker.moves_toward(heading_to(here, ahead))


class Chart:
    """What the mouse believes: the walls it has sensed, and each cell's distance from a goal.

    A new wall can only raise distances, so the old ones are never too high. They are repaired only
    when a wall cuts the mouse's way down, and only as far as it takes to find the new way.
    """

    def __init__(self, shape: tuple[int, int], goals: Collection[Cell]) -> None:
        self.rows, self.cols = shape
        self.goals, self.unwalled = goals, steps_to(goals)
        self.ways: dict[Cell, list[Cell]] = {}
        self.distance: dict[Cell, int] = {}
        # The way down, from a goal up to the mouse, and each cell's place in it.
        self.way: list[Cell] = []
        self.place: dict[Cell, int] = {}

    def neighbors(self, cell: Cell) -> list[Cell]:
        if cell not in self.ways:
            around = (beyond(cell, heading) for heading in Heading)
            self.ways[cell] = [n for n in around if 0 <= n[0] < self.rows and 0 <= n[1] < self.cols]
        return self.ways[cell]

    def sense(self, here: Cell, reachable: list[Cell]) -> None:
        for walled_off in set(self.neighbors(here)).difference(reachable):
            self.neighbors(walled_off).remove(here)
        self.ways[here] = reachable

    def downhill_from(self, here: Cell) -> Cell | None:
        """The next cell on a shortest way to a goal; None if the sensed walls leave no way."""
        self.cut(len(self.way) - 1)
        if not (self.way and self.way[-1] in self.ways[here]) and not self.repair(here):
            return None
        return self.way[-1]

    def cut(self, length: int) -> None:
        while self.way and len(self.way) > length:
            del self.place[self.way.pop()]

    def repair(self, here: Cell) -> bool:
        """Flood from the mouse, lowest total first, until a goal or the old way down is met."""
        steps, came_from = {here: 0}, {here: here}
        frontier, flooded = [(0, 0, here)], []
        while frontier:
            total, back, cell = heappop(frontier)
            if -back > steps[cell]:
                continue
            if cell in self.place or cell in self.goals:
                break
            flooded.append(cell)
            further = 1 - back
            for neighbor in self.neighbors(cell):
                if neighbor not in steps or further < steps[neighbor]:
                    steps[neighbor], came_from[neighbor] = further, cell
                    left = self.distance.get(neighbor) or self.unwalled(neighbor)
                    heappush(frontier, (further + left, -further, neighbor))
        else:
            return False
        # No cell can be nearer a goal than this, or the mouse would have a shorter way through it.
        self.distance.update((each, total - steps[each]) for each in flooded)
        self.cut(self.place.get(cell, 0))
        while cell != here:
            self.place[cell] = len(self.way)
            self.way.append(cell)
            cell = came_from[cell]
        return True
