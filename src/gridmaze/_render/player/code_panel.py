"""The data for code_panel.js: the lines of a recorded program, and the line of each frame."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any

from ..._replay.program import ProgramSource
from ..scene.timeline import RunTimeline, Timeline

_MOST_BYTES = 120_000  # For the text of all the code panels of one player.
_LONGEST_LINE = 240
_NO_ROW = -1
_LEFT_OUT = 0, "…"


def code_panels(timelines: Sequence[Timeline], counts: Sequence[int]) -> list[Any]:
    """A panel or None for each timeline. `counts` is the number of moves made at each frame."""
    panels = []
    for timeline in timelines:
        source = source_of(timeline)
        own_counts = [*counts[: bisect_left(counts, timeline.length)], timeline.length]
        panels.append(source and _panel(source, own_counts, _MOST_BYTES // len(timelines)))
    return panels


def source_of(timeline: Timeline) -> ProgramSource | None:
    return timeline.record.source if isinstance(timeline, RunTimeline) else None


def _panel(source: ProgramSource, counts: Sequence[int], most_bytes: int) -> dict[str, Any]:
    rows = [source.rows[count - 1] if count else _NO_ROW for count in counts]
    lines = [(number, _shortened(text)) for number, text in source.lines]
    shown: list[tuple[int, str]] = []
    new_rows, next_row = {_NO_ROW: _NO_ROW}, 0
    for row in _rows_to_show(lines, {*rows, source.stop_row} - {_NO_ROW}, most_bytes):
        if row > next_row:
            shown.append(_LEFT_OUT)
        new_rows[row], next_row = len(shown), row + 1
        shown.append(lines[row])
    if next_row < len(lines):
        shown.append(_LEFT_OUT)
    return {
        "lines": shown,
        "rows": [new_rows[row] for row in rows],
        "stopRow": new_rows[source.stop_row],
    }


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_LINE else text[: _LONGEST_LINE - 1] + "…"


def _rows_to_show(lines: list[tuple[int, str]], marked: set[int], most_bytes: int) -> list[int]:
    """All rows if they fit. Otherwise the marked rows, and those near them if these fit.

    If the marked rows alone are too large, the player gets fewer frames, and so fewer marks.
    """
    # The line number and the punctuation of JSON take about 10 bytes.
    sizes = [10 + len(text.encode(errors="replace")) for _, text in lines]
    if sum(sizes) <= most_bytes:
        return list(range(len(lines)))
    for reach in 20, 3:
        near = {row + offset for row in marked for offset in range(-reach, reach + 1)}
        rows = sorted(row for row in near if 0 <= row < len(lines))
        if sum(sizes[row] for row in rows) <= most_bytes:
            return rows
    return sorted(marked)
