"""All that the picture of a watched or traced program shows. It is safe to pickle and hand on."""

from collections.abc import Container, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from ..._grid import Grid
from ..._replay.loops import Loop
from ..._replay.program import Program

Pair: TypeAlias = tuple[int, int]
# An item of a variable: its cell, which may lie outside the grid, and a number, a parent or a text.
Entry: TypeAlias = tuple[Pair, Any]
BLANK = ...  # An entry has this if its cell is only there with a blank, such as infinity.
# In a frame, `entries[start:stop] = new`. A place that holds no cell has None.
Edit: TypeAlias = tuple[int, int, int, Sequence[Entry | None]]
# In a frame, the cell with this index gets an ink and a mark. 0 and None are nothing.
CellChange: TypeAlias = tuple[int, int, int, Any]


class DrawnVariable(NamedTuple):
    """`look` is one of those that `NamedLayer` lists."""

    name: str
    look: str
    edits: Sequence[Edit]

    def entries_after(self, frame: int) -> list[Entry]:
        entries: list[Entry | None] = []
        for when, start, stop, new in self.edits:
            if when > frame:
                break
            entries[start:stop] = new
        return list(filter(None, entries))

    def changes(self) -> Iterator[tuple[int, list[Entry], list[Entry]]]:
        """For each frame in which it changes: the entries that go, and those that come."""
        entries: list[Entry | None] = []
        frame, gone, come = 0, list[Any](), list[Any]()
        for when, start, stop, new in self.edits:
            if when != frame:
                if gone or come:
                    yield frame, *_without_common(gone, come)
                frame, gone, come = when, [], []
            gone += filter(None, entries[start:stop])
            come += filter(None, new)
            entries[start:stop] = new
        if gone or come:
            yield frame, *_without_common(gone, come)


def _without_common(gone: list[Entry], come: list[Entry]) -> tuple[list[Entry], list[Entry]]:
    """An entry that only moves to another place in its list, as in a heap, is no change."""
    if not gone or not come:
        return gone, come
    surplus: dict[Entry, int] = {}
    for entries, step in (gone, -1), (come, 1):
        for entry in entries:
            surplus[entry] = surplus.get(entry, 0) + step
    return (
        [entry for entry, count in surplus.items() for _ in range(-count)],
        [entry for entry, count in surplus.items() for _ in range(count)],
    )


class Tones(NamedTuple):
    """How the grid's own values look. `key` has a name for each ink."""

    changes: Sequence[CellChange] = ()
    key: Sequence[tuple[int, str]] = ()


class GridReplay(NamedTuple):
    title: str
    unit: str
    length: int  # The number of moves or lines.
    grid: Grid
    tones: Tones
    variables: Sequence[DrawnVariable]
    current: Mapping[int, int]  # By frame, the index of the cell to frame.
    events: Mapping[int, str]  # By frame, what happened. The current cell follows these words.
    answers: Mapping[int, str]  # By frame, what to write beside its line.
    program: Program | None
    fault: str  # Why the program ended, if it was stopped or failed.
    loop: Loop | None
    facts: Sequence[str]  # They go below the caption.
    key_frames: Sequence[int]
    sweeps: Container[int]  # The frames whose cells are only those of a sweep.
    ends: Sequence[DrawnVariable] = ()  # Single cells, such as the start.
    remark: str = ""  # It ends the key.
    is_xy: bool = False  # Whether the program's pairs have the column first.


def is_beside(one: Pair, other: Pair, reach: int = 1) -> bool:
    return abs(one[0] - other[0]) <= reach and abs(one[1] - other[1]) <= reach
