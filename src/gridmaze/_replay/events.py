"""Events: the notes that were made, and the walls that were sensed, between two moves.

Every event is packed into the same number of bytes. It holds its kind, the index of a cell, an
integer and two floats. The kind says what the last three mean.
"""

from math import nan
from struct import Struct
from typing import TypeAlias

PACKING = Struct("<BIidd")
Event: TypeAlias = tuple[int, int, int, float, float]

NOTE = 0  # The parent's index, the cost and the estimate. Those not given are NO_PARENT or NaN.
CLEAR = 1  # All notes are dropped.
ESTIMATOR = 2  # All notes are dropped, and the record's estimator of this number takes over.
SENSED = 3  # The integer is twice the direction of a side, plus 1 if that side is a wall.
CORRECTED = 4  # The integer is the cell's new byte in SensedWalls.

NO_PARENT = -1


def packed(kind: int, index: int = 0, value: int = 0) -> bytes:
    return PACKING.pack(kind, index, value, nan, nan)
