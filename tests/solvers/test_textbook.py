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
from gridmaze import SOLVERS, Heading, Maze, MazeError, Outcome, Run, record, walk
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


class Swamp(Maze):
    def cost(self, cell):
        return 9 if cell == (0, 1) else 1


class Highway(Maze):
    def cost(self, cell):
        return 0.01 if cell[0] else 1


class Fenced(Maze):
    def neighbors(self, cell):
        return [each for each in super().neighbors(cell) if each != (0, 1)]


@pytest.mark.parametrize("examine", [True, False])
@pytest.mark.parametrize("turn_cost", [0, 0.01])
@pytest.mark.parametrize("name", ["dijkstra", "a_star"])
@pytest.mark.parametrize("kind", [Swamp, Highway, Fenced])
def test_the_cheapest_way_is_found_through_a_subclass(kind, name, turn_cost, examine):
    run = SOLVERS[name](kind(["S..G", "...."]), turn_cost=turn_cost, examine=examine).finish()
    assert run.solved and (0, 1) not in run.trail


@pytest.mark.parametrize("name", ["breadth_first", "bidirectional", "greedy", "dead_end_fill"])
def test_every_search_takes_its_neighbors_from_a_subclass(name):
    assert SOLVERS[name](Fenced(["S.G", "..."])).finish().steps == 4


def test_a_subclass_that_invents_steps_never_makes_a_search_hang():
    class Ghostly(Maze):
        def neighbors(self, cell):
            return [cell.step("east")]

    class Magic(Maze):
        def neighbors(self, cell):
            return list(self.goals)

    run = SOLVERS["breadth_first"](Ghostly(["S#G"])).finish()
    assert (run.outcome, run.bumps) == (Outcome.STOPPED, 1)
    with pytest.raises(MazeError, match="with_links"):
        SOLVERS["breadth_first"](Magic(["S#G"])).finish()
