"""Masks, measures and exits."""

import json
from collections import Counter
from itertools import product
from random import Random

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridmaze import CARVERS, Cell, Heading, Maze, MazeError, carve, generate, shortest_path
from support import cases, sketch

NEED_A_RECTANGLE = ["eller", "sidewinder", "binary_tree", "division"]
TAKE_A_MASK = [name for name in CARVERS if name not in NEED_A_RECTANGLE]
ANY = cases(kinds=["tiles", "thin", "both", "perfect"], side=10, costs=True)


def graph_of(maze):
    cells = product(*map(range, maze.shape))
    return nx.Graph({cell: maze.neighbors(cell) for cell in cells if maze.is_open(cell)})


def regions_of(graph):
    return sorted(nx.connected_components(graph), key=lambda region: (-len(region), min(region)))


@pytest.mark.parametrize("algorithm", TAKE_A_MASK)
@given(cases(kinds=["tiles"]), st.integers(1, 14), st.integers(1, 14))
def test_each_region_of_a_mask_becomes_a_perfect_maze(algorithm, case, rows, cols):
    (tall, wide), shape = case.maze.shape, nx.grid_2d_graph(rows, cols)
    for row, col in list(shape):
        if (
            (2 * row + 1) * tall // (2 * rows),
            (2 * col + 1) * wide // (2 * cols),
        ) not in case.graph:
            shape.remove_node((row, col))
    options = {"algorithm": algorithm, "seed": 1, "mask": case.maze}
    if not shape:
        with pytest.raises(MazeError, match="no open cell"):
            generate(rows, cols, **options)
        return
    maze, regions = generate(rows, cols, **options), regions_of(shape)
    assert nx.is_forest(graph := graph_of(maze)) and regions_of(graph) == regions
    assert (maze.start, *maze.goals) == (min(regions[0]), max(regions[0]))
    assert len(list(carving := carve(rows, cols, **options))) == len(graph.edges)
    assert carving.maze == maze == Maze.from_text(maze.to_json())
    braided = graph_of(generate(rows, cols, braid=1, **options))
    assert regions_of(braided) == regions
    assert all(braided.degree[cell] > 1 for cell in shape if shape.degree[cell] > 1)


@pytest.mark.parametrize("algorithm", TAKE_A_MASK)
def test_islands_one_cell_and_a_winding_line(algorithm):
    islands = [[r % 3 == 2 or c % 3 == 2 for c in range(150)] for r in range(150)]
    assert len(generate(150, 150, algorithm=algorithm, mask=islands).regions()) == 2500
    assert generate(3, 3, algorithm=algorithm, mask=["###", "#.#", "###"]).goals == {(1, 1)}
    line = [[r % 2 and c != (r % 4 == 1) * 150 for c in range(151)] for r in range(151)]
    line[1][149] = line[149][1] = False  # A loop at each end.
    assert shortest_path(generate(151, 151, algorithm=algorithm, mask=line)).steps > 11_000
    assert "<svg" in carve(6, 6, algorithm=algorithm, mask=islands[:6]).advance(3).to_svg()


@pytest.mark.parametrize("algorithm", ["wilson", "aldous_broder"])
def test_the_random_walks_are_uniform_in_a_shape(algorithm):
    mask, each = ["...#..", "......", "####.#"], 40
    counts = Counter(
        generate(3, 6, algorithm=algorithm, seed=n, mask=mask) for n in range(60 * each)
    )
    assert len(counts) == 15 * 4  # The mazes of a 2 x 3 block, and of a 2 x 2 one.
    # Chi-squared with 59 degrees of freedom passes 99 once in a thousand.
    assert sum((count - each) ** 2 / each for count in counts.values()) < 99


def test_masks_that_are_refused_and_one_that_changes_nothing():
    for algorithm in NEED_A_RECTANGLE:
        with pytest.raises(MazeError, match=".*".join(["rectangle", *TAKE_A_MASK])):
            carve(3, 3, algorithm=algorithm, mask=[[0]])
    with pytest.raises(MazeError, match="mask must be.*Maze.load"):
        generate(3, 3, mask="letter.png")
    for make in generate, carve:
        with pytest.raises(MazeError, match="mask= cannot take a maze with links"):
            make(3, 3, mask=sketch("S.G").with_links({((0, 0), "west"): (0, 2)}))
    assert generate(5, 6, seed=1, mask=np.zeros((2, 2))) == generate(5, 6, seed=1)


@given(ANY)
def test_the_measures(case):
    maze, degree = case.maze, case.graph.degree
    assert maze.open_cells() == sorted(case.graph) and type(maze.open_cells()[0]) is Cell
    assert maze.dead_ends() == [cell for cell in sorted(case.graph) if degree[cell] == 1]
    assert maze.junctions() == [cell for cell in sorted(case.graph) if degree[cell] > 2]
    assert maze.regions() == regions_of(case.graph)


@given(ANY, st.booleans(), st.booleans())
def test_far_ends(case, border, has_start):
    maze, (rows, cols) = case.maze, case.maze.shape
    region = nx.node_connected_component(case.graph, maze.start)
    if not has_start:
        maze = Maze.from_text(json.dumps(json.loads(maze.to_json()) | {"start": None}))
        region = regions_of(case.graph)[0]
    choices = region
    if border:
        around = nx.grid_2d_graph(range(-1, rows + 1), range(-1, cols + 1))
        outside = nx.node_connected_component(
            around.subgraph(set(around) - set(case.graph)), (-1, -1)
        )
        choices = region & nx.node_boundary(around, outside)
    if border and len(choices) < 2:
        with pytest.raises(MazeError, match="fewer than two"):
            maze.with_far_ends(border=True)
        return
    far, graph = maze.with_far_ends(border=border), case.graph.subgraph(region)
    steps = dict(nx.all_pairs_shortest_path_length(graph))
    most, (goal,) = max(steps[a][b] for a in choices for b in choices), far.goals
    assert {far.start, goal} <= choices
    assert steps[far.start][goal] >= (most if nx.is_tree(graph) else most / 2)


def test_a_maze_with_no_open_cell_has_no_far_ends():
    assert sketch("##").regions() == []
    with pytest.raises(MazeError, match="no open cell"):
        sketch("##").with_far_ends()


@given(ANY)
def test_exits_are_the_open_sides(case):
    exits = case.maze.to_exits()
    for cell, (bit, side) in product(product(*map(range, case.maze.shape)), enumerate(Heading)):
        assert exits[cell[0]][cell[1]] >> bit & 1 == case.graph.has_edge(
            cell, Cell(*cell).step(side)
        )
    back = Maze.from_exits(exits, start=case.maze.start, goal=case.maze.goals, costs=case.costs)
    assert back.to_exits() == exits and back.has_thin_walls
    assert shortest_path(back) is None or shortest_path(back).cost == pytest.approx(
        case.least_cost()
    )


@pytest.mark.parametrize("algorithm", CARVERS)
def test_generated_mazes_survive_exits_and_arrays(algorithm):
    for seed, shape in enumerate([(1, 1), (1, 6), (5, 1), (2, 2), (9, 14)]):
        maze = generate(*shape, algorithm=algorithm, seed=seed, braid=Random(seed).random())
        for kind in list, np.array, np.uint8, np.float32:
            assert Maze.from_exits(kind(maze.to_exits())) == maze


def test_sides_that_lead_off_the_grid_are_doors():
    exits = generate(3, 3, seed=1).to_exits()
    exits[0][1] += 1
    exits[1][2] += 2
    maze = Maze.from_exits(exits)
    assert (maze.start, maze.goals) == ((0, 1), {(1, 2)})


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([[2, 0]], r"\(0, 0\) and .* \(0, 1\)"),
        (15 - np.array(generate(4, 4).to_exits()), "15 - value"),
        ([[0, 16]], r"cell \(0, 1\): 16"),
        ([[0, -1]], "-1"),
        ([[0.5]], "0.5"),
        (["28"], "'2'"),
        ([[0, 0], [0]], "same length"),
        (None, "rows of whole numbers"),
    ],
)
def test_bad_exits_are_explained(rows, message):
    with pytest.raises(MazeError, match=message):
        Maze.from_exits(rows)


def test_to_json_is_what_save_writes(tmp_path):
    (maze := generate(3, 4)).save(tmp_path / "a.json")
    assert (tmp_path / "a.json").read_text() == maze.to_json()
    with pytest.raises(MazeError, match="heading"):
        Cell(0, 0).step("back")
