"""A solver at work: the generator of its moves, and the record so far."""

from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from itertools import islice
from sys import maxsize
from typing import Any, NamedTuple, NoReturn, Self, TypeAlias

from . import _edits, _text
from ._checks import as_count
from ._errors import MazeError, brief
from ._geometry import HEADINGS, Cell
from ._grid import Grid
from ._maze import Maze
from ._moves import Move, Outcome
from ._record.journal import ASKED, FREE, MADE, Journal
from ._record.notes import Bookmark, Notes
from ._record.playback import Playback
from ._record.record import Record
from ._record.survey import LIKELY_EXITS, SURE_EXITS, Survey
from ._record.views import Footprints, Moves
from ._render.drawable import Drawable
from ._render.film import Film, RunFilm
from ._render.scene import counted
from ._render.style import Style
from ._walker import Walker

Algorithm: TypeAlias = Callable[[Walker], Iterator[Move]]

_ENDED = object()  # Never in a journal, so one test catches both reasons not to go on.
_NO_MOVES: Iterator[Move] = iter(())


def as_walker(maze_or_walker: object) -> Walker:
    if isinstance(maze_or_walker, Maze):
        return Walker(maze_or_walker)
    if isinstance(maze_or_walker, Walker):
        return maze_or_walker
    raise MazeError(f"pass a Maze or a Walker, not {brief(maze_or_walker)}; see Maze(rows)")


class Rules(NamedTuple):
    """How the library's own runs differ from a user's."""

    name: str | None = None
    ends_at_goal: bool = True
    warms_up: bool = True  # Whether an Explorer first turns to sense what is behind it.
    # Asked at the outset, with None, and then of each move: does that end the run, and how?
    verdict: Callable[[Move | None], Outcome | None] | None = None


class Run(Drawable, Generator[Move, None, Outcome]):
    """A solver at work. Iterate it for its moves; look at it for the record so far.

    Every solver returns one. To make your own, pass an `algorithm`: a generator function that
    takes the walker, yields each move that it makes, and may return an `Outcome`. The run is
    `SOLVED` by the move that reaches a goal, and `STOPPED` after `max_moves` moves of any kind.
    Looking at a run never advances it, and `break` leaves it resumable.

    >>> def straight_on(walker):
    ...     while not walker.wall_ahead:
    ...         yield walker.forward()
    >>> Run(Maze(["S..G"]), straight_on).finish()
    <Run straight_on: 3 moves, SOLVED>
    """

    def __init__(
        self, maze_or_walker: Maze | Walker, algorithm: Algorithm, *, max_moves: int | None = None
    ) -> None:
        self._begin(Rules(), as_walker(maze_or_walker), algorithm, max_moves)

    @classmethod
    def _under(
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
        self._footprints, self._bookmark = Footprints(record), Bookmark(record)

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
            if journal.news:
                self._keep_news(nested)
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

    def _keep_news(self, nested: int) -> None:
        self._record.add_news(self._journal.news)
        if not nested:
            self._journal.news.clear()

    def _broke_off(self, error: BaseException, nested: int) -> NoReturn:
        """The algorithm has returned, or something has raised."""
        journal, outcome = self._journal, Outcome.STOPPED
        try:
            if journal.news:
                self._keep_news(nested)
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
            self._outcome, self._last, self._source = outcome, _ENDED, _NO_MOVES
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

        >>> from gridmaze import wall_follow
        >>> wall_follow(Maze(["S.G"])).send(None)
        <Move FORWARD (0, 1) EAST>
        """
        return next(self)

    def throw(self, typ: Any, val: Any = None, tb: Any = None, /) -> Move:
        """Stop the run and raise the exception; part of being a generator.

        >>> from gridmaze import wall_follow
        >>> wall_follow(Maze(["S.G"])).throw(TimeoutError("too slow"))
        Traceback (most recent call last):
        TimeoutError: too slow
        """
        self.close()
        return super().throw(typ, val, tb)

    def close(self) -> None:
        """Stop the run for good, if it has not ended. Its record stays.

        >>> from gridmaze import wall_follow
        >>> run = wall_follow(Maze(["S.G"]))
        >>> run.close()
        >>> run.outcome
        Outcome.STOPPED
        """
        self._end(Outcome.STOPPED)

    def advance(self, n: int = 1) -> Self:
        """Make up to `n` more moves, and return the run.

        >>> from gridmaze import wall_follow
        >>> wall_follow(Maze(["S...G"])).advance(2)
        <Run wall_follow: 2 moves, RUNNING>
        """
        deque(islice(self, min(as_count(n, "n"), maxsize)), maxlen=0)
        return self

    def finish(self) -> Self:
        """Make all the remaining moves, and return the run.

        >>> from gridmaze import wall_follow
        >>> wall_follow(Maze(["S...G"])).finish()
        <Run wall_follow: 4 moves, SOLVED>
        """
        deque(self, maxlen=0)
        return self

    def after(self, n: int) -> "Run":
        """A copy as it stood after `n` moves, with its notes and picture, and a Walker of its own.

        It is `STOPPED` or, at the last move of a run that has ended, has that outcome.

        >>> from gridmaze import wall_follow
        >>> print(wall_follow(Maze(["S...G"])).finish().after(2))
        S*>.G
        """
        made = len(self._record)
        if (count := as_count(n, "n")) > made:
            raise MazeError(
                f"there is no move {brief(n)} yet: the run has made {made}; advance() it"
            )
        copy, record = Run.__new__(Run), self._record.cut(count)
        copy._maze, copy._name, copy._journal = self._maze, self._name, Journal()
        copy._keep(record)
        is_whole = count == made and self._outcome is not Outcome.RUNNING
        copy._outcome, copy._last = self._outcome if is_whole else Outcome.STOPPED, _ENDED
        (at, facing), grid = record.pose(), copy._believed()
        maze = self._maze if grid is record.grid else Maze._of(grid)
        copy._walker = Walker(maze, grid.cell(at), HEADINGS[facing])
        return copy

    @property
    def maze(self) -> Maze:
        """The maze in which the run began.

        >>> from gridmaze import wall_follow
        >>> wall_follow(Maze(["S.G"])).maze
        Maze(['S.G'])
        """
        return self._maze

    @property
    def walker(self) -> Walker:
        """The walker that it moves.

        >>> from gridmaze import wall_follow
        >>> wall_follow(Maze(["S.G"])).advance().walker
        <Walker at (0, 1) facing EAST>
        """
        return self._walker

    @property
    def outcome(self) -> Outcome:
        """`RUNNING`, or how it ended.

        >>> from gridmaze import wall_follow
        >>> wall_follow(Maze(["S.G"]), max_moves=1).finish().outcome
        Outcome.STOPPED
        """
        return self._outcome

    @property
    def solved(self) -> bool:
        """Whether the outcome is `SOLVED`.

        >>> from gridmaze import wall_follow
        >>> wall_follow(Maze(["S.G"])).finish().solved
        True
        """
        return self._outcome is Outcome.SOLVED

    @property
    def moves(self) -> Sequence[Move]:
        """The moves so far. They are kept at a byte each, and five for an `EXAMINE`.

        >>> from gridmaze import wall_follow
        >>> wall_follow(Maze(["S.G"])).finish().moves[-1]
        <Move FORWARD (0, 2) EAST>
        """
        return Moves(self._record)

    @property
    def trail(self) -> list[Cell]:
        """Every cell stood on, in order, the first included. Each reading builds a new list.

        >>> from gridmaze import depth_first
        >>> [col for _, col in depth_first(Maze(["GS."])).finish().trail]
        [1, 2, 1, 0]
        """
        return self._footprints.trail()

    @property
    def path(self) -> list[Cell]:
        """The trail with its loops and dead ends erased.

        >>> from gridmaze import depth_first
        >>> [col for _, col in depth_first(Maze(["GS."])).finish().path]
        [1, 0]
        """
        return self._footprints.path()

    @property
    def steps(self) -> int:
        """The steps taken; a bump is none.

        >>> from gridmaze import depth_first
        >>> depth_first(Maze(["GS."])).finish().steps
        3
        """
        return self._record.totals().steps

    @property
    def turns(self) -> int:
        """The quarter turns made.

        >>> from gridmaze import depth_first
        >>> depth_first(Maze(["GS."])).finish().turns
        2
        """
        return self._record.totals().turns

    @property
    def examined(self) -> int:
        """The number of `EXAMINE` moves.

        >>> from gridmaze import breadth_first
        >>> breadth_first(Maze(["S.G"])).finish().examined
        3
        """
        return self._record.totals().examined

    @property
    def cost(self) -> float:
        """The summed cost of the cells entered. Turns are not counted.

        >>> from gridmaze import wall_follow
        >>> wall_follow(Maze(["S.G"], costs=[[1, 5, 1]])).finish().cost
        6.0
        """
        return self._footprints.cost()

    @property
    def notes(self) -> Notes:
        """What the algorithm has noted so far: the frontier, costs, estimates and parents.

        >>> from gridmaze import breadth_first
        >>> sorted(breadth_first(Maze(["S.", ".G"])).advance().notes.frontier)
        [Cell(row=0, col=1), Cell(row=1, col=0)]
        """
        return Notes(self._bookmark, len(self._record))

    @property
    def explored(self) -> Maze:
        """A maze in which only the cells stood on are open, starting where this run started.

        For an Explorer, it holds no passage that was not sensed or walked.

        >>> from gridmaze import depth_first
        >>> print(depth_first(Maze(["S.G", "..."])).finish().explored)
        S.G
        ###
        """
        grid, survey = self._record.grid, self._survey()
        start, sure = (
            grid.cell(self._record.origin),
            survey.drawn_on(grid, SURE_EXITS) if survey else grid,
        )
        return Maze._of(_edits.keep_only(sure, self._footprints.stood_on(), start))

    def _survey(self) -> Survey | None:
        """For an Explorer, what it had sensed by the latest move."""
        record = self._record
        return Playback(record).seek(len(record)).settle().survey if record.sides else None

    def _believed(self) -> Grid:
        grid, survey = self._record.grid, self._survey()
        return survey.drawn_on(grid, LIKELY_EXITS) if survey else grid

    def to_text(self) -> str:
        """The maze as text, with `*` on the cells walked and the walker as one of `^ > v <`.

        >>> from gridmaze import wall_follow
        >>> wall_follow(Maze(["S...G"])).advance(2).to_text()
        'S*>.G'
        """
        record = self._record
        at, facing = record.pose()
        marks = dict.fromkeys(self._footprints.stood_on(), "*") | _text.end_marks(record.grid)
        return _text.draw(self._believed(), marks | {at: _text.ARROWS[facing]})

    def to_html(self, *, style: Style | None = None) -> str:
        """A page that plays the moves so far. It needs no network, and is a still without scripts.

        >>> from gridmaze import wall_follow
        >>> wall_follow(Maze(["S.G"])).finish().to_html()[:15]
        '<!DOCTYPE html>'
        """
        return self.draw(style=style).to_html()

    def to_gif(self, *, style: Style | None = None, max_frames: int = 200) -> bytes:
        """An animation of the moves so far, thinned to at most `max_frames`. Needs Pillow.

        >>> from gridmaze import wall_follow
        >>> wall_follow(Maze(["S.G"])).finish().to_gif()[:3]
        b'GIF'
        """
        return self.draw(style=style).to_gif(max_frames=max_frames)

    def _films(self) -> list[Film]:
        summary = f"{counted(len(self._record), 'move')}, {self._outcome.value}"
        return [RunFilm(self._record, self._name, summary)]

    def __getstate__(self) -> dict[str, Any]:
        if self._outcome is Outcome.RUNNING:
            raise TypeError(
                "a live run cannot be copied or pickled; run.after(n) is a copy of its first n "
                "moves, and solver(maze).advance(n) is a second run that can go on"
            )
        return vars(self) | {"_journal": Journal(), "_write": None}

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        return (
            f"<Run {self._name[:40]}: {counted(len(self._record), 'move')}, {self._outcome.name}>"
        )


def name_of(function: object) -> str:
    """What to call a solver or algorithm, seeing through `functools.partial`."""
    function = getattr(function, "func", function)
    return str(getattr(function, "__name__", type(function).__name__))
