"""A picture is read right or refused. `shape=` and "pixels" settle what is unclear."""

from contextlib import suppress
from io import BytesIO
from itertools import product

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from formats.random_pictures import SIDES, awkward_drawing, random_drawing, walls_of
from formats.samples import TEXTS
from gridmaze import FormatError, Maze, MazeError, generate, shortest_path

THIN = generate(6, 7, seed=3)
TILES = generate(3, 4, seed=1).to_tiles()


@pytest.fixture
def load(tmp_path):
    def saved_and_loaded(picture, kind="png", **options):
        if not isinstance(picture, bytes):
            picture.save(out := BytesIO(), kind)
            picture = out.getvalue()
        (tmp_path / "picture").write_bytes(picture)
        return Maze.load(tmp_path / "picture", **options)

    return saved_and_loaded


@pytest.fixture
def refusal(load):
    """It gives the message of the error."""

    def refused(*given, **options):
        with pytest.raises(FormatError) as caught:
            load(*given, **options)
        return str(caught.value)

    return refused


def lines(maze, pitch=20, width=2, margin=10, ink="black", paper="white"):
    size = [2 * margin + pitch * side + width for side in maze.shape[::-1]]
    picture, exits = Image.new("RGB", size, paper), maze.to_exits()
    for row, col, bit in product(*map(range, maze.shape), SIDES):
        x0, y0, x1, y1 = margin + pitch * (np.array(SIDES[bit]) + [col, row] * 2)
        if not exits[row][col] & bit:
            picture.paste(ink, (x0, y0, x1 + width, y1 + width))
    return picture


def tiles(maze, pitch=24, gap=2, between="black", wall="#303030"):
    picture = Image.new("RGB", [pitch * side for side in maze.shape[::-1]], between)
    colours = {maze.start: "red", **dict.fromkeys(maze.goals, "green")}
    for cell in product(*map(range, maze.shape)):
        x, y = cell[1] * pitch, cell[0] * pitch
        fill = colours.get(cell, "#f0f0ff") if maze.is_open(cell) else wall
        picture.paste(fill, (x + gap, y + gap, x + pitch - gap, y + pitch - gap))
    return picture


@pytest.mark.parametrize("batch", range(6))
def test_random_drawings(batch, load, exhaustive):
    for seed in range(batch, 600 if exhaustive else 90, 6):
        maze, data, options, style = random_drawing(seed)
        try:
            assert walls_of(load(data, **options)) == walls_of(maze), (seed, style)
        except FormatError as error:
            assert "wall=" in str(error) or "shape=" in str(error), (seed, style)
        try:
            counted = load(data, shape=maze.shape, **options)
        except FormatError:
            assert seed in (144, 259), (seed, style)  # These two may well be other mazes.
            continue
        assert (counted.shape, counted.has_thin_walls) == (maze.shape, maze.has_thin_walls)
        assert walls_of(counted) == walls_of(maze), (seed, style)
        assert counted == maze or not style["marks"], (seed, style)


@pytest.mark.parametrize("between", ["black", "white", "#a0a0a0", "#2050e0"])
def test_tiles_with_grid_lines_of_any_colour(load, refusal, between):
    picture, marks = tiles(TILES, between=between), {"start_mark": "red", "goal_mark": "green"}
    assert load(picture, shape=TILES.shape, **marks) == TILES
    assert load(picture, shape=TILES.shape).to_rows() == TILES.to_rows()
    said = refusal(picture, wall="#303030", **marks)
    assert all(advice in said for advice in ("shape=", 'format="pixels"', "crop"))


@pytest.mark.parametrize("between", ["gray", "#555555", "black"])
def test_compressed_grid_lines_with_no_outer_wall_are_not_walls(load, between):
    rows = ["S..#...", ".#.#.#.", ".#...#.", ".####..", "....#.G"]
    colours = {"#": "black", ".": "white", "S": "green", "G": "red"}
    pen = ImageDraw.Draw(picture := Image.new("RGB", (281, 201)))
    for y, x in product(range(5), range(7)):
        pen.rectangle((40 * x, 40 * y, 40 * x + 40, 40 * y + 40), colours[rows[y][x]], between)
    marks = {"start_mark": "green", "goal_mark": "red"}
    assert load(picture, "jpeg", shape=(5, 7), **marks) == Maze(rows)


def test_a_shape_that_does_not_fit_is_refused(load):
    for picture, (rows, cols) in (lines(THIN), THIN.shape), (tiles(TILES), TILES.shape):
        for shape in (cols, rows), (rows + 1, cols), (rows, cols - 1), (2, 2), (1, 1), (900, 900):
            with pytest.raises(
                FormatError, match=rf"shape=\({shape[0]}, {shape[1]}\) does not fit"
            ):
                load(picture, shape=shape)


def framed(picture, gap, colour="black", width=1):
    return ImageOps.expand(ImageOps.expand(picture, gap, "white"), width, colour)


@pytest.mark.parametrize("gap", [4, 9, 30])
@pytest.mark.parametrize("frame", [("black", 1), ("#3a6ea5", 20)], ids=["axes", "window"])
def test_a_frame_around_the_maze_is_not_its_outer_wall(load, gap, frame):
    for maze in THIN, generate(4, 4, seed=1):
        picture = ImageOps.expand(framed(lines(maze, 40, margin=0), gap, *frame), 15, "white")
        assert load(picture, shape=maze.shape) == maze


@pytest.mark.parametrize("wall", ["#404040", "#606060"])
def test_tiles_in_a_darker_frame_are_not_thin_walls(load, wall):
    maze = Maze(["S..#.", ".#...", "...#.", "#...G"])
    picture = framed(tiles(maze, 40, 0, wall=wall), 0, width=2)
    assert load(picture, shape=(4, 5), start_mark="red", goal_mark="green") == maze


@pytest.mark.parametrize(("size", "shape"), [((4, 4), (4, 3)), ((4, 6), (3, 6))])
def test_walls_that_cross_open_sides_show_a_wrong_shape(load, size, shape):
    for seed in range(8):
        with pytest.raises(FormatError, match="does not fit"):
            load(lines(generate(*size, seed=seed), 40, margin=0), shape=shape)


def test_a_tiny_drawing_is_not_a_map_of_pixels(refusal):
    pen = ImageDraw.Draw(picture := Image.new("L", (31, 31), 255))
    pen.line([(10, 0), (30, 0), (30, 30)], 0, 2)
    pen.line([(0, 0), (0, 30), (20, 30)], 0, 2)
    pen.line([(0, 10), (20, 10), (20, 20)], 0, 2)
    pen.line([(10, 20), (10, 30)], 0, 2)
    assert "shape=" in refusal(picture)


def test_dots_in_the_colour_of_the_walls_is_refused(load, refusal):
    maze = generate(4, 4, seed=1).to_tiles()
    picture = Image.fromarray(np.asarray(maze).repeat(8, 0).repeat(8, 1) == 0)
    for row, col in maze.open_cells():
        ImageDraw.Draw(picture).ellipse((8 * col + 2, 8 * row + 2, 8 * col + 5, 8 * row + 5), 0)
    assert "shape=" in refusal(picture)
    assert load(picture, shape=maze.shape).to_rows() == maze.to_rows()


def test_a_wall_between_two_doors_is_no_dot(load):
    walls = np.zeros((19, 19), bool)
    walls[::6] = walls[:, ::6] = True
    walls[6, [2, 4, 8, 10]] = walls[[3, 9, 15], 6] = walls[[3, 15], 12] = False
    assert load(Image.fromarray(~walls.repeat(4, 0).repeat(4, 1))) == Maze(walls)


def test_compressed_grid_lines_are_not_a_map_of_pixels(refusal):
    walls = np.random.default_rng(1).random((14, 16)) < 0.3
    picture = ImageOps.colorize(
        Image.fromarray(~walls.repeat(20, 0).repeat(20, 1)).convert("L"), "navy", "white"
    )
    for at in range(0, 320, 20):
        picture.paste("black", (at, 0, at + 1, 280))
        picture.paste("black", (0, at, 320, at + 1))
    assert "shape=" in refusal(picture, "jpeg", wall="navy")


@pytest.mark.parametrize("pitch", [4.6, 5.3, 7])
def test_walls_that_shrank_to_grey(load, pitch):
    maze = generate(12, 12, seed=2)
    picture = lines(maze, 16, margin=0).resize([round(12 * pitch)] * 2, Image.LANCZOS)
    assert load(picture, shape=(12, 12)) == load(picture, shape=(12, 12), wall="black") == maze


def test_pale_walls_inside_a_dark_outer_wall(load, refusal):
    picture = lines(THIN, ink="#a8a8a8")
    ImageDraw.Draw(picture).rectangle((9, 9, 152, 132), outline="black", width=4)
    assert refusal(picture) and load(picture, shape=THIN.shape) == THIN


def test_pale_walls_among_dark_ones_are_not_lost_in_silence(load, refusal):
    picture, opened = lines(THIN, ink="#909090"), THIN
    for row in range(6):
        opened = opened.without_wall((row, 3), "east")
    picture.paste("black", mask=ImageOps.invert(lines(opened).convert("L")))
    assert "do not match" in refusal(picture) and load(picture, shape=THIN.shape) == THIN


@pytest.mark.parametrize("colour", ["black", "#e000c0"])
def test_a_solution_that_leaves_by_the_doors_and_a_caption(load, refusal, colour):
    picture = ImageOps.expand(lines(THIN, 24), 20, "white")
    pen = ImageDraw.Draw(picture)
    pen.rectangle((32, 30, 53, 31), "white")
    pen.rectangle((176, 174, 197, 175), "white")
    route = [(43 + 24 * col, 43 + 24 * row) for row, col in shortest_path(THIN)]
    pen.line([(43, 20), *route, (187, 186)], colour, 4)
    pen.text((70, 4), "Maze number 3", "black")
    assert load(picture, shape=THIN.shape) == THIN
    assert colour != "black" or refusal(picture)


def test_a_black_solution_is_not_taken_for_a_finer_maze(refusal):
    route = [(20 + 20 * col, 20 + 20 * row) for row, col in shortest_path(THIN)]
    ImageDraw.Draw(picture := lines(THIN, width=1)).line(route, "black")
    assert "drawn solution" in refusal(picture)


@pytest.mark.parametrize("colour", ["red", "gold"])
def test_a_solution_that_fills_its_cells(load, colour):
    picture = Image.new("RGB", (162, 142), "white")
    for row, col in shortest_path(THIN):
        picture.paste(colour, (10 + 20 * col, 10 + 20 * row, 32 + 20 * col, 32 + 20 * row))
    picture.paste("black", mask=ImageOps.invert(lines(THIN).convert("L")))
    assert load(picture, shape=THIN.shape) == THIN


@pytest.mark.parametrize("cut", [0, 4])
def test_thick_walls_and_marks_in_their_colour(load, cut):
    picture = ImageOps.crop(lines(THIN, 24, 8, 0), cut)
    for x, y in (16, 16), (160, 136):
        ImageDraw.Draw(picture).ellipse(
            np.add([x, y] * 2, [-6 - cut] * 2 + [5 - cut] * 2).tolist(), "black"
        )
    assert load(picture, shape=THIN.shape) == THIN


def test_tiles_with_wide_white_gaps_and_a_margin(load):
    picture = ImageOps.expand(tiles(TILES, 24, 3, "white"), 9, "white")
    assert load(picture, shape=TILES.shape).to_rows() == TILES.to_rows()


def test_lines_with_solid_cells(load):
    maze = generate(6, 6, seed=1, mask=["...", ".#.", "..."])
    (picture := lines(maze)).paste("black", (50, 50, 92, 92))
    assert load(picture, shape=(6, 6)) == maze


@pytest.mark.parametrize("shape", [(1, 1), (1, 5), (4, 1), (2, 2)])
def test_the_smallest_mazes(load, shape):
    assert load(lines(generate(*shape, seed=1)), shape=shape) == generate(*shape, seed=1)


def test_the_shape_may_count_walls_and_corridors_alike(load):
    assert load(lines(THIN), shape=(13, 15)).to_rows() == THIN.to_tiles().to_rows()


def test_light_walls_on_a_dark_floor(load):
    picture = lines(THIN, ink="white", paper="#101010")
    picture.paste("red", (16, 16, 26, 26))
    for options in {}, {"shape": THIN.shape}:
        with pytest.raises(FormatError, match='wall="(white|#ffffff)"'):
            load(picture, **options)
    assert load(picture, shape=THIN.shape, wall="white") == THIN


def test_pixels_are_neither_cropped_nor_reduced(load):
    letter = np.zeros((70, 50), bool)
    letter[10:60, 10:20] = letter[10:20, 10:40] = True
    picture = Image.fromarray(~letter)
    assert load(picture, format="pixels", wall="white") == Maze(~letter)
    assert load(picture, shape=(70, 50)) == load(picture, format="pixels") == Maze(letter)
    assert load(lines(THIN), format="pixels").shape == (142, 162)
    with pytest.raises(FormatError, match="does not fit"):
        load(picture, format="pixels", shape=(7, 5))
    with pytest.raises(FormatError, match="not a PNG"):
        load(b"S.G", format="pixels")


@pytest.mark.parametrize("zoom", [1, 3, 8])
def test_plain_pictures_need_no_option(load, zoom):
    random = np.random.default_rng(zoom)
    noise = Image.fromarray(random.integers(0, 256, (60, 80), np.uint8))
    cave = np.asarray(noise.filter(ImageFilter.GaussianBlur(2))) > 129
    scattered = [random.random((side, 50)) < share for side, share in ((9, 0.3), (60, 0.05))]
    rooms = np.pad(np.zeros((14, 20), bool), 1, constant_values=True)
    rooms[:9, 7] = rooms[11:13, 12:17] = True
    for walls in cave, rooms, *scattered, np.asarray(TILES) > 0:
        assert load(Image.fromarray(~walls.repeat(zoom, 0).repeat(zoom, 1))) == Maze(walls)
    for found in load(lines(THIN, 10 * zoom, zoom)), load(lines(THIN, 20, 3), "jpeg"):
        assert walls_of(found) == walls_of(THIN)


def test_a_drawing_that_is_not_reduced_is_refused(refusal):
    narrow, corridor = lines(THIN, 3, 1), lines(generate(1, 6), 20, 4)
    stretched = lines(THIN, 2, 1, 0).resize((22, 19), Image.NEAREST)
    grids = [tiles(TILES, pitch, 4, "white", "black") for pitch in (24, 56)]
    for picture in narrow, corridor, stretched, *grids:
        assert "shape=" in refusal(picture, wall="black")


def test_a_turned_photograph_is_refused(refusal):
    photo = lines(THIN, 30, 5, 40, "#303030", "#d0c8b8").rotate(
        4, Image.BICUBIC, fillcolor="#d0c8b8"
    )
    assert "crop" in refusal(photo, "jpeg")


def test_a_screenshot_is_refused_until_it_is_cropped(load, refusal):
    maze = tiles(TILES, gap=0, wall="black")
    screenshot = ImageOps.expand(maze, (0, 30, 0, 20), "white")
    screenshot.paste("black", (0, 0, screenshot.width, 23))
    assert "crop" in refusal(screenshot, wall="black")
    assert load(maze, wall="black").to_rows() == TILES.to_rows()


@pytest.mark.parametrize("kind", ["gif", "png", "webp", "tiff"])
def test_an_animation_loads_only_if_it_ends_as_it_begins(load, refusal, kind):
    frames = [lines(generate(6, 7, seed=4))]
    lines(THIN).save(out := BytesIO(), kind, save_all=True, append_images=frames, lossless=True)
    assert "first and the last frames" in refusal(out.getvalue(), shape=THIN.shape)
    frames.append(lines(THIN))
    lines(THIN).save(out := BytesIO(), kind, save_all=True, append_images=frames, lossless=True)
    assert load(out.getvalue(), shape=THIN.shape) == THIN


@pytest.mark.parametrize(("free", "unknown"), [(254, 205), (255, 205), (254, 0)])
def test_a_robots_map_keeps_every_pixel(load, free, unknown):
    greys = np.pad(np.pad(np.full((40, 60), free, np.uint8), 6), 12, constant_values=unknown)
    assert load(Image.fromarray(greys), "ppm").to_rows() == (greys < free).tolist()


def test_the_shape_of_any_other_format_is_a_check():
    for text, maze in TEXTS.values():
        rows, cols = maze.shape
        assert Maze.from_text(text, shape=np.array([rows, cols])) == maze
        with pytest.raises(FormatError, match=f"has {rows} rows and {cols} columns"):
            Maze.from_text(text, shape=(rows, cols + 1))


@pytest.mark.parametrize(
    "shape",
    [
        5,
        "12",
        b"12",
        (),
        (3,),
        (1, 2, 3),
        (0, 3),
        (2, -1),
        (2.0, 3),
        (True, 3),
        {2, 3},
        (10**5,) * 2,
    ],
)
def test_a_bad_shape_is_refused_before_the_file_is_opened(shape):
    with pytest.raises(MazeError, match="shape must be|limit"):
        Maze.load("no such file.png", shape=shape)


def is_plain_to_see(maze, style):
    """Whether the picture can tell. Marks in the wall's colour and tiny mazes may be anything."""
    is_large = min(maze.shape) >= (3 if maze.has_thin_walls else 9)
    return is_large and style["odd"].isdisjoint({"dots", "grey cells", "solution"})


@pytest.mark.parametrize("batch", range(4))
def test_awkward_drawings_load_right_or_are_refused(batch, load, exhaustive):
    loaded = 0
    for seed in range(batch, 1200 if exhaustive else 240, 4):
        maze, data, _, style = awkward_drawing(seed)
        rows, cols = maze.shape
        shapes = None, maze.shape, (2 * rows, 2 * cols), (3 * rows, cols)
        for shape in shapes if is_plain_to_see(maze, style) else ():
            with suppress(FormatError):
                assert walls_of(load(data, shape=shape)) == walls_of(maze), (seed, shape, style)
                loaded += 1
    assert loaded > 15


def test_light_tiles_on_a_dark_floor(load, refusal):
    maze = generate(5, 6, seed=3).to_tiles()
    picture = Image.fromarray(np.asarray(maze).repeat(8, 0).repeat(8, 1) == 1).convert("L")
    for each in picture, ImageOps.expand(picture, 8), ImageOps.expand(picture, 24):
        assert 'wall="white"' in refusal(each)
        assert load(each, wall="white").to_rows() == maze.to_rows()
    assert 'wall="white"' in refusal(picture, shape=maze.shape)


def test_a_multiple_of_the_true_shape_is_refused_and_the_true_one_named(refusal):
    assert "pass shape=(6, 7)" in refusal(lines(THIN, 30), shape=(12, 14))
    assert "pass shape=(7, 9)" in refusal(tiles(TILES, 30, 0), shape=(21, 27))


def test_grey_cells_are_no_walls_unless_they_are_named(load, refusal):
    (picture := lines(THIN)).paste("gray", (52, 52, 70, 70))
    assert load(picture, shape=THIN.shape) == THIN
    picture = Image.fromarray(np.asarray(TILES).repeat(9, 0).repeat(9, 1) == 0).convert("L")
    picture.paste(110, (9, 9, 18, 18))
    assert "wall=" in refusal(picture) and "wall=" in refusal(picture, shape=TILES.shape)
    assert load(picture, wall="black").to_rows() == TILES.to_rows()


def test_a_dot_in_the_middle_of_a_tile_does_not_make_it_a_wall(load, refusal):
    picture = Image.fromarray(np.asarray(TILES).repeat(16, 0).repeat(16, 1) == 0).convert("L")
    ImageDraw.Draw(picture).ellipse((21, 21, 27, 27), 0)
    assert "shape=" in refusal(picture)
    assert load(picture, shape=TILES.shape).to_rows() == TILES.to_rows()
