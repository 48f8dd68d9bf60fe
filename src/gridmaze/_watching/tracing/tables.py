"""Follow the changes of the grid, of another table of its shape, or of a walker."""

from collections.abc import Hashable, Mapping
from enum import Enum
from typing import Any, NamedTuple

from ..._walker import Walker
from ..grids.replay import Pair
from ..grids.values import NO_KEY, key_of
from ..log.snapshots import (
    MISSING,
    PLAIN_TYPE_IDS,
    Opaque,
    Snapshot,
    as_plain,
    attribute,
    attributes,
    class_of,
    is_array,
    snapshot,
)
from .containers import UNKNOWN, Followed

_ROW_TYPES = list, tuple, str, bytes, bytearray


class Fields(NamedTuple):
    """An object in a cell, with its attributes. One that is another cell's object is that cell."""

    kind: str
    values: tuple[tuple[str, Snapshot], ...]


def length_of_row(row: Any) -> int:
    """It is -1 for what cannot be a row."""
    base = class_of(row).base
    if is_array(base):
        shape = base.shape.__get__(row)
        return shape[0] if len(shape) == 1 else -1
    return base.__len__(row) if base in _ROW_TYPES and row is not MISSING else -1


class Table(Followed):
    """Its entries are snapshots of its cells, row by row. Subclasses say how to read them.

    `own_cells` has the cell of each object that is in exactly one cell, by its id.
    """

    wraps = True  # Whether a negative index counts from the end.
    broken_at: int | None = None  # The frame in which it lost its shape.

    def __init__(self, source: Any, shape: Pair, grid_cells: Mapping[int, Pair]) -> None:
        super().__init__(source, lambda _: 0)
        self.shape, self.family, self._grid_cells = shape, shape, grid_cells
        self._own_cells: dict[int, Pair] = {}
        self.members: dict[Hashable, Enum] = {}  # Those of enums that it holds, by their keys.
        rows = [self._row(row) for row in range(shape[0])]
        if not all(PLAIN_TYPE_IDS.issuperset(map(id, map(type, row))) for row in rows):
            self._find_objects(rows)
            values = {id(value): value for row in rows for value in row}.values()
            self.members = {key_of(snapshot(v)): v for v in values if class_of(v).base is Enum}
        self._shots = [shot for row in rows for shot in self._snapshots(row)]
        self.edits.append((0, 0, 0, self._shots.copy()))

    def _row(self, row: int) -> list[Any]:
        raise NotImplementedError

    def _value(self, row: int, col: int) -> Any:
        raise NotImplementedError

    def has_its_shape(self) -> bool:
        return True

    def cell_of(self, key: Any) -> Any:
        """The row and the column that one subscript names, as in `table[r, c]`."""
        return None

    def _find_objects(self, rows: list[list[Any]]) -> None:
        shared, self._kept = set(), rows  # This keeps the ids in use.
        for row, values in enumerate(rows):
            for col, value in enumerate(values):
                if class_of(value).base is object and id(type(value)) not in PLAIN_TYPE_IDS:
                    shared |= {id(value)} & self._own_cells.keys()
                    self._own_cells[id(value)] = row, col
        self._own_cells = {key: cell for key, cell in self._own_cells.items() if key not in shared}

    @property
    def own_cells(self) -> dict[int, Pair]:
        return self._own_cells

    def _snapshots(self, row: list[Any]) -> list[Snapshot]:
        is_plain = PLAIN_TYPE_IDS.issuperset(map(id, map(type, row)))
        return row if is_plain else list(map(self._snapshot, row))

    def _snapshot(self, value: Any) -> Snapshot:
        if value is NO_KEY or id(type(value)) in PLAIN_TYPE_IDS:
            return value
        if id(value) in self._grid_cells:
            return self._grid_cells[id(value)]
        if type(shot := snapshot(value, 1)) is not Opaque:
            return shot
        fields = [
            (
                name,
                self._own_cells.get(id(each))
                or self._grid_cells.get(id(each))
                or snapshot(each, 1),
            )
            for name, each in dict.items(attributes(value))
            if type(name) is str
        ]
        return Fields(shot.kind, tuple(fields))

    def sync(self, frame: int, how: int = UNKNOWN, argument: Any = MISSING) -> None:
        """`argument` is the one cell that may have changed, or the one row, if that is known."""
        if self.broken_at is not None:
            return
        try:
            if type(argument) is tuple:
                row, col = argument
                self._set(frame, row, col, self._snapshot(self._value(row, col)))
            elif type(argument) is int:
                self._sync_row(frame, argument)
            elif not self.has_its_shape():
                raise IndexError
            elif self._may_have_changed():
                for row in range(self.shape[0]):
                    self._sync_row(frame, row)
        except IndexError:
            self.broken_at = frame

    def _may_have_changed(self) -> bool:
        return True

    def _sync_row(self, frame: int, row: int) -> None:
        shots, width = self._snapshots(self._row(row)), self.shape[1]
        if len(shots) != width:
            raise IndexError
        if shots != self._shots[row * width : (row + 1) * width]:
            for col, shot in enumerate(shots):
                self._set(frame, row, col, shot)

    def _set(self, frame: int, row: int, col: int, shot: Snapshot) -> None:
        old = self._shots[place := row * self.shape[1] + col]
        if shot != old and (shot == shot or old == old):  # NaN differs from itself.
            self._shots[place] = shot
            self.edits.append((frame, place, place + 1, (shot,)))


class RowTable(Table):
    """A list or a tuple of rows."""

    def __init__(self, source: Any, shape: Pair, grid_cells: Mapping[int, Pair]) -> None:
        self._base = class_of(source).base
        super().__init__(source, shape, grid_cells)
        self.length_of, self.size = self._base.__len__, shape[0]

    def rows(self, numbers: slice = slice(None)) -> Any:
        return self._base.__getitem__(self.source, numbers)

    def holds(self, row: object, number: int) -> bool:
        source = self.source
        is_there = source is not MISSING and number < self.length_of(source)
        return is_there and self._base.__getitem__(source, number) is row

    def has_its_shape(self) -> bool:
        return [*map(length_of_row, self.rows())] == [self.shape[1]] * self.shape[0]

    def _row(self, row: int) -> list[Any]:
        values = self._base.__getitem__(self.source, row)
        if length_of_row(values) < 0:
            raise IndexError
        base = class_of(values).base
        return base.tolist(values) if is_array(base) else list(base.__iter__(values))

    def _value(self, row: int, col: int) -> Any:
        values = self._base.__getitem__(self.source, row)
        return values[col] if type(values) is list else self._row(row)[col]


class ArrayTable(Table):
    """A NumPy array. If it has a third axis, each cell holds a list."""

    references = 2

    def __init__(self, source: Any, shape: Pair, grid_cells: Mapping[int, Pair]) -> None:
        base = class_of(source).base
        self._array = source if type(source) is base else base.view(source, base)
        self._bytes = self._array.tobytes()
        super().__init__(source, shape, grid_cells)

    def cell_of(self, key: Any) -> Any:
        if class_of(key).base is not tuple or key is MISSING:
            return None
        return tuple.__getitem__(key, slice(2))

    def has_its_shape(self) -> bool:
        return bool(self._array.shape[:2] == self.shape)

    def _may_have_changed(self) -> bool:
        old, self._bytes = self._bytes, self._array.tobytes()
        return bool(old != self._bytes or self._array.dtype.hasobject)

    def _row(self, row: int) -> list[Any]:
        return self._array[row].tolist()  # type: ignore[no-any-return]

    def _value(self, row: int, col: int) -> Any:
        self._bytes = b""
        return (
            self._array.item(row, col) if self._array.ndim == 2 else self._array[row, col].tolist()
        )


class DictTable(Table):
    """A dict whose keys are pairs or complex numbers. `origin` is the key of the top left cell."""

    wraps = False

    def __init__(self, source: Any, shape: Pair, origin: Pair, is_xy: bool, kind: type) -> None:
        self.origin, self.is_xy, self._is_complex = origin, is_xy, kind is complex
        super().__init__(source, shape, {})

    def cell_of(self, key: Any) -> Any:
        pair = key_as_pair(key)
        if pair is None:
            return None
        cell = pair[0] - self.origin[0], pair[1] - self.origin[1]
        return cell[::-1] if self.is_xy else cell

    def _row(self, row: int) -> list[Any]:
        return [self._value(row, col) for col in range(self.shape[1])]

    def _value(self, row: int, col: int) -> Any:
        first, second = (col, row) if self.is_xy else (row, col)
        key = first + self.origin[0], second + self.origin[1]
        return dict.get(self.source, complex(*key) if self._is_complex else key, NO_KEY)


def key_as_pair(key: Any) -> Any:
    if class_of(key).base is tuple and tuple.__len__(key) == 2:
        pair = tuple(map(as_plain, tuple.__iter__(key)))
        return pair if type(pair[0]) is int is type(pair[1]) else None
    number = as_plain(key)
    if type(number) is int:  # It equals a complex number.
        return number, 0
    if type(number) is complex and number.real.is_integer() and number.imag.is_integer():
        return int(number.real), int(number.imag)
    return None


class FollowedWalker(Followed):
    """Its one entry is its cell and its direction."""

    family = "walker"

    def __init__(self, source: Walker) -> None:
        super().__init__(source, lambda _: 0)
        self.sync(0)

    def sync(self, frame: int, how: int = UNKNOWN, argument: Any = MISSING) -> None:
        pose = attribute(self.source, "_position"), attribute(self.source, "_facing")
        if not self.edits or self.edits[-1][3] != (pose,):
            self.edits.append((frame, 0, len(self.edits[:1]), (pose,)))
