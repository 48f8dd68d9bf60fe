"""The checked arguments of `trace`, and the tracer that they give."""

from functools import partial
from types import FrameType

from ..._errors import MazeError
from ..._grid import open_grid
from ..._maze import Maze
from ..grids.named_walls import NamedWalls
from ..log.program_log import ProgramLog
from ..stopping import limit_of
from .fields import look_of_cells
from .grid_kinds import table_of
from .holdings import Holdings, TracedVariable
from .tracer import Tracer


class Settings:
    """For a `Maze`, `table` is None and `grid` has its walls. Otherwise `grid` has none."""

    def __init__(
        self,
        given: object,
        wall: object,
        xy: bool | None,
        max_lines: object,
        show_code: bool,
        save: str | None,
    ) -> None:
        self.xy, self.show_code, self.save = xy, show_code, save
        self._maze, self.table, self.walls = None, None, None
        if issubclass(type(given), Maze):
            if wall is not None:
                raise MazeError("a Maze has its own walls; leave out wall=")
            self._maze, self.grid = given, given._grid  # type: ignore[attr-defined]
        else:
            self.table = table_of(given, xy)
            self.grid = open_grid(*self.table.shape)
            if wall is not None:
                first = self.table.edits[0][3]
                self.walls = NamedWalls(map(look_of_cells(first), first), wall)
        self._limit = limit_of(max_lines, "line", self.grid.rows * self.grid.cols)

    def tracer(self, root: FrameType) -> Tracer:
        holdings = Holdings((self.grid.rows, self.grid.cols), self.table)
        holdings.log = ProgramLog(
            "line",
            self._limit,
            root.f_code.co_filename,
            show_code=self.show_code,
            entries=[root],
            new_variable=partial(TracedVariable, holdings),
        )
        if self.table:
            self.table.sync(0)  # It may have changed since `trace` was called.
        return Tracer(holdings.log, holdings, root, self._maze)
