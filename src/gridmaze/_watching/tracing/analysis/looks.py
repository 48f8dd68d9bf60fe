"""Choose how a list, a set or a dict of cells is drawn, from how the program used it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from itertools import pairwise
from math import isfinite
from typing import Any

from ...grids.replay import DrawnVariable, Edit, Entry, Pair
from ...grids.sweeps import is_in_reading_order
from ...grids.tables import is_beside
from ...grids.values import as_number, key_of, label_of
from ...log.snapshots import Items, Opaque
from ..containers import Followed, FollowedSet
from ..items import CELL, Item, pairs_in
from .histories import History
from .pairs import Reading

_MOST_NEIGHBOURS = 9
_MOST_KINDS = 12
# In a corridor, only its name tells a frontier that is made anew from a list of neighbours.
_NAMES_OF_FRONTIERS = re.compile("queue|stack|frontier|fringe|heap|layer|level|wave")


def added_items(history: History) -> list[tuple[int, Item]]:
    """The items that came in, each with its frame. One that only moves in a heap comes once."""
    is_dict, seen = history.family == "dict", dict[int, Any]()
    found = []
    for frame, _, _, new in history.edits:
        for entry in filter(None, new):
            if (item := entry[0] if is_dict else entry) and id(item) not in seen:
                seen[id(item)] = item
                found.append((frame, item))
    return found


def drawn(
    history: History, reading: Reading, shape: Pair, literals: Set[str]
) -> DrawnVariable | None:
    """It is None for pairs that are no part of a search, such as directions."""
    if history.family == "dict":
        look, edits = _of_dict(history, reading, literals)
    else:
        edits = [
            (
                frame,
                start,
                stop,
                [item and (cell := reading.cell_in(item)) and (cell, None) for item in new],
            )
            for frame, start, stop, new in history.edits
        ]
        look = ""
    use = _Use(history, edits)
    inside = sum(0 <= row < shape[0] and 0 <= col < shape[1] for row, col in use.cells)
    if not inside or (2 * inside < len(use.cells) and not use.spreads()):
        return None
    if use.are_directions(reading) or use.are_neighbours():
        return None
    is_list = not isinstance(history.held[0], FollowedSet)
    if is_list and use.is_path():
        return DrawnVariable(history.name, "path", edits)
    if history.is_alias or not use.changes or use.lists_a_scan():
        return None
    return DrawnVariable(
        history.name, look or ("frontier" if is_list and use.loses else "tint"), edits
    )


class _Use:
    """What happened to one variable."""

    def __init__(self, history: History, edits: Sequence[Edit]) -> None:
        self._history, self._edits = history, edits
        self.cells = list(dict.fromkeys(entry[0] for *_, new in edits for entry in new if entry))
        self.longest = self.regrowths = self._dropping_switches = 0
        self._loses_in_place = self._loses_its_first = False
        self._steps: Counter[int] = Counter()  # By distance, between items that follow each other.
        self._firsts: set[Pair] = set()
        self._widest = 0  # Of the boxes around its cells, while it was short.
        self._replay()
        in_place = any(len(each.edits) > 1 for each in history.held)
        is_only_tuples = all(each.is_tuple for each in history.held)
        self.changes = in_place or (
            len(history.switches) > 2 and not (is_only_tuples and self.longest < 3)
        )
        self.loses = self._loses_in_place or self._dropping_switches > 2

    def _replay(self) -> None:
        entries: list[Entry | None] = []
        size, size_before, has_lost, is_short = 0, 0, False, True
        for number, (frame, start, stop, new) in enumerate(self._edits):
            old, come = [*filter(None, entries[start:stop])], [*filter(None, new)]
            is_switch = number in self._history.switches
            entries[start:stop] = new
            size += len(come) - len(old)
            if is_switch:
                self._dropping_switches += not {*old} <= {*come}
                has_lost, size_before = False, size
            elif size < size_before:
                self._loses_in_place = has_lost = True
                self._loses_its_first |= size > 0 and (start == 0 or entries[start - 1] is None)
            elif size > size_before:
                self.regrowths += has_lost
            size_before, self.longest = size, max(self.longest, size)
            around = filter(None, entries[max(0, start - 1) : start + len(new) + 1])
            self._steps.update(_distance(one[0], other[0]) for one, other in pairwise(around))
            if start == 0 and entries and entries[0]:
                self._firsts.add(entries[0][0])
            is_short = is_short and len(entries) <= 2 * _MOST_NEIGHBOURS
            if is_short and come:
                rows, cols = zip(*(entry[0] for entry in entries if entry), strict=True)
                self._widest = max(self._widest, max(rows) - min(rows), max(cols) - min(cols))
        self._is_short = is_short

    def spreads(self) -> bool:
        """Whether each cell is beside an earlier one, as when a search leaves the grid."""
        return all(
            any(is_beside(cell, each) for each in self.cells[:n])
            for n, cell in enumerate(self.cells[:50])
            if n
        )

    def are_directions(self, reading: Reading) -> bool:
        pairs = [
            (row + reading.origin[reading.is_swapped], col + reading.origin[not reading.is_swapped])
            for row, col in self.cells
        ]
        least, most = min(map(min, pairs)), max(map(max, pairs))
        if reading.route[-1] == CELL or least < -2 or most > 2 or self.regrowths:
            return False
        in_place = any(len(each.edits) > 1 for each in self._history.held)
        if in_place:
            return least < 0 and least == -most and len(pairs) > 3
        return least < 0 or (most < 2 and (0, 0) not in pairs)

    def are_neighbours(self) -> bool:
        """A few cells around one, listed again and again."""
        # A maze's generator looks two cells away, and so does a knight.
        is_lattice = len({(row % 2, col % 2) for row, col in self.cells}) == 1
        repeats = sum(len(each.edits[0][3]) + len(each.edits) - 1 for each in self._history.held)
        widest = 4 if is_lattice or repeats > 2 * len(self.cells) else 2
        is_small = self._is_short and self.longest <= _MOST_NEIGHBOURS and self._widest <= widest
        is_a_frontier = self.regrowths or _NAMES_OF_FRONTIERS.search(self._history.name.lower())
        if not is_small or len(self._history.held) < 3 or is_a_frontier:
            return False
        return len(self._firsts) > 1 or self.longest < 2

    def is_path(self) -> bool:
        steps = self._steps
        is_tuple = all(each.is_tuple for each in self._history.held)
        least = 3 if self._loses_in_place or is_tuple else 2
        if (
            self.longest < least
            or (self._loses_its_first and self.regrowths)
            or steps.keys() == {0}
        ):
            return False
        if steps.keys() <= {0, 1, _DIAGONAL} or (steps.keys() == {2} and self.longest > 3):
            return True
        # A path that was made at once may go through a link or two.
        return not self.changes and steps[1] + steps[_DIAGONAL] >= 0.8 * steps.total() > 3

    def lists_a_scan(self) -> bool:
        """Whether it only lists the cells of some kind, such as the walls, row by row."""
        is_rewritten = any(stop > start for _, start, stop, _ in self._edits)
        return (
            not is_rewritten
            and len(self.cells) > _MOST_NEIGHBOURS
            and is_in_reading_order(self.cells)
        )


_DIAGONAL, _FAR = -1, -2


def _distance(one: Pair, other: Pair) -> int:
    down, across = abs(one[0] - other[0]), abs(one[1] - other[1])
    return down + across if not (down and across) else _DIAGONAL if down == across == 1 else _FAR


def _of_dict(history: History, reading: Reading, literals: Set[str]) -> tuple[str, list[Edit]]:
    entries = [(cell, shot, item) for cell, shot, item in _entries(history, reading)]
    blank = _first_filling(history.held[0])
    entries = [entry for entry in entries if key_of(entry[1]) not in (None, *blank)] or entries
    shots = [shot for _, shot, _ in entries]
    parent = _parent_reading(entries, reading)
    kinds = {key_of(shot) for shot in shots[:1000]}
    if parent:
        look = "arrows"
    elif all(type(shot) in (int, float) for shot in shots) and kinds != {1}:
        look = "numbers"
    elif 1 < len(kinds) <= _MOST_KINDS and not any(type(s) in (Items, Opaque, bool) for s in shots):
        look = "values"
    else:
        look = "tint"

    def mark(shot: Any, item: Item) -> Any:
        is_blank = key_of(shot) in blank or (type(shot) is float and not isfinite(shot))
        if look == "tint":
            return False if is_blank or shot is False else None
        if is_blank:
            return False
        if parent:
            return parent.cell_in(item)
        return as_number(shot) if look == "numbers" else label_of(shot, literals)

    return look, [
        (
            frame,
            start,
            stop,
            [e and (cell := reading.cell_in(e[0])) and (cell, mark(*e[1:])) for e in new],
        )
        for frame, start, stop, new in history.edits
    ]


def _entries(history: History, reading: Reading) -> Iterator[tuple[Pair, Any, Item]]:
    for *_, new in history.edits:
        for key, shot, item in filter(None, new):
            if cell := reading.cell_in(key):
                yield cell, shot, item


def _first_filling(followed: Followed) -> list[Any]:
    """The value that a dict was first filled with for every cell, such as -1, if there is one."""
    shots = [entry[1] for *_, new in followed.edits[:12] for entry in new if entry][:12]
    is_filled = len(followed.edits[0][3]) > 3 or (len(shots) > 8 and len(set(shots)) == 1)
    is_overwritten = any(stop > start for _, start, stop, _ in followed.edits)
    return [key_of(Counter(shots).most_common(1)[0][0])] if is_filled and is_overwritten else []


def _parent_reading(entries: list[tuple[Pair, Any, Item]], own: Reading) -> Reading | None:
    """The pair in the values that is a cell beside the key, or else is another of the keys."""
    keys, samples = {cell for cell, _, _ in entries}, entries[:300]
    best, best_score = None, 0.7 * (len(samples) - 1)
    for route in {route: None for _, _, item in samples[:20] for route in pairs_in(item)}:
        is_cell = route[-1] == CELL
        for is_swapped in (
            [False] if is_cell else dict.fromkeys([own.is_swapped, not own.is_swapped])
        ):
            reading = Reading(route, is_swapped, (0, 0) if is_cell else own.origin)
            found = [(cell, reading.cell_in(item)) for cell, _, item in samples]
            others = [(cell, other) for cell, other in found if other and other != cell]
            score: float = sum(is_beside(cell, other, 2) for cell, other in others)
            if len({other for _, other in others}) > 8:  # Directions are few.
                score = max(score, 0.9 * sum(other in keys for _, other in others))
            if score > best_score:
                best, best_score = reading, score
    return best
