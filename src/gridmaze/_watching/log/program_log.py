"""The log of a program: each frame's line, calls and variables; its limit, and how it ended.

A frame of the replay is a move under `record` and `watch`, and a line under `trace`. Python's own
frames, which are calls in progress, are called `call` here, to keep the two apart.
"""

from collections.abc import Callable, Sequence
from functools import cache
from inspect import CO_GENERATOR
from types import CodeType, FrameType, TracebackType
from typing import Any, TypeAlias

from ..._replay.loops import Loop
from ..._replay.program import NO_CALL
from .functions import Function, Site
from .libraries import is_generated, is_library, is_ours
from .snapshots import Snapshot
from .source_text import SourceFile, source_file_of
from .variables import Variable

Moment: TypeAlias = tuple[Site | None, int]  # Where a frame is, and the number of its caller.
# A call that waits for another: where it is, its arguments, and the number of its own caller.
Caller: TypeAlias = tuple[Site, tuple[Snapshot, ...], int]

# Deeper calls are kept until the next move, so that a deep recursion is not read again at every
# move. The others are not, because a call that is kept keeps its variables alive.
_SHALLOW_CALLS = 4


class ProgramLog:
    """`unit` is "move" or "line". Frames are counted from 1.

    `own_file` is the user's even if it is installed like a library. `entries` are the calls that
    were in progress when `watch` or `trace` was called, innermost first.
    """

    def __init__(
        self,
        unit: str,
        limit: float,
        own_file: str | None,
        *,
        show_code: bool,
        entries: Sequence[FrameType] = (),
        new_variable: Callable[..., Variable] = Variable,
    ) -> None:
        self.unit, self.limit, self.show_code = unit, limit, show_code
        self.frames: list[Moment] = []
        self.callers: list[Caller] = []
        self.answers: list[Any] = []  # For each reading of a sensor: frame, site, name, answer.
        self.stop_reason = ""  # Why we stopped the program.
        self.error: BaseException | None = None
        self.loop: Loop | None = None
        self.ending: Moment | None = None  # One more frame, for a stop or an error.
        self.outermost: FrameType | None = None  # It and its callers are no part of the program.
        # These two are by id, since hashing code is slow. The second keeps each id in use.
        self.functions: dict[int, Function | None] = {}  # None is for code that is not the user's.
        self._entry_codes = [call.f_code for call in entries]
        self._codes = self._entry_codes.copy()
        self._entry_lines = {id(call.f_code): call.f_lineno or 0 for call in reversed(entries)}
        self._own_file, self._new_variable = own_file, new_variable
        self._file_of = cache(lambda file: file)  # Equal files become one object.
        self._caller_numbers: dict[Caller, int] = {}
        self._depths: list[int] = []  # For each caller.
        # For each deep call, outermost first: its caller, the generator that resumed it, and its
        # arguments if they have been read.
        self._deep_calls: dict[FrameType, tuple[int, FrameType | None, Any]] = {}
        self._deepest: FrameType | None = None

    @property
    def count(self) -> int:
        return len(self.frames)

    def anew(self) -> "ProgramLog":
        """An empty log with the same settings."""
        log = ProgramLog(self.unit, self.limit, self._own_file, show_code=self.show_code)
        log._codes, log._entry_lines = self._entry_codes.copy(), self._entry_lines
        log._entry_codes = self._entry_codes
        return log

    def function_of(self, call: FrameType) -> Function | None:
        try:
            return self.functions[id(call.f_code)]
        except KeyError:
            return self.add_code(call.f_code, call.f_globals, call)

    def add_code(
        self, code: CodeType, module_globals: dict[str, Any], call: FrameType | None = None
    ) -> Function | None:
        name, function = code.co_filename, None
        is_users = not is_ours(name) and (name == self._own_file or not is_library(name))
        if is_users and not is_generated(code, module_globals):
            file = SourceFile(name, "", False)
            if self.show_code:
                file = self._file_of(source_file_of(code, module_globals, call))
            function = Function(code, file, self._entry_lines.get(id(code)), self._new_variable)
        self._codes.append(code)
        return self.functions.setdefault(id(code), function)

    def caller_number(self, site: Site, arguments: tuple[Snapshot, ...], caller: int) -> int:
        number = self._caller_numbers.get(key := (site, arguments, caller))
        if number is None:
            number = len(self.callers)
            self._depths[number:] = [1 if caller == NO_CALL else self._depths[caller] + 1]
            self.callers.append(key)
            self._caller_numbers[key] = number
        return number

    def moment_in(self, call: FrameType | None) -> Moment:
        """The next frame, at the line that is running in the innermost of the user's functions.

        The variables of that function are brought up to date.
        """
        while call is not None and call is not self.outermost:
            if function := self.functions.get(id(call.f_code)) or self.function_of(call):
                site = function.sites.get(call.f_lasti) or function.site_at(call.f_lasti)
                if self.show_code:
                    site.scope.read(call, len(self.frames) + 1)
                    if function.is_comprehension:  # The variables around it are shown too.
                        self.moment_in(call.f_back)
                if function.is_outermost or (outer := call.f_back) is self.outermost:
                    return site.with_no_caller
                if call in self._deep_calls and not function.is_generator:
                    if call is not self._deepest:
                        self._return_to(call)
                    return site, self._deep_calls[call][0]
                if outer and (own := self.functions.get(id(outer.f_code))):
                    if own.is_outermost:
                        waiting = own.sites.get(outer.f_lasti) or own.site_at(outer.f_lasti)
                        if site not in waiting.moments:
                            waiting.moments[site] = site, self.caller_number(waiting, (), NO_CALL)
                        return waiting.moments[site]
                    if outer in self._deep_calls and not (
                        own.is_generator or function.is_generator
                    ):
                        return site, self._add_deep_call(call, outer, own)
                return site, self._caller_of(call)
            call = call.f_back
        return None, NO_CALL

    def _return_to(self, call: FrameType) -> None:
        """Forget the deep calls inside this one, which have ended."""
        deep, self._deepest = self._deep_calls, call
        while (last := deep.popitem())[0] is not call:
            pass
        deep[call] = last[1]

    def _add_deep_call(self, call: FrameType, outer: FrameType, own: Function) -> int:
        """A quick `_caller_of` for a recursion, in which the call `outer` of `own` is known."""
        deep = self._deep_calls
        if outer is not self._deepest:
            self._return_to(outer)
        number, _, arguments = deep[outer]
        if arguments is None or own.changes_arguments:
            arguments = own.arguments_in(outer) if self.show_code else ()
            deep[outer] = number, None, arguments
        key = own.sites.get(outer.f_lasti) or own.site_at(outer.f_lasti), arguments, number
        number = self._caller_numbers.get(key) or self.caller_number(*key)
        deep[call], self._deepest = (number, None, None), call
        return number

    def _caller_of(self, call: FrameType) -> int:
        deep, waiting, functions = self._deep_calls, [], self.functions
        number, arguments = NO_CALL, None
        # First list the user's calls that may have changed, up to one whose caller is known.
        outer: FrameType | None = call
        while outer is not None and outer is not self.outermost:
            if own := functions.get(id(outer.f_code)) or self.function_of(outer):
                waiting.append((outer, own))
                if outer in deep and (not own.is_generator or _is_resumed_as_before(outer, deep)):
                    number, _, arguments = deep[outer]
                    break
                if own.is_outermost:
                    break
            outer = outer.f_back
        self._deepest = None
        while deep:
            if deep.popitem()[0] is outer:
                break

        while waiting:
            outer, own = waiting.pop()
            if waiting and (arguments is None or own.changes_arguments):
                arguments = own.arguments_in(outer) if self.show_code else ()
            if number != NO_CALL and self._depths[number] >= _SHALLOW_CALLS:
                deep[outer] = number, outer.f_back if own.is_generator else None, arguments
                self._deepest = outer
            if waiting:
                site = own.sites.get(outer.f_lasti) or own.site_at(outer.f_lasti)
                key, arguments = (site, arguments or (), number), None
                number = self._caller_numbers.get(key) or self.caller_number(*key)
        return number

    def add_answer(self, call: FrameType, sensor: str, answer: bool) -> None:
        """A sensor was read in this call. That counts only if the user's own code read it."""
        function = self.functions.get(id(call.f_code)) or self.function_of(call)
        if function and self.show_code:
            site = function.sites.get(call.f_lasti) or function.site_at(call.f_lasti)
            self.answers += len(self.frames) + 1, site, sensor, answer

    def stop(self, reason: str, call: FrameType | None) -> None:
        """Note that we are about to stop the program, in this call."""
        self.stop_reason = reason
        self.ending = self.moment_in(call)
        self.release_calls()

    def past_limit(self) -> str:
        return f"it went past max_{self.unit}s"

    def with_loop(self, reason: str) -> str:
        return f"{reason}; {self.loop.in_words(self.unit)}" if self.loop else reason

    def end_with(self, error: BaseException) -> None:
        """The program has ended in this error."""
        self.error, self.ending = error, (None, NO_CALL)
        number, entries = NO_CALL, self.entries_of(error.__traceback__)
        for entry, function in entries[:-1]:
            site = function.site_at(entry.tb_lasti)
            arguments = function.arguments_in(entry.tb_frame) if self.show_code else ()
            number = self.caller_number(site, arguments, number)
        for entry, function in entries[-1:]:
            self.ending = (site := function.site_at(entry.tb_lasti)), number
            if self.show_code:
                site.scope.read(entry.tb_frame, self.count + 1)

    def entries_of(self, traceback: TracebackType | None) -> list[tuple[TracebackType, Function]]:
        """The program's part of a traceback, outermost first."""
        entries: list[tuple[TracebackType, Function]] = []
        while traceback:
            if function := self.function_of(traceback.tb_frame):
                entries = [] if function.is_outermost else entries
                entries.append((traceback, function))
            traceback = traceback.tb_next
        return entries

    def release_calls(self) -> None:
        self._deepest = None
        self._deep_calls.clear()


def _is_resumed_as_before(call: FrameType, deep: dict[FrameType, Any]) -> bool:
    """Any function can resume a generator. In a chain of `yield from`, the same one does."""
    resumer = call.f_back
    if resumer is None or resumer is not deep[call][1]:
        return False
    return bool(resumer.f_code.co_flags & CO_GENERATOR)
