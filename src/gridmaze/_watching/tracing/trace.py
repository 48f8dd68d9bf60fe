"""`trace` and `Trace`: the public names, and the life of one trace."""

import os
import sys
from _thread import get_ident
from functools import cached_property
from reprlib import repr as brief
from types import EllipsisType, TracebackType
from typing import TYPE_CHECKING, Any, Self

from ..._base.checks import as_count
from ..._base.files import PathLike
from ..._errors import MazeError, counted, warn_caller
from ..._geometry import Cell
from ..._render.drawable import Drawable, missing_attribute
from ..._render.picture import kind_of_picture
from ..._render.scene.timeline import Timeline
from ..stopping import Stop

if TYPE_CHECKING:
    from .analysis.findings import Findings
    from .settings import Settings

_tracing_threads: set[int] = set()


class Trace(Drawable):
    """What `trace` returns. Use it once, in a `with` statement. Afterwards it is the replay.

    >>> with trace(["...", ".#."]) as replay:
    ...     seen = {(0, 0)}
    ...     seen.add((0, 1))
    >>> replay
    <Trace 2x3: 2 lines>
    >>> replay.draw()
    <Picture 2x3, 2 lines>
    """

    _settings: "Settings"
    _state = "new"  # Then it is "running", and then "ended".

    def __init__(self) -> None:
        raise MazeError("a Trace is made by trace(grid), with a small t")

    def __enter__(self) -> Self:
        from .hooks import hooks_for
        from .tracer import STACK_FOR_TRACING

        if self._state != "new":
            raise MazeError("a Trace is used once; write `with trace(grid) as replay:` again")
        if get_ident() in _tracing_threads:
            raise MazeError("trace cannot be used inside another trace; remove one of the two")
        root = sys._getframe(1)
        while root.f_globals.get("__name__") == "contextlib" and root.f_back:
            root = root.f_back
        self._tracer = self._settings.tracer(root)
        self._hooks = hooks_for(self._tracer)
        self._tracer.enter(root)
        self._state, self._recursion_limit = "running", sys.getrecursionlimit()
        _tracing_threads.add(get_ident())
        sys.setrecursionlimit(self._recursion_limit + STACK_FOR_TRACING)
        self._hooks.start()
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        self._hooks.stop()
        from .tracer import STACK_FOR_TRACING

        _tracing_threads.discard(get_ident())
        if sys.getrecursionlimit() == self._recursion_limit + STACK_FOR_TRACING:
            sys.setrecursionlimit(self._recursion_limit)  # The program has not set its own.
        self._state, log = "ended", self._tracer.log
        self._tracer.finish()
        if error is not None and not log.stop_reason:
            log.end_with(error)
        if self._hooks.was_displaced and error is None:
            warn_caller(
                f"the replay ends after {counted(log.count, 'line')}, since the tracing was turned "
                "off there, as a debugger does on Python 3.11"
            )
        if self._settings.save is not None:
            self.draw().save(self._settings.save)
        if log.stop_reason and (
            error is None or isinstance(error, Stop | Exception | BaseExceptionGroup)
        ):
            raise MazeError(
                f"trace stopped the program: {self.stop_reason}. Look at the replay: show it in a "
                'notebook, or pass save="replay.html" to trace. If the program is right, pass a '
                "larger max_lines"
            ) from None

    def _check_ended(self) -> None:
        if self._state == "new":
            raise MazeError("this trace has not run; write `with trace(grid) as replay:`")
        if self._state == "running":
            raise MazeError("this trace is still running; use it after the end of its with block")

    @cached_property
    def _findings(self) -> "Findings":
        from .analysis.findings import findings_of

        self._check_ended()
        findings = findings_of(self._tracer, self._settings)
        del self._tracer, self._hooks
        return findings

    @property
    def lines(self) -> int:
        """The number of lines that the program ran.

        >>> with trace([[0, 0]]) as replay:
        ...     for col in range(2):
        ...         pass
        >>> replay.lines
        5
        """
        self._check_ended()
        return self._tracer.log.count if "_tracer" in vars(self) else self._findings.replay.length

    def cells(self, n: int | None = None) -> dict[str, list[Cell]]:
        """The cells of each variable that is drawn, after `n` lines or at the end.

        There is one cell for each item, in the container's own order. For a table, they are the
        cells that have changed.

        >>> with trace([[0, 0], [0, 0]]) as replay:
        ...     heap = [(7, (0, 1))]
        ...     heap.append((9, (1, 1)))
        >>> replay.cells(1)
        {'heap': [Cell(row=0, col=1)]}
        """
        n = self.lines if n is None else as_count(n, "n")
        if n > self.lines:
            raise MazeError(f"n is {n:,}, but the program ran only {counted(self.lines, 'line')}")
        return {
            variable.name: [Cell(*cell) for cell, _ in variable.entries_after(n)]
            for variable in self._findings.replay.variables
        }

    @property
    def wall(self) -> frozenset[Any]:
        """The values that are drawn solid.

        >>> with trace(["S#"], wall="#") as replay:
        ...     pass
        >>> replay.wall
        frozenset({'#'})
        """
        return self._findings.wall

    @property
    def stop_reason(self) -> str:
        """Why the program was stopped, or the error in which it ended. Otherwise it is empty.

        >>> with trace([[0]]) as replay:
        ...     pass
        >>> replay.stop_reason
        ''
        """
        return self._findings.replay.fault

    def _timelines(self) -> list[Timeline]:
        from ..grids.timeline import GridTimeline

        return [GridTimeline(self._findings.replay)]

    def __getstate__(self) -> dict[str, Any]:
        return {"_state": "ended", "_findings": self._findings}

    def __repr__(self) -> str:
        if self._state != "ended":
            return f"<Trace: {'running' if self._state == 'running' else 'not run yet'}>"
        grid, reason = self._findings.replay.grid, self.stop_reason
        ending = f", stopped: {reason}" if reason else ""
        return f"<Trace {grid.rows}x{grid.cols}: {counted(self.lines, 'line')}{ending}>"

    if not TYPE_CHECKING:
        __getattr__ = missing_attribute


def trace(
    grid: object,
    *,
    wall: object = None,
    xy: bool | None = None,
    max_lines: int | EllipsisType | None = ...,
    show_code: bool = True,
    save: PathLike | None = None,
) -> Trace:
    """Make a replay of each line that runs in a `with` block, with its variables drawn on `grid`.

    The program is not changed, and works on its own grid: rows, a NumPy array, a dict whose keys
    are cells, or a `Maze`. Cells that hold `wall` are drawn solid. By default that is a value that
    the program tested and kept off, if there is one. `xy` says whether the program's pairs are
    (x, y) or (row, col). By default its own subscripts decide.

    A program that goes past `max_lines` is stopped, and the `with` raises a `MazeError`. The
    default is a million, or 100 for each cell if that is more, and `None` means no limit. However
    the block ends, the replay is kept, and is written to the file `save` if you name one.
    `show_code=False` leaves the code and the values of variables out of it.

    >>> maze = [[0, 0, 0], [1, 1, 0]]
    >>> with trace(maze, save="replay.html") as replay:
    ...     path = [(0, 0)]
    ...     for row, col in (0, 1), (0, 2), (1, 2):
    ...         if maze[row][col] == 0:
    ...             path.append((row, col))
    >>> len(replay.cells()["path"])
    4
    """
    from .settings import Settings

    for name, value in ("xy", False if xy is None else xy), ("show_code", show_code):
        if value not in (True, False):
            raise MazeError(f"{name} must be True or False, not {brief(value)}")
    if save is not None:
        kind_of_picture(save)
        save = os.path.abspath(save)  # The program may change the current folder.
        if not os.path.isdir(os.path.dirname(save)) or os.path.isdir(save):
            raise MazeError(f"cannot save to {save!r}; name a file in a folder that exists")
    made = object.__new__(Trace)
    made._settings = Settings(grid, wall, xy, max_lines, bool(show_code), save)
    return made
