from hypothesis import given
from hypothesis import strategies as st

from gridmaze._render.scene.thinning import frame_counts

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
