"""A show as HTML: a still picture, and the data with which player.js brings it to life."""

import zlib
from bisect import bisect_left
from functools import cache
from typing import Any

from .._record import playback
from . import closeup, figures, key, lettering, overview, reel, style
from .colours import css
from .film import spread
from .layout import Page, Room, draw_board
from .lettering import printable
from .shapes import Board, Drawing
from .show import Show
from .svg import base64, document, escape

# A notebook holds the still twice, and the frames: as base64, under 2 MB in all.
_STILL, _FRAMES = 330_000, 680_000
_ROOM = Room(budget=_STILL - 30_000)
_FLIP_ROOM = Room(side=400, longest=640, cells=0, budget=160_000)
_MOST_CELLS = 300_000  # With more, the browser would be slow to paint each one.
_EFFORT = 80_000  # A few seconds' work, as films count it.
_MOST_FLIPS = 100


@cache
def _asset(name: str) -> str:
    from importlib.resources import files

    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def page(show: Show) -> str:
    html, _, drawing = forms(show)
    return (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<link rel="icon" href="data:,"><title>{escape(drawing.label[:100])}</title></head>'
        f'<body style="--gridmaze-around: 160px">{html}</body></html>\n'
    )


def forms(show: Show) -> tuple[str, bytes, Drawing]:
    """The HTML, and the still as a PNG and as shapes. With no moves, there is no player."""
    last = show.last_page()
    drawing = last.draw(show.look, _ROOM if show.length else Room(budget=2 * _ROOM.budget))
    png, vector = show.sharp_png(drawing, _STILL), document(drawing, show.look.inks).encode()
    kind, still = ("svg+xml", vector) if len(vector) < _STILL else ("png", png)
    image = (
        f'<img src="data:image/{kind};base64,{base64(still)}" width="{drawing.width}" '
        f'style="max-width: 100%; height: auto" alt="{escape(drawing.label)}">'
    )
    if not show.length:
        return image, png, drawing
    html = (
        f'<div class="gridmaze-player" data-run="{base64(_packed(show, last))}">{image}</div>'
        f"<style>{_asset('player.css')}</style>"
        f"<script>(() => {{\n{_asset('painter.js')}{_asset('player.js')}}})();</script>"
    )
    return html, png, drawing


def _packed(show: Show, last: Page) -> bytes:
    """Every move if time and room allow; else evenly spread ones; else overviews of those."""
    count = len(show.films)
    if sum(len(film.grid.cells) for film in show.films) <= _MOST_CELLS:
        boards = [draw_board(scene, show.look, _ROOM.shared(count)) for scene in last.scenes]
        efforts = [film.effort(b.is_legible) for film, b in zip(show.films, boards, strict=True)]
        whole = sum(film.length * e for film, e in zip(show.films, efforts, strict=True))
        frames = (
            show.length + 1
            if whole <= _EFFORT
            else max(100, min(2000, int(_EFFORT / sum(efforts))))
        )
        while all(board.thinned == 1 for board in boards):
            if len(data := _pack(show, last, boards, frames, by_dots=False)) <= _FRAMES:
                return data
            if frames <= 100:
                break
            frames = max(100, min(2000, frames // 4))
    boards = [draw_board(scene, show.look, _FLIP_ROOM.shared(count)) for scene in last.scenes]
    frames = _MOST_FLIPS
    while len(data := _pack(show, last, boards, frames, by_dots=True)) > _FRAMES and frames > 2:
        frames = max(2, frames // 3)
    return data


def _pack(show: Show, last: Page, boards: list[Board], frames: int, by_dots: bool) -> bytes:
    """JSON, a line end, and then the dots of any overviews; deflated."""
    import json

    counts, panels, dots = spread(show.length, frames), [], []
    if len(counts) <= show.length:
        last = show.page(last.scenes, f"thinned to {len(counts):,} frames")
    for film, scene, board in zip(show.films, last.scenes, boards, strict=True):
        own = counts[: bisect_left(counts, film.length) + 1]
        scenes = show.overlay.scenes(film, own)
        data, more = (
            reel.by_dots(scenes, board, show.look)
            if by_dots
            else (reel.by_cells(scenes, board, show.look), b"")
        )
        title, caption = map(printable, last.wording(scene, board))
        words = {"title": title, "caption": caption, "length": film.length}
        panels.append(reel.setting(scene, board, show.look) | data | words)
        dots.append(more)
    samples, symbols = key.samples(), show.key([board.is_legible for board in boards])
    whole = _constants(show) | {
        "panels": panels,
        "unit": show.films[0].unit,
        "length": show.length,
        "last": len(counts) - 1,
        "key": [
            [name, reel.plain(samples[symbol])]
            for symbol, name in symbols.items()
            if last.caption != ""
        ],
        "hasNotes": not by_dots
        and not symbols.keys().isdisjoint(["frontier", "parent", "number", "sets"]),
        "footer": printable(last.footer()),
        "table": "\n".join(map(printable, show.table.split("\n"))) * (last.caption != ""),
    }
    return zlib.compress(
        b"".join([json.dumps(whole, separators=(",", ":")).encode(), b"\n", *dots])
    )


def _constants(show: Show) -> dict[str, Any]:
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
