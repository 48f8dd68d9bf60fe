"""Choose how a list, a set or a dict of cells is drawn, from how the program used it."""

from collections.abc import Set
from typing import Any

from ...grids.replay import DrawnVariable, Edit, Entry, Pair
from ..containers import FollowedSet
from ..items import Item
from .dict_looks import look_of_dict
from .histories import History
from .pairs import Reading
from .use import Use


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
        look, edits = look_of_dict(history, reading, literals)
    else:
        look, edits = "tint", _edits_of(history, reading)
    use = Use(history, edits)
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
    return DrawnVariable(history.name, "frontier" if is_list and use.loses else look, edits)


def _edits_of(history: History, reading: Reading) -> list[Edit]:
    def entry(item: Item) -> Entry | None:
        cell = item and reading.cell_in(item)
        return (cell, None) if cell else None

    return [(frame, start, stop, [*map(entry, new)]) for frame, start, stop, new in history.edits]
