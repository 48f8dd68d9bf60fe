"""Decide which values in a program's lists are walls."""

from collections import Counter
from collections.abc import Hashable, Iterable
from itertools import chain
from reprlib import repr as brief
from typing import Any

from ..._errors import MazeError
from ..._model.building.options import Options
from ..._model.building.signs import WALLS, canonical, named_signs, picked_by, upper_case
from ..safe_text import Described, Plain, snapshot, snapshots


def key_of(value: Plain | Described) -> Hashable:
    """Values that the program would find equal have the same key."""
    if type(value) is Described and value.equals is not None:
        value = value.equals
    return Described("nan") if value != value else value


class WallValues:
    """Values that the rows hold at first count exactly as they are spelled there.

    So where "1" is wall, a program can still write the distance 1.
    """

    def __init__(self, rows: list[list[Any]], wall: object) -> None:
        values, counts = Counter(chain.from_iterable(map(snapshots, rows))), Counter[Hashable]()
        for value, count in values.items():
            counts[key_of(value)] += count
        sign_of = {key: canonical(key) for key in counts}
        self._signs_to_come: set[Hashable] = set()
        if wall is None:
            usual = [key for key, _ in counts.most_common() if upper_case(sign_of[key]) in WALLS]
            # The first member of an enum is often 1, and that does not make it a wall.
            is_enum = any(type(value) is Described and value.equals == 1 for value in values)
            self._keys = set([key for key in usual if not (is_enum and key == 1)][:1])
        else:
            named = Options(wall=_named_values(wall))
            found = picked_by(set(sign_of.values()), named, "wall")
            self._keys = {key for key in counts if sign_of[key] in found}
            self._signs_to_come = named_signs(named.wall, "wall") - found

    def __call__(self, value: Plain | Described) -> bool:
        key = key_of(value)
        return key in self._keys or bool(
            self._signs_to_come and canonical(key) in self._signs_to_come
        )


def _named_values(wall: object) -> list[Hashable]:
    named_signs(wall, "wall")  # This refuses what `Maze` refuses.
    is_many = isinstance(wall, Iterable) and not isinstance(wall, str | bytes)
    values = list(wall) if is_many else [wall]  # type: ignore[call-overload]
    for value in values:
        if type(shown := snapshot(value)) is Described and shown.text == type(value).__name__:
            raise MazeError(
                f"wall= takes numbers, strings or members of an enum, not {brief(value)}; "
                "watch does not compare other objects"
            )
    return [key_of(snapshot(value)) for value in values]
