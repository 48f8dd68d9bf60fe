"""All that a run has to show, whether or not it has ended."""

from .._maze import Maze
from .._moves import Outcome
from .._replay.loops import Loop
from .._replay.record import Record
from .._walker import Walker

_LONGEST_ERROR = 200


class Progress:
    """A Driver fills this in as it goes. `record` and a history make one that has ended."""

    error: BaseException | None = None
    stop_reason = ""  # Why it is STOPPED, if `record` or `compare` can say.
    is_excerpt = False  # Whether `after` cut it from a run that went on.
    is_program = False  # Whether `record` made it.
    hint = ""  # Advice for a program that was not stopped, but did not reach a goal.

    def __init__(
        self, name: str, maze: Maze, walker: Walker, record: Record, outcome: Outcome
    ) -> None:
        self.name, self.maze, self.walker = name, maze, walker
        self.record, self.outcome = record, outcome

    def explain(self, loop: Loop | None, hint: str) -> None:
        if self.stop_reason:
            self.stop_reason = "; ".join(map(str, filter(None, [self.stop_reason, loop, hint])))
        else:
            self.hint = hint

    def stopped_by(self, error: BaseException) -> None:
        text = " ".join(text_of(error).split()).rstrip(":")
        self.error = error
        self.stop_reason = (
            text[: _LONGEST_ERROR - 3] + "..." if len(text) > _LONGEST_ERROR else text
        )


def text_of(error: BaseException) -> str:
    try:
        return f"{type(error).__name__}: {error}"
    except Exception:  # The error's own __str__ has a fault.
        return type(error).__name__
