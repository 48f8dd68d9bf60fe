"""Turn callers' arguments into the library's values, or say what is wrong with them."""

from collections.abc import Callable, Mapping
from math import inf, nan
from numbers import Real
from operator import index
from os import urandom
from reprlib import repr as brief
from typing import Any, SupportsIndex, TypeAlias, TypeVar

from .._errors import MazeError
from .._geometry import Cell

T = TypeVar("T")
_REAL = (float, int, Real)  # Real is last because checking for it is slow.
Seed: TypeAlias = SupportsIndex | str | None


def as_cell(value: Any, what: str) -> Cell:
    if type(value) in (Cell, tuple) and len(value) == 2 and type(value[0]) is type(value[1]) is int:
        return value if type(value) is Cell else tuple.__new__(Cell, value)
    try:
        if not isinstance(value, set | frozenset | dict):
            row, col = value
            return Cell(index(row), index(col))
    except (TypeError, ValueError):
        pass
    raise MazeError(f"{what} must be a (row, col) pair of integers, not {brief(value)}")


def as_cells(value: Any, what: str) -> list[Cell]:
    """Accept one cell or a collection of them."""
    if type(value) in (Cell, tuple) and value and type(value[0]) is int:
        return [as_cell(value, what)]
    try:
        items = list(value)
    except TypeError:
        return [as_cell(value, what)]
    if all(hasattr(item, "__iter__") for item in items) and not isinstance(value, str):
        return [as_cell(item, what) for item in items]
    return [as_cell(value if hasattr(value, "__len__") else items, what)]


def is_empty(value: object) -> bool:
    """Whether it is a collection with nothing in it, as in `start=[]`."""
    return isinstance(value, (list, tuple, set, frozenset)) and not value


def one_of(name: object, choices: Mapping[str, T], what: str) -> T:
    if isinstance(name, str) and name in choices:
        return choices[name]
    raise MazeError(f"unknown {what} {brief(name)}; pass one of {', '.join(map(repr, choices))}")


def _as_integer(value: Any) -> int | None:
    try:
        return index(value)
    except TypeError:  # An array of any shape has __index__, but may still raise.
        return None


def as_count(value: object, what: str, least: int = 0) -> int:
    if isinstance(value, bool) or (count := _as_integer(value)) is None or count < least:
        raise MazeError(f"{what} must be a whole number, {least} or more, not {brief(value)}")
    return count


def as_float(value: Any) -> float:
    """A real number as a float, which is infinite if it is too large. Anything else is NaN."""
    try:
        return float(value) if isinstance(value, _REAL) else nan
    except OverflowError:
        return inf if value > 0 else -inf


def as_number(value: object, what: str, most: float) -> float:
    if not 0 <= (number := as_float(value)) <= most:
        span = "0 or more" if most == inf else f"from 0 to {most:g}"
        raise MazeError(f"{what} must be a number, {span}, not {brief(value)}")
    return number


def as_noted(value: object, what: str) -> float:
    number = value if type(value) is float else as_float(value)
    if number != number:
        raise MazeError(f"{what} must be a number, not {brief(value)}")
    return number


def as_instance(value: object, kind: type[T], what: str) -> T:
    if not isinstance(value, kind):
        raise MazeError(f"{what} must be a {kind.__name__}, not {brief(value)}")
    return value


def as_seed(seed: object) -> int | str:
    """The seed for `Random`. With None it makes a new seed, so that the work can be repeated."""
    if seed is None:
        return int.from_bytes(urandom(16))
    if isinstance(seed, str):
        return seed
    if (number := _as_integer(seed)) is None:
        raise MazeError(f"seed must be an integer, a string or None, not {brief(seed)}")
    return number if number >= 0 else str(number)  # Random would treat -3 as 3.


def seeded(seed: object) -> Callable[[], float]:
    """The `random` method of a new generator. Only that method is the same on every Python."""
    from random import Random

    return Random(as_seed(seed)).random
