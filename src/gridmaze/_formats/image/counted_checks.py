"""Check the best reading for a caller's `shape=`. Nothing here changes the maze."""

from itertools import pairwise
from math import gcd

from ..._errors import FormatError, counted
from ..._geometry import EAST, NORTH, SOUTH, WEST
from .reducing import columns_of
from .sampling import Reading


def check_reading(reading: Reading) -> None:
    rows = list(map(bytes, reading.rows))
    if reading.doubts and reading.is_tiles:
        raise FormatError(
            f"the wall's colour fills much of {counted(reading.doubts, 'cell')} that would be read "
            "as open. This happens if there are wide gaps between the tiles, or large marks. Draw "
            "the tiles so that they touch, name the marks with start_mark= and goal_mark=, or type "
            "the maze as text"
        )
    if reading.doubts:
        raise FormatError(
            f"in {counted(reading.doubts, 'place')} this picture shows neither a wall nor a gap. "
            "Load a larger or sharper copy of it. If it has marks or a solution, name the colours "
            "with wall=, start_mark= and goal_mark="
        )
    down = _changes(rows, None if reading.is_tiles else (NORTH, SOUTH))
    across = _changes(columns_of(rows), None if reading.is_tiles else (WEST, EAST))
    # A few rows may repeat by chance. Then joining them would make square cells oblong.
    is_plain = any(gcd(*changes) ** (len(changes) - 1) >= 8 for changes in (down, across))
    tall, wide = (gcd(*changes) if len(changes) > 1 else 1 for changes in (down, across))
    height, width = reading.down.pitch, reading.across.pitch
    is_as_square = _oblong(height * tall, width * wide) < 1.05 * _oblong(height, width)
    if is_plain or (tall * wide > 1 and is_as_square):
        raise FormatError(
            f"shape={len(rows), len(rows[0])} counts each cell of this picture several times; "
            f"pass shape={len(rows) // tall, len(rows[0]) // wide}"
        )


def _oblong(height: float, width: float) -> float:
    return max(height / width, width / height)


def _changes(lines: list[bytes], sides: tuple[int, int] | None) -> list[int]:
    """Where each run of equal lines ends. `sides` are those on which a wall parts two lines."""
    between = 0 if sides is None else 1 << sides[0] | 1 << sides[1]

    def differ(one: bytes, other: bytes) -> bool:
        has_wall = sides is not None and any(mask >> sides[1] & 1 for mask in one)
        return has_wall or any((a ^ b) & ~between for a, b in zip(one, other, strict=True))

    return [*(at for at, pair in enumerate(pairwise(lines), 1) if differ(*pair)), len(lines)]
