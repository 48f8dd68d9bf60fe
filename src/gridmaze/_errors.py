"""The errors and the warning about input, and helpers for their messages."""

import sys
import warnings


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


class MazeError(ValueError):
    """Bad input. The message says what was wrong, where, and what to pass instead.

    >>> from gridmaze import Maze
    >>> try:
    ...     Maze(["#.G"], start=(0, 0))
    ... except MazeError as error:
    ...     print(error)
    start (0, 0) is inside a wall; pass an open cell
    """

    __module__ = "gridmaze"  # Tracebacks then show the name that users import.


class FormatError(MazeError):
    """Text or a file that cannot be read as a maze.

    `line` and `column` count from 1, and are `None` if they are not known. In a grid with
    separators, `column` counts cells, as a spreadsheet does.

    >>> from gridmaze import Maze
    >>> try:
    ...     Maze.from_text("S.#\\n.?G")
    ... except FormatError as error:
    ...     print(error.line, error.column)
    2 2
    """

    __module__ = "gridmaze"

    def __init__(self, message: str, *, line: int | None = None, column: int | None = None) -> None:
        if line is not None:
            place = f"line {line}" if column is None else f"line {line}, column {column}"
            message = f"{place}: {message}"
        super().__init__(message)
        self.line = line
        self.column = column


class NoHistoryError(MazeError, AttributeError):
    """It is an AttributeError too, so that `hasattr` and `inspect` still work on any walker."""


class MazeWarning(UserWarning):
    """A likely slip in your own program, which gridmaze does not change or stop.

    `watch` gives it for rows that are all the same list.

    >>> import warnings
    >>> from gridmaze import watch
    >>> with warnings.catch_warnings(record=True, action="always") as caught:
    ...     grid = watch([[0, 0]] * 3)
    >>> caught[0].category is MazeWarning
    True
    """

    __module__ = "gridmaze"


def warn_caller(message: str) -> None:
    """Give a MazeWarning that points at the nearest line of code that is not in this package."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("gridmaze."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, MazeWarning, stacklevel=level)
