"""All that a run has to show, whether or not it has ended."""

from .._maze import Maze
from .._moves import Outcome
from .._replay.run_record import Record
from .._walker import Walker


class Progress:
    """A Driver fills this in as it goes. `record` and a history make one that has ended."""

    error: BaseException | None = None
    error_text = ""
    stop_reason = ""  # Why it is STOPPED, if `record` or `compare` can say.
    is_excerpt = False  # Whether `after` cut it from a run that went on.
    is_program = False  # Whether `record` made it.
    hint = ""  # Advice for a program that was not stopped, but did not reach a goal.

    def __init__(
        self, name: str, maze: Maze, walker: Walker, record: Record, outcome: Outcome
    ) -> None:
        self.name, self.maze, self.walker = name, maze, walker
        self.record, self.outcome = record, outcome

    def add_hint(self, hint: str) -> None:
        if self.stop_reason:
            self.stop_reason += f"; {hint}" if hint else ""
        else:
            self.hint = hint

    def stopped_by(self, error: BaseException, text: str) -> None:
        """`text` says as much of the error as a replay may hold."""
        self.error, self.error_text, self.stop_reason = error, text, text
