"""An algorithm can be copied out of its file, and it reads the maze as a user's own would."""

import inspect
from collections import deque
from collections.abc import Callable, Container, Generator
from functools import partial
from heapq import heappop, heappush
from itertools import count

import pytest
from hypothesis import given

import gridmaze
from gridmaze import SOLVERS, Heading, Outcome, Run, record, walk
from gridmaze._solvers import a_star, breadth_first, depth_first, wall_follow
from support import cases, sketch

STANDARD = deque, Callable, Container, Generator, heappop, heappush, count


def copied(function):
    """The function, made again from its text, with only public names and the standard library."""
    names = {name: getattr(gridmaze, name) for name in gridmaze.__all__}
    names |= {each.__name__: each for each in STANDARD}
    exec(inspect.getsource(function), names)
    return names[function.__name__]


def then_walk(search):
    def algorithm(walker):
        route = yield from search(walker)
        if route is None:
            return Outcome.UNREACHABLE
        yield from walk(walker, route)

    return algorithm


def manhattan(maze):
    return lambda cell: min(abs(cell[0] - row) + abs(cell[1] - col) for row, col in maze.goals)


ORDER = [Heading.EAST, Heading.SOUTH, Heading.NORTH, Heading.WEST]
A_STAR = copied(a_star.a_star_search)
COPIES = {
    "wall_follow": copied(wall_follow.follow_the_wall),
    "depth_first": partial(copied(depth_first.depth_first_walk), order=ORDER),
    "breadth_first": then_walk(copied(breadth_first.breadth_first_search)),
    "a_star": then_walk(lambda walker: A_STAR(walker, manhattan(walker.maze))),
}


@pytest.mark.parametrize("name", COPIES)
@given(cases())
def test_a_copy_does_what_the_solver_does(name, case):
    copy, original = Run(case.maze, COPIES[name]).finish(), SOLVERS[name](case.maze).finish()
    for part in "moves", "outcome", "notes":
        assert getattr(copy, part) == getattr(original, part)


def test_a_copy_can_be_recorded():
    maze = sketch("S.#/..G")
    assert record(maze, COPIES["breadth_first"]).moves == list(SOLVERS["breadth_first"](maze))
