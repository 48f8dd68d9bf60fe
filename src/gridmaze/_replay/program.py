"""What a replay keeps of the user's program. It is only text and numbers, and safe to hand on."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

NO_CALL = NO_ROW = -1


class SourceLine(NamedTuple):
    number: int  # It is 0 for a gap between two pieces of code.
    text: str
    function: str


class Place(NamedTuple):
    """A line, with the variables that are shown there. A row is an index into `Program.lines`."""

    row: int
    function: str  # It is "" if the line has no call of its own, as in a comprehension.
    arguments: Sequence[int]  # These and the next are indices into `Program.variables`.
    variables: Sequence[int]  # Those that the line itself uses come first.
    own: int  # How many of them the line uses.
    returned_from: int = NO_ROW  # The last line of a call that it made, if that ran in this frame.


class Call(NamedTuple):
    """A call that waits for another. `caller` is an index into `Program.calls`."""

    text: str  # Such as "solve(2, 3)". It is "" if the call is not shown.
    place: int
    caller: int


class VariableHistory(NamedTuple):
    """The frames in which a variable changed, and its values as indices into `Program.texts`."""

    name: str
    frames: Sequence[int]
    values: Sequence[int]


class Program(NamedTuple):
    """Frames are counted from 1. If the program was stopped or failed, one more shows its end."""

    lines: list[SourceLine]
    places: list[Place]  # The first is for a frame that has no line.
    frame_places: Sequence[int]  # These two have an item for frame 0 too.
    frame_callers: Sequence[int]
    calls: list[Call]
    variables: list[VariableHistory]
    texts: list[tuple[str, bool]]  # Each with whether it may be shown as an argument.
    answers: list[tuple[int, int, str]]  # What sensors said before a frame: frame, row and text.
    has_ending: bool

    def row_at(self, frame: int) -> int:
        return self.places[self.frame_places[frame]].row

    @property
    def stop_row(self) -> int:
        return self.row_at(-1) if self.has_ending else NO_ROW

    def up_to(self, count: int) -> "Program":
        return self._replace(
            frame_places=self.frame_places[: count + 1],
            frame_callers=self.frame_callers[: count + 1],
            answers=[answer for answer in self.answers if answer[0] <= count],
            has_ending=False,
        )


class LazyProgram:
    """A `Program` or None, made when it is first needed. A pickle holds only that result."""

    def __init__(self, make: Callable[[], Program | None]) -> None:
        self._make = make

    @cached_property
    def program(self) -> Program | None:
        return self._make()

    def up_to(self, count: int) -> "LazyProgram":
        return LazyProgram(lambda: self.program and self.program.up_to(count))

    def __getstate__(self) -> dict[str, Program | None]:
        return {"program": self.program}
