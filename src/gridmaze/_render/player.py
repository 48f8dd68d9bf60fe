"""A show as HTML: a still picture, and the data with which player.js brings it to life."""

from functools import cache

from .layout import SizeBudget
from .picture_spec import PictureSpec
from .player_data import STILL_BYTES, STILL_SIZE, packed
from .shapes import Drawing
from .svg import base64, document, escape


@cache
def _asset(name: str) -> str:
    from importlib.resources import files

    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def page(show: PictureSpec) -> str:
    html, _, drawing = forms(show)
    return (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<link rel="icon" href="data:,"><title>{escape(drawing.label[:100])}</title></head>'
        f'<body style="--gridmaze-around: 160px">{html}</body></html>\n'
    )


def forms(show: PictureSpec) -> tuple[str, bytes, Drawing]:
    """The HTML, and the still as a PNG and as shapes. With no moves, there is no player."""
    last = show.last_page()
    drawing = last.draw(
        show.look, STILL_SIZE if show.length else SizeBudget(budget=2 * STILL_SIZE.budget)
    )
    png, vector = show.sharp_png(drawing, STILL_BYTES), document(drawing, show.look.inks).encode()
    kind, still = ("svg+xml", vector) if len(vector) < STILL_BYTES else ("png", png)
    image = (
        f'<img src="data:image/{kind};base64,{base64(still)}" width="{drawing.width}" '
        f'style="max-width: 100%; height: auto" alt="{escape(drawing.label)}">'
    )
    if not show.length:
        return image, png, drawing
    html = (
        f'<div class="gridmaze-player" data-run="{base64(packed(show, last, lambda counts: {}))}">{image}</div>'
        f"<style>{_asset('player.css')}</style>"
        f"<script>(() => {{\n{_asset('painter.js')}{_asset('player.js')}}})();</script>"
    )
    return html, png, drawing
