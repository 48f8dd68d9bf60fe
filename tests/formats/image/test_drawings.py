"""Pictures as people have them: compressed, smoothed, marked, turned and uneven."""

from itertools import product

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

from formats.random_pictures import walls_of
from gridmaze import Maze, MazeError, generate, shortest_path

CLOSED = generate(5, 6, seed=2).to_tiles()
DOORS = Maze(CLOSED.without_wall((0, 1)).without_wall((10, 11)).to_rows())
MARKED = CLOSED.with_ends(start=(3, 3), goal=(7, 9))


def drawn(maze, wall=2, cell=24, margin=9, ink="black"):
    """A picture, and a function from a tile to its box of pixels."""

    def edge(at):
        return margin + at // 2 * (wall + cell) + at % 2 * wall

    def box(row, col, inset=0):
        return edge(col) + inset, edge(row) + inset, edge(col + 1) - inset, edge(row + 1) - inset

    picture = Image.new("RGB", tuple(edge(side) + margin for side in maze.shape[::-1]), "white")
    for cell_at in product(*map(range, maze.shape)):
        if not maze.is_open(cell_at):
            picture.paste(ink, box(*cell_at))
    return picture, box


@pytest.fixture
def load(tmp_path):
    def saved_and_loaded(picture, name="a.png", saving=None, **options):
        picture.save(tmp_path / name, **saving or {})
        return Maze.load(tmp_path / name, **options)

    return saved_and_loaded


@pytest.mark.parametrize("quality", [40, 75, 95])
@pytest.mark.parametrize("ink", ["black", "navy"])
def test_a_named_wall_takes_in_its_shades(load, quality, ink):
    assert load(drawn(DOORS, 3, ink=ink)[0], "a.jpg", {"quality": quality}, wall=ink) == DOORS


@pytest.mark.parametrize("name", ["a.png", "a.jpg", "a.webp"])
@pytest.mark.parametrize("scale", [1, 0.8, 1.7])
@pytest.mark.parametrize("wall", [None, "black"])
def test_each_mark_is_one_blob_in_a_colour_near_its_name(load, name, scale, wall):
    picture, box = drawn(CLOSED, 4)
    ImageDraw.Draw(picture).ellipse(box(3, 3, 4), (237, 28, 36))
    picture.paste((10, 140, 30), box(7, 9, 3))
    picture = picture.resize([round(side * scale) for side in picture.size], Image.BICUBIC)
    assert load(picture, name, wall=wall, start_mark="red", goal_mark="green") == MARKED


def test_a_mark_over_a_whole_cell_and_a_passage_is_one_end(load):
    picture, box = drawn(CLOSED, 1)
    for end, colour in ((3, 3), "red"), ((7, 9), "blue"):
        for cell in end, CLOSED.neighbors(end)[0]:
            picture.paste(colour, box(*cell))
    assert load(picture, wall="black", start_mark="red", goal_mark="blue") == MARKED
    picture.paste("red", box(9, 1, 5))
    with pytest.raises(MazeError, match="second start"):
        load(picture, start_mark="red", goal_mark="blue")


@pytest.mark.parametrize("name", ["a.png", "a.jpg"])
def test_a_solution_in_another_dark_colour_is_not_wall(load, name):
    picture, box = drawn(DOORS, 3)
    middles = [np.reshape(box(*cell), (2, 2)).mean(0).tolist() for cell in shortest_path(DOORS)]
    ImageDraw.Draw(picture).line(list(map(tuple, middles)), "#0000a0", 5)
    shape = (5, 6) if name == "a.jpg" else None  # Compression darkens the solution's edges.
    found = load(picture, name, wall="#000000", shape=shape)
    assert walls_of(found) == walls_of(DOORS)


def test_a_mark_that_overlaps_a_wall_does_not_open_it(load):
    picture, box = drawn(CLOSED, 2)
    for end, colour in ((3, 3), "red"), ((7, 9), "blue"):
        ImageDraw.Draw(picture).ellipse(box(*end, -1), colour)
    assert load(picture, wall="black", start_mark="red", goal_mark="blue") == MARKED


def test_a_flat_picture_keeps_near_colours_apart(load):
    rows = np.array([[0, 40, 255], [40, 40, 0]], np.uint8)
    assert load(Image.fromarray(rows), wall="black").to_rows() == [[1, 0, 0], [0, 0, 1]]


def test_a_drawing_that_no_cells_fit_is_refused(load):
    picture, box = drawn(DOORS, 4)
    x, y, _, _ = box(2, 2)
    picture.paste("black", (x, y - 7, x + 13, y))
    picture.putpixel((picture.width - 10, picture.height - 10), (255, 255, 255))
    picture.putpixel((9, 50), (255, 255, 255))
    ImageDraw.Draw(round_one := Image.new("L", (99, 99), 255)).ellipse((5, 5, 93, 93), None, 0, 2)
    for each in picture, round_one:
        with pytest.raises(MazeError, match="shape="):
            load(each)


def test_tiles_beside_a_panel_are_refused(load):
    pen = ImageDraw.Draw(picture := Image.new("RGB", (330, 240), "#f0f0f0"))
    pen.text((4, 20), "Solve", "black")
    for row, col in product(*map(range, DOORS.shape)):
        x, y = 50 + 20 * col, 10 + 20 * row
        pen.rectangle(
            (x, y, x + 20, y + 20), "white" if DOORS.is_open((row, col)) else "black", "#a0a0a0"
        )
    with pytest.raises(MazeError, match="crop"):
        load(picture, wall="black")


def test_a_map_of_a_pixel_a_cell_keeps_its_corners(load):
    rows = np.random.default_rng(1).random((80, 90)) < 0.05
    rows[0, 0] = rows[-1, -1] = False
    assert load(Image.fromarray(~rows)) == Maze(rows)


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.webp", "a.tiff"])
@pytest.mark.parametrize("orientation", [3, 6, 7])
def test_exif_orientation_counts(load, name, orientation):
    upright, undo = drawn(DOORS, 6)[0], {6: 8}.get(orientation, orientation)
    upright.getexif()[0x0112] = undo
    (exif := Image.Exif())[0x0112] = orientation
    assert load(ImageOps.exif_transpose(upright), name, {"exif": exif}) == DOORS


@pytest.mark.parametrize("wall", [0, 20_000])
def test_a_transparent_grey_of_sixteen_bits_is_floor(load, wall):
    greys = np.where(np.asarray(DOORS), wall, 1000).astype(np.uint16)
    picture = Image.fromarray(greys)
    if Image.__version__.startswith("10."):  # Pillow 10.1 saves transparency only from this mode.
        picture = picture.convert("I")
    assert load(picture, saving={"transparency": 1000}) == DOORS


def test_the_unknown_of_a_ros_map_is_not_floor(load):
    ImageDraw.Draw(picture := Image.new("L", (40, 30), 205)).rectangle((8, 6, 21, 17), 254, 0, 2)
    found = load(picture, "room.pgm")
    assert found.shape == (30, 40) and len(found.open_cells()) == 10 * 8 and not found.has_start


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
def test_the_limit_on_a_picture_is_in_pixels(load):
    with pytest.raises(MazeError, match="10,100 x 10,100, is past the limit of 100 million pixels"):
        load(Image.new("1", (10_100, 10_100)))
