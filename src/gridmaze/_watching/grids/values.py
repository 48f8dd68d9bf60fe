"""The values in the cells of a grid, as keys to compare and as text to show."""

from collections.abc import Hashable, Set
from math import isfinite

from ..._render.wording import printable
from ..log.snapshots import Named, Snapshot
from ..log.texts import may_be_shown, text_of

NO_KEY = Named("no key")  # The value of a cell that a dict does not have.
_NAN = Named("nan")


def key_of(value: Snapshot) -> Hashable:
    """Values that the program would find equal have the same key."""
    if type(value) is Named and value.equals is not None:
        value = value.equals
    return _NAN if value != value else value


def as_number(value: Snapshot) -> float | None:
    if type(value) is int and value.bit_length() < 1000:
        return float(value)
    return value if type(value) is float and isfinite(value) else None


def name_of(value: Snapshot, literals: Set[str]) -> str:
    """What the key calls a value."""
    return printable(text_of(value, literals))


def label_of(value: Snapshot, literals: Set[str]) -> str | float:
    """What is written in a cell. There, strings have no quotes and tuples no brackets."""
    if type(value) is Named and type(value.equals) is str and len(value.equals) < 3:
        value = value.equals
    if type(value) is str and value.strip() and may_be_shown(value, literals):
        return printable(value[:30])
    number = as_number(value)
    return (
        name_of(value, literals).replace(", ", ",").strip("()") or "()"
        if number is None
        else number
    )
