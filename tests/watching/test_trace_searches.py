"""`trace` on searches as people write them: each has its variables on the right cells."""

import json
import pickle
import runpy
import sys
from contextlib import nullcontext
from enum import Enum
from pathlib import Path
from random import Random

import numpy as np
import pytest

import gridmaze
from gridmaze import Maze, generate, trace
from render.stills import words
from support import DATA
from watching.reading import Panel, events_of, looks_of, scene_of, solid_cells

FOLDER = Path(__file__).with_name("searches")


def itself(item):
    return tuple(item)


def changed(blank):
    return lambda rows: [
        (r, c) for r, row in enumerate(rows) for c, v in enumerate(row) if v != blank
    ]


def each(cell_of=itself):
    return lambda items: [cell_of(item) for item in getattr(items, "queue", items)]


def complex_cell(number):
    return int(number.imag), int(number.real)


# For each program: its wall; and for each variable, its look and how to get its cells.
EXPECTED = {
    "a_star_with_a_heap": (
        {1},
        {
            "heap": ("frontier", each(lambda item: item[2])),
            "closed": ("tint", each()),
            "came_from": ("arrows", each()),
            "cost": ("numbers", each()),
            "route": ("path", each()),
        },
    ),
    "a_star_with_nodes": (
        {1},
        {
            "open_list": ("frontier", each(lambda node: node.position)),
            "closed_list": ("tint", each(lambda node: node.position)),
            "path": ("path", each()),
        },
    ),
    "carves_a_maze": ({1}, {"stack": ("path", each())}),
    "cells_are_objects": (
        {True},
        {
            "waiting": ("frontier", each(lambda spot: (spot.row, spot.col))),
            "done": ("tint", each(lambda spot: (spot.row, spot.col))),
            "Spot.previous": ("arrows", None),
        },
    ),
    "complex_keys": (
        {"#"},
        {"todo": ("frontier", each(complex_cell)), "dist": ("numbers", each(complex_cell))},
    ),
    "copies_its_grid": (
        {"+"},
        {
            "layer": ("frontier", each()),
            "following": ("frontier", each()),
            "board": ("values", None),
        },
    ),
    "depth_first": ({2}, {}),
    "dijkstra_on_an_array": (
        set(),
        {
            "heap": ("frontier", each(lambda item: item[1:])),
            "visited": ("tint", changed(False)),
            "dist": ("numbers", changed(float("inf"))),
        },
    ),
    "marks_and_unmarks": ({"#"}, {"path": ("path", each())}),
    "new_table_each_sweep": (
        {"#"},
        {"value": ("numbers", changed(0)), "new": ("numbers", changed(0))},
    ),
    "own_frontier_class": (
        {True},
        {
            "self.frontier.items": ("frontier", each(lambda step: step.state)),
            "self.explored": ("tint", each()),
            "self.solution": ("path", each()),
        },
    ),
    "paths_in_the_queue": (
        {0},
        {
            "queue": ("frontier", each(lambda path: path[-1])),
            "seen": ("tint", each()),
            "path": ("path", each()),
        },
    ),
    "priority_queue": (
        {"W"},
        {
            "frontier": ("frontier", each(lambda item: item[2])),
            "came_from": ("arrows", each()),
            "g_score": ("numbers", each()),
        },
    ),
    "queue_and_parents": (
        {1},
        {"queue": ("frontier", each()), "parent": ("arrows", each()), "path": ("path", each())},
    ),
    "right_hand": ({1}, {}),
    "through_neighbors": (
        set(),
        {
            "stack": ("frontier", each()),
            "came_from": ("arrows", each()),
            "path": ("path", each()),
            "walker": ("walker", lambda walker: [walker.position]),
        },
    ),
    "top_level_script": (
        {1},
        {
            "stack": ("frontier", each()),
            "visited": ("tint", each(lambda text: tuple(map(int, text.split(","))))),
            "before": ("arrows", changed(None)),
        },
    ),
    "with_keys": (
        {"#"},
        {
            "queue": ("frontier", each(lambda item: item[:2])),
            "seen": ("tint", each(lambda item: item[:2])),
        },
    ),
    "x_and_y": (
        {"+"},
        {
            "todo": ("frontier", each(lambda item: (item[1], item[0]))),
            "visited": ("tint", each(lambda item: item[::-1])),
        },
    ),
}


def replay_of(name):
    return runpy.run_path(str(FOLDER / f"{name}.py"))["replay"]


class Oracle:
    """Stands in for `trace`. Before each line, it notes the cells of the variables in scope."""

    def __init__(self, variables):
        self.variables, self.held = variables, []

    def __enter__(self):
        self.root, self.before = sys._getframe(1), sys.gettrace()
        self.root.f_trace, self.with_line = self.on_event, self.root.f_lineno
        sys.settrace(self.on_event)
        return self

    def __exit__(self, *error):
        sys.settrace(self.before)

    def on_event(self, frame, event, argument):
        if frame.f_code.co_filename != self.root.f_code.co_filename:
            return None
        if event == "line" and not (frame is self.root and frame.f_lineno == self.with_line):
            self.held.append(dict(self.cells_in(frame)))
        return self.on_event

    def cells_in(self, frame):
        for name, (_, cells_of) in self.variables.items():
            try:
                yield name, cells_of(eval(name, {}, frame.f_locals))
            except (NameError, AttributeError, TypeError):
                continue


def test_every_program_is_listed():
    assert {path.stem for path in FOLDER.glob("*.py")} == EXPECTED.keys()


@pytest.mark.parametrize("name", EXPECTED)
def test_a_search_is_unchanged_and_has_its_variables_on_the_right_cells(name, capsys, monkeypatch):
    (wall, variables), replay, printed = EXPECTED[name], replay_of(name), capsys.readouterr()
    assert replay.wall == wall and replay.stop_reason == ""
    drawn = {name: look for name, look in looks_of(replay).items() if look not in ("start", "goal")}
    assert drawn == {name: look for name, (look, _) in variables.items()}

    monkeypatch.setattr(gridmaze, "trace", lambda grid: nullcontext())
    assert replay_of(name) is None and capsys.readouterr() == printed and printed.out
    monkeypatch.setattr(gridmaze, "trace", lambda grid: Oracle(variables))
    held = replay_of(name).held
    assert len(held) == replay.lines
    for count in range(1, len(held), 1 if variables else len(held)):
        cells = replay.cells(count)
        for variable, expected in held[count].items():
            is_ordered = variables[variable][0] != "tint"
            assert (
                (cells[variable] == expected)
                if is_ordered
                else sorted(cells[variable]) == sorted(expected)
            )
    assert {name for each in held for name in each} >= {
        n for n, (_, read) in variables.items() if read
    }


def test_the_worked_examples_mark_their_grids_as_they_go():
    worked = json.loads((DATA / "worked_examples.json").read_text())
    for name, value, expected in (
        ("right_hand", 8, worked["right_hand"]["trail"][1:]),
        ("depth_first", 1, worked["depth_first_solvable"]["first_visits"]),
    ):
        replay = replay_of(name)._findings.replay
        marked = [
            list(replay.grid.cell(at)) for _, at, _, mark in replay.tones.changes if mark == value
        ]
        assert marked == expected


def marks_of(replay, name):
    scene = scene_of(replay)
    (layer,) = (layer for layer in scene.layers if layer.name == name)
    return {tuple(scene.grid.cell(at)): mark for at, mark in layer.marks.items()}


def test_arrows_point_to_parents_and_numbers_are_the_values():
    replay = replay_of("a_star_with_a_heap")
    arrows, costs, route = (
        marks_of(replay, "came_from"),
        marks_of(replay, "cost"),
        replay.cells()["route"],
    )
    assert [costs[cell] for cell in route] == list(range(len(route)))
    assert [(r + arrows[r, c][0], c + arrows[r, c][1]) for r, c in route[1:]] == route[:-1]


ROWS = generate(3, 4, seed=1, braid=0.5).to_tiles().to_rows()
OPEN = {(r, c) for r, row in enumerate(ROWS) for c, value in enumerate(row) if not value}
WAYS = (0, 1), (1, 0), (0, -1), (-1, 0)


def flood(is_open, start=(1, 1)):
    seen, todo = {start}, [start]
    while todo:
        a, b = todo.pop(0)
        for cell in [(a + down, b + across) for down, across in WAYS]:
            if cell not in seen and is_open(*cell):
                seen.add(cell)
                todo.append(cell)


def kinds_of_grid():
    numpy = pytest.importorskip("numpy")
    tuples, as_bytes = tuple(map(tuple, ROWS)), list(map(bytes, ROWS))
    array, arrays = numpy.array(ROWS), [numpy.array(row) for row in ROWS]
    by_rows = {(r, c): value for r, row in enumerate(ROWS) for c, value in enumerate(row)}
    by_xy = {(c, r): value for (r, c), value in by_rows.items()}
    shifted = {(r - 3, c - 4): value for (r, c), value in by_rows.items()}
    watched, maze = gridmaze.watch(ROWS), Maze(ROWS)
    yield tuples, lambda r, c: tuples[r][c] == 0, (1, 1)
    yield as_bytes, lambda r, c: as_bytes[r][c] == 0, (1, 1)
    yield array, lambda x, y: array[y, x] == 0, (1, 1)
    yield arrays, lambda r, c: arrays[r][c] == 0, (1, 1)
    yield by_rows, lambda r, c: by_rows[r, c] == 0, (1, 1)
    yield by_xy, lambda x, y: by_xy.get((x, y)) == 0, (1, 1)
    yield shifted, lambda r, c: shifted[r, c] == 0, (-2, -3)
    yield watched, lambda r, c: watched[r][c] == 0, (1, 1)
    yield maze, lambda r, c: maze.is_open((r, c)), (1, 1)
    yield ROWS, lambda x, y: (y, x) in OPEN, (1, 1)


def test_every_kind_of_grid_gives_the_same_cells_and_walls():
    for grid, is_open, start in kinds_of_grid():
        with trace(grid) as replay:
            flood(is_open, start)
        assert set(replay.cells()["seen"]) == OPEN and replay.cells().keys() == {"seen", "todo"}
        assert isinstance(grid, Maze) or len(solid_cells(replay)) == 63 - len(OPEN)


@pytest.mark.parametrize(
    ("xy", "cell", "said"), [(None, (0, 2), "(row, col)"), (True, (2, 0), "(x, y)")]
)
def test_xy_says_how_pairs_are_read_and_the_key_says_so(xy, cell, said):
    with trace([[0] * 3] * 3, xy=xy) as replay:
        seen = set()
        seen.add((0, 2))
    assert replay.cells() == {"seen": [cell]} and f"pairs are read as {said}" in words(
        replay.to_svg()
    )


def test_a_square_table_that_is_indexed_the_other_way_round():
    rows = [[0, 0, 0, 0], [1, 1, 1, 0], [1, 1, 1, 0], [1, 1, 1, 1]]
    with trace(rows) as replay:
        visited = [[False] * 4 for _ in range(4)]
        for x, y in (0, 0), (1, 0), (2, 0), (3, 0), (3, 1), (3, 2):
            if rows[y][x] == 0:
                visited[x][y] = True
    assert replay.cells()["visited"] == [(0, 0), (0, 1), (0, 2), (0, 3), (1, 3), (2, 3)]


def test_pairs_that_index_a_copy_with_a_border_are_not_drawn():
    inner = [row[1:-1] for row in ROWS[1:-1]]
    with trace(inner) as replay:
        flood(lambda r, c: ROWS[r][c] == 0)
    assert replay.cells() == {} and replay.wall == set()


def test_a_grid_that_changes_its_shape_has_no_variable_drawn():
    rows = [row[:] for row in ROWS]
    with trace(rows) as replay:
        rows.insert(0, [1] * 9)
        flood(lambda r, c: rows[r][c] == 0, (2, 1))
    assert replay.cells() == {} and "changed its shape" in words(replay.to_svg())


def test_what_a_function_held_stays_until_it_is_called_again():
    def visit(col):
        steps = 1
        seen = {(0, 0)}
        seen.add((steps, col))

    with trace([[0] * 3] * 2) as replay:
        visit(1)
        again = 2
        visit(again)
    assert [len(replay.cells(n)["seen"]) for n in range(10)] == [0, 0, 0, 1, 2, 2, 0, 0, 1, 2]


def test_two_objects_of_one_class_keep_their_own_containers():
    class Stack:
        def __init__(self):
            self.items = []

        def push(self, cell):
            self.items.append(cell)

    with trace([[0] * 9] * 9) as replay:
        left, right = Stack(), Stack()
        for row in range(0, 9, 3):
            left.push((row, 0))
            right.push((row, 8))
    assert replay.cells() == {
        f"{n}.items": [(0, c), (3, c), (6, c)] for n, c in [("left", 0), ("right", 8)]
    }


def test_a_pair_that_is_changed_after_it_went_into_a_list_moves():
    with trace([[0] * 4] * 2) as replay:
        here, path = [0, 0], []
        for _ in range(3):
            path.append(here)
            here[1] += 1
    assert replay.cells()["path"] == [(0, 3)] * 3


def test_the_cell_of_a_line_is_framed_and_a_negative_index_is_named_only_if_it_ran():
    rows = [[0, 0, 0], [0, 0, 0]]
    with trace(rows) as replay:
        row = 0
        _ = row - 1 >= 0 and rows[row - 1][1]
        _ = rows[row + 1][2 * row + 2]
        _ = rows[row - 1][1]
    currents = [scene_of(replay, count).current for count in (2, 3, 4)]
    assert currents == [None, *map(scene_of(replay).grid.index, [(1, 2), (1, 1)])]
    assert ["row index -1" in event for event in events_of(replay)] == [False, False, False, True]
    assert "at step 4, row index -1 counted from the end" in words(replay.to_svg())


def test_the_usual_bugs_are_named_as_facts():
    with trace(["..#", "..."], wall="#", xy=False) as replay:
        queue, parent = [(0, 0)], {(0, 1): (0, 0), (1, 0): (0, 0), (1, 1): (0, 1)}
        for cell in [(0, 1)] * 57 + [(0, 2), (2, 1), (1, 1)]:
            queue.append(cell)
            queue.pop(0)
        parent[1, 1] = (1, 0)
    said = " ".join(words(replay.to_svg()).split())
    assert "(0, 1) went into queue 57 times" in said
    assert "(0, 2), which is a wall, went into queue" in said
    assert "(2, 1), which is outside the grid, went into queue" in said
    assert "parent got a new value for (1, 1), which already had a parent" in said


def test_a_frame_shows_the_state_after_its_line_in_its_own_call():
    def down(depth):
        here = depth * 2
        if depth < 2:
            down(depth + 1)
        return here

    with trace([[0]]) as replay:
        down(0)
    frames = [(each.text, each.variables.get("here"), len(each.calls)) for each in Panel(replay)]
    assert frames[2:5] == [
        ("here = depth * 2", "0", 2),
        ("if depth < 2:", "0", 2),
        ("down(depth + 1)", "0", 2),
    ]
    assert frames[-3:] == [
        ("return here", "4", 4),
        ("return here", "2", 3),
        ("return here", "0", 2),
    ]


class Punkt:
    def __init__(self, zeile, spalte):
        self.zeile, self.spalte = zeile, spalte


def test_nodes_with_other_names_in_a_dict_by_number_and_a_result_and_a_graph():
    def search(rows):
        graph = {at: [(at[0] + r, at[1] + c) for r, c in WAYS] for at in sorted(OPEN, key=sum)}
        waiting, done = {10: Punkt(1, 1)}, set()
        while waiting:
            here = waiting.pop(min(waiting))
            done.add((here.zeile, here.spalte))
            for r, c in graph[here.zeile, here.spalte]:
                if not rows[r][c] and (r, c) not in done:
                    waiting[9 * r + c] = Punkt(r, c)
        corners = [(r, c) for r, c in sorted(done) if r % 4 == 1 and c % 6 == 1]
        return corners, len(done)

    with trace(ROWS) as replay:
        search(ROWS)
    assert looks_of(replay) == {"done": "tint", "corners": "tint", "waiting": "frontier"}
    held = {cell for n in range(replay.lines) for cell in replay.cells(n)["waiting"]}
    assert held == OPEN and replay.cells()["corners"] == [(1, 1), (1, 7), (5, 1), (5, 7)]


def test_a_trap_that_ends_each_game_is_no_wall():
    rows, random, visits = ["......", "....H.", "...H..", "......"], Random(1), set()
    with trace(rows) as replay:
        for _ in range(20):
            row = col = 0
            while rows[row][col] != "H":
                visits.add((row, col))
                down, across = random.choice(WAYS)
                row, col = min(3, max(0, row + down)), min(5, max(0, col + across))
    assert replay.wall == set() and len(replay.cells()["visits"]) > 15


def test_the_wall_may_be_a_member_of_an_enum():
    tile = Enum("Tile", "FLOOR WALL")
    rows = [[tile.WALL if value else tile.FLOOR for value in row] for row in ROWS]
    with trace(rows) as replay:
        flood(lambda r, c: rows[r][c] is not tile.WALL)
    assert replay.wall == {tile.WALL}


def test_a_push_that_waits_for_an_estimate_is_shown_at_its_own_line():
    replay = replay_of("a_star_with_a_heap")
    panel, sizes = Panel(replay), [len(replay.cells(n)["heap"]) for n in range(replay.lines)]
    pushes = [panel[n] for n in range(5, len(sizes)) if sizes[n] > sizes[n - 1]]
    assert len(pushes) > 30 and all("heappush" in each.text for each in pushes)
    assert all("near" in each.variables and len(each.calls) == 2 for each in pushes)


def test_a_short_path_through_a_wall_is_not_turned_round_to_miss_it():
    with trace([[0, 0], [1, 0]], wall=1) as replay:
        path = [(0, 0)]
        path += [(1, 0), (1, 1)]
    assert replay.cells()["path"][1] == (1, 0)


def test_a_path_may_be_an_array_with_two_columns():
    with trace(ROWS, xy=False) as replay:
        path = np.array([(1, 1), (1, 2), (1, 3)])
        path[2] = 2, 2
        path = path[::-1]
    assert [replay.cells(n)["path"] for n in (1, 2, 3)] == [
        [(1, 1), (1, 2), (1, 3)],
        [(1, 1), (1, 2), (2, 2)],
        [(2, 2), (1, 2), (1, 1)],
    ]


def test_an_index_may_be_worked_out_with_built_in_functions():
    with trace(ROWS, xy=False) as replay:
        seen = np.zeros((len(ROWS), len(ROWS[0])), bool)
        seen[len(ROWS) - 2][max(1, 3)] = True
        seen[abs(-1), min([5, 2])] = True
    assert replay.cells(2)["seen"] == [(5, 3)]
    assert sorted(replay.cells(3)["seen"]) == [(1, 2), (5, 3)]


@pytest.mark.parametrize("blank", [float("inf"), -1, None])
def test_a_zero_is_drawn_when_it_replaces_a_blank_and_goes_when_the_blank_is_back(blank):
    cells = sorted(OPEN)
    with trace(ROWS, xy=False) as replay:
        dist = dict.fromkeys(cells, blank)
        dist[1, 1] = 0
        dist[1, 2] = 1
        dist[1, 3] = 2
        dist[1, 1] = blank
    copy = pickle.loads(pickle.dumps(replay))
    drawn = [sorted(scene_of(copy, n).layers[-1].marks.values()) for n in range(1, 6)]
    assert drawn == [[], [0], [0, 1], [0, 1, 2], [1, 2]]


@pytest.mark.parametrize("is_overwritten", [False, True])
def test_a_blank_is_not_a_parent(is_overwritten):
    cells = sorted(OPEN)
    with trace(ROWS, xy=False) as replay:
        parent = dict.fromkeys(cells, -1)
        for col in 2, 3, 4, 5:
            parent[1, col] = 1, col - 1
        if is_overwritten:
            parent[1, 2] = 1, 3
    assert looks_of(replay) == {"parent": "arrows"}
    assert ("already had a parent" in words(replay.to_svg())) == is_overwritten


@pytest.mark.parametrize("name", EXPECTED)
def test_the_picture_shows_the_cells_that_each_variable_holds(name):
    """Only the dict of costs in one program holds cells with a blank, which are not drawn."""
    replay = replay_of(name)
    for count in *range(0, replay.lines, replay.lines // 20), replay.lines:
        scene, held = scene_of(replay, count), replay.cells(count)
        for layer in scene.layers:
            if layer.name in held and (name, layer.name) != ("priority_queue", "g_score"):
                filled = [index for index, ink in enumerate(layer.fills) if ink]
                assert set(map(scene.grid.cell, [*filled, *layer.marks])) == set(held[layer.name])
