"""The cells one step away from a cell, in clockwise order. A table answers where it can."""

from .._geometry import DELTAS, Cell
from .._grid import Grid
from .steps import Diagonal, NeighborTable, StepRules, as_diagonal, steps_of

_CLOCKWISE = (0, 4, 1, 5, 2, 6, 3, 7)  # The eight directions, from north.
# For each value of a cell's exits, how far down and across each of those steps goes.
DELTAS_BY_EXITS = [[DELTAS[way] for way in _CLOCKWISE if exits >> way & 1] for exits in range(256)]
# To make the table of diagonals for so many cells takes about as long as one call without it.
_CELLS_PER_SLOW_CALL = 200
_new_tuple = tuple.__new__  # This makes a Cell faster than calling Cell() does.


def neighbors_of(grid: Grid, at: int, diagonal: Diagonal) -> list[Cell]:
    if diagonal is not False and diagonal is not True:
        diagonal = as_diagonal(diagonal)
    steps = grid.__dict__.get("steps") or steps_of(grid)
    table = steps.neighbor_tables.get(diagonal) or _new_table(grid, diagonal)
    if table:
        exits, exceptions = table
        if at not in exceptions:
            (row, col), found = divmod(at, grid.stride), []
            for down, across in DELTAS_BY_EXITS[exits[at]]:
                found.append(_new_tuple(Cell, (row + down, col + across)))
            return found
    successors = StepRules(grid, diagonal).successors(at)
    successors.sort(key=lambda step: _CLOCKWISE.index(step[0]))
    return [grid.cell(target) for _, target in successors]


def _new_table(grid: Grid, diagonal: Diagonal) -> NeighborTable | None:
    """A table is made only after enough calls to repay it, so one call after an edit is quick."""
    steps, rules = steps_of(grid), StepRules(grid, diagonal)
    steps.calls_without_a_table += 1
    work = len(grid.links) + (len(grid.cells) // _CELLS_PER_SLOW_CALL if diagonal else 0)
    if steps.calls_without_a_table <= work:
        return None
    table = steps.neighbor_tables[diagonal] = rules.usual_exits(), rules.exceptions()
    return table
