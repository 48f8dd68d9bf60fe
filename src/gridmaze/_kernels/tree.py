"""Many routes in a maze without loops. Both ends climb towards the root until they meet."""

from array import array
from bisect import bisect_right
from typing import Self

from .._geometry import OPPOSITE, Cell
from .._grid import WAYS, Grid
from .directions import REVERSED, Directions, cells_along

# For each direction of arrival and each value of a cell's exits, _WAYS_ON lists the directions
# that lead on. _ONLY_WAY has the direction if there is exactly one, and otherwise 4.
_WAYS_ON = [[WAYS[exits & ~(1 << OPPOSITE[came])] for exits in range(16)] for came in range(4)]
_ONLY_WAY = [[ways[0] if len(ways) == 1 else 4 for ways in row] for row in _WAYS_ON]


class Tree:
    """The cells of the maze. A cell's rank is its place in a depth-first walk from the root.

    That walk is divided into chains, in which each cell is the child of the one before. A part of a
    chain is a slice of `entered_by`, so a query takes one slice for each chain that it passes.
    """

    def __init__(self, grid: Grid, root: int) -> None:
        self.stride = grid.stride
        self.rank = array("I", [0]) * len(grid.cells)
        self.entered_by = bytearray(1)  # For each rank, the direction of the step into it.
        # For each chain: its first rank, and the rank and the index of its parent cell.
        self.first_rank, self.parent_rank, self.parent_index = [0], [0], [root]
        self.chain_cells = {0: [grid.cell(root)] * 2}  # The root is a chain of its own.

    @classmethod
    def of(cls, grid: Grid) -> Self | None:
        """The tree, if the open cells make exactly one."""
        total = grid.floor.bit_count()
        if sum(board.bit_count() for board in grid.passages()) != total - 1:
            return None
        exits, offsets = grid.open_sides, grid.offsets
        root = len(grid.cells) - grid.floor.bit_length()
        tree = cls(grid, root)
        rank, entered_by = tree.rank, tree.entered_by
        branches = [(root, way) for way in WAYS[exits[root]]]
        ranks = iter(range(1, total))  # They run out if the walk goes round a loop.
        while branches:
            cell, way = branches.pop()
            tree.first_rank.append(len(entered_by))
            tree.parent_rank.append(rank[cell])
            tree.parent_index.append(cell)
            for number in ranks:
                cell += offsets[way]
                rank[cell] = number
                entered_by.append(way)
                came, way = way, _ONLY_WAY[way][exits[cell]]
                if way == 4:
                    if not (ways := _WAYS_ON[came][exits[cell]]):
                        break
                    way = ways[0]
                    for other in ways[1:]:
                        branches.append((cell, other))
            else:
                return None
        tree.first_rank.append(total)
        return tree if len(entered_by) == total else None

    def route(self, start: int, goal: int) -> tuple[Directions, list[Cell]]:
        firsts, parents = self.first_rank, self.parent_rank
        ranks = [self.rank[start], self.rank[goal]]
        steps, cells = (bytearray(), bytearray()), ([], [])  # type: ignore[var-annotated]
        while ranks[0] != ranks[1]:
            # An ancestor ranks lower, so it is safe for whichever end ranks higher to climb.
            end = ranks[1] > ranks[0]
            high, low = ranks[end], ranks[not end]
            chain = bisect_right(firsts, high) - 1
            first = firsts[chain]
            ranks[end] = reached = low if low >= first else parents[chain]
            last = reached if reached >= first else first - 1
            steps[end].extend(self.entered_by[high:last:-1])
            cells[end].extend(self._cells(chain)[high - first + 1 : last - first + 1 : -1])
        chain = bisect_right(firsts, ranks[0]) - 1
        meeting = self._cells(chain)[ranks[0] - firsts[chain] + 1]
        directions = steps[0].translate(REVERSED) + steps[1][::-1]
        return bytes(directions), [*cells[0], meeting, *reversed(cells[1])]

    def _cells(self, chain: int) -> list[Cell]:
        """A chain's parent cell, followed by its own cells. Routes share these objects."""
        if chain not in self.chain_cells:
            parent = Cell(*divmod(self.parent_index[chain], self.stride))
            steps = self.entered_by[self.first_rank[chain] : self.first_rank[chain + 1]]
            self.chain_cells[chain] = list(cells_along(parent, bytes(steps)))
        return self.chain_cells[chain]
