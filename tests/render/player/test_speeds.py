"""How fast the player plays, and what its list of speeds says."""

from functools import partial

import pytest

from gridmaze import Maze, carve, compare, record
from render.browsing import open_saved, played
from render.stills import data_of

CORRIDOR = Maze(["S.G"])


def spin(walker):
    while True:
        walker.turn_left()


@pytest.mark.parametrize("moves", [300, 3000, 30_000])
def test_a_program_plays_slowly_enough_to_read(page, moves):
    run = record(CORRIDOR, spin, max_moves=moves)
    race = compare(CORRIDOR, [partial(record, program=spin), "a_star"], max_moves=moves)
    for thing in run, race:
        assert played(open_saved(page, thing), 10)[-1] in (19, 20)


def test_wilsons_walk_plays_slowly_enough_to_follow(page):
    player = open_saved(page, carve(8, 10, algorithm="wilson", seed=1).finish())
    assert played(player, 10)[-1] in (49, 50)


def test_the_speed_of_a_thinned_run_counts_frames_however_they_are_spaced(page, monkeypatch):
    counts = [*range(9), 5000]
    monkeypatch.setattr("gridmaze._render.player.packing.moves_to_show", lambda *_: counts)
    run = record(CORRIDOR, spin, max_moves=5000)
    assert data_of(run)["moves"] == counts
    player = open_saved(page, run)
    assert player.locator("option:checked").inner_text() == "2 frames/s"
    assert played(player, 5)[2::5] == counts
