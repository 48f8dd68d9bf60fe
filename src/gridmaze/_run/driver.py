"""The engine of a run. It asks an algorithm for each move, checks the move, and records it."""

from collections.abc import Callable, Generator, Iterator, Sequence
from typing import Any, NamedTuple, NoReturn, Self, TypeAlias

from .._base.checks import as_count
from .._errors import MazeError, brief
from .._maze import Maze
from .._moves import Move, Outcome
from .._replay.announcer import Announcer, Listener
from .._replay.record import FIRST_CODE_WITH_CELL, EstimatorClass, Record
from .._walker import Walker

Algorithm: TypeAlias = Callable[[Walker], Iterator[Move]]

_ENDED = object()  # It takes the place of the latest move, once the run has ended.
_NO_MOVE_YET, _NO_MORE_MOVES = object(), object()
_NOT_YIELDED = (
    "a move was made and not yielded, or yielded and not made. An algorithm is a generator "
    "function that yields each move at once: write `yield walker.forward()`, and "
    "`yield from walker.moves_toward(...)` in place of go(). "
    "For a plain function, with no yield, use record(maze, function)"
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


class Driver(Generator[Move, None, Outcome]):
    """The generator half of a Run. It listens to the walker only while its algorithm is running."""

    @classmethod
    def _with_rules(
        cls, rules: RunRules, walker: Walker, algorithm: Algorithm, max_moves: int | None
    ) -> Self:
        run = cls.__new__(cls)
        run._begin(rules, walker, algorithm, max_moves)
        return run

    def _set_up(
        self, name: str, maze: Maze, walker: Walker, record: Record, outcome: Outcome
    ) -> None:
        """Set all that a run needs once it has ended. `_begin` adds what a live run needs."""
        self._name, self._maze, self._walker, self._record = name, maze, walker, record
        self._outcome, self._announcer, self._latest = outcome, Announcer(), _ENDED

    def _begin(
        self, rules: RunRules, walker: Walker, algorithm: Algorithm, max_moves: int | None
    ) -> None:
        self._moves_left = None if max_moves is None else as_count(max_moves, "max_moves")
        record = walker._new_record()
        record.first_estimator, record.keeps_loops = rules.first_estimator, rules.keeps_loops
        self._set_up(rules.name or name_of(algorithm), walker.maze, walker, record, Outcome.RUNNING)
        self._announcer, self._latest = walker._announcer, walker._announcer.latest
        self._listener, self._final_route = _OneMoveAtATime(record), rules.final_route
        # A move that ends on one of these cells ends the run, with this outcome.
        self._last_cells = self._maze.goals if rules.ends_at_goal else frozenset()
        self._last_outcome = Outcome.SOLVED
        warm_up = walker._warm_up() if rules.warms_up and callable(algorithm) else []
        source = self._after_warm_up(warm_up, algorithm) if warm_up else self._start(algorithm)
        self._source = self._with_verdict(source, rules.verdict) if rules.verdict else source
        if walker.position in self._last_cells:
            self._end(Outcome.SOLVED)
        elif rules.verdict and (outcome := rules.verdict(None)):
            self._end(outcome)
        elif self._moves_left == 0:
            self._end(Outcome.STOPPED)

    def _start(self, algorithm: Algorithm) -> Iterator[Move]:
        """Call the algorithm. A generator function makes no move yet, so any move is refused."""
        announcer, outer = self._announcer, self._announcer.listener
        try:
            announcer.listener = _OneMoveAtATime(self._record, outer)
            source = algorithm(self._walker) if callable(algorithm) else None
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

    def __next__(self) -> Move:
        announcer = self._announcer
        if announcer.latest is not self._latest:
            self._refuse_to_go_on()
        listener = self._listener
        listener.outer = outer = announcer.listener
        listener.move = _NO_MOVE_YET
        try:
            try:
                announcer.listener = listener
                self._latest = move = next(self._source)
            finally:
                announcer.listener = outer
            if move is not listener.move:
                raise MazeError(f"{self._name} yielded {brief(move)}, but {_NOT_YIELDED}")
            if (code := listener.code) < FIRST_CODE_WITH_CELL:
                self._record.codes.append(code)  # This is Record.add, without the time of a call.
            else:
                self._record.add(move, code)
            if move.position in self._last_cells:
                self._end(self._last_outcome)
            elif self._moves_left:
                self._moves_left -= 1
                if not self._moves_left:
                    self._end(Outcome.STOPPED)
        except BaseException as error:
            self._end_early(error)
        return move

    def _end_early(self, error: BaseException) -> NoReturn:
        """The algorithm has returned, or something has raised an error."""
        outcome = Outcome.STOPPED
        try:
            self._record.add_events(self._announcer.events)
            self._announcer.deliver_events()
            if not isinstance(error, StopIteration):
                raise error
            if self._listener.move is not _NO_MOVE_YET:
                raise MazeError(f"{self._name} ended, but {_NOT_YIELDED}") from None
            if error.value is not None:
                outcome = checked_outcome(self._name, error.value)
            raise StopIteration(outcome) from None
        finally:
            self._end(outcome)

    def _end(self, outcome: Outcome) -> None:
        if self._outcome is Outcome.RUNNING:
            source, self._source = self._source, iter(())
            self._outcome, self._latest = outcome, _ENDED
            if outcome is Outcome.DONE and self._final_route:
                self._record.final_route = self._final_route()
            if isinstance(source, Generator):
                source.close()

    def _refuse_to_go_on(self) -> NoReturn:
        if self._outcome is not Outcome.RUNNING:
            raise StopIteration(self._outcome)
        self._end(Outcome.STOPPED)
        raise MazeError(
            "this run's walker was moved, or given another maze, from outside; "
            "start a new run from that walker"
        )

    def send(self, value: None) -> Move:
        """The same as `next(run)`. Every generator has this method.

        >>> from gridmaze import Maze, wall_follow
        >>> wall_follow(Maze(["S.G"])).send(None)
        <Move FORWARD (0, 1) EAST>
        """
        return next(self)

    def throw(self, typ: Any, val: Any = None, tb: Any = None, /) -> Move:
        """Stop the run, and raise the exception. Every generator has this method.

        >>> from gridmaze import Maze, wall_follow
        >>> wall_follow(Maze(["S.G"])).throw(TimeoutError("too slow"))
        Traceback (most recent call last):
        TimeoutError: too slow
        """
        self.close()
        return super().throw(typ, val, tb)

    def close(self) -> None:
        """Stop the run, if it has not ended. It cannot go on, but its moves are kept.

        >>> from gridmaze import Maze, wall_follow
        >>> run = wall_follow(Maze(["S.G"]))
        >>> run.close()
        >>> run.outcome
        Outcome.STOPPED
        """
        self._end(Outcome.STOPPED)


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
