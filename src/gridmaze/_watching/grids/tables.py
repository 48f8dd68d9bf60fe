"""A second table of the grid's shape, as a variable that holds the cells where it has changed."""

from collections.abc import Callable, Mapping, Sequence, Set
from typing import Any

from ..log.snapshots import Items, Snapshot
from .replay import DrawnVariable, Edit, Pair, is_beside
from .sweeps import is_in_reading_order
from .tones import GridValues
from .values import as_number, key_of, label_of


def table_variable(
    name: str,
    values: GridValues,
    literals: Set[str],
    parent_in: Callable[[Snapshot], Pair | None] = lambda value: None,
) -> DrawnVariable | None:
    """It is None if the table never changes. `parent_in` may find a cell in some other value."""
    first, writes = values
    changed = [(cell, value) for _, cell, value in writes if key_of(value) != key_of(first[cell])]
    if not changed:
        return None
    kinds = {key_of(value): value for _, value in changed}
    marks: dict[Any, Any] = {}
    if parents := _parents(changed, parent_in):
        look, marks = "arrows", parents
    elif len(kinds) == 1 and (type(changed[0][1]) is bool or changed[0][1] == 1):
        look = "tint"
    else:
        marks = {key: label_of(value, literals) for key, value in kinds.items()}
        are_numbers = all(type(value) in (int, float) for value in kinds.values())
        look = "numbers" if are_numbers and (len(kinds) > 3 or _has_blanks(first)) else "values"
    places = {cell: number for number, cell in enumerate(first)}
    edits: list[Edit] = [(0, 0, 0, [None] * len(places))]
    for frame, cell, value in writes:
        is_changed = (key := key_of(value)) != key_of(first[cell])
        entry = (cell, marks.get(key)) if is_changed else None
        edits.append((frame, places[cell], places[cell] + 1, (entry,)))
    return DrawnVariable(name, look, edits)


def _has_blanks(first: Mapping[Pair, Snapshot]) -> bool:
    """Whether it began full of 0, None, -1 or infinity, as a table of distances does."""
    value, *others = set(first.values())
    return not others and (value == 0 or as_number(value) in (None, -1))


def _parents(
    changed: Sequence[tuple[Pair, Snapshot]], parent_in: Callable[[Snapshot], Pair | None]
) -> dict[Any, Pair]:
    """By key, the cell that each value stands for, if nearly all lie next to their own cells."""
    pairs = [(cell, key_of(value), _pair_in(value) or parent_in(value)) for cell, value in changed]
    for row, col in (0, 1), (1, 0):  # The pairs may be (x, y).
        found = {key: (pair[row], pair[col]) for _, key, pair in pairs if pair}
        near = sum(key in found and is_beside(cell, found[key], 2) for cell, key, _ in pairs)
        if near > 1 and near >= 0.8 * (len(pairs) - 1):
            return found
    return {}


def _pair_in(value: Snapshot) -> Pair | None:
    items = value.items if type(value) is Items else value
    if isinstance(items, tuple) and [*map(type, items)] == [int, int]:
        return items[0], items[1]
    return None


def first_changes(values: GridValues) -> dict[Pair, int]:
    """The frame in which each cell first changed. It is empty if that was in one sweep."""
    frames: dict[Pair, int] = {}
    count = 0
    for frame, cell, value in values.writes:
        if key_of(value) != key_of(values.first[cell]):
            frames.setdefault(cell, frame)
            count += 1
    return {} if is_in_reading_order(list(frames)) and count < 2 * len(frames) else frames
