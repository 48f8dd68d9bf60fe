"""What a mouse knows of the walls: for every side of every cell, open, wall or not yet known."""

from attrs import evolve

from .._geometry import EAST, OPPOSITE, SOUTH
from .._grid import EAST_WALL, OPEN, SOUTH_WALL, WAYS, Grid, byte_table, open_grid, walled_cells

# A cell's byte has bit d set if direction d is known to be open, and bit WALLED + d if it is known
# to be wall. From that byte: the exits for sure, those that there may be, and the difference.
WALLED = 4
SURE_EXITS = byte_table(byte & 15 for byte in range(256))
LIKELY_EXITS = byte_table(15 & ~byte >> WALLED for byte in range(256))
UNKNOWN_SIDES = byte_table(
    likely & ~sure for sure, likely in zip(SURE_EXITS, LIKELY_EXITS, strict=True)
)

_WALLED_BUT_FOR = byte_table((15 ^ exits) << WALLED for exits in range(16))
_CELL_WITH = byte_table(
    OPEN | EAST_WALL * (EAST not in ways) | SOUTH_WALL * (SOUTH not in ways) for ways in WAYS
)


class SensedWalls:
    """At first it knows only the outer wall. The two cells beside a side always agree on it."""

    def __init__(self, rows: int, cols: int, sides: bytes | None = None) -> None:
        blank = open_grid(rows, cols)
        self.offsets = blank.offsets
        self.sides = bytearray(sides or blank.open_sides.translate(_WALLED_BUT_FOR))
        self._inner_walls = int.from_bytes(walled_cells(rows, cols))

    def learn(self, at: int, way: int, is_wall: bool) -> None:
        """Settle an inner side, whatever was thought of it."""
        sides, other, back = self.sides, at + self.offsets[way], OPPOSITE[way]
        both, verdict = 1 | 1 << WALLED, 1 << WALLED * is_wall
        sides[at] = sides[at] & ~(both << way) | verdict << way
        sides[other] = sides[other] & ~(both << back) | verdict << back

    def set_walls(self, exits: bytes) -> None:
        """Know just the walls that these exits imply, and those passages that they leave."""
        open_ = int.from_bytes(self.sides.translate(SURE_EXITS)) & int.from_bytes(exits)
        self._set(open_ | int.from_bytes(exits.translate(_WALLED_BUT_FOR)))

    def add_passages(self, exits: bytes) -> None:
        passages = int.from_bytes(exits)
        self._set(int.from_bytes(self.sides) & ~(passages << WALLED) | passages)

    def _set(self, sides: int) -> None:
        self.sides[:] = sides.to_bytes(len(self.sides))

    def drawn_on(self, grid: Grid, exits: bytes) -> Grid:
        """`grid` with thin walls for its own: all but the SURE_EXITS, or the LIKELY_EXITS."""
        cells = (
            int.from_bytes(self.sides.translate(exits.translate(_CELL_WITH))) & self._inner_walls
        )
        return evolve(
            grid,
            cells=cells.to_bytes(len(self.sides)),
            always_thin=True,
            ones_taken_for_walls=False,
        )

    def flood(self, goals: list[int]) -> dict[int, float]:
        """Each cell's steps to a goal, if every side not known to be a wall is open."""
        exits, steps = self.sides.translate(LIKELY_EXITS), dict.fromkeys(goals, 0.0)
        onward = [[self.offsets[way] for way in ways] for ways in WAYS]
        for cell in (queue := list(goals)):
            for offset in onward[exits[cell]]:
                if (other := cell + offset) not in steps:
                    steps[other] = steps[cell] + 1
                    queue.append(other)
        return steps
