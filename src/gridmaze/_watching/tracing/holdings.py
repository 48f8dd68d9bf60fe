"""Which container or table each variable of the program holds, and when."""

from collections import deque
from typing import Any

from ..._walker import Walker
from ..grids.replay import Pair
from ..log.bytecode import Path
from ..log.program_log import ProgramLog
from ..log.snapshots import MISSING, Opaque, attribute, class_of, container_in, is_array
from ..log.variables import Variable
from .containers import (
    ADD,
    UNKNOWN,
    Followed,
    FollowedArray,
    FollowedDict,
    FollowedList,
    FollowedSet,
)
from .items import Item, item_of
from .tables import ArrayTable, FollowedWalker, RowTable, Table, length_of_row

# A variable is given up if what it has held, counted in items, exceeds this and so many a line.
_MOST_ITEMS, _MOST_ITEMS_A_LINE = 2_000_000, 20
_DEEPEST_PART = 3


class Binding:
    """From this frame on, a variable holds this. `states` counts those that it was seen in."""

    __slots__ = ("followed", "frame", "states", "version")

    def __init__(self, frame: int, followed: Followed | None) -> None:
        self.frame, self.followed, self.states = frame, followed, 1
        self.version = len(followed.edits) if followed else 0


class TracedVariable(Variable):
    """`parts` are its attributes that hold containers, which only its own methods name."""

    __slots__ = ("bindings", "followed", "holdings", "is_given_up", "is_part", "parts", "volume")

    def __init__(self, holdings: "Holdings", path: Path, *, is_local: bool) -> None:
        super().__init__(path, is_local=is_local)
        self.holdings, self.volume, self.is_given_up, self.is_part = holdings, 0, False, False
        self.followed: Followed | None = None
        self.bindings: list[Binding] = []
        self.parts: dict[str, TracedVariable] = {}

    def attribute_of(self, value: object) -> Any:
        if self.name == "self" and self.followed and len(self.followed.edits) > 1:
            self.holdings.parts_of.setdefault(id(type(value)), set()).add(self.attributes[0])
        return super().attribute_of(value)

    def update(self, value: Any, frame: int) -> None:
        Variable.update(self, value, frame)
        followed = self.followed
        is_simple = followed is None and self.shot is value
        if is_simple and (type(value) is not tuple or not value or type(value[-1]) is int):
            return
        if followed is not None and value is not followed.source:
            value = container_in(value)
        if followed is not None and value is followed.source is not MISSING:
            binding = self.bindings[-1]
            if binding.version != len(followed.edits):
                binding.version, binding.states = len(followed.edits), binding.states + 1
            if followed.length_of(value) != followed.size:
                self.holdings.catch_up(followed)
            # A list may have become a table, by gaining its last row or column.
            if followed.family != "items" or followed.size not in self.holdings.shape:
                return
        self._bind(value, frame)

    def _bind(self, value: Any, frame: int) -> None:
        holdings = self.holdings
        followed = None if self.is_given_up else holdings.follow(value)
        if followed is not self.followed:
            holdings.loose += filter(None, [self.followed])
            self.bindings.append(Binding(frame, followed))
            self.followed = followed
            if followed and followed is holdings.newest:
                self.volume += len(followed.edits[0][3])
                self.is_given_up = self.volume > holdings.most_items + _MOST_ITEMS_A_LINE * frame
        if followed and self.kind is None:
            self.kind = Followed  # So the next value comes here, even if it is an integer.
        is_self = self.name == "self" and not self.attributes
        if type(self.shot) is Opaque and not is_self and len(self.attributes) < _DEEPEST_PART:
            for name in holdings.parts_of.get(id(type(value)), ()):
                if name not in self.parts:
                    path = self.name, *self.attributes, name
                    self.parts[name] = TracedVariable(holdings, path, is_local=False)
                    self.parts[name].is_part = True
                self.parts[name].update(attribute(value, name), frame)


class Holdings:
    """All that is being followed. The dicts are by the id of the user's object."""

    log: ProgramLog

    def __init__(self, shape: Pair, grid: Table | None) -> None:
        self.shape, self.grid = shape, grid
        self.own_cells = grid.own_cells if grid else {}
        self.live: dict[int, Followed] = {}
        self.rows: dict[int, list[tuple[RowTable, int]]] = {}  # Where each row of a table is.
        self.objects: dict[int, tuple[Table, Pair]] = {}  # Where each object in a cell is.
        self.holders: dict[int, tuple[Item, set[Followed]]] = {}  # Of the items that can change.
        self.parts_of: dict[int, set[str]] = {}  # By class, the attributes that hold containers.
        self.walkers: list[Followed] = []
        self.loose: list[Followed] = []  # The program may have let go of these.
        self.changes = 0  # How many edits the instructions have made.
        self.newest: Followed | None = None
        self._most_live, self.most_items = 64, max(_MOST_ITEMS, 10 * shape[0] * shape[1])
        if grid:
            self._add(grid)

    @property
    def frame(self) -> int:
        return len(self.log.frames)

    def follow(self, value: Any) -> Followed | None:
        value = container_in(value)
        known, base = self.live.get(id(value)), class_of(value).base
        if isinstance(known, Table):
            return known if known.broken_at is None else None
        self.newest = None
        if base is list and (shape := self._shape_of(value, known)):
            return self._add(RowTable(value, shape, self.own_cells))
        if known:
            return self.catch_up(known)
        if is_array(base):
            return self._follow_array(value, base.shape.__get__(value))
        if issubclass(type(value), Walker):
            maze = attribute(value, "_maze")
            is_here = maze is not MISSING and (maze._grid.rows, maze._grid.cols) == self.shape
            return self._add(FollowedWalker(value)) if is_here else None
        if self.places_of(value) or not self._may_hold_cells(value, base):
            return None
        kinds = {dict: FollowedDict, set: FollowedSet, frozenset: FollowedSet}
        return self._add(kinds.get(base, FollowedList)(value, self._read))

    def _follow_array(self, array: Any, shape: tuple[int, ...]) -> Followed | None:
        if len(shape) in (2, 3) and shape[:2] in (self.shape, self.shape[::-1]):
            return self._add(ArrayTable(array, (shape[0], shape[1]), self.own_cells))
        return self._add(FollowedArray(array)) if shape[1:] == (2,) else None

    def _may_hold_cells(self, value: Any, base: Any) -> bool:
        if base in (dict, set, frozenset):
            first = next(base.__iter__(value), MISSING)
            if first is MISSING or item_of(first, self.own_cells):
                return True
            return base is dict and bool(item_of(next(iter(dict.values(value))), self.own_cells))
        if base not in (list, deque, tuple) or value is MISSING:
            return False
        if not base.__len__(value):
            return base is not tuple
        first, last = base.__getitem__(value, 0), base.__getitem__(value, -1)
        if base is tuple and type(first) is not type(last):  # It is one item, such as (cost, cell).
            return False
        return bool(item_of(first, self.own_cells) or item_of(last, self.own_cells))

    def _shape_of(self, rows: list[Any], known: Followed | None) -> Pair | None:
        """That of the grid, or of the grid turned on its side, if these rows have it."""
        if list.__len__(rows) not in self.shape:
            return None
        last = list.__getitem__(rows, -1)
        shape = list.__len__(rows), length_of_row(last)
        if shape not in (self.shape, self.shape[::-1]) or class_of(last).base is tuple:
            return None
        if {*map(length_of_row, list.__iter__(rows))} != {shape[1]}:
            return None
        # In a narrow grid, a list of cells such as [r, c] may have that shape by chance.
        items = [item_of(row, {}) for row in list.__iter__(rows)] if known or shape[1] == 2 else ()
        is_of_cells = all(items) and len({str(item) for item in items}) > 1
        return None if is_of_cells else shape

    def _add(self, followed: Followed) -> Followed:
        self.live[id(followed.source)] = self.newest = followed
        if isinstance(followed, Table):
            own = followed.own_cells.keys() - (() if followed is self.grid else self.own_cells)
            self.objects.update((key, (followed, followed.own_cells[key])) for key in own)
        if isinstance(followed, RowTable):
            self.list_rows(followed)
        if isinstance(followed, FollowedWalker):
            self.walkers.append(followed)
        return followed

    def list_rows(self, table: RowTable, only: Any = MISSING) -> None:
        """Note where the rows of a table are, or only the one with this number."""
        numbers = slice(0, None) if only is MISSING else slice(only, only + 1)
        for number, row in enumerate(table.rows(numbers), numbers.start):
            self.rows[id(row)] = list(dict.fromkeys([*self.places_of(row), (table, number)]))

    def places_of(self, row: object) -> list[tuple[RowTable, int]]:
        """A row may have been replaced since it was listed, and its id used again."""
        return [(table, n) for table, n in self.rows.get(id(row), ()) if table.holds(row, n)]

    def _read(self, value: Any, holder: Followed) -> Item:
        item = item_of(value, self.own_cells)
        if item and item is not value and class_of(value).base in (list, object):
            _, holders = self.holders.get(id(value)) or (None, set())
            holders.add(holder)
            self.holders[id(value)] = item, holders
        return item

    def item_changed(self, value: object) -> None:
        old, holders = self.holders[id(value)]
        if (new := item_of(value, self.own_cells)) != old:
            holders = {holder for holder in holders if holder.source is not MISSING}
            self.holders[id(value)] = new, holders
            for holder in holders:
                holder.read_again(value, self.frame)

    def changed(self, followed: Followed, how: int, argument: Any) -> None:
        """The instruction has run. It may have called code that changed this in another way too."""
        how, followed.expected = how if followed.expected == how else UNKNOWN, None
        if followed.source is not MISSING:
            self.changes -= len(followed.edits)
            followed.sync(len(self.log.frames), how, argument)
            self.changes += len(followed.edits)

    def catch_up(self, followed: Followed) -> Followed:
        """Its length may have changed with no call that we saw, as a defaultdict's does."""
        is_midway = followed.expected not in (None, ADD)  # As in a comparison inside `heappush`.
        if not is_midway and followed.length_of(followed.source) != followed.size:
            only_grows = followed.family == "dict" or followed.expected == ADD
            followed.sync(self.frame, ADD if only_grows else UNKNOWN)
        return followed

    def release_unused(self) -> None:
        """Let go of what only we still hold, so that it is freed when it would be without us."""
        is_crowded = len(self.live) > self._most_live
        for followed in list(self.live.values()) if is_crowded else self.loose:
            if followed.source is not MISSING and followed.is_only_holder():
                self.live.pop(id(followed.source), None)
                followed.release()
        self.loose.clear()
        if is_crowded:
            self._most_live = 64 + 2 * len(self.live)

    def finish(self, *, is_complete: bool) -> None:
        """After a stop the program has gone on unseen, so what it holds now does not count."""
        for followed in self.live.values():
            if is_complete:
                followed.sync(self.frame)
            followed.release()
        for each in self.live, self.rows, self.objects, self.holders, self.walkers:
            each.clear()
