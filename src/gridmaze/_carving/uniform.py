"""Random walks, which make every possible maze equally likely."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from .carving_grid import CARVED, NEW, CarvingGrid, CarvingNotes, WallChanges


def wilson(grid: CarvingGrid) -> WallChanges:
    """Walk at random from each new cell to a carved one. Carve that walk without its loops."""
    if grid.is_corridor():
        yield from pairwise(grid.cells())
        return
    status, steps = grid.status_table(as_list=True), grid.random_steps()
    status[middle := grid.middle()] = CARVED
    # This holds the step by which the walk last left each cell. Following it skips every loop.
    left_by = grid.zero_table(as_list=True)
    ends = [middle, middle]  # These are the first and last cells of the latest walk.
    grid.notes = CarvingNotes(walk=partial(_walk_without_loops, ends, left_by), first_cell=middle)
    if is_watched := grid.yields_wandering:
        yield middle, middle
    for first in grid.cells():
        if status[first] == CARVED:
            continue
        cell = first
        for step in steps:
            if found := status[cell + step]:
                if is_watched:
                    ends[:] = first, cell
                    yield cell, cell
                left_by[cell] = step
                if found == CARVED:
                    break
                cell += step
        ends[0], ends[1], cell = first, cell + step, first
        while status[cell] == NEW:
            status[cell] = CARVED
            yield cell, (cell := cell + left_by[cell])


def _walk_without_loops(ends: list[int], left_by: Sequence[int]) -> Iterator[int]:
    cell, last = ends
    while cell != last:
        yield cell
        cell += left_by[cell]
    yield last


def aldous_broder(grid: CarvingGrid) -> WallChanges:
    """Walk at random until every cell is visited. Carve the step that first enters each cell."""
    if grid.is_corridor():
        yield from pairwise(grid.cells())
        return
    status, steps = grid.status_table(), grid.random_steps()
    cell = grid.random_cell()
    for _ in range(grid.size - 1):
        status[cell] = CARVED
        for step in steps:
            if found := status[cell + step]:
                cell += step
                if found == NEW:
                    yield cell - step, cell
                    break
