"""Grade students' plain functions in mazes that they cannot read, and save a replay of each.

`record` stops a program that moves for ever, or that only reads its sensors. A loop that never
uses the walker cannot be stopped. To guard against that, grade in a process with a time limit.
"""

from collections import Counter
from functools import partial

from gridmaze import Explorer, compare, generate, record


def careful(walker):
    while not walker.at_goal:
        if not walker.wall_left:
            walker.turn_left()
        while walker.wall_ahead:
            walker.turn_right()
        walker.forward()


def overshoots(walker):
    careful(walker)
    while walker.wall_ahead:
        walker.turn_right()
    walker.forward()  # This is one step too many.


def stuck(walker):
    while not walker.at_goal:
        if not walker.wall_ahead:  # It never turns.
            walker.forward()


def raises(walker):
    turns = [walker.turn_right, walker.turn_left]
    while not walker.at_goal:
        while walker.wall_ahead:
            turns.pop()()  # The list soon runs out.
        walker.forward()


def teleports(walker):
    walker.position = min(walker.maze.goals)


def attempt(program, maze):
    """On an Explorer, `walker.maze` holds only the walls that were sensed."""
    return record(Explorer.inside(maze), program, max_moves=2000, errors="record")


programs = [careful, overshoots, stuck, raises, teleports]
entries = {program.__name__: partial(attempt, program) for program in programs}
tables = [compare(generate(8, 8, seed=seed), entries) for seed in range(5)]

print(tables[0])
solved = Counter(name for table in tables for name, run in table.items() if run.solved)
for name, run in tables[0].items():
    run.draw().save(f"{name}.html")
    print(f"{name}: {solved[name]} of {len(tables)} solved")
