"""The usual bugs of a search, as facts about its variables. Whether one is a bug is not judged."""

from collections import Counter
from collections.abc import Container, Iterator
from typing import NamedTuple

from ...._errors import counted
from ...grids.replay import DrawnVariable, Pair


class Fact(NamedTuple):
    frame: int  # The first in which it is so.
    event: str  # For that frame's status. It is empty if the picture says it already.
    summary: str


def _text(cell: Pair) -> str:
    return f"({cell[0]}, {cell[1]})"


def facts_of(
    variable: DrawnVariable,
    restarts: Container[int],
    inside: Container[Pair],
    solid: Container[Pair],
) -> Iterator[Fact]:
    """In the frames `restarts`, the variable is emptied or given a new container."""
    name, look, _ = variable
    outside, walls = dict[Pair, int](), dict[Pair, int]()
    replaced: dict[Pair, int] = {}
    times: Counter[Pair] = Counter()
    most, most_cell, most_frame = 1, (0, 0), 0
    for frame, gone, come in variable.changes():
        if frame in restarts:
            times.clear()
        for cell, mark in come:
            if mark is False:
                continue
            if cell not in inside:
                outside.setdefault(cell, frame)
            elif cell in solid:
                walls.setdefault(cell, frame)
            times[cell] += 1
            if times[cell] > most:
                most, most_cell, most_frame = times[cell], cell, frame
        if look == "arrows" and gone and frame not in restarts:
            for cell in {cell for cell, mark in gone if mark} & {cell for cell, _ in come}:
                replaced.setdefault(cell, frame)

    for cells, where in (outside, "outside the grid"), (walls, "a wall"):
        for cell, frame in list(cells.items())[:1]:
            event = f"{_text(cell)}, which is {where}, went into {name}"
            others = f"; so did {counted(len(cells) - 1, 'other such cell')}" * (len(cells) > 1)
            yield Fact(frame, event, f"at step {frame:,}, {event}{others}")
    if look == "frontier" and most > 1:
        yield Fact(most_frame, "", f"{_text(most_cell)} went into {name} {most:,} times")
    for cell, frame in list(replaced.items())[:1]:
        others = f"; so was that of {counted(len(replaced) - 1, 'other cell')}" * (
            len(replaced) > 1
        )
        summary = f"at step {frame:,}, the parent of {_text(cell)} in {name} was replaced{others}"
        yield Fact(frame, "", summary)


def negative_index_fact(negatives: list[tuple[int, str]]) -> Iterator[Fact]:
    later = len({frame for frame, _ in negatives}) - 1
    for frame, words in negatives[:1]:
        others = f"; so did an index in {counted(later, 'later step')}" * (later > 0)
        yield Fact(frame, "", f"at step {frame:,}, {words}{others}")


def without_repeats(facts: list[Fact]) -> list[Fact]:
    """One wrong cell usually goes into several variables. Only the first is named."""
    firsts: dict[str, Fact] = {}
    for fact in sorted(facts):
        firsts.setdefault(fact.event.partition(" went into ")[0] or fact.summary, fact)
    return list(firsts.values())
