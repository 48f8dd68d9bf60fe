"""Flood fill, as micromice do it.

Pour water in at the goals. Give each cell the number of steps that the water takes to reach it,
through every side that is not known to be a wall. Step to a neighbour with a lower number. When a
new wall is found, flood again.

`Flood` is that flood in full, and is what the notes and pictures show. The solver uses
`IncrementalFlood`, which gives the same steps but floods again only where it must.
"""

from collections import defaultdict, deque
from collections.abc import Collection, Iterable

from .._explorer.explorer import Explorer
from .._geometry import HEADINGS, OPPOSITE, Cell, Heading, gaps_to_box
from .._grid import WAYS, Grid, offsets_by_exits, open_grid
from .._maze import Maze
from .._moves import Outcome
from .._replay.sensed_walls import LIKELY_EXITS, UNKNOWN_SIDES, SensedWalls
from .._run.driver import RunRules
from .._run.run import Run
from .._walker import Walker
from .support.launching import Walk, launch, open_headings


def flood_fill(maze_or_walker: Maze | Walker, *, max_moves: int | None = None) -> Run:
    """Step to the neighbour that is nearest a goal, assuming that no unseen wall exists.

    It knows the maze's size, its goals and the walls that it has sensed. It always finds a way if
    there is one. Its notes hold each cell's steps to a goal, as `estimate`. To find the best
    route, use `explore`.

    >>> run = flood_fill(Maze(["S#G", "..."]))
    >>> run.notes.estimate[0, 0], run.advance().notes.estimate[0, 0], run.finish().steps
    (2.0, 4.0, 4)
    """
    rules = RunRules("flood_fill", first_estimator=Flood)
    return launch(rules, maze_or_walker, _flood_fill, max_moves, replans=True)


def _flood_fill(walker: Walker) -> Walk:
    walker._announcer.use_estimator(Flood)
    # A plain Walker's maze is the real one, and flood fill must not read its walls.
    grid = walker.maze._grid
    believed = grid if isinstance(walker, Explorer) else open_grid(grid.rows, grid.cols)
    flood = IncrementalFlood(believed, grid.goals)
    while True:
        flood.sense(walker.position, open_headings(walker))
        heading = flood.downhill_from(walker.position)
        if heading is None:
            return Outcome.UNREACHABLE
        yield from walker.moves_toward(heading)


class Flood:
    """The numbers of flood fill, worked out while its run is played back."""

    name = "flood"

    def __init__(self, grid: Grid, explorers_walls: SensedWalls | None) -> None:
        self.walls = explorers_walls or SensedWalls(grid.rows, grid.cols)
        self._grid, self._senses_for_itself = grid, explorers_walls is None
        self._version, self._steps = -1, dict[int, float]()

    def before_move(self, at: int) -> None:
        """On a plain Walker, flood fill has sensed every cell from which it makes a move."""
        if self._senses_for_itself:
            for way in WAYS[UNKNOWN_SIDES[self.walls.sides[at]]]:
                self.walls.learn(at, way, is_wall=way not in WAYS[self._grid.open_sides[at]])

    def estimates(self) -> dict[int, float]:
        if self._version != self.walls.version:
            self._steps, self._version = self._flood(), self.walls.version
        return self._steps

    def _flood(self) -> dict[int, float]:
        grid, exits = self._grid, self.walls.sides.translate(LIKELY_EXITS)
        offsets = offsets_by_exits(grid.stride)
        steps = dict.fromkeys(sorted(map(grid.index, grid.goals)), 0.0)
        frontier = deque(steps)
        while frontier:
            cell = frontier.popleft()
            for offset in offsets[exits[cell]]:
                if (neighbor := cell + offset) not in steps:
                    steps[neighbor] = steps[cell] + 1
                    frontier.append(neighbor)
        return steps


class IncrementalFlood:
    """What a mouse believes: the walls it has sensed, and each cell's distance from a goal.

    A new wall can only raise distances, so the old ones are never too high. They are repaired only
    when a wall blocks the mouse's planned route, and only until a new route is found. Each step is
    one that a flood of the whole grid could also have chosen.
    """

    def __init__(self, grid: Grid, goals: Collection[Cell]) -> None:
        self.grid, rows, cols = grid, grid.rows, grid.cols
        self.exits = bytearray(grid.open_sides)
        self.offsets = offsets_by_exits(grid.stride)
        self.goals = set(map(grid.index, goals))
        # Until it is repaired, a distance is that to the box around the goals.
        down, across = gaps_to_box(goals)
        self.down, self.across = [down[r] for r in range(rows)], [across[c] for c in range(cols)]
        self.distance: dict[int, int] = {}
        # The planned route, from a goal back to the cell ahead of the mouse. It is used as a stack.
        self.route: dict[int, None] = {}

    def sense(self, cell: Cell, headings: Iterable[Heading]) -> None:
        here = self.grid.index(cell)
        walls = self.exits[here] & ~sum(1 << heading._direction for heading in headings)
        self.exits[here] ^= walls
        for side in WAYS[walls]:
            self.exits[here + self.grid.offsets[side]] ^= 1 << OPPOSITE[side]

    def downhill_from(self, cell: Cell) -> Heading | None:
        """The first step of a shortest route to a goal, which the mouse must then take."""
        here = self.grid.index(cell)
        is_open = self.route and next(reversed(self.route)) - here in self.offsets[self.exits[here]]
        if not is_open and not self._repair(here):
            return None
        return HEADINGS[self.grid.offsets.index(self.route.popitem()[0] - here)]

    def _repair(self, here: int) -> bool:
        """Search by A* from the mouse to a goal, or to the old route, whose distances are exact."""
        exits, offsets, distance, route = self.exits, self.offsets, self.distance, self.route
        down, across, stride, goals = self.down, self.across, self.grid.stride, self.goals
        steps, came_from = {here: 0}, {here: here}
        flooded: set[int] = set()
        by_total = defaultdict(list, {0: [here]})
        while by_total:
            waiting = by_total[total := min(by_total)]
            while waiting:
                if (cell := waiting.pop()) in flooded:
                    continue
                if cell in route or cell in goals:
                    # If one of these were nearer a goal, a shorter route would lead through it.
                    distance.update({each: total - steps[each] for each in flooded})
                    while cell in route:
                        route.popitem()
                    while cell != here:
                        route[cell] = None
                        cell = came_from[cell]
                    return True
                flooded.add(cell)
                further = steps[cell] + 1
                for offset in offsets[exits[cell]]:
                    if (other := cell + offset) not in steps or further < steps[other]:
                        steps[other], came_from[other] = further, cell
                        left = distance.get(other) or down[other // stride] + across[other % stride]
                        by_total[further + left].append(other)
                        if other in route and further + left == total:
                            break  # No cell can be better, so this one must be taken next.
            del by_total[total]
        return False
