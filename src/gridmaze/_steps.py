"""Where a step leads. The walker, the record, the solvers and the general search all ask here.

A step normally leads to the cell next door, unless a wall is in the way. A link replaces that rule
for one side of one cell. A grid without links is called plain. In a plain grid every step can be
taken back, and the tuned kernels rely on that.

`Steps` holds the four steps that a walker can take. `StepRules` adds the options of routes and
fields: diagonal steps, and cells to avoid.
"""

from collections.abc import Collection
from functools import cached_property
from numbers import Real
from typing import Literal, NamedTuple, TypeAlias

from ._edits import with_solid
from ._errors import MazeError, brief
from ._geometry import DELTAS, OPPOSITE, Cell
from ._grid import OPEN, WAYS, Bytes, Grid, Side, open_grid, shifted, thin_wall

# A diagonal step has two ways round its corner. True needs both to be open, "cut" needs one, and
# "squeeze" needs one that crosses no thin wall, even if the cell at the corner is solid.
Diagonal: TypeAlias = bool | Literal["cut", "squeeze"]

# The direction of a step, and the index of the cell at its other end.
Step: TypeAlias = tuple[int, int]

_new_tuple = tuple.__new__  # This makes a Cell faster than calling Cell() does.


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
    kept = vars(grid)
    if "steps" not in kept:
        kept["steps"] = Steps(grid)
    steps: Steps = kept["steps"]
    return steps


class Steps:
    """The steps north, east, south and west from every cell of one grid.

    `exits` has a byte for each cell, in which bit d is set if a step in direction d is possible.
    `links` holds only the links that can be taken, which are those between two open cells.
    """

    def __init__(self, grid: Grid) -> None:
        self.offsets, self.stride, self.costs = grid.offsets, grid.stride, grid.costs
        self.exits = grid.open_sides
        self.links: dict[Side, int] = {}
        self._links_into: dict[int, list[Step]] = {}
        self._linked_sides = grid.links.keys()
        if not is_plain(grid):
            self._add_links(grid)

    def _add_links(self, grid: Grid) -> None:
        exits = bytearray(self.exits)
        for (source, direction), target in grid.links.items():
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

    def can_all_be_taken_back(self) -> bool:
        """Whether, after any step, one more step leads back to the cell that it left."""
        for source, _ in self._linked_sides:
            before = {other for _, other in self.predecessors(source)}
            if before != {other for _, other in self.successors(source)}:
                return False
        return True

    def neighbors(self, cell: Cell) -> list[tuple[Cell, float]]:
        """`successors` for the solvers that work with Cells: each target, and its cost."""
        row, col, costs, found = cell[0], cell[1], self.costs, []
        at = row * self.stride + col
        if self.links:
            return [self._with_cost(target) for _, target in self.successors(at)]
        for down, across, offset in self._next_door[self.exits[at]]:
            neighbor = _new_tuple(Cell, (row + down, col + across))
            found.append((neighbor, costs[at + offset] if costs else 1.0))
        return found

    def neighbors_leading_to(self, cell: Cell) -> list[tuple[Cell, float]]:
        """`predecessors` in the same form: each source, and the cost of the step from it."""
        at = cell[0] * self.stride + cell[1]
        cost = self.costs[at] if self.costs else 1.0
        return [(self._with_cost(source)[0], cost) for _, source in self.predecessors(at)]

    def _with_cost(self, at: int) -> tuple[Cell, float]:
        return _new_tuple(Cell, divmod(at, self.stride)), self.costs[at] if self.costs else 1.0

    @cached_property
    def _next_door(self) -> list[list[tuple[int, int, int]]]:
        """For each value of `exits`: what each step adds to the row, the column and the index."""
        return [[(*DELTAS[way], self.offsets[way]) for way in ways] for ways in WAYS]


def as_diagonal(value: object) -> Diagonal:
    if isinstance(value, str):
        if value in ("cut", "squeeze"):
            return "cut" if value == "cut" else "squeeze"
    elif value is None or isinstance(value, Real) or getattr(value, "shape", None) == ():
        return bool(value)
    raise MazeError(f"unknown diagonal {brief(value)}; pass False, True, 'cut' or 'squeeze'")


class StepRules(NamedTuple):
    """The steps that a route may take. A route may begin or end on a cell in `avoid`."""

    grid: Grid
    diagonal: Diagonal = False
    avoid: frozenset[int] = frozenset()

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
        holder, wall = thin_wall(at, at + self.grid.offsets[direction])
        return not self.grid.cells[holder] & wall and (at, direction) not in self.grid.links

    def ways(self, at: int) -> list[int]:
        """The directions of the steps out of a cell."""
        return [direction for direction, _ in self.successors(at)]

    def blocked(self, keep: Collection[int] = ()) -> Grid:
        """The grid in which the cells to avoid are solid, except for those in `keep`."""
        return with_solid(self.grid, self.avoid.difference(keep)) if self.avoid else self.grid

    def moves(self, ends: Collection[int] = ()) -> Bytes:
        """For each cell, bit d is set if a step in direction d is allowed."""
        grid = self.blocked()
        moves: Bytes = _with_diagonals(grid, self.diagonal) if self.diagonal else grid.open_sides
        if avoided_ends := self.avoid.intersection(ends):
            moves = bytearray(moves)
            for end in avoided_ends:
                for way in self.ways(end):
                    if (there := end + grid.offsets[way]) not in self.avoid or there in ends:
                        moves[end] |= 1 << way
                        moves[there] |= 1 << OPPOSITE[way]
        return moves


def _with_diagonals(grid: Grid, rule: Diagonal) -> bytes:
    """The cells are the bytes of big integers, so that all are worked on at once."""
    size = len(grid.cells)
    moves = through = int.from_bytes(grid.open_sides)
    is_open = int.from_bytes(grid.cells) & int.from_bytes(b"\1" * size)
    if rule == "squeeze":
        cells = int.from_bytes(open_grid(grid.rows, grid.cols).cells) | int.from_bytes(grid.cells)
        through = int.from_bytes(Grid(grid.rows, grid.cols, cells.to_bytes(size)).open_sides)
        del cells
    for way in range(4):
        turned, offset = (way + 1) % 4, 8 * grid.offsets[4 + way]
        there = shifted(through, offset)
        first = through >> way & there >> OPPOSITE[turned]
        second = through >> turned & there >> OPPOSITE[way]
        clear = first & second if rule is True else first | second
        del there, first, second
        moves |= (clear & is_open & shifted(is_open, offset)) << 4 + way
    return moves.to_bytes(size)
