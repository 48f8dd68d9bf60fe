"""`trace` beside a bare tracer, PySnooper and snoop; how it grows; and its player."""

import shutil
import sys
from collections import deque
from contextlib import suppress
from functools import partial
from heapq import heappop, heappush
from io import StringIO

import numpy as np

from gridmaze import MazeError, carve, generate, trace
from timing import peak_memory, race, report

WAYS = (0, 1), (1, 0), (0, -1), (-1, 0)


def rows_of(size):
    return generate(size, size, seed=1, braid=0.3).to_tiles().to_rows()


def breadth_first(maze):
    rows, cols = len(maze), len(maze[0])
    queue, parent = deque([(1, 1)]), {(1, 1): None}
    while queue:
        r, c = queue.popleft()
        for dr, dc in WAYS:
            nr, nc = r + dr, c + dc
            if 0 <= nr < rows and 0 <= nc < cols and maze[nr][nc] == 0 and (nr, nc) not in parent:
                parent[nr, nc] = r, c
                queue.append((nr, nc))
    return parent


def with_a_set_and_a_list(maze):
    todo, seen = [(1, 1)], {(1, 1)}
    while todo:
        r, c = todo.pop(0)
        for dr, dc in WAYS:
            if not maze[r + dr][c + dc] and (r + dr, c + dc) not in seen:
                seen.add((r + dr, c + dc))
                todo.append((r + dr, c + dc))


def with_a_heap(maze, dist=None):
    dist = [[-1] * len(maze) for _ in maze] if dist is None else dist
    heap = [(0, 1, 1)]
    while heap:
        steps, r, c = heappop(heap)
        if dist[r][c] < 0 and not maze[r][c]:
            dist[r][c] = steps
            for dr, dc in WAYS:
                heappush(heap, (steps + 1, r + dr, c + dc))


def with_an_array(maze):
    with_a_heap(maze, np.full((len(maze), len(maze)), -1))


def forgets_what_it_has_seen(maze):
    queue = deque([(1, 1)])
    while queue:
        r, c = queue.popleft()
        for dr, dc in WAYS:
            if not maze[r + dr][c + dc]:
                queue.append((r + dr, c + dc))


def traced(search, maze):
    with suppress(MazeError), trace(maze) as replay:
        search(maze)
    return replay


def under_a_bare_tracer(maze):
    def bare(frame, event, argument):
        dict(frame.f_locals)
        return bare

    sys.settrace(bare)
    breadth_first(maze)
    sys.settrace(None)


def page_of(search, maze):
    return traced(search, maze).draw().to_html()


def tracing(folder):
    import pysnooper
    import snoop

    for size in 10, 70:
        maze = rows_of(size)
        entrants = {"bare": partial(under_a_bare_tracer, maze)}
        entrants["trace"] = partial(traced, breadth_first, maze)
        entrants["page"] = partial(page_of, breadth_first, maze)
        times = race(entrants, rounds=5)
        report(
            f"trace, {entrants['trace']().lines:,} lines",
            f"{times['trace'] * 1000:,.0f} ms",
            f"{times['trace'] / times['bare']:.1f}x the bare tracer",
            f"its player {(times['page'] - times['trace']) / times['bare']:.1f}x",
            f"{len(entrants['page']()) / 1e6:.2f} MB",
        )
    maze = rows_of(20)
    entrants = {
        "trace": partial(traced, breadth_first, maze),
        "PySnooper": lambda: pysnooper.snoop(StringIO())(breadth_first)(maze),
        "snoop": lambda: snoop.Config(out=StringIO()).snoop(breadth_first)(maze),
    }
    times = race(entrants, rounds=5)
    ratios = (f"{times[name] / times['trace']:.0f}x faster than {name}" for name in list(times)[1:])
    report(f"trace, {entrants['trace']().lines:,} lines", *ratios)
    seconds = race({"page": partial(page_of, forgets_what_it_has_seen, maze)}, rounds=1)["page"]
    report("an endless search, and its page", f"{seconds:.1f} s")


def growth(folder):
    """In an open room the frontier is long, and grows with the room."""
    rooms = [
        [[int(not (0 < r < side - 1 > c > 0)) for c in range(side)] for r in range(side)]
        for side in (22, 65)
    ]
    for search in with_a_set_and_a_list, with_a_heap, with_an_array:
        for name, work in ("trace", traced), ("page", page_of):
            small, large = (partial(work, search, room) for room in rooms)
            times = race({"small": small, "large": large})
            report(
                f"{search.__name__}, {name}",
                f"ten times the cells: {times['large'] / times['small']:.1f}x the time",
                f"{peak_memory(large) / peak_memory(small):.1f}x the memory",
            )


STEPS = """(player, key) => {
  const began = performance.now();
  for (let n = 0; n < 200; n++) player.querySelector(`[aria-label="Step ${key}"]`).click();
  return (performance.now() - began) / 200;
}"""


def player(folder):
    from playwright.sync_api import sync_playwright

    carvings = {
        name: carve(300, 300, algorithm=name, seed=1).finish() for name in ("wilson", "kruskal")
    }
    times = race({name: lambda each=each: each.draw().to_html() for name, each in carvings.items()})
    report("Kruskal's page, 300x300", f"{times['kruskal'] / times['wilson']:.1f}x Wilson's time")
    with sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_content(page_of(breadth_first, rows_of(70)))
        shown = page.locator(".gridmaze-player[data-move]")
        back, forward = (shown.evaluate(STEPS, key) for key in ("back", "forward"))
    report("a step in 169,000 frames", f"back {back:.1f} ms", f"forward {forward:.1f} ms")
