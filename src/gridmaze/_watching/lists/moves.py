"""A read or a write of one cell of a watched table, and the list of those that users get."""

import sys
from collections.abc import Callable
from typing import Any, NamedTuple, SupportsIndex

from ..._geometry import Cell

READ, WRITE, INDEX_ERROR = "read", "write", "IndexError"  # The kinds of move.


class ListMove(NamedTuple):
    frame: int
    kind: str
    table: int  # The maze is table 0.
    rows: tuple[int, ...]  # There are several only if they are one list. The move's own is first.
    col: int
    value: Any
    shot: Any  # A snapshot of the value.
    remark: str


# Every method that changes a list, but for `__setitem__`.
CHANGING_METHODS = (
    *("append", "clear", "extend", "insert", "pop", "remove", "reverse", "sort"),
    *("__delitem__", "__iadd__", "__imul__"),
)


class _HandedOut(list[Any]):
    """A list that notices if its new owner changes it."""

    is_changed = False

    def __reduce_ex__(self, protocol: SupportsIndex) -> tuple[Any, ...]:
        return list, (), None, iter(self)


def _noticing(name: str) -> Callable[..., Any]:
    def method(self: _HandedOut, /, *arguments: Any, **options: Any) -> Any:
        self.is_changed = True
        return getattr(list, name)(self, *arguments, **options)

    return method


for _name in *CHANGING_METHODS, "__setitem__":
    setattr(_HandedOut, _name, _noticing(_name))


class Entries:
    """The lists that `Watched.log` gives.

    A program may read that after every move. So the last list is extended and given out again, if
    nobody holds it any more and nobody has changed it.
    """

    def __init__(self) -> None:
        self._list, self._moves_seen = _HandedOut(), 0
        self._references_if_free = sys.getrefcount(self._list)

    def of(self, moves: list[ListMove], table: int) -> list[Any]:
        if self._list.is_changed:
            self._list, self._moves_seen = _HandedOut(), 0
        elif sys.getrefcount(self._list) > self._references_if_free:
            self._list = _HandedOut(self._list)
        new = moves[self._moves_seen :]
        self._moves_seen += len(new)
        list.extend(
            self._list,
            [
                (move.kind, Cell(move.rows[0], move.col), move.value)
                for move in new
                if move.table == table and move.kind != INDEX_ERROR
            ],
        )
        return self._list
