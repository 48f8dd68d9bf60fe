"""Notebooks in a real JupyterLab, which the tests serve on this computer."""

import itertools
import json
import os
import re
import sys

import pytest

from gridmaze import a_star, generate
from render.browsing import (
    COVERED,
    EDITS,
    PLAYER,
    eventually,
    free_port,
    is_listening,
    marked_lines,
    running,
)
from support import ROOT

playwright = pytest.importorskip("playwright.sync_api")
nbformat = pytest.importorskip("nbformat")
pytest.importorskip("jupyterlab")

pytestmark = pytest.mark.slow
expect, code_cell = playwright.expect, nbformat.v4.new_code_cell

# Every cell is rendered, and no question about news covers the notebook.
SETTINGS = {
    "notebook-extension/tracker": {"windowingMode": "none"},
    "apputils-extension/notification": {"fetchNews": "false"},
}
OVERFLOWS = """() => [...document.querySelectorAll(".jp-OutputArea-output")].filter((output) =>
  output.scrollWidth > output.clientWidth + 1 || [...output.querySelectorAll("img, canvas")].some(
    (each) => each.getBoundingClientRect().right > output.getBoundingClientRect().right + 1)
).length"""

# Each line that makes a move gives `did` a tag. The same line numbers are used in both cells.
HELPERS = """\
from gridmaze import generate, record
def step_back(walker):
    did("a", walker.turn_left())  # </script><b>not bold</b>
    did("b", walker.turn_left())
    did("c", walker.forward())
    for _ in range(2):
        did("d", walker.turn_right())

tags = []
def did(tag, move):
    tags.append(tag)"""
PROGRAM = """\
def search(walker, depth=3):
    for _ in range(4):
        if depth and not walker.wall_ahead:
            did("e", walker.forward())
            search(walker, depth - 1)
            step_back(walker)
        did("f", walker.turn_right())

run = record(generate(5, 6, seed=2), search)
print("made by", "".join(tags))
run"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("lab")


@pytest.fixture(scope="module")
def server(folder):
    """A function that gives the address of a notebook in the folder."""
    for plugin, settings in SETTINGS.items():
        path = folder / "settings" / "@jupyterlab" / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(settings))
    names = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    env = os.environ | dict.fromkeys([*names, "JUPYTERLAB_WORKSPACES_DIR"], str(folder / "jupyter"))
    env["JUPYTERLAB_SETTINGS_DIR"] = str(folder / "settings")
    env["JUPYTER_TOKEN"] = token = os.urandom(16).hex()
    port = free_port()
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"),
        *("--ip=127.0.0.1", f"--port={port}", "--expose-app-in-browser"),
        *("--LabApp.news_url=None", "--LabApp.extension_manager=readonly"),
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    with running(command, cwd=folder, env=env):
        eventually(lambda: is_listening(port))
        yield (
            lambda name: (
                f"http://127.0.0.1:{port}/lab/workspaces/{name}/tree/{name}.ipynb?token={token}"
            )
        )


@pytest.fixture
def run_notebook(browser, server, folder):
    """Opens a notebook in a window 1000 pixels wide, and runs all its cells."""
    page = browser.new_page(viewport={"width": 1000, "height": 800})
    page.set_default_timeout(90_000)

    def run(name, cells):
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        notebook = nbformat.v4.new_notebook(cells=cells, metadata=kernel)
        nbformat.write(notebook, folder / f"{name}.ipynb")
        page.goto(server(name))
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus === 'idle'"
        )
        page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
        return page

    yield run
    page.close()


def example(name):
    return nbformat.read(ROOT / "docs" / "examples" / name, as_version=4).cells


def test_the_tour_fits_and_the_notebook_keeps_its_keys(run_notebook, folder):
    large = [code_cell("generate(20, 20)"), code_cell("generate(30, 150)")]
    page = run_notebook("tour", [*example("tour.ipynb"), *large])
    expect(page.locator(PLAYER)).to_have_count(7)
    expect(page.locator(".jp-OutputArea-output img")).to_have_count(3)
    assert page.evaluate(OVERFLOWS) == 0

    cell = page.locator(".jp-CodeCell", has_text="next(stepper")
    player = cell.locator(PLAYER)
    player.locator(".gridmaze-panel canvas").click()
    page.keyboard.press("ArrowLeft")
    expect(player).to_have_attribute("data-move", "0")
    page.keyboard.press("Control+s")
    eventually(lambda: "gridmaze-player" in (folder / "tour.ipynb").read_text())

    # JupyterLab has its own uses for Enter and the down arrow. A control gets them first.
    for key in "Tab", "Tab", "Tab", "Enter", "Tab", "ArrowDown", "ArrowDown":
        page.keyboard.press(key)
    expect(player.get_by_label("Speed")).to_be_focused()
    expect(player.get_by_label("Speed")).to_have_value("10")
    expect(player).to_have_attribute("data-move", "1")

    player.get_by_label("Step back").click()
    expect(player).to_be_focused()
    page.keyboard.press("Shift+Enter")
    expect(player).to_have_attribute("data-move", "2")
    expect(cell).to_contain_text("<Move EXAMINE (2, 1) EAST looks at (2, 2)>")


def test_the_marked_line_is_right_at_every_move_of_a_program_in_two_cells(run_notebook):
    page = run_notebook("program", [code_cell(HELPERS), code_cell(PROGRAM)])
    expect(player := page.locator(PLAYER)).to_have_count(1)
    tags = re.search(r"made by (\w+)", page.locator(".jp-OutputArea").last.inner_text())[1]
    lines = {
        found[1]: [number, line]
        for source in (HELPERS, PROGRAM)
        for number, line in enumerate(source.split("\n"), 1)
        if (found := re.search(r'did\("(\w)"', line))
    }
    assert set(tags) == set(lines) and player.get_attribute("data-move") == str(len(tags))

    expected = [[], *([lines[tag]] for tag in tags)]
    counts = [*range(len(tags) + 1), *range(len(tags), -1, -1)]
    assert marked_lines(player, counts) == [expected[count] for count in counts]
    assert player.locator(".gridmaze-lines b").count() == 0 and page.evaluate(OVERFLOWS) == 0


def test_watch_with_the_grid_and_a_solver_that_fails_in_different_cells(run_notebook):
    cells = [
        "from gridmaze import watch\nmaze = watch([[0, 0, 0]], max_moves=50)",
        "def mark(col):\n    maze[0][col] = 2",
        "for col in range(4):\n    mark(col)",
        "maze",
    ]
    page = run_notebook("watch", [*map(code_cell, cells)])
    expect(page.locator(".jp-Notebook")).to_contain_text("list assignment index out of range")
    page.locator(".jp-CodeCell .cm-content").last.click()
    page.keyboard.press("Control+Enter")
    expect(player := page.locator(PLAYER)).to_have_attribute("data-move", "4")
    assert player.locator(".gridmaze-stopped code").inner_text() == "maze[0][col] = 2"
    for text in "mark(col)", "mark(3)", "row 0 has no index 3":
        assert text in player.inner_text()

    runs = itertools.count(5)
    for source, moves in EDITS:
        for number, typed in (2, source), (3, "maze"):
            page.locator(".jp-CodeCell .cm-content").nth(number).fill(typed)
            page.keyboard.press("Control+Enter")
            expect(page.locator(".jp-InputPrompt").nth(number)).to_have_text(f"[{next(runs)}]:")
        expect(player).to_have_attribute("data-move", str(moves))


@pytest.mark.parametrize(("name", "players"), [("first_lesson", 5), ("find_the_bug", 4)])
def test_nothing_covers_the_code_beside_the_file_browser(run_notebook, name, players):
    page = run_notebook(name, example(f"{name}.ipynb"))
    expect(page.locator(PLAYER)).to_have_count(players)
    assert page.locator(".jp-FileBrowser").is_visible() and page.evaluate(OVERFLOWS) == 0
    programs = page.locator(f"{PLAYER}.gridmaze-program").all()
    background = "code => getComputedStyle(code).backgroundColor"
    assert programs[0].locator("code").first.evaluate(background) == "rgba(0, 0, 0, 0)"
    assert len(programs) > 2 and all(each.evaluate(COVERED) == [] for each in programs)


def test_a_trace_is_shown_after_a_stop_and_after_the_kernel_is_interrupted(run_notebook):
    endless = "with trace([[0, 0]], max_lines=LIMIT) as replay:\n    seen = {(0, 0)}\n"
    endless += "    print('began', flush=True)\n    while True:\n        seen.add((0, 1))"
    cells = "from gridmaze import trace", endless.replace("LIMIT", "99"), "replay"
    page = run_notebook("trace", [*map(code_cell, cells)])
    editors, notebook = page.locator(".jp-CodeCell .cm-content"), page.locator(".jp-Notebook")
    expect(notebook).to_contain_text("Look at the replay")
    editors.last.press("Control+Enter")
    expect(page.locator(PLAYER)).to_contain_text("went past max_lines")
    editors.nth(1).fill(endless.replace("LIMIT", "None").replace("'began'", "'again'.upper()"))
    page.keyboard.press("Control+Enter")
    expect(notebook).to_contain_text("AGAIN")
    page.evaluate("void jupyterapp.commands.execute('notebook:interrupt-kernel')")
    expect(notebook).to_contain_text("KeyboardInterrupt")
    editors.last.press("Control+Enter")
    expect(page.locator(PLAYER)).to_contain_text("KeyboardInterrupt")


EXPORTED = [
    "from gridmaze import *\nmaze = generate(4, 6, seed=1)\nmaze",
    "shortest_path(maze)",
    "a_star(maze).finish()",
]


def exported(page, browser, sanitize):
    """Exports the notebook through the menu, and opens the file with no network."""
    page.get_by_role("menuitem", name="File", exact=True).click()
    for item in "^Save and Export Notebook As", "^HTML$":
        page.locator(".lm-Menu-itemLabel", has_text=re.compile(item)).click()
    page.get_by_label("Sanitize HTML output").set_checked(sanitize)
    with page.expect_download() as download:
        page.locator(".jp-Dialog .jp-mod-accept").click()
    result = browser.new_page(offline=True)
    result.set_content(download.value.path().read_text("utf-8"))
    return result


@pytest.mark.parametrize("sanitize", [True, False])
def test_an_export_keeps_the_stills_and_shows_no_raw_text(run_notebook, browser, sanitize):
    page = run_notebook(f"export_{sanitize}", [*map(code_cell, EXPORTED)])
    expect(page.locator(PLAYER)).to_be_visible()
    assert "Sanitize" not in page.locator(".jp-Notebook").inner_text()
    with exported(page, browser, sanitize) as result:
        expect(result.locator(PLAYER)).to_have_count(0 if sanitize else 1)
        images = result.locator(".jp-OutputArea-output img")
        assert images.evaluate_all("all => all.map((each) => each.naturalWidth > 0)") == [True] * 2
        text = result.locator("body").inner_text()
        assert len(text) < 1300 and ('clear the box "Sanitize HTML output"' in text) == sanitize
        assert ("+---+" in text) == sanitize


def test_an_untrusted_notebook_shows_stills(browser, server, folder):
    data, metadata = a_star(generate(4, 6, seed=1)).finish()._repr_mimebundle_()
    output = nbformat.v4.new_output("display_data", data, metadata=metadata)
    notebook = nbformat.v4.new_notebook(cells=[code_cell("run", outputs=[output])])
    nbformat.write(notebook, folder / "untrusted.ipynb")
    with browser.new_page() as page:
        page.goto(server("untrusted"), timeout=90_000)
        expect(page.locator(".jp-OutputArea-output img")).to_be_visible()
        assert page.locator(".jp-OutputArea-output").inner_text().strip() == ""
