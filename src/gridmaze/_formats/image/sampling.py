"""Look at the same point in every cell of an evenly divided picture."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any, NamedTuple

from ..._base.png import pillow
from ..._model.building.sides import Masks

# The kinds of reading, from the most convincing. Plain lines are all wall or all gap from one side
# of the maze to the other, so they could also be a frame or the grid lines between tiles.
MAZE_LINES, TILES, PLAIN_LINES = range(3)


class Axis(NamedTuple):
    """Where the rows, or the columns, lie in the picture. Lengths are in pixels."""

    first: float  # The first edge of the first cell.
    pitch: float  # The distance from one cell to the next.
    cells: int
    wall: float = 0  # The thickness of the thickest wall, in a drawing of lines.

    def middles(self) -> list[int]:
        return [int(self.first + (cell + 0.5) * self.pitch) for cell in range(self.cells)]

    def inset(self, share: float) -> float:
        """The distance from a cell's edge to a point that is this share of the way across it."""
        inside = self.pitch - self.wall
        return min(self.wall / 2 + share * inside + 0.5, self.pitch / 2)


class Reading(NamedTuple):
    """One way to read the picture as a maze, and how well it fits."""

    kind: int
    misfits: int  # The number of cells in which the picture does not look as it should.
    down: Axis
    across: Axis
    rows: Masks  # For tiles, 1 for each open cell. For lines, the mask of each cell.
    doubts: int = 0  # The number of tiles or sides that may have been misread.

    @property
    def is_tiles(self) -> bool:
        return self.kind == TILES


def sample(ink: Any, down: Axis, across: Axis, y: float, x: float) -> Any:
    """A picture with one pixel for each cell: the ink at (x, y) from the cell's top left corner."""
    left, top = across.first + x - across.pitch / 2, down.first + y - down.pitch / 2
    affine = pillow("Image").Transform.AFFINE
    matrix = across.pitch, 0, left, 0, down.pitch, top
    return ink.transform((across.cells, down.cells), affine, matrix)


def gaps_between(values: Iterable[int]) -> list[tuple[int, int]]:
    """Each value together with the next higher one."""
    return list(pairwise(sorted(set(values))))


def could_be_cells(down: Axis, across: Axis, min_pitch: int) -> bool:
    """Cells may be oblong, but very long ones mean that the shape is wrong."""
    short, long = sorted([down.pitch, across.pitch])
    return short >= min_pitch and long <= 2.5 * short
