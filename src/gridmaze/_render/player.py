"""A picture as HTML: a still image, which player.js replaces with a player."""

from functools import cache
from typing import NamedTuple

from .layout import SizeBudget
from .picture_spec import PictureSpec
from .player_data import STILL_BYTES, STILL_SIZE, packed
from .shapes import Drawing
from .svg import base64, document, escape


class NotebookOutput(NamedTuple):
    html: str
    png: bytes  # The last moment, for viewers that show no HTML.
    drawing: Drawing  # The shapes of the last moment.


@cache
def _asset(name: str) -> str:
    from importlib.resources import files

    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def page(spec: PictureSpec) -> str:
    html, _, drawing = notebook_output(spec)
    return (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<link rel="icon" href="data:,"><title>{escape(drawing.label[:100])}</title></head>'
        f'<body style="--gridmaze-around: 160px">{html}</body></html>\n'
    )


def notebook_output(spec: PictureSpec) -> NotebookOutput:
    """A picture with no moves is only an image, with no player."""
    last = spec.last_page()
    drawing = last.draw(
        spec.look, STILL_SIZE if spec.length else SizeBudget(budget=2 * STILL_SIZE.budget)
    )
    png, svg = spec.sharp_png(drawing, STILL_BYTES), document(drawing, spec.look.inks).encode()
    kind, still = ("svg+xml", svg) if len(svg) < STILL_BYTES else ("png", png)
    image = (
        f'<img src="data:image/{kind};base64,{base64(still)}" width="{drawing.width}" '
        f'style="max-width: 100%; height: auto" alt="{escape(drawing.label)}">'
    )
    if not spec.length:
        return NotebookOutput(image, png, drawing)
    data = base64(packed(spec, last, lambda counts: {}))
    html = (
        f'<div class="gridmaze-player" data-run="{data}">{image}</div>'
        f"<style>{_asset('player.css')}</style>"
        f"<script>(() => {{\n{_asset('painter.js')}{_asset('player.js')}}})();</script>"
    )
    return NotebookOutput(html, png, drawing)
