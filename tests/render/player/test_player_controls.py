"""The player with a keyboard, on a phone, in small and large windows, and as a race."""

from itertools import pairwise

import pytest

from gridmaze import Maze, Run, Style, a_star, carve, compare, generate, wall_follow
from gridmaze._render.drawable import Drawable
from gridmaze._render.scene.scene import Scene
from gridmaze._render.scene.timeline import Timeline
from render.browsing import PLAYER, boxes, is_in_window, move_of, open_saved, played

playwright = pytest.importorskip("playwright.sync_api")

MAZE = generate(8, 12, seed=1)
FOUR = ["a_star", "greedy", "wall_follow", "tremaux"]


def pacing(moves):
    def turn(walker):
        for _ in range(moves):
            yield walker.turn_left()

    return lambda maze: Run(maze, turn)


def test_every_control_works_with_the_keyboard_alone(page):
    run = a_star(MAZE).finish()
    player, press, last = open_saved(page, run), page.keyboard.press, len(run.moves)
    assert all(name in player.inner_text() for name in ["←", "→", "Space", "Home", "End"])
    press("ArrowLeft")  # Nothing has the focus yet.
    assert move_of(player) == last - 1

    def tab_to(label):
        press("Tab")
        playwright.expect(page.get_by_label(label, exact=True)).to_be_focused(timeout=5000)
        return page.get_by_label(label, exact=True)

    tab_to("Maze player")
    tab_to("Step back")
    press("Space")
    press("Enter")
    play = tab_to("Play or pause")
    assert (move_of(player), play.inner_text()) == (last - 3, "Play")
    press("Home")
    press("Space")
    assert play.inner_text() == "Pause"
    press("Enter")
    assert play.inner_text() == "Play"
    press("Home")
    tab_to("Step forward")
    press("Space")
    assert (move_of(player), play.inner_text()) == (1, "Play")

    speed = tab_to("Speed")
    press("ArrowDown")
    press("ArrowDown")
    assert speed.input_value() == "250" and move_of(player) == 1
    slider = tab_to("Move")
    press("ArrowUp")
    press("ArrowRight")
    assert slider.get_attribute("aria-valuetext") == f"move 3 of {last}"
    notes = tab_to("Notes")
    press("Space")
    assert not notes.is_checked() and play.inner_text() == "Play"
    tab_to("Go to a number, or a row and a column")
    page.keyboard.type("12\n")
    assert move_of(player) == 12


def test_home_and_end_work_after_the_list_of_speeds_is_closed(page):
    player = open_saved(page, run := a_star(MAZE).finish())
    speed = player.get_by_label("Speed")
    chosen = speed.input_value()
    speed.click()
    page.keyboard.press("Escape")
    page.wait_for_function("!document.querySelector('select:open')")
    for key, move in ("Home", 0), ("End", len(run.moves)):
        page.keyboard.press(key)
        assert (move_of(player), speed.input_value()) == (move, chosen)


@pytest.mark.parametrize("width", [320, 390])
def test_on_a_phone_the_controls_can_be_tapped_and_stay_in_view(new_page, width):
    page = new_page(viewport={"width": width, "height": 600}, is_mobile=True, has_touch=True)
    player = open_saved(page, compare(MAZE, FOUR * 2))
    assert page.evaluate("document.documentElement.scrollWidth") == width
    page.evaluate("scrollTo(0, 400)")
    assert page.evaluate("scrollY") == 400
    for box in boxes(player.locator("button:visible, select, label, [type=range], [type=text]")):
        assert box["width"] >= 44 <= box["height"] and is_in_window(page, box)
    assert player.get_by_role("slider").bounding_box()["width"] > width / 4
    before = move_of(player)
    player.get_by_label("Step back").tap()
    assert move_of(player) == before - 1


def test_a_cell_size_that_was_asked_for_is_kept_and_the_view_follows_the_walker(new_page):
    page, run = (
        new_page(viewport={"width": 700, "height": 500}),
        wall_follow(generate(50, 50, seed=1)),
    )
    player = open_saved(page, run.finish().draw(style=Style(cell_size=24)))
    assert is_in_window(page, player.bounding_box())
    for count in len(run.moves), 0, len(run.moves) // 2:
        player.get_by_role("slider").fill(str(count))
        canvas, view = boxes(player.locator(".gridmaze-maze canvas")) + boxes(
            player.get_by_label("Maze", exact=True)
        )
        assert 50 * 24 <= canvas["width"] == canvas["height"] < 51 * 24
        row, col = run.after(count).walker.position
        assert 0 < canvas["x"] + 24 * (col + 0.5) - view["x"] < view["width"]
        assert 0 < canvas["y"] + 24 * (row + 0.5) - view["y"] < view["height"]


def test_a_still_keeps_a_cell_size_that_was_asked_for(new_page):
    page, maze = new_page(viewport={"width": 400, "height": 500}), generate(30, 30, seed=1)
    page.set_content(maze.draw(style=Style(cell_size=24))._mime_()[1] + maze._mime_()[1])
    asked, fitted = (frame.locator("img").bounding_box() for frame in page.frames[1:])
    assert asked["width"] > 30 * 24 and fitted["width"] < 400
    assert page.evaluate("document.body.scrollWidth") <= 400


def test_the_mazes_of_a_comparison_fill_the_window(new_page):
    page = new_page(viewport={"width": 1920, "height": 1000})
    solvers = {f"turns {number}": pacing(number) for number in range(1, 13)}
    canvases = open_saved(page, compare(generate(20, 20, seed=3), solvers)).locator(
        ".gridmaze-maze canvas"
    )
    assert all(box["width"] > 290 and is_in_window(page, box) for box in boxes(canvases))
    page.set_viewport_size({"width": 1280, "height": 720})
    page.wait_for_function("document.querySelector('.gridmaze-maze canvas').clientWidth < 250")
    assert all(box["width"] > 180 and is_in_window(page, box) for box in boxes(canvases))


@pytest.mark.parametrize("longest", [8000, 90_000], ids=["every move", "thinned"])
def test_one_long_run_does_not_set_the_speed_of_a_race(page, longest):
    lengths = [200, 400, longest]
    solvers = {str(length): pacing(length) for length in lengths}
    player = open_saved(page, compare(Maze(["S#G"]), solvers, max_moves=longest))
    moves = played(player, 40)
    ends = [next(tenth for tenth, move in enumerate(moves) if move >= n) / 10 for n in lengths]
    assert all(later - earlier < 12 for earlier, later in pairwise([0, *ends])) and ends[1] > 8
    assert len({move for move in moves if move <= 200}) > 90


class Talkative(Timeline, Drawable):
    """It has no walker, and its events differ greatly in length."""

    length = 4

    def scenes(self, counts):
        return (self._scene._replace(current=n, event="a long event " * 6 * n) for n in counts)

    def _timelines(self):
        return [self]


@pytest.mark.parametrize("width", [320, 1000])
def test_nothing_moves_during_play(new_page, width):
    page, maze = new_page(viewport={"width": width, "height": 700}), generate(12, 4, seed=1)
    wilson = carve(12, 4, algorithm="wilson", seed=1).finish()
    layouts = """(player) => {
      const slider = player.querySelector("[type=range]");
      const parts = [...player.querySelectorAll("canvas, output, button, .gridmaze-keys")];
      return Array.from({length: +slider.max + 1}, (_, frame) => {
        slider.value = frame;
        slider.dispatchEvent(new Event("input"));
        return parts.map((part) => part.getBoundingClientRect()).map(({x, y}) => [x, y]).join();
      });
    }"""
    for thing in (
        Talkative(Scene(MAZE._grid)),
        wilson,
        a_star(maze).finish(),
        compare(maze, FOUR * 2),
    ):
        assert len(set(open_saved(page, thing).evaluate(layouts))) == 1


def test_a_caption_keeps_its_line_breaks(page):
    caption = "Question 1\nWhich\u00a0cell is\u3000next?"
    for thing in a_star(MAZE).advance(3), compare(MAZE, FOUR[:2]):
        assert caption in open_saved(page, thing.draw(caption=caption)).inner_text()


def test_in_a_notebook_the_page_keeps_its_keys_until_the_player_has_the_focus(page):
    run = a_star(MAZE).advance(3)
    page.set_content(run._repr_html_())
    page.wait_for_selector(PLAYER)
    page.keyboard.press("ArrowLeft")
    assert move_of(page.locator(PLAYER)) == 3


def test_the_script_still_runs_when_marimo_joins_its_lines(page):
    page.set_content(a_star(MAZE).advance(3)._mime_()[1].replace("\n", " "))
    inside = page.frame_locator("iframe")
    inside.get_by_label("Step back").click()
    assert move_of(inside.locator(PLAYER)) == 2
