"""Programs in IPython's shell and in a marimo script. Browser tests cover the real notebooks."""

import subprocess
import sys

import pytest

from watching.reading import Panel


@pytest.fixture
def shell(tmp_path, monkeypatch):
    shells = pytest.importorskip("IPython.core.interactiveshell")
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    shell = shells.InteractiveShell.instance()
    shell.run = lambda code: shell.run_cell(code, store_history=True)
    shell.run("from gridmaze import *\nmaze = watch([[0, 0, 0]], max_moves=50)")
    yield shell
    shell.history_manager.end_session()
    shells.InteractiveShell.clear_instance()


ENDLESS = "while True:\n    maze[0][0] = 3"


@pytest.mark.parametrize("first", ["maze[0][1] = 5\nmaze.draw()", "maze[0][1] / 0", ENDLESS])
def test_the_next_cell_that_makes_a_move_begins_a_new_replay(shell, first):
    rows = shell.user_ns["maze"]
    shell.run(first)
    shell.run("TOKEN = 'SECRET'")
    assert rows.log
    assert shell.run("maze[0][2] = 7").success and rows.log == [("write", (0, 2), 7)]
    assert Panel(rows).code == "maze[0][2] = 7"
    assert "max_moves" in str(shell.run(ENDLESS).error_in_exec)


def test_cells_join_in_one_replay_until_it_is_drawn(shell):
    shell.run("maze[0][0] = 1"), shell.run("maze[0][1] = 2")
    assert len(shell.user_ns["maze"].log) == 2


def test_a_timed_cell_shows_its_own_line(shell):
    shell.run("%%time\nfor col in range(2):\n    maze[0][col] = 4")
    assert Panel(shell.user_ns["maze"])[2].text == "maze[0][col] = 4"


def test_large_rows_are_short_as_text(shell):
    shell.run("large = watch([[0] * 1000 for _ in range(1000)])")
    shell.display_formatter.active_types = ["text/plain"]
    data, _ = shell.display_formatter.format(shell.user_ns["large"])
    assert data == {"text/plain": "<Watched 1000x1000>"}


MARIMO = """\
import marimo
app = marimo.App()

@app.cell
def _():
    from gridmaze import watch
    rows = watch([[0, 0]])
    return (rows,)

@app.cell
def _(rows):
    def _go(col):
        rows[0][col] = 2
    for _r in range(2):
        _go(_r + rows[0][0] * 0)
    program = rows._timelines()[0].source
    print([each.name for each in program.variables], program.places[program.frame_places[-1]][1])
    return

app.run()
"""


def test_a_marimo_notebook_that_is_run_as_a_script_has_its_code_and_names(tmp_path):
    pytest.importorskip("marimo")
    (tmp_path / "notebook.py").write_text(MARIMO)
    said = subprocess.check_output([sys.executable, "notebook.py"], cwd=tmp_path, text=True)
    assert said.strip() == "['_r', 'col'] _go"
