"""Algorithms that decide each cell as they pass it, and leave the top row one corridor."""

from .plot import Plot, Walls


def binary_tree(plot: Plot) -> Walls:
    """Open each cell to the north or to the east."""
    inside = plot.states()
    for cell in plot.cells():
        if ways := [other for other in (cell - plot.stride, cell + 1) if inside[other]]:
            yield cell, ways[plot.below(len(ways))]


def sidewinder(plot: Plot) -> Walls:
    """Carve east in runs of random length, and open one cell of each run to the north."""
    inside = plot.states()
    run = 0
    for cell in plot.cells():
        run += 1
        on_top = cell < plot.stride
        if inside[cell + 1] and (on_top or plot.random() < 0.5):
            yield cell, cell + 1
            continue
        if not on_top:
            chosen = cell - plot.below(run)
            yield chosen, chosen - plot.stride
        run = 0
