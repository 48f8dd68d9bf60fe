"""What is done at each call, line and return of a traced program.

A frame of the replay shows the state after its line. So a line's variables are read when the next
line begins, and are filed under the frame before.
"""

from collections.abc import Callable
from types import FrameType
from typing import Any

from ..._replay.program import NO_CALL
from ..log.bytecode import is_handled, may_fail
from ..log.functions import Function, Site
from ..log.program_log import ProgramLog
from ..stopping import Stop, use_stack, with_spare_stack
from .effects import Effects
from .holdings import Holdings
from .plans import Plan, Planner
from .subscripts import Action, Subscripts

STACK_FOR_TRACING = 40  # The tracer goes up to so many calls deeper than the program.
_SHALLOW = 20  # With fewer calls than this in progress, the stack is taken to have room.
_LINES_TO_CLEAN_UP = 1000  # A stopped program may run so many more, as in its `finally`.


class Call:
    """A call in progress. `later` is work for when its present instruction has run."""

    __slots__ = ("actions", "caller", "frame", "function", "is_stale", "later", "plan", "site")

    def __init__(self, frame: Any, function: Any, caller: int, plan: Any, actions: Any) -> None:
        self.frame: FrameType = frame
        self.function: Function = function
        self.plan: Plan = plan
        self.site: Site | None = None  # Where it last called a function.
        self.actions: dict[int, list[Action]] = actions  # By the offset of an instruction.
        self.caller, self.is_stale = caller, False
        self.later: list[Callable[[], None]] = []

    def catch_up(self) -> None:
        self.is_stale = True
        while self.later:
            self.later.pop(0)()


_NO_CALL = Call(None, None, NO_CALL, None, {})


class Tracer:
    """`root` is the call that runs the `with` block. `top` is the innermost that is followed."""

    def __init__(self, log: ProgramLog, holdings: Holdings, root: FrameType, maze: object) -> None:
        self.log, self.holdings, self.subscripts = log, holdings, Subscripts(holdings)
        self.root, self._with_line, self.top = root, root.f_lineno, _NO_CALL
        self._planner = Planner(self.subscripts, Effects(holdings, self.subscripts, maze))
        self._stack, self._last = [_NO_CALL], _NO_CALL  # The last frame is a line of that call.
        self._reads_ahead: dict[Function, int] = {}
        self._lines_left, self.is_overdue = _LINES_TO_CLEAN_UP, False

    def enter(self, frame: FrameType) -> bool:
        """A function was called or resumed. Returns whether it is followed."""
        function = self.log.functions.get(id(frame.f_code), ...)
        if function is None or not self._is_called_from_top(frame):
            return False
        if len(self._stack) > _SHALLOW:
            use_stack(STACK_FOR_TRACING - 4)
        if function is ... or function not in self._planner.actions:
            return with_spare_stack(self._enter_new_code, frame)
        self._push(frame, function)
        return True

    def _enter_new_code(self, frame: FrameType) -> bool:
        if function := self.log.function_of(frame):
            self._push(frame, function)
        return function is not None

    def _is_called_from_top(self, frame: FrameType) -> bool:
        """It may be called through libraries, but not by an import."""
        outer, top = frame.f_back, self.top.frame
        while outer is not top and outer and "<frozen importlib" not in outer.f_code.co_filename:
            outer = outer.f_back
        return frame is self.root or (outer is top and self.top is not _NO_CALL)

    def _push(self, frame: FrameType, function: Function) -> None:
        top, caller = self.top, NO_CALL
        if top is not _NO_CALL:
            self._read(top)
            top.is_stale, waiting = True, top.function
            site = waiting.sites.get(top.frame.f_lasti) or waiting.site_at(top.frame.f_lasti)
            top.site = site
            arguments = waiting.arguments_in(top.frame) if self.log.show_code else ()
            caller = self.log.caller_number(site, arguments, top.caller)
        site = function.sites.get(frame.f_lasti) or function.site_at(frame.f_lasti)
        plan = site.plan or self._planner.plan_of(site)
        self.top = call = Call(frame, function, caller, plan, self._planner.actions_of(function))
        self._stack.append(call)
        self._read(call)

    def _read(self, call: Call) -> None:
        """Bring the variables of a call up to date."""
        frame, function = len(self.log.frames), call.function
        # In a recursion, the last frame must keep the variables of its own call.
        if call is not self._last and function is self._last.function:
            frame = self._reads_ahead[function] = frame + 1
        elif self._reads_ahead:
            frame = max(frame, self._reads_ahead.get(function, 0))
        call.plan.scope.read(call.frame, frame)
        call.is_stale = False
        for walker in self.holdings.walkers:
            walker.sync(len(self.log.frames))

    def _finish_line(self, call: Call) -> None:
        if call.later:
            changes = self.holdings.changes
            call.catch_up()
            if self.holdings.changes > changes and call.function is not self._last.function:
                self._credit(call)
        self._read(call)

    def _credit(self, call: Call) -> None:
        """In `push(heap, estimate(cell))`, the push comes after the lines of `estimate`.

        So the frame of the last of those lines becomes a frame of this one.
        """
        frames = self.log.frames
        if call.site and frames and (last := frames[-1][0]):
            frames[-1] = call.site.after(last.returned_from or last), call.caller
            self._last = call

    def line(self, frame: FrameType) -> Plan | None:
        """A line is about to run."""
        call, log = self.top, self.log
        if call.frame is not frame:
            return None
        if log.stop_reason:
            self._lines_left -= 1
            self.is_overdue |= self._lines_left < 0
            self.stop_if_overdue(frame)
            return None
        if call.later or call.is_stale or self.holdings.walkers or call is not self._last:
            self._finish_line(call)
        elif call.plan.changing:
            call.plan.changing.read(frame, len(log.frames))
        if self.holdings.loose:
            self.holdings.release_unused()
        function = call.function
        site = function.sites.get(frame.f_lasti) or function.site_at(frame.f_lasti)
        plan = site.plan or with_spare_stack(self._planner.plan_of, site)
        is_new_scope, call.plan = plan.scope is not call.plan.scope, plan
        if is_new_scope:
            self._read(call)
        if frame is self.root and site.line == self._with_line:
            return plan
        if len(log.frames) >= log.limit:
            with_spare_stack(log.stop, log.past_limit(), frame)
            self.is_overdue = True
            self.stop_if_overdue(frame)
            return None
        if site.latest[1] != call.caller:
            site.latest = site, call.caller
        log.frames.append(site.latest)
        self._last = call
        return plan

    def instruction(self, frame: FrameType, actions: list[Action]) -> None:
        """An instruction of the innermost call is about to run."""
        call = self.top
        if not actions:  # It jumps back within its line, which so runs again.
            self.line(frame)
        if self.log.stop_reason or not actions:
            return
        if call.is_stale or call.later:
            self._finish_line(call)
        function = call.function
        values = frame.f_locals if function.has_plain_locals else function.locals_of(frame)
        for action in actions:
            action(values, frame, call.later)
        if function.drops_copies:
            function.drop_copy(values)

    def act_early(self, frame: FrameType, actions: list[Action]) -> bool:
        """Do a line's actions at its start. That fails for a negative index, which may not run."""
        subscripts = self.subscripts
        subscripts.is_early, subscripts.has_doubts = True, False
        self.instruction(frame, actions)
        subscripts.is_early = False
        return not subscripts.has_doubts

    def leave(self, frame: FrameType) -> None:
        """A call returns, yields, or ends in an error."""
        call = self.top
        if call.frame is frame:
            try:
                if not self.log.stop_reason:
                    self._finish_line(call)
            finally:
                self._stack.pop()
                self.top, call.frame = self._stack[-1], None  # type: ignore[assignment]
            variables: Any = call.plan.scope.variables
            self.holdings.loose += [each.followed for each in variables if each.followed]

    def finish(self) -> None:
        """The block has ended. After Ctrl-C, some calls may never have been left."""
        if self._stack[1:] and not self.log.stop_reason:
            self._finish_line(self._stack[1])
        self.holdings.finish(is_complete=not self.log.stop_reason)
        self.log.release_calls()
        self._stack, self.top, self._last = [_NO_CALL], _NO_CALL, _NO_CALL
        del self.root

    def stop_if_overdue(self, frame: FrameType) -> None:
        """While `is_overdue` is true, the hooks call this before every instruction."""
        code, offset = frame.f_code, frame.f_lasti
        is_in_block = frame.f_lineno != self._with_line and is_handled(code, offset)
        if self.is_overdue and may_fail(code, offset) and (frame is not self.root or is_in_block):
            self.is_overdue = False
            raise Stop(f"trace stopped the program: {self.log.stop_reason}")
