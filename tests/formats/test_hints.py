"""Whatever option an error about a file suggests gives the right maze."""

import re
from functools import cache
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pytest
from PIL import Image

import gridmaze
from formats.samples import THIN, TILES
from gridmaze import Maze, MazeError, flood_fill, generate
from support import sketch

OPTION = r"\b(wall|start|goal|start_mark|goal_mark|format|costs)="


def picture(*colours):
    """Rows 012/000, at a pixel a cell."""
    image = Image.new("RGB", (3, 2), colours[0])
    for col, colour in enumerate(colours[1:], 1):
        image.paste(colour, (col, 0, col + 1, 1))
    image.save(out := BytesIO(), "png")
    return out.getvalue()


def greys():
    Image.fromarray(np.array([[255, 128, 128], [255, 0, 128], [255] * 3], np.uint8)).save(
        out := BytesIO(), "png"
    )
    return out.getvalue()


UNEVEN = "+--+--+\n|     |\n+  +  +\n|  |  |\n|  |  |\n+--+--+"
ENDS = {"start": (0, 0), "goal": (2, 2)}
BOX = '<svg><g stroke="black">' + "".join(
    f'<line x1="{a}" y1="{b}" x2="{c}" y2="{d}"/>'
    for a, b, c, d in ["0030", "0003", "3033", "0333", "0121", "1232"]
)
# The input; the options that it was loaded with; those that the error suggests; and the maze.
HINTS = [
    ("2,0,0\n1,1,3", {}, {"wall": 1, "start_mark": 2, "goal_mark": 3}, sketch("S../##G")),
    ("S#G", {"wall": 1}, {"wall": []}, sketch("S.G")),
    ("S#.\n%.G", {}, {"wall": {"#", "%"}}, sketch("S#./#.G")),
    ("S-.\n..G", {}, {"wall": "-"}, sketch("S#./..G")),
    ("S.E\n..G", {}, {"goal_mark": "G"}, sketch("S../..G")),
    ("S.S\n..G", {}, {"start": (0, 2)}, sketch("..S/..G")),
    ("000\nS G\n000", {}, {"wall": 0}, sketch("###/S.G/###")),
    ("Sxyz\nzyxG", {"wall": "#"}, {"format": "tiles"}, sketch("S.../...G")),
    ("@.b.e", {"wall": "#", "start_mark": "@"}, {"goal": []}, sketch("S....", goal=[])),
    (UNEVEN, {}, {"wall": set("+-|")}, sketch("#######/#.....#/#..#..#/#..#..#/#..#..#/#######")),
    (
        UNEVEN,
        {"format": "lines"},
        {"format": "tiles", "wall": set("+-|")},
        sketch("#######/#.....#/#..#..#/#..#..#/#..#..#/#######"),
    ),
    (picture("black", "white", "red"), {}, {"wall": "#ffffff"}, sketch("S#./..G")),
    ("path,wall\npath,path", {}, {"wall": "wall"}, sketch("S#/.G")),
    ("start: 0, 1\n..\n..", {}, {"start": (0, 1), "goal": (1, 0)}, sketch(".S/G.")),
    ("3 4\n1 2\n####\n#..#\n####", {}, {"start": (1, 2), "goal": (1, 1)}, sketch("####/#GS#/####")),
    ("191\n111", {}, {"format": "costs"}, Maze(["...", "..."], costs=[[1, 9, 1], [1, 1, 1]])),
    (
        "919\n991\n911\n919",
        {},
        {"format": "costs"},
        Maze([[0] * 3] * 4, costs=[[9, 1, 9], [9, 9, 1], [9, 1, 1], [9, 1, 9]]),
    ),
    ("1 0\n2 1", {"format": "costs"}, {"wall": 0}, sketch("S#/.G", costs=[[1, 1], [2, 1]])),
    ("+--+--+\n|@   ?|\n+--+--+", {}, {"start_mark": "@", "goal_mark": "?"}, generate(1, 2)),
    (
        "+--+---+\n|S    G|\n+--+---+",
        {},
        {"wall": set("+-|")},
        sketch("########/#S....G#/########"),
    ),
    (" _____\n|S__  |\n|  ___|\n|_____|", {}, ENDS, None),
    ("┌─────┐\n├───╴S│\n│ ╶───┤\n└─────┘", {}, ENDS, None),
    (
        BOX + '</g><line stroke="red" x1=".5" x2="2.5" y1=".5" y2=".5"/></svg>',
        {},
        {"wall": "#000000"},
        THIN,
    ),
    (BOX + "</g></svg>", {"wall": "red"}, {"wall": "#000000"}, THIN),
    (
        picture("white", "black", "red"),
        {},
        {"wall": "#000000", "goal_mark": "#ff0000"},
        sketch("S#G/..."),
    ),
    (picture("white", "black"), {"wall": "lime"}, {"wall": "#000000"}, sketch("S#./..G")),
    (picture("white", "black"), {"wall": "#"}, {"wall": "#000000"}, sketch("S#./..G")),
    (picture("#ffffff", "#dddddd"), {}, {"wall": "#dddddd"}, sketch("S#./..G")),
    (greys(), {}, {"wall": {"#000000", "#808080"}}, sketch("S##/.##/..G")),
]


def load(content, **options):
    with TemporaryDirectory() as folder:
        Path(folder, "maze").write_bytes(
            content if isinstance(content, bytes) else content.encode()
        )
        return Maze.load(Path(folder, "maze"), **options)


@cache
def message(number):
    content, given, _, _ = HINTS[number]
    with pytest.raises(MazeError) as caught:
        load(content, **given)
    return str(caught.value)


@pytest.mark.parametrize("number", range(len(HINTS)))
def test_a_hint_works(number):
    content, given, suggested, maze = HINTS[number]
    assert all(f"{name}=" in message(number) for name in suggested)
    if maze is None:  # It also says to remove the mark.
        content, maze = content.replace("S__", "___").replace("S", " "), THIN
    assert load(content, **given | suggested) == maze
    for name in given.keys() - suggested.keys():
        assert f"{name}=" not in message(number)


def test_the_hints_about_rows_and_saving_work(tmp_path):
    with pytest.raises(MazeError, match="as costs= too, with wall=0"):
        Maze(rows := [[1, 5], [2, 1]])
    assert Maze(rows, costs=rows, wall=0) == Maze(["..", ".."], costs=rows)
    with pytest.raises(MazeError, match="different values"):
        Maze(["S#G"], wall="#", goal_mark="#")
    for name, format in ("a.num", "micromouse"), ("a.maze", "text"):
        with pytest.raises(MazeError, match="pass format="):
            THIN.save(tmp_path / name)
        THIN.save(tmp_path / name, format=format)
        assert Maze.load(tmp_path / name) == THIN


ROWS = np.array(generate(3, 4, seed=1).to_tiles())
INDEXED = "\n".join(",".join(map(str, [n, *row])) for n, row in enumerate(ROWS))
LETTERS = {"wall": "#", "start_mark": "S", "goal_mark": "Z"}
FLAGS = '{"north": true, "east": false, "south": true, "west": true}'


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (INDEXED, {}, "numbers the rows"),
        (INDEXED, {"wall": 1}, "numbers the rows"),
        (f"[[{FLAGS}, {FLAGS}]]", {}, "from_exits"),
        (f'{{"cells": [[{FLAGS}]]}}', {}, "from_exits"),
        (str(generate(4, 4, seed=1).to_exits()), {}, "N=1 E=2 S=4 W=8.*from_exits"),
        (",0,1,2\n0,1,0,1\n1,0,0,1\n2,1,0,0", {}, "without header and index"),
        (",0,1,2\n0,1,5,2\n1,2,1,1\n2,1,3,1", {"format": "costs"}, "without header and index"),
        ("[[], []]", {"format": "costs"}, "row is empty"),
        ('<?xml version="1.0"?>\n<map><layer/></map>', {"start_mark": 1}, "Tiled.*CSV"),
        ('<?xml version="1.0"?>\n<level/>', {}, "<level>, and not SVG"),
        ("{(0, 0): ['E'], (0, 1): ['W']}", {}, "from_exits"),
        ('{"0,0": ["east"], "0,1": ["west"]}', {}, "from_exits"),
        ('{"level": [[7, 0], [0, 0]]}', {"wall": 7}, r"pass its grid to Maze\(\)"),
        ("+---+---+\n|@ ?   !|\n+---+---+", {"start_mark": "@", "goal_mark": "!"}, "unknown sign"),
        (" ___\n|S  |\n|___|", {"start": (0, 0), "goal": (0, 1)}, "no room for marks"),
        ("// mine\n" + THIN.to_json(), {}, "line 1: JSON allows no comment"),
        ("type octile-corner\nheight 1\nwidth 1\nmap\n.", {}, "type octile-corner"),
        ("0 a.map 1 2 3 4 5.5", {}, "load_scenarios"),
        (str(generate(2, 2, seed=1).to_tiles()), {"format": "micromouse"}, "4 x 2 characters"),
        ("┌─┬─┐\n├─╴ │\n└───┘\n┌─┬─┐\n├─╴ │\n└───┘", {}, "second drawing"),
    ],
)
def test_a_refusal_has_the_true_cause_and_no_false_hint(text, options, cause):
    with pytest.raises(MazeError, match=cause) as caught:
        Maze.from_text(text, **options)
    assert not re.search(OPTION, str(caught.value))


@pytest.mark.parametrize(
    ("text", "options", "maze"),
    [
        ("0\nxxxxx\nxS  x\nxxx  \nxxxxx\n", {}, "#####/#S..#/###.G/#####"),
        ("2\n1 3 -5\n1 2 -12\nxxxxx\nxS   \nxxxxx", {"wall": "x"}, "#####/#S..G/#####"),
        (
            "3x5* o12\n*1***\n*   *\n***2*",
            {"wall": "*", "start_mark": 1, "goal_mark": 2},
            "#S###/#...#/###G#",
        ),
        ("Level 1\n-------\n#####\n#S.G#\n#####", {"wall": "#"}, "#####/#S.G#/#####"),
        ("# my file\n#########\n#S.....G#\n#########", {}, "#########/#S.....G#/#########"),
        ("# 7 9\n0 1 0\n0 0 0", {}, "S#./..G"),
        ("# 0 0\n0 0 0", {}, "#../..G"),
        ("%%%%%%%%\n%P .o G%\n%%%%%%%%", {"goal_mark": "."}, "########/#S.G...#/########"),
        ("Sxy\nyxZ", LETTERS, "S../..G"),
        ("My level\n2 4\nSqrs\nuvwZ", LETTERS, "S.../...G"),
        ("Sqrs\nu#wZ", LETTERS, "S.../.#.G"),
        ("type octile\nheight 1\nwidth 4\nmap\ngtws", {}, ".##."),
    ],
)
def test_what_people_type_loads(text, options, maze):
    assert Maze.from_text(text, **options) == sketch(maze)


@pytest.mark.parametrize("save", [np.save, np.savez])
def test_a_numpy_file_names_the_function_that_reads_it(save):
    save(out := BytesIO(), ROWS)
    with pytest.raises(MazeError, match=r"numpy\.load"):
        load(out.getvalue())


@pytest.mark.parametrize("options", [{"format": "costs", "wall": 0}, {"wall": 1}])
@pytest.mark.parametrize("text", ["0,1,2\n2,5,1\n4,2,2", "0,4,2\n1,2,2\n2,1,5"])
def test_numbers_that_may_be_labels_are_never_read_in_silence(text, options):
    with pytest.raises(MazeError, match=r"header and index.*shape=\(3, 3\)"):
        Maze.from_text(text, **options)
    assert Maze.from_text(text, shape=(3, 3), **options).shape == (3, 3)
    with pytest.raises(MazeError, match="header and index"):
        Maze.from_text(text, format=options.get("format"))


def test_what_numpy_writes_loads(tmp_path):
    np.savetxt(tmp_path / "a.txt", ROWS, header="7 9")
    assert Maze.load(tmp_path / "a.txt") == Maze(ROWS)
    assert Maze(np.array(str(TILES).split(), np.dtypes.StringDType())) == TILES


def test_scenarios_from_before_version_one(tmp_path):
    (tmp_path / "a.scen").write_text("0 maps/a.map 1 2 3 4 2.83\n")
    assert gridmaze.load_scenarios(tmp_path / "a.scen") == [gridmaze.Scenario((2, 1), (4, 3), 2.83)]


CONTEST = generate(6, 6, seed=1, braid=0.5).with_ends(
    start=(5, 0), goal=[(2, 2), (2, 3), (3, 2), (3, 3)]
)


def as_mms_reads(text):
    lines, sides = text.split("\n"), [(0, 2), (1, 4), (2, 2), (1, 0)]
    return [
        [
            sum((lines[2 * r + y][4 * c + x] == " ") << n for n, (y, x) in enumerate(sides))
            for c in range(6)
        ]
        for r in range(6)
    ]


def test_solid_cells_are_walled_in_for_mms_and_still_load_equal(tmp_path):
    explored = flood_fill(CONTEST).finish().explored
    explored.save(path := tmp_path / "a.txt", format="micromouse")
    assert as_mms_reads(path.read_text()) == explored.to_exits() and Maze.load(path) == explored


@pytest.mark.parametrize("format", [None, "micromouse"])
def test_a_num_file_lists_the_walls(tmp_path, format):
    CONTEST.save(path := tmp_path / "a.num", format=format)
    walls = [int(not CONTEST.neighbor((5, 0), side)) for side in ("north", "east")]
    assert (
        path.read_text().startswith("0 0 {} {} 1 1\n0 1 ".format(*walls))
        and Maze.load(path) == CONTEST
    )


@pytest.mark.parametrize("signs", [".-|", "###", "*=!"])
def test_a_contest_drawing_in_any_signs(signs):
    bare = re.sub("[SG]", " ", str(CONTEST)).translate(str.maketrans("+-|", signs))
    assert Maze.from_text(bare, format="micromouse") == CONTEST
