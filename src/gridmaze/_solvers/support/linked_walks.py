"""What links add to the solvers that walk: a way back, and noticing when a solver is trapped."""

from collections import Counter

from ..._geometry import Cell, Heading
from ..._moves import Action, Outcome
from ..._routes.distances import distances
from ..._walker import Walker
from .launching import Walk, open_headings
from .link_rules import heading_finder


def depth_first_through_links(walker: Walker, order: list[Heading]) -> Walk:
    """As `depth_first_walk`. It asks the maze where each step leads, and which step leads back."""
    maze, heading_to = walker.maze, heading_finder(walker.maze)
    visited = {walker.position}
    way_back: list[Cell] = []
    while True:
        here = walker.position
        for heading in order:
            if (there := maze.neighbor(here, heading)) and there not in visited:
                yield from walker.moves_toward(heading)
                visited.add(there)
                way_back.append(here)
                break
        else:
            back = heading_to(here, way_back.pop()) if way_back else None
            if back is None:
                return Outcome.UNREACHABLE
            yield from walker.moves_toward(back, retracing=True)


def until_it_repeats(walker: Walker, moves: Walk) -> Walk:
    """Pass on a wall follower's moves, until it goes round in a circle or has no way out.

    It first looks for a wall, and then follows it. If it makes the same step three times, it has
    made that step twice while doing one of those two things, and so it will do so for ever.
    """
    if not open_headings(walker):
        return Outcome.UNREACHABLE
    times_made: Counter[tuple[Cell, Heading]] = Counter()
    for move in moves:
        yield move
        if move.action is Action.FORWARD:
            times_made[move.position, move.heading] += 1
            if times_made[move.position, move.heading] == 3 or not open_headings(walker):
                break
    return Outcome.LOOPED


def until_it_is_lost(walker: Walker, moves: Walk) -> Walk:
    """Pass on a random mouse's moves, until it cannot reach a goal or has moved too often.

    A one-way step can lead it to a cell from which no goal can be reached. One-way steps can also
    send it back so often that it would almost never arrive, so its moves are limited too.
    """
    hopeful_cells = set(distances(walker.maze, to=walker.maze.goals))
    if walker.position not in hopeful_cells:
        return Outcome.UNREACHABLE
    for count, move in enumerate(moves):
        yield move
        if move.position not in hopeful_cells or count > 20_000 + 40 * len(hopeful_cells) ** 2:
            break
    return Outcome.LOOPED
