"""Routes, fields and measures on mazes with links, against a directed networkx graph."""

import pickle
from math import sqrt

import networkx as nx
import pytest
from hypothesis import given

from gridmaze import Maze, Router, distances, shortest_path
from support import linked_cases, sketch

TUNNEL = sketch("S.#.G").with_links({((0, 0), "west"): (0, 3)})


@given(linked_cases(side=10))
def test_the_measures_follow_links(case):
    exits = {
        cell: sum(len(edge["sides"]) for edge in case.graph[cell].values())
        for cell in sorted(case.graph)
    }
    assert case.maze.dead_ends() == [cell for cell in exits if exits[cell] == 1]
    assert case.maze.junctions() == [cell for cell in exits if exits[cell] >= 3]
    regions = nx.weakly_connected_components(case.graph)
    assert case.maze.regions() == sorted(regions, key=lambda cells: (-len(cells), min(cells)))


def test_a_route_through_a_link_is_a_value():
    route = shortest_path(TUNNEL)
    assert (list(route), route[1], route.cost) == ([(0, 0), (0, 3), (0, 4)], (0, 3), 2)
    assert str(route) == "S.#*G" and repr(route) == "<Route (0, 0) to (0, 4): 2 steps, cost 2>"
    assert list(pickle.loads(pickle.dumps(route))) == list(route)
    assert pickle.loads(pickle.dumps(Router(TUNNEL))).route((0, 0), (0, 4)) == route
    assert shortest_path(TUNNEL, (0, 4), (0, 0)) is None


def test_routes_are_equal_if_their_cells_are_whichever_links_they_take():
    maze = sketch("S.#.G")
    north, other = (maze.with_links({((0, 0), "north"): end}) for end in [(0, 3), (0, 4)])
    assert shortest_path(north) == shortest_path(TUNNEL)
    assert hash(shortest_path(north)) == hash(shortest_path(TUNNEL))
    assert shortest_path(north, goal=(0, 3)) != shortest_path(other)


def test_a_link_to_the_cell_at_a_corner_costs_one_step():
    maze = sketch("S./.G").with_links({((0, 0), "north"): (1, 1)})
    assert shortest_path(maze, diagonal=True).cost == distances(maze, diagonal=True)[1, 1] == 1
    assert shortest_path(maze, (1, 1), (0, 0), diagonal=True).cost == sqrt(2)


@pytest.mark.parametrize("diagonal", [False, True])
def test_a_detour_to_many_short_links_is_found(diagonal):
    links = {((3, col), "east"): (3, col + 2) for col in range(39)}
    maze = Maze([[0] * 41] * 4, start=(0, 0), goal=(0, 40)).with_links(links)
    assert shortest_path(maze, diagonal=diagonal).steps <= 26


def test_a_link_reaches_beyond_the_cells_near_the_start():
    maze = Maze([[0] * 300] * 300).with_links({((0, 0), "north"): (299, 298)})
    assert shortest_path(maze, max_cost=2).steps == distances(maze, max_cost=2)[299, 299] == 2


@pytest.mark.parametrize("toward", [False, True])
def test_downhill_goes_through_links_when_costs_are_huge(toward):
    links = {((0, col), "north"): (0, 3) for col in (1, 3, 4)} | {((0, 4), "south"): (0, 0)}
    maze = sketch("S.#.G", costs=[[1e20, 1e20, 1, 1, 1]]).with_links(links)
    if toward:
        assert distances(maze, to=(0, 0)).downhill((0, 3)) == (0, 4)
    else:
        assert [distances(maze).downhill((0, col)) for col in (4, 3)] == [(0, 3), (0, 1)]
