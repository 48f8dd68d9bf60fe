"""How a saved page and a full screen use their space."""

import pytest

from gridmaze import a_star, compare, flood_fill, generate
from render.browsing import PLAYER, boxes, eventually, is_in_window, open_saved

MAZE = generate(10, 12, seed=3, braid=0.3)
CANVAS = ".gridmaze-maze canvas"
TEXT_SCALE = "(player) => +getComputedStyle(player).getPropertyValue('--text-scale')"


@pytest.mark.parametrize(("width", "height"), [(1000, 700), (1440, 900), (1920, 1080)])
def test_a_saved_page_uses_its_window(new_page, width, height):
    page = new_page(viewport={"width": width, "height": height})
    player = open_saved(page, a_star(MAZE).finish())
    assert player.locator(CANVAS).bounding_box()["height"] > 0.7 * height
    assert page.evaluate("document.documentElement.scrollHeight") == height
    assert (player.evaluate(TEXT_SCALE) > 1.2) == (width > 1000)
    page.set_content(MAZE.draw().to_html())
    assert page.locator("img").bounding_box()["height"] == height


@pytest.mark.parametrize(("width", "height", "least"), [(1000, 700, 130), (1920, 1080, 270)])
def test_twelve_solvers_are_seen_at_once(new_page, width, height, least):
    page = new_page(viewport={"width": width, "height": height})
    player = open_saved(page, compare(MAZE))
    assert [box["width"] > least for box in boxes(player.locator(CANVAS))] == [True] * 12
    assert all(
        is_in_window(page, box) for box in boxes(player.locator(".gridmaze-panel, .gridmaze-key"))
    )


def test_a_button_takes_a_notebooks_player_to_the_full_screen_and_back(new_page):
    page = new_page(viewport={"width": 1440, "height": 900})
    page.set_content(a_star(MAZE).finish()._repr_html_())
    player = page.locator(PLAYER)
    before = player.locator(CANVAS).bounding_box()
    player.get_by_label("Full screen").click()
    eventually(lambda: player.locator(CANVAS).bounding_box()["height"] > 630)
    assert player.evaluate("(player) => player === document.fullscreenElement")
    player.get_by_label("Full screen").click()
    eventually(lambda: player.locator(CANVAS).bounding_box() == before)
    assert player.evaluate(TEXT_SCALE) == 1


@pytest.mark.parametrize("has_full_screen", [True, False])
def test_on_a_phone_the_button_makes_the_numbers_readable(new_page, has_full_screen):
    page = new_page(viewport={"width": 320, "height": 600}, is_mobile=True, has_touch=True)
    run = flood_fill(generate(16, 16, seed=1, braid=0.3)).finish()
    player = open_saved(page, run)
    if not has_full_screen:
        page.evaluate("void Object.defineProperty(document, 'fullscreenEnabled', {value: false})")
    player.get_by_label("Full screen").tap()
    eventually(lambda: player.locator(CANVAS).bounding_box()["width"] >= 16 * 32)
    for count in len(run.moves), 0:
        player.get_by_role("slider").fill(str(count))
        canvas, (row, col) = player.locator(CANVAS).bounding_box(), run.after(count).walker.position
        cell = {"x": canvas["x"] + 32 * col, "y": canvas["y"] + 32 * row, "width": 32, "height": 32}
        assert is_in_window(page, cell)
    player.get_by_label("Full screen").tap()
    eventually(lambda: is_in_window(page, player.locator(CANVAS).bounding_box()))
