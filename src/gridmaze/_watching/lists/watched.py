"""`watch` and `Watched`: a list of rows that keeps a replay of what a program does with it."""

from collections.abc import Container, Iterable, Iterator, Sequence
from operator import index, is_not
from reprlib import repr as brief
from sys import _getframe
from types import EllipsisType
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, TypeVar

from ..._errors import MazeError, warn_caller
from ..._geometry import Cell
from ..._render.drawable import Drawable, missing_attribute
from ..._render.picture import Picture
from ..._render.scene.timeline import Timeline
from ..stopping import limit_of
from .checking import checked_shape
from .moves import CHANGING_METHODS, INDEX_ERROR, WRITE
from .row_types import ListRow, changing_method, index_text, refuse_new_size, watched_row

if TYPE_CHECKING:
    from .session import Session, Table

RowType = TypeVar("RowType")

_SMALL_GRID = 400  # Looking at all the cells of such a grid takes no longer than a few moves.
_MOST_CELLS_AS_TEXT = 2500


class Watched(Drawable, list[RowType]):
    """What `watch` returns: a list of rows that keeps a replay. In a notebook it plays.

    It equals the rows that it was made from, and prints as they do. A deep copy or a pickle of it
    is plain lists.

    >>> maze = watch([[0, 1], [0, 0]])
    >>> maze[1][0] = 2
    >>> maze
    [[0, 1], [2, 0]]
    >>> maze.draw()
    <Picture 2x2, 1 move>
    """

    __slots__ = ("_moves_at_last_look", "_shared")
    _shared: "Table"
    _moves_at_last_look: int

    def __new__(cls, *arguments: Any) -> Any:
        """Some code copies a list by calling its type. Such a copy is a plain list."""
        return list(*arguments)

    @property
    def log(self) -> list[tuple[Literal["read", "write"], Cell, Any]]:
        """Each move on this table so far, in order. The list is your own.

        >>> maze = watch([[0, 1], [0, 0]])
        >>> maze[1][0] = maze[0][1]
        >>> maze.log
        [('read', Cell(row=0, col=1), 1), ('write', Cell(row=1, col=0), 1)]
        """
        table = self._shared
        session = table.session
        # Looking at every cell is slow. A loop that reads the log after each move does it rarely.
        new_moves = session.log.count - self._moves_at_last_look
        if not 0 < new_moves * _SMALL_GRID < table.height * table.width:
            self._catch_up()
        return table.entries.of(session.moves(), table.number) if table.log is session.log else []

    if not TYPE_CHECKING:  # For a type checker, these are the methods of a list.
        __getattr__ = missing_attribute

        def __getitem__(self, key):
            try:
                row = list.__getitem__(self, key)
            except IndexError:
                self._report_missing_row(index(key))
                raise
            if type(key) is not slice:
                try:  # noqa: SIM105
                    row._asked_as = key if type(key) is int else index(key)
                except AttributeError:  # After a stop, the program may have put in any row.
                    pass
            return row

        def __setitem__(self, key, value):
            if type(key) is int and self._shared.session.is_recording(self._shared, _getframe()):
                self._set_row(key, value)
            else:
                self._change("__setitem__", key, value)

    def __iter__(self) -> Iterator[RowType]:
        row: Any
        for number, row in enumerate(list.__iter__(self)):
            if not self._shared.session.log.stop_reason:
                row._asked_as = number
            yield row

    def _report_missing_row(self, number: int) -> None:
        table, call = self._shared, _getframe()
        if table.session.is_recording(table, call):
            remark = f"there is no row {index_text(number)}, as the number of rows is {len(self):,}"
            table.session.add(INDEX_ERROR, table, (0,), 0, None, remark, call)

    def _set_row(self, key: int, value: Any) -> None:
        """As `_change` does, but without going through all the rows."""
        if not -len(self) <= key < len(self):
            raise IndexError("list assignment index out of range")
        number, old = key % len(self), list[Any].__getitem__(self, key)
        new = self._checked_row(value, old)
        self._report_writes([(number, old, new)])
        old._numbers, old._asked_as = tuple(n for n in old._numbers if n != number), None
        new._numbers, new._asked_as = tuple(sorted({*new._numbers, number})), None
        list.__setitem__(self, number, new)

    def _change(self, method: str, *arguments: Any, **options: Any) -> Any:
        """Call a method that may replace any rows, and record a write for each changed cell."""
        table, change = self._shared, getattr(list, method)
        if not table.session.is_recording(table, _getframe()):
            return change(self, *arguments, **options)
        before: list[Any] = list.copy(self)
        result = change(after := before.copy(), *arguments, **options)
        if len(after) != len(before):
            refuse_new_size("the number of rows")
        replaced = [number for number, row in enumerate(after) if row is not before[number]]
        for number in replaced:
            after[number] = self._checked_row(after[number], before[number])
        self._report_writes([(number, before[number], after[number]) for number in replaced])
        table.number_rows(after)
        list.__setitem__(self, slice(None), after)
        return self if result is after else result

    def _report_writes(self, replaced: list[tuple[int, Any, Any]]) -> None:
        """Each item is the number of a row, and the old and the new row."""
        table, call = self._shared, _getframe()
        writes = [(row, *each) for row, old, new in replaced for each in _changes(old, new)]
        table.session.make_room(len(writes), call)
        for row, col, value in writes:
            table.session.add(WRITE, table, (row,), col, value, "", call)

    def _checked_row(self, new: Any, old: Sequence[Any]) -> Any:
        is_own_list = isinstance(new, ListRow) and new._shared is self._shared
        if not (is_own_list or isinstance(new, str | tuple)):
            raise MazeError(
                f"a watched row cannot be replaced by {brief(new)}, since changes to that could "
                "not be seen; write rows[r][:] = values, or call watch after the rows are built"
            )
        if len(new) != len(old):
            refuse_new_size("the length of a row")
        return new if is_own_list else watched_row(new, self._shared)

    def _catch_up(self) -> None:
        """Record what was changed without any method of the rows, as `heapq` does."""
        table, session = self._shared, self._shared.session
        if session.log.stop_reason or table.log is not session.log:
            return
        if not table.is_whole():
            refuse_new_size("the size of the rows")
        rows: list[Any] = list.copy(self)
        if any(number not in row._numbers for number, row in enumerate(rows)):
            table.number_rows(rows)
        for number, (old, new) in enumerate(zip(table.known, rows, strict=True)):
            for col, value in list(_changes(old, new)) if any(map(is_not, old, new)) else ():
                session.add(WRITE, table, (number,), col, value, "", None)
        self._moves_at_last_look = session.log.count

    def _timelines(self) -> list[Timeline]:
        from ..grids.timeline import GridTimeline
        from .list_replay import replay_of

        session = self._shared.session
        with session.lock:
            for table in session.tables:
                table.rows._catch_up()  # type: ignore[attr-defined]
            session.was_drawn = True
            session.log.release_calls()
            return [GridTimeline(replay_of(session))]

    def _repr_mimebundle_(
        self, include: Container[str] | None = None, exclude: Container[str] | None = None
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        if self._shared.session.notebook.shows_only_text():
            return {}, {}
        picture = self.draw()
        return picture._bundle(repr(picture), include, exclude)  # The lists could be very long.

    def _repr_pretty_(self, printer: Any, is_cycle: bool) -> None:
        """IPython would otherwise write out every cell, as it does for any list."""
        table = self._shared
        if table.height * table.width <= _MOST_CELLS_AS_TEXT:
            printer.pretty([row[:] for row in list[Any].__iter__(self)])
        else:
            printer.text(f"<Watched {table.height}x{table.width}>")

    def _display_(self) -> Picture:
        """marimo would otherwise show it as a list, in a low box."""
        return self.draw()

    def __reduce_ex__(self, protocol: SupportsIndex) -> tuple[Any, ...]:
        return list, (), None, iter(self)


for _name in CHANGING_METHODS:
    setattr(Watched, _name, changing_method(_name))


def _changes(old_row: Iterable[Any], new_row: Iterable[Any]) -> Iterator[tuple[int, Any]]:
    """The column and the new value of each cell that differs. Only strings are compared."""
    for col, (old, new) in enumerate(zip(old_row, new_row, strict=True)):
        if old is not new and not (type(old) is str is type(new) and old == new):
            yield col, new


def watch(
    rows: Sequence[RowType],
    *,
    wall: object = None,
    on: Watched[Any] | None = None,
    reads: bool = True,
    max_moves: int | EllipsisType | None = ...,
    show_code: bool = True,
) -> Watched[RowType]:
    """A copy of `rows` that keeps a replay of each `rows[r][c]` that a program reads or assigns.

    `rows` is a list of lists, or of strings. Cells that hold `wall` are drawn solid. By default
    that is a value that the program tested and kept off, if there is one. `reads=False` keeps only
    the writes. To show a second table of the same shape in the same replay, pass the first as `on`.

    The move past `max_moves` raises a `MazeError`, and the replay is kept. The default is 100,000,
    or 20 for each cell if that is more, and `None` means no limit. The player shows the program's
    code and variables, unless `show_code` is false.

    >>> maze = watch([[0, 0, 1], [1, 0, 1]])
    >>> visited = watch([[False] * 3 for _ in range(2)], on=maze)
    >>> if maze[0][1] == 0:
    ...     visited[0][1] = True
    >>> visited.log
    [('write', Cell(row=0, col=1), True)]
    >>> maze.draw().save("mine.html")
    """
    from ..grids.named_walls import NamedWalls
    from ..log.snapshots import snapshots
    from .session import Session, Table

    shape = checked_shape(rows)
    limit = limit_of(max_moves, "move", shape[0] * shape[1])
    if on is None:
        values = (value for row in rows for value in snapshots(list(row)))  # type: ignore[call-overload]
        walls = None if wall is None else NamedWalls(values, wall)
        session = Session(_getframe(1), limit, walls, bool(show_code))
    else:
        session = _session_to_join(on, shape, wall)
        session.is_recording(on._shared, None)  # In a notebook, this may begin a new replay.
        session.log.limit = session.log.limit if max_moves is ... else limit
        session.log.show_code &= bool(show_code)

    watched: Watched[RowType] = list.__new__(Watched)
    watched._shared = table = Table(session, watched, shape, bool(reads))
    watched._moves_at_last_look = 0
    # Rows that are one list stay one list, so that the program does what it did before.
    lists = {id(row): watched_row(row, table) for row in rows if isinstance(row, list)}
    list.extend(watched, [lists.get(id(row)) or watched_row(row, table) for row in rows])
    table.begin()
    if len(lists) < sum(isinstance(row, list) for row in rows):
        warn_caller(
            "some of these rows are one and the same list, so writing to one of them changes them "
            "all. [[0] * n] * m does that; write [[0] * n for _ in range(m)]"
        )
    return watched


def _session_to_join(on: object, shape: tuple[int, int], wall: object) -> "Session":
    if not isinstance(on, Watched):
        raise MazeError(f"on= takes what watch returned for the maze, not {brief(on)}")
    if wall is not None:
        raise MazeError("a second table has no walls; pass wall= when you watch the maze")
    if shape != (wanted := (on._shared.height, on._shared.width)):
        raise MazeError(
            f"this table's shape is {shape}, but the maze's is {wanted}; "
            "make them the same, or leave out on= to give the table a replay of its own"
        )
    return on._shared.session
