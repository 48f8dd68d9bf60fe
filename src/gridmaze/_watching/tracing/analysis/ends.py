"""The start and the goal: variables of such names that hold one open cell throughout."""

import re
from collections.abc import Iterable, Iterator, Set

from ...grids.replay import DrawnVariable, Pair
from ...log.snapshots import Items, Opaque
from ..holdings import TracedVariable
from ..items import item_of, pairs_in
from .pairs import Reading

_ENDING = "(_?(pos|cell|node|point))?"
_NAMES = {
    "start": re.compile(f"(start|source|src|origin|begin|entrance){_ENDING}"),
    "goal": re.compile(f"(goal|end|target|dst|dest|destination|finish|exit){_ENDING}"),
}


def ends_of(
    variables: Iterable[TracedVariable], reading: Reading, held: Set[Pair], floor: Set[Pair]
) -> list[DrawnVariable]:
    """`held` are the cells that the search went through."""
    found: dict[str, dict[Pair, str]] = {look: {} for look in _NAMES}
    for variable in variables:
        for look, names in _NAMES.items():
            if names.fullmatch(variable.written.rpartition(".")[2].lower()):
                for pair in _pairs_held_by(variable):
                    found[look].setdefault(reading.cell_of(pair), variable.written)
    # If the search never was at the start, these pairs may have some other order.
    if any(len(cells) > 1 for cells in found.values()) or not found["start"].keys() <= held:
        return []
    return [
        DrawnVariable(name, look, [(0, 0, 0, [(cell, True)])])
        for look, cells in found.items()
        for cell, name in cells.items()
        if cell in floor
    ]


def _pairs_held_by(variable: TracedVariable) -> Iterator[Pair]:
    for shot in set(variable.history[1::2]):
        if type(shot) is not Opaque:
            pairs = pairs_in(item_of(shot.items if type(shot) is Items else shot, {}))
            yield from pairs.values() if len(pairs) == 1 else ()
