"""The player, in headless Chromium."""

import re
from base64 import b64decode
from functools import partial
from io import BytesIO
from itertools import product

import pytest
from PIL import Image, ImageChops, ImageColor

from gridmaze import (
    Explorer,
    Run,
    Style,
    Walker,
    a_star,
    bidirectional,
    carve,
    compare,
    depth_first,
    flood_fill,
    generate,
    greedy,
    wall_follow,
)
from render.stills import data_of

playwright = pytest.importorskip("playwright.sync_api")

MAZE = generate(6, 7, seed=3, braid=0.2)
PITCH, ORIGIN = 44, 4
# Keeps what is written on each canvas since it was last cleared.
SPY = """<script>
const {fillText, setTransform} = CanvasRenderingContext2D.prototype;
Object.assign(CanvasRenderingContext2D.prototype, {
  fillText(...given) { this.canvas.written?.push(given); fillText.apply(this, given); },
  setTransform(...given) { this.canvas.written = []; setTransform.apply(this, given); },
});</script>"""


def show(page, *things):
    page.set_content(SPY + "".join(thing._repr_html_() for thing in things))
    playwright.expect(page.locator(".gridmaze-player[data-move]")).to_have_count(len(things))
    return page.locator(".gridmaze-player").all()


def painted(player, panel=0):
    """The canvas, as a picture of its natural size, and its texts by cell."""
    canvas = player.locator(".gridmaze-panel canvas").nth(panel)
    address, written, scale = canvas.evaluate(
        "c => [c.toDataURL(), c.written ?? [], c.getContext('2d').getTransform().a]"
    )
    picture, texts = Image.open(BytesIO(b64decode(address.split(",")[1]))).convert("RGB"), {}
    for text, x, y in written:
        texts.setdefault((int((y - ORIGIN) // PITCH), int((x - ORIGIN) // PITCH)), []).append(text)
    return picture.reduce(scale), texts


def ink(name):
    return ImageColor.getrgb(getattr(Style(), name))


def at(picture, cell, down=0.5, across=0.5):
    return picture.getpixel(
        tuple(int(ORIGIN + PITCH * n) for n in (cell[1] + across, cell[0] + down))
    )


def check(player, run, count):
    pose = run.moves[count - 1] if count else Walker(run.maze)
    shown = player.evaluate("({dataset: d}) => [+d.move, +d.row, +d.col, d.heading]")
    assert shown == [count, *pose.position, pose.heading.value]


def check_notes(player, then):
    (picture, texts), notes = painted(player), then.notes
    cells = list(product(*map(range, then.maze.shape)))
    totals = {
        cell: f"{notes.cost.get(cell, 0) + notes.estimate.get(cell, 0):g}"
        for cell in {*notes.cost, *notes.estimate}
    }
    assert {cell: written[-1] for cell, written in texts.items()} == totals
    for cell, (*minor, _) in texts.items():
        assert all(text == f"{notes.cost[cell]:g}+{notes.estimate[cell]:g}" for text in minor)
    clear = [cell for cell in cells if cell != then.walker.position]
    assert {c for c in clear if at(picture, c, 0.12, 0.7) == ink("trail")} == notes.frontier & {
        *clear
    }
    assert {c for c in clear if at(picture, c, 0.9, 0.25) == ink("walker")} == {notes.current} & {
        *clear
    }
    for cell in set(clear) - set(then.trail):
        sides = [(-1, 0), (0, 1), (1, 0), (0, -1)]
        spots = {side: at(picture, cell, *(0.5 + 0.44 * n for n in side)) for side in sides}
        pointed = [side for side in sides if 300 < sum(spots[side]) < 400 and spots[side][2] < 140]
        if parent := notes.came_from.get(cell):
            assert (parent[0] - cell[0], parent[1] - cell[1]) in pointed


def check_like_the_still(player, thing):
    """Only the smoothing of edges, and the font, may differ."""
    picture = painted(player)[0]
    still = Image.open(BytesIO(thing.to_png())).convert("RGB")
    still = still.crop((10, 10, 10 + picture.width, 10 + picture.height))
    counts = ImageChops.difference(picture, still).convert("L").histogram()
    assert sum(counts[12:]) < 0.045 * sum(counts)


@pytest.mark.parametrize(
    "start",
    [
        a_star,
        partial(a_star, turn_cost=1),
        bidirectional,
        flood_fill,
        lambda maze: flood_fill(Explorer.inside(maze)),
        lambda maze: greedy(Explorer.inside(maze)),
    ],
)
def test_the_frames_agree_with_the_notes_forwards_and_backwards(page, start):
    run = start(MAZE).finish()
    (player,), length = show(page, run), len(run.moves)
    for count in 0, 1, 2, 3, 9, 8, 7, length // 2, length, length - 1, length // 3, 0:
        player.get_by_role("slider").fill(str(count))
        check(player, run, count)
        check_notes(player, run.after(count))
    player.get_by_role("slider").fill("20")
    check_like_the_still(player, run.after(20))


def test_the_notes_can_be_switched_off_but_labels_stay(page):
    run = a_star(MAZE).advance(9)
    (player,) = show(page, run.draw(labels={(5, 0): "<b>"}))
    assert f"move 9: examine {tuple(run.notes.current)}" in player.inner_text()
    assert "frontier" in player.inner_text()
    player.get_by_label("Notes").uncheck()
    assert "frontier" not in player.inner_text() and "examined" in player.inner_text()
    picture, texts = painted(player)
    assert texts == {(5, 0): ["<b>"]}
    assert all(at(picture, cell) == ink("floor") for cell in run.notes.frontier)


def test_two_players_follow_their_own_controls(page):
    run, other = depth_first(MAZE).finish(), a_star(MAZE).finish()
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
    check(two, other, len(other.moves))

    two.get_by_label("Speed").select_option("2")
    two.get_by_label("Speed").focus()
    page.keyboard.press("ArrowLeft")
    check(two, other, len(other.moves) - 1)
    assert two.get_by_label("Speed").input_value() == "2"
    two.get_by_label("Step forward").click()
    page.keyboard.press("Space")
    playwright.expect(two).to_have_attribute("data-move", re.compile("^([1-9]|[12][0-9])$"))
    two.get_by_label("Play or pause").click()
    paused = int(two.get_attribute("data-move"))
    page.wait_for_timeout(600)
    check(two, other, paused)
    two.get_by_label("Speed").select_option("250")
    two.get_by_label("Play or pause").click()
    playwright.expect(two).to_have_attribute("data-move", str(len(other.moves)))
    playwright.expect(two.get_by_label("Play or pause")).to_have_text("Play")
    check(one, run, 0)


def test_space_plays_straight_after_a_click(page):
    (player,) = show(page, depth_first(MAZE).finish())
    player.get_by_label("Speed").select_option("2")
    player.get_by_role("slider").fill("0")
    page.evaluate("() => { window.setTimeout = () => 0; }")  # A busy page runs its timers late.
    player.get_by_label("Step forward").click()
    page.keyboard.press("Space")
    assert player.get_by_label("Play or pause").inner_text() == "Pause"


def test_it_paints_the_path_and_the_abandoned(page):
    runs = wall_follow(MAZE).finish(), depth_first(MAZE).finish()
    for player, run in zip(show(page, *runs), runs, strict=True):
        inks = dict.fromkeys(run.trail, "trail") | dict.fromkeys(run.path, "path")
        picture = painted(player)[0]
        for cell, name in (inks | {run.path[-1]: "walker"}).items():
            assert at(picture, cell) == ink(name)


@pytest.mark.parametrize("algorithm", ["prim", "kruskal", "eller", "backtracker", "division"])
def test_a_carving_plays_as_its_stills_show_it(page, algorithm):
    make = partial(carve, 5, 6, algorithm=algorithm, seed=2)
    (player,) = show(page, make().finish())
    for count in 12, 3:
        player.get_by_role("slider").fill(str(count))
        check_like_the_still(player, make().advance(count))
    assert "current" in player.inner_text() and re.search(
        "change 3: (carve|put up)", player.inner_text()
    )


def test_a_comparison_plays_on_one_slider_and_wraps(page):
    table = compare(MAZE, ["a_star", "wall_follow", "tremaux"])
    page.set_viewport_size({"width": 340, "height": 700})
    (player,) = show(page, table)
    for count in 5, max(len(run.moves) for run in table.values()) - 1:
        player.get_by_role("slider").fill(str(count))
        for run, status in zip(table.values(), player.locator("output").all(), strict=True):
            assert status.inner_text().startswith(f"move {min(count, len(run.moves))}:")
    first, _, last = (each.bounding_box() for each in player.locator(".gridmaze-panel").all())
    assert last["y"] > first["y"] and page.evaluate("document.body.scrollWidth") <= 340


@pytest.mark.parametrize("tiled", [False, True])
def test_an_overview_is_painted_as_the_still(page, tiled):
    maze = generate(60, 60, seed=1).to_tiles() if tiled else generate(120, 120, seed=1)
    run = a_star(maze).advance(3000)
    (player,) = show(page, run)
    player.get_by_role("slider").fill("2001")
    check(player, run, 2001)
    picture, still = (
        painted(player)[0],
        Image.open(BytesIO(run.after(2001).to_png())).convert("RGB"),
    )
    still = still.crop((10, 10, 10 + picture.width, 10 + picture.height))
    assert sum(ImageChops.difference(picture, still).convert("L").histogram()[1:]) < 400


@pytest.mark.parametrize("side", [300, 560])
def test_figures_in_the_corners_are_whole(page, side):
    walker = Walker(
        generate(side, side, algorithm="sidewinder", seed=1), (0, side - 1), history=True
    )
    walker.turn_left()
    (player,) = show(page, walker)
    picture = painted(player)[0]
    figures = {ink("start"), ink("goal"), ink("walker")}
    assert figures <= {colour for _, colour in picture.getcolors(99_999)}
    picture.paste("white", (1, 1, picture.width - 1, picture.height - 1))
    assert not figures & {colour for _, colour in picture.getcolors(99_999)}


def test_a_tall_maze_and_its_controls_fit_the_window(page):
    page.set_content(wall_follow(generate(200, 8, seed=1)).finish().to_html())
    box = page.locator(".gridmaze-player[data-move]").bounding_box()
    assert box["y"] + box["height"] <= page.viewport_size["height"]


@pytest.mark.parametrize(("side", "moves", "frames"), [(8, 100_000, 2000), (560, 5000, 100)])
def test_a_long_run_or_a_huge_maze_is_thinned_and_says_so(page, side, moves, frames):
    def pace(walker):
        while True:
            yield walker.turn_left() if walker.wall_ahead else walker.forward()

    pace.__name__ = '</script><b>&"'
    run = Run(generate(side, side, seed=1), pace).advance(moves)
    page.set_content(run.to_html())
    player = page.locator(".gridmaze-player[data-move]")
    assert (
        f'</script><b>&": {moves:,} moves, running\nthinned to {frames:,} frames'
        in player.inner_text()
    )
    player.get_by_role("slider").fill("57")
    counts = data_of(run)["moves"]
    assert len(counts) == frames and counts[:10] == list(range(10))
    check(player, run, counts[57])
    assert {ink("wall"), ink("floor")} <= {
        colour for _, colour in painted(player)[0].getcolors(9999)
    }


def test_without_scripts_a_still_remains(browser):
    page = browser.new_page(java_script_enabled=False)
    page.set_content(wall_follow(generate(3, 3, seed=1)).finish().to_html())
    assert page.locator("img").bounding_box()["height"] > 100
    assert page.locator("button").count() == 0
