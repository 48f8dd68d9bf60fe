"""One field: the choice of kernel, the cells to avoid, and the way down."""

from array import array
from collections.abc import Collection, Iterator, Sequence
from itertools import compress
from math import inf, isfinite

from ..._grid import OPEN, Grid
from ..._steps import StepRules
from ..directions import LENGTHS, Directions
from . import by_cells

_FEWEST_FOR_BITS = 1500  # In fewer cells, laying them out takes longer than it saves.


class Field:
    """The least cost from the nearest of the `ends` to each cell or, if `toward`, the other way.

    With `until`, only the values on the way from that cell are sure to be there.
    """

    def __init__(
        self,
        ground: StepRules,
        ends: frozenset[int],
        toward: bool,
        limit: float = inf,
        until: int = -1,
    ) -> None:
        self.ground, self.ends, self.limit = ground, ends, limit
        self.toward = toward = toward and bool(ground.grid.costs)
        if ground.diagonal:
            self._values = by_cells.eight_ways(ground.grid, ground.moves(ends), ends, toward, limit)
        else:
            self._values = _four_ways(ground.blocked(but=ends), ends, toward, limit, until)
        self._avoided = ground.avoid - ends

    def __getitem__(self, at: int) -> float:
        """Infinite off the field."""
        if at in self._avoided:  # The kernels never enter it, but a way may end there.
            is_open = self.ground.grid.cells[at] & OPEN
            value = min(self._offers(at), default=(inf,))[0] if is_open else inf
        else:
            value = self._values[at]
        return value if value <= self.limit else inf

    def values(self) -> "array[float]":
        """The value of every cell."""
        values = array("d", self._values)
        for at in self._avoided:
            values[at] = self[at]
        return (
            values
            if self.limit == inf
            else array("d", (v if v <= self.limit else inf for v in values))
        )

    def _offers(self, at: int) -> Iterator[tuple[float, float, int]]:
        """For each neighbour: the cell's value by way of it, its own value, and its direction."""
        grid = self.ground.grid
        for way in self.ground.ways(at):
            there = at + grid.offsets[way]
            price = grid.costs[there if self.toward else at] if grid.costs else 1.0
            yield (value := self._values[there]) + LENGTHS[way] * price, value, way

    def downhill(self, at: int) -> int | None:
        """The direction of the first step of a cheapest way from a cell on the field to an end."""
        if at in self.ends:
            return None
        level, offsets = self[at], self.ground.grid.offsets
        # Beside huge costs, small ones vanish in rounding. Cross such a plateau by fewest steps.
        first_step: dict[int, int | None] = {at: None}
        for here in (queue := [at]):
            for total, value, way in sorted(self._offers(here)):
                there, first = here + offsets[way], first_step[here]
                if total <= level and there not in first_step:
                    first_step[there] = way if first is None else first
                    if value < level:
                        return first_step[there]
                    queue.append(there)
        return None

    def way_down(self, at: int) -> Directions | None:
        """A whole way to an end, on a four-way field that is `toward` them, with none to avoid."""
        grid, values, steps = self.ground.grid, self._values, bytearray()
        if (level := values[at]) == inf:
            return None
        while (way := self.downhill(at)) is not None:
            offset = grid.offsets[way]
            at, level = at + offset, values[at + offset]
            steps.append(way)
            # Straight on, for as long as that is a cheapest way, takes one look-up a step.
            while grid.costs and not grid.thin and (value := values[at + offset]) < level:
                if value + grid.costs[at + offset] != level:
                    break
                at, level = at + offset, value
                steps.append(way)
        return bytes(steps)


def on_field(values: Sequence[float]) -> Iterator[int]:
    """The cells that have a value, in reading order."""
    return compress(range(len(values)), map(isfinite, values))


def _four_ways(
    grid: Grid, ends: Collection[int], toward: bool, limit: float, until: int
) -> Sequence[float]:
    if not grid.thin:
        if len(grid.cells) >= _FEWEST_FOR_BITS and grid.has_open_ground:
            from . import by_bits

            if values := by_bits.spread(grid, ends, toward, limit, until):
                return values
        if not grid.costs:
            return by_cells.rings(grid, ends, limit)
    return by_cells.four_ways(grid, ends, toward, limit, until)
