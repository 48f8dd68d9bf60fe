"""A solver at work: the generator of its moves, and the record so far."""

from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from itertools import islice
from reprlib import repr as brief
from sys import maxsize
from typing import Any, NoReturn, Self, TypeAlias

from . import _edits
from ._checks import as_count
from ._errors import MazeError
from ._formats import text
from ._geometry import Cell
from ._maze import Maze
from ._moves import Move, Outcome
from ._record import EXAMINE, Moves, Record
from ._render import gif, player
from ._render.drawable import Drawable
from ._render.layout import Page
from ._render.replay import Story
from ._render.scene import counted
from ._render.style import Style
from ._walker import ARROWS, Walker

Algorithm: TypeAlias = Callable[[Walker], Iterator[Move]]

_ENDED = -1  # Never a walker's count of changes, so one test catches both reasons not to go on.


def as_walker(maze_or_walker: object) -> Walker:
    if isinstance(maze_or_walker, Maze):
        return Walker(maze_or_walker)
    if isinstance(maze_or_walker, Walker):
        return maze_or_walker
    raise MazeError(f"pass a Maze or a Walker, not {brief(maze_or_walker)}; see Maze(rows)")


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
        self._walker = walker = as_walker(maze_or_walker)
        allowed = maxsize if max_moves is None else as_count(max_moves, "max_moves")
        self._maze = walker.maze
        grid = self._maze._grid
        self._record = Record(grid, walker._at, walker._facing)
        self._codes = self._record.codes
        self._goals = frozenset(map(grid.index, grid.goals))
        self._name = name_of(algorithm)
        self._outcome = Outcome.RUNNING
        self._expected = walker._changes
        self._limit = walker._changes + allowed
        source = algorithm(walker) if callable(algorithm) else None
        if not isinstance(source, Iterator) or walker._changes != self._expected:
            raise MazeError(
                "algorithm must be a generator function that takes a walker and yields each of "
                f"its moves, not {brief(algorithm)}"
            )
        self._source: Iterator[Move] = source
        if walker.at_goal or not allowed:
            self._end(Outcome.SOLVED if walker.at_goal else Outcome.STOPPED)

    def __next__(self) -> Move:
        walker = self._walker
        if walker._changes != self._expected:
            self._cannot_go_on()
        try:
            move = next(self._source)
        except StopIteration as stop:
            self._returned(stop.value)
        except BaseException:
            self._end(Outcome.STOPPED)
            raise
        self._expected = changes = self._expected + 1
        if walker._changes != changes or move is not walker._last or move is None:
            self._misyielded(move)
        self._codes.append(code := walker._code)
        if code >= EXAMINE:
            self._record.looks.append(self._record.grid.index(move.examined))  # type: ignore[arg-type]
        if walker._at in self._goals:
            self._end(Outcome.SOLVED)
        elif changes == self._limit:
            self._end(Outcome.STOPPED)
        return move

    def _end(self, outcome: Outcome) -> None:
        if self._outcome is Outcome.RUNNING:
            self._outcome, self._expected = outcome, _ENDED
            source, self._source = self._source, iter(())
            if isinstance(source, Generator):
                source.close()

    def _fail(self, message: str) -> NoReturn:
        self._end(Outcome.STOPPED)
        raise MazeError(message) from None

    def _cannot_go_on(self) -> NoReturn:
        if self._expected == _ENDED:
            raise StopIteration(self._outcome)
        self._fail(
            "this run's walker was moved, or given another maze, from outside; "
            "start a new run from that walker"
        )

    def _misyielded(self, value: object) -> NoReturn:
        self._fail(
            f"{self._name} must yield each move as its walker makes it, but yielded {brief(value)}"
            ": a move was made and not yielded, or yielded and not made. Write "
            "`yield walker.forward()`, and `yield from walker.moves_toward(...)` in place of go()"
        )

    def _returned(self, outcome: object) -> NoReturn:
        if self._walker._changes != self._expected:
            self._fail(f"{self._name} ended with a move made and not yielded; yield every move")
        if outcome is None:
            outcome = Outcome.STOPPED
        if not isinstance(outcome, Outcome) or outcome in (Outcome.RUNNING, Outcome.SOLVED):
            self._fail(
                f"{self._name} returned {brief(outcome)} while not on a goal; "
                "return Outcome.UNREACHABLE, LOOPED, STOPPED or nothing"
            )
        self._end(outcome)
        raise StopIteration(outcome) from None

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
        return list(map(self._record.grid.cell, self._record.trail()))

    @property
    def path(self) -> list[Cell]:
        """The trail with its loops and dead ends erased.

        >>> from gridmaze import depth_first
        >>> [col for _, col in depth_first(Maze(["GS."])).finish().path]
        [1, 0]
        """
        return list(map(self._record.grid.cell, self._record.path()))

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
        return len(self._record.looks)

    @property
    def cost(self) -> float:
        """The summed cost of the cells entered. Turns are not counted.

        >>> from gridmaze import wall_follow
        >>> wall_follow(Maze(["S.G"], costs=[[1, 5, 1]])).finish().cost
        6.0
        """
        return self._record.totals().cost

    @property
    def explored(self) -> Maze:
        """A maze in which only the cells stood on are open, starting where this run started.

        >>> from gridmaze import depth_first
        >>> print(depth_first(Maze(["S.G", "..."])).finish().explored)
        S.G
        ###
        """
        record = self._record
        start = record.grid.cell(record.origin)
        return Maze._of(_edits.keep_only(record.grid, set(record.trail()), start))

    def to_text(self) -> str:
        """The maze as text, with `*` on the cells walked and the walker as one of `^ > v <`.

        >>> from gridmaze import wall_follow
        >>> wall_follow(Maze(["S...G"])).advance(2).to_text()
        'S*>.G'
        """
        record = self._record
        at, facing = record.pose(len(record.codes))
        marks = dict.fromkeys(record.trail(), "*") | text.end_marks(record.grid)
        return text.draw(record.grid, marks | {at: ARROWS[facing]})

    def to_html(self, *, style: Style | None = None) -> str:
        """A page that plays the moves so far. It needs no network, and is a still without scripts.

        >>> from gridmaze import wall_follow
        >>> wall_follow(Maze(["S.G"])).finish().to_html()[:15]
        '<!DOCTYPE html>'
        """
        return player.page(self._story(), style)

    def to_gif(self, *, style: Style | None = None, max_frames: int = 200) -> bytes:
        """An animation of the moves so far, thinned to at most `max_frames`. Needs Pillow.

        >>> from gridmaze import wall_follow
        >>> wall_follow(Maze(["S.G"])).finish().to_gif()[:3]
        b'GIF'
        """
        return gif.animate(self._story(), style, as_count(max_frames, "max_frames", least=2))

    def _story(self, name: str | None = None) -> Story:
        return Story(self._record, self._name if name is None else name, self._outcome.value)

    def _page(self) -> Page:
        return Page([self._story().last_scene()])

    def _pictures(self) -> tuple[dict[str, Any], dict[str, Any]]:
        return player.pictures(self._story())

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        return f"<Run {self._name[:40]}: {counted(len(self._codes), 'move')}, {self._outcome.name}>"


def name_of(function: object) -> str:
    """What to call a solver or algorithm, seeing through `functools.partial`."""
    function = getattr(function, "func", function)
    return str(getattr(function, "__name__", type(function).__name__))
