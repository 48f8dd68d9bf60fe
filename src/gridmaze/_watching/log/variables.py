"""One variable of a function, and each value that it has had."""

import re
from collections.abc import Callable
from operator import is_
from types import FunctionType, ModuleType
from typing import Any

from ..._walker import Walker
from .bytecode import Path
from .snapshots import (
    CONTAINERS,
    MISSING,
    MOST_ITEMS,
    PLAIN_TYPE_IDS,
    Items,
    Opaque,
    Snapshot,
    are_cells,
    attribute,
    class_of,
    snapshot,
)

# It does no harm to keep one of these alive.
_HARMLESS_TYPE_IDS = frozenset(map(id, (FunctionType, ModuleType, type, Walker)))
_new_tuple = tuple.__new__  # This makes an Items faster than calling Items() does.
_NOTHING = object()


def as_written(name: str) -> str:
    """marimo gives each name that begins with an underscore a prefix, for its cell."""
    return re.sub(r"^_cell_[^_]+(?=_)", "", name)


class Variable:
    """It stands for that variable in whichever call of the function is the innermost.

    It keeps snapshots, and never an object of the user's, which would then live too long.
    """

    __slots__ = (
        "attributes",
        "history",
        "is_local",
        "items",
        "kind",
        "lacking",
        "length_of",
        "name",
        "same",
        "shot",
    )

    def __init__(self, path: Path, *, is_local: bool) -> None:
        self.name, self.attributes, self.is_local = path[0], path[1:], is_local
        self.history: list[Any] = []  # The number of a frame and a snapshot, in turn.
        self.shot: Snapshot = MISSING
        # These three show quickly that nothing has changed. `same` is the value, if that can never
        # change. `kind` is the type of an opaque object or a container, and `items` its few items.
        self.same: object = MISSING
        self.kind: type | None = None
        self.items: tuple[object, ...] | None = None
        self.length_of: Callable[[Any], int] = len
        self.lacking: type | None = None  # A class in which the first attribute is a property.

    @property
    def written(self) -> str:
        return ".".join((as_written(self.name), *self.attributes))

    def attribute_of(self, value: object) -> Any:
        """What the path leads to, from the value of its first name."""
        owner = value
        for name in self.attributes:
            value = MISSING if type(value) is ModuleType else attribute(value, name)
        if value is MISSING and class_of(owner).is_safe_to_read.get(self.attributes[0]) is False:
            self.lacking = type(owner)
        return value

    def update(self, value: Any, frame: int) -> None:
        kind = type(value)
        if id(kind) in PLAIN_TYPE_IDS:
            self.history += frame, value
            self.same = self.shot = value
            self.kind = None
            return
        shot = self.shot
        if kind is self.kind:
            if type(shot) is Opaque:
                return
            if (length := self.length_of(value)) > MOST_ITEMS:
                if length != shot.length:
                    self.shot = shot = _new_tuple(Items, (shot.kind, length, None))
                    self.history += frame, shot
                    self.items = None
                return
            if (items := self.items) is not None:
                if length == len(items) and all(map(is_, value, items)):
                    return
                if are_cells(items := tuple(value)):
                    self.items, self.shot = items, _new_tuple(Items, (shot.kind, length, items))
                    self.history += frame, self.shot
                    return
        self.shot, self.kind, self.items = snapshot(value), None, None
        if is_watched := type(self.shot) is Items and self.shot.kind == "Watched":
            self.shot = Opaque("Watched")  # The picture shows it.
        if self.shot != shot or type(self.shot) is not type(shot):
            self.history += frame, self.shot
        is_harmless = self.shot is value or is_watched or id(kind) in _HARMLESS_TYPE_IDS
        self.same = value if is_harmless else _NOTHING
        if type(self.shot) is Opaque and self.same is _NOTHING:
            self.kind = kind
        elif type(self.shot) is Items and (base := class_of(value).base) in CONTAINERS:
            self.kind, self.length_of = kind if base is not tuple else None, base.__len__
            if kind is base is not dict and all(map(is_, value, self.shot.items or ())):
                self.items = self.shot.items
