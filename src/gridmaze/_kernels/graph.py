"""The steps that `StepRules` allows, as the tables that the general search reads."""

from collections.abc import Collection
from functools import cache, lru_cache

from .._model.steps import StepRules

_CLOCKWISE = (0, 4, 1, 5, 2, 6, 3, 7)  # The eight directions, from north.
# A diagonal step up to this length is shorter than two straight ones even after rounding, if it is
# added to a total up to this size.
_CLEARLY_UNDER_TWO, _MODERATE_TOTAL = 1.99, 2.0**40


class Graph:
    """Steps are pairs of an offset and a length. `ends` may be left even if they are avoided.

    A cell's steps are `table[exits[cell]]`, unless it is one of the `exceptions`. A search may
    leave out the steps to neighbours that the cell before it can reach at least as cheaply:
    `worth_trying[offset][exits]` has the exits that are left after a step by that offset.
    """

    def __init__(
        self,
        rules: StepRules,
        diagonal_length: float,
        ends: Collection[int] = (),
        *,
        may_enter_ends: bool = True,
        largest_total: float = 0.0,
    ) -> None:
        grid = rules.grid
        self.rules, self.diagonal_length = rules, diagonal_length
        self._closed = rules.avoid.difference(ends) if may_enter_ends else rules.avoid
        self.exits, self.exceptions = rules.usual_exits(), rules.exceptions(ends)
        is_shorter = diagonal_length <= _CLEARLY_UNDER_TWO and largest_total <= _MODERATE_TOTAL
        is_regular = is_shorter and not grid.costs
        self.table, self.worth_trying = _tables(
            grid.offsets[: 8 if rules.diagonal else 4], diagonal_length, grid.thin, is_regular
        )

    def exceptional_steps(self, cell: int, backward: bool) -> list[tuple[int, float]]:
        steps = self.rules.predecessors(cell) if backward else self.rules.successors(cell)
        return [
            (other - cell, 1.0 if direction < 4 else self.diagonal_length)
            for direction, other in steps
            if other not in self._closed
        ]


@lru_cache(maxsize=16)
def _tables(
    offsets: tuple[int, ...], diagonal_length: float, is_thin: bool, is_regular: bool
) -> tuple[list[list[tuple[int, float]]], dict[int, bytes]]:
    table: list[list[tuple[int, float]]] = [[]]
    worth_trying = {0: bytes(range(256))}
    for direction, offset in enumerate(offsets):
        step = offset, 1.0 if direction < 4 else diagonal_length
        table += [[*steps, step] for steps in table]
        # In a grid of one column two directions have the same offset. The first one is meant.
        worth_trying.setdefault(offset, _worth_trying(direction, not is_thin, is_regular))
    return table, worth_trying


@cache
def _worth_trying(arrival: int, is_tiles: bool, is_regular: bool) -> bytes:
    """For each value of a cell's exits, those that are left after a step in one direction.

    Steps are regular if all cells cost the same, and a diagonal step beats two straight ones. If
    those tied, each could be left out in favour of the other.
    """

    def turned(eighths: int) -> int:
        """The bit of the direction that is so many eighths of a turn clockwise from `arrival`."""
        return 1 << _CLOCKWISE[(_CLOCKWISE.index(arrival) + eighths) % 8]

    # On tiles, the cell before this one has a straight step to the two cells beside the way back.
    useless = turned(4) | (turned(3) | turned(-3) if is_tiles else 0)
    rules = []  # If all of the first exits are open, the second ones are useless.
    for side in (1, -1) if is_tiles and is_regular else ():
        if arrival < 4:  # It is no longer to take the diagonal step first, from the cell before.
            rules.append((turned(3 * side) | turned(2 * side), turned(2 * side) | turned(side)))
        else:  # Two straight steps from the cell before are shorter than two diagonal ones.
            rules.append((turned(3 * side), turned(2 * side)))
    return bytes(
        exits & ~useless & ~sum(dropped for needed, dropped in rules if exits & needed == needed)
        for exits in range(256)
    )
