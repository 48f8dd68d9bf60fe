"""Algorithms that grow one tree outward."""

from .carving_grid import CARVED, FRONTIER, NEW, CarvingGrid, CarvingNotes, WallChanges


def backtracker(grid: CarvingGrid) -> WallChanges:
    """Walk at random into new cells. When there is none, go back until there is one."""
    status, path = grid.status_table(), [grid.random_cell()]
    grid.notes = CarvingNotes(walk=lambda: path)
    while path:
        status[cell := path[-1]] = CARVED
        if new := [cell + step for step in grid.steps if status[cell + step] == NEW]:
            path.append(grid.pick(new))
            yield cell, path[-1]
        else:
            path.pop()


def prim(grid: CarvingGrid) -> WallChanges:
    """Join a random cell of the frontier to a random carved neighbour."""
    status, frontier = grid.status_table(), [grid.random_cell()]
    grid.notes = CarvingNotes(frontier=lambda: frontier)
    while frontier:
        place = grid.random_below(len(frontier))
        cell, frontier[place] = frontier[place], frontier[-1]
        frontier.pop()
        status[cell] = CARVED
        around = [cell + step for step in grid.steps]
        for other in around:
            if status[other] == NEW:
                status[other] = FRONTIER
                frontier.append(other)
        if carved := [other for other in around if status[other] == CARVED]:
            yield grid.pick(carved), cell


def growing_tree(grid: CarvingGrid) -> WallChanges:
    """Grow from the newest living cell half the time, and from a random one otherwise.

    A carved cell is living until it is chosen and has no new neighbour.
    """
    is_new = grid.status_table()
    living, oldest = [grid.random_cell()], 0
    is_new[living[0]] = False
    grid.notes = CarvingNotes(frontier=lambda: living[oldest:])
    while oldest < len(living):
        last = len(living) - 1
        place = last if grid.random() < 0.5 else oldest + grid.random_below(len(living) - oldest)
        cell = living[place]
        if new := [cell + step for step in grid.steps if is_new[cell + step]]:
            living.append(new[grid.random_below(len(new))])
            is_new[living[-1]] = False
            yield cell, living[-1]
        elif place == last:
            living.pop()
        else:  # The oldest cell takes its place, so that the newest cell stays last.
            living[place] = living[oldest]
            oldest += 1


def hunt_and_kill(grid: CarvingGrid) -> WallChanges:
    """Walk at random into new cells. When there is none, start again at the first new cell."""
    status = grid.status_table()
    # In this order, the first new cell has a carved neighbour, unless nothing is carved yet.
    for cell in grid.cells():
        if status[cell] == CARVED:
            continue
        if carved := [cell + step for step in grid.steps if status[cell + step] == CARVED]:
            yield carved[grid.random_below(len(carved))], cell
        status[cell] = CARVED
        while new := [cell + step for step in grid.steps if status[cell + step] == NEW]:
            yield cell, (cell := new[grid.random_below(len(new))])
            status[cell] = CARVED
