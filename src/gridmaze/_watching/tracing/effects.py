"""Just before a call or an assignment runs, note what it may change, and how."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from types import BuiltinMethodType, FrameType, FunctionType, MethodType, ModuleType
from typing import Any, TypeAlias

from ..log.bytecode import Effect, Expression, Line
from ..log.functions import Function
from ..log.libraries import is_library
from ..log.snapshots import CONTAINERS, MISSING, as_plain, class_of, container_in, is_array
from .containers import ADD, ASSIGN, HEAP_POP, HEAP_PUSH, POP, POP_FIRST, REMOVE, UNKNOWN
from .evaluating import evaluator, member
from .holdings import Holdings
from .subscripts import Action, Subscripts, is_item
from .tables import ArrayTable, RowTable, Table, key_as_pair

Later: TypeAlias = list[Callable[[], None]]

_HARMLESS = frozenset(
    [
        *("len", "range", "abs", "min", "max", "sum", "any", "all", "print", "enumerate", "zip"),
        *("reversed", "iter", "sorted", "isinstance", "int", "str", "tuple", "list", "set"),
        *("index", "count", "copy", "deepcopy", "keys", "values", "items", "item", "get"),
        *("empty", "qsize", "choice", "sample", "nsmallest", "join", "union", "format"),
    ]
)
_METHODS: dict[Any, dict[str, int]] = {
    list: {"append": ADD, "extend": ADD, "pop": POP},
    deque: {"append": ADD, "extend": ADD, "pop": POP, "popleft": POP_FIRST},
    set: {"add": ADD, "remove": REMOVE, "discard": REMOVE},
    dict: {"setdefault": ADD, "pop": REMOVE},
}
_QUEUES = {
    "Queue": {"put": ADD, "get": POP_FIRST},
    "LifoQueue": {"put": ADD, "get": POP},
    "PriorityQueue": {"put": HEAP_PUSH, "get": HEAP_POP},
}
_POPS = {0: POP_FIRST, -1: POP}
_FUNCTION_TYPES = FunctionType, BuiltinMethodType, MethodType
_HEAP_FUNCTIONS = {"heappush": HEAP_PUSH, "heappop": HEAP_POP}


class Effects:
    """`maze` is the grid, if that is a `Maze`. Its methods name cells as subscripts do."""

    def __init__(self, holdings: Holdings, subscripts: Subscripts, maze: object) -> None:
        self._holdings, self._subscripts, self._maze = holdings, subscripts, maze

    def actions_of(self, line: Line, function: Function) -> Iterator[tuple[int, Action]]:
        for effect in line.effects:
            target = effect.target
            if effect.how != "call":
                yield effect.offset, self._assignment(effect, function)
            elif target and not (target[0] == "name" and target[1] in _HARMLESS):
                yield effect.offset, self._call(effect, function)
                target = target[1] if target[0] == "attribute" else None
            if effect.how in ("[]=", "del") and effect.arguments:
                target = "item", target, effect.arguments[0]
            if is_item(target) and target and (is_item(target[1]) or effect.how != "[]="):
                yield effect.offset, self._change_inside_a_table(target, function)

    def _change_inside_a_table(self, target: Expression, function: Function) -> Action:
        """As in `table[r][c] = 1` for an array, and in `table[r][c].append(1)`."""
        locators = []
        while target and is_item(target):
            locators.append(self._subscripts.locator(target[1], target[2], function))
            target = target[1]
        root_of = evaluator(target, function)

        def act(values: Any, call: FrameType, later: Later) -> None:
            for locate in locators:
                table, row, col = locate(values, call) or (None, None, None)
                if table is not None and (cell := _cell_in(table, (row, col))):
                    self._expect(table, UNKNOWN, cell, later)
                    return
            if isinstance(whole := self._holdings.live.get(id(root_of(values, call))), Table):
                self._expect(whole, UNKNOWN, MISSING, later)

        return act

    def _assignment(self, effect: Effect, function: Function) -> Action:
        target_of = evaluator(effect.target, function)
        how = {"[]=": ASSIGN, "del": REMOVE, "+=": ADD}.get(effect.how, UNKNOWN)
        key_of = evaluator(effect.arguments[0] if how in (ASSIGN, REMOVE) else None, function)

        def act(values: Any, call: FrameType, later: Later) -> None:
            if type(target := target_of(values, call)) is not int and target is not MISSING:
                is_dict = class_of(target).base is dict
                way = how if is_dict == (how != ADD) else UNKNOWN
                self._will_change(target, way, key_of(values, call), later)

        return act

    def _call(self, effect: Effect, function: Function) -> Action:
        kind, *parts = effect.target or (None,)
        owner_of = evaluator(parts[0] if kind == "attribute" else None, function)
        called_of = evaluator(effect.target, function)
        arguments = [evaluator(each, function) for each in effect.arguments]

        def act(values: Any, call: FrameType, later: Later) -> None:
            owner, name = owner_of(values, call), parts[-1]
            called: Any = MISSING
            if owner is MISSING or type(owner) is ModuleType:
                called = called_of(values, call)
                if any(type(called) is each for each in _FUNCTION_TYPES):
                    owner, name = member(called, "__self__"), _name_of(called)
            if type(name) is not str or (type(called) is FunctionType and _is_the_users(called)):
                return
            if owner is not MISSING and type(owner) is not ModuleType:
                first = arguments[0](values, call) if arguments and name != "append" else MISSING
                if self._method(owner, name, first, len(arguments), later):
                    return
            if name not in _HARMLESS:
                for number, argument in enumerate(arguments):
                    how = _HEAP_FUNCTIONS.get(name, UNKNOWN)
                    if how == UNKNOWN or not number:
                        self._will_change(argument(values, call), how, MISSING, later)

        return act

    def _method(self, owner: Any, name: str, first: Any, count: int, later: Later) -> bool:
        """Returns whether the method leaves its arguments alone, or is followed line by line."""
        known, grid = class_of(owner), self._holdings.grid
        if owner is self._maze or (grid and owner is grid.source and name == "get"):
            if cell := grid.cell_of(first) if grid else _pair(first):
                self._subscripts.add(grid, cell[0], cell[1], name, "test")
            return True
        if type(method := known.member(name)) is FunctionType and _is_the_users(method):
            return True
        if (inner := container_in(owner)) is not owner:
            how = _QUEUES.get(known.name, {}).get(name.removesuffix("_nowait"), UNKNOWN)
            if how != UNKNOWN or name not in _HARMLESS:
                self._will_change(inner, how, MISSING, later)
            return True
        if name not in _HARMLESS:
            how = _METHODS.get(known.base, {}).get(name, UNKNOWN)
            if how == POP and count:
                how = _POPS.get(first, UNKNOWN) if type(first) is int else UNKNOWN
            self._will_change(owner, how, MISSING if known.base is list else first, later)
        return known.base in CONTAINERS

    def _will_change(self, target: Any, how: int, key: Any, later: Later) -> None:
        holdings, number = self._holdings, id(target)
        followed = holdings.live.get(number)
        if isinstance(followed, RowTable):
            row = key % followed.shape[0] if type(key) is int and how != REMOVE else MISSING
            self._expect(followed, how, row, later)
            later.append(partial(holdings.list_rows, followed, row))
        elif isinstance(followed, Table):
            self._expect(followed, how, _cell_in(followed, followed.cell_of(key)) or MISSING, later)
        elif followed is not None:
            self._expect(followed, how, key, later)
        elif is_array(class_of(target).base):  # It may be a view of part of a table.
            whole = holdings.live.get(id(member(target, "base")))
            if isinstance(whole, ArrayTable):
                self._expect(whole, how, MISSING, later)
        for table, row in holdings.places_of(target) if number in holdings.rows else ():
            self._expect(table, how, _cell_in(table, (row, key)) or row, later)
        if number in holdings.objects:
            owner, cell = holdings.objects[number]
            self._expect(owner, how, cell, later)
        if number in holdings.holders:
            later.append(partial(holdings.item_changed, target))

    def _expect(self, followed: Any, how: int, argument: Any, later: Later) -> None:
        followed.expected = how
        later.append(partial(self._holdings.changed, followed, how, argument))


def _cell_in(table: Table, indices: Any) -> tuple[int, int] | None:
    if not indices or len(indices) != 2:
        return None
    (height, width), row, col = table.shape, as_plain(indices[0]), as_plain(indices[1])
    if type(row) is int is type(col) and -height <= row < height and -width <= col < width:
        return row % height, col % width
    return None


def _pair(value: Any) -> Any:
    return key_as_pair(value) if class_of(value).base is tuple else None


def _name_of(function: Any) -> Any:
    inner = function.__func__ if type(function) is MethodType else function
    return inner.__name__ if type(inner) is FunctionType or type(inner) is BuiltinMethodType else ""


def _is_the_users(function: FunctionType) -> bool:
    return not is_library(function.__code__.co_filename)
