"""The README's example, from installs of the checkout."""

import json
import os
import re
import runpy
import shutil
import subprocess
import sys

import pytest

import gridmaze
from support import DATA, ROOT, code_blocks

BLOCKS = code_blocks(ROOT / "README.md")
EXAMPLE = "".join(code for language, code in BLOCKS if language == "python")
OUTPUT = "".join(code for language, code in BLOCKS if language == "text")
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    pytest.importorskip("hatchling")
    folder = tmp_path_factory.mktemp("wheels")
    run(*PIP, "wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", folder, ROOT)
    return next(folder.glob("gridmaze-*-py3-none-any.whl"))


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_install_runs_the_example(source, wheel, tmp_path):
    if source == "git" and not ((ROOT / ".git").exists() and shutil.which("git")):
        pytest.skip("not a git checkout")
    what, site = wheel if source == "wheel" else f"git+{ROOT.as_uri()}", tmp_path / "site"
    run(*PIP, "install", "--no-deps", "--no-build-isolation", "--target", site, what)
    checks = "import gridmaze; wall_follow(maze).to_html(); print(gridmaze.__file__)"
    env = os.environ | {"PYTHONPATH": str(site)}
    said = run(sys.executable, "-c", EXAMPLE + checks, cwd=tmp_path, env=env)
    assert said == f"{OUTPUT}{site / 'gridmaze' / '__init__.py'}\n"
    assert (site / "gridmaze" / "py.typed").exists()


APP = """
from gridmaze import Maze, record
run = record(Maze(["S.G"]), lambda walker: walker.forward())
run.draw().save("replay.html")
run.draw().save("replay.gif")
run.maze.save("maze.png")
print(Maze.load("maze.png") == run.maze)
"""


@pytest.mark.slow
def test_an_app_frozen_by_pyinstaller_saves_a_player(wheel, tmp_path):
    pytest.importorskip("PyInstaller")
    run(*PIP, "install", "--no-deps", "--target", tmp_path / "site", wheel)
    (tmp_path / "app.py").write_text(APP)
    unused = [f"--exclude-module={name}" for name in ("numpy", "IPython", "tkinter")]
    env = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    env["PYINSTALLER_CONFIG_DIR"] = str(tmp_path / "cache")
    run(sys.executable, "-m", "PyInstaller", *unused, "app.py", cwd=tmp_path, env=env)
    shutil.rmtree(tmp_path / "site")
    assert run(tmp_path / "dist" / "app" / "app", cwd=tmp_path) == "True\n"
    page = (tmp_path / "replay.html").read_text("utf-8")
    assert "DecompressionStream" in page and ".gridmaze-controls" in page


def test_the_hook_names_every_part_of_pillow_that_is_used():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "src").rglob("*.py"))
    hook = runpy.run_path(str(next((ROOT / "src").rglob("hook-gridmaze.py"))))
    used = {f"PIL.{name}" for name in re.findall(r'pillow\(\s*"(\w+)"', source)}
    assert used == set(hook["hiddenimports"])


@pytest.mark.skipif(not os.environ.get("CI"), reason="downloads packages; set CI=true to run it")
def test_the_readme_commands(tmp_path):
    solve, test = (code.strip() for language, code in BLOCKS if language == "sh")
    assert test in (ROOT / ".ci" / "run").read_text()  # That is how this test comes to be run.
    shutil.copytree(ROOT, tmp_path / "clone", ignore=shutil.ignore_patterns(".*", "__pycache__"))
    assert "SOLVED in" in run("sh", "-c", solve, cwd=tmp_path / "clone")


@pytest.mark.skipif(not os.environ.get("GRIDMAZE_PYODIDE"), reason="GRIDMAZE_PYODIDE is not set")
def test_pyodide_runs_the_example_and_makes_the_same_mazes(wheel, tmp_path):
    run(*PIP, "download", "--dest", tmp_path, "attrs")
    pinned = json.loads((DATA / "seeded_mazes.json").read_text()).values()
    code = EXAMPLE + "from gridmaze import generate\n"
    code += "".join(f"print(generate(6, 9, **{each['options']}))\n" for each in pinned)
    said = run(
        "node",
        ROOT / "tests" / "project" / "pyodide.mjs",
        wheel,
        *tmp_path.glob("*.whl"),
        input=code,
    )
    assert said == OUTPUT + "".join(f"{line}\n" for each in pinned for line in each["maze"])


@pytest.mark.skipif(not os.environ.get("GRIDMAZE_PYODIDE"), reason="GRIDMAZE_PYODIDE is not set")
def test_pyodide_stops_endless_programs(wheel, tmp_path):
    run(*PIP, "download", "--dest", tmp_path, "attrs")
    code = """
from gridmaze import Maze, record
def bumps(walker):
    while True:
        try: walker.forward()
        except Exception: pass
def senses(walker):
    while not walker.at_goal: pass
def recurses(walker):
    walker.turn_left()
    recurses(walker)
for program in bumps, senses, recurses:
    run = record(Maze(["S.#G"]), program, errors="record")
    print(run.outcome.name, run.bumps, type(run.error).__name__, run.walker.go("up").bumped)
"""
    said = run(
        "node",
        ROOT / "tests" / "project" / "pyodide.mjs",
        wheel,
        *tmp_path.glob("*.whl"),
        input=code,
    )
    assert said.splitlines() == [
        "STOPPED 99999 NoneType True",
        "STOPPED 0 NoneType True",
        "STOPPED 0 RecursionError True",
    ]


def test_the_wheel_and_the_changelog_have_the_version(wheel):
    assert wheel.name.split("-")[1] == gridmaze.__version__
    assert f"\n## {gridmaze.__version__}\n" in (ROOT / "CHANGELOG.md").read_text("utf-8")


@pytest.mark.skipif(not os.environ.get("GRIDMAZE_PYODIDE"), reason="GRIDMAZE_PYODIDE is not set")
def test_pyodide_traces_a_search_and_stops_endless_ones(wheel, tmp_path):
    run(*PIP, "download", "--dest", tmp_path, "attrs")
    code = """
from gridmaze import trace
def spins(seen):
    seen.add((0, 1))
    while True: pass
def recurses(seen):
    seen.add((0, 1))
    recurses(seen)
for program in spins, recurses:
    try:
        with trace([[0, 0]], max_lines=9000) as replay:
            program({(0, 0)})
    except Exception as error:
        print(type(error).__name__, len(replay.cells()["seen"]), len(replay.to_svg()) > 0)
"""
    script = ROOT / "tests" / "project" / "pyodide.mjs"
    said = run("node", script, wheel, *tmp_path.glob("*.whl"), input=code)
    assert said == "MazeError 2 True\nRecursionError 2 True\n"
