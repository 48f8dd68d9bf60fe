"""What every reader is told, and how it reports a fault in a grid."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from .._errors import MazeError


class Options(NamedTuple):
    """The caller's keyword arguments, unchecked; None where not given."""

    wall: object = None
    start: object = None
    goal: object = None
    start_mark: object = None
    goal_mark: object = None
    shape: object = None
    is_text: bool = False  # Not the caller's: it says whether format= can be suggested.

    def names_no_sign(self) -> bool:
        return self.wall is None and self.start_mark is None and self.goal_mark is None

    def refuse(self, kind: str, *names: str) -> None:
        """Complain about options that would otherwise be ignored."""
        for name in names or ("wall", "start_mark", "goal_mark"):
            if getattr(self, name) is not None:
                raise MazeError(f"{name}= does not apply to {kind}; leave it out")


# Makes the error for a message about (row, col), placed in the terms of the caller's input.
Fault: TypeAlias = Callable[[str, int, int | None], MazeError]


def fault_in_rows(message: str, row: int, col: int | None) -> MazeError:
    place = f"row {row}" if col is None else f"cell {row, col}"
    return MazeError(f"{place}: {message}")
