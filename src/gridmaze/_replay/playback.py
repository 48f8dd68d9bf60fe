"""A record played forward: where the walker has been, and what was noted and sensed."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from .._grid import Grid, Side, side_between
from .._moves import Action
from . import events
from .run_record import BUMP, JUMP, Estimator, EstimatorClass, Record
from .sensed_walls import LIKELY_EXITS, SensedWalls

# The bits of a cell's marks. SEEN is set once the cell is examined. The LIVE bits are set on the
# path, which is the trail with its loops erased. The passage between two cells is marked in the
# cell to the west or north of it.
SEEN, FRONTIER, WALKED, WALKED_EAST, WALKED_SOUTH, LIVE, LIVE_EAST, LIVE_SOUTH = (
    1 << bit for bit in range(8)
)


class FarStep(NamedTuple):
    """A step through a link, or a jump, for which `direction` is None."""

    source: int
    direction: int | None
    target: int


class Playback:
    """How things stand after `count` moves. Cells are indices."""

    def __init__(self, record: Record) -> None:
        self.record, grid = record, record.grid
        self.count, self.at, self.facing = 0, record.origin, record.facing
        self.action: Action | None = None
        self.retracing = False
        self.marks = bytearray(len(grid.cells))
        self.marks[record.origin] = WALKED | LIVE
        self.far_steps: dict[FarStep, bool] = {}  # The value says whether it is on the path.
        self.bumps: set[Side] = set()
        self.sensed_walls: SensedWalls | None = None  # Only an Explorer has these.
        if record.sides:
            self.sensed_walls = SensedWalls(grid.rows, grid.cols, record.sides)
        self.frontier: set[int] = set()
        # Each cell of the path, with the far step that led to it if there was one.
        self._path: list[tuple[int, FarStep | None]] = [(record.origin, None)]
        self._examined: list[int] = []
        self._grid, self._changes_applied, self.is_settled = grid, 0, False
        self._believed: tuple[Grid, int, Grid] | None = None
        self._clear_notes(record.first_estimator)

    def _clear_notes(self, estimator: EstimatorClass | None = None) -> None:
        for index in *self._examined, *self.frontier:
            self.marks[index] &= ~(SEEN | FRONTIER)
        self._examined, self.frontier = [], set()
        self.current: int | None = None
        self.cost: dict[int, float] = {}
        self.came_from: dict[int, int] = {}
        self._estimate: dict[int, float] = {}
        self._touched: list[int] | None = None
        self._walls_version = 0
        self.estimator: Estimator | None = None
        if estimator:
            self.estimator = estimator(self._changed_grid(), self.sensed_walls)

    def take_touched(self) -> list[int] | None:
        """The cells whose notes have changed since this was last asked; None if any may have."""
        touched, self._touched = self._touched, []
        if self.estimator and self.estimator.walls.version != self._walls_version:
            self._walls_version = self.estimator.walls.version
            return None
        return touched

    def estimates(self) -> dict[int, float]:
        if self.estimator is None:
            return self._estimate
        worked_out = self.estimator.estimates()
        return worked_out | self._estimate if self._estimate else worked_out

    def grid(self) -> Grid:
        """The maze of this moment. For an Explorer, it has only the walls sensed so far."""
        grid, walls = self._changed_grid(), self.sensed_walls
        if walls is None:
            return grid
        known = self._believed
        if known is None or known[0] is not grid or known[1] != walls.version:
            known = self._believed = grid, walls.version, walls.drawn_on(grid, LIKELY_EXITS)
        return known[2]

    def _changed_grid(self, move: int | None = None) -> Grid:
        """The maze in which a move was made. By default, that is the latest move."""
        if move is None:
            move = self.count + 1 if self.is_settled else self.count
        changes = self.record.changes
        wanted = changes.count_before(move)
        if wanted > self._changes_applied:
            self._grid = changes.apply(self._grid, self._changes_applied, wanted)
            self._changes_applied = wanted
        return self._grid

    def seek(self, count: int) -> Self:
        """Go on to a later move."""
        batches, marks = self.record.events_before(self.count, count), self.marks
        due, batch = next(batches, (-1, ()))
        moves = self.record.replay(self.count, count)
        for number, (kind, at, facing, examined) in enumerate(moves, self.count):
            if number == due:
                self._take(batch, number)
                due, batch = next(batches, (-1, ()))
            if self.estimator:
                self.estimator.before_move(self.at)
            if examined is not None:
                self.current, marks[examined] = examined, marks[examined] & ~FRONTIER | SEEN
                self.frontier.discard(examined)
                self._examined.append(examined)
            elif kind.is_far:
                self._step(at, FarStep(self.at, None if kind is JUMP else facing, at))
            elif at != self.at:
                self._step(at, None)
            elif kind is BUMP:
                self.bumps.add((at, facing))
            self.action, self.facing, self.retracing = kind.action, facing, kind.retracing
        self.count = count
        return self

    def settle(self) -> Self:
        """At the end of a run, take in what was noted, sensed and changed after its last move."""
        if self.count == len(self.record) and not self.is_settled:
            self.is_settled = True
            for number, batch in self.record.events_before(self.count, self.count + 1):
                self._take(batch, number)
        return self

    def _take(self, batch: Iterable[events.Event], moves_before: int) -> None:
        for kind, index, value, cost, estimate in batch:
            if kind == events.NOTE:
                if self._touched is not None:
                    self._touched.append(index)
                if estimate == estimate:  # This is false for NaN, which means "not given".
                    self._estimate[index] = estimate
                if cost == cost:
                    self.cost[index] = cost
                if value != events.NO_PARENT:
                    self.came_from[index] = value
                if cost == cost or value != events.NO_PARENT:
                    self.frontier.add(index)
                    self.marks[index] |= FRONTIER
            elif kind == events.CLEAR:
                self._clear_notes()
            elif kind == events.ESTIMATOR:
                self._changed_grid(moves_before + 1)
                self._clear_notes(self.record.estimators[value])
            elif self.sensed_walls and kind == events.SENSED:
                self.sensed_walls.learn(index, value // 2, is_wall=bool(value % 2))
            elif self.sensed_walls:
                self.sensed_walls.correct(index, value)

    def _step(self, at: int, far_step: FarStep | None) -> None:
        marks = self.marks
        is_loop = bool(marks[at] & LIVE) and not self.record.keeps_loops
        if far_step:
            self.far_steps[far_step] = not is_loop
        else:
            holder, walked = side_between(self.at, at, WALKED_EAST, WALKED_SOUTH)
            marks[holder] |= walked
            if not is_loop:
                marks[holder] |= LIVE_EAST if walked == WALKED_EAST else LIVE_SOUTH
        if is_loop:
            self._erase_path_after(at)
        else:
            marks[at] |= WALKED | LIVE
            self._path.append((at, far_step))
        self.at = at

    def _erase_path_after(self, at: int) -> None:
        marks, path = self.marks, self._path
        while path[-1][0] != at:
            erased, far_step = path.pop()
            marks[erased] ^= LIVE
            if far_step:
                self.far_steps[far_step] = False
            else:
                holder, live = side_between(path[-1][0], erased, LIVE_EAST, LIVE_SOUTH)
                marks[holder] ^= live
