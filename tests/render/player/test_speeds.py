"""How fast the player plays, and what its list of speeds says."""

from functools import partial
from itertools import count

import pytest

from gridmaze import Maze, carve, compare, record
from render.browsing import open_saved, played
from render.stills import data_of

CORRIDOR = Maze(["S.G"])


def dither(walker):
    for number in count():
        walker.turn_left() if number.bit_count() % 2 else walker.turn_right()


@pytest.mark.parametrize("moves", [300, 30_000])
def test_a_program_plays_slowly_enough_to_read(page, moves):
    run = record(CORRIDOR, dither, max_moves=moves)
    assert played(open_saved(page, run), 10)[-1] in (19, 20)


def test_a_race_with_a_stuck_program_is_soon_over(page):
    race = compare(CORRIDOR, [partial(record, program=dither), "a_star"], max_moves=10_000)
    moves = played(open_saved(page, race), 30)
    assert moves[:25].count(1) > 3 and moves[-1] == 10_000


def test_wilsons_walk_plays_slowly_enough_to_follow(page):
    player = open_saved(page, carve(8, 10, algorithm="wilson", seed=1).finish())
    assert played(player, 10)[-1] in range(49, 56)


def test_the_speed_of_a_thinned_run_counts_frames_however_they_are_spaced(page, monkeypatch):
    counts = [*range(9), 5001]
    monkeypatch.setattr("gridmaze._render.player.packing.moves_to_show", lambda *_: counts)
    run = record(CORRIDOR, lambda walker: [walker.turn_left() for _ in range(5001)])
    assert data_of(run)["moves"] == counts
    player = open_saved(page, run)
    assert player.locator("option:checked").inner_text() == "2 frames/s"
    assert played(player, 5)[2::5] == counts
