"""What you get by default is right, or is refused. Here is a small input for each kind of trap."""

import json
import os
import re
import tempfile
import types
from functools import partial
from itertools import permutations
from pathlib import Path

import numpy
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from gridmaze import (
    CARVERS,
    Explorer,
    Heading,
    Maze,
    MazeError,
    Walker,
    distances,
    flood_fill,
    generate,
    shortest_path,
    wall_follow,
)
from support import cases

pytestmark = pytest.mark.filterwarnings("error")


def attempt(call):
    """The result and "", or None and the error's message."""
    try:
        return call(), ""
    except MazeError as error:
        return None, str(error)


def load(content, name="maze.txt", **options):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, name)
        if isinstance(content, str):
            path.write_text(content, encoding="utf-8")
        else:
            content.save(path)
        return attempt(lambda: Maze.load(path, **options))


TILES = generate(5, 6, seed=3).to_tiles().to_rows()


def picture(rows, width, height):
    pixels = 255 - 255 * numpy.array(rows, dtype="uint8")
    return Image.fromarray(pixels).resize((width * len(rows[0]), height * len(rows)), Image.NEAREST)


def drawing(extra):
    """A 3 x 3 maze in SVG. A wall from (10, 20) to (10, 30) would shut its only way."""
    lines = (
        (0, 0, 30, 0),
        (0, 30, 30, 30),
        (0, 0, 0, 30),
        (30, 0, 30, 30),
        (10, 0, 10, 20),
        (20, 10, 20, 30),
    )
    walls = "".join(
        '<line x1="{}" y1="{}" x2="{}" y2="{}" stroke="black"/>'.format(*line) for line in lines
    )
    return f'<svg xmlns="http://www.w3.org/2000/svg">{walls}{extra}</svg>'


# In code


def test_a_maze_whose_outer_wall_is_0():
    inverted = [[1 - value for value in row] for row in TILES]
    assert "wall=0" in attempt(lambda: Maze(inverted))[1]
    assert (
        Maze(inverted, wall=0).to_rows() == TILES and Maze(inverted, wall=1).to_rows() == inverted
    )
    arena = [
        [int(0 < r < 11 and 0 < c < 11 and (r * r + 3 * c) % 5 < 2) for c in range(12)]
        for r in range(12)
    ]
    assert Maze(arena).to_rows() == arena


def test_wall_names_nothing_that_is_there():
    assert "#" in attempt(lambda: Maze(["S#G"], wall=1))[1]
    assert shortest_path(Maze([[0, 0]], wall=1)).steps == 1  # A grid may have no wall.


def test_none_is_the_wall():
    maze, said = attempt(lambda: Maze([[7, None, 7], [7, 7, 7]], wall=None))
    assert "{None}" in said or (maze and not maze.is_open((0, 1)))


def test_both_corners_are_open_and_lie_in_the_doors():
    maze = Maze(["00111", "10111", "10111", "10001", "11100"])
    assert maze.start == (0, 0) and maze.goals == {(4, 4)}


def test_a_number_for_diagonal():
    assert "diagonal_cost" in attempt(lambda: shortest_path(Maze(["..", ".."]), diagonal=1.5))[1]


def test_numbers_in_a_mapping_of_ends():
    pull = {(0, 0): 0, (0, 4): -3}
    for ends in pull, types.MappingProxyType(pull):
        field, said = attempt(partial(distances, Maze(["....."]), to=ends))
        assert "initial" in said or field.to_rows() == [[0, 0, -1, -2, -3]]


def test_a_field_as_an_array():
    field = distances(Maze(["S.#", "..G"]))
    assert numpy.asarray(field).tolist() == field.to_rows()


def test_a_subclass_that_overrides_the_map():
    for name in "cost", "neighbor", "neighbors":
        mixin = type("Mixin", (), {name: lambda self, cell: None})
        with pytest.raises(MazeError, match=f"Maze.{name}, .*with_costs.*with_links"):
            type("Lava", (mixin, Maze), {})

    class Level(Maze):
        title = "one"

    assert shortest_path(Level(["S.G"])).steps == 2


def test_an_enum_and_its_word():
    walker = Walker(Maze(["S.G"]))
    assert walker.heading == "east" and walker.heading == "Right"
    assert [walker.heading != word for word in ("east", "west", 1)] == [False, True, True]
    assert walker.heading in {"east", "west"} and {Heading.EAST: 1}["east"] == 1
    assert walker.forward().action == "forward" and wall_follow(walker).finish().outcome == "SOLVED"


def test_a_crash_that_is_reported_as_0():
    for answer in 0, numpy.False_:
        body = types.SimpleNamespace(
            wall_ahead=False, wall_left=False, wall_right=False, forward=lambda a=answer: a
        )
        body.turn_left = body.turn_right = lambda: None
        mouse = Explorer(body, shape=(1, 3), start=(0, 0), goal=(0, 2), heading="east")
        assert not flood_fill(mouse).finish().solved


def test_a_count_cannot_be_assigned():
    run = wall_follow(Maze(["S.G"])).finish()
    with pytest.raises(AttributeError):
        run.bumps = 7
    assert run.bumps == 0


# Saving


def test_text_that_would_lose_the_costs():
    maze = Maze(["S.G", "..."], costs=[[1, 9, 1], [1, 1, 1]])
    assert "to_json" in attempt(maze.to_text)[1] and str(maze)


def test_save_writes_only_what_loads():
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "maze.svg")).write_text(drawing(""))
        maze = Maze.load(path)
        attempt(lambda: maze.save(path))
        assert Maze.load(path) == maze


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such permissions")
def test_a_private_file_stays_private():
    with tempfile.TemporaryDirectory() as folder:
        Maze(["S.G"]).save(path := Path(folder, "maze.json"))
        path.chmod(0o600)
        modes, sync = [], os.fsync
        os.fsync = lambda descriptor: modes.append(os.fstat(descriptor).st_mode & 0o777)
        try:
            Maze(["S#G"]).save(path)
        finally:
            os.fsync = sync
        assert modes[0] == 0o600


def test_a_caption_that_the_font_cannot_show():
    assert "font=" in attempt(Maze(["S.G"]).draw(caption="迷路").to_png)[1]


# Loading


def test_a_mistyped_row():
    text = "#######\n#S    #\n# ### #\n#  # #\n# # # #\n#######"
    assert "line 4" in load(text)[1] and load(text, shape=(6, 7))[0]


def test_a_door_that_is_a_typed_space():
    assert Maze.from_text("######\n#S  # \n# #  #\n######\n").shape == (4, 6)


def test_a_row_of_column_numbers():
    assert load("0,1,2\n0,1,0\n2,1,0\n0,0,0", "maze.csv", wall=1)[0] is None


def test_a_key_that_is_taken_for_the_goal():
    assert "goal_mark" in load("S.k.f.K\n#######", wall="#")[1]


def test_a_file_whose_outer_wall_is_0():
    text = "0 1 0 0 0 0 0\n0 1 0 2 1 1 0\n0 1 0 0 0 1 0\n0 1 1 1 1 1 0\n0 0 0 0 0 0 0\n"
    assert "wall=0" in load(text, goal_mark=2)[1]


def test_a_file_in_which_1s_lead_from_corner_to_corner():
    assert "wall=0" in load("1 1 0 0 0\n0 1 0 1 0\n0 1 1 1 0\n0 0 0 1 1\n")[1]


def test_a_last_row_of_blank_wall():
    maze, _ = load("4 5\n# ###\n# # #\n### #\n     \n", wall=" ")
    assert maze and maze.shape == (4, 5)


def test_the_ends_on_lines_below_the_grid():
    said = load("1 1 1 1 1\n1 0 0 0 1\n1 1 1 0 1\n1 1 1 1 1\n1,1\n2,3\n")[1]
    assert "line 5" in said and "remove" in said.lower() and "wall=" not in said


def test_wall_bits_in_another_order():
    assert "N=1" in attempt(lambda: Maze.from_exits([[6, 14, 10], [7, 15, 11], [5, 13, 9]]))[1]


def test_light_walls_on_a_dark_floor():
    maze, said = load(picture([[1 - value for value in row] for row in TILES], 8, 8), "maze.png")
    assert "white" in said or maze.to_rows() == TILES


def test_cells_that_are_not_square():
    rows = generate(3, 3, seed=3).to_tiles().to_rows()
    maze, said = load(picture(rows, 20, 10), "maze.png")
    assert "shape=" in said or maze.to_rows() == rows


def test_a_picture_whose_cells_were_not_found():
    blurred = picture(TILES, 10, 10).resize((97, 83), Image.BILINEAR).rotate(2, fillcolor=255)
    maze, said = load(blurred, "maze.png")
    assert "shape=" in said or maze.to_rows() == TILES


def test_svg_walls_that_are_not_lines():
    filled = '<rect x="9.5" y="20" width="1" height="10" fill="black"/>'
    long_dash = '<line x1="10" y1="20" x2="10" y2="30" stroke="black" stroke-dasharray="100"/>'
    for wall in filled, long_dash:
        maze, _ = load(drawing(wall), "maze.svg")
        assert maze is None or shortest_path(maze) is None


# Each kind, beyond its small input


@given(st.sampled_from(CARVERS), st.integers(3, 12), st.integers(4, 12), st.integers(0, 999))
def test_an_inverted_maze_is_refused(algorithm, rows, cols, seed):
    tiles = generate(rows, cols, algorithm=algorithm, seed=seed).to_tiles()
    inverted = 1 - numpy.asarray(tiles)
    if inverted[1:-1, [1, -2]].all() and inverted[[1, -2], 1:-1].sum() >= 4 * cols - 3:
        return  # It is also an ordinary maze in a margin.
    marked = str(tiles).replace("#", "0").replace(".", "1")
    assert "wall=0" in attempt(lambda: Maze(inverted))[1] and "wall=0" in load(marked)[1]
    assert load(marked, wall=0)[0] == tiles


@settings(max_examples=300)
@given(st.integers(3, 30), st.integers(3, 30), st.floats(0, 0.5), st.integers(0, 2**32))
def test_arenas_and_rooms_are_never_refused_as_inverted(rows, cols, density, seed):
    random = numpy.random.default_rng(seed)
    obstacles = (random.random((rows, cols)) < density).astype(int)
    room = numpy.pad(obstacles, 1, constant_values=1)
    u_shape = numpy.pad(numpy.zeros((rows, cols), int), [(0, 1), (1, 1)], constant_values=1)
    maze = numpy.asarray(generate(rows, cols, seed=seed).to_tiles())
    for walls in obstacles, room, u_shape, maze:
        for margin in 0, 1, 3:
            grid = numpy.pad(walls, margin)
            assert Maze(grid).to_rows() == grid.tolist()


def test_a_saved_map_keeps_every_cell_of_its_doors():
    text = "type octile\nheight 5\nwidth 5\nmap\n..@@@\n@.@@@\n@.@@@\n@...@\n@@@..\n"
    maze = load(text)[0]
    assert maze.goals == {(4, 3), (4, 4)}
    with tempfile.TemporaryDirectory() as folder:
        said = attempt(lambda: Maze(maze.to_rows()).save(Path(folder, "a.map")))[1]
    assert "with_ends(start=(0, 0), goal=[(4, 3), (4, 4)])" in said


@given(cases(costs=True), st.booleans(), st.booleans())
def test_text_loads_back_or_is_refused(case, no_start, no_goal):
    maze = case.maze.with_ends(start=[] if no_start else None, goal=[] if no_goal else None)
    text, said = attempt(maze.to_text)
    assert Maze.from_text(text) == maze if text else "to_json" in said


@pytest.mark.parametrize("bits", list(permutations([1, 2, 4, 8]))[1::5])
@pytest.mark.parametrize("are_walls", [False, True])
def test_the_advice_about_bits_gives_the_maze(bits, are_walls):
    maze = generate(5, 6, seed=1)
    exits = numpy.array(maze.to_exits())
    given = sum(((exits >> side & 1) ^ are_walls) * bit for side, bit in enumerate(bits))
    said = attempt(lambda: Maze.from_exits(given))[1]
    table = numpy.array(json.loads(re.search(r"pass (\[.*\])\[value\]", said)[1]))
    assert Maze.from_exits(table[given]) == maze
