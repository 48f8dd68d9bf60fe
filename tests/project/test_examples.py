"""Every script in docs/examples, run as a user would, from another folder."""

import os
import re
import select
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from itertools import pairwise

import numpy as np
import pytest
from PIL import Image

from gridmaze import Heading, Maze, generate, shortest_path
from support import ROOT

EXAMPLES = ROOT / "docs" / "examples"


@pytest.fixture
def output_of(tmp_path):
    def run(name, *arguments):
        command = [sys.executable, EXAMPLES / name, *arguments]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def test_every_example_is_tested():
    tests = "".join(path.read_text("utf-8") for path in (ROOT / "tests").rglob("test_*.py"))
    assert all(f'"{path.name}"' in tests for path in EXAMPLES.glob("*.*py*") if path.is_file())


def test_solve(output_of, tmp_path):
    assert "SOLVED in" in output_of("solve.py")
    (tmp_path / "mine.txt").write_text("S#G")
    assert "UNREACHABLE" in output_of("solve.py", "mine.txt")


def test_the_pictures_in_the_docs_are_current(output_of, tmp_path):
    output_of("readme_pictures.py")
    kept = ROOT / "docs" / "images"
    for name in "comparison.svg", "links.svg":
        assert (tmp_path / name).read_text() == (kept / name).read_text()
    with (
        Image.open(tmp_path / "a_star.gif") as new,
        Image.open(kept / "a_star.gif") as old,
    ):
        assert (new.size, new.n_frames) == (old.size, old.n_frames)


def test_micromouse(output_of):
    *_, last = output_of("micromouse.py").splitlines()
    sprint, best = re.fullmatch(r"Sprint: SOLVED, (\d+) steps.*best is (\d+)", last).groups()
    assert sprint == best


def test_the_chase(output_of, tmp_path):
    said = output_of("chase.py")
    turns = [int(turn) for turn in re.findall(r"Turn (\d+)", said)]
    assert turns[1] - turns[0] == 3  # The first two dots are at the two ends of the tunnel.
    assert said.endswith("wins.\n") and (tmp_path / "chase.html").exists()


def test_monsters(output_of):
    shut, later = output_of("monsters.py").split("The door opens.")
    opened, fled = later.split("The player wounds the five nearest.")
    wounded = [col for row in fled.splitlines() for col, sign in enumerate(row) if sign == "w"]
    assert len(wounded) == 5 and max(wounded) < 14  # They are back on the far side of the door.
    assert "0 beside" in shut.splitlines()[-1] and "0 beside" not in opened.splitlines()[-1]
    assert shut.count("m") >= 30 <= opened.count("m")


def test_race(output_of):
    winner, loser = output_of("race.py").splitlines()
    assert winner.endswith("SOLVED>") and loser.endswith("STOPPED>")


@pytest.mark.parametrize(
    ("name", "needs"),
    [("batch.py", "tqdm"), pytest.param("batch_dask.py", "distributed", marks=pytest.mark.slow)],
)
def test_batch(output_of, tmp_path, name, needs):
    pytest.importorskip(needs)
    mazes = [generate(10, 10, seed=seed) for seed in range(1000)]
    hard = [
        maze for maze in mazes if shortest_path(maze).steps >= 40 and len(maze.junctions()) >= 10
    ]
    assert output_of(name) == f"Kept {len(hard)} of 1000, and all load back equal.\n"
    with np.load(tmp_path / "mazes.npz") as saved:
        assert list(map(Maze.from_exits, saved["exits"])) == hard != []
        route = shortest_path(hard[0])
        assert [saved["solutions"][0][cell] for cell in route] == list(range(len(route)))


def test_the_worksheet(output_of, tmp_path):
    output_of("worksheet.py")
    pdf = (tmp_path / "worksheet.pdf").read_bytes()
    sizes = re.findall(rb"/MediaBox \[ ?0 0 (\d+)\S* (\d+)", pdf)
    assert sizes == [(b"595", b"841")] * 2


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a terminal device")
def test_the_terminal_game():
    keyboard, terminal = os.openpty()

    def screen(until):
        text = ""
        while not text.endswith(until):
            assert select.select([keyboard], [], [], 30)[0], text
            text += os.read(keyboard, 4096).decode()
        return text

    route = shortest_path(generate(4, 6, seed=11))
    key = dict(zip((heading.delta for heading in Heading), "wdsa", strict=True))
    *keys, last = (key[b.row - a.row, b.col - a.col] for a, b in pairwise(route))
    command = [sys.executable, EXAMPLES / "terminal_game.py"]
    with running(command, stdin=terminal, stdout=terminal, stderr=terminal):
        assert "w (up)" in screen("\n> ")
        for typed, answer in [
            ("?", "Unknown"),
            ("w", "A wall"),
            *((each, "+---") for each in keys),
        ]:
            os.write(keyboard, f"{typed}\n".encode())
            assert answer in screen("\n> ")
        os.write(keyboard, f"{last}\n".encode())
        assert f"goal in {route.steps} steps" in screen(f"takes {route.steps}.\r\n")


@pytest.mark.skipif(not all(map(shutil.which, ["Xvfb", "xdotool"])), reason="needs Xvfb, xdotool")
def test_the_tk_game(tmp_path):
    pytest.importorskip("tkinter")
    with running(["Xvfb", "-displayfd", "1", "-noreset"], stdout=subprocess.PIPE) as server:
        env = os.environ | {"DISPLAY": f":{int(server.stdout.readline())}"}

        def xdotool(*arguments):
            return subprocess.run(["xdotool", *arguments], env=env, capture_output=True).returncode

        def shows(title):
            deadline = time.monotonic() + 30
            while xdotool("search", "--onlyvisible", "--name", f"^Maze {title}$"):
                assert time.monotonic() < deadline, title
                time.sleep(0.05)

        with running([sys.executable, EXAMPLES / "tk_game.py"], env=env, cwd=tmp_path) as game:
            shows("1,1 shut")
            xdotool("mousemove", "50", "50", "key", "Up", "Right", "h")
            shows("1,2 shut hint 5")
            xdotool("key", "Right", "Down", "Down", "Left", "Left")
            shows("3,1 open")
            xdotool("key", "a")
            shows("5,9 solved")
            xdotool("key", "q")
            assert game.wait(60) == 0 and "solved" in (tmp_path / "replay.html").read_text()
