"""Players in a real marimo, which the test serves on this computer."""

import os
import sys
from contextlib import ExitStack, contextmanager

import pytest

from render.browsing import EDITS, PLAYER, eventually, free_port, is_listening, running

playwright = pytest.importorskip("playwright.sync_api")
pytest.importorskip("marimo")

CELLS = [
    "import marimo as mo; import gridmaze as g; maze = g.generate(14, 14, seed=1)",
    "import random; g.a_star(maze).finish().draw(caption=str(random.random()))",
    "g.carve(12, 12, seed=1).finish()",
    "g.compare(maze, ['a_star', 'greedy', 'wall_follow', 'tremaux', 'pledge'])",
    "g.wall_follow(g.Maze(['S..G'])).finish()",
    "mo.hstack([g.greedy(maze).finish(), g.carve(14, 8, seed=1).finish()])",
]
PLAYERS = 6
# For each iframe with a player: how much taller and wider it is than the player.
SPARE = """(selector) => [...document.querySelectorAll("iframe")].flatMap((frame) => {
  const player = frame.contentDocument?.querySelector(selector)?.getBoundingClientRect();
  return player ? [[frame.clientHeight - player.bottom, frame.clientWidth - player.right]] : [];
})"""


@contextmanager
def served(cells, tmp_path):
    cells = "".join(f"@app.cell\ndef _():\n    {cell}\n    return\n\n" for cell in cells)
    (tmp_path / "lesson.py").write_text(f"import marimo\napp = marimo.App()\n\n{cells}")
    (tmp_path / ".marimo.toml").write_text(
        '[runtime]\nauto_instantiate = true\n[save]\nautosave = "off"\n'
    )
    folders = ["HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_STATE_HOME"]
    env = os.environ | dict.fromkeys(folders, str(tmp_path))
    port = free_port()
    options = ["--headless", "--no-token", "--skip-update-check", "--host=127.0.0.1"]
    command = [sys.executable, "-m", "marimo", "edit", "lesson.py", f"--port={port}", *options]
    with running(command, cwd=tmp_path, env=env):
        eventually(lambda: is_listening(port))
        yield f"http://127.0.0.1:{port}"


@pytest.fixture
def open_notebook(browser, tmp_path):
    with ExitStack() as stack:

        def open_page(cells):
            address = stack.enter_context(served(cells, tmp_path))
            page = stack.enter_context(browser.new_page(viewport={"width": 1200, "height": 800}))
            page.goto(address, timeout=90_000)
            return page

        yield open_page


@pytest.mark.slow
def test_a_tall_still_is_whole(open_notebook):
    page = open_notebook([CELLS[0], "g.generate(15, 15, seed=1)"])
    output = page.locator(".output-area:has(img)")
    playwright.expect(output).to_be_visible()
    eventually(
        lambda: output.evaluate("o => o.clientHeight > 650 && o.scrollHeight - o.clientHeight < 1")
    )
    assert page.frame_locator("iframe").locator("img").bounding_box()["height"] > 650
    assert not output.locator("img").is_visible()


@pytest.mark.slow
def test_a_run_is_a_still_where_marimo_runs_no_script(open_notebook):
    caption = "[not](a link) and *not* `code`"
    run = f'g.a_star(maze).finish().draw(caption="{caption}")'
    page = open_notebook([CELLS[0], f"mo.md(f'{{mo.as_html({run})}}')", f"mo.callout({run})"])
    playwright.expect(page.get_by_role("img", name=caption)).to_have_count(2)


@pytest.mark.slow
def test_each_frame_is_as_tall_as_its_player_and_marimo_keeps_its_keys(open_notebook, tmp_path):
    page = open_notebook(CELLS)

    def all_fit():
        spare = page.evaluate(SPARE, PLAYER)
        return len(spare) == PLAYERS and all(
            -1 < down < 3 and across > -1 for down, across in spare
        )

    eventually(all_fit)
    heights = [frame.bounding_box()["height"] for frame in page.locator("iframe").all()]
    assert sorted(heights)[0] < 300 and sorted(heights)[1] > 450
    outputs = page.locator(".output-area:has(iframe)")
    assert outputs.evaluate_all("all => all.map(o => o.scrollHeight - o.clientHeight)") == [0] * 5
    page.set_viewport_size({"width": 800, "height": 800})
    eventually(lambda: page.locator("iframe").first.bounding_box()["width"] < 800 and all_fit())

    player = page.frame_locator("iframe >> nth=0").locator(PLAYER)
    last = player.get_attribute("data-move")
    player.locator(".gridmaze-panel canvas").click()
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    playwright.expect(player).to_have_attribute("data-move", "1")
    page.keyboard.press("Control+Enter")  # The cell runs again, and gives a new player.
    playwright.expect(player).to_have_attribute("data-move", last)

    assert not any(still.is_visible() for still in outputs.locator("img").all())

    player.get_by_label("Full screen").click()
    eventually(lambda: player.locator(".gridmaze-maze canvas").bounding_box()["width"] > 620)
    player.get_by_label("Full screen").click()
    eventually(lambda: not page.evaluate("document.fullscreenElement") and all_fit())

    # marimo saves a notebook in its own format. For one in /tmp, it first asks for another name.
    player.locator(".gridmaze-panel canvas").click()
    page.keyboard.press("Control+s")
    eventually(
        lambda: (
            page.get_by_role("dialog", name="Save notebook").count()
            or "__generated_with" in (tmp_path / "lesson.py").read_text()
        )
    )


@pytest.mark.slow
def test_watch_with_the_grid_and_a_solver_that_fails_in_different_cells(open_notebook):
    page = open_notebook(
        [
            "import gridmaze as g; maze = g.watch([[0, 0, 0]], max_moves=50)",
            "def mark(col):\n        maze[0][col] = 2",
            "for _col in range(4):\n        mark(_col)",
            "mark and maze",
        ]
    )
    playwright.expect(page.get_by_text("list assignment index out of range").first).to_be_visible()
    page.locator(".cm-content", has_text="mark and maze").click()
    page.keyboard.press("Control+Enter")
    player = page.frame_locator("iframe").locator(PLAYER)
    playwright.expect(player).to_have_attribute("data-move", "4")
    for text in "mark(_col)", "mark(3)", "row 0 has no index 3":
        assert text in player.inner_text()
    output = page.locator(".output-area:has(iframe)")
    eventually(lambda: output.evaluate("each => each.scrollHeight - each.clientHeight < 1"))

    for source, moves in EDITS:
        for number, typed in (2, source), (3, "mark and maze"):
            page.locator(".marimo-cell .cm-content").nth(number).fill(typed)
            page.keyboard.press("Control+Enter")
        playwright.expect(player).to_have_attribute("data-move", str(moves))
        playwright.expect(player).to_contain_text(source.split(": ")[-1].split(", ")[-1])


@pytest.mark.slow
def test_a_trace_has_its_code_and_the_names_that_were_written(open_notebook):
    search = "with g.trace([[0, 0, 0]]) as replay:\n        _path = [(0, 0)]\n"
    search += "        for _col in 1, 2:\n            _path.append((0, _col))\n    replay"
    player = open_notebook([CELLS[0], search]).frame_locator("iframe").locator(PLAYER)
    playwright.expect(player).to_contain_text("_path = [(0, 0), (0, 1), (0, 2)]")
    assert "_path.append((0, _col))" in player.inner_text() and "_cell_" not in player.inner_text()
