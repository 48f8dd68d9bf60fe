"""Recursive division, the one algorithm that puts walls up."""

from .plot import Plot, Walls


def division(plot: Plot) -> Walls:
    """Cut a room across its longer side with a wall that has one gap; then cut the two halves."""
    rooms = [(0, plot.rows, plot.cols)]
    while rooms:
        corner, rows, cols = rooms.pop()
        if rows == 1 or cols == 1:
            continue
        if rows > cols or (rows == cols and plot.random() < 0.5):
            cut, length, across, along = 1 + plot.below(rows - 1), cols, plot.stride, 1
            rooms += (corner + cut * across, rows - cut, cols), (corner, cut, cols)
        else:
            cut, length, across, along = 1 + plot.below(cols - 1), rows, 1, plot.stride
            rooms += (corner + cut * across, rows, cols - cut), (corner, rows, cut)
        gap = plot.below(length)
        for place in range(length):
            if place != gap:
                cell = corner + cut * across + place * along
                yield cell - across, cell
