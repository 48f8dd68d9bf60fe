"""The player, in headless Chromium."""

import re
import shutil

import pytest
from PIL import ImageColor

from gridmaze import Run, Style, Walker, a_star, depth_first, generate, wall_follow

playwright = pytest.importorskip("playwright.sync_api")

PIXEL = """(canvas, [row, col]) => {
  const pitch = 36, origin = 13, scale = canvas.width / parseFloat(canvas.style.width);
  const [x, y] = [col, row].map((at) => scale * (origin + (at + 0.5) * pitch));
  return [...canvas.getContext("2d").getImageData(x, y, 1, 1).data.slice(0, 3)];
}"""


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("no Chromium on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser):
    page, faults = browser.new_page(offline=True), []
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: request.url.startswith("data:") or faults.append(request))
    yield page
    page.close()
    assert not faults


def show(page, *runs):
    page.set_content("".join(run._repr_mimebundle_()[0]["text/html"] for run in runs))
    page.wait_for_timeout(100)
    return page.locator(".gridmaze-player").all()


def colour(player, cell):
    return tuple(player.locator("canvas").evaluate(PIXEL, list(cell)))


def check(player, run, count, painted=True):
    pose = run.moves[count - 1] if count else Walker(run.maze)
    shown = player.evaluate("({dataset: d}) => [+d.move, +d.row, +d.col, d.heading]")
    assert shown == [count, *pose.position, pose.heading.value]
    assert not painted or colour(player, pose.position) == ImageColor.getrgb(Style().walker)


def test_two_players_follow_their_own_moves(page):
    maze = generate(6, 7, seed=3, braid=0.2)
    run, other = depth_first(maze).finish(), a_star(maze).finish()
    one, two = show(page, run, other)
    check(one, run, len(run.moves))

    one.get_by_role("slider").fill("0")
    for count in range(1, 9):
        one.get_by_label("Step forward").click()
        check(one, run, count)
    one.get_by_label("Step back").click()
    check(one, run, 7)
    for key, count in ("ArrowRight", 8), ("ArrowLeft", 7), ("Home", 0), ("ArrowLeft", 0):
        page.keyboard.press(key)
        check(one, run, count)
    for count in 30, 11, len(run.moves) - 1:
        one.get_by_role("slider").fill(str(count))
        check(one, run, count)
    check(two, other, len(other.moves))

    two.get_by_label("Speed").select_option("10")
    two.get_by_label("Play or pause").click()
    playwright.expect(two).to_have_attribute("data-move", re.compile("^[3-9]$"))
    two.get_by_label("Play or pause").click()
    paused = int(two.get_attribute("data-move"))
    page.wait_for_timeout(250)
    check(two, other, paused)
    two.get_by_label("Speed").select_option("250")
    two.get_by_label("Play or pause").click()
    playwright.expect(two).to_have_attribute("data-move", str(len(other.moves)))
    playwright.expect(two.get_by_label("Play or pause")).to_have_text("Play")
    check(two, other, len(other.moves))
    check(one, run, len(run.moves) - 1)


def test_it_paints_the_path_the_abandoned_and_the_examined(page):
    maze = generate(6, 7, seed=3, braid=0.2)
    runs = wall_follow(maze).finish(), depth_first(maze).finish(), a_star(maze).finish()
    for player, run in zip(show(page, *runs), runs, strict=True):
        inks = {move.examined: "examined" for move in run.moves if move.examined}
        inks |= dict.fromkeys(run.trail, "trail") | dict.fromkeys(run.path, "path")
        del inks[run.path[-1]]
        for cell, name in inks.items():
            assert colour(player, cell) == ImageColor.getrgb(getattr(Style(), name))


def test_a_long_run_is_thinned_and_says_so(page):
    def pace(walker):
        while True:
            yield walker.turn_left() if walker.wall_ahead else walker.forward()

    pace.__name__ = '</script><b>&"'
    run = Run(generate(8, 8, seed=1), pace).advance(400_000)
    page.set_content(run.to_html())
    player = page.locator(".gridmaze-player")
    assert '</script><b>&": 400,000 moves, running; thinned to 200 frames' in player.inner_text()
    assert page.locator("b").count() == 0
    player.get_by_role("slider").fill("57")
    check(player, run, 400_000 * 57 // 199, painted=False)


def test_without_scripts_a_still_remains(browser):
    page = browser.new_page(java_script_enabled=False)
    page.set_content(wall_follow(generate(3, 3, seed=1)).finish().to_html())
    assert page.locator("img").bounding_box()["height"] > 100
    assert page.locator("button").count() == 0
