"""The data that the player's script needs: constants, panels, frames and the key."""

import zlib
from bisect import bisect_left
from collections.abc import Callable, Sequence
from typing import Any

from .._record import playback
from . import closeup, figures, frame_deltas, key, lettering, overview, style
from .colours import css
from .layout import Page, SizeBudget, draw_board
from .lettering import printable
from .picture_spec import PictureSpec
from .shapes import Board
from .timeline import spread

ExtraData = Callable[[Sequence[int]], dict[str, Any]]
"""Given the number of moves made at each frame, returns more entries for the script's data."""

# A notebook holds the still twice, and the frames: as base64, under 2 MB in all.
STILL_BYTES, _FRAMES = 330_000, 680_000
STILL_SIZE = SizeBudget(budget=STILL_BYTES - 30_000)
_FLIP_ROOM = SizeBudget(side=400, longest=640, cells=0, budget=160_000)
_MOST_CELLS = 300_000  # With more, the browser would be slow to paint each one.
_EFFORT = 80_000  # A few seconds' work, as timelines count it.
_MOST_FLIPS = 100


def packed(show: PictureSpec, last: Page, extra: ExtraData) -> bytes:
    """Every move if time and room allow; else evenly spread ones; else overviews of those."""
    count = len(show.timelines)
    if sum(len(timeline.grid.cells) for timeline in show.timelines) <= _MOST_CELLS:
        boards = [draw_board(scene, show.look, STILL_SIZE.shared(count)) for scene in last.scenes]
        efforts = [
            timeline.effort(b.is_legible)
            for timeline, b in zip(show.timelines, boards, strict=True)
        ]
        whole = sum(
            timeline.length * e for timeline, e in zip(show.timelines, efforts, strict=True)
        )
        frames = (
            show.length + 1
            if whole <= _EFFORT
            else max(100, min(2000, int(_EFFORT / sum(efforts))))
        )
        while all(board.thinned == 1 for board in boards):
            if len(data := _pack(show, last, boards, frames, extra, by_dots=False)) <= _FRAMES:
                return data
            if frames <= 100:
                break
            frames = max(100, min(2000, frames // 4))
    boards = [draw_board(scene, show.look, _FLIP_ROOM.shared(count)) for scene in last.scenes]
    frames = _MOST_FLIPS
    while (
        len(data := _pack(show, last, boards, frames, extra, by_dots=True)) > _FRAMES and frames > 2
    ):
        frames = max(2, frames // 3)
    return data


def _pack(
    show: PictureSpec, last: Page, boards: list[Board], frames: int, extra: ExtraData, by_dots: bool
) -> bytes:
    """JSON, a line end, and then the dots of any overviews; deflated."""
    import json

    counts, panels, dots = spread(show.length, frames), [], []
    if len(counts) <= show.length:
        last = show.page(last.scenes, f"thinned to {len(counts):,} frames")
    for timeline, scene, board in zip(show.timelines, last.scenes, boards, strict=True):
        own = counts[: bisect_left(counts, timeline.length) + 1]
        scenes = show.overlay.scenes(timeline, own)
        data, more = (
            frame_deltas.by_dots(scenes, board, show.look)
            if by_dots
            else (frame_deltas.by_cells(scenes, board, show.look), b"")
        )
        title, caption = map(printable, last.wording(scene, board))
        words = {"title": title, "caption": caption, "length": timeline.length}
        panels.append(frame_deltas.setting(scene, board, show.look) | data | words)
        dots.append(more)
    samples, symbols = key.samples(), show.key([board.is_legible for board in boards])
    whole = (
        _constants(show)
        | extra(counts)
        | {
            "panels": panels,
            "unit": show.timelines[0].unit,
            "length": show.length,
            "last": len(counts) - 1,
            "key": [
                [name, frame_deltas.plain(samples[symbol])]
                for symbol, name in symbols.items()
                if last.caption != ""
            ],
            "hasNotes": not by_dots
            and not symbols.keys().isdisjoint(["frontier", "parent", "number", "sets"]),
            "footer": printable(last.footer()),
            "table": "\n".join(map(printable, show.table.split("\n"))) * (last.caption != ""),
        }
    )
    return zlib.compress(
        b"".join([json.dumps(whole, separators=(",", ":")).encode(), b"\n", *dots])
    )


def _constants(show: PictureSpec) -> dict[str, Any]:
    def numbers(module: object) -> dict[str, Any]:
        return {
            name: value
            for name, value in vars(module).items()
            if name.isupper() and isinstance(value, int | float | tuple)
        }

    return {
        "inks": list(map(css, show.look.inks)),
        "textInks": list(show.look.text_inks),
        "markInks": list(overview.MARK_INKS),
        "INK": numbers(style),
        "MARK": numbers(playback),
        "SIZE": numbers(figures) | numbers(lettering) | numbers(closeup),
    }
