"""What an eight-way game does most, and links. Every answer is checked."""

from functools import partial
from itertools import pairwise
from math import dist, isclose
from random import Random

import networkx as nx
import numpy as np
import tcod.path
from w9_pathfinding import envs, pf

import maps
import peers
from gridmaze import Maze, Router, distances, shortest_path
from timing import race, repeated, report, versus

W9_RULES = {
    False: envs.DiagonalMovement.never,
    True: envs.DiagonalMovement.only_when_no_obstacle,
    "cut": envs.DiagonalMovement.if_at_most_one_obstacle,
    "squeeze": envs.DiagonalMovement.always,
}


def w9_routes(costs, diagonal, pairs):
    """Work for w9's A*, whose map is already made. A cost of -1 is a wall."""
    grid = envs.Grid(
        costs, diagonal_movement=W9_RULES[diagonal], diagonal_movement_cost_multiplier=peers.SQRT2
    )
    finder = pf.AStar(grid)
    return lambda: [finder.find_path(start[::-1], goal[::-1]) for start, goal in pairs]


def race_with_w9(name, maze, diagonal, pairs, ours):
    """Both sides' routes must be legal, and must cost the same."""
    rows, cols = map(range, maze.shape)
    costs = [[maze.cost((r, c)) if maze.is_open((r, c)) else -1.0 for c in cols] for r in rows]
    totals = []

    def check(entrant, paths):
        totals.append([])
        for path, pair in zip(paths, pairs, strict=True):
            steps = list(pairwise(cells := peers.as_cells(entrant, path)))
            assert (cells[0], cells[-1]) == pair
            assert all(b in maze.neighbors(a, diagonal=diagonal) for a, b in steps)
            totals[-1].append(sum(dist(a, b) * maze.cost(b) for a, b in steps))
        assert all(map(isclose, totals[0], totals[-1])), entrant

    times = race({"gridmaze": ours, "w9 A*": w9_routes(costs, diagonal, pairs)}, check, rounds=7)
    report(name, f"{times['gridmaze'] * 1000:.0f} ms", versus(times, ["w9 A*"]))


def routes_with_costs(folder):
    for name, diagonal in ("patches", True), ("smooth", True), ("random", True), ("smooth", False):
        maze = Maze([[0] * 200] * 200, costs=maps.COSTS[name](200))

        def ours(maze=maze, diagonal=diagonal):
            return [list(shortest_path(maze, diagonal=diagonal))]

        title = f"{'eight' if diagonal else 'four'} ways, {name} costs"
        race_with_w9(title, maze, diagonal, [((0, 0), (199, 199))], ours)


def corner_rules(folder):
    rows = maps.cave(200)
    maze, pairs = Maze(rows), maps.queries(rows, 50)
    for diagonal in True, "cut", "squeeze":

        def ours(diagonal=diagonal):
            router = Router(maze, diagonal=diagonal)
            return [list(router.route(*pair)) for pair in pairs]

        race_with_w9(f"50 queries in a cave, {diagonal}", maze, diagonal, pairs, ours)


def eight_way_field(folder):
    """tcod cannot forbid passing between two solid cells, so its rule is "squeeze"."""
    rows = maps.cave(200)
    maze, cost, (source, _) = (
        Maze(rows),
        peers.open_array(rows).view(np.int8),
        maps.queries(rows, 1)[0],
    )

    def theirs():
        field = tcod.path.maxarray(cost.shape)
        field[source] = 0
        return tcod.path.dijkstra2d(field, cost, 5741, 8119, out=field)  # About 1 to sqrt(2).

    ours = partial(distances, maze, source, diagonal="squeeze")
    expected = np.where((found := theirs()) < np.iinfo(found.dtype).max, found / 5741, np.inf)
    assert np.allclose(ours().to_rows(), expected)
    times = race({"gridmaze": ours, "tcod": theirs}, rounds=9)
    report(
        "an eight-way field in a cave",
        f"{times['gridmaze'] * 1000:.0f} ms",
        versus(times, ["tcod"]),
    )


def linked_graph(rows, links):
    steps = {"north": (-1, 0), "east": (0, 1), "south": (1, 0), "west": (0, -1)}.items()
    cells = {(r, c) for r, row in enumerate(rows) for c, wall in enumerate(row) if not wall}
    return nx.DiGraph(
        (cell, target)
        for cell in cells
        for side, (down, across) in steps
        if (target := links.get((cell, side), (cell[0] + down, cell[1] + across))) in cells
    )


def linked_floors(folder):
    rows, links, cells = maps.floors()
    pairs, graph = [Random(seed).sample(cells, 2) for seed in range(20)], linked_graph(rows, links)

    def ours():
        router = Router(Maze(rows).with_links(links))
        return [list(router.route(*pair)) for pair in pairs]

    def theirs():
        graph = linked_graph(rows, links)
        return [nx.shortest_path(graph, *pair) for pair in pairs]

    def check(name, paths):
        for path, pair in zip(paths, pairs, strict=True):
            assert nx.is_path(graph, path) and [path[0], path[-1]] == pair
            assert len(path) - 1 == nx.shortest_path_length(graph, *pair)

    times = race({"gridmaze": ours, "networkx": theirs}, check, rounds=7)
    facts = f"{times['gridmaze'] * 1000:.0f} ms", versus(times, ["networkx"])
    report(f"20 queries, {len(links)} links", *facts)


def extremes(folder):
    """Each of these should take about as long as the ordinary query beside it."""
    maze, large = Maze([[0] * 200] * 200), Maze([[0] * 1500] * 1500)
    random = Random(1)
    sources = [(random.randrange(1500), random.randrange(1500)) for _ in range(101)]

    def route(cells, cost):
        costly = maze.with_costs(dict.fromkeys(cells, cost))
        assert shortest_path(costly).steps == 398
        return partial(shortest_path, costly)

    row, goal = [(100, col) for col in range(200)], [(199, 199)]
    for name, (ours, other, ordinary) in {
        "a row that costs 1e18": (route(row, 1e18), "a row that costs 9", route(row, 9)),
        "a goal that costs 2**63": (route(goal, 2**63), "a goal that costs 9", route(goal, 9)),
        "101 sources with max_cost": (
            lambda: len(distances(large, sources, max_cost=3)),
            "100 sources",
            lambda: len(distances(large, sources[:100], max_cost=3)),
        ),
    }.items():
        times = race({"gridmaze": ours, other: ordinary}, rounds=7)
        report(name, f"{times['gridmaze'] * 1000:.0f} ms", versus(times, [other]))


def closest_cell(folder):
    maze = Maze([[0] * 1000] * 1000).with_wall((500, 520))
    entrants = {
        "gridmaze": partial(shortest_path, maze, (500, 500), (500, 520), closest=True),
        "a route to its neighbour": partial(shortest_path, maze, (500, 500), (500, 519)),
    }
    assert len({work() for work in entrants.values()}) == 1
    times = race({name: repeated(work, 20) for name, work in entrants.items()}, rounds=7)
    facts = f"{times['gridmaze'] * 50:.2f} ms", versus(times, ["a route to its neighbour"])
    report("closest, to a solid goal", *facts)
