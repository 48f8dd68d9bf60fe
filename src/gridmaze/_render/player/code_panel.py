"""The data for code_panel.js: a program's lines, and each frame's line, calls and variables."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

from ..._replay.program import NO_CALL, NO_ROW, Program, SourceLine, VariableHistory
from ..scene.timeline import Timeline

_MOST_BYTES = 120_000  # For the text of all the code panels of one player.
_LONGEST_LINE, _LONGEST_CALL = 240, 80
_LEFT_OUT = SourceLine(0, "…", "")


def code_panels(timelines: Sequence[Timeline], counts: Sequence[int]) -> list[Any]:
    """A panel or None for each timeline. `counts` is the number of moves made at each frame."""
    panels = []
    for timeline in timelines:
        own_counts = [*counts[: bisect_left(counts, timeline.length)], timeline.length]
        source, most_bytes = timeline.source, _MOST_BYTES // len(timelines)
        panels.append(source and _panel(timeline, source, own_counts, most_bytes))
    return panels


class _Numbering(dict[Any, int]):
    """It numbers things from 0, as they are first asked for. So only those in use are sent."""

    def __missing__(self, thing: Any) -> int:
        self[thing] = len(self)
        return self[thing]


def _panel(
    timeline: Timeline, source: Program, counts: Sequence[int], most_bytes: int
) -> dict[str, Any]:
    places = [source.frame_places[count] for count in counts]
    calls, new_calls = _calls_in_use(source, {source.frame_callers[count] for count in counts})
    marked = {source.places[place].row for place in {*places, *(call[1] for call in calls)}}
    lines, new_rows = _lines_to_show(source.lines, marked - {NO_ROW}, most_bytes)
    texts = _Numbering({0: 0})
    variables = [_variable(history, counts, texts) for history in source.variables]
    answers = _Numbering()
    frame_of = {count: frame for frame, count in enumerate(counts)}
    frame_of.setdefault(timeline.moves + 1, len(counts) - 1)  # These came after the last move.
    said = [*source.answers, *((n, source.row_at(n), text) for n, text in timeline.answers.items())]
    kept = sorted(
        (frame_of[count], number, answers[new_rows[row], text])
        for number, (count, row, text) in enumerate(said)
        if count in frame_of and row != NO_ROW and row in new_rows
    )
    return {
        "lines": lines,
        "places": [
            (new_rows.get(row, NO_ROW), *rest, new_rows.get(returned_from, NO_ROW))
            for row, *rest, returned_from in source.places
        ],
        "placeOf": places,
        "callerOf": _steps(new_calls[source.frame_callers[count]] for count in counts),
        "calls": calls,
        "variables": variables,
        "texts": [source.texts[number] for number in texts],
        "answers": list(answers),
        "answerFrames": _steps(frame for frame, _, _ in kept),
        "answerOf": [answer for _, _, answer in kept],
        "hasEnding": source.has_ending,
    }


def _steps(numbers: Iterable[int]) -> list[int]:
    """Each number as its distance from the one before, which compresses better."""
    return [now - then for then, now in pairwise([0, *numbers])]


def _calls_in_use(source: Program, innermost: set[int]) -> tuple[list[Any], dict[int, int]]:
    """Each with its text, its place and how far before it its caller is; and their new numbers."""
    used = set()
    for number in innermost:
        while number != NO_CALL and number not in used:
            used.add(number)
            number = source.calls[number].caller
    new = {NO_CALL: NO_CALL} | {number: place for place, number in enumerate(sorted(used))}
    calls = [(new[number], *source.calls[number]) for number in sorted(used)]
    return [
        [_shortened(text, _LONGEST_CALL), place, own - new[caller]]
        for own, text, place, caller in calls
    ], new


def _variable(history: VariableHistory, counts: Sequence[int], texts: _Numbering) -> list[Any]:
    """Its name, the frames in which it changes, and its values."""
    frames = history.frames
    if len(counts) <= counts[-1]:  # The run is thinned.
        frames = [bisect_left(counts, count) for count in frames]
    latest = dict(zip(frames, history.values, strict=True))
    kept = [frame for frame in latest if frame < len(counts)]
    return [history.name, _steps(kept), [texts[latest[frame]] for frame in kept]]


def _shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def _lines_to_show(
    all_lines: list[SourceLine], marked: set[int], most_bytes: int
) -> tuple[list[SourceLine], dict[int, int]]:
    """The lines that fit, and the new row of each."""
    lines = [line._replace(text=_shortened(line.text, _LONGEST_LINE)) for line in all_lines]
    shown: list[SourceLine] = []
    new_rows, next_row = {NO_ROW: NO_ROW}, 0
    for row in _rows_to_show(lines, marked, most_bytes):
        if row > next_row:
            shown.append(_LEFT_OUT)
        new_rows[row], next_row = len(shown), row + 1
        shown.append(lines[row])
    return shown + [_LEFT_OUT] * (next_row < len(lines)), new_rows


def _rows_to_show(lines: list[SourceLine], marked: set[int], most_bytes: int) -> list[int]:
    """All rows if they fit. Otherwise the marked rows, and those near them if these fit.

    If the marked rows alone are too large, the player gets fewer frames, and so fewer marks.
    """
    # The line number and the punctuation of JSON take about 10 bytes.
    sizes = [10 + len(line.text.encode(errors="replace")) for line in lines]
    if sum(sizes) <= most_bytes:
        return list(range(len(lines)))
    for reach in 20, 3:
        near = {row + offset for row in marked for offset in range(-reach, reach + 1)}
        rows = sorted(row for row in near if 0 <= row < len(lines))
        if sum(sizes[row] for row in rows) <= most_bytes:
            return rows
    return sorted(marked)
