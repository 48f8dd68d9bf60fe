"""A run as callers see it: its moves so far, and all that follows from them."""

from collections import deque
from collections.abc import Generator, Iterator, Sequence
from copy import copy
from itertools import islice
from reprlib import repr as brief
from sys import maxsize
from typing import TYPE_CHECKING, Any, Self

from .._base.checks import as_count
from .._errors import MazeError, counted
from .._geometry import HEADINGS, Cell
from .._grid import OPEN, Grid
from .._maze import Maze
from .._model import as_text, edits
from .._moves import Move, Outcome
from .._render.drawable import Drawable, missing_attribute
from .._render.scene.timeline import RunTimeline, Timeline
from .._render.style import Style
from .._replay.notes import Notes, SharedPlayback
from .._replay.playback import Playback
from .._replay.program import NO_ROW
from .._replay.run_record import Record
from .._replay.sensed_walls import LIKELY_EXITS, SURE_EXITS
from .._replay.views import Moves, Trail
from .._walker import Walker
from .driver import Algorithm, Driver, RunRules
from .progress import Progress

_NO_MOVES: Iterator[Move] = iter(())


def as_walker(maze_or_walker: object) -> Walker:
    if isinstance(maze_or_walker, Maze):
        return Walker(maze_or_walker)
    if isinstance(maze_or_walker, Walker):
        return maze_or_walker
    raise MazeError(
        f"pass a Maze or a Walker, not {brief(maze_or_walker)}; make a maze with Maze(rows)"
    )


class Run(Drawable, Generator[Move, None, Outcome]):
    """A solver at work: a generator of moves, which also keeps the moves made so far.

    Every solver returns a Run. To make your own, pass an `algorithm`. That is a generator function
    that takes the walker, yields each move that it makes, and may return an `Outcome`. For a plain
    function, use `record`.

    The move that reaches a goal ends the run as `SOLVED`. After `max_moves` moves of any kind it is
    `STOPPED`. Looking at a run never advances it, and you can go on with it after a `break`.

    >>> def straight_on(walker):
    ...     while not walker.wall_ahead:
    ...         yield walker.forward()
    >>> Run(Maze(["S..G"]), straight_on).finish()
    <Run straight_on: 3 moves, SOLVED>
    """

    def __init__(
        self, maze_or_walker: Maze | Walker, algorithm: Algorithm, *, max_moves: int | None = None
    ) -> None:
        driver = Driver(RunRules(), as_walker(maze_or_walker), algorithm, max_moves)
        self._hold(driver.progress, driver)

    @classmethod
    def _of(cls, progress: Progress, driver: Driver | None = None) -> Self:
        """How the library makes its own runs. One that has ended needs no driver."""
        run = cls.__new__(cls)
        run._hold(progress, driver)
        return run

    def _hold(self, progress: Progress, driver: Driver | None) -> None:
        self._progress, self._record, self._driver = progress, progress.record, driver
        self._coming_moves = driver.moves() if driver else _NO_MOVES
        self._trail, self._playback = Trail(self._record), SharedPlayback(self._record)

    def __next__(self) -> Move:
        for move in self._coming_moves:
            return move
        if self._driver:
            self._driver.end(Outcome.STOPPED)  # It has ended already, unless Ctrl-C broke it off.
        raise StopIteration(self._progress.outcome)

    def send(self, value: None) -> Move:
        """Make the next move and return it, as `next(run)` does. Every generator has this method.

        >>> from gridmaze import wall_follow
        >>> wall_follow(Maze(["S.G"])).send(None)
        <Move FORWARD (0, 1) EAST>
        """
        return next(self)

    def throw(self, typ: Any, val: Any = None, tb: Any = None, /) -> Move:
        """Stop the run, and raise the exception. Every generator has this method.

        >>> from gridmaze import wall_follow
        >>> wall_follow(Maze(["S.G"])).throw(TimeoutError("too slow"))
        Traceback (most recent call last):
        TimeoutError: too slow
        """
        self.close()
        return super().throw(typ, val, tb)

    def close(self) -> None:
        """Stop the run, if it has not ended. It cannot go on, but its moves are kept.

        >>> from gridmaze import wall_follow
        >>> run = wall_follow(Maze(["S.G"]))
        >>> run.close()
        >>> run.outcome
        Outcome.STOPPED
        """
        if self._driver:
            self._driver.end(Outcome.STOPPED)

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
        """A copy of the run as it was after `n` moves, with its notes, picture and own Walker.

        The copy is `STOPPED`. If it has all the moves of a run that has ended, it has that run's
        outcome.

        >>> from gridmaze import wall_follow
        >>> print(wall_follow(Maze(["S...G"])).finish().after(2))
        S*>.G
        """
        progress, made = self._progress, len(self._record)
        has_ended = progress.outcome is not Outcome.RUNNING
        if (count := as_count(n, "n")) > made:
            advice = "" if has_ended else "; advance() it first"
            raise MazeError(f"there is no move {brief(n)}: the run has made {made}{advice}")
        # Events after the last move belong to that move. A maze assigned after it does not.
        changes = self._record.changes
        keeps_all = count == made and changes.count_before(count) == len(changes)
        record = self._record.copy() if keeps_all else self._record.up_to(count)
        cut = copy(progress)
        cut.record, cut.walker = record, walker_at_end(progress.maze, record)
        if count < made or not has_ended:
            cut.outcome, cut.error, cut.stop_reason = Outcome.STOPPED, None, ""
            cut.is_excerpt = True
        elif not keeps_all:  # It is a history, and the last change may move a goal.
            cut.outcome = Outcome.SOLVED if cut.walker.at_goal else Outcome.DONE
        return Run._of(cut)

    @property
    def maze(self) -> Maze:
        """The maze in which the run began.

        >>> from gridmaze import wall_follow
        >>> wall_follow(Maze(["S.G"])).maze
        Maze(['S.G'])
        """
        return self._progress.maze

    @property
    def walker(self) -> Walker:
        """The walker that it moves.

        >>> from gridmaze import wall_follow
        >>> wall_follow(Maze(["S.G"])).advance().walker
        <Walker at (0, 1) facing EAST>
        """
        return self._progress.walker

    @property
    def outcome(self) -> Outcome:
        """`RUNNING`, or how it ended.

        >>> from gridmaze import wall_follow
        >>> wall_follow(Maze(["S.G"]), max_moves=1).finish().outcome
        Outcome.STOPPED
        """
        return self._progress.outcome

    @property
    def solved(self) -> bool:
        """Whether the outcome is `SOLVED`.

        >>> from gridmaze import wall_follow
        >>> wall_follow(Maze(["S.G"])).finish().solved
        True
        """
        return self._progress.outcome is Outcome.SOLVED

    @property
    def error(self) -> BaseException | None:
        """The error that `record` or `compare` kept under `errors="record"`, or `None`.

        >>> from gridmaze import record
        >>> record(Maze(["S.G"]), lambda walker: 1 / 0, errors="record").error
        ZeroDivisionError('division by zero')
        """
        return self._progress.error

    @property
    def stop_reason(self) -> str:
        """Why `record` or `compare` stopped it, in words that may change. Otherwise it is "".

        >>> from gridmaze import record
        >>> def spin(walker):
        ...     while True:
        ...         walker.turn_left()
        >>> record(Maze(["S.G"]), spin).stop_reason
        'it went past max_moves; it repeats the same 4 moves'
        """
        return self._progress.stop_reason

    @property
    def moves(self) -> Sequence[Move]:
        """The moves so far. Most take one byte of memory each.

        >>> from gridmaze import wall_follow
        >>> wall_follow(Maze(["S.G"])).finish().moves[-1]
        <Move FORWARD (0, 2) EAST>
        """
        return Moves(self._record)

    @property
    def trail(self) -> list[Cell]:
        """Every cell stood on, in order, with the first one. Each reading builds a new list.

        >>> from gridmaze import depth_first
        >>> [col for _, col in depth_first(Maze(["GS."])).finish().trail]
        [1, 2, 1, 0]
        """
        return self._trail.cells()

    @property
    def path(self) -> list[Cell]:
        """The trail with its loops and dead ends erased.

        >>> from gridmaze import depth_first
        >>> [col for _, col in depth_first(Maze(["GS."])).finish().path]
        [1, 0]
        """
        return self._trail.path()

    @property
    def steps(self) -> int:
        """The number of steps taken. A `BUMP` or a `JUMP` is not a step.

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
    def bumps(self) -> int:
        """The number of `BUMP` moves: steps that a wall prevented.

        >>> from gridmaze import steer
        >>> steer(Maze(["S#G"]), "dd").finish().bumps
        2
        """
        return self._record.totals().bumps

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
        """The total cost of the cells stepped into. Turns cost nothing.

        >>> from gridmaze import wall_follow
        >>> wall_follow(Maze(["S.G"], costs=[[1, 5, 1]])).finish().cost
        6.0
        """
        return self._trail.cost()

    @property
    def notes(self) -> Notes:
        """What the algorithm has noted so far: the frontier, costs, estimates and parents.

        >>> from gridmaze import breadth_first
        >>> sorted(breadth_first(Maze(["S.", ".G"])).advance().notes.frontier)
        [Cell(row=0, col=1), Cell(row=1, col=0)]
        """
        return Notes(
            self._playback, len(self._record), self._progress.outcome is not Outcome.RUNNING
        )

    @property
    def explored(self) -> Maze:
        """A maze in which only the cells stood on are open, starting where this run started.

        For an Explorer, it holds no passage that was not sensed or walked.

        >>> from gridmaze import depth_first
        >>> print(depth_first(Maze(["S.G", "..."])).finish().explored)
        S.G
        ###
        """
        grid = _last_grid(self._record, SURE_EXITS)
        return Maze._of(
            edits.keep_only(grid, self._trail.stood_on(), grid.cell(self._record.origin))
        )

    def to_text(self) -> str:
        """The maze as text, with `*` on the cells walked and the walker as one of `^ > v <`.

        >>> from gridmaze import wall_follow
        >>> wall_follow(Maze(["S...G"])).advance(2).to_text()
        'S*>.G'
        """
        (at, facing), grid = self._record.pose(), _last_grid(self._record, LIKELY_EXITS)
        still_open = (index for index in self._trail.stood_on() if grid.cells[index] & OPEN)
        marks = dict.fromkeys(still_open, "*") | as_text.end_marks(grid)
        return as_text.draw(grid, marks | {at: as_text.ARROWS[facing]})

    def to_html(self, *, style: Style | None = None) -> str:
        """A web page that plays the moves so far. It needs no network.

        >>> from gridmaze import wall_follow
        >>> wall_follow(Maze(["S.G"])).finish().to_html()[:15]
        '<!DOCTYPE html>'
        """
        return self.draw(style=style).to_html()

    def to_gif(self, *, style: Style | None = None, max_frames: int = 200) -> bytes:
        """An animation of the moves so far, in at most `max_frames` frames. It needs Pillow.

        >>> from gridmaze import wall_follow
        >>> wall_follow(Maze(["S.G"])).finish().to_gif()[:3]
        b'GIF'
        """
        return self.draw(style=style).to_gif(max_frames=max_frames)

    def _with_reason(self, outcome: str) -> str:
        reason = self._progress.stop_reason
        return f"{outcome}: {reason}" if reason else outcome

    def _outcome_in_words(self) -> str:
        """For a caption. A student would take "done" alone to mean that their program worked."""
        progress, source = self._progress, self._record.source and self._record.source.program
        words = self._with_reason(progress.outcome.value)
        if progress.error is not None and source and source.stop_row != NO_ROW:
            words = f"{progress.outcome.value} in line {source.lines[source.stop_row].number}: "
            words += progress.stop_reason
        if not progress.is_program or progress.outcome is Outcome.SOLVED:
            return words
        if progress.outcome is Outcome.DONE and progress.maze.goals:
            words = "done, but not on a goal"
        if (count := self._record.first_move_on_a_goal()) is not None:
            words += f"; it was on a goal at move {count:,}"
        return f"{words}; {progress.hint}" if progress.hint else words

    def _timelines(self) -> list[Timeline]:
        progress, moves = self._progress, counted(len(self._record), "move")
        summary = (
            f"after {moves}" if progress.is_excerpt else f"{moves}, {self._outcome_in_words()}"
        )
        return [RunTimeline(self._record, progress.name, summary, fault=progress.stop_reason)]

    if not TYPE_CHECKING:
        __getattr__ = missing_attribute

    def __reduce__(self) -> tuple[object, ...]:
        progress = self._progress
        if progress.outcome is Outcome.RUNNING:
            raise TypeError(
                "a live run cannot be copied or pickled; run.after(n) is a copy of its first n "
                "moves, and solver(maze).advance(n) is a second run that can go on"
            )
        if progress.error is not None:
            error, progress = progress.error, copy(progress)
            progress.error = _stand_in_for(error, progress.error_text)
        return self._of, (progress,)

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        moves = counted(len(self._record), "move")
        name, outcome = self._progress.name[:40], self._progress.outcome.name
        return f"<Run {name}: {moves}, {self._with_reason(outcome)}>"


def start_run(rules: RunRules, walker: Walker, algorithm: Algorithm, max_moves: int | None) -> Run:
    """As `Run(...)`, with other rules."""
    driver = Driver(rules, walker, algorithm, max_moves)
    return Run._of(driver.progress, driver)


def walker_at_end(maze: Maze, record: Record) -> Walker:
    """A new walker, placed where a record that began in `maze` ends."""
    (at, facing), grid = record.pose(), _last_grid(record, LIKELY_EXITS)
    return Walker(maze if grid is record.grid else Maze._of(grid), grid.cell(at), HEADINGS[facing])


def _last_grid(record: Record, exits_table: bytes) -> Grid:
    """The maze at the end of a record. For an Explorer, `exits_table` is as for `drawn_on`."""
    if not record.sides:
        return record.changes.apply(record.grid, 0, len(record.changes))
    playback = Playback(record).seek(len(record)).settle()
    assert playback.sensed_walls
    return playback.sensed_walls.drawn_on(playback.grid(), exits_table)


def _stand_in_for(error: BaseException, text: str) -> BaseException:
    """An error that holds only `text`. It has the same type, if such a one can be pickled."""
    import pickle

    message = text.partition(": ")[2]
    try:
        same = type(error)(message) if message else type(error)()
        pickle.loads(pickle.dumps(same))
    except Exception:
        return RuntimeError(text)
    return same
