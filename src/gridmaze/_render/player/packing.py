"""The data that the player's script needs: colours, panels with their frames, and the key."""

import json
import zlib
from bisect import bisect_left
from collections.abc import Sequence

from ..boards import key
from ..boards.board import Board
from ..boards.layout import Panel, SizeBudget
from ..colours import css
from ..composition import PictureSpec
from ..output.shapes import Drawing
from ..scene.race import RaceTimeline
from ..scene.scene import Scene
from ..scene.thinning import moves_to_show, thinning_remarks
from ..style import FLOOR, WALL
from ..wording import columns, printable, shortened, table_pieces
from .code_panel import code_panels
from .frame_deltas import as_json, frames_of

# A notebook holds the still twice, and the frames once. As base64, that is under 2 MB in all.
STILL_BYTES, ALL_BYTES = 330_000, 1_400_000
_STILL_SIZE = SizeBudget(bytes=STILL_BYTES - 30_000)
_BITMAP_SIZE = SizeBudget(side=400, longest=640, cells=0, bytes=160_000)
_MOST_CELLS = 300_000  # With more, the browser would be slow to paint each one.
_MOST_EFFORT = 80_000  # This is a few seconds of work, as `Timeline.effort` counts it.
_FEW_FRAMES, _MANY_FRAMES = 100, 2000  # The number of frames of a thinned run is between these.
_PROGRAM_FRAMES = 200_002  # A program may have this many, and ten times the effort.


def notebook_still(
    spec: PictureSpec, last: Sequence[Scene], has_player: bool
) -> tuple[Drawing, bytes]:
    """The last moment, as shapes and as a PNG. It is an overview if the PNG would be too large."""
    shares = 1 if has_player else 2
    budget = _STILL_SIZE._replace(bytes=shares * _STILL_SIZE.bytes)
    drawing = spec.still(last, budget)
    if len(png := spec.sharp_png(drawing, STILL_BYTES)) > shares * STILL_BYTES:
        drawing = spec.still(last, budget._replace(cells=0), "thinned to an overview")
        png = spec.sharp_png(drawing, STILL_BYTES)
    return drawing, png


def packed(spec: PictureSpec, last: Sequence[Scene], most_bytes: int) -> bytes:
    """A frame for every move if time and size allow; else fewer frames; else small bitmaps."""
    if sum(len(timeline.grid.cells) for timeline in spec.timelines) <= _MOST_CELLS:
        boards = spec.boards(last, _STILL_SIZE)
        frames = _affordable_frames(spec, last, boards)
        while all(board.thinned == 1 for board in boards):
            data = _pack(spec, last, boards, frames, as_bitmaps=False)
            if len(data) <= most_bytes:
                return data
            if frames <= _FEW_FRAMES:
                break
            share = 0.8 * most_bytes / len(data) if _is_program(spec) else 0.25
            frames = max(_FEW_FRAMES, min(_most_frames(spec), int(frames * min(share, 0.6))))
    boards, frames = spec.boards(last, _BITMAP_SIZE), _FEW_FRAMES
    while True:
        data = _pack(spec, last, boards, frames, as_bitmaps=True)
        if len(data) <= most_bytes or frames <= 2:
            return data
        frames = max(2, frames // 3)


def _affordable_frames(spec: PictureSpec, last: Sequence[Scene], boards: list[Board]) -> int:
    costs = []
    for timeline, scene, board in zip(spec.timelines, last, boards, strict=True):
        effort = timeline.effort(board.is_legible)
        # Each new bump or far step makes the board go through all those that it already has.
        marks = len(scene.bumps) + len(scene.far_steps)
        effort += min(1, marks / (timeline.length + 1)) * marks / 10
        effort += len(scene.grid.cells) / 2000 if spec.overlay.path else 0
        costs.append((timeline.length, effort))
    most_effort = _MOST_EFFORT * (10 if _is_program(spec) else 1)
    is_affordable = sum(length * effort for length, effort in costs) <= most_effort
    if is_affordable and spec.length < _PROGRAM_FRAMES:
        return spec.length + 1
    frames = int(most_effort / sum(effort for _, effort in costs))
    return max(_FEW_FRAMES, min(_most_frames(spec), frames))


def _is_program(spec: PictureSpec) -> bool:
    return any(timeline.is_program for timeline in spec.timelines)


def _most_frames(spec: PictureSpec) -> int:
    """Of a thinned run. A program that is too long to show whole is shown in large part."""
    return min(spec.length, _PROGRAM_FRAMES // 4) if _is_program(spec) else _MANY_FRAMES


def _pack(
    spec: PictureSpec, last: Sequence[Scene], boards: list[Board], most: int, as_bitmaps: bool
) -> bytes:
    """At `most` so many frames, compressed: JSON, a line end, and the bitmaps if there are any."""
    counts = moves_to_show(spec.timelines, most)
    panels, all_frames = [], []
    for timeline, scene, board in zip(spec.timelines, last, boards, strict=True):
        scenes = spec.overlay.scenes(timeline, counts[: bisect_left(counts, timeline.length) + 1])
        all_frames.append(frames := frames_of(scenes, board, as_bitmaps))
        panels.append(Panel(scene, board, (), frames.symbols))
    is_thinned = len(counts) <= spec.length
    remarks = thinning_remarks(spec.timelines, counts)
    page = spec.page(panels, *remarks)
    for timeline, panel, frames in zip(spec.timelines, panels, all_frames, strict=True):
        title, caption = page.title_and_caption(panel)
        frames.data.update(title=title, caption=caption, length=timeline.moves, race=None)
        own = counts[: len(frames.data["frames"]["event"])]
        frames.data["quiet"] = [int(count in timeline.quiet_moves) for count in own]
        frames.data["stops"] = [bisect_left(own, count) for count in timeline.key_moves]
        reason = shortened(printable(scene.fault.partition(";")[0]), 80) * (len(last) == 1)
        frames.data.update(hasEnding=timeline.has_ending, reason=reason, isXY=timeline.is_xy)
        if isinstance(timeline, RaceTimeline):
            frames.data["race"] = timeline.progress(own)
    data = {
        "inks": list(map(css, spec.style.inks)),
        "INK": {"FLOOR": FLOOR, "WALL": WALL},
        "panels": [frames.data for frames in all_frames],
        "unit": spec.timelines[0].unit,
        "speed": spec.timelines[0].speed,
        "length": max(timeline.moves for timeline in spec.timelines),
        "last": len(counts) - 1,
        "key": [
            [
                each.name,
                as_json(each.placed_sample),
                each.is_note and not as_bitmaps,
                None if as_bitmaps else each.owner,
            ]
            for each in page.key()
        ],
        "hasNotes": not as_bitmaps and any(key.has_notes(panel.symbols) for panel in panels),
        "footer": page.footer(),
        "table": [
            [(piece, columns(piece)) for piece in table_pieces(line)] for line in page.table_lines()
        ],
        "moves": counts if is_thinned else None,
        "keepsSize": spec.style.given.cell_size is not None,
        "code": code_panels(spec.timelines, counts),
    }
    text = json.dumps(data, separators=(",", ":")).encode()
    return zlib.compress(b"".join([text, b"\n", *(frames.bitmaps for frames in all_frames)]))
