"""Which line of the user's code made each move, for the player's code panel."""

import inspect
import os
import sys
from array import array
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from textwrap import dedent
from types import CodeType, FrameType, TracebackType
from typing import NamedTuple, Self

_OUR_FOLDER = os.path.dirname(os.path.dirname(__file__)) + os.sep

# A place in the source is one number: the number of its file times this, plus its line number.
_FILE_UNIT = 2**32
_NOWHERE = -1


class ProgramSource(NamedTuple):
    """The user's functions that made moves, and the line that made each move."""

    lines: list[tuple[int, str]]  # Line numbers and texts. The number 0 is a gap between functions.
    rows: Sequence[int]  # For each move, an index into `lines`, or -1.
    stop_row: int  # The index of the line that raised an error or was stopped, or -1.

    def up_to(self, count: int) -> Self:
        return self._replace(rows=self.rows[:count], stop_row=-1)


class SourceTracker:
    """It looks at the call stack at each move, from the move up to the `outermost` frame."""

    def __init__(self, program: object, outermost: FrameType) -> None:
        function = inspect.unwrap(getattr(program, "func", program))  # type: ignore[arg-type]
        self._program_file = getattr(getattr(function, "__code__", None), "co_filename", None)
        self._outermost = outermost
        self._first_places: dict[str, int] = {}  # By file. It is _NOWHERE for a library's file.
        self._functions: dict[int, CodeType] = {}  # By id, since hashing code is slow.
        self._stack: dict[FrameType, None] = {}  # The frames at the latest move, outermost first.
        self._latest: FrameType | None = None
        self._places = array("q")
        self._stop_place = _NOWHERE

    def add_move(self, frame: FrameType | None) -> None:
        self._places.append(self._place_of(frame))

    def stopped_in(self, frame: FrameType | None) -> None:
        self._stop_place = self._place_of(frame)

    def raised(self, traceback: TracebackType | None) -> None:
        while traceback:
            frame = traceback.tb_frame
            if (first_place := self._first_place(frame)) != _NOWHERE:
                self._functions[id(frame.f_code)] = frame.f_code
                self._stop_place = first_place + (traceback.tb_lineno or 0)
            traceback = traceback.tb_next

    def _place_of(self, frame: FrameType | None) -> int:
        """The line that is running in the innermost of the user's own functions."""
        while frame and frame is not self._outermost:
            first_place = self._first_places.get(frame.f_code.co_filename)
            if first_place is None:
                first_place = self._first_place(frame)
            if first_place != _NOWHERE:
                if frame is not self._latest:
                    self._add_callers(frame)
                return first_place + (frame.f_lineno or 0)
            frame = frame.f_back
        return _NOWHERE

    def _add_callers(self, frame: FrameType | None) -> None:
        """Keep the function and those that called it. Frames seen before are not read again."""
        self._latest, stack, new_frames = frame, self._stack, []
        while frame and frame is not self._outermost and frame not in stack:
            new_frames.append(frame)
            frame = frame.f_back
        while stack and next(reversed(stack)) is not frame:
            stack.popitem()
        for frame in reversed(new_frames):
            stack[frame] = None
            self._functions[id(frame.f_code)] = frame.f_code
            if frame.f_code.co_filename not in self._first_places:
                self._first_place(frame)

    def _first_place(self, frame: FrameType) -> int:
        """The place of line 0 of the frame's file, if that file is the user's own."""
        file = frame.f_code.co_filename
        if file not in self._first_places:
            package = str(frame.f_globals.get("__name__")).partition(".")[0]
            is_library = package in sys.stdlib_module_names or "site-packages" in file
            is_users = not file.startswith(_OUR_FOLDER) and (
                file == self._program_file or not is_library
            )
            self._first_places[file] = (
                len(self._first_places) * _FILE_UNIT if is_users else _NOWHERE
            )
        return self._first_places[file]

    def result(self) -> ProgramSource | None:
        """The functions' lines, or None if no source was found."""
        files: dict[int, dict[int, str]] = {}
        for code in self._functions.values():
            if (first_place := self._first_places[code.co_filename]) != _NOWHERE:
                files.setdefault(first_place, {}).update(_numbered_lines(code, code.co_filename))
        lines: list[tuple[int, str]] = []
        row_of: dict[int, int] = {}
        for first_place, texts in files.items():
            # In a block with no line missing, each number is the same amount above its place.
            for _, places in groupby(enumerate(sorted(texts)), lambda pair: pair[1] - pair[0]):
                block = [number for _, number in places]
                if lines:
                    lines.append((0, ""))
                unindented = dedent("\n".join(texts[number] for number in block)).split("\n")
                for number, text in zip(block, unindented, strict=True):
                    row_of[first_place + number] = len(lines)
                    lines.append((number, text))
        rows = array("i", [row_of.get(place, -1) for place in self._places])
        return ProgramSource(lines, rows, row_of.get(self._stop_place, -1)) if lines else None


@lru_cache(maxsize=256)
def _numbered_lines(code: CodeType, file: str) -> dict[int, str]:
    """A function's lines. `file` is for the cache, which takes equal code in two files for one."""
    if code.co_name.startswith("<") and code.co_name != "<lambda>":
        return {}  # A comprehension is shown as a part of the function around it.
    if file == "<string>":
        return {}  # It came from exec. Python 3.13.0 would give the text of `python -c` for it.
    try:
        lines, first = inspect.getsourcelines(code)
    except Exception:  # There is no source, or the file has changed and is no longer Python.
        return {}
    return {number: line.rstrip() for number, line in enumerate(lines, first)}
