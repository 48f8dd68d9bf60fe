"""`watch` and `Watched`: a list of rows that keeps a replay of what a program does with it."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence, Set
from math import inf
from operator import index
from reprlib import repr as brief
from sys import _getframe
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, TypeVar

from ..._base.checks import as_count
from ..._errors import MazeError, warn_caller
from ..._geometry import Cell
from ..._grid import check_size
from ..._model.building.options import error_in_rows
from ..._model.building.rows import check_rectangle
from ..._render.drawable import Drawable, missing_attribute
from ..._render.scene.timeline import Timeline
from .row_types import (
    CHANGING_METHODS,
    INDEX_ERROR,
    WRITE,
    ListRow,
    Row,
    Table,
    changing_method,
    index_text,
    refuse_new_size,
    watched_row,
)

if TYPE_CHECKING:
    from .move_log import MoveLog

RowType = TypeVar("RowType")

_DEFAULT_MAX_MOVES = 100_000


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

    __slots__ = ("_shared",)
    _shared: Table

    def __new__(cls, *arguments: Any) -> Any:
        """Some code copies a list by calling its type. Such a copy is a plain list."""
        return list(*arguments)

    @property
    def log(self) -> list[tuple[Literal["read", "write"], Cell, Any]]:
        """Each move on this table so far, in order. Each reading builds a new list.

        >>> maze = watch([[0, 1], [0, 0]])
        >>> maze[1][0] = maze[0][1]
        >>> maze.log
        [('read', Cell(row=0, col=1), 1), ('write', Cell(row=1, col=0), 1)]
        """
        self._catch_up()
        return [
            ("write" if kind == WRITE else "read", Cell(rows[0], col), value)
            for kind, table, rows, col, value, _, _ in self._shared.log.moves
            if table == self._shared.number and kind != INDEX_ERROR
        ]

    if not TYPE_CHECKING:  # For a type checker, these are the methods of a list.
        __getattr__ = missing_attribute

        def __getitem__(self, key):
            try:
                row = list.__getitem__(self, key)
            except IndexError:
                self._report_missing_row(index(key))
                raise
            if type(key) is not slice and not self._shared.log.stop_reason:
                row._asked_as = key if type(key) is int else index(key)
            return row

        def __setitem__(self, key, value):
            self._change("__setitem__", key, value)

    def __iter__(self) -> Iterator[RowType]:
        row: Any
        for number, row in enumerate(list.__iter__(self)):
            if not self._shared.log.stop_reason:
                row._asked_as = number
            yield row

    def _report_missing_row(self, number: int) -> None:
        log = self._shared.log
        if not log.stop_reason:
            remark = f"there is no row {index_text(number)}, as the number of rows is {len(self):,}"
            log.add(INDEX_ERROR, self._shared.number, (0,), 0, None, remark, _getframe())

    def _change(self, method: str, *arguments: Any, **options: Any) -> Any:
        """Call a method that may replace any rows, and record a write for each changed cell."""
        table, change = self._shared, getattr(list, method)
        if table.log.stop_reason:
            return change(self, *arguments, **options)
        before: list[Any] = list.copy(self)
        result = change(after := before.copy(), *arguments, **options)
        if len(after) != len(before):
            refuse_new_size("the number of rows")
        replaced = [number for number, row in enumerate(after) if row is not before[number]]
        for number in replaced:
            after[number] = self._checked_row(after[number], before[number])
        writes = [
            (number, col, value)
            for number in replaced
            for col, value in _changes(before[number], after[number])
        ]
        table.log.make_room(len(writes), _getframe())
        for number, col, value in writes:
            table.log.add(WRITE, table.number, (number,), col, value, "", _getframe())
        self._set_rows(after)
        return self if result is after else result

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

    def _set_rows(self, rows: list[Any]) -> None:
        """Take these rows, and tell each where it is."""
        numbers = defaultdict(list)
        for number, row in enumerate(rows):
            numbers[id(row)].append(number)
        old_rows: list[Any] = list.copy(self)
        for row in old_rows + rows:
            row._numbers, row._asked_as = tuple(numbers[id(row)]), None
        list.__setitem__(self, slice(None), rows)

    def _catch_up(self) -> None:
        """Record what was changed without any method of the rows, as `heapq` does."""
        log, number = self._shared.log, self._shared.number
        if log.stop_reason:
            return
        known, rows = log.latest_values(number), list[Any](list.copy(self))
        if [*map(len, rows)] != [*map(len, known)] or not all(isinstance(r, Row) for r in rows):
            refuse_new_size("the size of the rows")
        if any(place not in row._numbers for place, row in enumerate(rows)):
            self._set_rows(rows)
        for place, (old, new) in enumerate(zip(known, rows, strict=True)):
            for col, value in _changes(old, new):
                log.add_unseen_write(number, place, col, value)

    def _timelines(self) -> list[Timeline]:
        from .list_scenes import ListTimeline

        self._catch_up()
        return [ListTimeline(self._shared.log)]

    def _repr_mimebundle_(
        self, include: Container[str] | None = None, exclude: Container[str] | None = None
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        picture = self.draw()
        return picture._bundle(repr(picture), include, exclude)  # The lists could be very long.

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
    max_moves: int | None = 100_000,
    show_code: bool = True,
) -> Watched[RowType]:
    """A copy of `rows` that keeps a replay of each `rows[r][c]` that a program reads or assigns.

    `rows` is a list of lists, or of strings. Cells that hold `wall` are drawn solid. By default
    that is the usual wall sign that the rows hold, such as 1 or "#". `reads=False` keeps only the
    writes. To show a second table of the same shape in the same replay, pass the first as `on`.

    The move past `max_moves` raises a `MazeError`. After that the rows are ordinary lists, and the
    replay is kept. The player shows the program's code and variables, unless `show_code` is false.

    >>> maze = watch([[0, 0, 1], [1, 0, 1]])
    >>> visited = watch([[False] * 3 for _ in range(2)], on=maze)
    >>> if maze[0][1] == 0:
    ...     visited[0][1] = True
    >>> visited.log
    [('write', Cell(row=0, col=1), True)]
    >>> maze.draw().save("mine.html")
    """
    from .move_log import MoveLog
    from .wall_values import WallValues

    values = _checked_values(rows)
    limit = inf if max_moves is None else as_count(max_moves, "max_moves")
    if on is None:
        log = MoveLog(WallValues(values, wall), _getframe(1) if show_code else None)
    else:
        log = _log_to_join(on, values, wall)
    if on is None or limit != _DEFAULT_MAX_MOVES:
        log.max_moves = limit
    if not show_code:
        log.tracker = None

    watched: Watched[RowType] = list.__new__(Watched)
    watched._shared = table = Table(log, log.add_table(values), bool(reads))
    # Rows that are one list stay one list, so that the program does what it did before.
    lists = {id(row): watched_row(row, table) for row in rows if isinstance(row, list)}
    watched._set_rows([lists.get(id(row)) or watched_row(row, table) for row in rows])
    if len(lists) < sum(isinstance(row, list) for row in rows):
        warn_caller(
            "some of these rows are one and the same list, so writing to one of them changes them "
            "all. [[0] * n] * m does that; write [[0] * n for _ in range(m)]"
        )
    return watched


def _checked_values(rows: Any) -> list[list[Any]]:
    for each in rows, *(rows if isinstance(rows, list) else ()):
        if hasattr(each, "to_rows"):
            raise MazeError("watch takes lists, not a Maze; pass maze.to_tiles().to_rows()")
        if hasattr(each, "tolist") and getattr(each, "ndim", 1) != 0:
            raise MazeError("watch takes lists, not arrays; make lists with array.tolist()")
    if not isinstance(rows, list):
        advice = "pass list(rows)"
        if isinstance(rows, str):
            advice = "pass text.splitlines()"
        elif isinstance(rows, Mapping | Set):
            advice = "watch cannot follow a dict or a set of cells"
        raise MazeError(f"rows must be a list of lists or of strings, not {brief(rows)}; {advice}")
    for number, row in enumerate(rows):
        if type(row) not in (list, tuple) and not isinstance(row, str | Row):
            raise MazeError(
                f"row {number} is {brief(row)}, not a plain list or a string; "
                "pass a list of rows, such as [[0, 1], [0, 0]]"
            )
    if not any(map(len, rows)):
        raise MazeError("the rows are empty; call watch after the rows are built")
    values = list(map(list, rows))
    if {*map(len, values[:-1])} == {len(values[-1]) + 1} and _ends_a_line(values[0][-1]):
        raise MazeError(
            "the last row is shorter, because the others end with a line break; "
            "use text.splitlines(), which removes the line breaks"
        )
    check_rectangle(values, error_in_rows)
    check_size(len(rows), len(rows[0]))
    return values


def _ends_a_line(value: object) -> bool:
    return type(value) is str and value == "\n"


def _log_to_join(on: object, values: list[list[Any]], wall: object) -> "MoveLog":
    if not isinstance(on, Watched):
        raise MazeError(f"on= takes what watch returned for the maze, not {brief(on)}")
    if wall is not None:
        raise MazeError("a second table has no walls; pass wall= when you watch the maze")
    maze = on._shared.log.first_values[0]
    shape, wanted = (len(values), len(values[0])), (len(maze), len(maze[0]))
    if shape != wanted:
        raise MazeError(
            f"this table's shape is {shape}, but the maze's is {wanted}; "
            "make them the same, or leave out on= to give the table a replay of its own"
        )
    return on._shared.log
