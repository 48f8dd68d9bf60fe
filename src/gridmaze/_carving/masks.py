"""Carving within a shape: one connected part of it at a time."""

from array import array
from collections.abc import Callable, Iterator, MutableSequence, Sequence
from heapq import heappop, heappush

from .._errors import MazeError
from .._geometry import EAST, SOUTH
from .._grid import EAST_WALL, IS_OPEN, OPEN, SOUTH_WALL, WAYS, Grid, byte_table, pad
from .._kernels.regions import Regions
from .plot import NEW, OUTSIDE, Plot, Walls

_WALLS_BETWEEN = byte_table(
    EAST_WALL * (EAST in ways) | SOUTH_WALL * (SOUTH in ways) for ways in WAYS
)


def fitted(mask: Grid, rows: int, cols: int) -> Grid:
    """The mask at this size, with every wall standing. Each cell takes what is under its middle."""
    across = [(2 * col + 1) * mask.cols // (2 * cols) for col in range(cols)]
    down = [(2 * row + 1) * mask.rows // (2 * rows) for row in range(rows)]
    is_open = mask.cells.translate(IS_OPEN)
    sampled = {row: bytes(is_open[row * mask.stride + col] for col in across) for row in set(down)}
    shape = Grid(rows, cols, pad(map(sampled.__getitem__, down), cols))
    if OPEN not in shape.cells:
        raise MazeError(
            f"the mask leaves no open cell at {rows} x {cols}; use more cells or, if the shape "
            'itself is dark, load it with wall="white"'
        )
    cells = int.from_bytes(shape.open_sides.translate(_WALLS_BETWEEN)) | int.from_bytes(shape.cells)
    largest = Regions(shape).largest_first()[0]
    start, goal = shape.cell(largest[0][0]), shape.cell(largest[-1][-1])
    return Grid(rows, cols, cells.to_bytes(len(shape.cells)), True, start, frozenset([goal]))


class MaskedPlot(Plot):
    """To an algorithm it is just the part in hand. The parts share tables, so many are cheap."""

    def __init__(self, shape: Grid, random: Callable[[], float]) -> None:
        super().__init__(shape.rows, shape.cols, random)
        self._is_open = shape.cells.translate(IS_OPEN)
        self._states, self._table = bytearray(len(shape.cells)), super().table()
        self._part: Sequence[int] = ()

    def take(self, part: Sequence[int]) -> None:
        for cell in self._part:
            self._states[cell] = OUTSIDE
        for cell in part:
            self._states[cell] = NEW
        self._part, self.size = part, len(part)

    def take_all(self) -> None:
        self.take([cell for cell, is_open in enumerate(self._is_open) if is_open])

    def states(self, *, quick: bool = False) -> MutableSequence[int]:
        return self._states

    def table(self, *, quick: bool = False) -> MutableSequence[int]:
        return self._table

    def cells(self) -> Iterator[int]:
        return iter(self._part)

    def middle(self) -> int:
        return self._part[self.size // 2]

    def any_cell(self) -> int:
        return self._part[self.below(self.size)]

    def is_corridor(self) -> bool:
        return False

    def carved_by(self, algorithm: Callable[[Plot], Walls], *, wanders: bool) -> Walls:
        """Every maze in a shape has its bridges open. An algorithm that `wanders` is spared them.

        It would take ages to cross a long line of them, and what lies between is independent.
        """
        bridges = set(self._bridges()) if wanders else set()
        yield from sorted(bridges)
        for part in self._parts(bridges):
            if len(part) > 1:
                self.take(part)
                yield from algorithm(self)

    def _parts(self, cut: set[tuple[int, int]]) -> Iterator[list[int]]:
        """The connected parts, each as near to reading order as its cells can be joined in."""
        left, first = bytearray(self._is_open), 0
        while (first := left.find(1, first)) >= 0:
            part, waiting, left[first] = [], [first], 0
            while waiting:
                part.append(cell := heappop(waiting))
                for step in self.steps:
                    if (
                        left[other := cell + step]
                        and (min(cell, other), max(cell, other)) not in cut
                    ):
                        left[other] = 0
                        heappush(waiting, other)
            yield part

    def _bridges(self) -> Walls:
        """Tarjan's: a step of a depth-first search is a bridge if nothing below it leads back."""
        is_open = self._is_open
        depth, highest = (array("I", [0]) * len(is_open) for _ in range(2))
        for root in range(len(is_open)):
            if depth[root] or not is_open[root]:
                continue
            depth[root] = highest[root] = 1
            path = [(root, root, iter(self.steps))]
            while path:
                cell, parent, steps = path[-1]
                for step in steps:
                    if is_open[other := cell + step] and other != parent:
                        if not depth[other]:
                            depth[other] = highest[other] = len(path) + 1
                            path.append((other, cell, iter(self.steps)))
                            break
                        highest[cell] = min(highest[cell], depth[other])
                else:
                    path.pop()
                    highest[parent] = min(highest[parent], highest[cell])
                    if highest[cell] > depth[parent]:
                        yield min(cell, parent), max(cell, parent)
