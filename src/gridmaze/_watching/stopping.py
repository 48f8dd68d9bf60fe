"""The limit on a program's moves or lines, and what stops a program that goes past it."""

import sys
from collections.abc import Callable
from math import inf
from typing import Any, TypeVar

from .._base.checks import as_count

T = TypeVar("T")

# For each unit: the least default limit, and the default limit for each cell.
_LIMITS = {"move": (100_000, 20), "line": (1_000_000, 100)}
_SPARE_CALLS = 150  # Reading a function for the first time needs up to about so much stack.


class Stop(BaseException):
    """It ends a program. It is no Exception, so the program's `except Exception` lets it pass."""


def limit_of(given: object, unit: str, cells: int) -> float:
    """Check a caller's `max_moves` or `max_lines`, which is `...` if it was not given."""
    if given is ...:
        return max(_LIMITS[unit][0], _LIMITS[unit][1] * cells)
    return inf if given is None else as_count(given, f"max_{unit}s")


def with_spare_stack(work: Callable[..., T], *arguments: Any) -> T:
    """Do work that Python's limit on recursion has just interrupted."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(limit)  # If the limit could not be set back, this fails first.
    sys.setrecursionlimit(limit + _SPARE_CALLS)
    try:
        return work(*arguments)
    finally:
        sys.setrecursionlimit(limit)


def use_stack(depth: int) -> None:
    """If the stack is nearly full, raise RecursionError here, and not halfway through our work."""
    if depth:
        use_stack(depth - 1)
