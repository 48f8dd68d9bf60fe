"""This checkout beside release 1.2.0, in one process. It needs the git history."""

import importlib.util
import subprocess
import sys
import tarfile
import tempfile
from functools import partial
from io import BytesIO
from pathlib import Path

import gridmaze
import maps
from recording import plain, searches
from routes import workloads
from scaling import write_files
from timing import import_seconds, peak_memory, race, repeated, report

RELEASE = "5c012ec"


def released(folder):
    root = Path(__file__).parents[2]
    archive = subprocess.check_output(["git", "archive", RELEASE, "src"], cwd=root)
    with tarfile.open(fileobj=BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    spec = importlib.util.spec_from_file_location(
        "gridmaze_1_2", folder / "src/gridmaze/__init__.py"
    )
    sys.modules["gridmaze_1_2"] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def solve(solver, maze, **options):
    for _move in solver(maze, **options):
        pass


def jobs(gm, folder, files):
    """Each row of that release's table, as work for one of the two."""
    tiles, thin = gm.generate(50, 50, seed=4).to_tiles(), gm.generate(60, 60, seed=1, braid=0.3)
    yield "wall_follow", partial(solve, gm.wall_follow, tiles), 200
    yield "wall_follow, max_moves", partial(solve, gm.wall_follow, tiles, max_moves=10**7), 200
    for name, solver in list(gm.SOLVERS.items())[1:]:
        options = {"seed": 1, "max_moves": 9999} if name == "random_mouse" else {}
        yield name, partial(solve, solver, thin, **options), 15
    tiny = gm.generate(3, 3, seed=1)
    yield "wall_follow, 3x3", lambda: [solve(gm.wall_follow, tiny) for _ in range(200)], 15
    yield "a_star, examine=False", partial(solve, gm.a_star, thin, examine=False), 15
    for program in plain, searches:
        work = partial(gm.record, gm.generate(100, 100, seed=4), program, max_moves=10_000)
        yield f"record, 10,000 moves of {program.__name__}", work, 15
    yield "record, 3x3", lambda: [gm.record(tiny, plain) for _ in range(50)], 15
    for name in gridmaze.CARVERS:
        yield f"generate {name}", partial(gm.generate, 100, 100, algorithm=name, seed=1), 15
    for path in sorted(files.iterdir()):
        yield f"load {path.name}", partial(gm.Maze.load, path), 7
    for name, rows in {
        "Kruskal": maps.maze(1001, "kruskal"),
        "25% obstacles": maps.scattered(1001, 0.25),
        "backtracker": maps.maze(1001),
        "braided": maps.maze(1001, braid=0.5),
    }.items():
        yield (
            f"one query, {name}",
            lambda rows=rows: list(gm.shortest_path(gm.Maze(rows), (1, 1), (999, 999))),
            7,
        )
    for name, rows, pairs, _ in workloads(folder):

        def many(rows=rows, pairs=pairs, diagonal=True):
            router = gm.Router(gm.Maze(rows), diagonal=diagonal)
            return [list(router.route(*pair)) for pair in pairs]

        yield f"200 diagonal, {name}", many, 3
        yield f"200 four-way, {name}", partial(many, diagonal=False), 3
        yield (
            f"a field, {name}",
            lambda rows=rows, pairs=pairs: gm.distances(gm.Maze(rows), pairs[-1][0]),
            7,
        )
    small = [maps.maze(17, seed=seed) for seed in range(200)]
    yield (
        "small mazes",
        lambda: [list(gm.shortest_path(gm.Maze(rows), (1, 1), (15, 15))) for rows in small],
        15,
    )
    room = gm.Maze([[0] * 5] * 5, costs=[[1 + r * c % 4 for c in range(5)] for r in range(5)])
    for options in {}, {"diagonal": True}, {"closest": True}, {"max_cost": 30}:
        route = partial(gm.shortest_path, room, **options)
        yield f"5x5 with costs, {options}", repeated(route, 20), 200
    yield "5x5 with costs, a field", repeated(partial(gm.distances, room), 20), 200
    for name, costs in maps.COSTS.items():
        maze = gm.Maze([[0] * 200] * 200, costs=costs(200))
        for ways, diagonal in ("four", False), ("eight", True):
            route = partial(gm.shortest_path, maze, diagonal=diagonal)
            yield f"{ways} ways, {name} costs", route, 5
            yield (
                "the same, ends close together",
                repeated(partial(route, (90, 90), (95, 97)), 20),
                7,
            )


def against_the_release(folder):
    with tempfile.TemporaryDirectory() as scratch:
        write_files(files := Path(scratch, "files"), 512)
        both = (jobs(gm, folder, files) for gm in (released(Path(scratch)), gridmaze))
        for (name, old, rounds), (_, new, _) in zip(*both, strict=True):
            times = race({"old": old, "new": new}, rounds=rounds)
            facts = [f"{times['new'] / times['old']:.2f}x the time of 1.2"]
            if name.startswith(("wall_follow", "one query")):
                facts.append(f"{peak_memory(new) / peak_memory(old):.2f}x the memory")
            report(name, *facts)
        sources = Path(scratch, "src"), Path(gridmaze.__file__).parents[1]
        seconds = partial(import_seconds, "gridmaze", Path(scratch, "bytecode"))
        samples = [[seconds(PYTHONPATH=str(source)) for source in sources] for _ in range(30)]
        old, new = map(min, zip(*samples, strict=True))
        report("import", f"{new / old:.2f}x the time of 1.2")
