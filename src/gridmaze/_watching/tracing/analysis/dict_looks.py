"""Choose how a dict from cells is drawn: as arrows, as numbers, as values or as a tint."""

from collections import Counter
from collections.abc import Iterator, Set
from math import isfinite
from typing import Any

from ...grids.replay import BLANK, Edit, Entry, Pair, is_beside
from ...grids.values import as_number, key_of, label_of
from ...log.snapshots import Items, Opaque
from ..containers import Followed
from ..items import CELL, PART, Item, pairs_in
from .histories import History
from .pairs import Reading

_MOST_KINDS = 12


def look_of_dict(history: History, reading: Reading, literals: Set[str]) -> tuple[str, list[Edit]]:
    """The look is "" for a graph, which maps each cell to its neighbours."""
    entries = list(_entries(history, reading))
    if _is_a_graph(entries, reading):
        return "", []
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
            return BLANK if is_blank or shot is False else None
        if is_blank:
            return BLANK
        if parent:
            return parent.cell_in(item)
        return as_number(shot) if look == "numbers" else label_of(shot, literals)

    def entry(raw: Any) -> Entry | None:
        cell = raw and reading.cell_in(raw[0])
        return (cell, mark(*raw[1:])) if cell else None

    edits = history.edits
    return look, [(frame, start, stop, [*map(entry, new)]) for frame, start, stop, new in edits]


def _entries(history: History, reading: Reading) -> Iterator[tuple[Pair, Any, Item]]:
    for *_, new in history.edits:
        for key, shot, item in filter(None, new):
            if cell := reading.cell_in(key):
                yield cell, shot, item


def _is_a_graph(entries: list[tuple[Pair, Any, Item]], own: Reading) -> bool:
    """Its values are containers that begin with a neighbour of their key."""
    fitting = 0
    for cell, shot, item in entries[:100]:
        if type(shot) is Items and (own.route[-1],) not in pairs_in(item):
            firsts = [pair for route, pair in pairs_in(item).items() if route[-1] != PART][:1]
            fitting += any(is_beside(cell, own.cell_of(pair), 2) for pair in firsts)
    return fitting > 0.8 * len(entries[:100])


def _first_filling(followed: Followed) -> list[Any]:
    """The values that a dict was first filled with for every cell, such as -1, if there are any."""
    if not any(stop > start for _, start, stop, _ in followed.edits):
        return []
    shots = [entry[1] for entry in followed.edits[0][3]]
    if len(shots) < 4:  # A loop may have filled it.
        shots = [entry[1] for *_, new in followed.edits[:12] for entry in new if entry]
        if len(shots) < 9 or len(set(shots)) > 1 or type(shots[0]) is str:
            return []
    return [key_of(shot) for shot, count in Counter(shots).items() if count > 3]


def _parent_reading(entries: list[tuple[Pair, Any, Item]], own: Reading) -> Reading | None:
    """The pair in the values that is a cell beside the key, or else is another of the keys."""
    keys, samples = {cell for cell, _, _ in entries}, entries[:300]
    best, best_score = None, 0.7 * (len(samples) - 1)
    for route in {route: None for _, _, item in samples[:20] for route in pairs_in(item)}:
        is_cell = route[-1] == CELL
        for is_swapped in [False] if is_cell else [own.is_swapped, not own.is_swapped]:
            reading = Reading(route, is_swapped, (0, 0) if is_cell else own.origin)
            found = [(cell, reading.cell_in(item)) for cell, _, item in samples]
            others = [(cell, other) for cell, other in found if other and other != cell]
            score: float = sum(is_beside(cell, other, 2) for cell, other in others)
            if len({other for _, other in others}) > 8:  # Directions are few.
                score = max(score, 0.9 * sum(other in keys for _, other in others))
            if score > best_score:
                best, best_score = reading, score
    return best
