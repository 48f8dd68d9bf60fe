"""How each value of a program's grid looks: solid, as plain floor, or in a tone with its text."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence, Set
from typing import Any, NamedTuple

from ..._grid import Grid
from ..._render.style import FLOOR, SETS, SHADES, SOLID
from ..._render.wording import shortened
from ..log.snapshots import Snapshot
from .named_walls import NamedWalls
from .replay import CellChange, Pair, Tones
from .values import as_number, key_of, label_of, name_of
from .walls import Evidence, avoided_values, carved_value

# The hues to use, in order. Blue is too like the tint of examined cells, and orange the frontier.
_HUES = tuple(SETS + hue for hue in (2, 4, 5, 3, 7, 6))
_MOST_COLOURED_NUMBERS = 5
_FAINTEST_SHADE, _DEEPEST_SHADE = 3, SHADES * 5 // 8


class GridValues(NamedTuple):
    """What a grid held at first, and each write to it: the frame, the cell and the value."""

    first: Mapping[Pair, Snapshot]
    writes: Sequence[tuple[int, Pair, Snapshot]]


class Walls(NamedTuple):
    keys: Set[Hashable]
    # If not, only cells that were walls at first are solid, as a search may mark cells as walls.
    can_be_built: bool


def walls_of(values: GridValues, named: NamedWalls | None, evidence: Evidence) -> Walls:
    first = {cell: key_of(value) for cell, value in values.first.items()}
    written = {cell: key_of(value) for _, cell, value in values.writes}
    if named:
        return Walls(
            named.among({*first.values(), *(key_of(v) for _, _, v in values.writes)}), True
        )
    if written and (carved := carved_value(first, first | written)):
        return Walls(carved, True)
    if len({*first.values()}) <= 3 < len({*written.values()}):  # It adds up numbers of its own.
        evidence = evidence._replace(uses={*evidence.uses} - {"sum"})
    return Walls(avoided_values(first, evidence), False)


def shades_of(numbers: Mapping[Any, float]) -> tuple[dict[Hashable, int], str]:
    """An ink for each number, and the words for the key."""
    low, high = min(numbers.values()), max(numbers.values())
    span = high / 2 - low / 2 or 1.0  # Halving first means that it cannot overflow.
    inks = {
        key: _FAINTEST_SHADE + round((n / 2 - low / 2) / span * (_DEEPEST_SHADE - _FAINTEST_SHADE))
        for key, n in numbers.items()
    }
    return inks, f"{low:,.6g} (faint) to {high:,.6g} (deep)"


def hues_of(names: Mapping[Hashable, str]) -> tuple[dict[Hashable, int], list[tuple[int, str]]]:
    """An ink for each value, and the entries for the key. If there are too many, some share one."""
    own = len(_HUES) - (len(names) > len(_HUES))
    inks = dict.fromkeys(names, _HUES[-1]) | dict(zip(names, _HUES[:own], strict=False))
    key = [(inks[each], shortened(name, 16)) for each, name in list(names.items())[:own]]
    return inks, key + [(_HUES[-1], "other values")] * (len(names) > own)


def tones_of(grid: Grid, values: GridValues, walls: Walls, literals: Set[str]) -> Tones:
    """They are chosen from the whole run, so that a value looks the same in every frame."""
    first, writes = values
    literals = {*literals, *(value for value in set(first.values()) if type(value) is str)}

    def is_solid(cell: Pair, key: Hashable) -> bool:
        return key in walls.keys and (walls.can_be_built or key_of(first[cell]) in walls.keys)

    everything = [(0, cell, value) for cell, value in first.items()] + list(writes)
    solid = {key_of(v): v for _, cell, v in everything if is_solid(cell, key_of(v))}
    shown = {key_of(v): v for _, cell, v in everything if not is_solid(cell, key_of(v))}
    floor = _commonest(shown.keys() - walls.keys, first.values(), (value for _, _, value in writes))
    numbers = {key: n for key, value in shown.items() if (n := as_number(value)) is not None}
    counts = Counter(map(key_of, first.values()))
    are_costs = not solid.keys() & {0, 1} and sum(counts[key] > 0 for key in numbers) > 2
    key = [(SOLID, " or ".join(name_of(v, literals) for v in solid.values()))] if solid else []
    inks: dict[Hashable, int] = {}
    if not are_costs:
        for each in floor:
            inks[each] = FLOOR
            key.append((FLOOR, name_of(shown[each], literals)))
            numbers.pop(each, None)
    if are_costs or len(numbers) > _MOST_COLOURED_NUMBERS:
        shades, words = shades_of(numbers)
        inks |= shades
        key.append((_DEEPEST_SHADE, words))
    names = {k: name_of(v, literals) + " (written)" * (k in walls.keys) for k, v in shown.items()}
    hues, entries = hues_of({each: name for each, name in names.items() if each not in inks})
    inks |= hues
    labels = {each: label_of(shown[each], literals) for each, ink in inks.items() if ink}
    changes: list[CellChange] = []
    for frame, cell, value in everything:
        if is_solid(cell, each := key_of(value)):
            changes.append((frame, grid.index(cell), SOLID, None))
        elif frame or inks[each]:
            changes.append((frame, grid.index(cell), inks[each], labels.get(each)))
    return Tones(changes, key + entries)


def _commonest(shown: Collection[Hashable], *sources: Iterable[Snapshot]) -> list[Hashable]:
    """The commonest value but wall. In a grid of only walls, the commonest that is written."""
    for values in sources:
        for key, _ in Counter(map(key_of, values)).most_common():
            if key in shown:
                return [key]
    return []
