"""The measures of a maze: its dead ends, junctions and regions, and its most distant cells."""

from array import array
from collections.abc import Container, Iterable
from itertools import chain, compress, repeat

from .._errors import MazeError
from .._geometry import Cell
from .._grid import IS_OPEN, WAYS, Grid, byte_table
from .._model.edits import outside
from .._model.steps import StepRules, steps_of
from .fields.field import on_field
from .finder import find_field
from .regions import Regions


def _cells(grid: Grid, indices: Iterable[int]) -> Iterable[Cell]:
    """The cells at some indices. This is faster than calling `grid.cell` for each."""
    return map(tuple.__new__, repeat(Cell), map(divmod, indices, repeat(grid.stride)))


def _flagged(grid: Grid, flags: bytes) -> list[Cell]:
    return list(_cells(grid, compress(range(len(flags)), flags)))


def open_cells(grid: Grid) -> list[Cell]:
    return _flagged(grid, grid.cells.translate(IS_OPEN))


def with_exits(grid: Grid, counts: Container[int]) -> list[Cell]:
    """The cells whose number of steps out is one of the `counts`."""
    is_wanted = byte_table(len(ways) in counts for ways in WAYS)
    return _flagged(grid, steps_of(grid).exits.translate(is_wanted))


def regions(grid: Grid) -> list[set[Cell]]:
    return [set(_cells(grid, chain(*spans))) for spans in Regions(grid).largest_first()]


def far_ends(grid: Grid, border: bool) -> list[Cell]:
    """The cell furthest from the start, and the cell furthest from that one.

    Without loops, no two cells are further apart. A start with no exit counts as no start.
    """
    if not grid.floor:
        raise MazeError("this maze has no open cell, and so no ends; open one with without_wall()")
    rules = StepRules(grid.replace(costs=None))

    def steps_from(cell: int) -> "array[float]":
        return find_field(rules, {cell: 0.0}, toward=False).values()

    if grid.start and grid.open_sides[grid.index(grid.start)]:
        steps = steps_from(grid.index(grid.start))
    else:
        steps = steps_from(Regions(grid).largest_first()[0][0][0])
    choices = list(on_field(steps))
    if border:
        is_outside, offsets = outside(grid), grid.offsets[:4]
        choices = [cell for cell in choices if any(is_outside[cell + by] for by in offsets)]
        if len(choices) < 2:
            raise MazeError(
                "fewer than two cells of that region are beside the outside; "
                "leave out border=True, or move the start with with_ends()"
            )
    one = max(choices, key=steps.__getitem__)
    other = max(choices, key=steps_from(one).__getitem__)
    return list(_cells(grid, sorted([one, other])))
