"""A picture as HTML: a still image, which player.js replaces with a player."""

import re
from base64 import b64encode
from functools import cache
from html import escape
from importlib.resources import files
from typing import NamedTuple

from ..composition import PictureSpec
from ..output.shapes import Drawing
from ..output.svg_writer import document
from .packing import ALL_BYTES, STILL_BYTES, notebook_still, packed

_SCRIPTS = (
    "frames.js",
    "painter.js",
    "captions.js",
    "maze_panels.js",
    "pointing.js",
    "code_panel.js",
    "facts.js",
    "jumps.js",
    "sizes.js",
    "speeds.js",
    "player.js",
)

_STILL_FILLS_WINDOW = (
    "<style>body { margin: 0 } "
    "img { display: block; width: 100%; max-height: 100vh; object-fit: contain }</style>"
)


class Parts(NamedTuple):
    """What a web page or the output of a notebook is made of."""

    image: str  # The last moment, as HTML.
    html: str  # That image, with its player if it has one.
    png: str  # The last moment as base64, for viewers that show no HTML.
    drawing: Drawing  # The shapes of the last moment.
    is_ascii: bool  # Whether all its text is ASCII, which the built-in font of a PNG has.


@cache
def _read(folder: str, name: str) -> str:
    return files(__package__).joinpath(folder, name).read_text(encoding="utf-8")


def script(*names: str) -> str:
    """These files as one script, which defines no global name."""
    text = "".join(_read("scripts", name) for name in names)
    return f'<script>(() => {{"use strict";{text}}})();</script>'


def as_attribute(text: str) -> str:
    """Punctuation and line ends are escaped too, or `mo.md` in marimo reads them as Markdown."""
    return re.sub(r"[^\w+/ ]|_", lambda found: f"&#{ord(found[0])};", text)


def has_player(spec: PictureSpec) -> bool:
    """A picture with no moves and no code is only an image."""
    return spec.length > 0 or any(timeline.source for timeline in spec.timelines)


def page(spec: PictureSpec) -> str:
    parts = parts_of(spec)
    style = "" if has_player(spec) or spec.style.given.cell_size else _STILL_FILLS_WINDOW
    return (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<link rel="icon" href="data:,"><title>{escape(parts.drawing.label[:100])}</title>'
        f'{style}</head><body class="gridmaze-page">{parts.html}</body></html>\n'
    )


def parts_of(spec: PictureSpec) -> Parts:
    last = spec.last_scenes()
    drawing, png_bytes = notebook_still(spec, last, has_player(spec))
    svg, png = document(drawing, spec.style.inks).encode(), b64encode(png_bytes).decode()
    kind, still = ("svg+xml", b64encode(svg).decode()) if len(svg) < STILL_BYTES else ("png", png)
    keeps_size = spec.style.given.cell_size is not None
    image = (
        f'<img src="data:image/{kind};base64,{still}" width="{drawing.width}" '
        f'style="max-width: {"none" if keeps_size else "100%"}; height: auto" '
        f'alt="{as_attribute(drawing.label)}">'
    )
    html = image = f'<div style="overflow-x: auto">{image}</div>' if keeps_size else image
    if has_player(spec):
        data = b64encode(packed(spec, last, ALL_BYTES - (len(still) + len(png)) * 3 // 4)).decode()
        styles = _read("styles", "player.css") + _read("styles", "code_panel.css")
        html = (
            f'<div class="gridmaze-player" data-run="{data}">{image}</div>'
            f"<style>{styles}</style>{script(*_SCRIPTS)}"
        )
    return Parts(image, html, png, drawing, svg.isascii())
