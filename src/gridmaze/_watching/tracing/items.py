"""Find the pairs of integers inside an item of a container. Any of them may be the item's cell."""

import re
from collections import deque
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, TypeAlias

from ..._geometry import Cell
from ..grids.replay import Pair
from ..log.snapshots import as_plain, attributes, class_of, is_array

# Where a pair lies in its item: indices and names, and last one of the four forms below.
Route: TypeAlias = tuple[Any, ...]
Item: TypeAlias = Pair | dict[Route, Pair] | None  # An item that is only a pair is kept as it is.

PAIR = "pair"  # Two integers on their own, in either order.
PART = "part"  # Two integers among other things, as in (cost, r, c).
XY = "xy"  # An x and a y by their names, or a complex number.
CELL = "cell"  # A row and a column for certain.

_LONGEST_RECORD = 8  # Of a longer sequence, which is probably a path, only the ends count.
_PAIR_AS_TEXT = re.compile(r"[(\[]?(-?\d{1,6})(?:, ?|[ :;_x|-])(-?\d{1,6})[)\]]?")
_PARTNERS = {"row": ("col", "column"), "r": ("c",), "i": ("j",), "x": ("y",)}
# These attributes lead to other cells, and not to the object's own.
_OTHER_CELLS = re.compile("par|prev|pred|from|next|child|neigh|adj|goal|target|dir|grid|maze")


def pairs_in(item: Item) -> Mapping[Route, Pair]:
    return item if isinstance(item, dict) else {(PAIR,): item} if item else {}


def item_of(value: Any, own_cells: Mapping[int, Pair]) -> Item:
    """`own_cells` has the cell of each of the grid's own objects, by its id."""
    kind = type(value)
    if (kind is tuple or kind is Cell) and len(value) == 2:
        if type(value[0]) is int is type(value[1]):
            return value  # type: ignore[no-any-return]
    elif kind is int or kind is float or value is None:
        return None
    found: dict[Route, Pair] = {}
    _search(value, (), found, own_cells)
    return found or None


def _search(value: Any, route: Route, found: dict[Route, Pair], own: Mapping[int, Pair]) -> None:
    base = class_of(value).base
    if id(value) in own:
        found[*route, CELL] = own[id(value)]
    elif base is tuple or base is list or base is deque:
        _search_sequence(value, base, route, found, own)
    elif base is object or base is dict:
        if base is object or dict.__len__(value) <= 2 * _LONGEST_RECORD:
            _search_fields(attributes(value) if base is object else value, route, found, own)
    elif is_array(base):
        if base.shape.__get__(value) in ((2,), (3,)):
            _search_sequence(base.tolist(value), list, route, found, own)
    elif type(plain := as_plain(value)) is complex:
        if plain.real.is_integer() and plain.imag.is_integer():
            found[*route, XY] = int(plain.real), int(plain.imag)
    elif type(plain) is str and (match := _PAIR_AS_TEXT.fullmatch(plain)):
        found[*route, PAIR] = int(match[1]), int(match[2])


def _search_sequence(
    value: Any, base: Any, route: Route, found: dict[Route, Pair], own: Mapping[int, Pair]
) -> None:
    length = base.__len__(value)
    is_short = length <= _LONGEST_RECORD
    before: Any = None
    for place in range(length) if is_short else (0, length - 1):
        part = base.__getitem__(value, place)
        if type(part) is not int:
            part = as_plain(part)
        if type(part) is int:
            if type(before) is int and is_short:
                found[(*route, PAIR) if length == 2 else (*route, place - 1, PART)] = before, part
        elif type(part) is not float and part is not None and len(route) < 3:
            # The last part is counted from the end, so that paths of all lengths are alike.
            _search(part, (*route, -1 if place == length - 1 else place), found, own)
        before = part


def _search_fields(
    fields: dict[Any, Any], route: Route, found: dict[Route, Pair], own: Mapping[int, Pair]
) -> None:
    values = {name: value for name, value in dict.items(fields) if type(name) is str}
    found_before = len(found)
    for name, other, form in coordinate_names(tuple(values)):
        pair = as_plain(values[name]), as_plain(values[other])
        if type(pair[0]) is int is type(pair[1]) and _may_be_own(name):
            found[*route, name, form] = pair
    for name, value in values.items() if len(route) < 2 else ():
        if type(value) is not int and type(value) is not float and _may_be_own(name):
            _search(value, (*route, name), found, own)
    if len(found) == found_before:  # Its names may be in another language.
        numbers = [as_plain(value) for value in values.values()]
        numbers = [number for number in numbers if type(number) is int][:_LONGEST_RECORD]
        _search_sequence(numbers, list, (*route, "fields"), found, own)


@lru_cache(maxsize=1024)
def _may_be_own(name: str) -> bool:
    return not _OTHER_CELLS.search(name.lower())


@lru_cache(maxsize=256)
def coordinate_names(names: tuple[str, ...]) -> list[tuple[str, str, str]]:
    """Names that belong together, such as `row` and `col` or `pos_x` and `pos_y`, and the form."""
    by_lower_case = {name.lower(): name for name in names}
    return [
        (name, by_lower_case[partner], {"row": CELL, "x": XY}.get(word, PAIR))
        for name in names
        for word, partner in _partners_of(name.lower())
        if partner in by_lower_case
    ]


def _partners_of(name: str) -> Iterator[tuple[str, str]]:
    for word, others in _PARTNERS.items():
        for other in others:
            if name.endswith(word):
                yield word, name.removesuffix(word) + other
            elif name.startswith(word):
                yield word, other + name.removeprefix(word)
