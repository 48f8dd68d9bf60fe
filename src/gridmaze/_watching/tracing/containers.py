"""Follow the changes of one of the user's lists, sets or dicts.

Comparing a whole container after each line would take quadratic time. So `sync` is told how it was
probably changed, checks that cheaply, and compares everything only if the check fails.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import compress, count, islice
from operator import is_not
from sys import getrefcount
from types import SimpleNamespace
from typing import Any, TypeAlias

from ..log.snapshots import MISSING, PLAIN_TYPE_IDS, are_cells, class_of, snapshot
from .evaluating import is_safe_key
from .items import Item, item_of

RawEdit: TypeAlias = tuple[int, int, int, Sequence[Any]]  # In a frame, `entries[start:stop] = new`.
Reader: TypeAlias = Callable[[Any, "Followed"], Item]

# The ways in which a container may be changed. Any other is UNKNOWN.
ADD, REMOVE, POP, POP_FIRST, HEAP_PUSH, HEAP_POP, ASSIGN, UNKNOWN = range(8)

_sample = SimpleNamespace(source=[])
_ONE_REFERENCE = getrefcount(_sample.source)  # How that is counted differs between Pythons.


class Followed:
    """One object of the user's. Its first edit, in frame 0, gives what it held when it was found.

    `family` is shared by those whose entries are alike. `size` is the length of `source` as far as
    the edits tell. An entry is None if it holds no pair, or only marks where one has been.
    """

    family: Any = "items"
    expected: int | None = None  # How an instruction that has not ended yet is changing it.
    is_tuple = False
    references = 1  # How many this object has to its source.

    def __init__(self, source: Any, length_of: Callable[[Any], int]) -> None:
        self.source, self.length_of, self.size = source, length_of, 0
        self.edits: list[RawEdit] = []

    def sync(self, frame: int, how: int = UNKNOWN, argument: Any = MISSING) -> None:
        raise NotImplementedError

    def read_again(self, item: object, frame: int) -> None:
        """This item may have changed in itself."""

    def is_only_holder(self) -> bool:
        return getrefcount(self.source) < _ONE_REFERENCE + self.references

    def release(self) -> None:
        """Let go of the user's objects."""
        kept = {name: vars(self)[name] for name in vars(self) if not name.startswith("_")}
        self.__dict__ = kept | {"source": MISSING}


class FollowedList(Followed):
    """A list, a deque or a tuple."""

    def __init__(self, source: Any, read: Reader) -> None:
        self._base = class_of(source).base
        super().__init__(source, self._base.__len__)
        self.is_tuple = self._base is tuple
        self._read, self._front = read, 0  # So many places at the front are empty.
        self._objects: list[Any] = []
        self._items: list[Item] = []
        self._replace(0, 0, 0, list(self._base.__iter__(source)))

    def _replace(self, frame: int, start: int, stop: int, objects: list[Any]) -> None:
        items = objects
        if not are_cells(objects):
            known = dict(
                zip(map(id, self._objects[start:stop]), self._items[start:stop], strict=True)
            )
            items = [known.get(id(each)) or self._read(each, self) for each in objects]
        self.edits.append((frame, start, stop, items))
        self._objects[start:stop], self._items[start:stop] = objects, items
        self.size = len(self._objects) - self._front

    def sync(self, frame: int, how: int = UNKNOWN, argument: Any = MISSING) -> None:
        source, objects, at = self.source, self._objects, self._base.__getitem__
        growth, end = self.length_of(source) - self.size, len(objects)
        if how == ADD and growth == 1:
            objects.append(new := at(source, -1))
            self._items.append(item := self._read(new, self))
            self.edits.append((frame, end, end, (item,)))
            self.size += 1
        elif how == ADD and growth > 0:
            self._replace(frame, end, end, [at(source, place) for place in range(-growth, 0)])
        elif how == POP and growth == -1:
            self._replace(frame, end - 1, end, [])
        elif how == POP_FIRST and growth == -1:
            objects[self._front] = self._items[self._front] = None
            self.edits.append((frame, self._front, self._front + 1, (None,)))
            self._front, self.size = self._front + 1, self.size - 1
        elif how == HEAP_PUSH and growth == 1 and not self._front:
            self._sift(frame, _ancestors(end))
        elif how == HEAP_POP and growth == -1 and not self._front:
            self._sift(frame, self._places_moved_up())
            self._replace(frame, end - 1, end, [])
        elif how == UNKNOWN or growth:
            self._compare(frame)
        # A deque with a greatest length loses an item when it gains one.
        if self.size and (
            at(source, 0) is not objects[self._front] or at(source, -1) is not objects[-1]
        ):
            self._compare(frame)

    def _places_moved_up(self) -> list[int]:
        """`heappop` moves the items on one way down the heap up by one level."""
        places, old, size = [0] * (self.size > 1), self._objects, self.size - 1
        for place in places:
            new = list.__getitem__(self.source, place)
            places += [c for c in (2 * place + 1, 2 * place + 2) if c < size and old[c] is new]
        return places

    def _sift(self, frame: int, places: list[int]) -> None:
        objects, items = self._objects, self._items
        known = {
            id(objects[place]): items[place] for place in (*places, -1) if place < len(objects) > 0
        }
        for place in places:
            new = list.__getitem__(self.source, place)
            if place == len(objects) or new is not objects[place]:
                item = known.get(id(new)) or self._read(new, self)
                self.edits.append((frame, place, place + (place < len(objects)), (item,)))
                objects[place : place + 1], items[place : place + 1] = [new], [item]
        self.size = len(objects)

    def _compare(self, frame: int) -> None:
        old, new = self._objects[self._front :], list(self._base.__iter__(self.source))
        before = _common_length(old, new)
        after = _common_length(old[before:][::-1], new[before:][::-1])
        if before + after < max(len(old), len(new)):
            start, stop = self._front + before, len(self._objects) - after
            self._replace(frame, start, stop, new[before : len(new) - after])

    def read_again(self, item: object, frame: int) -> None:
        for place in [place for place, each in enumerate(self._objects) if each is item]:
            self._items[place] = self._read(item, self)
            self.edits.append((frame, place, place + 1, (self._items[place],)))


class FollowedArray(Followed):
    """A NumPy array with two columns, which may be a path."""

    def __init__(self, source: Any) -> None:
        super().__init__(source, lambda _: 0)
        self.sync(0)

    def sync(self, frame: int, how: int = UNKNOWN, argument: Any = MISSING) -> None:
        items = [item_of(row, {}) for row in class_of(self.source).base.tolist(self.source)]
        if not self.edits or items != self.edits[-1][3]:
            self.edits.append((frame, 0, len(items) * bool(self.edits), items))


def _ancestors(place: int) -> list[int]:
    """A place in a heap, and those above it."""
    return [((place + 1) >> level) - 1 for level in range((place + 1).bit_length())]


def _common_length(one: list[Any], other: list[Any]) -> int:
    return next(compress(count(), map(is_not, one, other)), min(len(one), len(other)))


class FollowedSet(Followed):
    """Each member keeps the place that it first had among the entries.

    A member is known by its key: itself if that is safe, and otherwise its id.
    """

    def __init__(self, source: Any, read: Reader) -> None:
        self._base = class_of(source).base
        super().__init__(source, self._base.__len__)
        self._read, self._next_place = read, 0
        self._places: dict[Any, int] = {}
        self._members: dict[int, tuple[Any, Any]] = {}  # By id, each with its key.
        self._compare(0)
        self.edits = [(0, 0, 0, [new[0] for *_, new in self.edits])]

    def sync(self, frame: int, how: int = UNKNOWN, argument: Any = MISSING) -> None:
        growth = self.length_of(self.source) - self.size
        if argument is not MISSING and how == ADD and growth == 1:
            self._put(frame, self._key_of(argument), self._read(argument, self))
        elif argument is not MISSING and how == REMOVE and growth == -1:
            self._drop(frame, self._key_of(argument))
        if how == UNKNOWN or self.size != self.length_of(self.source):
            self._compare(frame)

    def _key_of(self, member: Any) -> Any:
        if are_cells((member,)) or is_safe_key(member):
            return member
        return self._members.setdefault(id(member), (member, (MISSING, id(member))))[1]

    def _put(self, frame: int, key: Any, entry: Any) -> None:
        place = self._places.setdefault(key, self._next_place)
        self.edits.append((frame, place, place + (place < self._next_place), (entry,)))
        self._next_place += place == self._next_place
        self.size = len(self._places)

    def _drop(self, frame: int, key: Any) -> None:
        if (place := self._places.pop(key, None)) is not None:
            self.edits.append((frame, place, place + 1, (None,)))
            self.size -= 1

    def _keys(self) -> Iterator[Any]:
        """Those of all its members, in order."""
        known, members = self._members, list(self._base.__iter__(self.source))
        found = [known.get(id(each)) or (each, self._key_of(each)) for each in members]
        self._members = dict(zip(map(id, members), found, strict=True))
        return iter(found)

    def _compare(self, frame: int) -> None:
        found, places = list(self._keys()), self._places
        for member, key in [each for each in found if each[1] not in places]:
            self._put(frame, key, self._read(member, self))
        if self.size != len(found):
            self._drop_all_but(frame, (key for _, key in found))

    def _drop_all_but(self, frame: int, keys: Iterable[Any]) -> None:
        for key in self._places.keys() - keys:
            self._drop(frame, key)


class FollowedDict(FollowedSet):
    """An entry is the item of its key, and a snapshot and the item of its value."""

    family, _has_unsafe_keys = "dict", False

    def __init__(self, source: Any, read: Reader) -> None:
        self._values: dict[Any, Any] = {}
        super().__init__(source, read)

    def sync(self, frame: int, how: int = UNKNOWN, argument: Any = MISSING) -> None:
        source = self.source
        growth = dict.__len__(source) - self.size
        if how in (ADD, ASSIGN) and growth > 0:
            for member, value in [*islice(reversed(dict.items(source)), growth)][::-1]:
                self._put_value(frame, member, self._key_of(member), value)
        elif how == ASSIGN and argument is not MISSING and self._can_look_up(argument):
            if argument in self._places:
                self._put_value(frame, argument, argument, dict.get(source, argument))
        elif how == REMOVE and growth == -1 and argument is not MISSING:
            self._drop(frame, self._key_of(argument))
        elif how in (ASSIGN, UNKNOWN):
            self._compare(frame)
        if self.size != dict.__len__(source):
            self._compare(frame)

    def _can_look_up(self, key: Any) -> bool:
        return not self._has_unsafe_keys and is_safe_key(key)

    def _put_value(self, frame: int, member: Any, key: Any, value: Any) -> None:
        self._has_unsafe_keys |= key is not member
        is_plain = id(type(value)) in PLAIN_TYPE_IDS
        shot = value if is_plain else snapshot(value, 1)
        self._values[key] = value
        self._put(frame, key, (self._read(member, self), shot, self._read(value, self)))

    def _drop(self, frame: int, key: Any) -> None:
        self._values.pop(key, None)
        super()._drop(frame, key)

    def _compare(self, frame: int) -> None:
        found, old = list(self._keys()), self._values
        for (member, key), value in zip(found, list(dict.values(self.source)), strict=True):
            if old.get(key, MISSING) is not value:
                self._put_value(frame, member, key, value)
        if self.size != len(found):
            self._drop_all_but(frame, (key for _, key in found))
