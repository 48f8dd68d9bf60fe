"""How a program used one variable that holds cells."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from ...grids.replay import Edit, Entry, Pair, is_beside
from ...grids.sweeps import is_in_reading_order
from ..items import CELL
from .histories import History
from .pairs import Reading

_MOST_NEIGHBOURS = 9
_DIAGONAL, _FAR = -1, -2  # Any other step is straight, and is given by its length.
# In a corridor, only its name tells a frontier that is made anew from a list of neighbours.
_NAMES_OF_FRONTIERS = re.compile("queue|stack|frontier|fringe|heap|layer|level|wave")


class Use:
    """`cells` are all that it ever held. `changes` and `loses` say whether it did so as it ran."""

    def __init__(self, history: History, edits: Sequence[Edit]) -> None:
        self._history, self._edits = history, edits
        self.cells = list(dict.fromkeys(entry[0] for *_, new in edits for entry in new if entry))
        self._longest = self._switches_with_loss = 0
        self._loses_in_place = self._loses_its_first = self._grows_again = False
        self._steps: Counter[int] = Counter()  # Between items that follow each other.
        self._firsts: set[Pair] = set()
        self._widest: float = 0  # Of the boxes around the cells that it held at one time.
        self._replay()
        self._is_tuple = all(each.is_tuple for each in history.held)
        self._changes_in_place = any(len(each.edits) > 1 for each in history.held)
        is_one_item = self._is_tuple and self._longest < 3  # As in (cell, parent).
        self.changes = self._changes_in_place or (len(history.switches) > 2 and not is_one_item)
        self.loses = self._loses_in_place or self._switches_with_loss > 2

    def _replay(self) -> None:
        entries: list[Entry | None] = []
        size, has_lost = 0, False
        for number, (_, start, stop, new) in enumerate(self._edits):
            gone, come = [*filter(None, entries[start:stop])], [*filter(None, new)]
            entries[start:stop] = new
            size += len(come) - len(gone)
            self._longest = max(self._longest, size)
            if number in self._history.switches:
                self._switches_with_loss += not {*gone} <= {*come}
                has_lost = False
            elif len(come) < len(gone):
                self._loses_in_place = has_lost = True
                self._loses_its_first |= size > 0 and (start == 0 or entries[start - 1] is None)
            elif len(come) > len(gone):
                self._grows_again |= has_lost
            if _FAR not in self._steps:
                around = filter(None, entries[max(0, start - 1) : start + len(new) + 1])
                self._steps.update(_step(one[0], other[0]) for one, other in pairwise(around))
            if start == 0 and entries and entries[0]:
                self._firsts.add(entries[0][0])
            if come and self._widest <= 4:
                self._widest = max(self._widest, _width_of(entries))

    def spreads(self) -> bool:
        """Whether each cell is beside an earlier one, as when a search leaves the grid."""
        cells = self.cells[:50]
        return all(any(is_beside(cells[n], old) for old in cells[:n]) for n in range(1, len(cells)))

    def are_directions(self, reading: Reading) -> bool:
        """Such as (0, 1) and (-1, 0). They may have been shuffled, or added one by one."""
        origin = reading.origin[::-1] if reading.is_swapped else reading.origin
        pairs = [(row + origin[0], col + origin[1]) for row, col in self.cells]
        least, most = min(map(min, pairs)), max(map(max, pairs))
        if reading.route[-1] == CELL or least < -2 or most > 2 or self._grows_again:
            return False
        if self._changes_in_place:
            return least == -most < 0 and len(pairs) > 3
        return least < 0 or (most < 2 and (0, 0) not in pairs)

    def are_neighbours(self) -> bool:
        """A few cells around one, listed again and again."""
        held, name = self._history.held, self._history.name.lower()
        if len(held) < 3 or self._grows_again or _NAMES_OF_FRONTIERS.search(name):
            return False
        # A maze's generator looks two cells away, and so does a knight, at the same cells often.
        is_lattice = len({(row % 2, col % 2) for row, col in self.cells}) == 1
        listed = sum(len(each.edits[0][3]) + len(each.edits) - 1 for each in held)
        widest = 4 if is_lattice or listed > 2 * len(self.cells) else 2
        are_short_paths = len(self._firsts) == 1 and self._longest > 1
        return self._longest <= _MOST_NEIGHBOURS and self._widest <= widest and not are_short_paths

    def is_path(self) -> bool:
        steps, least = self._steps, 3 if self._loses_in_place or self._is_tuple else 2
        is_a_queue = self._loses_its_first and self._grows_again
        if self._longest < least or is_a_queue or steps.keys() == {0}:
            return False
        if steps.keys() <= {0, 1, _DIAGONAL} or (steps.keys() == {2} and self._longest > 3):
            return True
        # A path that was made at once may go through a link or two.
        return not self.changes and steps[1] + steps[_DIAGONAL] >= 0.8 * steps.total() > 3

    def lists_a_scan(self) -> bool:
        """Whether it only lists the cells of some kind, such as the walls, row by row."""
        if len(self.cells) <= _MOST_NEIGHBOURS or not is_in_reading_order(self.cells):
            return False
        return not any(stop > start for _, start, stop, _ in self._edits)


def _step(one: Pair, other: Pair) -> int:
    down, across = abs(one[0] - other[0]), abs(one[1] - other[1])
    if down and across:
        return _DIAGONAL if down == across == 1 else _FAR
    return down + across


def _width_of(entries: list[Entry | None]) -> float:
    if len(entries) > 2 * _MOST_NEIGHBOURS:
        return float("inf")
    rows, cols = zip(*(entry[0] for entry in entries if entry), strict=True)
    return float(max(max(rows) - min(rows), max(cols) - min(cols)))
