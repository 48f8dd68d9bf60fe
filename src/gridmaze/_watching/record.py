"""`record`: run a plain function that drives a walker, and keep all that it does."""

import inspect
import sys
from collections.abc import AsyncGenerator, Callable, Coroutine, Generator
from functools import partial
from reprlib import repr as brief
from types import EllipsisType, FunctionType
from typing import TYPE_CHECKING, Any, Literal, NoReturn

from .._base.checks import one_of
from .._errors import MazeError
from .._maze import Maze
from .._moves import Move, Outcome
from .._replay.announcer import Listener
from .._replay.program import LazyProgram
from .._run.driver import assignment_error, checked_outcome, name_of
from .._run.progress import Progress
from .._run.run import Run, as_walker
from .._walker import Walker
from .stopping import Stop, limit_of, use_stack, with_spare_stack

if TYPE_CHECKING:
    from .log.program_log import ProgramLog

# For each value of `errors`, the errors that are recorded and not raised.
RECORDED_ERRORS: dict[str, tuple[type[BaseException], ...]] = {
    "raise": (),
    "record": (Exception, SystemExit),
}

# A program is stopped after so many readings with no move between them. A program that plans may
# read the maze and the position for every cell, so those readings have a higher limit.
_MOST_SENSOR_READINGS = 100_000
_MOST_OTHER_READINGS, _MOST_OTHER_READINGS_A_CELL = 1_000_000, 20

_CALLS_IN_A_MOVE = 7  # How much deeper than the guard the call stack goes while a move is made.


def record(
    maze_or_walker: Maze | Walker,
    program: Callable[[Walker], object],
    *,
    max_moves: int | EllipsisType | None = ...,
    errors: Literal["raise", "record"] = "raise",
    show_code: bool = True,
) -> Run:
    """Call `program(walker)`, and return an ended `Run` with every move that it made.

    The program is a plain function. Touching a goal does not end it. When it returns, the run is
    `SOLVED` if the walker is on a goal. If not, the run has the `Outcome` that the program
    returned, or else `DONE`.

    A program that tries to make more than `max_moves` moves is `STOPPED`. The default is 100,000,
    or 20 for each cell if that is more, and `None` means no limit. A program that reads the walker
    very many times without moving is stopped too. An error in the program is raised, unless you
    pass `errors="record"`: then the run is `STOPPED`, and `run.error` holds the error.

    `run.stop_reason` says why a program was stopped. The run's player shows the program's code,
    the line that made each move, what the sensors said, and the calls and variables.
    `show_code=False` leaves all of that out.

    >>> def straight_on(walker):
    ...     while not walker.at_goal:
    ...         walker.forward()
    >>> record(Maze(["S..G"]), straight_on)
    <Run straight_on: 3 moves, SOLVED>
    >>> record(Maze(["S.#G"]), straight_on, max_moves=10)
    <Run straight_on: 10 moves, STOPPED: it went past max_moves; it repeats the same move>
    """
    from .log.program_log import ProgramLog
    from .log.publishing import Publisher
    from .slips import hint_for, note_needless_call

    walker = as_walker(maze_or_walker)
    if not callable(program):
        raise MazeError(
            f"program must be a function that takes a walker, not {brief(program)}; "
            "pass the function itself, as in record(maze, solve), and do not call it"
        )
    grid, function = walker._maze._grid, _function_in(program)
    limit = limit_of(max_moves, "move", grid.rows * grid.cols)
    recorded_errors, name = one_of(errors, RECORDED_ERRORS, "errors"), name_of(program)
    log = ProgramLog("move", limit, function and function.__code__.co_filename, show_code=show_code)
    shown = function and log.add_code(function.__code__, function.__globals__)
    recorder = _Recorder(walker, log)
    progress = Progress(name, walker.maze, walker, recorder.record, Outcome.STOPPED)
    progress.is_program, hint = True, ""
    try:
        try:
            returned = recorder.call(program)
        except TypeError as error:
            hint = note_needless_call(error)
            raise
        if not log.stop_reason:
            progress.outcome = _outcome_of(name, walker, returned)
    except recorded_errors as error:
        log.end_with(error)
    publisher = Publisher(log, *filter(None, [shown]))
    progress.stop_reason, recorder.record.source = log.stop_reason, LazyProgram(publisher.program)
    if log.error is not None:
        progress.stopped_by(log.error, publisher.error_text(log.error))
    if log.stop_reason == log.past_limit() or isinstance(log.error, RecursionError):
        log.loop = recorder.record.loop = recorder.record.find_loop()
    if progress.outcome is not Outcome.SOLVED:
        progress.stop_reason = log.with_loop(progress.stop_reason)
        progress.add_hint(hint or hint_for(function) or recorder.hint)
    return Run._of(progress)


def _function_in(program: Any) -> FunctionType | None:
    """The plain function inside a partial, a method, a decorator or a callable object."""
    inner = inspect.unwrap(program.func if isinstance(program, partial) else program)
    candidates = inner, getattr(inner, "__func__", None), type(inner).__call__
    return next((each for each in candidates if isinstance(each, FunctionType)), None)


def _outcome_of(name: str, walker: Walker, returned: object) -> Outcome:
    if walker.at_goal:
        return Outcome.SOLVED
    return checked_outcome(name, returned) if isinstance(returned, Outcome) else Outcome.DONE


class _Recorder(Listener):
    """The listener that records a program's moves, and the guard that stops the program."""

    def __init__(self, walker: Walker, log: "ProgramLog") -> None:
        super().__init__(walker._new_record(), walker._announcer.listener)
        self.hint, self._walker, self._log = "", walker, log
        self._maze_readings, self._outer_guard = 0, walker._guard
        # Both limits are counted together, so a sensor reading counts as several other readings.
        cells = self.record.grid.rows * self.record.grid.cols
        self._most_readings = max(_MOST_OTHER_READINGS, _MOST_OTHER_READINGS_A_CELL * cells)
        self._sensor_weight = self._most_readings // _MOST_SENSOR_READINGS
        self._readings_left = self._most_readings

    def call(self, program: Callable[[Walker], object]) -> object:
        walker, announcer = self._walker, self._walker._announcer
        try:
            announcer.listener, walker._guard = self, self
            return self._call_until_stopped(program)
        finally:
            announcer.listener, walker._guard = self.outer, self._outer_guard
            self.record.add_events(announcer.events)
            announcer.deliver_events()

    def _call_until_stopped(self, program: Callable[[Walker], object]) -> object:
        """The program's frames are freed here, so its clean-up code runs while it is guarded."""
        try:
            self._log.outermost = sys._getframe()
            return self._run_to_end(program(self._walker))
        except (Stop, BaseExceptionGroup) as raised:
            if not self._log.stop_reason:
                raise  # It is the program's own, or it comes from a `record` around this one.
            # An asyncio.TaskGroup puts the stop in a group, perhaps with the program's own errors.
            if isinstance(raised, BaseExceptionGroup) and (others := raised.split(Stop)[1]):
                raise others from None
            return None
        finally:
            self._log.outermost = None
            self._log.release_calls()

    def _run_to_end(self, returned: object) -> object:
        """If the program gave a generator, or a solver that has not ended, run that to its end."""
        if isinstance(returned, Coroutine):
            returned.close()  # Otherwise Python would warn that it was never awaited.
        if isinstance(returned, Coroutine | AsyncGenerator):
            raise MazeError("record cannot run an async function; write it with def, not async def")
        if isinstance(returned, Run):
            if returned.outcome is not Outcome.RUNNING or returned.walker is not self._walker:
                return None
        elif not isinstance(returned, Generator):
            return returned
        try:
            while True:
                next(returned)
                self.before_reading(is_sensor=False)  # A generator may yield, and never move.
        except StopIteration as stop:
            return stop.value
        finally:
            returned.close()

    def moved(self, move: Move, code: int) -> None:
        if self.outer is not None:
            self.outer.moved(move, code)
        self.record.add(move, code)
        self._readings_left, self._maze_readings = self._most_readings, 0
        caller = sys._getframe(3)  # This method, the announcer and the walker are three calls.
        try:
            self._log.frames.append(self._log.moment_in(caller))
        except RecursionError:
            self._log.frames.append(with_spare_stack(self._log.moment_in, caller))

    def before_assignment(self, name: str) -> None:
        raise assignment_error("a recorded program", name)

    def before_move(self) -> None:
        if len(self._log.frames) >= self._log.limit:
            self._stop(self._log.past_limit())
        self._readings_left -= self._sensor_weight  # A move that fails may be tried for ever.
        if self._readings_left < 0 or self._outer_guard:
            self._check_readings()
        if self._outer_guard:
            self._outer_guard.before_move()
        use_stack(_CALLS_IN_A_MOVE)

    def before_reading(self, is_sensor: bool) -> None:
        self._readings_left -= self._sensor_weight if is_sensor else 1
        if self._readings_left < 0 or self._outer_guard:
            self._check_readings()

    def _check_readings(self) -> None:
        if self._readings_left < 0:
            self._stop("it kept reading the walker without moving")
        if self._outer_guard:
            # The outer `record` counts this reading at a lower weight. So a stuck inner program
            # reaches its own limit first, and the outer program can go on.
            self._outer_guard.before_reading(is_sensor=False)

    def sensor_read(self, name: str, answer: bool) -> bool:
        self._readings_left -= self._sensor_weight
        if self._readings_left < 0 or self._outer_guard:
            self._check_readings()
        self._log.add_answer(sys._getframe(2), name, answer)
        return answer

    def before_reading_maze(self) -> None:
        self._maze_readings += 1
        self.before_reading(is_sensor=False)

    def _stop(self, reason: str) -> NoReturn:
        """From now on, every move and every reading raises Stop."""
        if not self._log.stop_reason:
            self._readings_left = 0
            if 4 * self._maze_readings > self._most_readings:
                self.hint = "keep walker.maze in a variable, and do not read it in a loop"
            with_spare_stack(self._log.stop, reason, sys._getframe(1))
        if isinstance(sys.exception(), GeneratorExit):
            raise GeneratorExit  # A generator is being closed, and Python expects only this.
        raise Stop(self._log.stop_reason)
