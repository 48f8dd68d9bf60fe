"""Grade a folder of students' files, and save a replay of each failure.

Each file defines `solve(walker)`. It is loaded afresh for each maze, in a process of its own, so
its globals do not last from one maze to the next. This is not a sandbox: a student's code can
still read and write your files.
"""

import argparse
import multiprocessing
import os
import runpy
import sys
from contextlib import redirect_stdout
from pathlib import Path

from gridmaze import Explorer, generate, record

SEEDS = range(5)


def attempt(file, seed):
    """Run one file in one maze. Return "solved", or what went wrong."""
    # On an Explorer, `walker.maze` holds only the walls that were sensed.
    walker = Explorer.inside(generate(8, 8, seed=seed))
    sys.path.insert(0, str(file.parent))  # The student's file may import others from its folder.
    with open(os.devnull, "w", encoding="utf-8") as nowhere, redirect_stdout(nowhere):
        try:
            names = runpy.run_path(str(file))
        except (Exception, SystemExit) as error:
            return f"could not load the file: {type(error).__name__}: {error}"
        if not callable(names.get("solve")):
            return "the file has no function called solve"
        run = record(walker, names["solve"], max_moves=2000, errors="record")
    if run.solved or (isinstance(run.error, SystemExit) and walker.at_goal):
        return "solved"
    replay = f"{file.stem}_maze_{seed}.html"
    run.draw().save(replay)
    return f"{run.stop_reason or 'it ended, but not on a goal'}; see {replay}"


def attempt_in_new_process(file, seed, seconds):
    """A pool's process has no stdin, so `input()` raises an error. Leaving `with` ends it."""
    with multiprocessing.Pool(1) as pool:
        try:
            return pool.apply_async(attempt, (file, seed)).get(seconds)
        except multiprocessing.TimeoutError:
            return f"no result after {seconds:g} seconds"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seconds", type=float, default=10, help="the time limit for one maze")
    options = parser.parse_args()
    if not (files := sorted(options.folder.glob("*.py"))):
        parser.error(f"there is no .py file in {options.folder}")

    for file in files:
        results = {seed: attempt_in_new_process(file, seed, options.seconds) for seed in SEEDS}
        failures = {seed: result for seed, result in results.items() if result != "solved"}
        print(f"{file.stem}: {len(SEEDS) - len(failures)} of {len(SEEDS)} solved")
        for seed, result in failures.items():
            print(f"  maze {seed}: {result}")
