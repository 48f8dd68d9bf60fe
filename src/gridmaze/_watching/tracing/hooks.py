"""Ask Python to tell the tracer of each call, line and return, and of chosen instructions.

From Python 3.12 on, `sys.monitoring` does that without disturbing debuggers or coverage. Python
3.11 has only `sys.settrace`, which one tool at a time can use.
"""

import sys
from collections.abc import Callable
from threading import get_ident
from types import CodeType, FrameType
from typing import Any

from ..._errors import MazeError, warn_caller
from .tracer import Tracer

_TOOL_IDS = 4, 3, 5, 2  # Python keeps 0 for debuggers and 1 for coverage.


class Monitoring:
    was_displaced = False

    def __init__(self, tracer: Tracer) -> None:
        self._monitoring: Any = getattr(sys, "monitoring")  # noqa: B009
        self._tracer, self._thread = tracer, get_ident()
        self._codes: dict[int, CodeType] = {}
        free = [tool for tool in _TOOL_IDS if self._monitoring.get_tool(tool) is None]
        if len(free) < 2:
            raise MazeError("other tools use all of sys.monitoring; turn one of them off")
        self._tool, self._second_tool, events = free[0], free[1], self._monitoring.events
        self._everywhere = events.PY_START | events.PY_RESUME | events.PY_THROW | events.PY_UNWIND
        self._in_followed_code = events.LINE | events.PY_RETURN | events.PY_YIELD
        self._callbacks: dict[int, Callable[..., Any]] = {
            events.PY_START: self._on_enter,
            events.PY_RESUME: self._on_enter,
            events.PY_THROW: self._on_enter,
            events.PY_RETURN: self._on_leave,
            events.PY_YIELD: self._on_leave,
            events.PY_UNWIND: self._on_leave,
            events.LINE: self._on_line,
            events.INSTRUCTION: self._on_instruction,
        }

    def start(self) -> None:
        for tool in self._tool, self._second_tool:
            self._monitoring.use_tool_id(tool, "gridmaze.trace")
        for event, callback in self._callbacks.items():
            self._monitoring.register_callback(self._tool, event, callback)
        self._follow(self._tracer.root.f_code)
        self._monitoring.set_events(self._tool, self._everywhere)

    def stop(self) -> None:
        self._monitoring.set_events(self._tool, 0)
        for code in self._codes.values():
            self._monitoring.set_local_events(self._tool, code, 0)
        for event in self._callbacks:
            self._monitoring.register_callback(self._tool, event, None)
        for tool in self._tool, self._second_tool:
            self._monitoring.free_tool_id(tool)

    def _follow(self, code: CodeType) -> None:
        """CPython forgets who asked for instructions when a second tool first joins in.

        That may be coverage or a debugger, at any time. So our own second tool joins first.
        """
        self._codes[id(code)] = code
        events = self._in_followed_code | self._monitoring.events.INSTRUCTION
        self._monitoring.set_local_events(self._second_tool, code, self._in_followed_code)
        self._monitoring.set_local_events(self._tool, code, events)
        self._monitoring.set_local_events(self._second_tool, code, 0)

    def _on_enter(self, code: CodeType, *_: object) -> None:
        is_ours = get_ident() == self._thread and self._tracer.enter(sys._getframe(1))
        if is_ours and id(code) not in self._codes:
            self._follow(code)

    def _on_leave(self, *_: object) -> None:
        self._tracer.leave(sys._getframe(1))

    def _on_line(self, code: CodeType, line: int) -> None:
        self._tracer.line(sys._getframe(1))
        if self._tracer.is_overdue:
            self._hear_every_instruction(code)

    def _hear_every_instruction(self, code: CodeType) -> None:
        """This undoes DISABLE."""
        self._monitoring.set_local_events(self._tool, code, self._in_followed_code)
        self._follow(code)

    def _on_instruction(self, code: CodeType, offset: int) -> Any:
        frame, top = sys._getframe(1), self._tracer.top
        if top.frame is not frame:
            return None
        if self._tracer.is_overdue:
            self._tracer.stop_if_overdue(frame)
            return None
        if offset not in top.actions:
            return self._monitoring.DISABLE
        self._tracer.instruction(frame, top.actions[offset])
        if self._tracer.is_overdue:
            self._hear_every_instruction(code)
        return None


class SetTrace:
    _has_warned = False

    def __init__(self, tracer: Tracer) -> None:
        self._tracer, self.is_on, self.was_displaced = tracer, False, False
        self.on_call, self.on_event = self._on_call, self._on_event
        root = tracer.root
        self._before = sys.gettrace(), root.f_trace, root.f_trace_opcodes
        if sys.gettrace() is not None and not SetTrace._has_warned:
            SetTrace._has_warned = True
            warn_caller(
                "on Python 3.11, a debugger or coverage sees none of the lines that run inside "
                "trace; from Python 3.12 on, it sees them all"
            )

    def start(self) -> None:
        sys._getframe().f_trace = sys._getframe(1).f_trace = None
        self._tracer.root.f_trace, self.is_on = self.on_event, True
        sys.settrace(self.on_call)

    def stop(self) -> None:
        self.is_on, root = False, self._tracer.root
        function, root_function, root.f_trace_opcodes = self._before
        self.was_displaced = sys.gettrace() is not self.on_call
        if self.was_displaced and sys.gettrace() is not None:
            return  # A debugger has taken over, as after `breakpoint()`.
        # Coverage counts calls and returns. It saw `start` and its caller begin, and will see
        # this call and its caller end.
        for frame in root, sys._getframe(), sys._getframe(1):
            frame.f_trace = root_function
        sys.settrace(function)

    def _on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        try:
            if self._tracer.enter(frame):
                return self.on_event
            frame.f_trace_opcodes = False
            return None
        except BaseException:
            frame.f_trace = _Restart(self, frame)
            raise

    def _on_event(self, frame: FrameType, event: str, argument: object) -> None:
        """Returning None keeps this as the frame's trace function."""
        tracer = self._tracer
        try:
            if event == "opcode":
                top = tracer.top
                if frame.f_lasti not in top.actions or top.frame is not frame:
                    if tracer.is_overdue:
                        tracer.stop_if_overdue(frame)
                    return
                actions = top.actions[frame.f_lasti]
                frame.f_trace_opcodes = not actions or frame.f_lasti < top.plan.last_action
                tracer.instruction(frame, actions)
            elif event == "line":
                plan = tracer.line(frame)
                # Here an event comes for every instruction or for none, so they are slow.
                frame.f_trace_opcodes = plan is None or not (
                    plan.last_action < 0 or (plan.early and tracer.act_early(frame, plan.early))
                )
            elif event == "return":
                tracer.leave(frame)
        except BaseException:
            frame.f_trace = _Restart(self, frame)
            raise


class _Restart:
    """When a trace function raises, Python turns tracing off and then drops the frame's function.

    This stands in for that function, and turns tracing on again as it is dropped.
    """

    def __init__(self, hooks: SetTrace, frame: FrameType) -> None:
        self._hooks, self._frame = hooks, frame

    def __call__(self, *_: object) -> None:
        """Python never calls it."""

    def __del__(self) -> None:
        if self._hooks.is_on:
            self._frame.f_trace = self._hooks.on_event
            sys.settrace(self._hooks.on_call)


def hooks_for(tracer: Tracer) -> Monitoring | SetTrace:
    return Monitoring(tracer) if hasattr(sys, "monitoring") else SetTrace(tracer)
