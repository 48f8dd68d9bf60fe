"""What the picture of a carving shows of its algorithm."""

from io import BytesIO
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from gridmaze import Style, carve
from gridmaze._carving.carving_scenes import _inks_of_sets
from gridmaze._grid import EAST_WALL, SOUTH_WALL, open_grid
from gridmaze._render.style import FOG, SETS
from render.stills import at, image, key_of, texts_by_cell


def test_wilsons_walk_wanders_and_loses_its_loops():
    carving = carve(8, 10, algorithm="wilson", seed=1)
    changes = list(carving)
    (timeline,) = carving._timelines()
    scenes = list(timeline.scenes(range(timeline.length)))
    assert scenes[1].shades[scenes[1].current] != FOG and not any(scenes[1].marks)
    lengths = [sum(mark.bit_count() for mark in scene.marks) for scene in scenes]
    for scene, (before, now) in zip(scenes[2:], pairwise(lengths[1:]), strict=True):
        if scene.event == "wander to":
            assert now in (0, before + 1)
        elif scene.event != "carve a passage to":
            assert scene.event == "erase the loop back to" and now < before
    erasing = [n for n, scene in enumerate(scenes) if scene.event.startswith("erase")]
    assert erasing and {scene.event for scene in timeline.scenes(erasing)} == {
        scenes[erasing[0]].event
    }
    assert timeline.last_scene().caption == f"{timeline.length} steps"
    carved = [
        scene.grid.cell(scene.current) for scene in scenes if scene.event == "carve a passage to"
    ]
    assert carved == [change.cell.step(change.side) for change in changes[:-1]]
    assert Image.open(BytesIO(carving.draw().to_gif(max_frames=9))).n_frames == 9


def test_wilsons_steps_lead_to_the_same_maze_with_a_mask_and_braids():
    options = {"seed": 2, "braid": 0.5, "mask": ["...#..", "......", "...#.."]}
    carving = carve(6, 12, algorithm="wilson", **options).finish()
    (timeline,) = carving._timelines()
    assert timeline._new_state().advance(timeline.length).grid() == carving.maze._grid


@given(st.sampled_from(["kruskal", "eller"]), st.integers(0, 999), st.integers(1, 70))
def test_sets_that_touch_differ_in_colour(algorithm, seed, count):
    carving = carve(8, 10, algorithm=algorithm, seed=seed).advance(count)
    picture, sets = (
        image(carving.to_png(style=Style(cell_size=24, walker="#123"))),
        texts_by_cell(carving, 24),
    )
    sets = {cell: sets[cell] for cell in sets if at(picture, *cell, 0.1, 0.1) != (17, 34, 51)}
    for (row, col), number in sets.items():
        for other in sets.keys() & {(row + 1, col), (row, col + 1)}:
            is_alike = at(picture, row, col, 0.1, 0.1) == at(picture, *other, 0.1, 0.1)
            assert is_alike == (sets[other] == number)
    assert any("first cell" in name for name in key_of(carving.draw()))


def test_a_set_differs_from_very_many_larger_neighbours():
    grid = open_grid(41, 30)
    columns = {grid.index((row, col)): col for row in range(40) for col in range(30)}
    last_row = {grid.index((40, col)): 9999 for col in range(30)}
    inks = _inks_of_sets(columns | last_row, grid)
    assert all(inks[9999] != inks[col] != inks.get(col + 1) for col in range(30))


def test_each_of_kruskals_sets_has_one_ink_in_a_large_maze():
    carving = carve(110, 120, algorithm="kruskal", seed=1).advance(9000)
    (timeline,) = carving._timelines()
    for scene in timeline.scenes([4000, 9000]):
        grid, inks = scene.grid, scene.shades
        joined = [
            (cell, cell + step)
            for row in grid.row_slices()
            for cell in range(row.start, row.stop)
            for step, wall in [(1, EAST_WALL), (grid.stride, SOUTH_WALL)]
            if not grid.cells[cell] & wall and grid.cells[cell + step]
        ]
        assert len(joined) in (4000, 9000)
        assert all(inks[one] == inks[other] >= SETS for one, other in joined)
        assert len({inks[one] for one, _ in joined}) > 5
