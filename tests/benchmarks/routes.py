"""Shortest routes against the peers. Every answer is checked."""

from functools import partial
from itertools import pairwise
from math import dist

import maps
import peers
from gridmaze import Maze, Router, load_scenarios, shortest_path
from timing import peak_memory, race, report, versus


def length(rows, path, start, goal, diagonal):
    """The length of a path, once it is shown to be legal."""
    assert (path[0], path[-1]) == (start, goal)
    for (r0, c0), (r1, c1) in pairwise(path):
        assert dist((r0, c0), (r1, c1)) <= (1.5 if diagonal else 1)
        assert not (rows[r1][c1] or rows[r0][c1] or rows[r1][c0])
    return sum(dist(*step) for step in pairwise(path))


def ask(adapter, rows, diagonal, pairs):
    query = adapter(rows, diagonal)
    return [query(start, goal) for start, goal in pairs]


def contest(ours, adapters, rows, diagonal, pairs, published=None, spare=()):
    lengths = published or []

    def check(name, paths):
        found = [
            length(rows, peers.as_cells(name, path), *pair, diagonal)
            for path, pair in zip(paths, pairs, strict=True)
        ]
        lengths[:] = lengths or found
        assert all(abs(a - b) < 0.006 for a, b in zip(found, lengths, strict=True)), name

    theirs = {name: partial(ask, each, rows, diagonal, pairs) for name, each in adapters.items()}
    return race({"gridmaze": ours} | theirs, check, spare=spare)


def one_query(folder):
    compiled = peers.COMPILED | peers.COMPILED_STRAIGHT
    grids = {
        "Kruskal": maps.maze(1001, "kruskal"),
        "25% obstacles": maps.scattered(1001, 0.25),
        "backtracker": maps.maze(1001),
        "braided": maps.maze(1001, braid=0.5),
    }
    start, goal = (1, 1), (999, 999)
    for name, rows in grids.items():

        def route(rows=rows):
            return shortest_path(Maze(rows), start, goal)

        times = contest(
            lambda: [list(route())],
            peers.PURE | compiled,
            rows,
            False,
            [(start, goal)],
            spare=peers.PURE,
        )
        report(
            f"one query, {name}",
            f"{times['gridmaze'] * 1000:.0f} ms",
            versus(times, peers.PURE),
            versus(times, compiled),
            f"{peak_memory(route) / 1001**2:.1f} bytes a cell at peak",
            f"{peak_memory(lambda: list(route())) / 1001**2:.1f} with the list of cells",
        )


def workloads(folder):
    if folder is None:
        for name, rows in {
            "maze": maps.maze(513),
            "wide maze": maps.widened(maps.maze(31), 32),
            "rooms": maps.rooms(64, 7),
            "10% obstacles": maps.scattered(512, 0.1),
        }.items():
            yield name, rows, maps.queries(rows, 200), None
        return
    for path in sorted(folder.glob("*.map")):
        for scen in sorted(folder.glob(f"{path.stem}*.scen"))[:1]:
            scenarios = load_scenarios(scen)
            chosen = [scenarios[number * len(scenarios) // 200] for number in range(200)]
            pairs = [(tuple(each.start), tuple(each.goal)) for each in chosen]
            yield path.stem, Maze.load(path).to_rows(), pairs, [each.length for each in chosen]


def contenders(adapters, rows, diagonal, pairs):
    """The peers within twice of the fastest on a sample of the queries, set-up aside."""
    sample = pairs[7::20]

    def answer(query):
        return [query(*pair) for pair in sample]

    heat = {name: partial(answer, each(rows, diagonal)) for name, each in adapters.items()}
    times = race(heat, rounds=1)
    return {name: adapters[name] for name in times if times[name] <= 2 * min(times.values())}


def four_way_queries(folder):
    more = {"rooms 32 wide": maps.rooms(16, 31), "halls": maps.halls(300), "cave": maps.cave(200)}
    extra = [(name, rows, maps.queries(rows, 200), None) for name, rows in more.items()]
    for name, rows, pairs, _ in [*workloads(folder), *extra]:

        def ours(rows=rows, pairs=pairs):
            router = Router(Maze(rows))
            return [list(router.route(start, goal)) for start, goal in pairs]

        compiled = contenders(peers.COMPILED | peers.COMPILED_STRAIGHT, rows, False, pairs)
        times = contest(ours, compiled, rows, False, pairs, spare=compiled)
        report(
            f"200 four-way, {name}", f"{times['gridmaze'] * 1000:,.0f} ms", versus(times, compiled)
        )


def many_queries(folder):
    for name, rows, pairs, published in workloads(folder):

        def ours(rows=rows, pairs=pairs):
            router = Router(Maze(rows), diagonal=True)
            return [list(router.route(start, goal)) for start, goal in pairs]

        diagonal = peers.has_diagonals(rows)
        compiled = peers.COMPILED | ({} if diagonal else peers.COMPILED_STRAIGHT)
        compiled = contenders(compiled, rows, diagonal, pairs)
        times = contest(ours, compiled, rows, diagonal, pairs, published, spare=compiled)
        report(
            f"200 queries, {name}", f"{times['gridmaze'] * 1000:,.0f} ms", versus(times, compiled)
        )
