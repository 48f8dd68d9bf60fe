"""Rows that behave as plain ones do, and tell their table of each `row[col]`."""

from collections.abc import Callable, Iterator
from operator import index
from sys import _getframe
from types import FrameType
from typing import TYPE_CHECKING, Any, NoReturn, SupportsIndex

from ..._errors import MazeError
from ..messages import negative_indices
from ..stopping import with_spare_stack
from .moves import CHANGING_METHODS, INDEX_ERROR, READ, WRITE

if TYPE_CHECKING:
    from .session import Table


def refuse_new_size(what: str) -> NoReturn:
    raise MazeError(
        f"{what} cannot change while it is watched; call watch after the rows are built"
    )


class Row:
    """It is mixed with the built-in type of the row, which is `_plain`.

    `_numbers` are the places of this row in its grid. There are several if rows are one list, and
    none if the row has been replaced. `_asked_as` is the index by which the program last got it.
    """

    __slots__ = ()
    _plain: Any
    _shared: "Table"
    _numbers: tuple[int, ...]
    _asked_as: int | None

    def __new__(cls, *arguments: Any) -> Any:
        """Some code copies a row by calling its type. Such a copy is a plain row."""
        return cls._plain(*arguments)

    def __getitem__(self, key: Any) -> Any:
        try:
            value = self._plain.__getitem__(self, key)
        except IndexError:
            self._report(INDEX_ERROR, key, None, _getframe(1))
            raise
        if type(key) is not slice:
            try:
                self._report(READ, key, value, _getframe(1))
            except RecursionError:
                with_spare_stack(self._report_on_a_full_stack, READ, key, value, _getframe(1))
        return value

    def _report(self, kind: str, key: Any, value: object, call: FrameType) -> None:
        table, session = self._shared, self._shared.session
        if (session.needs_check and not session.is_recording(table, call)) or not self._numbers:
            return
        rows, col, remark = self._numbers, key if type(key) is int else index(key), ""
        if self._asked_as != rows[0] or col < 0 or kind is INDEX_ERROR:
            rows, col, remark = self._unusual(kind, col)
        if kind is READ and not table.records_reads:
            session.count_unrecorded_read(call)
        else:
            session.add(kind, table, rows, col, value, remark, call)

    def _report_on_a_full_stack(self, kind: str, key: Any, value: object, call: FrameType) -> None:
        self._report(kind, key, value, call)
        self._shared.session.call_at_limit = call

    def _unusual(self, kind: str, col: int) -> tuple[tuple[int, ...], int, str]:
        """The rows, the column and the remark of a move that is not simply at this row's place."""
        rows, asked, width = self._numbers, self._asked_as, self._plain.__len__(self)
        height = self._shared.height
        row = asked % height if asked is not None and asked % height in rows else rows[0]
        self._asked_as = row  # type: ignore[misc]
        rows = (row, *(other for other in rows if other != row))
        if kind is INDEX_ERROR:
            return rows, 0, f"row {row} has no index {index_text(col)}, as its length is {width:,}"
        row_index = row - height if asked == row - height else row
        return rows, col % width, negative_indices(row_index, col)


def index_text(number: int) -> str:
    return str(number) if abs(number) < 10**15 else "so large"


class ListRow(Row, list[Any]):
    __slots__ = ("_asked_as", "_numbers", "_shared")
    _plain = list

    def __setitem__(self, key: Any, value: Any) -> None:
        if type(key) is slice:
            return self._change("__setitem__", key, value)  # type: ignore[no-any-return]
        try:
            list.__getitem__(self, key)
        except IndexError:
            self._report(INDEX_ERROR, key, None, _getframe(1))
        except TypeError:
            pass  # The assignment below raises the usual error.
        else:
            try:
                self._report(WRITE, key, value, _getframe(1))
            except RecursionError:
                with_spare_stack(self._report_on_a_full_stack, WRITE, key, value, _getframe(1))
        return list.__setitem__(self, key, value)

    def _change(self, method: str, *arguments: Any, **options: Any) -> Any:
        """Call a method that may change any cells, and record a write for each that it changes."""
        session, change = self._shared.session, getattr(list, method)
        if not session.is_recording(self._shared, _getframe()) or not self._numbers:
            return change(self, *arguments, **options)
        result = change(copy := list.copy(self), *arguments, **options)
        if len(copy) != len(self):
            refuse_new_size("the length of a row")
        changed = [
            col for col, (old, new) in enumerate(zip(self, copy, strict=True)) if old is not new
        ]
        session.make_room(len(changed), _getframe())
        for col in changed:
            self[col] = copy[col]
        return self if result is copy else result

    def __reduce_ex__(self, protocol: SupportsIndex) -> tuple[Any, ...]:
        return list, (), None, iter(self)


def changing_method(name: str) -> Callable[..., Any]:
    def method(self: Any, /, *arguments: Any, **options: Any) -> Any:
        return self._change(name, *arguments, **options)

    return method


for _name in CHANGING_METHODS:
    setattr(ListRow, _name, changing_method(_name))


class _FixedRow(Row):
    """A row that can only be read. Its errors name the built-in type, as they did before."""

    def __setitem__(self, key: Any, value: Any) -> None:
        raise TypeError(f"{self._plain.__name__!r} object does not support item assignment")

    def __delitem__(self, key: Any) -> None:
        raise TypeError(f"{self._plain.__name__!r} object doesn't support item deletion")

    def __reversed__(self) -> Iterator[Any]:
        """Without this, Python would read each cell by its index."""
        yield from self._as_plain()[::-1]

    def __reduce_ex__(self, protocol: SupportsIndex) -> tuple[Any, ...]:
        return self._plain, (self._as_plain(),)

    def _as_plain(self) -> Any:
        return self._plain.__getitem__(self, slice(None))


class StringRow(_FixedRow, str):
    _plain = str


class TupleRow(_FixedRow, tuple[Any, ...]):
    _plain = tuple


def watched_row(row: Any, table: "Table") -> Any:
    kind: Any = (
        ListRow if isinstance(row, list) else StringRow if isinstance(row, str) else TupleRow
    )
    new = kind._plain.__new__(kind, row)
    if kind is ListRow:
        list.extend(new, row)  # A new list is empty, unlike a new string or tuple.
    new._shared, new._numbers, new._asked_as = table, (), None
    return new
