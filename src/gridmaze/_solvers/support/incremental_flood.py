"""Flood fill's distances, repaired only where a new wall makes that necessary."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from ..._geometry import HEADINGS, OPPOSITE, Cell, Heading, gaps_to_box
from ..._grid import WAYS, Grid, offsets_by_exits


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
