"""The cells that subscripts named, as rows and columns of the grid."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from typing import Any

from ...grids.replay import Pair
from ...grids.sweeps import sweeping_reads
from ..subscripts import OTHER_TABLE, Access
from ..tables import DictTable, Table
from .histories import History
from .pairs import Judge, Times, sampled

_PLAIN_LEAN = 0.2


class Accesses:
    """A second table may be turned on its side, as `visited[x][y]` is beside `maze[y][x]`.

    `searching` are the accesses that are no part of a sweep, and `sweeps` the frames of the others.
    """

    def __init__(
        self,
        raw: list[Access],
        histories: Iterable[History],
        grid: Table | None,
        values: Mapping[Pair, Hashable],
        shape: Pair,
    ) -> None:
        self._shape, self._turned = shape, {grid: False}
        self.origin = grid.origin if isinstance(grid, DictTable) else (0, 0)
        by_table: defaultdict[Any, list[tuple[int, Pair]]] = defaultdict(list)
        for each in raw:
            by_table[OTHER_TABLE if each.use == OTHER_TABLE else each.table].append(
                (each.frame, each.cell)
            )
        others = Times(by_table[OTHER_TABLE])
        if shape[0] == shape[1] and by_table[grid]:
            judge = Judge(values, Times(by_table[grid]), others, self.origin)
            for history in histories:
                tables: list[Any] = [each for each in history.held if each not in self._turned]
                if timed := sampled([named for table in tables for named in by_table[table]]):
                    self._turned |= dict.fromkeys(tables, judge.lean(timed) > _PLAIN_LEAN)

        self.all = [self._upright(each) for each in raw if each.use != OTHER_TABLE]
        self.judge = Judge(values, Times((a.frame, a.cell) for a in self.all), others, self.origin)
        is_swept = sweeping_reads((a.place for a in self.all), [a.cell for a in self.all])
        self.searching = [each for each, swept in zip(self.all, is_swept, strict=True) if not swept]
        self.sweeps = {each.frame for each, swept in zip(self.all, is_swept, strict=True) if swept}

    def is_turned(self, table: Table | None) -> bool:
        return self._turned.get(table, table is not None and table.shape != self._shape)

    def _upright(self, access: Access) -> Access:
        return access._replace(cell=access.cell[::-1]) if self.is_turned(access.table) else access

    def first_reads(self) -> dict[Pair, int]:
        frames: dict[Pair, int] = {}
        for each in self.searching:
            if each.use != "store":
                frames.setdefault(each.cell, each.frame)
        return frames

    def uses_of(self, grid: Table) -> set[str]:
        """What was done with values that were read from the grid, or from a copy of it."""
        start = grid.edits[0][3][:200]
        pairs = {(each.table, each.use) for each in self.searching}
        return {use for table, use in pairs if table and table.edits[0][3][:200] == start}
