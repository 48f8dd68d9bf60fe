"""The player's HTML: a still picture, and the data with which player.js brings it to life."""

import struct
from functools import cache
from math import ceil
from typing import Any

from .._moves import Action
from .._png import PICTURE_NOTE, encode
from . import closeup, figures, overview
from .layout import KEY_INKS, MARGIN, Page, Room, draw_board, printable, sharp_png, thinning_note
from .replay import Story
from .scene import Scene
from .shapes import Drawing, Group
from .style import FLOOR, WALKER, Style, css, palette, resolved
from .svg import base64, data_uri, escape

# A notebook holds the still twice, the empty maze, and the moves: four parts, each a third larger
# as base64, under 2 MB in all.
_PART = 340_000
_ROOM = Room(budget=_PART - 20_000)
_KINDS = [("forward", False), ("forward", True), *((a.value, False) for a in list(Action)[1:])]
_FRAMES, _FRAME_SIDE = 200, 320
_INKS = {"floor": FLOOR, "walker": WALKER, **KEY_INKS}


@cache
def _asset(name: str) -> str:
    from importlib.resources import files

    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def page(story: Story, style: Style | None) -> str:
    return (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<link rel="icon" href="data:,"><title>{escape(printable(story.name[:60]))}</title></head>'
        f"<body>{pictures(story, style)[0]['text/html']}</body></html>\n"
    )


def pictures(story: Story, given: Style | None = None) -> tuple[dict[str, Any], dict[str, Any]]:
    import json

    style = resolved(given)
    last = Page([story.last_scene()])
    drawing = last.draw(style, _ROOM)
    still = sharp_png(drawing, style, _PART)
    data = json.dumps(_data(story, style) | {"key": last.key().split()}, separators=(",", ":"))
    html = (
        f'<div class="gridmaze-player" data-run="{escape(data)}">'
        f'<img src="{data_uri(still)}" width="{drawing.width}" alt="{escape(drawing.label)}">'
        f"</div><style>{_asset('player.css')}</style><script>{_asset('player.js')}</script>"
    )
    return {"text/html": html, "image/png": base64(still)}, {"image/png": {"width": drawing.width}}


def _data(story: Story, style: Style) -> dict[str, Any]:
    record, grid, inks = story.record, story.record.grid, palette(style)
    board = draw_board(Scene(grid), style, _ROOM)
    width, height = (side + 2 * MARGIN for side in board.drawing[:2])
    empty = Drawing(width, height, [Group((MARGIN, MARGIN), board.drawing.shapes)])
    data = {
        "name": printable(story.name[:60]),
        "outcome": story.outcome,
        "note": thinning_note(board),
        "length": story.length,
        "board": base64(sharp_png(empty, style, _PART)),
        "width": width,
        "height": height,
        "origin": MARGIN + board.origin,
        "pitch": board.pitch,
        "stride": grid.stride,
        "inks": {name: css(inks[ink]) for name, ink in _INKS.items()},
        "pens": {"path": closeup.PATH_WIDTH, "abandoned": closeup.TRAIL_WIDTH},
        "inset": closeup.examined_inset(grid, board.pitch),
        "arrow": {"points": figures.ARROW, "halo": figures.HALO, "smallest": figures.SMALLEST},
    }
    if story.length + 4 * record.totals().examined > _PART:
        return data | _flip_book(story, style)
    moves = list(record.replay(0, story.length))
    looks = [examined for *_, examined, _ in moves if examined is not None]
    codes = bytes(4 * _KINDS.index((a.value, back)) + facing for a, _, facing, _, back in moves)
    return data | {
        "first": (record.origin, record.facing),
        "ends": [grid.index(end) for end in (grid.start, *sorted(grid.goals)[:1000]) if end],
        "codes": base64(codes),
        "looks": base64(struct.pack(f"<{len(looks)}I", *looks)),
    }


def _flip_book(story: Story, style: Style) -> dict[str, Any]:
    """For a run too long to send: small pictures of its marks at evenly spread moments."""
    grid, counts = story.record.grid, story.spread(_FRAMES)
    block = ceil(max(grid.rows, grid.cols) / _FRAME_SIDE)
    frames, inks = [], palette(style)
    for count, scene in zip(counts, story.scenes(counts), strict=True):
        marks = overview.pooled(grid, scene.marks or b"", block)
        rows = [row.translate(overview.MARK_INKS) for row in marks]
        frames.append((count, scene.walker, encode(rows, inks, PICTURE_NOTE, clear=True)))
    while sum(len(png) + 40 for *_, png in frames) > _PART:
        frames = [*frames[:-1:2], frames[-1]]
    return {"block": block, "frames": [[count, pose, base64(png)] for count, pose, png in frames]}
