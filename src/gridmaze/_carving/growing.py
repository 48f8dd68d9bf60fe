"""Algorithms that grow one tree outward."""

from .plot import CARVED, FRONTIER, NEW, Plot, Walls, Working


def backtracker(plot: Plot) -> Walls:
    """Walk at random into new cells; when stuck, go back to the last cell beside one."""
    state, path = plot.states(), [plot.any_cell()]
    plot.working = Working(walk=lambda: path)
    while path:
        state[cell := path[-1]] = CARVED
        if new := [cell + step for step in plot.steps if state[cell + step] == NEW]:
            path.append(plot.pick(new))
            yield cell, path[-1]
        else:
            path.pop()


def prim(plot: Plot) -> Walls:
    """Join a random cell of the frontier to a random carved neighbour."""
    state, frontier = plot.states(), [plot.any_cell()]
    plot.working = Working(frontier=lambda: frontier)
    while frontier:
        place = plot.below(len(frontier))
        cell, frontier[place] = frontier[place], frontier[-1]
        frontier.pop()
        state[cell] = CARVED
        around = [cell + step for step in plot.steps]
        for other in around:
            if state[other] == NEW:
                state[other] = FRONTIER
                frontier.append(other)
        if carved := [other for other in around if state[other] == CARVED]:
            yield plot.pick(carved), cell


def growing_tree(plot: Plot) -> Walls:
    """Grow from the newest living cell half the time, and from a random one otherwise."""
    is_new = plot.states()
    living, oldest = [plot.any_cell()], 0
    is_new[living[0]] = False
    plot.working = Working(frontier=lambda: living[oldest:])
    while oldest < len(living):
        last = len(living) - 1
        pick = last if plot.random() < 0.5 else oldest + plot.below(len(living) - oldest)
        cell = living[pick]
        if new := [cell + step for step in plot.steps if is_new[cell + step]]:
            living.append(new[plot.below(len(new))])
            is_new[living[-1]] = False
            yield cell, living[-1]
        elif pick == last:
            living.pop()
        else:  # The oldest fills the gap, so that the newest stay on top.
            living[pick] = living[oldest]
            oldest += 1


def hunt_and_kill(plot: Plot) -> Walls:
    """Walk at random into new cells; when stuck, hunt for the first new cell beside the maze."""
    state = plot.states()
    # The hunt goes in an order in which the first new cell always has a carved neighbour.
    for cell in plot.cells():
        if state[cell] == CARVED:
            continue
        if carved := [cell + step for step in plot.steps if state[cell + step] == CARVED]:
            yield carved[plot.below(len(carved))], cell
        state[cell] = CARVED
        while new := [cell + step for step in plot.steps if state[cell + step] == NEW]:
            yield cell, (cell := new[plot.below(len(new))])
            state[cell] = CARVED
