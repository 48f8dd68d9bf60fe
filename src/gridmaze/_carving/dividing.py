"""Recursive division, the one algorithm that puts walls up."""

from .plot import Plot, Walls, Working


def division(plot: Plot) -> Walls:
    """Cut a room across its longer side with a wall that has one gap; then cut the two halves."""
    rooms = [(0, 0, plot.rows, plot.cols)]
    plot.working = Working(
        frontier=lambda: (c for n in range(rows) for c in plot.line(top + n, left, plot.east, cols))
    )
    while rooms:
        top, left, rows, cols = rooms.pop()
        if rows == 1 or cols == 1:
            continue
        if rows > cols or (rows == cols and plot.random() < 0.5):
            cut = 1 + plot.below(rows - 1)
            rooms += (top + cut, left, rows - cut, cols), (top, left, cut, cols)
            beside_wall, across = plot.line(top + cut - 1, left, plot.east, cols), plot.south
        else:
            cut = 1 + plot.below(cols - 1)
            rooms += (top, left + cut, rows, cols - cut), (top, left, rows, cut)
            beside_wall, across = plot.line(top, left + cut - 1, plot.south, rows), plot.east
        gap = beside_wall[plot.below(len(beside_wall))]
        for cell in beside_wall:
            if cell != gap:
                yield cell, cell + across
