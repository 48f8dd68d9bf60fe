"""Follow the user's program: the line of each move, and the calls and variables at that moment."""

from collections.abc import Sequence
from contextlib import suppress
from inspect import CO_GENERATOR
from itertools import groupby
from textwrap import dedent
from types import CodeType, FrameType, TracebackType
from typing import Any

from .._replay.program import (
    EXPLAINED_MOVES,
    NO_CALL,
    NOWHERE,
    Call,
    Moment,
    ProgramSource,
    SourceLine,
)
from .libraries import is_library, is_ours
from .source_text import SourceFile, numbered_lines, source_file_of, top_level_lines
from .variables import Function

# A place in the source is one number: the number of its file times this, plus its line number.
_FILE_UNIT = 2**32
# The frames of deeper calls are kept until the next move, so that a deep recursion is not read
# again at every move. The others are not, because a kept frame keeps its variables alive.
_SHALLOW_CALLS = 4
_new_tuple = tuple.__new__  # This makes a Moment faster than calling Moment() does.


class SourceTracker:
    """It looks at the call stack, from a move up to the `outermost` frame.

    `own_file` is the user's even if it is installed like a library.
    """

    def __init__(self, own_file: str | None, outermost: FrameType | None) -> None:
        self._own_file, self._outermost = own_file, outermost
        self._first_places: dict[SourceFile, int] = {}
        # These two are by id, since hashing code is slow. The second keeps each id in use.
        self._functions: dict[int, Function | None] = {}  # None is for code that is not the user's.
        self._codes: list[CodeType] = []
        self._calls: list[Call] = []
        self._call_numbers: dict[tuple[str, int], int] = {}
        # For each deep frame, outermost first: the call around it, and the frame that resumed it.
        self._callers: dict[FrameType, tuple[int, FrameType | None]] = {}
        self._moments: dict[int, Moment] = {}
        self._answers: dict[tuple[int, str], bool] = {}
        self._stop_place: int | None = None
        self._stop_moment: Moment | None = None

    def add_code(self, code: CodeType, module_globals: dict[str, Any]) -> Function | None:
        """From now on this code is shown, if it is the user's and its source can be found."""
        name, function = code.co_filename, None
        if not is_ours(name) and (name == self._own_file or not is_library(name)):
            file = source_file_of(code, module_globals)
            first_place = self._first_places.setdefault(file, len(self._first_places) * _FILE_UNIT)
            function = Function(code, file, first_place) if file.text else None
        self._codes.append(code)
        return self._functions.setdefault(id(code), function)

    def _function_of(self, frame: FrameType) -> Function | None:
        try:
            return self._functions[id(frame.f_code)]
        except KeyError:
            return self.add_code(frame.f_code, frame.f_globals)

    def add_move(self, frame: FrameType | None, moves_before: int) -> int:
        """Return the place of the line that is running in the innermost of the user's functions."""
        try:
            while frame and frame is not self._outermost:
                if function := self._functions.get(id(frame.f_code)) or self._function_of(frame):
                    if moves_before < EXPLAINED_MOVES:
                        self._moments[moves_before] = self._moment_in(frame)
                    elif self._callers or not function.has_moved:
                        self._moment_in(frame)  # This adds the functions that called it.
                        self.release_frames()
                    function.has_moved, line = True, frame.f_lineno or 0
                    if function.is_top_level:
                        function.lines_run.add(line)
                    return function.first_place + line
                frame = frame.f_back
        except RecursionError:  # The program may need the rest of the stack more than we do.
            pass
        return NOWHERE

    def add_answer(self, frame: FrameType, sensor: str, answer: bool) -> None:
        """A sensor was read in this frame. That counts only if the user's own code read it."""
        if function := self._functions.get(id(frame.f_code)) or self._function_of(frame):
            self._answers[function.first_place + (frame.f_lineno or 0), sensor] = answer

    def stopped_in(self, frame: FrameType | None) -> None:
        with suppress(RecursionError):
            while frame and frame is not self._outermost:
                if function := self._function_of(frame):
                    return self._stop(frame, function.first_place + (frame.f_lineno or 0))
                frame = frame.f_back
        return None

    def raised(self, traceback: TracebackType | None) -> None:
        innermost = None
        while traceback:
            if function := self._function_of(traceback.tb_frame):
                innermost = traceback.tb_frame, function.first_place + (traceback.tb_lineno or 0)
            traceback = traceback.tb_next
        if innermost:
            self._stop(*innermost)

    def _stop(self, frame: FrameType, place: int) -> None:
        self._stop_place, self._stop_moment = place, self._moment_in(frame)
        self.release_frames()

    def release_frames(self) -> None:
        self._callers.clear()

    def _moment_in(self, frame: FrameType | None) -> Moment:
        # First list the user's frames that may have changed, up to one whose callers are known.
        frames, callers, call = [], self._callers, NO_CALL
        while frame and frame is not self._outermost:
            if function := self._functions.get(id(frame.f_code)) or self._function_of(frame):
                frames.append((frame, function, function.locals_of(frame)))
                if frame in callers and self._has_the_same_callers(frame, function):
                    call, _ = callers[frame]
                    break
                if function.is_top_level:  # Whatever ran this script or cell is no part of it.
                    function.lines_run.add(frame.f_lineno or 0)
                    break
            frame = frame.f_back
        while callers and next(reversed(callers)) is not frame:
            callers.popitem()

        for frame, function, values in reversed(frames):
            if not function.is_comprehension:
                caller, call = call, self._number_of_call(function.call_text(values), call)
                if self._calls[call].depth > _SHALLOW_CALLS:
                    callers[frame] = caller, frame.f_back if function.is_generator else None
        variables: dict[str, str] = {}
        for frame, function, values in frames:
            function.add_variables(frame, values, variables)
            if not function.is_comprehension:  # Its variables join those of the function around it.
                break
        answers, self._answers = self._answers, {}
        return _new_tuple(Moment, (call, variables, answers))

    def _has_the_same_callers(self, frame: FrameType, function: Function) -> bool:
        """Any function can resume a generator. In a chain of `yield from`, the same one does."""
        if not function.is_generator:
            return True
        _, caller = self._callers[frame]
        return (
            caller is not None
            and caller is frame.f_back
            and bool(caller.f_code.co_flags & CO_GENERATOR)
        )

    def _number_of_call(self, text: str, caller: int) -> int:
        number = self._call_numbers.get((text, caller))
        if number is None:
            if caller == NO_CALL:
                self._calls.append(Call(text, caller, NO_CALL, 1))
            else:
                _, _, outermost, depth = self._calls[caller]
                self._calls.append(
                    Call(text, caller, outermost if depth > 1 else caller, depth + 1)
                )
            number = self._call_numbers[text, caller] = len(self._calls) - 1
        return number

    def result(self, places: Sequence[int]) -> ProgramSource | None:
        """What a replay needs, given the place of each move. It is None if there is no source."""
        lines, row_of = _listing(self._lines_by_place())
        ending = self._stop_moment or Moment(NO_CALL, {}, dict(self._answers))
        calls, moments = self._calls.copy(), self._moments.copy()
        source = ProgramSource(lines, row_of, places, self._stop_place, calls, moments, ending)
        return source if lines else None

    def _lines_by_place(self) -> dict[int, tuple[str, str]]:
        """The text of each line to show, and the name of its function."""
        found: dict[int, tuple[str, str]] = {}
        functions = [function for function in self._functions.values() if function]
        # A function inside another comes later, and so it gives its name to the lines of both.
        for function in sorted(
            functions, key=lambda f: (not f.is_top_level, f.code.co_firstlineno)
        ):
            texts, first_place = numbered_lines(function.code, function.file), function.first_place
            if function.is_top_level:
                ran = function.lines_run
                shown = set[int]().union(*(top_level_lines(function.file.text, n) for n in ran))
                texts = {number: texts[number] for number in shown & texts.keys()}
            for number, text in texts.items():
                if not (function.is_comprehension and first_place + number in found):
                    found[first_place + number] = text, function.name
        return found


def _listing(found: dict[int, tuple[str, str]]) -> tuple[list[SourceLine], dict[int, int]]:
    """The lines in order, with a gap between blocks; and the row of each place."""
    lines: list[SourceLine] = []
    row_of: dict[int, int] = {}
    # In a block with no line missing, each place is the same amount above its position.
    for _, pairs in groupby(enumerate(sorted(found)), lambda pair: pair[1] - pair[0]):
        block = [place for _, place in pairs]
        if lines:
            lines.append(SourceLine(0, "", ""))
        unindented = dedent("\n".join(found[place][0] for place in block)).split("\n")
        for place, text in zip(block, unindented, strict=True):
            row_of[place] = len(lines)
            lines.append(SourceLine(place % _FILE_UNIT, text, found[place][1]))
    return lines, row_of
