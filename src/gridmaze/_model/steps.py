"""Where a step leads. The walker, the solvers and the general search all ask here.

A step normally leads to the cell next door, unless a wall is in the way. A link replaces that rule
for one side of one cell. A grid without links is called plain. In a plain grid every step can be
taken back, and the tuned kernels rely on that.

`Steps` holds the four steps that a walker can take. `StepRules` adds the options of routes and
fields: diagonal steps, and cells to avoid.
"""

from collections.abc import Collection, Iterable
from itertools import pairwise
from numbers import Number
from reprlib import repr as brief
from typing import Any, Literal, NamedTuple, TypeAlias

from .._errors import MazeError
from .._geometry import OPPOSITE
from .._grid import (
    OPEN,
    WAYS,
    Grid,
    Side,
    bitwise_or,
    open_grid,
    shifted,
    side_between,
)
from .edits import with_solid

# A diagonal step has two ways round its corner. True needs both to be open, "cut" needs one, and
# "squeeze" needs one that crosses no thin wall, even if the cell at the corner is solid.
Diagonal: TypeAlias = bool | Literal["cut", "squeeze"]

# The direction of a step, and the index of the cell at its other end.
Step: TypeAlias = tuple[int, int]

# The `usual_exits` and the `exceptions` of some StepRules.
NeighborTable: TypeAlias = tuple[bytes, set[int]]


def is_plain(grid: Grid) -> bool:
    """Whether every step leads to the cell next door, and can be taken back."""
    return not grid.links


def refuse_links(grid: Grid, name: str, advice: str) -> None:
    """Raise an error if the grid has links. This is for functions that would ignore them."""
    if not is_plain(grid):
        raise MazeError(
            f"{name} cannot take a maze with links; {advice}, "
            "or remove the links with with_links(None)"
        )


def steps_of(grid: Grid) -> "Steps":
    """The steps of a grid. They are worked out once, and kept with the grid."""
    kept = grid.__dict__
    steps: Steps = kept.get("steps") or kept.setdefault("steps", Steps(grid))
    return steps


class Steps:
    """The steps north, east, south and west from every cell of one grid.

    `exits` has a byte for each cell, in which bit d is set if a step in direction d is possible.
    `links` holds only the links that can be taken, which are those between two open cells.
    `linked_cells` holds every cell that has a linked side, even if that side is shut.
    """

    def __init__(self, grid: Grid) -> None:
        self.offsets, self.stride, self.exits = grid.offsets, grid.stride, grid.open_sides
        self.links: dict[Side, int] = {}
        self.exits_by_diagonal: dict[Diagonal, bytes] = {}  # `StepRules` keeps its tables here.
        self.neighbor_tables: dict[Diagonal, NeighborTable] = {}  # `neighbors_of` keeps these two.
        self.calls_without_a_table = 0
        self._links_into: dict[int, list[Step]] = {}
        self.linked_cells: set[int] = set()
        if not is_plain(grid):
            self._add_links(grid)

    def _add_links(self, grid: Grid) -> None:
        exits = bytearray(self.exits)
        for (source, direction), target in grid.links.items():
            self.linked_cells.add(source)
            exits[source] &= ~(1 << direction)
            if target is not None and grid.cells[source] & grid.cells[target] & OPEN:
                exits[source] |= 1 << direction
                self.links[source, direction] = target
                self._links_into.setdefault(target, []).append((direction, source))
        self.exits = bytes(exits)

    def target(self, at: int, direction: int) -> int:
        """Where a step leads, provided that `exits` allows it."""
        if self.links and (at, direction) in self.links:
            return self.links[at, direction]
        return at + self.offsets[direction]

    def successors(self, at: int) -> list[Step]:
        """The direction and the target of each step out of a cell, clockwise from north."""
        return [(direction, self.target(at, direction)) for direction in WAYS[self.exits[at]]]

    def predecessors(self, at: int) -> list[Step]:
        """The direction and the source of each step into a cell."""
        found = []
        for direction in OPPOSITE[:4]:
            source = at - self.offsets[direction]
            if self.exits[source] >> direction & 1 and (source, direction) not in self.links:
                found.append((direction, source))
        return found + self._links_into.get(at, [])

    def exits_next_door(self) -> bytearray:
        """As `exits`, without the steps that are links."""
        exits = bytearray(self.exits)
        for source, direction in self.links:
            exits[source] &= ~(1 << direction)
        return exits

    def can_all_be_taken_back(self) -> bool:
        """Whether, after any step, one more step leads back to the cell that it left."""
        for source in self.linked_cells:
            before = {other for _, other in self.predecessors(source)}
            if before != {other for _, other in self.successors(source)}:
                return False
        return True


def as_diagonal(value: Any) -> Diagonal:
    if isinstance(value, bool):
        return value
    if isinstance(value, str):
        if value in ("cut", "squeeze"):
            return "cut" if value == "cut" else "squeeze"
    elif value is None or isinstance(value, Number) or getattr(value, "shape", None) == ():
        if str(value) in ("None", "False", "True", "0", "1"):  # NumPy's print in these ways too.
            return bool(value)
        raise MazeError(
            f"diagonal={brief(value)} does not set a cost; pass diagonal=True, and give a route or "
            "a field the cost as diagonal_cost="
        )
    raise MazeError(f"unknown diagonal {brief(value)}; pass False, True, 'cut' or 'squeeze'")


class StepRules(NamedTuple):
    """The steps that a route may take. A route may begin or end on a cell in `avoid`."""

    grid: Grid
    diagonal: Diagonal = False
    avoid: frozenset[int] = frozenset()
    diagonal_cost: float = 2**0.5  # A diagonal step costs so many times as much as a straight one.

    def successors(self, at: int) -> list[Step]:
        """As `Steps.successors`, followed by the diagonal steps."""
        found, offsets = steps_of(self.grid).successors(at), self.grid.offsets
        for direction in range(4, 8) if self.diagonal else ():
            if self._allows_diagonal(at, direction):
                found.append((direction, at + offsets[direction]))
        return found

    def predecessors(self, at: int) -> list[Step]:
        """As `Steps.predecessors`, followed by the diagonal steps."""
        found, offsets = steps_of(self.grid).predecessors(at), self.grid.offsets
        for direction in range(4, 8) if self.diagonal else ():
            if self._allows_diagonal(source := at - offsets[direction], direction):
                found.append((direction, source))
        return found

    def _allows_diagonal(self, at: int, direction: int) -> bool:
        cells = self.grid.cells
        if not (cells[at] & OPEN and cells[at + self.grid.offsets[direction]] & OPEN):
            return False
        one, other = direction - 4, (direction - 3) % 4
        ways_round = self._is_way_round(at, one, other), self._is_way_round(at, other, one)
        return all(ways_round) if self.diagonal is True else any(ways_round)

    def _is_way_round(self, at: int, first: int, second: int) -> bool:
        """Whether one can go round a corner by a step in each of two directions."""
        corner = at + self.grid.offsets[first]
        is_open = self.grid.cells[corner] & OPEN and corner not in self.avoid
        return (
            bool(is_open or self.diagonal == "squeeze")
            and self._is_clear(at, first)
            and self._is_clear(corner, second)
        )

    def _is_clear(self, at: int, direction: int) -> bool:
        """Whether a side has neither a thin wall nor a link."""
        holder, wall = side_between(at, at + self.grid.offsets[direction])
        return not self.grid.cells[holder] & wall and (at, direction) not in self.grid.links

    def directions(self, cells: Iterable[int]) -> bytes:
        """The direction of the cheapest step from each cell of a route to the next."""
        # In a grid of one column, two directions have the same offset. `index` finds the first.
        direction_of = self.grid.offsets.index
        linked = () if is_plain(self.grid) else steps_of(self.grid).linked_cells
        return bytes(
            next(direction for direction, target in self.successors(at) if target == there)
            if at in linked
            else direction_of(there - at)
            for at, there in pairwise(cells)
        )

    def blocked(self, keep: Collection[int] = ()) -> Grid:
        """The grid in which the cells to avoid are solid, except for those in `keep`."""
        return with_solid(self.grid, self.avoid.difference(keep)) if self.avoid else self.grid

    def usual_exits(self) -> bytes:
        """A byte for each cell, with bit d set if it has a step in direction d, both out and back.

        This is a quick form of `successors` and `predecessors` that leaves out the cells to avoid.
        It is right for every cell that is not one of the `exceptions`.
        """
        grid = self.blocked()
        if not self.diagonal:
            return grid.open_sides
        kept = steps_of(grid).exits_by_diagonal
        if self.diagonal not in kept:
            kept[self.diagonal] = _with_diagonals(grid, self.diagonal)
        return kept[self.diagonal]

    def exceptions(self, ends: Collection[int] = ()) -> set[int]:
        """The cells at or beside a link, or at or beside an end that is a cell to avoid."""
        if is_plain(self.grid) and not self.avoid:
            return set()
        centres = {source for source, _ in self.grid.links} | self.avoid.intersection(ends)
        offsets = (0, *self.grid.offsets[: 8 if self.diagonal else 4])
        targets = {target for target in self.grid.links.values() if target is not None}
        return targets | {centre + offset for centre in centres for offset in offsets}


def _with_diagonals(grid: Grid, rule: Diagonal) -> bytes:
    """The exits in all eight directions. For speed, each cell is one byte of a big integer."""
    size = len(grid.cells)
    exits = clear_sides = int.from_bytes(grid.open_sides)
    is_open = int.from_bytes(grid.cells) & int.from_bytes(b"\1" * size)
    if rule == "squeeze":  # Only thin walls count, so take the sides as if no cell were solid.
        cells = bitwise_or(grid.cells, open_grid(grid.rows, grid.cols).cells)
        clear_sides = int.from_bytes(Grid(grid.rows, grid.cols, cells).open_sides)
        del cells
    for one in range(4):
        other, offset = (one + 1) % 4, 8 * grid.offsets[4 + one]
        there = shifted(clear_sides, offset)
        first = clear_sides >> one & there >> OPPOSITE[other]
        second = clear_sides >> other & there >> OPPOSITE[one]
        allowed = first & second if rule is True else first | second
        del there, first, second
        exits |= (allowed & is_open & shifted(is_open, offset)) << 4 + one
    return exits.to_bytes(size)
