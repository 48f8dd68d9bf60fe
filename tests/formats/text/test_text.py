import tracemalloc

import pytest

from formats.samples import CONTEST, PLUS, TEXTS, THIN, TILES, joined
from gridmaze import FormatError, Maze, MazeError, Scenario, generate, load_scenarios
from support import sketch

COLUMN_NAMES = ["0,1,2,3", "1,2,3,4", "V1,V2,V3,V4", "A,B,C,D"]
AS_SAVED = {
    "clean": str.encode,
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 with no mark": lambda text: f"\n{text}".encode("utf-16-be"),
    "no final newline": lambda text: text.rstrip("\n").encode(),
    "blank lines around": lambda text: f"\n \n{text}\n\n".encode(),
    "double spaced": lambda text: text.replace("\n", "\n\n").encode(),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
    "indented": lambda text: ("    " + text.replace("\n", "\n    ")).encode(),
    "fenced": lambda text: f"```text\n{text}```\n".encode(),
}


@pytest.mark.parametrize("name", TEXTS)
def test_each_format_however_it_is_saved(name, tmp_path):
    text, maze = TEXTS[name]
    assert Maze.from_text(text) == maze
    for way, save in AS_SAVED.items():
        (tmp_path / "maze.dat").write_bytes(save(text))
        assert Maze.load(tmp_path / "maze.dat") == maze, way


@pytest.mark.parametrize("name", TEXTS)
def test_a_second_maze_below_the_first_is_refused(name):
    with pytest.raises(FormatError) as caught:
        Maze.from_text("\n".join([TEXTS[name][0]] * 2))
    assert caught.value.line


@pytest.mark.parametrize(
    ("text", "options", "rows"),
    [
        ("1", {}, "#"),
        ("1 1\n1 1", {}, "##/##"),
        ("10\n01\n11", {}, "#./.#/##"),
        ("1\n0\n1", {}, "#/./#"),
        ("2 2\n0 1\n0 0", {}, ".#/.."),
        ("3x2\n0,1,0\n0,0,0", {}, ".#./..."),
        ("S G", {}, "S.G"),
        ("2\n2\n0,1\n0,0", {}, ".#/.."),
        ("3x3\n\nOXX\nOOO\nOOO", {}, ".##/.../..."),
        ("Boss\nS..#\n#..G", {}, "S..#/#..G"),
        ("Stage\nS...#\n#...G", {}, "S...#/#...G"),
        ("x,S,x,x\n,,,\nx,x,G,x", {}, "#S##/..../##G#"),
        *(
            (text, options, "..#/...")
            for options in ({}, {"wall": 1})
            for text in (
                "0 0 1;\n0 0 0;",
                "0,0,1;\n0,0,0",
                "001,\n000,",
                '"001",\n"000"',
                "M = [0 0 1;\n     0 0 0];",
            )
        ),
        ("S # \n  G ", {}, "S.#./..G."),
        ("S #\n\n# G", {}, "S.#/.../#.G"),
        ("#####\n     \n#####", {}, "#####/...../#####"),
        ("#S###  \n#\n###G#  ", {}, "#S###/#..../###G#"),
        (",,\nx,,x\n,,", {}, ".../#.#/..."),
        ("Report,,,\n,,,\n,0,1,\n,0,0,\n,,,", {}, ".#/.."),
        ("0,1\n0,0\n\n1,0\n1,0\n0,0", {}, ".#/../#./#./.."),
        ("[Level one]\n0 1\n0 0", {}, ".#/.."),
        ("%%%%%\n%P .%\n%%%%%", {}, "#####/#S.G#/#####"),
        ("wall,path\npath,path", {"wall": "wall"}, "#./.."),
        ("abc..\n#...#", {"wall": "#", "start": (0, 0), "goal": (0, 4)}, "S...G/#...#"),
        ("WWW\nS G\nWWW", {"wall": "W"}, "###/S.G/###"),
        ("###\nS,,\n##G", {"wall": "#"}, "###/S../##G"),
        ("+-+\nS G\n+-+", {"wall": set("+-|")}, "###/S.G/###"),
        ("-1 -1\n2 3", {"wall": -1, "start_mark": "2", "goal_mark": 3}, "##/SG"),
        ('["\\u2588.", ".."]', {}, "#./.."),
    ],
)
def test_tile_layouts(text, options, rows):
    assert Maze.from_text(text, **options) == sketch(rows)


@pytest.mark.parametrize(
    ("text", "start", "goals"),
    [
        (
            PLUS.replace("+--+--+--+", "+--+--+  +", 1).replace("|        |", "         |", 1),
            (0, 0),
            [(0, 2)],
        ),
        (PLUS.replace("+--+--+--+", "+--+ s+--+", 1), (0, 1), [(2, 2)]),
        (PLUS.replace("|        |", "| . .    E", 1), (0, 0), [(0, 2)]),
    ],
)
def test_doors_and_marks_in_line_drawings(text, start, goals):
    assert Maze.from_text(text) == THIN.with_ends(start=start, goal=goals)


def test_cells_of_any_size():
    tall = PLUS.replace("|        |\n", "|        |\n" * 2)
    assert Maze.from_text(tall) == Maze.from_text(PLUS.replace("-", "=")) == THIN
    assert Maze.from_text(" ________\n|_____   |\n|   __|__|\n") == Maze.from_text(
        "+--+--+--+\n|        |\n+--+--+  +\n|     |  |\n+  +--+--+"
    )


@pytest.mark.parametrize(
    "text",
    [
        " __ __\n|__   |\n|__ __|",
        " ___ ___\n|___    |\n|___ ___|",
        "+-----+\n|     |\n+--+  |\n|     |\n+-----+",
        "┌───────────┐\n"
        + "│           │\n" * 2
        + "├─────╴     │\n"
        + "│           │\n" * 2
        + "└───────────┘",
    ],
)
def test_drawings_that_barely_show_their_cell_size(text):
    assert Maze.from_text(text) == sketch("../..").with_wall((0, 0), "south")


def test_single_corridors():
    assert Maze.from_text("+-+-+\nS   G\n+-+-+") == generate(1, 2)
    assert Maze.from_text("0 0 0 1 1 1\n0 1 0 1 0 1\n0 2 1 1 0 1").shape == (3, 1)


def test_format_overrides_the_content():
    assert Maze.from_text(PLUS, format="micromouse") == CONTEST
    assert Maze.from_text(TEXTS["contest"][0], format="lines") == THIN
    with pytest.raises(MazeError, match="'movingai'"):
        Maze.from_text(PLUS, format="ascii")
    with pytest.raises(MazeError, match="wall= does not apply"):
        Maze.from_text(TEXTS["movingai"][0], wall="T")
    assert Maze.from_text(str(TILES), costs=[[2] * 5] * 5, start=(1, 2)).cost((1, 1)) == 2


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        (" \n", None, "empty"),
        ("Dear all,\nthe lab is shut.", 1, "prose"),
        ("<html></html>", None, "export only"),
        ("version 1\n0 a.map 1 1 0 0 0 0 0", None, "load_scenarios"),
        ("0 1\n0 2", 2, "wall="),
        ("NaN,1,1\n0,0,0\n1,1,1", 1, "unknown sign"),
        ("#DIV/0!,1,1\n0,0,0\n1,1,1", 1, "unknown sign"),
        ("#hi?##\n#S..G#\n######", 1, "unknown sign"),
        ("#S#\n\n#S#", 3, "start="),
        ("1,1,1\n1,,0\n1,1,1", 2, "empty cell"),
        ("1,1,1\n0,0\n1,1,1", 2, "short row"),
        ("4 5\n" + joined(" "), 1, "header says 4 x 5"),
        ("start: 1, 1\n" + joined(" "), 1, "start= and goal="),
        ("Start position: 0 2\n000\n000", 1, "start= and goal="),
        *((f"{names}\n0,0,1,0\n1,0,0,0", 1, "names the columns") for names in COLUMN_NAMES),
        (f"{TILES}\n4 5", 6, "no row of the maze"),
        ("[0, 1,\n 0, 0]", 2, "flat list"),
        ("#####\n    #S G#\n    #####", 1, "indentation"),
        ("#.#\n #.#\n#.#", 2, "line them up"),
        ("#####\n#\t#\n#####", 2, "tab"),
        (f"{TILES}\n\nGood luck", 7, "below the maze"),
        ("0 1\n0 0\n\n0 0 1\n1 0 0\n0 0 0", 4, "second grid"),
        ("[[0, 1],\n [0]]", 2, "short row"),
        ("[[0, 1], 0]", 1, "outside any row"),
        ("[[0, 1], [0, 0]", 1, "never closed"),
        ("[[0, 1), [0, 0]]", 1, "closes nothing"),
        ("[[0 1 ... 1]]", 1, "printed in part"),
        ("[[0, 1]] + __import__('os').abort()", 1, "follows the list"),
        ("[[0] * 3] * 3", 1, "outside any row"),
        ('{"maze": [[0]]}', None, "pass its grid"),
        ('{"format": "gridmaze",\n oops}', 2, "broken JSON"),
        (PLUS.replace("+--+--+  +", "+--+- +  +"), 3, "whole wall or a gap"),
        (PLUS.replace("|        |", "|  ?     |", 1), 2, "a wall or a gap"),
        (PLUS.replace("|        |", "|?       |", 1), 2, "start_mark="),
        (PLUS.replace("|        |", "|         |", 1), 2, "evenly spaced"),
        (PLUS[:-11], 6, "bottom wall"),
        (" ___\n|S  |\n|___|", 2, "start= and goal="),
        ("D53\n956\nC47\n\n0,0\n1,1", 2, r"\(1, 1\).*south.*disagree"),
        ("D53\n956\nC57\n\n3,0\n1,1", 5, "x below 3"),
        (TEXTS["num"][0].replace("0 1 1 0 0 1", "0 1 1 1 0 1"), 2, "disagree"),
        (TEXTS["num"][0].replace("0 1 1 0 0 1\n", ""), 8, "x=0 y=1"),
        (TEXTS["pyamaze"][0].replace('"(1, 1)",1', '"(1, 1)",0'), 2, "disagree"),
        (TEXTS["pyamaze"][0].replace('"(1, 1)",1', '"(1, 1)",'), 2, "1 for open"),
        ("cell,E,W,N\n", 1, "needs the columns"),
        (TEXTS["movingai"][0].replace("width 4", "width 5"), 5, "width 5"),
        (TEXTS["movingai"][0].replace("T", "?"), 5, "unknown terrain"),
    ],
)
def test_a_refusal_gives_the_line_and_the_cause(text, line, message):
    with pytest.raises(FormatError, match=message) as caught:
        Maze.from_text(text)
    assert caught.value.line == line


@pytest.mark.parametrize(
    "text",
    [
        "type octile\nheight 99999\nwidth 99999\nmap\n.",
        "99999 99999\n0 1 0",
        "#" + " " * 30_000 + "#\n" + "# \n" * 5_000,
        "# #" + "\n" * 5_000 + " " * 30_000 + "#",
        "x," * 30_000 + "\n" + "x,,x\n" * 5_000,
        "+-" * 30_000 + "+\n" + "| |\n+-+\n" * 5_000,
        TEXTS["num"][0] + "99999999 99999999 1 1 1 1",
        TEXTS["pyamaze"][0] + '"(99999, 99999)",0,0,0,0',
        '{"format": "gridmaze", "version": 1, "shape": [99999, 99999], "thin_walls": true}',
        "[" * 200_000,
        '{"a":' * 200_000,
    ],
    ids=lambda text: repr(text[:12]),
)
def test_what_is_past_the_limit_is_refused_before_the_memory_is_taken(text):
    tracemalloc.start()
    with pytest.raises(MazeError, match="limit|too deep"):
        Maze.from_text(text)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 20_000_000


def test_files_that_are_no_maze(tmp_path):
    (path := tmp_path / "maze").write_bytes(b"PK\3\4\0\0\xff\xfe\0")
    with pytest.raises(FormatError, match="neither text"):
        Maze.load(path)
    path.write_bytes(bytes(256))
    with pytest.raises(FormatError):
        Maze.load(path)
    path.write_bytes(bytes([0xDB, 0xDB, 10]) * 3)
    with pytest.raises(FormatError, match="UTF-8"):
        Maze.load(path)
    path.write_bytes(f"Café level\n{TILES}".encode("cp1252"))
    assert Maze.load(path) == TILES
    with pytest.raises(MazeError, match="regular file"):
        Maze.load(tmp_path)
    with pytest.raises(MazeError, match="from_text"):
        Maze.load(str(TILES))
    with pytest.raises(FileNotFoundError):
        Maze.load(tmp_path / "absent")


def test_binary_micromouse(tmp_path):
    centre = [(7, 7), (7, 8), (8, 7), (8, 8)]
    maze = generate(16, 16, seed=1).with_ends(start=(15, 0), goal=centre)
    maze.save(path := tmp_path / "a.maz")
    data = path.read_bytes()
    sides = ("north", "east", "south", "west")
    assert data[3 * 16 + 5] == sum(
        (not maze.neighbor((10, 3), s)) << n for n, s in enumerate(sides)
    )
    assert len(data) == 256 and Maze.load(path) == maze
    path.write_bytes(bytes([data[0] ^ 1]) + data[1:])
    with pytest.raises(FormatError, match="byte 1.*disagree"):
        Maze.load(path)


def test_scenarios(tmp_path):
    (path := tmp_path / "a.scen").write_text("version 1.0\n\n0 my maps/a.map 9 5 8 1 2 4 7.24\n")
    assert load_scenarios(path) == [Scenario((1, 8), (4, 2), 7.24)]
    for bad in "0 a 9 5 8 1 2 4", "0 a 9 5 8 1 2 4 nan", "0 a 9 5 1 8 2 4 7":
        path.write_text(f"version 1\n{bad}")
        with pytest.raises(FormatError, match="line 2"):
            load_scenarios(path)
    path.write_text(TEXTS["movingai"][0])
    with pytest.raises(FormatError, match="Maze.load"):
        load_scenarios(path)
