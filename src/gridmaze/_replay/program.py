"""What a replay keeps of the user's program, for the player's code panel."""

from collections.abc import Sequence
from typing import NamedTuple, Self


class ProgramSource(NamedTuple):
    """The user's functions that made moves, and the line that made each move."""

    lines: list[tuple[int, str]]  # Line numbers and texts. The number 0 is a gap between functions.
    rows: Sequence[int]  # For each move, an index into `lines`, or -1.
    stop_row: int  # The index of the line that raised an error or was stopped, or -1.

    def up_to(self, count: int) -> Self:
        return self._replace(rows=self.rows[:count], stop_row=-1)
