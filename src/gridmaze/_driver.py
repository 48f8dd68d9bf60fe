"""The engine of a run: it asks an algorithm for each move, checks it, and records it."""

from collections.abc import Callable, Generator, Iterator
from typing import Any, NamedTuple, NoReturn, Self, TypeAlias

from ._checks import as_count
from ._errors import MazeError, brief
from ._moves import Move, Outcome
from ._record.journal import ASKED, FREE, MADE, Journal
from ._record.record import Record
from ._walker import Walker

Algorithm: TypeAlias = Callable[[Walker], Iterator[Move]]

ENDED = object()  # Never in a journal, so one test catches both reasons not to go on.
_NO_MOVES: Iterator[Move] = iter(())


class Rules(NamedTuple):
    """How the library's own runs differ from a user's."""

    name: str | None = None
    ends_at_goal: bool = True
    warms_up: bool = True  # Whether an Explorer first turns to sense what is behind it.
    # Asked at the outset, with None, and then of each move: does that end the run, and how?
    verdict: Callable[[Move | None], Outcome | None] | None = None


class Driver(Generator[Move, None, Outcome]):
    """It sees the walker only through the journal that `_begin_run` hands it."""

    @classmethod
    def _with_rules(
        cls, rules: Rules, walker: Walker, algorithm: Algorithm, max_moves: int | None
    ) -> Self:
        run = cls.__new__(cls)
        run._begin(rules, walker, algorithm, max_moves)
        return run

    def _begin(self, rules: Rules, walker: Walker, algorithm: Algorithm, limit: int | None) -> None:
        self._allowed = None if limit is None else as_count(limit, "max_moves")
        self._walker, self._maze, self._name = walker, walker.maze, rules.name or name_of(algorithm)
        self._journal, record = walker._begin_run()
        self._keep(record)
        self._outcome, self._last = Outcome.RUNNING, self._journal.last
        # A move that ends on one of these cells ends the run, with this outcome.
        self._finish = self._maze.goals if rules.ends_at_goal else frozenset()
        self._at_finish = Outcome.SOLVED
        warm_up = walker._warm_up() if rules.warms_up and callable(algorithm) else []
        source = self._warmed_up(warm_up, algorithm) if warm_up else self._start(algorithm)
        self._source = self._judged(source, rules.verdict) if rules.verdict else source
        if walker.position in self._finish:
            self._end(Outcome.SOLVED)
        elif rules.verdict and (outcome := rules.verdict(None)):
            self._end(outcome)
        elif self._allowed == 0:
            self._end(Outcome.STOPPED)

    def _keep(self, record: Record) -> None:
        self._record, self._write = record, record.writer()

    def _warmed_up(self, warm_up: list[Callable[[], Move]], algorithm: Algorithm) -> Iterator[Move]:
        for make_move in warm_up:
            yield make_move()
        return (yield from self._start(algorithm))

    def _judged(
        self, source: Iterator[Move], verdict: Callable[[Move], Outcome | None]
    ) -> Iterator[Move]:
        while True:
            try:
                move = next(source)
            except StopIteration as stop:
                return stop.value  # type: ignore[no-any-return]
            if outcome := verdict(move):
                self._finish, self._at_finish = frozenset([move.position]), outcome
            yield move

    def _start(self, algorithm: Algorithm) -> Iterator[Move]:
        journal, before = self._journal, self._journal.state
        try:
            journal.state = MADE  # A plain function would make its moves here and now.
            source = algorithm(self._walker) if callable(algorithm) else None
            if journal.state != MADE:
                raise MazeError(journal.fault())
        finally:
            journal.state = before
        if not isinstance(source, Iterator):
            raise MazeError(
                "algorithm must be a generator function that takes a walker and yields each of "
                f"its moves, not {brief(algorithm)}"
            )
        return source

    def __next__(self) -> Move:
        journal = self._journal
        if journal.last is not self._last:
            self._cannot_go_on()
        nested = journal.state  # True if another run's algorithm is drawing on this one.
        try:
            journal.state = nested or ASKED
            self._last = move = next(self._source)
            if move is not journal.last or journal.state != MADE:
                raise MazeError(f"{self._name} yielded {brief(move)}, but {journal.fault()}")
            if journal.events:
                self._keep_events(nested)
            if move.examined:
                self._record.add_look(move.examined)
            self._write(journal.code)
            if not nested:
                journal.state = FREE
            if move.position in self._finish:
                self._end(self._at_finish)
            elif self._allowed:
                self._allowed -= 1
                if not self._allowed:
                    self._end(Outcome.STOPPED)
        except BaseException as error:
            self._broke_off(error, nested)
        return move

    def _keep_events(self, nested: int) -> None:
        self._record.add_events(self._journal.events)
        if not nested:
            self._journal.events.clear()

    def _broke_off(self, error: BaseException, nested: int) -> NoReturn:
        """The algorithm has returned, or something has raised."""
        journal, outcome = self._journal, Outcome.STOPPED
        try:
            if journal.events:
                self._keep_events(nested)
            if not isinstance(error, StopIteration):
                raise error
            if journal.last is not self._last:
                raise MazeError(f"{self._name} ended, but {journal.fault()}") from None
            outcome = self._verdict(error.value)
            raise StopIteration(outcome) from None
        finally:
            if not nested:
                journal.state = FREE
            self._end(outcome)

    def _verdict(self, returned: object) -> Outcome:
        if returned is None:
            return Outcome.STOPPED
        if not isinstance(returned, Outcome) or returned in (Outcome.RUNNING, Outcome.SOLVED):
            raise MazeError(
                f"{self._name} returned {brief(returned)} while not on a goal; "
                "return Outcome.UNREACHABLE, LOOPED, STOPPED, DONE or nothing"
            ) from None
        return returned

    def _end(self, outcome: Outcome) -> None:
        if self._outcome is Outcome.RUNNING:
            source = self._source
            self._outcome, self._last, self._source = outcome, ENDED, _NO_MOVES
            if isinstance(source, Generator):
                source.close()

    def _cannot_go_on(self) -> NoReturn:
        if self._outcome is not Outcome.RUNNING:
            raise StopIteration(self._outcome)
        self._end(Outcome.STOPPED)
        raise MazeError(
            "this run's walker was moved, or given another maze, from outside; "
            "start a new run from that walker"
        )

    def send(self, value: None) -> Move:
        """The same as `next(run)`; part of being a generator.

        >>> from gridmaze import Maze, wall_follow
        >>> wall_follow(Maze(["S.G"])).send(None)
        <Move FORWARD (0, 1) EAST>
        """
        return next(self)

    def throw(self, typ: Any, val: Any = None, tb: Any = None, /) -> Move:
        """Stop the run and raise the exception; part of being a generator.

        >>> from gridmaze import Maze, wall_follow
        >>> wall_follow(Maze(["S.G"])).throw(TimeoutError("too slow"))
        Traceback (most recent call last):
        TimeoutError: too slow
        """
        self.close()
        return super().throw(typ, val, tb)

    def close(self) -> None:
        """Stop the run for good, if it has not ended. Its record stays.

        >>> from gridmaze import Maze, wall_follow
        >>> run = wall_follow(Maze(["S.G"]))
        >>> run.close()
        >>> run.outcome
        Outcome.STOPPED
        """
        self._end(Outcome.STOPPED)

    def __getstate__(self) -> dict[str, Any]:
        if self._outcome is Outcome.RUNNING:
            raise TypeError(
                "a live run cannot be copied or pickled; run.after(n) is a copy of its first n "
                "moves, and solver(maze).advance(n) is a second run that can go on"
            )
        return vars(self) | {"_journal": Journal(), "_write": None}


def name_of(function: object) -> str:
    """What to call a solver or algorithm, seeing through `functools.partial`."""
    function = getattr(function, "func", function)
    return str(getattr(function, "__name__", type(function).__name__))
