"""Algorithms that visit each cell once, in reading order. The top row becomes one corridor."""

from .carving_grid import CarvingGrid, CarvingNotes, WallChanges


def binary_tree(grid: CarvingGrid) -> WallChanges:
    """Open each cell to the north or to the east."""
    inside = grid.status_table()
    for cell in grid.cells():
        if choices := [other for other in (cell + grid.north, cell + grid.east) if inside[other]]:
            yield cell, choices[grid.random_below(len(choices))]


def sidewinder(grid: CarvingGrid) -> WallChanges:
    """Carve east in runs of random length, and open one cell of each run to the north."""
    inside = grid.status_table()
    north, east = grid.north, grid.east
    grid.notes = CarvingNotes(walk=lambda: range(first, cell + 1))
    for row in map(grid.row, range(grid.rows)):
        first, on_top = row[0], not inside[row[0] + north]
        for cell in row:
            if inside[cell + east] and (on_top or grid.random() < 0.5):
                yield cell, cell + east
            elif not on_top:
                chosen = cell - grid.random_below(cell - first + 1)
                yield chosen, chosen + north
                first = cell + east
