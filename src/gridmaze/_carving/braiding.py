"""Opening dead ends, which gives a maze loops."""

from .._geometry import OPPOSITE
from .._grid import WAYS
from .plot import Plot, Walls


def open_dead_ends(plot: Plot, masks: bytes, share: float) -> Walls:
    """Knock a wall out of dead ends, in random order, until `share` of them are gone."""
    inside, exits = plot.states(), bytearray(masks)
    is_dead_end = [len(ways) == 1 for ways in WAYS]  # By a cell's exits.
    dead_ends = [cell for cell in plot.cells() if is_dead_end[exits[cell]]]
    plot.shuffle(dead_ends)
    wanted = round(share * len(dead_ends))
    for cell in dead_ends:
        if wanted <= 0:
            return
        shut = [way for way in WAYS[~exits[cell]] if inside[cell + plot.steps[way]]]
        if shut and is_dead_end[exits[cell]]:
            way = shut[plot.below(len(shut))]
            neighbor = cell + plot.steps[way]
            wanted -= 1 + is_dead_end[exits[neighbor]]
            exits[cell] |= 1 << way
            exits[neighbor] |= 1 << OPPOSITE[way]
            yield cell, neighbor
