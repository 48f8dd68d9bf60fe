"""Which steps may be taken: the rule for corners, and the cells to avoid."""

from collections.abc import Collection
from typing import Literal, NamedTuple, TypeAlias

from ._edits import with_solid
from ._errors import MazeError, brief
from ._geometry import OPPOSITE
from ._grid import OPEN, Bytes, Grid, open_grid, shifted, thin_wall

# A diagonal has two ways round its corner. True needs both to be open, "cut" needs one, and
# "squeeze" needs one that crosses no thin wall, even if its cell is solid.
Diagonal: TypeAlias = bool | Literal["cut", "squeeze"]


def as_diagonal(value: object) -> Diagonal:
    if isinstance(value, str):
        if value in ("cut", "squeeze"):
            return "cut" if value == "cut" else "squeeze"
    elif value is None or (getattr(value, "shape", ()) == () and value in (0, 1)):
        return bool(value)
    raise MazeError(f"unknown diagonal {brief(value)}; pass False, True, 'cut' or 'squeeze'")


class StepRules(NamedTuple):
    """Every step may be taken either way. A way may begin or end on a cell to avoid."""

    grid: Grid
    diagonal: Diagonal = False
    avoid: frozenset[int] = frozenset()

    def ways(self, at: int) -> list[int]:
        """The directions in which one can step from an open cell. `moves` is the same for all."""
        cells, offsets, found = self.grid.cells, self.grid.offsets, []
        for way in range(8 if self.diagonal else 4):
            if not cells[there := at + offsets[way]] & OPEN:
                continue
            if way < 4:
                is_clear = self._meet(at, there)
            else:
                corners = at + offsets[way - 4], at + offsets[(way - 3) % 4]
                rounds = [self._passes(at, corner, there) for corner in corners]
                is_clear = all(rounds) if self.diagonal is True else any(rounds)
            if is_clear:
                found.append(way)
        return found

    def _meet(self, one: int, other: int) -> bool:
        holder, bit = thin_wall(one, other)
        return not self.grid.cells[holder] & bit

    def _passes(self, one: int, corner: int, other: int) -> bool:
        is_open = self.grid.cells[corner] & OPEN and corner not in self.avoid
        return (
            bool(is_open or self.diagonal == "squeeze")
            and self._meet(one, corner)
            and self._meet(corner, other)
        )

    def blocked(self, but: Collection[int] = ()) -> Grid:
        """The grid, with the cells to avoid made solid."""
        return with_solid(self.grid, self.avoid.difference(but)) if self.avoid else self.grid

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
