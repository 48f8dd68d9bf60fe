"""Which line of the user's code made each move, for the player's code panel."""

import inspect
from array import array
from itertools import groupby
from textwrap import dedent
from types import CodeType, FrameType, TracebackType

from .._replay.program import ProgramSource
from .libraries import is_library, is_ours
from .listing import SourceFile, numbered_lines, source_file_of

# A place in the source is one number: the number of its file times this, plus its line number.
_FILE_UNIT = 2**32
_NOWHERE = -1


class SourceTracker:
    """It looks at the call stack at each move, from the move up to the `outermost` frame."""

    def __init__(self, program: object, outermost: FrameType) -> None:
        function = inspect.unwrap(getattr(program, "func", program))  # type: ignore[arg-type]
        self._program_file = getattr(getattr(function, "__code__", None), "co_filename", None)
        self._outermost = outermost
        self._first_places: dict[str, int] = {}  # By file. It is _NOWHERE for a library's file.
        self._functions: dict[
            int, tuple[CodeType, SourceFile]
        ] = {}  # By id, since hashing code is slow.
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
                self._add_function(frame)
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
            if self._first_place(frame) != _NOWHERE:
                self._add_function(frame)

    def _add_function(self, frame: FrameType) -> None:
        if id(code := frame.f_code) not in self._functions:
            self._functions[id(code)] = code, source_file_of(code, frame.f_globals)

    def release_frames(self) -> None:
        self._stack, self._latest = {}, None

    def _first_place(self, frame: FrameType) -> int:
        """The place of line 0 of the frame's file, if that file is the user's own."""
        file = frame.f_code.co_filename
        if file not in self._first_places:
            is_users = not is_ours(file) and (file == self._program_file or not is_library(file))
            self._first_places[file] = (
                len(self._first_places) * _FILE_UNIT if is_users else _NOWHERE
            )
        return self._first_places[file]

    def result(self) -> ProgramSource | None:
        """The functions' lines, or None if no source was found."""
        files: dict[int, dict[int, str]] = {}
        for code, file in self._functions.values():
            files.setdefault(self._first_places[file.name], {}).update(numbered_lines(code, file))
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
