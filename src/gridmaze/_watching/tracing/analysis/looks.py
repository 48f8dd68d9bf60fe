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

RESULT = "result"  # The look of what never changes. It is drawn, as a tint, only if `is_a_result`.


def by_its_cells(history: History) -> History:
    """A dict from numbers or names to nodes is read as the collection of its values."""
    entries = (entry for *_, new in history.edits for entry in new if entry)
    if history.family != "dict" or any(key for key, _, _ in entries):
        return history
    edits = [(*place, [entry and entry[2] for entry in new]) for *place, new in history.edits]
    return history._replace(family="items", edits=edits)  # type: ignore[arg-type]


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
    if history.is_alias or not look or (use.changes and use.lists_a_scan()):
        return None
    if not use.changes:
        return DrawnVariable(history.name, RESULT, edits) if look == "tint" else None
    is_set = history.held[0].family == "items" and not is_list
    is_frontier = use.loses and look == "tint" and not is_set
    return DrawnVariable(history.name, "frontier" if is_frontier else look, edits)


def is_a_result(variable: DrawnVariable, others: list[DrawnVariable]) -> bool:
    """Whether it was made at once, after a search, of some of the cells that the search found."""
    frame = next(frame for frame, _, _, new in variable.edits if any(new))
    cells = {cell for cell, _ in variable.entries_after(frame)}
    earlier = [{cell for cell, _ in other.entries_after(frame)} for other in others]
    return len(cells) > 1 and cells not in earlier and any(cells < each for each in earlier)


def _edits_of(history: History, reading: Reading) -> list[Edit]:
    def entry(item: Item) -> Entry | None:
        cell = item and reading.cell_in(item)
        return (cell, None) if cell else None

    return [(frame, start, stop, [*map(entry, new)]) for frame, start, stop, new in history.edits]
