"""Many queries in a maze with no loops: climb from both ends to where they meet."""

from array import array
from bisect import bisect_right
from typing import Self

from .._grid import Grid
from .steps import Steps, reverse

# By the direction of arrival and a cell's exits: the ways on, and the only one (or 4).
_WAYS_ON = [
    [[way for way in range(4) if exits >> way & 1 and way != came ^ 2] for exits in range(16)]
    for came in range(4)
]
_ONLY_WAY = [[ways[0] if len(ways) == 1 else 4 for ways in row] for row in _WAYS_ON]


class Tree:
    """The cells, ranked in depth-first order from a root.

    That order falls into chains, in each of which a cell is the child of the one before. A stretch
    of a chain is a slice of `entered_by`, so a query costs a slice a chain, and nothing a cell.
    """

    def __init__(self, size: int) -> None:
        self.rank = array("I", [0]) * size
        self.entered_by = bytearray(1)  # By rank.
        self.chain_first = [0]  # The root is a chain of its own.
        self.chain_parent = [0]  # The rank of the cell from which each chain hangs.

    @classmethod
    def of(cls, grid: Grid) -> Self | None:
        """The tree, if the open cells make exactly one."""
        total = len(grid.cells) - sum(grid.cells.count(byte) for byte in (0, 2, 4, 6))
        if sum(board.bit_count() for board in grid.passages()) != total - 1:
            return None
        tree, exits, offsets = cls(len(grid.cells)), grid.exits, grid.offsets
        rank, entered_by = tree.rank, tree.entered_by
        root = len(exits) - len(exits.lstrip(b"\0"))
        branches = [(root, way) for way in range(4) if total > 1 and exits[root] >> way & 1]
        ranks = iter(range(1, total))  # They run out if the walk goes round a loop.
        while branches:
            cell, way = branches.pop()
            tree.chain_first.append(len(entered_by))
            tree.chain_parent.append(rank[cell])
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
        return tree if len(entered_by) == total else None

    def route(self, start: int, goal: int) -> Steps:
        firsts, parents, entered_by = self.chain_first, self.chain_parent, self.entered_by
        one, other = self.rank[start], self.rank[goal]
        up, down = [], []
        while one != other:
            # An ancestor ranks lower, so it is safe for whichever ranks higher to climb.
            high, low = (one, other) if one > other else (other, one)
            chain = bisect_right(firsts, high) - 1
            first, reached = (
                (low + 1, low) if low >= firsts[chain] else (firsts[chain], parents[chain])
            )
            if one > other:
                up.append(entered_by[first : high + 1])
                one = reached
            else:
                down.append(entered_by[first : high + 1])
                other = reached
        return reverse(b"".join(reversed(up))) + b"".join(reversed(down))
