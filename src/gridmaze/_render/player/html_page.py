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
from .code_panel import source_of
from .packing import STILL_BYTES, notebook_still, packed

_DOCTYPE = "<!DOCTYPE html>"
_SCRIPTS = "painter.js", "maze_panels.js", "code_panel.js", "marimo.js", "player.js"


class NotebookOutput(NamedTuple):
    html: str
    png: str  # The last moment as base64, for viewers that show no HTML.
    drawing: Drawing  # The shapes of the last moment.


@cache
def _style_and_script() -> str:
    def read(name: str) -> str:
        folder = "scripts" if name.endswith(".js") else "styles"
        return files(__package__).joinpath(folder, name).read_text(encoding="utf-8")

    # `mo.md` in marimo joins all lines into one, where a comment would hide the rest of the script.
    script = re.sub(r"(?m)(^| )// .*", "", "".join(map(read, _SCRIPTS)))
    return f"<style>{read('player.css')}</style><script>(() => {{{script}}})();</script>"


def page(spec: PictureSpec) -> str:
    html, _, drawing = notebook_output(spec)
    html = html.removeprefix(_DOCTYPE)
    return (
        f'{_DOCTYPE}\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<link rel="icon" href="data:,"><title>{escape(drawing.label[:100])}</title></head>'
        f'<body class="gridmaze-page">{html}</body></html>\n'
    )


def notebook_output(spec: PictureSpec) -> NotebookOutput:
    """A picture with no moves and no code is only an image, with no player."""
    has_player = spec.length > 0 or any(map(source_of, spec.timelines))
    last = spec.last_scenes()
    drawing, png_bytes = notebook_still(spec, last, has_player)
    svg, png = document(drawing, spec.style.inks).encode(), b64encode(png_bytes).decode()
    kind, still = ("svg+xml", b64encode(svg).decode()) if len(svg) < STILL_BYTES else ("png", png)
    keeps_size = spec.style.given.cell_size is not None
    image = (
        f'<img src="data:image/{kind};base64,{still}" width="{drawing.width}" '
        f'style="max-width: {"none" if keeps_size else "100%"}; height: auto" '
        f'alt="{escape(drawing.label)}">'
    )
    if keeps_size:
        image = f'<div style="overflow-x: auto">{image}</div>'
    if not has_player:
        return NotebookOutput(image, png, drawing)
    data = b64encode(packed(spec, last)).decode()
    # marimo makes this HTML a page of its own, and cannot measure that page without a doctype.
    html = (
        f'{_DOCTYPE}<div class="gridmaze-player" data-run="{data}">{image}</div>'
        f"{_style_and_script()}"
    )
    return NotebookOutput(html, png, drawing)
