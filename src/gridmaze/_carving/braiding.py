"""Opening dead ends, which gives a maze loops."""

from .plot import Plot, Walls

_DEAD_ENDS = (1, 2, 4, 8)


def open_dead_ends(plot: Plot, masks: bytes, share: float) -> Walls:
    """Knock a wall out of dead ends, in random order, until `share` of them are gone."""
    inside, exits = plot.states(), bytearray(masks)
    dead_ends = [cell for cell in plot.cells() if exits[cell] in _DEAD_ENDS]
    plot.shuffle(dead_ends)
    wanted = round(share * len(dead_ends))
    for cell in dead_ends:
        if wanted <= 0:
            return
        shut = [d for d in range(4) if inside[cell + plot.steps[d]] and not exits[cell] >> d & 1]
        if shut and exits[cell] in _DEAD_ENDS:
            side = shut[plot.below(len(shut))]
            other = cell + plot.steps[side]
            wanted -= 1 + (exits[other] in _DEAD_ENDS)
            exits[cell] |= 1 << side
            exits[other] |= 1 << (side + 2) % 4
            yield cell, other
