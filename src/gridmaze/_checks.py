"""Turn callers' arguments into the library's values, or say what is wrong with them."""

from collections.abc import Callable, Mapping
from numbers import Real
from operator import index
from reprlib import repr as brief
from typing import Any, TypeVar

from ._errors import MazeError
from ._geometry import HEADINGS, Cell, Heading

T = TypeVar("T")

_HEADING_NAMES = {heading.value: heading for heading in HEADINGS} | dict(
    zip(("up", "right", "down", "left"), HEADINGS, strict=True)
)


def as_cell(value: Any, what: str) -> Cell:
    if type(value) is Cell and type(value.row) is type(value.col) is int:
        return value
    try:
        if not isinstance(value, set | frozenset | dict):
            row, col = value
            return Cell(index(row), index(col))
    except (TypeError, ValueError):
        pass
    raise MazeError(f"{what} must be a (row, col) pair of integers, not {brief(value)}")


def as_cells(value: Any, what: str) -> list[Cell]:
    """Accept one cell or a collection of them."""
    try:
        items = list(value)
    except TypeError:
        return [as_cell(value, what)]
    if all(hasattr(item, "__iter__") for item in items) and not isinstance(value, str):
        return [as_cell(item, what) for item in items]
    return [as_cell(value if hasattr(value, "__len__") else items, what)]


def as_heading(value: object, what: str = "heading") -> Heading:
    if isinstance(value, Heading):
        return value
    return one_of(value.lower() if isinstance(value, str) else value, _HEADING_NAMES, what)


def one_of(name: object, choices: Mapping[str, T], what: str) -> T:
    if isinstance(name, str) and name in choices:
        return choices[name]
    raise MazeError(f"unknown {what} {brief(name)}; pass one of {', '.join(map(repr, choices))}")


def as_count(value: Any, what: str, least: int = 0) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__") or value < least:
        raise MazeError(f"{what} must be a whole number, {least} or more, not {brief(value)}")
    return index(value)


def as_number(value: Any, what: str, most: float) -> float:
    if not isinstance(value, Real) or not 0 <= value <= most:  # type: ignore[operator]
        raise MazeError(f"{what} must be a number from 0 to {most:g}, not {brief(value)}")
    return float(value)


def as_instance(value: object, kind: type[T], what: str) -> T:
    if not isinstance(value, kind):
        raise MazeError(f"{what} must be a {kind.__name__}, not {brief(value)}")
    return value


def seeded(seed: Any) -> Callable[[], float]:
    """The `random` method of a private generator. Its others may change between Pythons."""
    from random import Random

    if seed is None or isinstance(seed, str):
        return Random(seed).random
    if hasattr(seed, "__index__"):
        # Random would take -3 for 3.
        return Random(index(seed) if index(seed) >= 0 else str(index(seed))).random
    raise MazeError(f"seed must be an integer, a string or None, not {brief(seed)}")
