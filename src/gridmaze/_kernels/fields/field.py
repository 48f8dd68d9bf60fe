"""A field as its users read it: the values that a kernel found, and the way down them."""

from array import array
from collections.abc import Iterator, Sequence
from itertools import compress
from math import inf, isfinite
from typing import NamedTuple, Protocol, Self

from ..._grid import OPEN, Grid
from ..._model.steps import StepRules
from ..directions import Directions


class LostCostError(Exception):
    """A total is so large that adding a cell's cost does not change it.

    Neighbours then have equal values, so the values alone do not show which way leads to an end.
    """


class Values(Protocol):
    """What a kernel returns: a value for each cell, which is infinite if it was not reached."""

    def __getitem__(self, index: int, /) -> float: ...
    def __iter__(self) -> Iterator[float]: ...


class Limit(NamedTuple):
    """A caller's `max_cost`, and the highest total that counts as equal to it.

    Kernels add up the same costs in different orders, so their totals differ by rounding. Routes
    and fields agree at the limit because they all allow for that in the same way.
    """

    max_cost: float
    with_rounding: float
    longest_way: float = inf  # No way that is within the limit costs more than this.

    @classmethod
    def of(cls, max_cost: float, grid: Grid) -> Self:
        # A route has fewer steps than the grid has bytes. Each addition is off by 2**-53 at most.
        with_rounding = max_cost * (1 + len(grid.cells) * 2**-53)
        return cls(max_cost, with_rounding, with_rounding)

    @classmethod
    def above(cls, lowest: float, max_cost: float, grid: Grid) -> Self:
        """The limit for a field whose ends have initial values, of which this is the `lowest`."""
        rounding = max(abs(lowest), abs(max_cost)) * (len(grid.cells) * 2**-53)
        # One huge initial value must not let the ordinary values go far over the limit.
        return cls(max_cost, max_cost + min(rounding, 1e-9), max_cost - lowest + rounding)

    def apply(self, total: float) -> float:
        """A total as the caller sees it. It is `max_cost` at most, or infinite if it is over."""
        return min(total, self.max_cost) if total <= self.with_rounding else inf


NO_LIMIT = Limit(inf, inf)


class Field(NamedTuple):
    rules: StepRules
    ends: frozenset[int]
    toward: bool
    limit: Limit
    found: Values
    # The general search also gives, for each cell, the offset from its neighbour nearer the ends.
    arrivals: Sequence[int] | None = None

    def value(self, at: int) -> float:
        """The value of a cell. It is infinite if the cell is not on the field."""
        value = self.found[at]
        # A kernel never enters a cell to avoid, but a route may begin or end there.
        if at in self.rules.avoid and self.rules.grid.cells[at] & OPEN:
            value = min(value, self._best_step(at)[0])
        return value if value <= self.limit.max_cost else self.limit.apply(value)

    def values(self) -> "array[float]":
        """The value of every cell."""
        values, (most, highest, _) = array("d", self.found), self.limit
        for at in self.rules.avoid:
            values[at] = self.value(at)
        if most == inf:
            return values
        return array("d", (inf if v > highest else most if v > most else v for v in values))

    def downhill(self, at: int) -> int | None:
        """For a cell on the field, the next cell on a cheapest way between it and an end.

        It is None for an end, unless the way to another end gives less than its initial value.
        """
        if at in self.rules.avoid:
            total, _, _, other = self._best_step(at)
            return other if total < self.found[at] else None
        if self.arrivals:
            return at - offset if (offset := self.arrivals[at]) else None
        return None if at in self.ends else self._best_step(at)[3]

    def _best_step(self, at: int) -> tuple[float, float, int, int]:
        """A cell's value through its best neighbour; that one's value, direction and index."""
        rules, costs = self.rules, self.rules.grid.costs
        least, best = inf, (inf, inf, 0, 0)
        for direction, other in rules.successors(at) if self.toward else rules.predecessors(at):
            value, cost = self.found[other], costs[other if self.toward else at] if costs else 1.0
            total = value + (cost if direction < 4 else rules.diagonal_cost * cost)
            if total < least or (total == least and value < best[1]):
                least, best = total, (total, value, direction, other)
        return best

    def route_from(self, at: int) -> Directions | None:
        """The route to an end, on a tuned kernel's field that has costs and is `toward` them."""
        grid, found, steps = self.rules.grid, self.found, bytearray()
        if found[at] == inf:
            return None
        while at not in self.ends:
            _, value, direction, at = self._best_step(at)
            steps.append(direction)
            # Going straight on, for as long as that is a cheapest way, reads only one value a step.
            while grid.costs and grid.open_sides[at] >> direction & 1:
                ahead = at + grid.offsets[direction]
                if (lower := found[ahead]) >= value or lower + grid.costs[ahead] != value:
                    break
                at, value = ahead, lower
                steps.append(direction)
        return bytes(steps)


def on_field(values: Sequence[float]) -> Iterator[int]:
    """The cells that have a value, in reading order."""
    return compress(range(len(values)), map(isfinite, values))
