"""Which moments of a comparison are shown, when there are too many to show them all."""

from collections.abc import Iterable
from itertools import pairwise


def frame_counts(lengths: Iterable[int], frames: int) -> list[int]:
    """The number of moves made at each of at most `frames` frames, from none to all.

    Each stage of the race lasts until the next run ends, and its frames are evenly spread. Early
    stages get more frames a move, so that a very long run does not take nearly all of them.

    >>> frame_counts([100], 5)
    [0, 25, 50, 75, 100]
    >>> frame_counts([12, 9000], 7)
    [0, 4, 8, 12, 3008, 6004, 9000]
    """
    ends = sorted({0, *lengths})
    if ends[-1] < frames:
        return list(range(ends[-1] + 1))
    stages = list(pairwise(ends))
    # A stage's weight is its share of the run that ends with it.
    weights = [(end - start) / end for start, end in stages]
    counts = [0]
    for number, (_, end) in enumerate(stages):
        start, share = counts[-1], weights[number] / sum(weights[number:])
        gaps = min(end - start, round((frames - len(counts)) * share))
        if end < ends[-1]:
            gaps = min(gaps, frames - len(counts) - 1)  # Keep one frame for the very end.
        counts += [start + (end - start) * gap // gaps for gap in range(1, gaps + 1)]
    return counts
