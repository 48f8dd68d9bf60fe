"""A class can read a search from its picture."""

from decimal import Decimal
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridmaze import Action, Maze, Style, a_star, compare, flood_fill, generate
from render.stills import at, colours_in, drawn, ink, key_of, texts, texts_by_cell
from support import sketch

FRONTIER, FAINT = (244, 215, 148), (182, 187, 194)


@given(st.integers(0, 2**32), st.sampled_from([32, 44, 60]))
def test_the_next_cell_follows_from_the_frame_and_the_rule(seed, size):
    random = Random(seed)
    choices = random.choice([[1.1, 1.3], [0.1, 0.2, 0.3, 0.7], [1, 1.5, 2.2], [1, 1.05, 1.25]])
    costs = [random.choices(choices, k=6) for _ in range(4)]
    start, goal = random.sample([(row, col) for row in range(4) for col in range(6)], 2)
    run = a_star(Maze([[0] * 6] * 4, start=start, goal=goal, costs=costs)).finish()
    looks = [move.examined for move in run.moves if move.action is Action.EXAMINE]
    for count in random.sample(range(1, len(looks)), min(4, len(looks) - 1)):
        then = run.after(count)
        picture, written, ranks = drawn(then, size), texts_by_cell(then, size), {}
        for cell, (total, *parts) in written.items():
            if FRONTIER in colours_in(picture, *cell, size):
                cost, estimate = map(Decimal, "".join(parts).split("+"))
                assert cost + estimate == Decimal(total)
                ranks[cell] = Decimal(total), estimate
        assert ranks.keys() == then.notes.frontier
        assert ranks[looks[count]] == min(ranks.values())


def test_a_goal_shows_that_it_is_on_the_frontier():
    run = a_star(sketch("S..G./...../.....", costs=[[1, 1, 1, 5, 1], [1] * 5, [1] * 5])).finish()
    before, then = (colours_in(drawn(run.after(count), 44), 0, 3, 44) for count in (1, 6))
    assert {ink("goal"), FRONTIER} <= then and FRONTIER not in before
    assert at(drawn(run.after(6), 44), 0, 3, 0.81, 0.5, 44) == ink("goal")  # Its outline is thick.
    assert texts_by_cell(run.after(6))[0, 3] == ["7", "7+0"]


def test_what_does_not_fit_is_said():
    def said(size, **options):
        run = a_star(Maze([[0] * 20] * 3), **options).advance(2)
        return [
            name
            for name in key_of(run.draw(style=Style(cell_size=size)))
            if "(" in name or "not fit" in name
        ]

    assert said(None) == []
    assert said(20) == ["a total alone, where its two parts do not fit"]
    assert said(44, heuristic=lambda cell, goal: 1 / 3) == ["(some numbers are rounded)"]
    assert said(20, heuristic=lambda cell, goal: 1e7) == ["(no room for some numbers)"]


@pytest.mark.parametrize("size", [18, 24, 30, 44])
def test_a_number_never_hides_the_walker(size):
    then = flood_fill(generate(10, 12, seed=3, braid=0.3)).advance(50)
    picture, cell = drawn(then, size), then.walker.position
    assert at(picture, *cell, size=size) == ink("walker") and "walker" in key_of(then.draw())


def test_each_panel_says_what_its_numbers_are():
    table = compare(generate(5, 5, seed=3), ["flood_fill", "wall_follow", "dijkstra", "greedy"])
    said = [text for text in texts(table.to_svg()) if text.startswith("numbers")]
    assert said == ["numbers: flood", "numbers: cost", "numbers: estimate"]


def test_walls_that_flood_fill_has_not_sensed_are_faint():
    thin = sketch("S../.../..G").with_wall((0, 0), "east").with_wall((2, 1), "east")
    first, last = (drawn(flood_fill(thin).advance(count)) for count in (1, 6))
    assert (at(first, 0, 0, 0.2, 1), at(first, 2, 1, 0.2, 1)) == (ink("wall"), FAINT)
    assert at(last, 0, 0, 0.2, 1) == ink("wall")
    tiles = drawn(flood_fill(sketch("S#./.../.#G")).advance())
    assert at(tiles, 2, 1, 0.2, 0.2) == at(tiles, 0, 1, 0.2, 0.2) == FAINT
    assert (at(tiles, 0, 0, 0.2, 1), at(tiles, 2, 0, 0.2, 1)) == (ink("wall"), FAINT)
    assert at(drawn(a_star(thin).advance()), 2, 1, 0.2, 1) == ink("wall")
