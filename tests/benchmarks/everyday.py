"""Fields, costs, small mazes, a stepped search and a game's frame. Every answer is checked."""

from functools import partial
from random import Random

import numpy as np
import pyastar2d
import tcod.path

import maps
import peers
from gridmaze import Maze, Walker, a_star, distances, generate, shortest_path
from routes import ask, contest, workloads
from timing import peak_memory, race, repeated, report, versus


def byte_array(rows):
    return np.frombuffer(b"".join(map(bytearray, rows)), np.uint8).reshape(len(rows), -1)


def tcod_field(cost, source):
    field = tcod.path.maxarray(cost.shape)
    field[source] = 0
    return tcod.path.dijkstra2d(field, cost, 1, None, out=field)


def agree(entrants, **options):
    answers = {}
    times = race(entrants, answers.__setitem__, **options)
    first, *others = answers.values()
    assert all(other == first for other in others)
    return times


def fields(folder):
    for name, rows, pairs, _ in workloads(folder):
        source, count = pairs[-1][0], 1 + 100_000 // len(rows) ** 2
        cells = Random(1).sample([tuple(cell) for cell in distances(Maze(rows), source)], 100)

        def ours(rows=rows, source=source, cells=cells):
            field = distances(Maze(rows), source)
            return [field[cell] for cell in cells]

        def theirs(rows=rows, source=source, cells=cells):
            field = tcod_field(peers.open_array(rows).view(np.int8), source)
            return [field[cell] for cell in cells]

        times = agree(
            {"gridmaze": repeated(ours, count), "tcod": repeated(theirs, count)}, rounds=7
        )
        memory = peak_memory(partial(distances, Maze(rows), source)) / len(rows) ** 2
        facts = f"{times['gridmaze'] * 1000 / count:.2g} ms", versus(times, ["tcod"])
        report(f"a field, {name}", *facts, f"{memory:.1f} bytes a cell")


def terrains(folder):
    for side in 200, 512:
        costs, rows, goal = maps.terrain(side), [[0] * side] * side, (side - 1, side - 1)

        def total(name, path, costs=costs, totals=set()):  # noqa: B006
            totals.add((len(costs), sum(costs[row][col] for row, col in path[1:])))
            assert sum(size == len(costs) for size, _ in totals) == 1

        entrants = {
            "gridmaze": lambda rows=rows, costs=costs: list(shortest_path(Maze(rows, costs=costs))),
            "pyastar2d": lambda costs=costs, goal=goal: pyastar2d.astar_path(
                byte_array(costs).astype(np.float32), (0, 0), goal
            ),
        }
        times = race(entrants, total, rounds=7)
        report(
            f"terrain, {side}x{side}",
            f"{times['gridmaze'] * 1000:.0f} ms",
            versus(times, ["pyastar2d"]),
        )


def small_mazes(folder):
    for side in 17, 33:
        grids, ends = [maps.maze(side, seed=seed) for seed in range(200)], ((1, 1), (side - 2,) * 2)
        lengths = []

        def check(name, paths, lengths=lengths):
            lengths.append([len(path) for path in paths])
            assert lengths[-1] == lengths[0]

        def theirs(adapter, grids=grids, ends=ends):
            return [ask(adapter, rows, False, [ends])[0] for rows in grids]

        entrants = {
            "gridmaze": lambda grids=grids, ends=ends: [
                list(shortest_path(Maze(rows), *ends)) for rows in grids
            ],
            "pyastar2d": partial(theirs, peers.with_pyastar2d),
            **{name: partial(theirs, adapter) for name, adapter in peers.PURE.items()},
        }
        times = race(entrants, check, rounds=7)
        facts = versus(times, ["pyastar2d"]), versus(times, peers.PURE)
        report(f"small, {side}x{side}", f"{times['gridmaze'] * 5000:.0f} microseconds", *facts)


def stepped_search(folder):
    found = {name: (rows, pairs[-30::6]) for name, rows, pairs, _ in workloads(folder)}
    name = "Berlin_0_256" if "Berlin_0_256" in found else next(iter(found))
    rows, pairs = found[name]

    def ours(start, goal):
        run = a_star(Maze(rows, start=start, goal=goal))
        for _move in run:
            pass
        return [run.path]

    peer = {"pathfinding A*": peers.PURE["pathfinding A*"]}
    each = [contest(partial(ours, *pair), peer, rows, False, [pair]) for pair in pairs]
    times = min(each, key=lambda times: times["pathfinding A*"] / times["gridmaze"])
    report(
        f"stepped a_star, {name}, worst of 5",
        f"{times['gridmaze'] * 1000:.0f} ms",
        versus(times, ["pathfinding A*"]),
    )


def game_frames(folder):
    rows = maps.cave(200)
    costs = [[min(cost, 3) for cost in row] for row in maps.terrain(200)]
    maze, cost = Maze(rows, costs=costs), (byte_array(costs) * peers.open_array(rows)).view(np.int8)
    players = [start for start, _ in maps.queries(rows, 40)]
    packs = [Random(1).choices(list(distances(maze, to=p, max_cost=35)), k=30) for p in players]

    def ours():
        for player, monsters in zip(players, packs, strict=True):
            field = distances(maze, to=player, max_cost=35)
            steps = [field.downhill(monster) for monster in monsters]
        return field, steps

    def check(name, result):
        if name == "gridmaze":
            whole, player = tcod_field(cost, players[-1]), players[-1]
            for monster, step in zip(packs[-1], result[1], strict=True):
                assert result[0][monster] == whole[monster] - maze.cost(monster) + maze.cost(player)
                assert not step or result[0][monster] == result[0][step] + maze.cost(step)

    times = race(
        {"gridmaze": ours, "tcod": lambda: [tcod_field(cost, p) for p in players]}, check, 7
    )
    report("a game's frame", f"{times['gridmaze'] * 25:.2f} ms", versus(times, ["tcod"]))

    large = maps.terrain(1000)
    for kind, query in {
        "field": lambda maze: distances(maze, (50, 50), max_cost=35),
        "route": lambda maze: shortest_path(maze, (50, 50), (55, 55), max_cost=35),
    }.items():
        mazes = {n: Maze([[0] * n] * n, costs=[row[:n] for row in large[:n]]) for n in (100, 1000)}
        times = agree({n: repeated(partial(query, mazes[n]), 50) for n in mazes}, rounds=7)
        report(
            f"max_cost, {kind}",
            f"{times[1000] / times[100]:.2f}x on 1000x1000 of its time on 100x100",
        )


def editing(folder):
    walker = Walker(generate(1000, 1000, algorithm="binary_tree", seed=1))
    cells = walker.maze._grid.cells

    def edit():
        for change in Maze.with_wall, Maze.without_wall:
            walker.maze = change(walker.maze, (500, 500), "east")

    def copy():
        for _ in range(2):
            bytes(bytearray(cells))

    times = race({"gridmaze": repeated(edit, 50), "a copy": repeated(copy, 50)}, rounds=7)
    report(
        "an edit, handed to a walker", f"{times['gridmaze'] * 10:.2f} ms", versus(times, ["a copy"])
    )
