"""Random walks, which make every possible maze equally likely."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from .plot import CARVED, NEW, Plot, Walls, Working


def wilson(plot: Plot) -> Walls:
    """From each new cell, wander until the maze is met; carve that walk with its loops erased."""
    if plot.is_corridor():
        yield from pairwise(plot.cells())
        return
    state, steps = plot.states(quick=True), plot.random_steps()
    state[plot.middle()] = CARVED
    left_by = plot.table(quick=True)  # Overwriting a cell's way out erases the loop through it.
    span = [0, 0]  # Where the latest walk began, and where it met the maze.
    plot.working = Working(walk=partial(_erased_walk, span, left_by))
    for first in plot.cells():
        if state[first] == CARVED:
            continue
        cell = first
        for step in steps:
            if found := state[cell + step]:
                left_by[cell] = step
                if found == CARVED:
                    break
                cell += step
        span[0], span[1], cell = first, cell + step, first
        while state[cell] == NEW:
            state[cell] = CARVED
            yield cell, (cell := cell + left_by[cell])


def _erased_walk(span: list[int], left_by: Sequence[int]) -> Iterator[int]:
    cell, last = span
    while cell != last:
        yield cell
        cell += left_by[cell]
    yield last


def aldous_broder(plot: Plot) -> Walls:
    """Wander until every cell has been met, carving the way into each on the first visit."""
    if plot.is_corridor():
        yield from pairwise(plot.cells())
        return
    state, steps = plot.states(), plot.random_steps()
    cell = plot.any_cell()
    for _ in range(plot.size - 1):
        state[cell] = CARVED
        for step in steps:
            if found := state[cell + step]:
                cell += step
                if found == NEW:
                    yield cell - step, cell
                    break
