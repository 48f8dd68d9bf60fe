"""Random mazes with an oracle: a networkx graph built from the same data, not from the Maze."""

import gc
import re
import sys
from inspect import CO_GENERATOR
from itertools import product
from math import inf, sqrt
from pathlib import Path
from random import Random
from typing import NamedTuple

import networkx as nx
from hypothesis import strategies as st

from gridmaze import Maze, Walker

ROOT = Path(__file__).resolve().parents[1]
DATA = ROOT / "tests" / "data"


def code_blocks(page):
    """The language and the text of each fenced block in a Markdown file."""
    return re.findall(r"(?ms)^```(\w*)\n(.*?)^```$", page.read_text("utf-8"))


def sketch(text, **options):
    """A maze from rows parted by slashes."""
    return Maze(text.split("/"), **options)


SIDES = {"north": (-1, 0), "east": (0, 1), "south": (1, 0), "west": (0, -1)}


def next_door(cell, side):
    return cell[0] + SIDES[side][0], cell[1] + SIDES[side][1]


class Case(NamedTuple):
    """A maze and its graph. With links the graph is directed, and each edge lists its `sides`."""

    maze: Maze
    graph: nx.Graph
    costs: list | None
    walls: frozenset = frozenset()
    links: dict | None = None

    def with_links(self, links):
        graph = nx.DiGraph()
        graph.add_nodes_from(self.graph)
        for cell, side in product(self.graph, SIDES):
            usual = next_door(cell, side)
            target = links.get((cell, side), usual if self.graph.has_edge(cell, usual) else None)
            if target in self.graph:
                graph.add_edge(cell, target)
                graph[cell][target].setdefault("sides", []).append(side)
        return self._replace(maze=self.maze.with_links(links), graph=graph, links=links)

    def weighted(self, diagonal=False, avoid=(), diagonal_cost=None):
        """A directed graph, in which an edge's weight is the cost of the cheapest such step."""
        linked = {(cell, next_door(cell, side)) for cell, side in self.links or ()}

        def is_way_round(a, corner, b):
            is_clear = diagonal == "squeeze" or (corner in self.graph and corner not in avoid)
            legs = [(a, corner), (corner, b)]
            return (
                is_clear and self.walls.isdisjoint(map(frozenset, legs)) and linked.isdisjoint(legs)
            )

        graph = self.graph.to_directed()
        for a, (down, across) in (
            product(self.graph, product((-1, 1), repeat=2)) if diagonal else ()
        ):
            if (b := (a[0] + down, a[1] + across)) in self.graph:
                ways = [is_way_round(a, corner, b) for corner in ((b[0], a[1]), (a[0], b[1]))]
                if all(ways) if diagonal is True else any(ways):
                    graph.add_edge(a, b)
        for a, b, edge in graph.edges(data=True):
            length = 1 if self.graph.has_edge(a, b) else diagonal_cost or sqrt(2)
            edge["weight"] = length * (self.costs[b[0]][b[1]] if self.costs else 1)
        return graph

    def fewest_steps(self):
        found = nx.single_source_shortest_path_length(self.graph, self.maze.start)
        return min(found.get(goal, inf) for goal in self.maze.goals)

    def least_cost(self, diagonal=False):
        found = nx.single_source_dijkstra_path_length(self.weighted(diagonal), self.maze.start)
        return min(found.get(goal, inf) for goal in self.maze.goals)


def build(shape, solid, walls, start, goals, costs=None):
    graph = nx.grid_2d_graph(*shape)
    graph.remove_edges_from(walls)
    graph.remove_nodes_from(solid)
    rows = [[int((r, c) in solid) for c in range(shape[1])] for r in range(shape[0])]
    maze = Maze(rows, start=start, goal=goals, costs=costs)
    for a, b in walls:
        maze = maze.with_wall(min(a, b), "east" if a[0] == b[0] else "south")
    return Case(maze, graph, costs, frozenset(map(frozenset, walls)))


@st.composite
def cases(draw, kinds=("tiles", "thin", "both", "lattice"), side=9, costs=False, goals=3):
    random = Random(draw(st.integers(0, 2**32)))
    shape = random.randint(1, side), random.randint(1, side)
    kind, density = draw(st.sampled_from(kinds)), random.choice([0, 0.1, 0.2, 0.3, 0.45])
    grid = nx.grid_2d_graph(*shape)
    cells, edges = sorted(grid), sorted(grid.edges)
    solid = (
        set() if kind in ("thin", "perfect") else {c for c in cells if random.random() < density}
    )
    if kind == "lattice":
        posts = random.randrange(2), random.randrange(2)
        solid = {c for c in solid if random.random() < 0.6}
        solid |= {(r, c) for r, c in cells if (r % 2, c % 2) == posts}
    if kind == "rooms":
        pitch = random.randint(3, 7)
        solid = {c for c in solid if random.random() < 0.1}
        solid |= {(r, c) for r, c in cells if 0 in (r % pitch, c % pitch) and random.random() < 0.8}
    solid -= {random.choice(cells)} if len(solid) == len(cells) else set()
    walls = [e for e in edges if random.random() < density] if kind in ("thin", "both") else []
    if kind == "perfect":
        nx.set_edge_attributes(grid, {edge: random.random() for edge in edges}, "weight")
        tree = nx.minimum_spanning_tree(grid)
        walls = [edge for edge in edges if not tree.has_edge(*edge)]
    free = [cell for cell in cells if cell not in solid]
    prices = None
    if costs and draw(st.booleans()):
        choices = random.choice([[0.1, 0.5, 1, 1, 2, 9], [1, 2, 3, 5, 9], [0.5, 1, 4]])
        prices = [random.choices(choices, k=shape[1]) for _ in range(shape[0])]
    targets = random.choices(free, k=random.choice([1, 1, random.randint(1, goals)]))
    return build(shape, solid, walls, random.choice(free), targets, prices)


@st.composite
def linked_cases(draw, **options):
    """As `cases`, with at least one link. Every awkward kind of link is common."""
    case, random = draw(cases(**options)), Random(draw(st.integers(0, 2**32)))
    cells = list(product(*map(range, case.maze.shape)))
    free, sides = sorted(case.graph), list(SIDES)
    solid = [cell for cell in cells if cell not in case.graph] or cells
    links = {}
    for _ in range(random.choice([1, 2, 4, 1 + len(cells) // 4])):
        cell = random.choice(random.choice([free, free, cells, [case.maze.start]]))
        side, target = random.choice(sides), random.choice(free)
        near = [each for each in cells if max(abs(each[0] - cell[0]), abs(each[1] - cell[1])) < 2]
        opposite = sides[sides.index(side) - 2]
        kinds = {
            "one way": {(cell, side): target},
            "both ways": {(cell, side): target, (target, opposite): cell},
            "to itself": {(cell, side): cell},
            "to a cell close by": {(cell, side): random.choice(near)},
            "to a solid cell": {(cell, side): random.choice(solid)},
            "to a goal": {(cell, side): min(case.maze.goals)},
            "shut": {(cell, side): None},
            "no way out": {(cell, side): target} | {(target, each): None for each in sides},
        }
        links |= random.choice(list(kinds.values()))
    return case.with_links(links)


def replay(run, walker=None):
    """Apply a run's moves to a second walker, and return it."""
    walker = walker or Walker(run.maze)
    for move in run.moves:
        assert walker.apply(move) == move
    return walker


def interrupted(make, work, every=1):
    """Things whose work was cut off, each at a later call or return, where Python takes signals."""
    for moment in range(0, 10**9, every):
        thing, left = make(), [moment]

        def trip(frame, event, argument, left=left):
            if event == "c_return" or (
                event == "call" and not frame.f_code.co_flags & CO_GENERATOR
            ):
                left[0] -= 1
                if left[0] == -1:
                    raise KeyboardInterrupt

        gc.disable()  # An interrupt inside one of its callbacks would never reach the work.
        sys.setprofile(trip)
        try:
            work(thing)
        except KeyboardInterrupt:
            pass
        finally:
            sys.setprofile(None)
            gc.enable()
        if left[0] >= 0:
            assert moment > 4
            return
        yield thing
