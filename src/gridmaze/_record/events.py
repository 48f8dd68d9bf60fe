"""What happens between two moves, as entries of one size: notes, and walls sensed."""

from math import nan
from struct import Struct
from typing import TypeAlias

# Its kind, a cell's index, and three values that the kind gives a meaning to.
ENTRY = Struct("<BIidd")
Entry: TypeAlias = tuple[int, int, int, float, float]

NOTE = 0  # The parent's index, the cost and the estimate. Those not given are NOWHERE or NaN.
SENSED = 1  # Twice the direction of one of the cell's sides, plus 1 if that is a wall.
CLEAR = 2  # All notes are dropped.
FLOOD = 3  # Until then, the estimates are flood fill's.

NOWHERE = -1


def entry(kind: int, index: int = 0, value: int = 0) -> bytes:
    return ENTRY.pack(kind, index, value, nan, nan)
