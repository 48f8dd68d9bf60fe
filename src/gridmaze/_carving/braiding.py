"""Opening dead ends, which gives a maze loops."""

from .._geometry import OPPOSITE
from .._grid import WAYS
from .carving_grid import CarvingGrid, WallChanges


def open_dead_ends(grid: CarvingGrid, open_sides: bytes, share: float) -> WallChanges:
    """Remove one wall from each dead end, in random order, until `share` of them are gone."""
    inside, exits = grid.status_table(), bytearray(open_sides)
    is_dead_end = [len(ways) == 1 for ways in WAYS]  # The index is a cell's exits.
    dead_ends = [cell for cell in grid.cells() if is_dead_end[exits[cell]]]
    grid.shuffle(dead_ends)
    left_to_open = round(share * len(dead_ends))
    for cell in dead_ends:
        if left_to_open <= 0:
            return
        walled = [way for way in WAYS[~exits[cell]] if inside[cell + grid.steps[way]]]
        if walled and is_dead_end[exits[cell]]:
            way = walled[grid.random_below(len(walled))]
            neighbor = cell + grid.steps[way]
            left_to_open -= 1 + is_dead_end[exits[neighbor]]
            exits[cell] |= 1 << way
            exits[neighbor] |= 1 << OPPOSITE[way]
            yield cell, neighbor
