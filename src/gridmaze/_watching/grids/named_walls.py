"""The values that a caller names with `wall=`."""

from collections.abc import Hashable, Iterable
from reprlib import repr as brief

from ..._errors import MazeError
from ..._model.building.options import Options
from ..._model.building.signs import canonical, named_signs, picked_by
from ..log.snapshots import Opaque, Snapshot, snapshot
from .values import key_of


class NamedWalls:
    """Values that the grid holds at first count exactly as they are spelled there.

    So where "1" is wall, a program can still write the distance 1.
    """

    def __init__(self, first_values: Iterable[Snapshot], wall: object) -> None:
        sign_of = {key: canonical(key) for key in map(key_of, set(first_values))}
        named = Options(wall=_named_values(wall))
        found = picked_by(set(sign_of.values()), named, "wall")
        self._keys = {key for key in sign_of if sign_of[key] in found}
        self._signs_to_come = named_signs(named.wall, "wall") - found

    def among(self, keys: Iterable[Hashable]) -> set[Hashable]:
        later = self._signs_to_come
        return {key for key in keys if key in self._keys or (later and canonical(key) in later)}


def _named_values(wall: object) -> list[Hashable]:
    named_signs(wall, "wall")  # This refuses what `Maze` refuses.
    is_many = isinstance(wall, Iterable) and not isinstance(wall, str | bytes)
    values = list(wall) if is_many else [wall]  # type: ignore[call-overload]
    values = [each.decode("latin-1") if type(each) is bytes else each for each in values]
    for value in values:
        if type(snapshot(value)) is Opaque:
            raise MazeError(
                f"wall= takes numbers, strings or members of an enum, not {brief(value)}; "
                "other objects are never compared"
            )
    return [key_of(snapshot(value)) for value in values]
