"""A record, played forward: where the walker has been, and what was noted and sensed."""

from collections.abc import Iterable
from typing import Self

from .._grid import WAYS, Grid
from .._moves import Action
from . import events
from .record import Record
from .sensed_walls import LIKELY_EXITS, UNKNOWN_SIDES, SensedWalls

# The bits of a cell's marks. A passage belongs to the cell west or north of it. LIVE is on the
# path, which is the trail with its loops erased.
SEEN, FRONTIER, WALKED, WALKED_EAST, WALKED_SOUTH, LIVE, LIVE_EAST, LIVE_SOUTH = (
    1 << bit for bit in range(8)
)


def passage(one: int, other: int, east: int, south: int) -> tuple[int, int]:
    """Which of two neighbours holds the passage between them, and which of two bits it takes."""
    return min(one, other), east if abs(one - other) == 1 else south


class Playback:
    """How things stand after `count` moves. Cells are indices."""

    def __init__(self, record: Record) -> None:
        self.record, grid = record, record.grid
        self.count, self.at, self.facing = 0, record.origin, record.facing
        self.action: Action | None = None
        self.retracing = False
        self.marks, self._path = bytearray(len(grid.cells)), [record.origin]
        self.marks[record.origin] = WALKED | LIVE
        # An Explorer's knowledge of the walls.
        self.sensed_walls = (
            SensedWalls(grid.rows, grid.cols, record.sides) if record.sides else None
        )
        self.frontier: set[int] = set()
        self._seen: list[int] = []
        self._clear()
        if record.floods:
            self._begin_flood()

    def _clear(self) -> None:
        for index in *self._seen, *self.frontier:
            self.marks[index] &= ~(SEEN | FRONTIER)
        self._seen, self.frontier = [], set()
        self.current: int | None = None
        self.cost: dict[int, float] = {}
        self.came_from: dict[int, int] = {}
        self._estimate: dict[int, float] = {}
        self._flooded: SensedWalls | None = None  # The walls that flood fill knows of.
        self._flood: dict[int, float] | None = None
        self._touched: list[int] | None = None

    def take_touched(self) -> list[int] | None:
        """The cells whose notes have changed since this was last asked; None if any may have."""
        touched, self._touched = self._touched, []
        return touched

    def _wall_found(self) -> None:
        if self._flooded:
            self._flood = self._touched = None

    def _begin_flood(self) -> None:
        self._clear()
        self._flooded = self.sensed_walls or SensedWalls(
            self.record.grid.rows, self.record.grid.cols
        )

    @property
    def floods(self) -> bool:
        return self._flooded is not None

    def estimates(self) -> dict[int, float]:
        if self._flooded is None:
            return self._estimate
        if self._flood is None:
            grid = self.record.grid
            self._flood = self._flooded.flood(sorted(map(grid.index, grid.goals)))
        return self._flood | self._estimate if self._estimate else self._flood

    def grid(self) -> Grid:
        """The maze that the walker takes itself to be in."""
        grid = self.record.grid
        return self.sensed_walls.drawn_on(grid, LIKELY_EXITS) if self.sensed_walls else grid

    def seek(self, count: int) -> Self:
        """Go on to a later move."""
        batches, marks = self.record.events(self.count, count), self.marks
        due, entries = next(batches, (-1, ()))
        moves = self.record.replay(self.count, count)
        for number, (action, at, facing, examined, back) in enumerate(moves, self.count):
            if number == due:
                self._take(entries)
                due, entries = next(batches, (-1, ()))
            if self._flooded and not self.sensed_walls:
                self._feel(self._flooded)
            if examined is not None:
                self.current, marks[examined] = examined, marks[examined] & ~FRONTIER | SEEN
                self.frontier.discard(examined)
                self._seen.append(examined)
            elif at != self.at:
                self._step(at)
            self.action, self.facing, self.retracing = action, facing, back
        self.count = count
        return self

    def settle(self) -> Self:
        """At the end of a run, take in the walls that were sensed after its last move."""
        for _, entries in self.record.events(len(self.record), self.count + 1):
            self._take(entry for entry in entries if entry[0] == events.SENSED)
        return self

    def _take(self, entries: Iterable[events.Entry]) -> None:
        for kind, index, value, cost, estimate in entries:
            if kind == events.NOTE:
                if self._touched is not None:
                    self._touched.append(index)
                if estimate == estimate:  # NaN is no note.
                    self._estimate[index] = estimate
                if cost == cost:
                    self.cost[index] = cost
                if value != events.NOWHERE:
                    self.came_from[index] = value
                if cost == cost or value != events.NOWHERE:
                    self.frontier.add(index)
                    self.marks[index] |= FRONTIER
            elif kind == events.SENSED and self.sensed_walls:
                self.sensed_walls.learn(index, value // 2, is_wall=bool(value % 2))
                if value % 2:
                    self._wall_found()
            elif kind == events.FLOOD:
                self._begin_flood()
            elif kind == events.CLEAR:
                self._clear()

    def _feel(self, sensed_walls: SensedWalls) -> None:
        """With a plain Walker, flood fill has sensed every cell from which it made a move."""
        for way in WAYS[UNKNOWN_SIDES[sensed_walls.sides[self.at]]]:
            is_wall = way not in WAYS[self.record.grid.open_sides[self.at]]
            sensed_walls.learn(self.at, way, is_wall)
            if is_wall:
                self._wall_found()

    def _step(self, at: int) -> None:
        marks, path = self.marks, self._path
        holder, walked = passage(self.at, at, WALKED_EAST, WALKED_SOUTH)
        marks[holder] |= walked
        if marks[at] & LIVE:
            while path[-1] != at:
                marks[left := path.pop()] ^= LIVE
                holder, live = passage(path[-1], left, LIVE_EAST, LIVE_SOUTH)
                marks[holder] ^= live
        else:
            marks[holder] |= LIVE_EAST if walked == WALKED_EAST else LIVE_SOUTH
            marks[at] |= WALKED | LIVE
            path.append(at)
        self.at = at
