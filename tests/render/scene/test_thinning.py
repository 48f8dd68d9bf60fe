from types import SimpleNamespace

from hypothesis import given
from hypothesis import strategies as st

from gridmaze._render.scene.thinning import frame_counts, moves_to_show
from gridmaze._replay.loops import Loop

LENGTHS = st.integers(0, 50) | st.integers(0, 200_000)


@given(st.lists(LENGTHS, min_size=1, max_size=20), st.integers(2, 2000))
def test_the_frames_rise_from_no_moves_to_all(lengths, frames):
    counts = frame_counts(lengths, frames)
    assert counts == sorted(set(counts)) and (counts[0], counts[-1]) == (0, max(lengths))
    assert len(counts) <= frames
    assert len(counts) == max(lengths) + 1 or max(lengths) >= frames


@given(st.integers(1, 200_000), st.integers(2, 2000))
def test_the_frames_of_one_run_are_evenly_spread(length, frames):
    gaps = min(frames - 1, length)
    assert frame_counts([length], frames) == [length * n // gaps for n in range(gaps + 1)]


@given(st.lists(LENGTHS, min_size=1, max_size=12))
def test_every_run_gets_its_share_of_the_frames(lengths):
    counts = frame_counts(lengths, 2000)
    for length in lengths:
        assert sum(count <= length for count in counts) >= min(length, 2000 // 13)


def timeline(length, **facts):
    return SimpleNamespace(
        **{"length": length, "moves": length, "loop": None, "source": None, "key_moves": ()}
        | {"has_ending": False}
        | facts
    )


@given(st.lists(st.integers(0, 10**6), min_size=1, max_size=4), st.integers(2, 3000), st.booleans())
def test_a_thinned_run_begins_move_by_move(lengths, frames, has_code):
    counts = moves_to_show([timeline(length, source=has_code) for length in lengths], frames)
    opening = min(frames // 10, max(lengths))
    assert counts == sorted(set(counts)) and len(counts) <= frames and counts[-1] == max(lengths)
    assert counts[: opening + 1] == list(range(opening + 1))


def test_a_late_loop_and_key_moves_are_shown_move_by_move():
    counts = moves_to_show([timeline(10**6, loop=Loop(50_001, 30), key_moves=[777_777])], 500)
    assert {*range(50_001, 50_032), 777_777} <= set(counts) and len(counts) <= 500


def test_a_stuck_program_does_not_take_over_the_slider_of_a_race():
    counts = moves_to_show([timeline(80), timeline(100_001, has_ending=True)], 200_000)
    assert counts[:81] == list(range(81)) and len(counts) < 170 and counts[-1] == 100_001
