"""Recording, watching and stepping beside the last release. Each side runs in its own process."""

import json
import os
import subprocess
import sys
import tarfile
import tempfile
from contextlib import suppress
from functools import partial
from io import BytesIO
from pathlib import Path

from gridmaze import SOLVERS, MazeError, generate, record, watch
from recording import floods, plain, searches, turns
from timing import race, report

LAST_RELEASE = "bf0b3f2"
MOVES = 100_000


def breadth_first(rows):
    queue, seen = [(1, 1)], {(1, 1)}
    with suppress(MazeError):
        for r, c in queue:
            for nr, nc in (r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c):
                if rows[nr][nc] == 0 and (nr, nc) not in seen:
                    seen.add((nr, nc))
                    queue.append((nr, nc))


def marks(rows, r=1, c=1):
    if not rows[r][c]:
        rows[r][c] = 2
        for nr, nc in (r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c):
            marks(rows, nr, nc)
        rows[r][c] = 0


def marks_again_and_again(rows):
    with suppress(MazeError):
        while True:
            marks(rows)


def own_times():
    maze, large = generate(30, 30, seed=4), generate(200, 200, seed=4)
    small, tiles = (generate(n, n, seed=1).to_tiles().to_rows() for n in (12, 115))
    limited = partial(watch, max_moves=MOVES)
    entrants = {
        "record, turns": partial(record, maze, partial(turns, moves=MOVES)),
        "record, wall follower": partial(record, large, plain, max_moves=MOVES),
        "record, recursion": partial(record, maze, searches, max_moves=MOVES),
        "watch, sweep": lambda: floods(limited([[0] * 30 for _ in range(30)]), MOVES),
        "watch, breadth first": lambda: breadth_first(limited(tiles)),
        "watch, recursion": lambda: marks_again_and_again(limited(small)),
    }
    for name in "wall_follow", "depth_first", "tremaux", "flood_fill", "a_star":
        entrants[name] = lambda name=name: SOLVERS[name](large).finish()
    return race(entrants, rounds=1)


def beside_the_last_release(folder):
    command = ["git", "-C", Path(__file__).parents[2], "archive", LAST_RELEASE, "src"]
    with tempfile.TemporaryDirectory() as old:
        with tarfile.open(fileobj=BytesIO(subprocess.check_output(command))) as archive:
            archive.extractall(old, filter="data")
        sides = os.environ | {"PYTHONPATH": os.path.join(old, "src")}, os.environ
        runs = [
            json.loads(subprocess.check_output([sys.executable, __file__], env=side))
            for side in sides * 5
        ]
    for name in runs[0]:
        before, now = (min(run[name] for run in runs[side::2]) for side in (0, 1))
        report(name, f"{now * 1000:,.0f} ms", f"{now / before:.2f}x the last release")


if __name__ == "__main__":
    print(json.dumps(own_times()))
