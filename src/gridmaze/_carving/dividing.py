"""Recursive division, the only algorithm that adds walls."""

from .carving_grid import CarvingGrid, CarvingNotes, WallChanges


def division(grid: CarvingGrid) -> WallChanges:
    """Cut a room across its longer side with a wall that has one gap. Then cut both parts."""
    rooms = [(0, 0, grid.rows, grid.cols)]
    grid.notes = CarvingNotes(
        frontier=lambda: (c for n in range(rows) for c in grid.line(top + n, left, grid.east, cols))
    )
    while rooms:
        top, left, rows, cols = rooms.pop()
        if rows == 1 or cols == 1:
            continue
        if rows > cols or (rows == cols and grid.random() < 0.5):
            cut = 1 + grid.random_below(rows - 1)
            rooms += (top + cut, left, rows - cut, cols), (top, left, cut, cols)
            beside_wall, across = grid.line(top + cut - 1, left, grid.east, cols), grid.south
        else:
            cut = 1 + grid.random_below(cols - 1)
            rooms += (top, left + cut, rows, cols - cut), (top, left, rows, cut)
            beside_wall, across = grid.line(top, left + cut - 1, grid.south, rows), grid.east
        gap = beside_wall[grid.random_below(len(beside_wall))]
        for cell in beside_wall:
            if cell != gap:
                yield cell, cell + across
