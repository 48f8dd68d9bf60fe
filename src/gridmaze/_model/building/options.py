"""The options that every reader gets, and how a reader says where an error is."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from ..._errors import MazeError

UNREADABLE = "\ufffd"  # Decoding puts this in place of bytes that are in another encoding.
NOT_UNICODE = "a character here is not UTF-8 or UTF-16; save the file as UTF-8"


class Options(NamedTuple):
    """The caller's keyword arguments, not yet checked. Those that were not given are None."""

    wall: object = None
    start: object = None
    goal: object = None
    start_mark: object = None
    goal_mark: object = None
    shape: Any = None
    # The others are set by `_formats.reading`.
    format: str | None = None
    is_text: bool = False  # An error about text may suggest a format.

    def not_given(self, *names: str) -> str:
        """Those of these options that an error may still ask for, as in "start= and goal="."""
        return " and ".join(f"{name}=" for name in names if getattr(self, name) is None)

    def names_no_sign(self) -> bool:
        return self.wall is None and self.start_mark is None and self.goal_mark is None

    def refuse(self, kind: str, *names: str) -> None:
        """Refuse options that would otherwise be ignored."""
        for name in names or ("wall", "start_mark", "goal_mark"):
            if getattr(self, name) is not None:
                raise MazeError(f"{name}= does not apply to {kind}; leave it out")


# Makes an error from a message, a row and perhaps a column. The error gives that place as the
# caller knows it, such as a line of a file.
ErrorAt: TypeAlias = Callable[[str, int, int | None], MazeError]


def error_in_rows(message: str, row: int, col: int | None) -> MazeError:
    place = f"row {row}" if col is None else f"cell {row, col}"
    return MazeError(f"{place}: {message}")
