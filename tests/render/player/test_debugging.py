"""Jumping, skipping and pointing in the player, and a layout in which nothing covers the code."""

import pytest

from gridmaze import a_star, generate, record, watch
from render.browsing import COVERED, move_of, open_saved, played
from render.stills import data_of
from support import ROOT
from watching.reading import Panel, load

SEARCHES = ROOT / "tests" / "watching" / "searches"


def traced(tmp_path, name, *changes):
    text = (SEARCHES / f"{name}.py").read_text()
    for old, new in changes:
        text = text.replace(old, new)
    return load(tmp_path, text, watch=watch)


@pytest.fixture
def replay(tmp_path):
    return traced(tmp_path, "queue_and_parents")["replay"]


def place_of(player, thing, row, col):
    """Where the middle of a cell is on the canvas."""
    panel, canvas = data_of(thing)["panels"][0], player.locator(".gridmaze-maze canvas")
    scale = canvas.bounding_box()["width"] / panel["width"]
    x, y = (scale * (panel["origin"] + (n + 0.5) * panel["pitch"]) for n in (col, row))
    return canvas, {"x": x, "y": y}


def jumps(player, how, element, position, text, count):
    """The moves that so many jumps forwards reach from the start, and as many backwards."""
    player.get_by_role("slider").fill("0")
    box, reached = player.locator("[type=text]"), []
    for number, is_back in enumerate([False] * count + [True] * count):
        if how == "mouse":
            element.click(position=position, modifiers=["Shift"] * is_back)
        elif how == "touch" and is_back:
            player.get_by_label("Go to the one before").tap()
        elif how == "touch":
            element.tap(position=position)
        else:
            box.fill(text) if not number else None
            box.press("Shift+Enter" if is_back else "Enter")
        reached.append(move_of(player))
    return reached


def there_and_back(frames):
    return [*frames, *frames[-2::-1], frames[-1]]


@pytest.mark.parametrize("how", ["mouse", "touch", "keyboard"])
def test_every_jump_agrees_with_the_log(new_page, replay, how):
    player = open_saved(new_page(has_touch=how == "touch"), replay)
    panel, cells = Panel(replay), [replay.cells(n) for n in range(replay.lines + 1)]
    ran = [n for n in range(len(panel)) if panel[n].text == "path.append(cell)"]
    line = panel[ran[0]].line
    element = player.locator(f'[data-line="{line}"]')
    assert jumps(player, how, element, None, f"line {line}", len(ran)) == there_and_back(ran)

    def holds(n):
        return [(2, 0) in each for each in cells[n].values()]

    def tests(n):
        shown = panel[n].variables
        return "maze[nr][nc]" in panel[n].text and (shown["nr"], shown["nc"]) == ("2", "0")

    touched = [n for n in range(1, len(cells)) if holds(n) != holds(n - 1) or tests(n)]
    found = jumps(player, how, *place_of(player, replay, 2, 0), "cell 2 0", len(touched))
    assert found == there_and_back(touched) and len(touched) > 4


def test_a_cell_of_our_own_solver_leads_to_the_move_that_examined_it(page):
    run = a_star(generate(5, 6, seed=2)).finish()
    player, examined = open_saved(page, run), run.moves[6].examined
    assert 7 in jumps(player, "mouse", *place_of(player, run, *examined), "", 4)


def test_go_to_takes_a_number_and_says_what_is_wrong(page, replay):
    player = open_saved(page, replay)
    box = player.locator("[type=text]")
    for text, said in (
        ("step 120", ""),
        ("cell 9 9", "outside"),
        ("line 2", "never ran"),
        ("?", "Type"),
    ):
        box.fill(text)
        box.press("Enter")
        assert move_of(player) == 120 and said in player.locator(".gridmaze-no-match").inner_text()


def test_the_next_change_is_the_next_frame_in_which_a_variable_changes(page, replay):
    player = open_saved(page, replay)
    changes = [n for n in range(1, 120) if replay.cells(n) != replay.cells(n - 1)]
    page.keyboard.press("Home")
    for key, frames in ("ArrowRight", changes), ("ArrowLeft", changes[-2::-1]):
        for frame in frames:
            page.keyboard.press(f"Shift+{key}")
            assert move_of(player) == frame


@pytest.mark.parametrize("source", ["trace", "watch"])
def test_the_right_hand_example_plays_its_36_steps_in_under_a_minute(page, tmp_path, source):
    as_watched = (
        ("STEPS = ", "maze = replay = watch(maze)\nSTEPS = "),
        ("with trace(maze) as replay:", "if True:"),
    )
    thing = traced(tmp_path, "right_hand", *as_watched * (source == "watch"))["replay"]
    moves, panel = played(open_saved(page, thing), 59), Panel(thing)
    shown = [panel[move].text for move in dict.fromkeys(moves)]
    assert moves[-1] == len(panel) - 1 and shown.count("maze[self.x][self.y] = 8") == 36


def test_pointing_at_a_cell_and_at_a_variable_and_switching_one_off(page, replay):
    player = open_saved(page, replay)
    canvas, position = place_of(player, replay, 2, 0)
    canvas.hover(position=position)
    entered = next(n for n in range(replay.lines) if (2, 0) in replay.cells(n)["queue"])
    tip = player.get_by_role("tooltip").inner_text()
    for text in "row 2, column 0", "value: 0", "parent: (1, 0)", f"step {entered}: went into queue":
        assert text in tip

    def picture():
        return canvas.evaluate("canvas => canvas.toDataURL()")

    plain, switch = picture(), player.get_by_role("button", name="path")
    player.get_by_label("Variables").get_by_text("parent").hover()
    lit = picture()
    switch.click()
    player.get_by_label("Speed").hover()
    assert len({plain, lit, picture()}) == 3 and switch.get_attribute("aria-pressed") == "false"
    switch.click()
    player.get_by_label("Speed").hover()
    assert picture() == plain


def test_every_control_has_a_name(page, replay):
    player = open_saved(page, replay)
    player.locator("[type=text]").fill("line 3")
    names = player.locator("button, select, input").evaluate_all(
        "all => all.map((each) => each.ariaLabel ?? each.textContent)"
    )
    assert len(names) > 12 and all(name.replace(" ", "")[:3].isalpha() for name in names)


def test_the_arrows_step_while_the_code_has_the_focus_and_a_fold_opens(page, tmp_path):
    player = open_saved(page, replay := traced(tmp_path, "marks_and_unmarks")["replay"])
    deepest = max(range(replay.lines), key=lambda n, panel=Panel(replay): len(panel[n].calls))  # noqa: B008
    player.get_by_role("slider").fill(str(deepest + 1))
    player.get_by_label("Code").press("ArrowLeft")
    player.get_by_role("button", name="more calls").click()
    calls = player.get_by_label("Calls").get_by_role("listitem")
    assert move_of(player) == deepest and calls.count() == len(Panel(replay)[deepest].calls) + 1


LONG_LINES = """\
def right_hand(walker):
    while not walker.at_goal:
        if not walker.wall_right and (walker.wall_left or not walker.wall_left) and 1 + 1 == 2:
            walker.turn_right()
        while walker.wall_ahead:
            walker.turn_left()  # A comment that makes this line of code much longer than it was.
        walker.forward()
"""


@pytest.mark.parametrize(("width", "height"), [(320, 568), (375, 667), (1000, 700), (1920, 1080)])
def test_nothing_covers_the_code_and_the_marked_line_is_whole(new_page, tmp_path, width, height):
    page = new_page(viewport={"width": width, "height": height})
    for thing in (
        record(generate(4, 4, seed=1), load(tmp_path, LONG_LINES, "long.py")["right_hand"]),
        traced(tmp_path, "a_star_with_a_heap")["replay"],
        load(tmp_path, (SEARCHES.with_name("programs") / "rat.py").read_text(), "rat.py")["maze"],
    ):
        assert open_saved(page, thing).evaluate(COVERED) == []
        assert page.evaluate("document.documentElement.scrollWidth") == width
