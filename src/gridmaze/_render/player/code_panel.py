"""The data for code_panel.js: a program's lines, and each frame's line, calls and variables."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any

from ..._replay.program import EXPLAINED_MOVES, NO_CALL, NO_ROW, Moment, ProgramSource, SourceLine
from ..scene.timeline import Timeline

_MOST_BYTES = 120_000  # For the text of all the code panels of one player.
_LONGEST_LINE, _LONGEST_CALL, _LONGEST_VARIABLE = 240, 60, 60
_INNERMOST_CALLS, _MOST_VARIABLES = 4, 12
_LEFT_OUT = SourceLine(0, "…", "")


def code_panels(timelines: Sequence[Timeline], counts: Sequence[int]) -> list[Any]:
    """A panel or None for each timeline. `counts` is the number of moves made at each frame."""
    panels = []
    for timeline in timelines:
        own_counts = [*counts[: bisect_left(counts, timeline.length)], timeline.length]
        source, most_bytes = timeline.source, _MOST_BYTES // len(timelines)
        panels.append(source and _panel(timeline, source, own_counts, most_bytes))
    return panels


def _panel(
    timeline: Timeline, source: ProgramSource, counts: Sequence[int], most_bytes: int
) -> dict[str, Any]:
    rows = list(map(source.row_at, counts))
    lines = [line._replace(text=_shortened(line.text, _LONGEST_LINE)) for line in source.lines]
    shown: list[SourceLine] = []
    new_rows, next_row = {NO_ROW: NO_ROW}, 0
    for row in _rows_to_show(lines, {*rows, source.stop_row} - {NO_ROW}, most_bytes):
        if row > next_row:
            shown.append(_LEFT_OUT)
        new_rows[row], next_row = len(shown), row + 1
        shown.append(lines[row])
    if next_row < len(lines):
        shown.append(_LEFT_OUT)

    def explanation(moment: Moment) -> dict[str, Any]:
        answers = [
            [new_rows[row], sensor, str(answer)]
            for (place, sensor), answer in moment.answers.items()
            if (row := source.row_of.get(place)) in new_rows
        ]
        calls, variables = _calls(source, moment.call), _variables(moment)
        return {"answers": answers, "calls": calls, "variables": variables}

    moments = [source.moments.get(count - 1) for count in counts if count <= EXPLAINED_MOVES]
    return {
        "lines": shown,
        "rows": [new_rows[row] for row in rows],
        "stopRow": new_rows[source.stop_row],
        "values": list(map(timeline.value_moved, counts)),
        "explanations": [moment and explanation(moment) for moment in moments],
        "ending": source.ending and explanation(source.ending),
        "explainedMoves": EXPLAINED_MOVES,
    }


def _calls(source: ProgramSource, innermost: int) -> list[str]:
    """The calls in progress, innermost last. A deep stack is folded in the middle."""
    texts: list[str] = []
    number = innermost
    while number != NO_CALL:
        call = source.calls[number]
        if len(texts) == _INNERMOST_CALLS and call.depth > 2:
            texts.append(f"… {call.depth - 1:,} more calls")
            number = call.outermost
        else:
            texts.append(_shortened(call.text, _LONGEST_CALL))
            number = call.caller
    return texts[::-1]


def _variables(moment: Moment) -> list[str]:
    texts = [
        _shortened(f"{name} = {text}", _LONGEST_VARIABLE) for name, text in moment.variables.items()
    ]
    if (extra := len(texts) - _MOST_VARIABLES) > 0:
        texts[_MOST_VARIABLES - 1 :] = [f"… {extra + 1} more"]
    return texts


def _shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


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
