"""What a mouse knows of the walls. Each side of each cell is open, a wall, or not yet known."""

from attrs import evolve

from .._geometry import OPPOSITE
from .._grid import (
    OPEN,
    WALLS_OF_EXITS,
    Grid,
    bitwise_and,
    bitwise_or,
    byte_table,
    open_grid,
    walled_cells,
)

# A cell's byte has bit d set if direction d is known to be open, and bit WALLED + d set if it is
# known to be a wall. These tables translate that byte to the sides known to be open, to the sides
# not known to be walls, and to the sides not known at all.
WALLED = 4
SURE_EXITS = byte_table(byte & 15 for byte in range(256))
LIKELY_EXITS = byte_table(15 & ~byte >> WALLED for byte in range(256))
UNKNOWN_SIDES = byte_table(
    likely & ~sure for sure, likely in zip(SURE_EXITS, LIKELY_EXITS, strict=True)
)

# These translate a cell's exits to the byte that knows all other sides to be walls, and to the
# cell's byte in a Grid.
_OTHERS_WALLED = byte_table((15 ^ exits) << WALLED for exits in range(16))
_GRID_BYTES = byte_table(OPEN | walls for walls in WALLS_OF_EXITS)


class SensedWalls:
    """At first it knows only the outer wall. The two cells beside a side always agree about it.

    `version` goes up whenever a wall is added or removed.
    """

    def __init__(self, rows: int, cols: int, sides: bytes | None = None) -> None:
        blank = open_grid(rows, cols)
        self.offsets, self.version = blank.offsets, 0
        self.sides = bytearray(sides or blank.open_sides.translate(_OTHERS_WALLED))
        self._inner_walls = walled_cells(rows, cols)

    def learn(self, at: int, way: int, is_wall: bool) -> None:
        """Set what is known of an inner side, in place of what was known before."""
        sides, other, back = self.sides, at + self.offsets[way], OPPOSITE[way]
        both_bits, new_bit = 1 | 1 << WALLED, 1 << WALLED * is_wall
        sides[at] = sides[at] & ~(both_bits << way) | new_bit << way
        sides[other] = sides[other] & ~(both_bits << back) | new_bit << back
        self.version += is_wall

    def correct(self, at: int, byte: int) -> None:
        self.sides[at] = byte
        self.version += 1

    def with_walls(self, exits: bytes) -> bytes:
        """The sides, if the walls were those that `exits` implies. Other passages stay known."""
        return bitwise_or(bitwise_and(self.sides, exits), exits.translate(_OTHERS_WALLED))

    def with_passages(self, exits: bytes) -> bytes:
        """The sides, if all that are open in `exits` were known to be open."""
        passages = int.from_bytes(exits)
        return (int.from_bytes(self.sides) & ~(passages << WALLED) | passages).to_bytes(len(exits))

    def drawn_on(self, grid: Grid, exits_table: bytes) -> Grid:
        """`grid` with the exits that a table gives, which is SURE_EXITS or LIKELY_EXITS."""
        with_outer_wall = self.sides.translate(exits_table.translate(_GRID_BYTES))
        cells = bitwise_and(with_outer_wall, self._inner_walls)
        return evolve(grid, cells=cells, always_thin=True, ones_taken_for_walls=False)
