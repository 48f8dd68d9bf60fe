"""Grade students' solvers in mazes that they cannot read. One raises, and one never ends.

`max_moves` stops a solver that keeps moving. Code that loops without a move needs a process of its
own, with a time limit.
"""

from collections import Counter

from gridmaze import Explorer, Run, compare, generate


def careful(walker):
    while True:
        if not walker.wall_left:
            yield walker.turn_left()
        while walker.wall_ahead:
            yield walker.turn_right()
        yield walker.forward()


def hasty(walker):
    turns = [walker.turn_right, walker.turn_left]
    while True:
        yield turns.pop()() if walker.wall_ahead else walker.forward()


def dizzy(walker):
    while True:
        yield walker.turn_left()


def blindfolded(algorithm):
    """On an Explorer, `walker.maze` holds only the walls that were sensed."""
    return lambda maze: Run(Explorer.inside(maze), algorithm)


entries = {each.__name__: blindfolded(each) for each in (careful, hasty, dizzy)}
solved = Counter()
for seed in range(5):
    table = compare(generate(8, 8, seed=seed), entries, max_moves=2000, errors="record")
    solved.update({name: int(run.solved) for name, run in table.items()})
    if seed == 0:
        print(table)
for name, count in solved.items():
    print(f"{name}: {count} of 5 solved")
