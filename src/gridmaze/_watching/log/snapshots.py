"""Copies of the user's values that never change. Nothing here runs any of the user's code.

So a value is never compared, hashed or passed to `isinstance`, all of which a class can override.
Its type is not either, since a metaclass can do the same.
"""

import sys
from collections import deque
from collections.abc import Iterable
from enum import Enum
from operator import is_
from types import (
    FunctionType,
    GetSetDescriptorType,
    MemberDescriptorType,
    MethodDescriptorType,
    WrapperDescriptorType,
)
from typing import Any, NamedTuple, TypeAlias

from ..._geometry import Cell
from .libraries import is_ours

Plain: TypeAlias = bool | int | float | complex | str | None  # These exact types, and no subclass.
# A plain value, a tuple of snapshots, or one of the three classes below. It is safe to hash.
Snapshot: TypeAlias = Any

PLAIN_TYPE_IDS = frozenset(map(id, (bool, int, float, complex, str, type(None))))
CONTAINERS = list, tuple, set, frozenset, dict, deque
MOST_ITEMS = 6
_BASES = Enum, int, float, complex, str, bytes, bytearray, *CONTAINERS, type
_C_DESCRIPTORS = MemberDescriptorType, GetSetDescriptorType, type(vars(Cell)["row"])


class Named(NamedTuple):
    """A value that is shown as a word or a number, such as a member of an enum."""

    text: str
    equals: Plain = None  # The value of a member of an enum.


class Items(NamedTuple):
    """A container. `items` is None if it is long. For a dict, they are pairs."""

    kind: str
    length: int
    items: tuple[Snapshot, ...] | None


class Opaque(NamedTuple):
    """An object of which only the name of its class is known."""

    kind: str


MISSING = Opaque("")  # It stands for a variable or an attribute that has no value.


class _Class:
    """What is known of one class."""

    def __init__(self, kind: type) -> None:
        self.kind = kind  # This keeps the id of the class in use.
        self.name: str = vars(type)["__name__"].__get__(kind)[:40]
        self.namespaces = [
            vars(type)["__dict__"].__get__(each) for each in vars(type)["__mro__"].__get__(kind)
        ]
        bases: list[type] = list(_BASES)
        if numpy := sys.modules.get("numpy"):
            bases = [numpy.ndarray, *bases, numpy.generic]
        if queue := sys.modules.get("queue"):
            bases.append(queue.Queue)
        self.base: Any = next((base for base in bases if issubclass(kind, base)), object)
        self.is_safe_to_read: dict[str, bool] = {}
        self.compares_as_its_base = all(map(self._is_built_in, ("__eq__", "__hash__")))
        self.has_plain_items = self._is_built_in("__getitem__")

    def _is_built_in(self, name: str) -> bool:
        """The methods of watched rows count, since they give what the built-in ones do."""
        method = self.member(name)
        if type(method) is FunctionType:
            return is_ours(method.__code__.co_filename) and name == "__getitem__"
        return type(method) is WrapperDescriptorType or type(method) is MethodDescriptorType

    def member(self, name: str) -> object:
        for namespace in self.namespaces:
            if name in namespace:
                return namespace[name]
        return MISSING


_classes: dict[int, _Class] = {}


def class_of(value: object) -> _Class:
    known = _classes.get(id(type(value)))
    if known is None:
        if len(_classes) > 1000:  # A notebook makes new classes each time that a cell is run.
            _classes.clear()
        known = _classes[id(type(value))] = _Class(type(value))
    return known


def attribute(owner: object, name: str) -> Any:
    """An attribute that is simply stored. For a property, a method or no value it is MISSING."""
    kind = class_of(owner)
    is_safe = kind.is_safe_to_read.get(name)
    if is_safe is None:
        member = kind.member(name)
        is_stored = any(type(member) is each for each in _C_DESCRIPTORS)
        is_safe = kind.base is not type and (
            is_stored or class_of(member).member("__get__") is MISSING
        )
        kind.is_safe_to_read[name] = is_safe
    try:
        return object.__getattribute__(owner, name) if is_safe else MISSING
    except (AttributeError, TypeError, ValueError):
        return MISSING


def attributes(owner: object) -> dict[str, Any]:
    """All that an object stores, in its dict or in its slots."""
    stored = attribute(owner, "__dict__")
    if type(stored) is dict:
        return stored
    slots = (
        name
        for namespace in class_of(owner).namespaces
        for name, member in namespace.items()
        if type(member) is MemberDescriptorType and name[:2] != "__"
    )
    return {name: attribute(owner, name) for name in slots}


def is_array(base: type) -> bool:
    return base.__name__ == "ndarray"


def container_in(value: object) -> Any:
    """The list or deque inside a `queue.Queue`. Any other value is returned as it is."""
    return attribute(value, "queue") if class_of(value).base.__name__ == "Queue" else value


def as_plain(value: Any) -> Any:
    """A number or a string of any class as the built-in value, and any other value as it is."""
    if id(type(value)) in PLAIN_TYPE_IDS:
        return value
    base = class_of(value).base
    if base is int:
        return int.__int__(value)
    if base is float:
        return float.__float__(value)
    if base is complex:
        return complex.__complex__(value)
    if base is str:
        return str.__str__(value)
    if base.__name__ == "generic" and base.dtype.__get__(value).kind in "biufc":
        return base.item(value)
    return value


def snapshot(value: Any, depth: int = 3) -> Snapshot:
    """`depth` is the number of containers, one inside another, whose items are kept."""
    kind = type(value)
    if id(kind) in PLAIN_TYPE_IDS or value is MISSING:
        return value
    is_pair = (kind is tuple or kind is Cell) and len(value) == 2
    if is_pair and type(value[0]) is int is type(value[1]):
        return value
    known = _classes.get(id(kind)) or class_of(value)
    base = known.base
    if base in CONTAINERS:
        return _container(value, base, known.name, depth)
    if base is object:
        return _other_number(value, known) or Opaque(known.name)
    if base is Enum:
        name, equals = attribute(value, "_name_"), attribute(value, "_value_")
        text = name[:24] if type(name) is str else known.name
        return Named(text, equals if id(type(equals)) in PLAIN_TYPE_IDS else None)
    if base is bytes or base is bytearray:
        return Items(known.name, base.__len__(value), None)
    if is_array(base):
        shape = base.shape.__get__(value)
        if len(shape) == 1 and shape[0] <= MOST_ITEMS:
            return _container(base.tolist(value), list, "array", depth)
        return Named(f"array of {' x '.join(map(str, shape))}")
    if (inner := container_in(value)) is not value and class_of(inner).base in CONTAINERS:
        return _container(inner, class_of(inner).base, known.name, depth)
    plain = as_plain(value)
    return plain if id(type(plain)) in PLAIN_TYPE_IDS else Opaque(known.name)


def _container(value: Any, base: Any, name: str, depth: int) -> Snapshot:
    length = base.__len__(value)
    if length > MOST_ITEMS or not depth:
        return Items(name, length, None)
    items = tuple(dict.items(value) if base is dict else base.__iter__(value))
    if not are_cells(items):
        items = tuple([snapshot(item, depth - (base is not dict)) for item in items])
    if base is tuple:
        return value if type(value) is tuple and all(map(is_, value, items)) else items
    return tuple.__new__(Items, (name, length, items))


def are_cells(items: Iterable[Any]) -> bool:
    """Most short containers hold pairs of integers, which need no copy."""
    for item in items:
        is_pair = (type(item) is tuple or type(item) is Cell) and len(item) == 2
        if not (is_pair and type(item[0]) is int is type(item[1])):
            return False
    return True


def _other_number(value: object, known: _Class) -> Named | None:
    module = known.namespaces[0].get("__module__")
    if type(module) is not str or module not in ("fractions", "decimal"):
        return None
    try:
        return Named(str(value)[:24])
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        return None


def snapshots(row: list[Any]) -> list[Snapshot]:
    is_plain = PLAIN_TYPE_IDS.issuperset(map(id, map(type, row)))
    return row.copy() if is_plain else [*map(snapshot, row)]


def is_simple(shot: Snapshot) -> bool:
    """Whether it is short enough to be shown among the arguments of a call."""
    if type(shot) is Items:  # A program may keep a cell in a list.
        return shot.kind == "list" and [*map(type, shot.items or ())] == [int, int]
    return type(shot) is not Opaque and not (type(shot) is Named and " " in shot.text)
