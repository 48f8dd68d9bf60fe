"""How the maze changed during a history. Only the differences are kept."""

from array import array
from bisect import bisect_left
from collections.abc import Iterator
from struct import Struct
from typing import TypeAlias

from .._grid import Grid, differences

# One difference is its kind, a place and a value.
_PACKING = Struct("<BId")
Difference: TypeAlias = tuple[int, int, float]

_CELL = 0  # The value is the cell's new byte.
_COST = 1  # The value is the cell's new cost.
_START = 2  # The value is 1 if the cell has become the start, and 0 if it no longer is.
_GOAL = 3  # The same, for a goal.
_LINK = 4  # The place is 4 * index + direction. The value is the target, _SHUT or _REMOVED.
_IS_THIN = 5  # The value says whether it is a thin-wall maze.
_HAS_COSTS = 6  # The value says whether it has costs.
_SHUT, _REMOVED = -1, -2


class MazeChanges:
    """The differences in order, and for each of them the number of moves made before it."""

    def __init__(self) -> None:
        self._packed, self._moves_before = bytearray(), array("I")

    def __len__(self) -> int:
        return len(self._moves_before)

    def add(self, moves_before: int, old: Grid, new: Grid) -> None:
        """Keep the differences between two grids of the same shape."""
        packed = b"".join(_PACKING.pack(*difference) for difference in _compare(old, new))
        moves = array("I", [moves_before]) * (len(packed) // _PACKING.size)
        self._packed += packed
        self._moves_before += moves

    def count_before(self, move: int) -> int:
        """How many of the differences were there when so many moves had just been made."""
        return bisect_left(self._moves_before, move)

    def before(self, move: int) -> "MazeChanges":
        cut, count = MazeChanges(), self.count_before(move)
        cut._packed = self._packed[: count * _PACKING.size]
        cut._moves_before = self._moves_before[:count]
        return cut

    def _read(self, first: int, stop: int) -> Iterator[Difference]:
        return _PACKING.iter_unpack(self._packed[first * _PACKING.size : stop * _PACKING.size])

    def ever_thin(self) -> bool:
        """Whether any of the new mazes is a thin-wall maze."""
        return any(kind == _IS_THIN and value for kind, _, value in self._read(0, len(self)))

    def new_costs(self) -> Iterator[tuple[int, int, float]]:
        """For each change of a cost: the moves made before it, the cell, and its new cost."""
        differences = zip(self._moves_before, self._read(0, len(self)), strict=True)
        return ((move, at, cost) for move, (kind, at, cost) in differences if kind == _COST)

    def apply(self, grid: Grid, first: int, stop: int) -> Grid:
        """The grid with the differences from number `first` up to `stop`."""
        if first == stop:
            return grid
        cells, costs = bytearray(grid.cells), _costs_of(grid)[:]
        start, goals, links = grid.start, set(grid.goals), dict(grid.links)
        flags = {}
        for kind, place, value in self._read(first, stop):
            if kind == _CELL:
                cells[place] = int(value)
            elif kind == _COST:
                costs[place] = value
            elif kind == _START:
                start = grid.cell(place) if value else None
            elif kind == _GOAL:
                (goals.add if value else goals.remove)(grid.cell(place))
            elif kind == _LINK and value == _REMOVED:
                del links[divmod(place, 4)]
            elif kind == _LINK:
                links[divmod(place, 4)] = None if value == _SHUT else int(value)
            else:
                flags[kind] = bool(value)
        return grid.replace(
            cells=bytes(cells),
            costs=costs if flags[_HAS_COSTS] else None,
            always_thin=flags[_IS_THIN],
            start=start,
            goals=frozenset(goals),
            links=dict(sorted(links.items())),
        )


def _compare(old: Grid, new: Grid) -> Iterator[Difference]:
    yield _IS_THIN, 0, new.thin
    yield _HAS_COSTS, 0, new.costs is not None
    for at in differences(old.cells, new.cells):
        yield _CELL, at, new.cells[at]
    if old.costs is not new.costs:
        costs = _costs_of(new)
        changed_bytes = differences(_costs_of(old).tobytes(), costs.tobytes())
        for at in dict.fromkeys(byte // costs.itemsize for byte in changed_bytes):
            yield _COST, at, costs[at]
    if old.start != new.start:
        yield _START, new.index(new.start or (0, 0)), new.start is not None
    for goal in old.goals ^ new.goals:
        yield _GOAL, new.index(goal), goal in new.goals
    for at, direction in old.links.keys() - new.links.keys():
        yield _LINK, 4 * at + direction, _REMOVED
    for (at, direction), target in new.links.items() - old.links.items():
        yield _LINK, 4 * at + direction, _SHUT if target is None else target


def _costs_of(grid: Grid) -> "array[float]":
    return grid.costs or array("d", [1.0]) * len(grid.cells)
