"""The usual bugs of a search, as facts about its variables. Whether one is a bug is not judged."""

from collections import Counter
from collections.abc import Container, Iterator
from typing import NamedTuple, TypeAlias

from ...grids.replay import BLANK, DrawnVariable, Entry, Pair

_Changes: TypeAlias = list[tuple[int, list[Entry], list[Entry]]]
_MOST_VISITS = 4  # A walk that comes back from each dead end passes a cell so often.


class Fact(NamedTuple):
    frame: int  # The first in which it is so.
    event: str  # For that frame's status. It is empty if the picture says it already.
    summary: str


class Facts:
    """If the program's pairs are (x, y), the words say which number is which."""

    def __init__(self, inside: Container[Pair], solid: Container[Pair], is_xy: bool) -> None:
        self._inside, self._solid = inside, solid
        self._text = ("(x {1}, y {0})" if is_xy else "({0}, {1})").format

    def of(self, variable: DrawnVariable, restarts: Container[int]) -> Iterator[Fact]:
        """In the frames `restarts`, the variable is emptied or given a new container."""
        changes = list(variable.changes())
        yield from self._wrong_cells(variable.name, changes)
        if variable.look == "frontier":
            yield from self._repeats(variable.name, changes, restarts)
        elif variable.look == "arrows":
            yield from self._new_parents(variable.name, changes, restarts)
        elif variable.look == "path" and changes:
            counts = Counter(cell for cell, _ in variable.entries_after(changes[-1][0]))
            for cell, count in counts.most_common(1):
                if count > _MOST_VISITS:
                    words = f"in the end, {self._text(*cell)} is in {variable.name} {count:,} times"
                    yield Fact(changes[-1][0], "", words)

    def _wrong_cells(self, name: str, changes: _Changes) -> Iterator[Fact]:
        outside, walls = dict[Pair, int](), dict[Pair, int]()
        for frame, _, come in changes:
            for cell, mark in come:
                if mark is not BLANK and (cell in self._solid or cell not in self._inside):
                    (walls if cell in self._solid else outside).setdefault(cell, frame)
        for cells, where in (outside, "outside the grid"), (walls, "a wall"):
            for cell, frame in list(cells.items())[:1]:
                event = f"{self._text(*cell)}, which is {where}, went into {name}"
                yield Fact(frame, event, f"at step {frame:,}, {event}{_in_all(len(cells), 'cell')}")

    def _repeats(self, name: str, changes: _Changes, restarts: Container[int]) -> Iterator[Fact]:
        times: Counter[Pair] = Counter()
        most = 1, 0, (0, 0)
        for frame, _, come in changes:
            if frame in restarts:
                times.clear()
            for cell, _ in come:
                times[cell] += 1
                if times[cell] > most[0]:
                    most = times[cell], frame, cell
        count, frame, cell = most
        if count > 1:
            words = f"by step {frame:,}, {self._text(*cell)} went into {name} {count:,} times"
            yield Fact(frame, "", words)

    def _new_parents(
        self, name: str, changes: _Changes, restarts: Container[int]
    ) -> Iterator[Fact]:
        cells: dict[Pair, int] = {}
        for frame, gone, come in changes:
            if gone and frame not in restarts:
                had_parents = {cell for cell, mark in gone if mark not in (None, BLANK)}
                for cell in had_parents & {cell for cell, _ in come}:
                    cells.setdefault(cell, frame)
        for cell, frame in list(cells.items())[:1]:
            words = f"{name} got a new value for {self._text(*cell)}, which already had a parent"
            yield Fact(frame, "", f"at step {frame:,}, {words}{_in_all(len(cells), 'cell')}")


def negative_index_fact(negatives: list[tuple[int, str]]) -> Iterator[Fact]:
    steps = len({frame for frame, _ in negatives})
    for frame, words in negatives[:1]:
        yield Fact(frame, "", f"at step {frame:,}, {words}{_in_all(steps, 'step')}")


def _in_all(count: int, noun: str) -> str:
    return f" ({count:,} such {noun}s in all)" * (count > 1)


def without_repeats(facts: list[Fact]) -> list[Fact]:
    """One wrong cell usually goes into several variables. Only the first is named."""
    firsts: dict[str, Fact] = {}
    for fact in sorted(facts):
        firsts.setdefault(fact.event.partition(" went into ")[0] or fact.summary, fact)
    return list(firsts.values())
