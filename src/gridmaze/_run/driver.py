"""The engine of a run. It asks an algorithm for each move, checks the move, and records it."""

from collections.abc import Callable, Generator, Iterator, Sequence
from reprlib import repr as brief
from typing import NamedTuple, TypeAlias

from .._base.checks import as_count
from .._errors import MazeError
from .._moves import Move, Outcome
from .._replay.announcer import Listener
from .._replay.run_record import FIRST_CODE_WITH_CELL, EstimatorClass, Record
from .._walker import Walker
from .progress import Progress

Algorithm: TypeAlias = Callable[[Walker], Iterator[Move]]

_NO_MOVE_YET, _NO_MORE_MOVES = object(), object()
_NOT_YIELDED = (
    "a move was made and not yielded, or yielded and not made. An algorithm is a generator "
    "function that yields each move at once: write `yield walker.forward()`, and "
    "`yield from walker.moves_toward(...)` in place of go(). "
    "For a plain function, with no yield, use record(maze, function)"
)
_MOVED_FROM_OUTSIDE = (
    "this run's walker was moved, or given another maze, from outside; "
    "start a new run from that walker"
)


class RunRules(NamedTuple):
    """The ways in which the library's own runs can differ from a user's."""

    name: str | None = None
    ends_at_goal: bool = True
    warms_up: bool = True  # Whether an Explorer first turns round to sense what is behind it.
    # It is called with None at the start, and then with each move. An Outcome ends the run.
    verdict: Callable[[Move | None], Outcome | None] | None = None
    # These three are for the notes and pictures. See Record.
    first_estimator: EstimatorClass | None = None
    keeps_loops: bool = False
    final_route: Callable[[], Sequence[int]] | None = None  # It is called if the run ends DONE.


class _OneMoveAtATime(Listener):
    """A run's listener. It holds a move until the algorithm yields it, and refuses a second."""

    __slots__ = ("code", "move")

    def __init__(self, record: Record, outer: Listener | None = None) -> None:
        super().__init__(record, outer)
        self.move, self.code = _NO_MORE_MOVES, 0

    def moved(self, move: Move, code: int) -> None:
        if self.outer is not None:
            self.outer.moved(move, code)
        if self.move is not _NO_MOVE_YET:
            self.move = _NO_MORE_MOVES
            raise MazeError(_NOT_YIELDED)
        self.move = move
        self.code = code

    def before_assignment(self, name: str) -> None:
        raise assignment_error("an algorithm", name)


class Driver:
    """It asks an algorithm for moves, and listens to the walker only while that is running."""

    def __init__(
        self, rules: RunRules, walker: Walker, algorithm: Algorithm, max_moves: int | None
    ) -> None:
        self._max_moves = None if max_moves is None else as_count(max_moves, "max_moves")
        record, maze = walker._new_record(), walker.maze
        record.first_estimator, record.keeps_loops = rules.first_estimator, rules.keeps_loops
        name = rules.name or name_of(algorithm)
        self.progress = Progress(name, maze, walker, record, Outcome.RUNNING)
        self._announcer, self._latest = walker._announcer, walker._announcer.latest
        self._listener, self._final_route = _OneMoveAtATime(record), rules.final_route
        # A move that ends on one of these cells ends the run, with this outcome.
        self._last_cells = maze.goals if rules.ends_at_goal else frozenset()
        self._last_outcome = Outcome.SOLVED
        warm_up = walker._warm_up() if rules.warms_up and callable(algorithm) else []
        source = self._after_warm_up(warm_up, algorithm) if warm_up else self._start(algorithm)
        self._source = self._with_verdict(source, rules.verdict) if rules.verdict else source
        if walker.position in self._last_cells:
            self.end(Outcome.SOLVED)
        elif rules.verdict and (outcome := rules.verdict(None)):
            self.end(outcome)
        elif self._max_moves == 0:
            self.end(Outcome.STOPPED)

    def _start(self, algorithm: Algorithm) -> Iterator[Move]:
        """Call the algorithm. A generator function makes no move yet, so any move is refused."""
        announcer, outer = self._announcer, self._announcer.listener
        try:
            announcer.listener = _OneMoveAtATime(self.progress.record, outer)
            source = algorithm(self.progress.walker) if callable(algorithm) else None
        finally:
            announcer.listener = outer
        if not isinstance(source, Iterator):
            raise MazeError(
                "algorithm must be a generator function that takes a walker and yields each of "
                f"its moves, not {brief(algorithm)}; "
                "for a plain function, use record(maze, function)"
            )
        return source

    def _after_warm_up(
        self, warm_up: list[Callable[[], Move]], algorithm: Algorithm
    ) -> Iterator[Move]:
        for make_move in warm_up:
            yield make_move()
        return (yield from self._start(algorithm))

    def _with_verdict(
        self, source: Iterator[Move], verdict: Callable[[Move], Outcome | None]
    ) -> Iterator[Move]:
        while True:
            try:
                move = next(source)
            except StopIteration as stop:
                return stop.value  # type: ignore[no-any-return]
            if outcome := verdict(move):
                self._last_cells, self._last_outcome = frozenset([move.position]), outcome
            yield move

    def moves(self) -> Iterator[Move]:
        """Each move, once it is checked and recorded. Call this only once."""
        announcer, listener, progress = self._announcer, self._listener, self.progress
        source, record, running = self._source, progress.record, Outcome.RUNNING
        latest, moves_left, stride = self._latest, self._max_moves, record.grid.stride
        while progress.outcome is running:
            if announcer.latest is not latest:
                self.end(Outcome.STOPPED)
                raise MazeError(_MOVED_FROM_OUTSIDE)
            listener.outer = outer = announcer.listener
            listener.move = _NO_MOVE_YET
            try:
                try:
                    announcer.listener = listener
                    latest = move = next(source)
                finally:
                    announcer.listener = outer
                if move is not listener.move:
                    raise MazeError(f"{progress.name} yielded {brief(move)}, but {_NOT_YIELDED}")
                # This is Record.add, without the time of a call.
                if (code := listener.code) >= FIRST_CODE_WITH_CELL:
                    cell = move.examined or move.position
                    record.named_cells.append(cell[0] * stride + cell[1])
                record.codes.append(code)
                if move.position in self._last_cells:
                    self.end(self._last_outcome)
                elif moves_left:
                    moves_left -= 1
                    if not moves_left:
                        self.end(Outcome.STOPPED)
            except BaseException as error:
                self._end_early(error)
                return
            yield move

    def _end_early(self, error: BaseException) -> None:
        """The algorithm has returned, or something has raised an error, which is raised again."""
        outcome, name = Outcome.STOPPED, self.progress.name
        try:
            self.progress.record.add_events(self._announcer.events)
            self._announcer.deliver_events()
            if not isinstance(error, StopIteration):
                raise error
            if self._listener.move is not _NO_MOVE_YET:
                raise MazeError(f"{name} ended, but {_NOT_YIELDED}") from None
            if error.value is not None:
                outcome = checked_outcome(name, error.value)
        finally:
            self.end(outcome)

    def end(self, outcome: Outcome) -> None:
        """End the run, unless it has ended already."""
        if self.progress.outcome is Outcome.RUNNING:
            source, self._source = self._source, iter(())
            self.progress.outcome = outcome
            if outcome is Outcome.DONE and self._final_route:
                self.progress.record.final_route = self._final_route()
            if isinstance(source, Generator):
                source.close()


def name_of(function: object) -> str:
    """What to call a solver, algorithm or program. It looks inside a `functools.partial`."""
    function = getattr(function, "func", function)
    return str(getattr(function, "__name__", type(function).__name__))


def checked_outcome(name: str, returned: object) -> Outcome:
    """Check what an algorithm or a program returned while its walker was not on a goal."""
    if not isinstance(returned, Outcome) or returned in (Outcome.RUNNING, Outcome.SOLVED):
        raise MazeError(
            f"{name} returned {brief(returned)} while not on a goal; "
            "return Outcome.UNREACHABLE, LOOPED, STOPPED, DONE or nothing"
        ) from None
    return returned


def assignment_error(who: str, name: str) -> MazeError:
    return MazeError(
        f"{who} must not assign to walker.{name}; move the walker, or assign between runs"
    )
