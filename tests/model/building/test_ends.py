"""`start=[]` leaves the start unset, however the maze is made."""

import pytest

from formats.samples import TEXTS, THIN, TILES
from gridmaze import Maze


@pytest.mark.parametrize("empty", [[], (), set()])
@pytest.mark.parametrize("rows", [["...", "..."], ["S.G"], ["#.###", "#...#", "###.#"], [[0]]])
def test_an_empty_start_changes_nothing_else(rows, empty):
    maze = Maze(rows, start=empty)
    assert not maze.has_start and maze.goals == Maze(rows).goals != set()


def test_an_empty_start_overrides_any_number_of_marks():
    maze = Maze(["S.S", "..G"], start=[], goal=[])
    assert not maze.has_start and not maze.goals


@pytest.mark.parametrize("name", TEXTS)
def test_an_empty_start_in_every_text_format(name):
    text, maze = TEXTS[name]
    assert Maze.from_text(text, start=[]) == maze.with_ends(start=[])


@pytest.mark.parametrize("suffix", [".json", ".png", ".txt"])
def test_an_empty_start_in_a_saved_file(suffix, tmp_path):
    TILES.save(path := tmp_path / f"maze{suffix}")
    assert Maze.load(path, start=[]) == TILES.with_ends(start=[])


def test_an_empty_start_with_exits():
    assert Maze.from_exits(THIN.to_exits(), start=[]) == THIN.with_ends(start=[])
