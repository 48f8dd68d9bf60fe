"""The public names, their types, and the layout behind them."""

import ast
import inspect
import pickle
import shutil
import subprocess
import sys
import traceback
from pathlib import Path

import pytest

import gridmaze
import reference
from support import ROOT

PACKAGE = Path(gridmaze.__file__).parent

# A module imports only from its own package, and from rows below its own.
ROWS = [
    "__init__",
    "_watching",
    "_solvers",
    "_run _routes _carving",
    "_explorer",
    "_walker",
    "_maze",
    "_formats",
    "_render _kernels",
    "_replay",
    "_model",
    "_grid _moves",
    "_base",
    "_geometry",
    "_errors _guesses _words",
]


def test_nothing_else_is_public():
    assert {name for name in vars(gridmaze) if not name.startswith("_")} == set(gridmaze.__all__)


def test_every_public_name_has_an_example():
    assert not [line for line, it in reference.entries() if it and ">>>" not in inspect.getdoc(it)]


def test_the_import_order():
    row_of = {name: number for number, row in enumerate(ROWS) for name in row.split()}
    for path in PACKAGE.rglob("*.py"):
        parts = path.relative_to(PACKAGE).with_suffix("").parts
        tree = ast.parse(path.read_text(encoding="utf-8"))
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom) and node.level:
                if node.level == len(parts):
                    for name in [node.module] if node.module else [n.name for n in node.names]:
                        is_below = row_of[name.split(".")[0]] > row_of[parts[0]]
                        assert is_below or (parts[0], name[:5]) == ("_walker", "_run."), (
                            path,
                            name,
                        )
            elif isinstance(node, ast.Import | ast.ImportFrom):
                top = (getattr(node, "module", None) or node.names[0].name).split(".")[0]
                assert top == "attrs" or top in sys.stdlib_module_names, (path, top)


def test_readers_and_painters_are_not_imported_until_they_are_used():
    code = "import sys, gridmaze; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "gridmaze._maze" in loaded
    assert {"gridmaze._formats.reading", "gridmaze._render.boards.layout", "json"}.isdisjoint(
        loaded
    )


def test_numpy_and_pillow_are_never_imported_unasked():
    code = (
        "import sys; from gridmaze import *; a_star(Maze([[0, 0]])).finish().to_html();"
        "print({'numpy', 'PIL'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@pytest.mark.parametrize("checker", ["mypy", "pyright"])
@pytest.mark.slow
def test_a_users_program_type_checks_and_its_slips_do_not(checker, tmp_path):
    pytest.importorskip(checker)
    if checker == "pyright" and not shutil.which("node"):
        pytest.skip("pyright needs Node.js")
    program = shutil.copy(ROOT / "tests" / "project" / "typed_program.py", tmp_path)
    lines = Path(program).read_text().splitlines()
    slips = {number for number, line in enumerate(lines, 1) if line.endswith("# A slip.")}
    options = ["--strict"] if checker == "mypy" else ["--pythonpath", sys.executable]
    command = [sys.executable, "-m", checker, *options, "typed_program.py"]
    said = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    errors = [line.split("typed_program.py:")[1] for line in said.splitlines() if "error:" in line]
    assert slips and {int(error.split(":")[0]) for error in errors} == slips, said


@pytest.mark.parametrize("name", ["MazeError", "FormatError", "MazeWarning"])
def test_tracebacks_show_the_public_name(name):
    error = pickle.loads(pickle.dumps(getattr(gridmaze, name)("bad")))
    assert traceback.format_exception_only(error) == [f"gridmaze.{name}: bad\n"]


@pytest.mark.parametrize(
    ("guess", "advice"),
    [
        ("Maze(10, 10)", r"generate\(rows, cols\)"),
        ("Maze(10)", r"generate\(rows, cols\)"),
        ("maze.solve()", r"shortest_path\(maze\)"),
        ("maze.width", "maze.shape"),
        ("gridmaze.bfs", "use breadth_first"),
        ("gridmaze.DFS", "use depth_first"),
        ("maze.draw().show()", r"save\("),
        ("maze.anything", "^'Maze' object has no attribute 'anything'$"),
        ("gridmaze.anything", "^module 'gridmaze' has no attribute 'anything'$"),
    ],
)
def test_a_newcomers_guess_gets_the_right_call(guess, advice):
    names = {"gridmaze": gridmaze, "Maze": gridmaze.Maze, "maze": gridmaze.Maze(["S.G"])}
    with pytest.raises((AttributeError, gridmaze.MazeError), match=advice):
        eval(guess, names)


def test_each_call_in_the_guide_of_help_works(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    guide = [line[4:39].strip() for line in inspect.getdoc(gridmaze).splitlines()[2:12]]
    names = vars(gridmaze) | {"my_function": print, "grid": [[0]]}
    exec("\n".join(guide), names)
    assert names["run"].solved and names["replay"].stop_reason == ""
