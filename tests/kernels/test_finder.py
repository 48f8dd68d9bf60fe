"""The table of kernels in docs/architecture.md, with a query for each row."""

import sys
from pathlib import Path
from random import Random

import pytest

from gridmaze import Maze, Router, distances, generate, shortest_path

# The functions with which the kernels begin a search.
SEARCHES = ("search", "route", "field", "count_steps", "add_costs")


def kernels_used(work):
    used = set()

    def note_call(frame, event, _):
        path = Path(frame.f_code.co_filename)
        if (
            event == "call"
            and "_kernels" in path.parts
            and frame.f_code.co_name.startswith(SEARCHES)
        ):
            used.add(path.stem)

    before = sys.getprofile()
    sys.setprofile(note_call)
    try:
        work()
    finally:
        sys.setprofile(before)
    return used - {"finder", "field"}  # These two choose a kernel, and hold its result.


def room(side, costs=None):
    """A room with one pillar. `costs` gives the cost of a cell from a random number below 1."""
    random = Random(1)
    table = costs and [[costs(random.random()) for _ in range(side)] for _ in range(side)]
    maze = Maze([[0] * side] * side, costs=table, start=(0, 0), goal=(side - 1, side - 1))
    return maze.with_wall((side // 2, side // 2))


def two_costs(chance):
    return 1 + (chance < 0.3)


def many_costs(chance):
    return 1 + chance


def by_router(maze, diagonal=False, **options):
    return Router(maze, diagonal=diagonal).route(maze.start, maze.goals, **options)


@pytest.mark.parametrize(
    ("kernels", "work"),
    [
        ("general", lambda: shortest_path(room(60).with_links({((0, 0), "north"): (5, 5)}))),
        (
            "general",
            lambda: shortest_path(room(9), (0, 0), [(8, 8), (7, 8)], diagonal=True, avoid=[(1, 1)]),
        ),
        ("tree", lambda: by_router(generate(9, 9, seed=1))),
        ("jumps", lambda: shortest_path(room(60), diagonal=True)),
        ("shortcuts", lambda: by_router(room(60))),
        ("shortcuts", lambda: by_router(room(60), diagonal=True)),
        ("general", lambda: shortest_path(room(60), diagonal="cut")),
        ("general", lambda: shortest_path(room(20, two_costs))),
        ("general", lambda: shortest_path(room(60, two_costs), (0, 0), (2, 2))),
        ("general", lambda: shortest_path(room(60, many_costs))),
        ("bit_waves", lambda: shortest_path(room(60, two_costs))),
        ("corridors", lambda: shortest_path(generate(9, 9, seed=1))),
        ("corridors", lambda: shortest_path(room(9), (0, 0), [(8, 8), (7, 8)])),
        ("small", lambda: shortest_path(generate(9, 9, seed=1).to_tiles())),
        ("lattice corridors", lambda: shortest_path(generate(30, 30, seed=1).to_tiles())),
        ("bit_rows", lambda: shortest_path(room(60))),
        ("two_stacks", lambda: shortest_path(room(20))),
        ("bit_rows", lambda: by_router(room(60), avoid=[(1, 1)])),
        ("small", lambda: shortest_path(generate(9, 9, seed=1).to_tiles(), diagonal=True)),
        ("bit_waves", lambda: distances(room(60))),
        ("cell_waves", lambda: distances(room(20))),
        ("cell_waves", lambda: distances(room(60).with_wall((0, 0), "east"))),
        ("general", lambda: distances(room(60), diagonal=True)),
        ("general", lambda: distances(room(60, many_costs))),
    ],
)
def test_a_query_uses_the_kernel_that_the_table_names(kernels, work):
    assert kernels_used(work) == set(kernels.split())
