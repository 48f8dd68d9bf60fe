"""Algorithms that grow one tree outward."""

from itertools import compress
from math import floor

from .plot import CARVED, FRONTIER, NEW, Plot, Walls


def backtracker(plot: Plot) -> Walls:
    """Walk at random into new cells; when stuck, go back to the last cell that had a choice."""
    is_new, stride, random = list(plot.states()), plot.stride, plot.random
    # The steps on offer, by which of the four neighbours are new.
    offers = [
        [
            [[list(compress(plot.steps, (n, e, s, w))) for w in (0, 1)] for s in (0, 1)]
            for e in (0, 1)
        ]
        for n in (0, 1)
    ]
    cell = plot.any_cell()
    choices: list[int] = []
    while True:
        is_new[cell] = 0
        steps = offers[is_new[cell - stride]][is_new[cell + 1]][is_new[cell + stride]][
            is_new[cell - 1]
        ]
        if not steps:
            if not choices:
                return
            cell = choices.pop()
        elif len(steps) == 1:
            yield cell, (cell := cell + steps[0])
        else:
            choices.append(cell)
            yield cell, (cell := cell + steps[floor(random() * len(steps))])


def prim(plot: Plot) -> Walls:
    """Join a random cell of the frontier to a random carved neighbour."""
    state, stride, random = list(plot.states()), plot.stride, plot.random
    frontier = [plot.any_cell()]
    while frontier:
        pick = floor(random() * len(frontier))
        cell, frontier[pick] = frontier[pick], frontier[-1]
        frontier.pop()
        state[cell] = CARVED
        carved = []
        for other in cell - stride, cell + 1, cell + stride, cell - 1:
            if (found := state[other]) == CARVED:
                carved.append(other)
            elif found == NEW:
                state[other] = FRONTIER
                frontier.append(other)
        if carved:
            yield carved[floor(random() * len(carved)) if len(carved) > 1 else 0], cell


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
