"""Algorithms that merge sets of connected cells."""

from array import array
from collections.abc import MutableSequence

from .plot import Plot, Walls


def _merge(leader: MutableSequence[int], one: int, other: int) -> bool:
    """Union-find: join the sets of two members, and say whether they were apart."""
    one, other = _find(leader, one), _find(leader, other)
    leader[max(one, other)] = min(one, other)
    return one != other


def _find(leader: MutableSequence[int], member: int) -> int:
    while (above := leader[member]) != member:
        leader[member] = leader[above]
        member = leader[above]
    return member


def kruskal(plot: Plot) -> Walls:
    """Take the walls in random order, and knock down each that parts two unconnected cells."""
    inside, steps = plot.states(), (1, plot.stride)
    walls = array("I", (2 * c + d for c in plot.cells() for d in (0, 1) if inside[c + steps[d]]))
    plot.shuffle(walls)
    leader = array("I", range(len(inside)))
    for wall in walls:
        cell = wall // 2
        if _merge(leader, cell, other := cell + steps[wall % 2]):
            yield cell, other


def eller(plot: Plot) -> Walls:
    """Row by row: join some neighbours, then send every set down by at least one passage."""
    leader = list(range(plot.cols))
    for row in range(plot.rows):
        first, is_last = row * plot.stride, row == plot.rows - 1
        for col in range(plot.cols - 1):
            if (is_last or plot.random() < 0.5) and _merge(leader, col, col + 1):
                yield first + col, first + col + 1
        if is_last:
            return
        sets: dict[int, list[int]] = {}
        for col in range(plot.cols):
            sets.setdefault(_find(leader, col), []).append(col)
        leader = list(range(plot.cols))
        for members in sets.values():
            sure = members[plot.below(len(members))]
            for col in members:
                if col == sure or plot.random() < 0.25:
                    leader[col] = sure
                    yield first + col, first + col + plot.stride
