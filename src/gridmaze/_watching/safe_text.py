"""The user's values as short texts. Nothing here calls the user's own code, not even `__repr__`.

So a value is never compared, hashed or passed to `isinstance`, all of which a class can override.
"""

import sys
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable
from enum import Enum
from itertools import islice
from types import BuiltinFunctionType, FunctionType, MethodType
from typing import Any, NamedTuple, TypeAlias

from .._explorer.explorer import Explorer
from .._geometry import Cell
from .._maze import Maze
from .._walker import Walker

Plain: TypeAlias = bool | int | float | str | None  # Exactly these types, and no subclass.

PLAIN_TYPE_IDS = frozenset(map(id, (bool, int, float, str, type(None))))
_CONTAINERS = list, tuple, set, frozenset, dict, deque, defaultdict, OrderedDict, Counter
_CONTAINER_IDS = frozenset(map(id, _CONTAINERS))
_NEVER_SIMPLE_IDS = frozenset(
    map(
        id,
        (Walker, Explorer, Maze, set, dict, deque, FunctionType, MethodType, BuiltinFunctionType),
    )
)
_LONGEST_TEXT = 24
_MOST_ITEMS = 4
_LARGEST_INTEGER = 10**15


class Described(NamedTuple):
    """A value that is not plain, as it was at one moment."""

    text: str
    equals: Plain = None  # The value of a member of an enum.


def plain_text(value: Plain) -> str:
    if type(value) is float:
        return f"{value:.6g}" if value % 1 else repr(value)
    if type(value) is str and len(value) > _LONGEST_TEXT:
        return repr(value[:_LONGEST_TEXT] + "…")
    if type(value) is int and not -_LARGEST_INTEGER < value < _LARGEST_INTEGER:
        return f"{value:.6g}" if value.bit_length() < 1000 else "a huge number"
    return repr(value)


def simple_text(value: Any) -> str | None:
    """The text of a number, a short string, a cell, a heading or the like; else None."""
    kind = type(value)
    # The most common kinds come first, since this runs for each variable at each move.
    if kind is int and -_LARGEST_INTEGER < value < _LARGEST_INTEGER:
        return repr(value)
    if id(kind) in _NEVER_SIMPLE_IDS:
        return None
    is_pair = (kind is Cell or kind is tuple or kind is list) and len(value) == 2
    if is_pair and type(value[0]) is int is type(value[1]):  # A program may keep a cell in a list.
        pair = f"{simple_text(value[0])}, {simple_text(value[1])}"
        return f"[{pair}]" if kind is list else f"({pair})"
    if issubclass(kind, tuple):
        return _short_sequence(tuple.__iter__(value), "()")
    return _scalar_text(value)


def _scalar_text(value: object) -> str | None:
    plain = _as_plain(value)
    if isinstance(plain, Described):
        return plain.text or None
    return None if type(plain) is str and len(plain) > _LONGEST_TEXT else plain_text(plain)


def _short_sequence(items: Any, brackets: str) -> str | None:
    texts: list[str] = []
    for item in islice(items, _MOST_ITEMS + 1):
        if (text := _scalar_text(item)) is None or len(texts) == _MOST_ITEMS:
            return None
        texts.append(text)
    comma = "," if len(texts) == 1 and brackets == "()" else ""
    return f"{brackets[0]}{', '.join(texts)}{comma}{brackets[1]}"


def size_text(value: Any) -> str | None:
    """The kind and the length of a built-in container or a string; else None."""
    kind = type(value)
    return (
        f"{kind.__name__} of {len(value):,}" if id(kind) in _CONTAINER_IDS or kind is str else None
    )


_UNKNOWN = Described("")
_BASE_VALUES: dict[type, Callable[[Any], Plain]] = {
    int: int.__int__,
    float: float.__float__,
    str: str.__str__,
}


def _as_plain(value: Any) -> Plain | Described:
    """The plain value that a value stands for. It is _UNKNOWN if it stands for none."""
    kind = type(value)
    if id(kind) in PLAIN_TYPE_IDS:
        return value  # type: ignore[no-any-return]
    if not issubclass(kind, (Enum, int, float, str)):
        numpy = sys.modules.get("numpy")
        if numpy and issubclass(kind, (numpy.integer, numpy.floating, numpy.bool_)):
            item = numpy.generic.item(value)
            if id(type(item)) in PLAIN_TYPE_IDS:  # It is not for a time span or a long float.
                return item  # type: ignore[no-any-return]
        return _UNKNOWN
    if issubclass(kind, Enum):
        name, equals = (object.__getattribute__(value, each) for each in ("_name_", "_value_"))
        equals = equals if id(type(equals)) in PLAIN_TYPE_IDS else None
        return Described(name[:_LONGEST_TEXT] if type(name) is str else "", equals)
    return next(convert(value) for base, convert in _BASE_VALUES.items() if issubclass(kind, base))


def snapshot(value: Any) -> Plain | Described:
    """The value of a cell in a form that never changes, and that is safe to compare and to hash."""
    plain, kind = _as_plain(value), type(value)
    if type(plain) is not Described or plain.text:
        return plain
    text = simple_text(value)
    if text is None and kind is list:
        text = _short_sequence(value, "[]")
    if text is None and kind.__module__ in ("builtins", "fractions", "decimal"):
        text = _other_number_text(value)
    return Described(text or size_text(value) or kind.__name__[:_LONGEST_TEXT])


def snapshots(row: list[Any]) -> list[Plain | Described]:
    return (
        row.copy() if PLAIN_TYPE_IDS.issuperset(map(id, map(type, row))) else [*map(snapshot, row)]
    )


def _other_number_text(value: object) -> str | None:
    try:
        is_known = type(value).__name__ in ("complex", "bytes", "Fraction", "Decimal")
        return str(value)[:_LONGEST_TEXT] if is_known else None
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        return None
