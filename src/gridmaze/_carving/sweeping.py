"""Algorithms that decide each cell as they pass it, and leave the top row one corridor."""

from .plot import Plot, Walls, Working


def binary_tree(plot: Plot) -> Walls:
    """Open each cell to the north or to the east."""
    inside = plot.states()
    for cell in plot.cells():
        if ways := [other for other in (cell + plot.north, cell + plot.east) if inside[other]]:
            yield cell, ways[plot.below(len(ways))]


def sidewinder(plot: Plot) -> Walls:
    """Carve east in runs of random length, and open one cell of each run to the north."""
    inside = plot.states()
    north, east = plot.north, plot.east
    plot.working = Working(walk=lambda: range(first, cell + 1))
    for row in map(plot.row, range(plot.rows)):
        first, on_top = row[0], not inside[row[0] + north]
        for cell in row:
            if inside[cell + east] and (on_top or plot.random() < 0.5):
                yield cell, cell + east
            elif not on_top:
                chosen = cell - plot.below(cell - first + 1)
                yield chosen, chosen + north
                first = cell + east
