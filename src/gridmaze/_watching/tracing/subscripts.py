"""Note which cell a subscript names, just before it runs."""

from collections.abc import Callable
from types import FrameType
from typing import Any, NamedTuple, TypeAlias

from ..grids.replay import Pair
from ..log.bytecode import Expression, Line, Subscript
from ..log.functions import Function
from ..log.snapshots import MISSING, as_plain, class_of
from ..messages import negative_indices
from .evaluating import evaluator
from .holdings import Holdings
from .tables import Table, length_of_row

# Work for just before an instruction runs. It is given a call's locals, the call, and a list to
# which it may add work for just afterwards.
Action: TypeAlias = Callable[[Any, FrameType, list[Callable[[], None]]], None]
# It finds a table and two indices. The table is None if it has some other shape than the grid.
Locator: TypeAlias = Callable[[Any, FrameType], tuple[Table | None, Any, Any] | None]

OTHER_TABLE = "other table"


class Access(NamedTuple):
    """`table` is None for a `Maze`, and for a table of another shape."""

    frame: int
    table: Table | None
    cell: Pair
    place: object  # It is the same for all that one instruction names.
    use: str  # It is "store", "test", "sum", OTHER_TABLE or "".


def is_item(expression: Expression) -> bool:
    return bool(expression and expression[0] == "item")


class Subscripts:
    """`negatives` has the frame and the words for each negative index that was used."""

    def __init__(self, holdings: Holdings) -> None:
        self._holdings = holdings
        self._parts: list[Any] = []  # Of the accesses. Making each at once would be slow.
        self.is_early = False  # Whether the line has only begun, so that a subscript may not run.
        self.has_doubts = False  # Whether an index was negative then.
        self.negatives: list[tuple[int, str]] = []

    def actions_of(self, line: Line, function: Function) -> list[tuple[int, Action]]:
        """Neither `maze[r]` in `maze[r][c]`, nor `cell[0]`, can name a cell."""
        inner = {each.container[3] for each in line.subscripts if is_item(each.container)}  # type: ignore[index]
        return [
            (each.offset, self._action(each, function))
            for each in line.subscripts
            if each.key and each.container
            if is_item(each.container)
            or each.key[0] == "tuple"
            or not (each.offset in inner or (each.key[0] == "const" and type(each.key[1]) is int))
        ]

    def _action(self, subscript: Subscript, function: Function) -> Action:
        locate = self.locator(subscript.container, subscript.key, function)
        use = "store" if subscript.is_store else function.summary.uses.get(subscript.offset, "")

        def act(values: Any, call: FrameType, later: list[Callable[[], None]]) -> None:
            if found := locate(values, call):
                table, row, col = found
                self.add(table, row, col, act, OTHER_TABLE if table is None else use)
            else:
                later.append(_read_all_variables)

        return act

    def locator(self, container: Expression, key: Expression, function: Function) -> Locator:
        holdings, live = self._holdings, self._holdings.live
        container_of, key_of = evaluator(container, function), evaluator(key, function)
        _, root, row, *_ = container if container and is_item(container) else (None,) * 3
        root_of, row_of = evaluator(root, function), evaluator(row, function)

        def locate(values: Any, call: FrameType) -> tuple[Table | None, Any, Any] | None:
            if root and (rows := root_of(values, call)) is not MISSING:
                table = live.get(id(rows))
                if isinstance(table, Table) and table.wraps:
                    return table, row_of(values, call), key_of(values, call)
                if class_of(rows).base is list and _is_wide(rows):
                    return None, row_of(values, call), key_of(values, call)
            found = container_of(values, call)
            if isinstance(table := live.get(id(found)), Table):
                cell = table.cell_of(key_of(values, call))
                return (table, cell[0], cell[1]) if cell and len(cell) == 2 else None
            if id(found) in holdings.rows and len(places := holdings.places_of(found)) == 1:
                return *places[0], key_of(values, call)
            return None

        return locate

    def add(self, table: Table | None, row: Any, col: Any, place: object, use: str) -> None:
        if not (type(row) is int is type(col)):
            row, col = as_plain(row), as_plain(col)
            if not (type(row) is int is type(col)):
                return
        frame = len(self._holdings.log.frames)
        if table is not None:
            height, width = table.shape
            if not (0 <= row < height and 0 <= col < width):
                if not (table.wraps and -height <= row < height and -width <= col < width):
                    return
                if self.is_early:
                    self.has_doubts = True
                    return
                self.negatives.append((frame, negative_indices(row, col)))
                row, col = row % height, col % width
        self._parts += frame, table, row, col, place, use

    def accesses(self) -> list[Access]:
        parts = zip(*[iter(self._parts)] * 6, strict=True)
        return [
            Access(frame, table, (r, c), place, use) for frame, table, r, c, place, use in parts
        ]


def _read_all_variables() -> None:
    """Any work makes the tracer do that. Reading from a defaultdict may have added a key."""


def _is_wide(rows: list[Any]) -> bool:
    """Whether it is a table, and not a list of cells or of directions."""
    return list.__len__(rows) > 0 and length_of_row(list.__getitem__(rows, 0)) > 4
