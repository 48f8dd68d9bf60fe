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
    run: list[int] = []
    plot.working = Working(walk=lambda: run)
    for cell in plot.cells():
        run.append(cell)
        on_top = not inside[cell + plot.north]
        if inside[cell + plot.east] and (on_top or plot.random() < 0.5):
            yield cell, cell + plot.east
            continue
        if not on_top:
            chosen = run[-1 - plot.below(len(run))]
            yield chosen, chosen + plot.north
        run.clear()
