"""`record` and a walker's history, beside a `Run` of the same moves."""

from contextlib import suppress
from functools import partial
from random import Random

from gridmaze import Explorer, Maze, Outcome, Run, Walker, generate, record
from timing import peak_memory, race, report


def plain(walker):
    while not walker.at_goal:
        if not walker.wall_right:
            walker.turn_right()
        while walker.wall_ahead:
            walker.turn_left()
        walker.forward()


def yielding(walker):
    while True:
        if not walker.wall_right:
            yield walker.turn_right()
        while walker.wall_ahead:
            yield walker.turn_left()
        yield walker.forward()


def with_history(maze):
    plain(walker := Walker(maze, history=True))
    return walker.history


def bumps(walker):
    while True:
        walker.forward()


def senses(walker):
    while not walker.at_goal:
        if not walker.wall_ahead:
            walker.forward()


def waits(walker):
    while walker.position != (0, 3):
        pass


def swallows(walker):
    while True:
        with suppress(Exception):
            walker.turn_left()


def recurses(walker):
    walker.turn_left()
    recurses(walker)


def edits(maze):
    walker, random = Walker(maze, history=True), Random(1)
    for _ in range(1000):
        walker.maze = walker.maze.with_wall((random.randrange(1, 499), random.randrange(500)))
        walker.turn_left()
    return walker


def recording(folder):
    for size, rounds in (4, 300), (100, 9):
        maze = generate(size, size, seed=4)
        moves = Run(maze, yielding).finish().moves

        def check(name, run, moves=moves):
            assert run.moves == moves

        entrants = {
            "Run": lambda maze=maze: Run(maze, yielding).finish(),
            "record": partial(record, maze, plain),
            "history": partial(with_history, maze),
        }
        times = race(entrants, check, rounds=rounds)
        ratios = (f"{name} {times['Run'] / times[name]:.2f}" for name in ("record", "history"))
        report(f"{len(moves):,} moves, speed over a Run's", *ratios)

    def is_stopped(name, run):
        assert run.outcome is Outcome.STOPPED

    for place in Walker, Explorer.inside:
        entrants = {
            program.__name__: lambda program=program, place=place: record(
                place(Maze(["S.#G"])), program, errors="record"
            )
            for program in (bumps, senses, waits, swallows, recurses)
        }
        times = race(entrants, is_stopped)
        report(f"endless loops, {place.__name__}", *(f"{n} {t:.2f} s" for n, t in times.items()))

    work = partial(edits, Maze([[0] * 500] * 500))
    seconds = race({"edits": work}, rounds=1)["edits"]
    report(
        "1,000 edits to 500x500", f"{seconds:.2f} s", f"{peak_memory(work) / 1e6:.2f} MB at peak"
    )
