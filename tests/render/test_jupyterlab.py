"""The tour in a real JupyterLab, served on this machine, in a window 1000 pixels wide."""

import json
import os
import subprocess
import sys
import time

import pytest

from support import ROOT

playwright = pytest.importorskip("playwright.sync_api")
nbformat = pytest.importorskip("nbformat")
pytest.importorskip("jupyterlab")

OVERFLOWS = """() => [...document.querySelectorAll(".jp-OutputArea-output")].filter((output) =>
  output.scrollWidth > output.clientWidth + 1 || [...output.querySelectorAll("img, canvas")].some(
    (each) => each.getBoundingClientRect().right > output.getBoundingClientRect().right + 1)
).length"""


def eventually(condition):
    deadline = time.monotonic() + 90
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return found


@pytest.fixture
def lab(tmp_path):
    """The address of the tour, with a large maze added."""
    tour = nbformat.read(ROOT / "docs" / "examples" / "tour.ipynb", as_version=4)
    tour.cells += map(nbformat.v4.new_code_cell, ["generate(20, 20)", "generate(30, 150)"])
    nbformat.write(tour, tmp_path / "tour.ipynb")
    (settings := tmp_path / "settings/@jupyterlab/notebook-extension").mkdir(parents=True)
    (settings / "tracker.jupyterlab-settings").write_text('{"windowingMode": "none"}')
    folders = ["CONFIG_DIR", "DATA_DIR", "RUNTIME_DIR"]
    folders = [*(f"JUPYTER_{name}" for name in folders), "JUPYTERLAB_WORKSPACES_DIR", "IPYTHONDIR"]
    env = os.environ | dict.fromkeys(folders, str(tmp_path / "jupyter"))
    env["JUPYTERLAB_SETTINGS_DIR"] = str(tmp_path / "settings")
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"),
        *(
            "--expose-app-in-browser",
            "--LabApp.news_url=None",
            "--LabApp.extension_manager=readonly",
        ),
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    with subprocess.Popen(command, cwd=tmp_path, env=env, stderr=subprocess.DEVNULL) as server:
        try:
            found = eventually(
                lambda: [
                    p.read_text()
                    for p in tmp_path.glob("jupyter/jpserver-*.json")
                    if p.stat().st_size
                ]
            )
            server_info = json.loads(found[0])
            yield f"{server_info['url']}lab/tree/tour.ipynb?token={server_info['token']}"
        finally:
            server.terminate()


@pytest.mark.slow
def test_the_tour_fits_and_the_notebook_keeps_its_keys(browser, lab, tmp_path):
    page = browser.new_page(viewport={"width": 1000, "height": 800})
    expect = playwright.expect
    expect.set_options(timeout=90_000)

    def opens():
        try:
            return page.goto(lab)
        except playwright.Error:  # It is not listening yet.
            return None

    eventually(opens)
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus === 'idle'",
        timeout=90_000,
    )
    page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
    expect(page.locator(".gridmaze-player[data-move]")).to_have_count(7)
    expect(page.locator(".jp-OutputArea-output img")).to_have_count(3)
    assert page.evaluate(OVERFLOWS) == 0

    cell = page.locator(".jp-CodeCell", has_text="next(stepper")
    player = cell.locator(".gridmaze-player[data-move]")
    player.locator(".gridmaze-panel canvas").click()
    page.keyboard.press("ArrowLeft")
    expect(player).to_have_attribute("data-move", "0")
    page.keyboard.press("Control+s")
    eventually(lambda: "gridmaze-player" in (tmp_path / "tour.ipynb").read_text())

    player.get_by_label("Step forward").click()
    expect(player).to_be_focused()
    page.keyboard.press("Shift+Enter")
    expect(player).to_have_attribute("data-move", "2")
    expect(cell).to_contain_text("<Move EXAMINE (2, 1) EAST looks at (2, 2)>")
    page.close()
