"""Lists of cells of a kind, and the ends that lie furthest apart."""

from array import array
from collections.abc import Container, Iterable
from itertools import chain, compress, repeat

from .._edits import outside
from .._errors import MazeError
from .._geometry import Cell
from .._grid import IS_OPEN, WAYS, Grid, byte_table
from .._steps import StepRules
from .fields.field import Field, on_field
from .regions import Regions


def _cells(grid: Grid, indices: Iterable[int]) -> Iterable[Cell]:
    """With no Python code run per cell."""
    return map(tuple.__new__, repeat(Cell), map(divmod, indices, repeat(grid.stride)))


def _flagged(grid: Grid, flags: bytes) -> list[Cell]:
    return list(_cells(grid, compress(range(len(flags)), flags)))


def open_cells(grid: Grid) -> list[Cell]:
    return _flagged(grid, grid.cells.translate(IS_OPEN))


def with_exits(grid: Grid, counts: Container[int]) -> list[Cell]:
    return _flagged(
        grid, grid.open_sides.translate(byte_table(len(ways) in counts for ways in WAYS))
    )


def regions(grid: Grid) -> list[set[Cell]]:
    return [set(_cells(grid, chain(*runs))) for runs in Regions(grid).largest_first()]


def far_ends(grid: Grid, border: bool) -> list[Cell]:
    """The furthest from any cell, and the furthest from that. In a tree, no two are further."""
    if not grid.floor:
        raise MazeError("this maze has no open cell, and so no ends; open one with without_wall()")
    ground = StepRules(grid.replace(costs=None))

    def steps_from(cell: int) -> "array[float]":
        return Field(ground, frozenset([cell]), toward=False).values()

    steps = steps_from(
        grid.index(grid.start) if grid.start else Regions(grid).largest_first()[0][0][0]
    )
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
