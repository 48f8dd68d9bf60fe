"""Flood fill's distances, repaired locally as walls turn up."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from .._geometry import HEADINGS, Cell, Heading
from .._grid import Grid, pad


class Chart:
    """What a mouse believes: the walls it has sensed, and each cell's distance from a goal.

    A new wall can only raise distances, so the old ones are never too high. They are repaired only
    when a wall cuts the mouse's way down, and only as far as it takes to find the new way. The
    mouse steps exactly where a flood of the whole grid could send it.
    """

    def __init__(self, shape: tuple[int, int], goals: Collection[Cell]) -> None:
        rows, cols = shape
        self.grid = grid = Grid(rows, cols, pad([b"\1" * cols] * rows, cols))
        self.exits = bytearray(grid.exits)
        self.offsets = [[grid.offsets[d] for d in range(4) if m >> d & 1] for m in range(16)]
        self.goals = set(map(grid.index, goals))
        # Until it is repaired, a distance is that to the box around the goals.
        (top, bottom), (left, right) = ((min(axis), max(axis)) for axis in zip(*goals, strict=True))
        self.down = [max(top - row, 0, row - bottom) for row in range(rows)]
        self.across = [max(left - col, 0, col - right) for col in range(cols)]
        self.distance: dict[int, int] = {}
        # The way down, from a goal to the cell ahead of the mouse: a stack that knows its members.
        self.way: dict[int, None] = {}

    def sense(self, cell: Cell, open_ways: Iterable[Heading]) -> None:
        here = self.grid.index(cell)
        walls = self.exits[here] & ~sum(1 << HEADINGS.index(heading) for heading in open_ways)
        self.exits[here] ^= walls
        for side in range(4):
            if walls >> side & 1:
                self.exits[here + self.grid.offsets[side]] ^= 1 << (side ^ 2)

    def downhill_from(self, cell: Cell) -> Heading | None:
        """The first step of a shortest way to a goal, which the mouse must then take."""
        here = self.grid.index(cell)
        is_whole = self.way and next(reversed(self.way)) - here in self.offsets[self.exits[here]]
        if not is_whole and not self._repair(here):
            return None
        return HEADINGS[self.grid.offsets.index(self.way.popitem()[0] - here)]

    def _repair(self, here: int) -> bool:
        """A* from the mouse, until a goal or the old way down, whose distances are exact."""
        exits, offsets, distance, way = self.exits, self.offsets, self.distance, self.way
        down, across, stride, goals = self.down, self.across, self.grid.stride, self.goals
        steps, came_from = {here: 0}, {here: here}
        flooded: set[int] = set()
        by_total = defaultdict(list, {0: [here]})
        while by_total:
            waiting = by_total[total := min(by_total)]
            while waiting:
                if (cell := waiting.pop()) in flooded:
                    continue
                if cell in way or cell in goals:
                    # Were any of these nearer a goal, there would be a shorter way through it.
                    distance.update({each: total - steps[each] for each in flooded})
                    while cell in way:
                        way.popitem()
                    while cell != here:
                        way[cell] = None
                        cell = came_from[cell]
                    return True
                flooded.add(cell)
                further = steps[cell] + 1
                for offset in offsets[exits[cell]]:
                    if (other := cell + offset) not in steps or further < steps[other]:
                        steps[other], came_from[other] = further, cell
                        left = distance.get(other) or down[other // stride] + across[other % stride]
                        by_total[further + left].append(other)
                        if other in way and further + left == total:
                            break  # Nothing can beat it, so leave it on top.
            del by_total[total]
        return False
