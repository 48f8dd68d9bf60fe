"""Which moments of a picture are shown, when there are too many to show them all."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from .timeline import Timeline

_SHORTEST_RACE = 50


def moves_to_show(timelines: Sequence[Timeline], frames: int) -> list[int]:
    """The number of moves made at each of at most `frames` frames, from none to all.

    Of an endless loop, only the way in and the first laps are shown, since the others show nothing
    new. If there are still too many moves, the first ones are shown one by one.
    """
    lengths = {timeline.length for timeline in timelines}
    ends = {_end_of_first_laps(timeline) for timeline in timelines}
    # In a race, the rest of a program that had to be stopped gets no more frames than the race.
    race = max([each.length for each in timelines if not each.has_ending], default=max(ends))
    if len(timelines) > 1 and max(ends) > 4 * (race := max(race, _SHORTEST_RACE)) < frames:
        rest = frame_counts([max(0, length - race) for length in lengths], race + len(lengths))
        return sorted({*range(race), *(race + count for count in rest)})
    if max(ends) + len(lengths - ends) < frames:
        return sorted({*range(max(ends) + 1), *lengths})
    kept: set[int] = set()
    for timeline in timelines:
        room = (frames - 2) // 3 // len(timelines)
        way_in, lap = timeline.loop or (0, 0)
        kept.update([*timeline.key_moves, *range(way_in, way_in + lap + bool(lap))][:room])
    opening = frames // (2 if any(timeline.source for timeline in timelines) else 10)
    opening = min(opening, frames - len(kept) - 2)
    later = frame_counts([max(0, n - opening) for n in lengths], frames - opening - len(kept))
    return sorted({*range(opening), *kept, *(opening + count for count in later), max(lengths)})


def _end_of_first_laps(timeline: Timeline) -> int:
    """After two laps or a little more, the loop is where it is at the end of the timeline."""
    if timeline.loop is None:
        return timeline.length
    way_in, lap = timeline.loop
    return min(timeline.length, way_in + 2 * lap + (timeline.moves - way_in) % lap)


def thinning_remarks(timelines: Sequence[Timeline], counts: Sequence[int]) -> list[str]:
    if len(counts) > counts[-1]:
        return []
    if len(counts) > 2 and counts[-2] == len(counts) - 2 and any(each.loop for each in timelines):
        unit, last = timelines[0].unit, max(timeline.moves for timeline in timelines)
        return [f"thinned: the laps between {unit}s {counts[-2]:,} and {last:,} are left out"]
    return [f"thinned to {len(counts):,} frames"]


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
