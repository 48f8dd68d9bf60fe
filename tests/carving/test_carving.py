import json
import pickle
from collections import Counter
from itertools import product

import networkx as nx
import pytest

from gridmaze import MazeError, carve, generate, shortest_path
from support import DATA

PINNED = json.loads((DATA / "seeded_mazes.json").read_text())
ALGORITHMS = [name for name in PINNED if PINNED[name]["options"].get("algorithm") == name]
every_algorithm = pytest.mark.parametrize("algorithm", ALGORITHMS)


def graph_of(maze):
    return nx.Graph({cell: maze.neighbors(cell) for cell in product(*map(range, maze.shape))})


@pytest.mark.parametrize("name", PINNED)
def test_a_seed_gives_the_same_maze_for_ever(name):
    """If this fails, mend the code: the file is a promise to users."""
    assert str(generate(6, 9, **PINNED[name]["options"])).split("\n") == PINNED[name]["maze"]


@every_algorithm
def test_every_size_gives_a_spanning_tree(algorithm):
    for seed, shape in enumerate([*product(range(1, 6), repeat=2), (17, 31), (40, 3)]):
        maze = generate(*shape, algorithm=algorithm, seed=seed)
        graph = graph_of(maze)
        assert nx.is_connected(graph) and len(graph.edges) == shape[0] * shape[1] - 1
        assert (maze.start, *maze.goals) == ((0, 0), (shape[0] - 1, shape[1] - 1))
        assert maze.has_thin_walls


@every_algorithm
def test_a_long_corridor_is_no_trouble(algorithm):
    for shape in (1, 30_000), (30_000, 1):
        assert shortest_path(generate(*shape, algorithm=algorithm)).steps == 29_999


@every_algorithm
@pytest.mark.parametrize("braid", [0, 0.5])
def test_the_changes_of_a_carving_add_up_to_the_generated_maze(algorithm, braid):
    options = {"algorithm": algorithm, "seed": 5, "braid": braid}
    carving = carve(5, 7, **options)
    maze = carving.maze
    for change in carving:
        edited = (maze.with_wall if change.wall else maze.without_wall)(change.cell, change.side)
        assert maze != edited == carving.maze
        maze = edited
    assert maze == generate(5, 7, **options) == carving.advance(3).maze


@pytest.mark.parametrize("algorithm", ["wilson", "aldous_broder"])
def test_the_random_walks_are_uniform(algorithm):
    each = 25
    counts = Counter(generate(3, 3, algorithm=algorithm, seed=seed) for seed in range(192 * each))
    assert len(counts) == 192
    # Chi-squared with 191 degrees of freedom passes 257 once in a thousand.
    assert sum((count - each) ** 2 / each for count in counts.values()) < 257


@pytest.mark.parametrize("braid", [0.25, 0.5, 1])
def test_braid_is_the_share_of_dead_ends_opened(braid):
    def dead_ends(share):
        graph = graph_of(generate(20, 20, algorithm="prim", seed=1, braid=share))
        return sum(degree == 1 for _, degree in graph.degree)

    assert abs(dead_ends(braid) - (1 - braid) * dead_ends(0)) <= 1.5
    assert generate(1, 5, braid=braid) == generate(1, 5)


def test_seeds_differ_and_no_seed_is_random():
    assert len({generate(8, 8, seed=seed) for seed in (0, 1, -1, "a", None, None)}) == 6


@pytest.mark.parametrize("make", [generate, carve])
@pytest.mark.parametrize(
    ("shape", "options", "message"),
    [
        ((3, 3), {"algorithm": "prims"}, ".*".join(ALGORITHMS)),
        ((0, 3), {}, "rows"),
        ((3, 2.0), {}, "cols"),
        ((3, 3), {"braid": 1.1}, "braid"),
        ((3, 3), {"seed": [1]}, "seed"),
        ((10_001, 10_000), {}, "limit"),
    ],
)
def test_bad_arguments_raise_at_the_call(make, shape, options, message):
    with pytest.raises(MazeError, match=message):
        make(*shape, **options)


def test_a_pickled_carving_goes_on_from_where_it_was():
    carving = carve(5, 6, algorithm="wilson", braid=0.5).advance(7)
    copy = pickle.loads(pickle.dumps(carving))
    assert copy.maze == carving.maze and list(copy) == list(carving) != []
