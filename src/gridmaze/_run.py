"""A run as callers see it: its moves so far, and all that follows from them."""

from collections import deque
from collections.abc import Sequence
from itertools import islice
from sys import maxsize
from typing import Self

from . import _edits, _text
from ._checks import as_count
from ._driver import ENDED, Algorithm, Driver, Rules
from ._errors import MazeError, brief
from ._geometry import HEADINGS, Cell
from ._grid import Grid
from ._maze import Maze
from ._moves import Move, Outcome
from ._record.journal import Journal
from ._record.notes import Bookmark, Notes
from ._record.playback import Playback
from ._record.record import Record
from ._record.sensed_walls import LIKELY_EXITS, SURE_EXITS, SensedWalls
from ._record.views import Footprints, Moves
from ._render.drawable import Drawable
from ._render.scene import counted
from ._render.style import Style
from ._render.timeline import RunTimeline, Timeline
from ._walker import Walker


def as_walker(maze_or_walker: object) -> Walker:
    if isinstance(maze_or_walker, Maze):
        return Walker(maze_or_walker)
    if isinstance(maze_or_walker, Walker):
        return maze_or_walker
    raise MazeError(f"pass a Maze or a Walker, not {brief(maze_or_walker)}; see Maze(rows)")


class Run(Drawable, Driver):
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

    _is_excerpt = False  # Whether `after` cut it from a run that went on.

    def __init__(
        self, maze_or_walker: Maze | Walker, algorithm: Algorithm, *, max_moves: int | None = None
    ) -> None:
        self._begin(Rules(), as_walker(maze_or_walker), algorithm, max_moves)

    def _keep(self, record: Record) -> None:
        super()._keep(record)
        self._footprints, self._bookmark = Footprints(record), Bookmark(record)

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
            advice = "; advance() it first" * (self._outcome is Outcome.RUNNING)
            raise MazeError(f"there is no move {brief(n)}: the run has made {made}{advice}")
        copy, record = Run.__new__(Run), self._record.cut(count)
        copy._maze, copy._name, copy._journal = self._maze, self._name, Journal()
        copy._keep(record)
        is_whole = count == made and self._outcome is not Outcome.RUNNING
        copy._outcome, copy._last = self._outcome if is_whole else Outcome.STOPPED, ENDED
        copy._is_excerpt = self._is_excerpt or not is_whole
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
        grid, sensed_walls = self._record.grid, self._sensed_walls()
        start, sure = (
            grid.cell(self._record.origin),
            sensed_walls.drawn_on(grid, SURE_EXITS) if sensed_walls else grid,
        )
        return Maze._of(_edits.keep_only(sure, self._footprints.stood_on(), start))

    def _sensed_walls(self) -> SensedWalls | None:
        """For an Explorer, what it had sensed by the latest move."""
        record = self._record
        return Playback(record).seek(len(record)).settle().sensed_walls if record.sides else None

    def _believed(self) -> Grid:
        grid, sensed_walls = self._record.grid, self._sensed_walls()
        return sensed_walls.drawn_on(grid, LIKELY_EXITS) if sensed_walls else grid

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

    def _timelines(self) -> list[Timeline]:
        summary = f"{counted(len(self._record), 'move')}, {self._outcome.value}"
        if self._is_excerpt:
            summary = f"after {counted(len(self._record), 'move')}"
        return [RunTimeline(self._record, self._name, summary)]

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        return (
            f"<Run {self._name[:40]}: {counted(len(self._record), 'move')}, {self._outcome.name}>"
        )
