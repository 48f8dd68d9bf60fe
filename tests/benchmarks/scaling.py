"""What ten times the cells costs."""

import pickle
import tempfile
from functools import partial
from itertools import product
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image

import maps
from gridmaze import CARVERS, SOLVERS, Maze, distances, generate, shortest_path
from timing import peak_memory, race, report

GENERATORS = [name for name in CARVERS if name != "aldous_broder"]


def growth(name, small, large, rounds=7, note=""):
    times = race({"small": small, "large": large}, rounds=rounds)
    memory = peak_memory(large) / peak_memory(small)
    ratios = f"{times['large'] / times['small']:.1f}x the time", f"{memory:.1f}x the memory"
    report(name, f"{times['small'] * 1000:.0f} ms{note}", *ratios)


def write_files(folder, side):
    """A maze of side x side cells in each family of formats."""
    tiles = Maze(maps.maze(side + 1, "binary_tree"))
    tiles = Maze([row[:side] for row in tiles.to_rows()[:side]])
    thin = generate(side, side, algorithm="binary_tree", seed=1)
    folder.mkdir()
    for name in "tiles.txt", "tiles.csv", "tiles.map", "tiles.png", "tiles.json":
        tiles.save(folder / name)
    (folder / "lists.py").write_text(str(tiles.to_rows()))
    thin.save(folder / "lines.txt")


def write_newer_files(folder, side):
    # An SVG takes far more time and memory for each cell, so its maze is smaller.
    exits = generate(side // 8, side // 8, algorithm="binary_tree", seed=1).to_exits()
    lines = [(0, 0, len(exits), 0), (0, 0, 0, len(exits))]
    for y, row in enumerate(exits):
        lines += [(x + 1, y, x + 1, y + 1) for x, sides in enumerate(row) if not sides & 2]
        lines += [(x, y + 1, x + 1, y + 1) for x, sides in enumerate(row) if not sides & 4]
    body = "\n".join('<line x1="{}" y1="{}" x2="{}" y2="{}"/>'.format(*line) for line in lines)
    (folder / "lines.svg").write_text(f'<svg><g stroke="black">{body}</g></svg>')
    groups = body.replace("<line", '<g class="cell"><line class="wall"').replace("/>", "/></g>")
    sheet = "".join(f"#maze .c{n} line {{stroke: red}}" for n in range(side))
    sheet += "#maze .cell > .wall {stroke: black}"
    (folder / "styled.svg").write_text(f'<svg id="maze"><style>{sheet}</style>{groups}</svg>')
    (folder / "a.costs").write_text(
        "\n".join(",".join(map(str, row)) for row in maps.terrain(side))
    )


def loading_pictures(folder):
    def draw(folder, side, wall):
        """A maze with a side of about 4 x `side` pixels. Its corridors are 12 pixels wide."""
        maze = generate(*[4 * side // (12 + wall)] * 2, algorithm="binary_tree", seed=1)
        pixels = 255 - 255 * np.asarray(maze.to_tiles(), "uint8")
        widths = np.resize([wall, 12], len(pixels))
        path = folder / f"{side}-{wall}.jpg"
        Image.fromarray(pixels.repeat(widths, 0).repeat(widths, 1)).convert("RGB").save(path)
        return path, maze.shape if wall < 12 else pixels.shape

    with tempfile.TemporaryDirectory() as scratch:
        for kind, wall in ("lines", 3), ("tiles", 12):
            files = [draw(Path(scratch), side, wall) for side in (200, 632)]
            for way, loads in {
                "": [partial(Maze.load, path) for path, _ in files],
                ", shape=": [partial(Maze.load, path, shape=shape) for path, shape in files],
                ", pixels": [partial(Maze.load, path, format="pixels") for path, _ in files],
            }.items():
                growth(f"10x pixels, JPEG of {kind}{way}", *loads, rounds=3, note=" at 800x800")


def loading(folder):
    loading_pictures(folder)
    with tempfile.TemporaryDirectory() as scratch:
        small, large = Path(scratch, "small"), Path(scratch, "large")
        for write in write_files, write_newer_files:
            write(small, 512)
            write(large, 1619)
        for path in sorted(small.iterdir()):
            kind = "costs" if path.suffix == ".costs" else None
            loads = (partial(Maze.load, each / path.name, format=kind) for each in (small, large))
            note = " at 64x64" if path.suffix == ".svg" else " at 512x512"
            growth(f"10x cells, load {path.name}", *loads, rounds=3, note=note)


def searching(folder):
    def solve(rows):
        return shortest_path(Maze(rows), (1, 1), (len(rows) - 2,) * 2)

    for name, make in {
        "Kruskal": partial(maps.maze, algorithm="kruskal"),
        "25% obstacles": partial(maps.scattered, share=0.25),
        "backtracker": maps.maze,
        "braided": partial(maps.maze, braid=0.5),
    }.items():
        growth(f"10x cells, route {name}", *(partial(solve, make(side)) for side in (513, 1621)))


def spreading(folder):
    for name, make in {
        "Kruskal": lambda side: Maze(maps.maze(side, "kruskal")),
        "thin walls": lambda side: generate(side, side, seed=1),
        "10% obstacles": lambda side: Maze(maps.scattered(side, 0.1)),
        "open": lambda side: Maze([[0] * side] * side),
        "terrain": lambda side: Maze([[0] * side] * side, costs=maps.terrain(side)),
    }.items():
        for diagonal in [False, True] if name == "terrain" else [False]:
            small, large = (
                partial(distances, make(side), (1, 1), diagonal=diagonal) for side in (317, 1003)
            )
            note = f", {peak_memory(large) / 1003**2:.1f} bytes a cell"
            growth(f"10x cells, field {name}{', diagonal' * diagonal}", small, large, 3, note)


def searching_with_options(folder):
    def linked(side, count):
        random, cells = Random(1), list(product(range(side), repeat=2))
        return {(cell, "north"): random.choice(cells) for cell in random.sample(cells, count)}

    def corner_to_corner(rows, links, **options):
        return shortest_path(
            Maze(rows, costs=options.pop("costs", None)).with_links(links), **options
        )

    def field(rows, links, **options):
        return distances(Maze(rows).with_links(links), **options)

    def jobs(side):
        rows, costs = [[0] * side] * side, maps.COSTS["smooth"](side)
        door = {((0, 0), "north"): (1, 1)}
        return {
            "route, smooth costs": partial(corner_to_corner, rows, None, costs=costs),
            "the same, diagonal": partial(corner_to_corner, rows, None, costs=costs, diagonal=True),
            "route with a link": partial(corner_to_corner, rows, door),
            "field with a link": partial(field, rows, door),
        }

    small, large = jobs(150), jobs(474)
    for name in small:
        growth(f"10x cells, {name}", small[name], large[name], rounds=3)
    rows = [[0] * 150] * 150
    for name, work in {
        "route": corner_to_corner,
        "field": field,
        "eight-way field": partial(field, diagonal=True),
        "regions": lambda rows, links: Maze(rows).with_links(links).regions(),
    }.items():
        few, many = (partial(work, rows, linked(150, count)) for count in (1000, 10_000))
        growth(f"10x links, {name}", few, many, rounds=3)


def making(folder):
    def make(algorithm, side):  # Several seeds, since a random walk's length varies much.
        for seed in range(3):
            generate(side, side, algorithm=algorithm, seed=seed)

    for name in GENERATORS:
        growth(f"10x cells, generate {name}", partial(make, name, 100), partial(make, name, 316))


def measuring(folder):
    def jobs(side):
        maze = generate(side, side, seed=1)
        fresh, exits = partial(pickle.loads, pickle.dumps(maze)), maze.to_exits()
        return {
            "generate": partial(generate, side, side, seed=1),
            "to_exits": lambda: fresh().to_exits(),
            "from_exits": partial(Maze.from_exits, exits),
            "dead_ends and junctions": lambda: [(m := fresh()).dead_ends(), m.junctions()],
            "open_cells": lambda: fresh().open_cells(),
            "regions": lambda: fresh().regions(),
            "with_far_ends": lambda: fresh().with_far_ends(border=True),
        }

    small, large = jobs(200), jobs(632)
    times = race(small, rounds=9)
    for name in list(small)[1:]:
        note = f", {times[name] / times['generate']:.2f} of generating"
        growth(f"10x cells, {name}", small[name], large[name], 5, note)


def solving(folder):
    mazes = {side: [generate(side, side, seed=seed) for seed in range(3)] for side in (100, 316)}
    for name, solver in SOLVERS.items():
        moves = {}

        def solve(side, solver=solver):
            return sum(len(solver(m, max_moves=3 * side**2).finish().moves) for m in mazes[side])

        times = race({side: partial(solve, side) for side in mazes}, moves.__setitem__, rounds=2)
        small, large = (times[side] / moves[side] for side in mazes)
        ratio = f"{large / small:.1f}x the time a move"
        report(f"10x cells, {name}", f"{small * 1e6:.1f} microseconds a move at 100x100", ratio)
