"""Algorithms that grow one tree outward."""

from .plot import CARVED, FRONTIER, NEW, Plot, Walls


def backtracker(plot: Plot) -> Walls:
    """Walk at random into new cells; when stuck, go back to the last cell that had a choice."""
    is_new, stride, random = plot.states(), plot.stride, plot.random
    # The steps on offer, by which of the four neighbours are new.
    offers = [[step for d, step in enumerate(plot.steps) if new >> d & 1] for new in range(16)]
    cell, choices = plot.any_cell(), []
    while True:
        is_new[cell] = False
        steps = offers[
            is_new[cell - stride]
            + 2 * is_new[cell + 1]
            + 4 * is_new[cell + stride]
            + 8 * is_new[cell - 1]
        ]
        if len(steps) > 1:
            choices.append(cell)
            yield cell, (cell := cell + steps[int(random() * len(steps))])
        elif steps:
            yield cell, (cell := cell + steps[0])
        elif choices:
            cell = choices.pop()
        else:
            return


def prim(plot: Plot) -> Walls:
    """Join a random cell of the frontier to a random carved neighbour."""
    state, steps, random = plot.states(), plot.steps, plot.random
    frontier = [plot.any_cell()]
    while frontier:
        pick = int(random() * len(frontier))
        cell, frontier[pick] = frontier[pick], frontier[-1]
        frontier.pop()
        state[cell] = CARVED
        carved = []
        for step in steps:
            if (found := state[cell + step]) == NEW:
                state[cell + step] = FRONTIER
                frontier.append(cell + step)
            elif found == CARVED:
                carved.append(cell + step)
        if carved:
            yield carved[int(random() * len(carved)) if len(carved) > 1 else 0], cell


def growing_tree(plot: Plot) -> Walls:
    """Grow from the newest living cell half the time, and from a random one otherwise."""
    is_new = plot.states()
    living, oldest = [plot.any_cell()], 0
    is_new[living[0]] = False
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
    # Carving begins at the top left, so the first new cell always has a carved neighbour.
    cell = hunted = 0
    while True:
        state[cell] = CARVED
        if new := [cell + step for step in plot.steps if state[cell + step] == NEW]:
            yield cell, (cell := new[plot.below(len(new))])
        elif (hunted := state.find(NEW, hunted)) >= 0:
            carved = [hunted + step for step in plot.steps if state[hunted + step] == CARVED]
            yield carved[plot.below(len(carved))], (cell := hunted)
        else:
            return
