"""What a replay keeps of the user's program, for the player's code panel."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

EXPLAINED_MOVES = 3000  # Calls, variables and answers are kept for so many moves.
NO_CALL = NO_ROW = NOWHERE = -1
TOP_LEVEL = "the top level"  # The name of code that is in no function.


class SourceLine(NamedTuple):
    number: int  # It is 0 for a gap between two functions.
    text: str
    function: str


class Call(NamedTuple):
    """A call in progress. Calls refer to each other by their places in `ProgramSource.calls`."""

    text: str  # Such as "solve(2, 3)".
    caller: int
    outermost: int  # It is NO_CALL if this call is the outermost.
    depth: int


class Moment(NamedTuple):
    """How the program stood when it made a move, or when it ended."""

    call: int
    variables: Mapping[str, str]
    # What the sensors said since the move before, by the place of the line and the sensor's name.
    answers: Mapping[tuple[int, str], bool]


class ProgramSource(NamedTuple):
    """The user's code that made moves. It holds only text and numbers, so it can be pickled.

    A place is a number for one line of one file. A row is an index into `lines`.
    """

    lines: list[SourceLine]
    row_of: Mapping[int, int]  # By place.
    places: Sequence[int]  # For each move, the place of the line that made it.
    stop_place: int | None  # The line that raised an error, or at which the program was stopped.
    calls: Sequence[Call]
    moments: Mapping[int, Moment]  # By the number of moves that were made before.
    ending: Moment | None

    def row_at(self, count: int) -> int:
        """The row of the line that made move number `count`, counted from 1."""
        return self.row_of.get(self.places[count - 1], NO_ROW) if count else NO_ROW

    @property
    def stop_row(self) -> int:
        return NO_ROW if self.stop_place is None else self.row_of.get(self.stop_place, NO_ROW)

    def up_to(self, count: int) -> Self:
        return self._replace(places=self.places[:count], stop_place=None, ending=None)
