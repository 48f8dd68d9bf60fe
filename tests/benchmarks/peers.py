"""The peers, each called in the fastest correct way found.

An adapter takes rows (1 is wall) and `diagonal`, does its set-up, and returns `query(start, goal)`.
A query returns the peer's own kind of path; `as_cells` converts it outside the timing.
"""

from math import sqrt

import networkx as nx
import numpy as np
import pyastar2d
import tcod.path
from pathfinding.core.diagonal_movement import DiagonalMovement
from pathfinding.core.grid import Grid
from pathfinding.finder.a_star import AStarFinder
from pathfinding.finder.breadth_first import BreadthFirstFinder
from scipy.sparse import csgraph, csr_array
from w9_pathfinding import envs, pf

SQRT2 = sqrt(2)


def open_array(rows):
    """Much faster than `np.array(rows)`."""
    return np.frombuffer(b"".join(map(bytearray, rows)), np.uint8).reshape(len(rows), -1) == 0


def legal_steps(is_open, diagonal):
    """For each step, where it may be taken from without cutting a corner."""
    height, width = is_open.shape
    framed = np.pad(is_open, 1)

    def at(down, across):
        return framed[1 + down : 1 + down + height, 1 + across : 1 + across + width]

    steps = {step: is_open & at(*step) for step in ((-1, 0), (0, -1), (0, 1), (1, 0))}
    if diagonal:
        for down, across in (-1, -1), (-1, 1), (1, -1), (1, 1):
            steps[down, across] = steps[down, 0] & steps[0, across] & at(down, across)
    return steps


def has_diagonals(rows):
    is_open = open_array(rows)
    return bool((is_open[1:, 1:] & is_open[:-1, 1:] & is_open[1:, :-1] & is_open[:-1, :-1]).any())


def with_pathfinding(finder_class):
    def adapter(rows, diagonal):
        grid = Grid(matrix=[[1 - wall for wall in row] for row in rows])
        rule = DiagonalMovement.only_when_no_obstacle if diagonal else DiagonalMovement.never
        finder = finder_class(diagonal_movement=rule)
        return lambda a, b: finder.find_path(grid.node(a[1], a[0]), grid.node(b[1], b[0]), grid)[0]

    return adapter


def with_networkx(rows, diagonal):
    assert not diagonal
    graph = nx.Graph()
    for r, row in enumerate(rows):
        graph.add_edges_from(
            ((r, c - 1), (r, c)) for c in range(1, len(row)) if not row[c] and not row[c - 1]
        )
        if r:
            above = rows[r - 1]
            graph.add_edges_from(
                ((r - 1, c), (r, c)) for c, wall in enumerate(row) if not wall and not above[c]
            )
    return lambda start, goal: nx.shortest_path(graph, start, goal)


def with_scipy(rows, diagonal):
    is_open = open_array(rows)
    width, size = is_open.shape[1], is_open.size
    steps = legal_steps(is_open, diagonal)
    edges = np.flatnonzero(np.stack([legal.ravel() for legal in steps.values()], 1)).astype(
        np.int32
    )
    source, kind = edges >> (3 if diagonal else 2), edges & len(steps) - 1
    starts = np.zeros(size + 1, np.int32)
    np.cumsum(sum(legal.ravel().view(np.uint8) for legal in steps.values()), out=starts[1:])
    offsets = np.array([down * width + across for down, across in steps], np.int32)
    lengths = np.where(kind > 3, SQRT2, 1.0) if diagonal else np.ones(len(kind))
    graph = csr_array((lengths, source + offsets[kind], starts), shape=(size, size))

    def query(start, goal):
        root, cell, path = goal[0] * width + goal[1], start[0] * width + start[1], []
        if diagonal:
            _, before = csgraph.dijkstra(graph, indices=root, return_predecessors=True)
        else:
            _, before = csgraph.breadth_first_order(graph, root)
        before = memoryview(before)
        while cell >= 0:
            path.append(cell)
            cell = before[cell]
        return np.stack(np.divmod(path, width), 1)

    return query


def with_tcod_pathfinder(rows, diagonal):
    is_open = open_array(rows)
    cost = is_open.view(np.int8)
    if diagonal:  # Only a custom graph can forbid cutting corners. 8119 / 5741 is about sqrt(2).
        graph = tcod.path.CustomGraph(is_open.shape)
        for step, legal in legal_steps(is_open, True).items():
            condition = legal.view(np.int8) if all(step) else None
            graph.add_edge(step, 8119 if all(step) else 5741, cost=cost, condition=condition)
        graph.set_heuristic(cardinal=5741, diagonal=8119)
    else:
        graph = tcod.path.SimpleGraph(cost=cost, cardinal=1, diagonal=0)

    def query(start, goal):
        finder = tcod.path.Pathfinder(graph)
        finder.add_root(start)
        return finder.path_to(goal)

    return query


def with_tcod_astar(rows, diagonal):
    finder = tcod.path.AStar(open_array(rows).view(np.int8), 0)
    return lambda start, goal: [start, *finder.get_path(*start, *goal)]


def with_tcod_dijkstra(rows, diagonal):
    cost = open_array(rows).view(np.int8)

    def query(start, goal):
        distance = tcod.path.maxarray(cost.shape)
        distance[goal] = 0
        tcod.path.dijkstra2d(distance, cost, 1, None, out=distance)
        return tcod.path.hillclimb2d(distance, start, True, False)

    return query


def with_pyastar2d(rows, diagonal):
    weights = np.where(open_array(rows), np.float32(1), np.float32("inf"))
    return lambda start, goal: pyastar2d.astar_path(weights, start, goal)


def with_w9(finder_class):
    def adapter(rows, diagonal):
        rules = envs.DiagonalMovement
        grid = envs.Grid(
            [[-1.0 if wall else 1.0 for wall in row] for row in rows],
            diagonal_movement=rules.only_when_no_obstacle if diagonal else rules.never,
            diagonal_movement_cost_multiplier=SQRT2,
        )
        finder = finder_class(grid)
        return lambda start, goal: finder.find_path(start[::-1], goal[::-1])

    return adapter


PURE = {
    "networkx": with_networkx,
    "pathfinding A*": with_pathfinding(AStarFinder),
    "pathfinding BFS": with_pathfinding(BreadthFirstFinder),
}
COMPILED = {
    "scipy": with_scipy,
    "tcod Pathfinder": with_tcod_pathfinder,
    "w9 A*": with_w9(pf.AStar),
    "w9 BiA*": with_w9(pf.BiAStar),
}
# These cut corners or ignore lengths, so they count only where no diagonal step can be taken.
COMPILED_STRAIGHT = {
    "pyastar2d": with_pyastar2d,
    "tcod AStar": with_tcod_astar,
    "tcod dijkstra2d": with_tcod_dijkstra,
    "w9 BFS": with_w9(pf.BFS),
}


def as_cells(name, path):
    if name.startswith("pathfinding"):
        return [(node.y, node.x) for node in path]
    if name.startswith("w9"):
        return [(y, x) for x, y in path]
    return [tuple(cell) for cell in (path.tolist() if hasattr(path, "tolist") else path)]
