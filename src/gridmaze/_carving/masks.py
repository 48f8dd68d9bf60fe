"""Carving inside the shape of a mask. Each connected part of the shape is carved separately."""

from array import array
from collections.abc import Callable, Iterator, MutableSequence, Sequence
from heapq import heappop, heappush

from .._errors import MazeError
from .._grid import (
    IS_OPEN,
    OPEN,
    WALLS_OF_EXITS,
    Grid,
    bitwise_or,
    byte_table,
    pad,
)
from .._kernels.regions import Regions
from .carving_grid import NEW, OUTSIDE, CarvingGrid, WallChanges

# For the open sides of a cell, the bits that put a wall on each of its east and south sides.
_WALLS_BETWEEN = byte_table(WALLS_OF_EXITS[15 ^ exits] for exits in range(16))


def stretch_mask(mask: Grid, rows: int, cols: int) -> Grid:
    """The mask stretched to this size, with a wall between every two open cells.

    A cell is open if the mask is open at the middle of that cell.
    """
    across = [(2 * col + 1) * mask.cols // (2 * cols) for col in range(cols)]
    down = [(2 * row + 1) * mask.rows // (2 * rows) for row in range(rows)]
    is_open = mask.cells.translate(IS_OPEN)
    sampled = {row: bytes(is_open[row * mask.stride + col] for col in across) for row in set(down)}
    shape = Grid(rows, cols, pad(map(sampled.__getitem__, down), cols))
    if OPEN not in shape.cells:
        raise MazeError(
            f"the mask leaves no open cell at {rows} x {cols}; use more cells or, if the shape "
            'itself is dark, load it with format="pixels" and wall="white"'
        )
    cells = bitwise_or(shape.cells, shape.open_sides.translate(_WALLS_BETWEEN))
    largest = Regions(shape).largest_first()[0]
    start, goal = shape.cell(largest[0][0]), shape.cell(largest[-1][-1])
    return Grid(rows, cols, cells, True, start, frozenset([goal]))


class MaskedGrid(CarvingGrid):
    """A grid that shows an algorithm only the selected part of a shape.

    All parts use the same tables, so a shape with many small parts is still quick to carve.
    """

    def __init__(self, shape: Grid, random: Callable[[], float]) -> None:
        super().__init__(shape.rows, shape.cols, random)
        self._is_open = shape.cells.translate(IS_OPEN)
        self._status, self._zeros = bytearray(len(shape.cells)), super().zero_table()
        self._part: Sequence[int] = ()

    def select(self, part: Sequence[int]) -> None:
        for cell in self._part:
            self._status[cell] = OUTSIDE
        for cell in part:
            self._status[cell] = NEW
        self._part, self.size = part, len(part)

    def select_all(self) -> None:
        self.select([cell for cell, is_open in enumerate(self._is_open) if is_open])

    def status_table(self, *, as_list: bool = False) -> MutableSequence[int]:
        return self._status

    def zero_table(self, *, as_list: bool = False) -> MutableSequence[int]:
        return self._zeros

    def cells(self) -> Iterator[int]:
        return iter(self._part)

    def middle(self) -> int:
        return self._part[self.size // 2]

    def random_cell(self) -> int:
        return self._part[self.random_below(self.size)]

    def is_corridor(self) -> bool:
        return False

    def carve_parts(
        self, algorithm: Callable[[CarvingGrid], WallChanges], *, is_random_walk: bool
    ) -> WallChanges:
        """Run the algorithm on each connected part of the shape.

        A bridge is a step that is the only way between two parts of the shape, so it is open in
        every maze. A random walk is very slow to cross a long line of bridges. For such an
        algorithm the bridges are opened first, and the parts between them are carved separately.
        """
        bridges = set(self._bridges()) if is_random_walk else set()
        yield from sorted(bridges)
        for part in self._parts(bridges):
            if len(part) > 1:
                self.select(part)
                yield from algorithm(self)

    def _parts(self, bridges: set[tuple[int, int]]) -> Iterator[list[int]]:
        """The parts that are connected without the `bridges`.

        The next cell of a part is always the first, in reading order, that touches an earlier one.
        """
        unseen, first = bytearray(self._is_open), 0
        while (first := unseen.find(1, first)) >= 0:
            part, waiting, unseen[first] = [], [first], 0
            while waiting:
                part.append(cell := heappop(waiting))
                for step in self.steps:
                    other = cell + step
                    if unseen[other] and (min(cell, other), max(cell, other)) not in bridges:
                        unseen[other] = 0
                        heappush(waiting, other)
            yield part

    def _bridges(self) -> WallChanges:
        """The bridges of the shape, by Tarjan's algorithm.

        A step of a depth-first search is a bridge if no cell found beyond it has another step back
        to an earlier cell. `least_depth` is the depth of the earliest cell that such a step finds.
        """
        is_open = self._is_open
        depth, least_depth = (array("I", [0]) * len(is_open) for _ in range(2))
        for root in range(len(is_open)):
            if depth[root] or not is_open[root]:
                continue
            depth[root] = least_depth[root] = 1
            path = [(root, root, iter(self.steps))]
            while path:
                cell, parent, steps = path[-1]
                for step in steps:
                    if is_open[other := cell + step] and other != parent:
                        if not depth[other]:
                            depth[other] = least_depth[other] = len(path) + 1
                            path.append((other, cell, iter(self.steps)))
                            break
                        least_depth[cell] = min(least_depth[cell], depth[other])
                else:
                    path.pop()
                    least_depth[parent] = min(least_depth[parent], least_depth[cell])
                    if least_depth[cell] > depth[parent]:
                        yield min(cell, parent), max(cell, parent)
