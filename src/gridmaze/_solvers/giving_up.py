"""Where links can trap a solver, these notice it. They are no part of the solvers' own rules."""

from collections import Counter, deque

from .._geometry import Cell, Heading
from .._maze import Maze
from .._moves import Action, Outcome
from .._steps import steps_of
from .._walker import Walker
from .common import Walk, open_ways


def until_it_repeats(walker: Walker, moves: Walk) -> Walk:
    """Pass on a wall follower's moves, until it goes round in a circle or has no way out.

    It first looks for a wall, and then follows it. If it makes the same step three times, it has
    made that step twice while doing one of those two things, and so it will do so for ever.
    """
    times_made: Counter[tuple[Cell, Heading]] = Counter()
    while True:
        try:
            move = next(moves)
        except StopIteration as stop:
            outcome: Outcome = stop.value
            return outcome
        yield move
        if move.action is Action.FORWARD:
            times_made[move.position, move.heading] += 1
            if times_made[move.position, move.heading] == 3 or not open_ways(walker):
                return Outcome.LOOPED


def until_it_is_lost(walker: Walker, moves: Walk) -> Walk:
    """Pass on a random mouse's moves, for as long as it has a fair chance to reach a goal.

    A one-way step can lead it to a cell from which no goal can be reached. One-way steps can also
    send it back so often that it would need millions of years, so its moves are limited too.
    """
    hopeful_cells = _cells_that_lead_to_a_goal(walker.maze)
    if walker.position not in hopeful_cells:
        return Outcome.UNREACHABLE
    for count, move in enumerate(moves):
        yield move
        if move.position not in hopeful_cells or count > 20_000 + 40 * len(hopeful_cells) ** 2:
            break
    return Outcome.LOOPED


def _cells_that_lead_to_a_goal(maze: Maze) -> set[Cell]:
    steps, found, frontier = steps_of(maze._grid), set(maze.goals), deque(maze.goals)
    while frontier:
        for cell, _ in steps.neighbors_leading_to(frontier.popleft()):
            if cell not in found:
                found.add(cell)
                frontier.append(cell)
    return found
