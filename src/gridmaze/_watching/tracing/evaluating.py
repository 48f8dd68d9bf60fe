"""Work out simple expressions of the user's, such as `maze[r + dr]`, without running their code.

Whatever cannot be worked out in that way is MISSING.
"""

import operator
from collections import deque
from collections.abc import Callable
from itertools import islice
from types import FrameType, ModuleType
from typing import Any, TypeAlias

from ..._geometry import Cell
from ..log.bytecode import Expression
from ..log.functions import Function
from ..log.snapshots import (
    CONTAINERS,
    MISSING,
    PLAIN_TYPE_IDS,
    as_plain,
    attribute,
    class_of,
    is_array,
)

Evaluator: TypeAlias = Callable[[Any, FrameType], Any]  # It is given a call's locals, and the call.

_OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul}
_OPERATORS |= {"//": operator.floordiv, "%": operator.mod}
_NUMBER_IDS = frozenset(map(id, (int, float, complex, bool)))
_PURE_IDS = frozenset(map(id, (int, abs, min, max, round, complex, str, tuple, Cell)))
_SHORT = 8


def is_safe_key(value: Any) -> bool:
    """Whether hashing and comparing it runs none of the user's code."""
    if id(type(value)) in PLAIN_TYPE_IDS:
        return True
    known = class_of(value)
    if not known.compares_as_its_base:
        return False
    if known.base is tuple or known.base is frozenset:
        return all(map(is_safe_key, known.base.__iter__(value)))
    return (
        known.base in (object, int, float, complex, str, bytes) or known.base.__name__ == "generic"
    )


def evaluator(expression: Expression, function: Function) -> Evaluator:
    def inner(each: Expression) -> Evaluator:
        return evaluator(each, function)

    match expression:
        case ("const", value):
            return lambda values, call: value
        case ("name", name) if name in function.local_names and function.is_optimized:
            return lambda values, call: values.get(name, MISSING)
        case ("name", name):
            return lambda values, call: _global(name, values, call)
        case ("attribute", owner, name):
            of = inner(owner)
            return lambda values, call: member(of(values, call), name)
        case ("item", container, key, _):
            of, at = inner(container), inner(key)
            return lambda values, call: _item(of(values, call), at(values, call))
        case ("operator", sign, left, right) if sign in _OPERATORS:
            work, one, other = _OPERATORS[sign], inner(left), inner(right)
            return lambda values, call: _calculated(work, one(values, call), other(values, call))
        case ("tuple" | "string" as kind, parts):
            join, each = _tuple if kind == "tuple" else _string, list(map(inner, parts))
            return lambda values, call: join([part(values, call) for part in each])
        case ("call", called, arguments):
            of, each = inner(called), list(map(inner, arguments))
            return lambda values, call: _result(of(values, call), [a(values, call) for a in each])
    return lambda values, call: MISSING


def _global(name: str, values: Any, call: FrameType) -> Any:
    if name in values:
        return values[name]
    return dict.get(call.f_globals, name, dict.get(call.f_builtins, name, MISSING))


def member(owner: Any, name: str) -> Any:
    if type(owner) is ModuleType:
        return vars(owner).get(name, MISSING)
    return MISSING if owner is MISSING else attribute(owner, name)


def _item(container: Any, key: Any) -> Any:
    known = class_of(container)
    base = known.base
    if container is MISSING or key is MISSING or not known.has_plain_items:
        return MISSING
    if base is dict:
        is_safe = is_safe_key(key) and all(map(is_safe_key, islice(dict.keys(container), _SHORT)))
        return dict.get(container, key, MISSING) if is_safe else MISSING
    if type(key := as_plain(key)) is not int:
        return MISSING
    try:
        if is_array(base):
            return base.item(container, key) if base.ndim.__get__(container) == 1 else MISSING
        return base.__getitem__(container, key) if base in (list, tuple, str, deque) else MISSING
    except IndexError:
        return MISSING


def _calculated(work: Callable[[Any, Any], Any], one: Any, other: Any) -> Any:
    if not (type(one) is int is type(other)):
        one, other = as_plain(one), as_plain(other)
        are_numbers = id(type(one)) in _NUMBER_IDS and id(type(other)) in _NUMBER_IDS
        if not are_numbers and not (type(one) is str is type(other) and work is operator.add):
            return MISSING
    try:
        return work(one, other)
    except (ArithmeticError, TypeError):
        return MISSING


def _tuple(parts: list[Any]) -> Any:
    for part in parts:
        if part is MISSING:
            return MISSING
    return tuple(parts)


def _string(parts: list[Any]) -> Any:
    return "".join(parts) if all(type(part) is str for part in parts) else MISSING


def _result(function: Any, arguments: list[Any]) -> Any:
    """Only a few built-in functions are called, and only with numbers or short lists of numbers."""
    if function is len and len(arguments) == 1:
        base = class_of(arguments[0]).base
        is_sized = arguments[0] is not MISSING and (base in CONTAINERS or base is str)
        return base.__len__(arguments[0]) if is_sized else MISSING
    if id(function) not in _PURE_IDS or not all(map(_is_only_numbers, arguments)):
        return MISSING
    try:
        return function(*arguments)
    except (ArithmeticError, TypeError, ValueError):
        return MISSING


def _is_only_numbers(value: Any) -> bool:
    if type(value) is list or type(value) is tuple:
        return len(value) <= _SHORT and _NUMBER_IDS.issuperset(map(id, map(type, value)))
    return id(type(value)) in _NUMBER_IDS
