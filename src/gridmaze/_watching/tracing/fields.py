"""A table of objects, as one table for each of their attributes."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from ..log.snapshots import Items, Opaque, Snapshot
from .items import coordinate_names
from .tables import Fields

_NAMES_OF_KINDS = re.compile("wall|block|obst|barr|solid|walk|pass|reach|open|free|type|kind|terr")
_MOST_KINDS = 40


def fields_of(shot: Snapshot) -> dict[str, Snapshot]:
    """Two attributes such as `parent_x` and `parent_y` become one, which holds a pair."""
    if type(shot) is not Fields:
        return {}
    fields = dict(shot.values)
    for name, other, _ in coordinate_names(tuple(fields)):
        if name in fields and other in fields:
            pair = fields.pop(name), fields.pop(other)
            fields[f"{name}, {other}"] = pair
    return fields


def name_of_look(first: Sequence[Snapshot]) -> str | None:
    """The attribute that says what kind of cell an object is, if one does."""
    all_fields = [fields_of(shot) for shot in first if type(shot) is Fields]
    if len({shot.kind for shot in first if type(shot) is Fields}) != 1:
        return None
    scores: dict[str, Any] = {}
    for name in all_fields[0]:
        values = [fields.get(name) for fields in all_fields]
        kinds = set(values)
        is_simple = not any(type(each) in (Items, Opaque) for each in kinds)
        rare = sorted(map(values.count, kinds))[-2] if 1 < len(kinds) <= _MOST_KINDS else 0
        if is_simple and ", " not in name and rare:
            scores[name] = bool(_NAMES_OF_KINDS.search(name.lower())), rare > 1, -len(kinds)
    return max(scores, key=scores.__getitem__, default=None)


def look_of_cells(first: Sequence[Snapshot]) -> Callable[[Snapshot], Snapshot]:
    """A function that gives the value to draw for what a cell of the grid holds."""
    name = name_of_look(first)

    def look(shot: Snapshot) -> Snapshot:
        if type(shot) is not Fields:
            return shot
        return dict(shot.values).get(name or "", Opaque(shot.kind))

    return look
