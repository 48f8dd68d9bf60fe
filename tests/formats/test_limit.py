"""The limit on cells, with a small one standing in. The benchmarks time the real one."""

import pytest

from gridmaze import Maze, MazeError, generate
from gridmaze._formats import reading, size_limit

THIN = generate(60, 50, seed=1)
ROWS = [[(r * c) % 7 // 6 for c in range(50)] for r in range(60)]
TILES = str(Maze(ROWS))
TEXTS = {
    "packed": TILES,
    "titled": f"My level\n60 50\n\n{TILES}\n\n\n",
    "blank floor": "\n".join(
        f"  █{row[1:-1]}█ " for row in TILES.replace(".", " ").replace("#", "█").split("\n")
    ),
    "double spaced": TILES.replace("\n", "\r\n\r\n"),
    "one column": ".\n" * 3000,
    "csv": "\n".join(",".join(map(str, row)) + "," for row in ROWS),
    "empty cells": "\n".join("x," + ",".join("x" * n for n in row[1:-1]) + ",x" for row in ROWS),
    "floats": "\n".join(" ".join(f"{n:.1e}" for n in row) for row in ROWS),
    "nested": str(ROWS),
    "named list": "maze = " + str(ROWS).replace("], ", "],  # a row\n"),
    "strings": str(TILES.split()),
    "drawing": f"{THIN}\n",
    "underscores": " _" * 50 + "\n" + ("|_" * 50 + "|\n") * 60,
    "num": "".join(f"{x} {y} 1 1 1 1\n" for x in range(50) for y in range(60)),
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("name", TEXTS)
def test_text_is_refused_just_past_the_limit_and_not_at_it(name, encoding, monkeypatch, tmp_path):
    (path := tmp_path / "maze").write_bytes(TEXTS[name].encode(encoding))
    monkeypatch.setattr(size_limit, "CHUNK", 2000)
    monkeypatch.setattr(size_limit, "MAX_CELLS", 3000)
    assert Maze.load(path) == Maze.from_text(TEXTS[name])
    monkeypatch.setattr(size_limit, "MAX_CELLS", 2999)
    monkeypatch.delattr(reading, "split_lines")
    for load in lambda: Maze.load(path), lambda: Maze.from_text(TEXTS[name]):
        with pytest.raises(MazeError, match="limit"):
            load()


def test_a_declared_size_is_believed():
    for head in '{"shape": [20000, 20000],\n', "type octile\nheight 20000\nwidth 20000\nmap\n":
        with pytest.raises(MazeError, match="20,000 x 20,000 cells is past the limit"):
            Maze.from_text(head + "." * 2_000_000)


def test_blank_lines_cost_nothing_and_are_still_counted():
    assert Maze.from_text(" \n" * 3_000_000 + "S.G" + "\r\n" * 3_000_000).shape == (1, 3)
    with pytest.raises(MazeError, match="line 3000001, column 2"):
        Maze.from_text("\n" * 3_000_000 + "S?G")
    with pytest.raises(MazeError, match="line 2: a million blank lines"):
        Maze.from_text("S." + "\n" * 3_000_000 + ".G")
