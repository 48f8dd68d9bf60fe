import struct
import sys
import zlib
from itertools import product

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

from gridmaze import FormatError, Maze, MazeError, generate, wall_follow
from support import sketch


def with_doors(rows, cols, seed):
    tiles = generate(rows, cols, seed=seed).to_tiles()
    return Maze(tiles.without_wall((0, 1)).without_wall((2 * rows, 2 * cols - 1)).to_rows())


MAZE = with_doors(7, 9, seed=1)


def drawn(maze, wall=1, corridor=1):
    pixels = (255 - 255 * np.asarray(maze)).astype("uint8")
    for axis, length in enumerate(maze.shape):
        pixels = pixels.repeat([corridor if at % 2 else wall for at in range(length)], axis)
    return Image.fromarray(pixels)


@pytest.fixture
def load(tmp_path):
    def load(image, kind="png", **options):
        image.save(tmp_path / "picture", kind)
        return Maze.load(tmp_path / "picture", **options)

    return load


@pytest.mark.parametrize("margin", [0, 1, 7])
@pytest.mark.parametrize(
    "widths", [(1, 1), (2, 2), (8, 8), (2, 14), (3, 8), (1, 9), (4, 8), (5, 6)]
)
def test_any_scale_with_or_without_a_margin(load, widths, margin):
    for maze in MAZE, *(with_doors(size, 3, seed) for size in (3, 6) for seed in range(6)):
        assert load(ImageOps.expand(drawn(maze, *widths), margin, 255)) == maze


@pytest.mark.parametrize(
    ("zoom", "resample"),
    [(2.5, Image.NEAREST), (3.3, Image.NEAREST), *product([7.7], [Image.NEAREST, Image.BILINEAR])],
)
def test_scaled_by_a_fraction(load, zoom, resample):
    image = drawn(MAZE)
    assert load(image.resize([round(side * zoom) for side in image.size], resample)) == MAZE


@pytest.mark.parametrize("zoom", [1, 4])
def test_rows_that_truly_repeat_are_kept(load, zoom):
    maze = sketch("#.#####/#....##/#....##/#....../#######")
    assert load(drawn(maze, zoom, zoom)) == maze


@pytest.mark.parametrize("width", [1, 2, 3, 4, 6])
def test_walls_drawn_as_separate_lines(load, width):
    for maze in (with_doors(4 + seed, 6, seed) for seed in range(6)):
        image = Image.new("L", [10 * side + 10 for side in maze.shape[::-1]], 255)
        for row, col in product(*map(range, maze.shape)):
            if (row + col) % 2 and not maze.is_open((row, col)):
                x, y, dx, dy = 10 * col + 10, 10 * row + 10, col % 2 * 10, row % 2 * 10
                ImageDraw.Draw(image).line([x - dx, y - dy, x + dx, y + dy], 0, width)
        assert load(image) == maze


def test_a_caption_and_oblong_cells(load):
    image = ImageOps.expand(drawn(MAZE, 8, 8), 30, 255)
    ImageDraw.Draw(image).text((5, 5), "Maze 1", 0)
    assert load(image) == MAZE == load(drawn(MAZE).resize((19 * 8, 15 * 12), Image.NEAREST))


@pytest.mark.parametrize("zoom", [1, 4])
def test_narrow_doors_between_rooms_are_not_taken_for_rough_corners(load, zoom):
    rows = [[int(r % 8 == 0 or c % 8 == 0) for c in range(25)] for r in range(25)]
    for row, col in (3, 8), (13, 16), (8, 2), (16, 22), (21, 8):
        rows[row][col] = 0
    assert load(drawn(Maze(rows), zoom, zoom)) == Maze(rows)


def test_modes_and_kinds(load):
    grey = drawn(MAZE, 4, 4)
    clear = Image.merge("RGBA", [grey.point(lambda _: 0)] * 3 + [ImageOps.invert(grey)])
    deep = Image.fromarray(np.asarray(grey).astype("uint16") * 200 + 1000)
    for image in clear, deep, grey.convert("1"), ImageOps.colorize(grey, "navy", "wheat"):
        assert load(image) == MAZE
    for kind in "gif", "bmp", "jpeg", "tiff", "ppm":
        assert load(grey, kind) == MAZE


def test_a_second_dark_colour_needs_saying_what_it_is(load):
    image = drawn(MAZE).convert("RGB")
    image.putpixel((3, 1), (0, 0, 255))
    image.putpixel((5, 3), (255, 0, 0))
    with pytest.raises(FormatError, match="wall="):
        load(image)
    assert load(image, wall="#000000") == MAZE
    marked = load(image, start_mark="blue", goal_mark="#ff0000")
    assert marked == MAZE.with_ends(start=(1, 3), goal=(3, 5))
    for bad in {"wall": 1}, {"wall": "#123456"}:
        with pytest.raises(MazeError, match="colour"):
            load(image, **bad)


def test_what_is_no_maze_is_refused(load, tmp_path):
    with pytest.raises(FormatError, match="neither dark nor light"):
        load(Image.linear_gradient("L"))
    (tmp_path / "a.png").write_bytes(MAZE.to_png())
    with pytest.raises(FormatError, match="to_png"):
        Maze.load(tmp_path / "a.png")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("side", [11_000, 60_000])
def test_a_huge_picture_is_refused_from_its_header(tmp_path, side):
    MAZE.save(path := tmp_path / "a.png")
    data = path.read_bytes()
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    path.write_bytes(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])
    with pytest.raises(MazeError, match="limit of 100 million"):
        Maze.load(path)


def test_without_pillow_the_error_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "PIL.Image", None)
    MAZE.save(tmp_path / "a.png")
    for call in wall_follow(MAZE).to_gif, lambda: Maze.load(tmp_path / "a.png"):
        with pytest.raises(MazeError, match=r"gridmaze\[image\]") as caught:
            call()
        assert isinstance(caught.value, ImportError)
