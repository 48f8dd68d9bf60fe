"""A file that may be misread is refused, and the error names the true cause."""

import json
import struct
import warnings
import zlib
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import product
from threading import Barrier

import pytest
from PIL import Image, ImageDraw

from formats.samples import TILES, joined
from gridmaze import FormatError, Maze, MazeError, generate

pytestmark = pytest.mark.filterwarnings("error")

ROWS = ["### ###", "#     #", "# ### #", "#   # #", "# # # #", "#     #", "### ###"]
LAYOUTS = {
    "text": "\n".join,
    "csv": lambda rows: joined(",", rows).replace(" ", "").replace("#", "x"),
    "strings": lambda rows: "[" + ",\n".join(map(repr, rows)) + "]",
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    ("at", "row"), [(0, "### ####"), (3, "#    # #"), (5, "#        #"), (3, "#  # #")]
)
def test_a_row_of_the_wrong_length_is_named(layout, at, row):
    text = LAYOUTS[layout]([*ROWS[:at], row, *ROWS[at + 1 :]])
    shape = 7, max(len(row), 7)
    said = f"line {at + 1}: this row has {len(row)} cells .* have 7.* shape=.7, {shape[1]}"
    with pytest.raises(FormatError, match=said):
        Maze.from_text(text)
    assert Maze.from_text(text, shape=shape).shape == shape
    with pytest.raises(MazeError, match=f"row {at}: this row has {len(row)} cells"):
        Maze([*ROWS[:at], row, *ROWS[at + 1 :]])


def test_a_door_or_a_room_on_the_right_is_no_mistake():
    assert Maze.from_text("\n".join([*ROWS[:3], "#   #", *ROWS[4:]])).is_open((3, 6))
    room = [*ROWS[:2], "# ### ###", "#   #   #", "# # # ###", *ROWS[5:]]
    assert Maze.from_text("\n".join(room)).shape == (7, 9)


@pytest.mark.parametrize(
    ("row", "letter", "end", "cell"),
    [("S.k.f.K", "f", "goal", (0, 4)), ("d.a.D.G", "a", "start", (0, 2))],
)
def test_a_letter_among_other_letters_may_not_be_an_end(row, letter, end, cell):
    text = f"{row}\n#######"
    for read in partial(Maze.from_text, text), partial(Maze, text.split()):
        with pytest.raises(MazeError, match=f"'{letter}' could mark the {end}.* {end}_mark="):
            read(wall="#")
    maze = Maze.from_text(text, wall="#", **{f"{end}_mark": letter})
    assert cell in {maze.start, *maze.goals}
    assert Maze.from_text(text, wall="#", **{end: []}) == maze.with_ends(**{end: []})


@pytest.mark.parametrize("row", ["S.k.G", "S.k.E", "A.o.B"])
def test_clear_letters_for_the_ends_are_taken(row):
    assert str(Maze.from_text(f"{row}\n#####", wall="#")) == "S...G\n#####"


@pytest.mark.parametrize("separator", [" ", ",", ""])
@pytest.mark.parametrize(
    ("above", "line"),
    [("5 5\n1 1", 2), ("5 5\n0 3\n3 1", 2), ("5\n5\n1 1 3 1", 3), ("My maze\n5\n\n0 3", 4)],
)
def test_numbers_between_the_size_and_the_grid(above, line, separator):
    with pytest.raises(FormatError, match="neither the size nor a row.*remove it") as caught:
        Maze.from_text(f"{above}\n{joined(separator)}")
    assert caught.value.line == line


@pytest.mark.parametrize("text", ["0 1\n" + joined(" "), joined(" ") + "0 1"])
def test_a_short_first_or_last_line_may_be_no_row(text):
    with pytest.raises(FormatError, match="remove this one"):
        Maze.from_text(text)


@pytest.mark.parametrize(
    "text",
    [
        json.dumps([[{"solid": True}] * 2] * 2, indent=2),
        json.dumps([{"x": 0, "y": 0}, {"x": 1, "y": 0}]),
        "[[0, {'door': 1}], [0, 0]]",
        "const cells = [{x:0, y:0}, {x:1, y:0}];",
    ],
)
def test_objects_in_place_of_cells(text):
    with pytest.raises(FormatError, match="holds objects.*one value for each cell"):
        Maze.from_text(text, wall=1)


def test_other_cells_that_are_no_single_value():
    with pytest.raises(FormatError, match="too deep.*one value for each cell"):
        Maze.from_text("[[[0, 0, 0], [9, 9, 9]]]")
    with pytest.raises(MazeError, match="not a list or a dict"):
        Maze([[{"solid": True}]])


def test_walls_that_are_lost_between_wide_gaps(tmp_path):
    maze = generate(3, 4, seed=2).to_tiles()
    picture = Image.new("L", (9 * 30 + 25, 7 * 30 + 25), "white")
    for row, col in product(range(7), range(9)):
        if not maze.is_open((row, col)):
            x, y = 30 * col + 6, 30 * row + 6
            ImageDraw.Draw(picture).ellipse((x, y, x + 24, y + 24), 0)
    picture.save(path := tmp_path / "a.png")
    with pytest.raises(FormatError, match="would be read as open.*wide gaps"):
        Maze.load(path, shape=(7, 9))


def test_loading_in_threads_changes_no_setting_of_the_process(tmp_path, monkeypatch):
    TILES.save(path := tmp_path / "a.png")
    everyone, real_open, seen = Barrier(4, timeout=60), Image.open, []

    def settings():
        return list(warnings.filters), Image.MAX_IMAGE_PIXELS

    def open_together(*args, **options):
        everyone.wait()
        seen.append(settings())
        return real_open(*args, **options)

    monkeypatch.setattr(Image, "open", open_together)
    before = settings()
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(Maze.load, [path] * 4)) == [TILES] * 4
    assert [*seen, settings()] == [before] * 5


def test_a_warning_from_pillow_stays_a_warning(tmp_path, monkeypatch):
    TILES.save(path := tmp_path / "a.png")
    data, frames = path.read_bytes(), b"acTL" + bytes(8)  # An animation with no frames is invalid.
    chunk = struct.pack(">I", 8) + frames + struct.pack(">I", zlib.crc32(frames))
    (odd := tmp_path / "b.png").write_bytes(data[:33] + chunk + data[33:])
    with pytest.raises(UserWarning, match="APNG"):
        Maze.load(odd)
    with pytest.warns(UserWarning, match="APNG"):
        assert Maze.load(odd) == TILES

    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 20)
    with pytest.raises(Image.DecompressionBombWarning):
        Maze.load(path)
    with pytest.warns(Image.DecompressionBombWarning):
        assert Maze.load(path) == TILES


@pytest.mark.parametrize("encoding", ["cp1252", "gbk", "utf-32", "utf-16-le"])
def test_a_title_may_be_in_any_encoding(encoding, tmp_path):
    title = "迷宫 一" if encoding == "gbk" else "Größe und Lösung"
    (path := tmp_path / "a.txt").write_bytes(f"{title}\n{TILES}".encode(encoding))
    assert Maze.load(path) == TILES


@pytest.mark.parametrize("options", [{}, {"wall": "#"}])
@pytest.mark.parametrize(
    "data", [str(TILES).replace("#", "█").encode("cp437"), b"#####\n#S\xb7G#\n#####", b"S\xb7\n#G"]
)
def test_a_sign_in_another_encoding_is_refused(data, options, tmp_path):
    (path := tmp_path / "a.txt").write_bytes(data)
    with pytest.raises(FormatError, match="line .*save the file as UTF-8"):
        Maze.load(path, **options)


def test_an_outer_wall_of_spaces_keeps_its_rows_and_columns():
    text = "     \n ### \n # # \n     \n"
    for each in text, f"4 5\n{text}", text.replace("\n", "\r\n"):
        assert Maze.from_text(each, wall=" ") == Maze(text.splitlines(), wall=" ")
