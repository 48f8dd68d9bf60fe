import json
import os
import stat
import tempfile
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from random import Random
from unittest.mock import Mock

import pytest
from hypothesis import given

from formats.samples import THIN, TILES
from gridmaze import FormatError, Maze, MazeError, generate
from support import DATA, cases, sketch

SUFFIXES = [".json", ".txt", ".csv", ".maz", ".map", ".png"]


@pytest.mark.parametrize("suffix", SUFFIXES)
@given(case=cases(costs=True))
def test_what_is_saved_loads_equal_and_the_rest_is_refused(suffix, case, tmp_path):
    path = tmp_path / f"maze{suffix}"
    plain = case.maze.with_costs(None)
    for maze in case.maze, plain, plain.with_ends(goal=[]), Maze(plain.to_tiles().to_rows()):
        path.write_text("as it was")
        try:
            maze.save(path)
        except MazeError as error:
            assert suffix != ".json" and "cannot hold" in str(error)
            assert path.read_text() == "as it was"
        else:
            assert Maze.load(path) == maze
    assert os.listdir(tmp_path) == [path.name]


@given(case=cases())
def test_formats_accept_every_maze_that_they_can_hold(case, tmp_path):
    maze, tiles = case.maze, case.maze.to_tiles()
    Maze(tiles.to_rows()).save(tmp_path / "a.map")
    tiles.save(tmp_path / "a.png")
    if maze.has_thin_walls:
        maze.save(tmp_path / "a", format="micromouse")
    if maze.start not in maze.goals:
        tiles.save(tmp_path / "a.CSV")
        assert Maze.from_text(maze.to_text()) == maze


def test_version_one_opens_for_good():
    maze = Maze(["S..#", "#.#G", "...G"], costs=[[1, 2.5, 1, 1], [1, 1, 1, 0.1], [1, 1, 1, 1]])
    for cell in (0, 1), (2, 0), (1, 0), (1, 2):
        maze = maze.with_wall(cell, "east")
    for cell in (0, 1), (0, 0), (0, 3), (1, 2):
        maze = maze.with_wall(cell, "south")
    assert Maze.load(DATA / "version1.json") == maze
    assert Maze.load(DATA / "version1.png") == sketch("..S/..#/G..")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 3, "portals": []}, "version 3, newer.*upgrade"),
        ({"version": 0}, "version"),
        ({"links": []}, "unknown key 'links'; version 1"),
        ({"version": "1"}, "version"),
        ({"portals": []}, "unknown key"),
        ({"shape": [3, 5]}, "cells"),
        ({"thin_walls": False}, "cells"),
        ({"cells": ["...|"] * 3}, "outer wall"),
        ({"start": [0, 3]}, "inside a wall"),
        ({"goals": None}, "goals"),
        ({"costs": [[1]]}, "shape"),
    ],
)
def test_faulty_json_is_refused(change, message):
    data = json.loads((DATA / "version1.json").read_text()) | change
    with pytest.raises(FormatError, match=message):
        Maze.from_text(json.dumps(data))


def test_a_repeated_key_is_refused():
    text = (DATA / "version1.json").read_text().replace('"start"', '"start": null, "start"')
    with pytest.raises(FormatError, match="repeated"):
        Maze.from_text(text)


def test_a_failed_write_leaves_the_file_and_no_litter(tmp_path, monkeypatch):
    TILES.save(path := tmp_path / "a.json")

    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="a.json"):
        THIN.save(path)
    assert Maze.load(path) == TILES and os.listdir(tmp_path) == ["a.json"]


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX permissions and links")
def test_saving_keeps_permissions_and_links(tmp_path):
    TILES.save(path := tmp_path / "a.json")
    path.chmod(0o600)
    (link := tmp_path / "link.json").symlink_to(path)
    THIN.save(link)
    assert link.is_symlink() and Maze.load(path) == THIN
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_names_and_svg(tmp_path):
    with pytest.raises(MazeError, match="format="):
        TILES.save(tmp_path / "a.xlsx")
    with pytest.raises(MazeError, match="regular file"):
        TILES.save(tmp_path, format="json")
    with pytest.raises(MazeError, match=r"draw\(\).save"):
        TILES.save(path := tmp_path / "a.svg")
    TILES.draw().save(path)
    with pytest.raises(FormatError, match="export only"):
        Maze.load(path)


posix = pytest.mark.skipif(os.name == "nt", reason="needs POSIX permissions and links")
NOBODY = 65534


@contextmanager
def not_root():
    was_root = os.geteuid() == 0
    if was_root:
        os.seteuid(NOBODY)
    try:
        yield
    finally:
        if was_root:
            os.seteuid(0)


@posix
def test_a_read_only_file_is_not_replaced():
    with not_root(), tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "a.txt")).write_text("mine")
        path.chmod(0o444)
        with pytest.raises(PermissionError, match="a.txt"):
            TILES.save(path)
        assert path.read_text() == "mine" and os.listdir(folder) == ["a.txt"]


@posix
def test_a_log_behind_a_descriptor_is_not_replaced(tmp_path):
    with open(tmp_path / "log", "a") as log:
        print("so far", file=log, flush=True)
        for name in f"/dev/fd/{log.fileno()}", "/dev/stdout":
            with pytest.raises(MazeError, match="not a regular file"):
                TILES.save(name, format="text")
    assert (tmp_path / "log").read_text() == "so far\n"


@posix
def test_a_file_with_hard_links_is_replaced_by_renaming_too(tmp_path, monkeypatch):
    THIN.save(path := tmp_path / "a.json")
    os.link(path, link := tmp_path / "b.json")
    TILES.save(path)
    assert (Maze.load(path), Maze.load(link)) == (TILES, THIN)
    monkeypatch.setattr(os, "fsync", Mock(side_effect=OSError(5, "I/O error")))
    with pytest.raises(OSError, match="a.json"):
        THIN.save(path)
    assert Maze.load(path) == TILES and len(os.listdir(tmp_path)) == 2


def small_mazes(rows, cols):
    """Tile mazes, thin-wall mazes and contest mazes of one shape."""
    random, cells = Random(f"{rows} {cols}"), list(product(range(rows), range(cols)))
    centre = list(product({(rows - 1) // 2, rows // 2}, {(cols - 1) // 2, cols // 2}))
    for seed in range(6):
        yield Maze([random.choices([0, 1], k=cols) for _ in range(rows)])
        thin = generate(rows, cols, seed=seed, braid=seed % 2)
        if seed > 3 and cols > 1:
            thin = thin.with_wall((0, 0), "east")
        yield thin.with_ends(start=random.choice(cells), goal=random.choice(cells))
        yield thin.with_ends(start=(rows - 1, 0), goal=centre)


@pytest.mark.parametrize("suffix", [*SUFFIXES, ".num"])
def test_every_format_at_every_small_size(suffix, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    path, shapes, saved = tmp_path / f"maze{suffix}", set(product(range(1, 7), repeat=2)), set()
    for maze in (maze for shape in shapes for maze in small_mazes(*shape)):
        try:
            maze.save(path)
        except MazeError as error:
            assert "cannot hold" in str(error)
        else:
            assert Maze.load(path) == maze, path.read_bytes()
            saved.add(maze.shape)
    assert saved == shapes


def test_a_small_num_file_and_a_grid_of_six_columns_are_told_apart():
    listed = "0 0 0 1 1 1\n0 1 1 0 0 1\n1 0 0 1 1 1\n1 1 1 1 0 0\n"
    assert Maze.from_text(listed).shape == (2, 2)
    assert Maze.from_text(listed, wall=1).shape == (4, 6)
    assert Maze.from_text(listed.replace("1 1 1 1 0 0", "1 1 0 1 0 0")).shape == (4, 6)
    assert Maze.from_text("0 0 1 1 1 1").shape == (1, 6)
