"""Recursive division, the one algorithm that puts walls up."""

from .plot import Plot, Walls, Working


def division(plot: Plot) -> Walls:
    """Cut a room across its longer side with a wall that has one gap; then cut the two halves."""
    rooms = [(range(plot.rows), range(plot.cols))]
    plot.working = Working(frontier=lambda: (plot.cell(row, col) for row in rows for col in cols))
    while rooms:
        rows, cols = rooms.pop()
        if len(rows) == 1 or len(cols) == 1:
            continue
        if len(rows) > len(cols) or (len(rows) == len(cols) and plot.random() < 0.5):
            cut = 1 + plot.below(len(rows) - 1)
            rooms += (rows[cut:], cols), (rows[:cut], cols)
            beside_wall, across = (
                plot.line(rows[cut - 1], cols[0], plot.east, len(cols)),
                plot.south,
            )
        else:
            cut = 1 + plot.below(len(cols) - 1)
            rooms += (rows, cols[cut:]), (rows, cols[:cut])
            beside_wall, across = (
                plot.line(rows[0], cols[cut - 1], plot.south, len(rows)),
                plot.east,
            )
        gap = beside_wall[plot.below(len(beside_wall))]
        for cell in beside_wall:
            if cell != gap:
                yield cell, cell + across
