"""`record` and a walker's history beside a `Run` of the same moves, and `watch` beside those."""

from contextlib import suppress
from functools import partial
from random import Random

from gridmaze import Explorer, Maze, Outcome, Run, Walker, generate, record, watch
from timing import peak_memory, race, report


def plain(walker):
    while not walker.at_goal:
        if not walker.wall_right:
            walker.turn_right()
        while walker.wall_ahead:
            walker.turn_left()
        walker.forward()


def searches(walker, seen=None, depth=0):
    """A recursion through a helper, which has more calls and variables to keep."""
    seen, here = seen or set(), walker.position
    seen.add(here)
    for _ in range(4):
        if depth < 300 and not walker.wall_ahead and here.step(walker.heading) not in seen:
            walker.forward()
            searches(walker, seen, depth + 1)
            step_back(walker)
        walker.turn_right()
    while not depth:
        searches(walker, set(), 1)


def step_back(walker):
    for move in [walker.turn_left] * 2 + [walker.forward] + [walker.turn_left] * 2:
        move()


def floods(rows, moves):
    """A program on lists that makes so many moves. It marks each cell that it has read."""
    height, width = len(rows), len(rows[0])
    for number in range(moves // 2):
        row, col = number // width % height, number % width
        rows[row][col] = rows[row][col] + 2
    return rows


def reads_its_log(moves):
    rows = watch([[0] * 30 for _ in range(30)])
    while len(rows.log) < moves:
        rows[0][0] += 1


def shuffles(height):
    Random(1).shuffle(watch([[row, 0] for row in range(height)], max_moves=None))


def watching(folder):
    maze, rows = generate(30, 30, seed=4), [[0] * 30 for _ in range(30)]
    times = {}
    for moves in 100, 10_000, 100_000:
        entrants = {
            "watch": lambda moves=moves: floods(watch(rows), moves),
            "record": partial(record, maze, partial(turns, moves=moves)),
        }
        assert len(entrants["watch"]().log) == len(entrants["record"]().moves) == moves
        times[moves] = found = race(entrants, rounds=7)
        each, ratio = found["watch"] / moves * 1e6, found["record"] / found["watch"]
        report(f"watch, {moves:,} moves", f"{each:.1f} us a move", f"{ratio:.2f} of record's speed")
    memory = [peak_memory(partial(floods, watch(rows), moves)) for moves in (10_000, 100_000)]
    report(
        "watch, ten times the moves",
        f"{times[100_000]['watch'] / times[10_000]['watch']:.1f}x the time",
        f"{memory[1] / memory[0]:.1f}x the memory, {memory[1] / 100_000:.0f} bytes a move",
    )
    for work in reads_its_log, shuffles:
        times = race({size: partial(work, size) for size in (1000, 10_000)})
        report(f"watch, {work.__name__}", f"ten times as much: {times[10_000] / times[1000]:.1f}x")
    for side in 30, 300:
        large = floods(watch([[0] * side for _ in range(side)]), 100_000)
        seconds = race({"page": large.draw().to_html}, rounds=1)["page"]
        size = len(large.draw().to_html()) / 1e6
        report(f"its player, on {side}x{side}", f"{seconds:.1f} s", f"{size:.2f} MB")


def turns(walker, moves):
    for _ in range(moves):
        walker.turn_left()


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
