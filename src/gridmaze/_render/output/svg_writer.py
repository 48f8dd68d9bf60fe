"""Shapes as SVG."""

from base64 import b64encode
from html import escape

from ..._base.png import PICTURE_NOTE, Rgb, encode
from ..colours import css
from ..style import FLOOR
from ..wording import columns
from .shapes import (
    CHAR_WIDTH,
    Bitmap,
    Boxes,
    Dashes,
    Drawing,
    Group,
    Labels,
    Polygons,
    Shape,
    Strokes,
)

# The SVG reader knows our own drawings by the first three of these names.
_FONT = "ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace"


def document(drawing: Drawing, inks: list[Rgb]) -> str:
    width, height = drawing.width, drawing.height
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="{_FONT}" font-size="13">'
        f"<title>{escape(drawing.label)}</title>"
        f'<rect width="{width}" height="{height}" fill="{css(inks[FLOOR])}"/>'
        f"{''.join(_element(shape, inks) for shape in drawing.shapes)}</svg>"
    )


def _element(shape: Shape, inks: list[Rgb]) -> str:
    if isinstance(shape, Group):
        inner = "".join(_element(part, inks) for part in shape.shapes)
        return f'<g transform="translate({shape.at[0]:g} {shape.at[1]:g})">{inner}</g>'
    if isinstance(shape, Bitmap):
        png = b64encode(encode(shape.rows, inks, PICTURE_NOTE)).decode()
        size = f'width="{len(shape.rows[0])}" height="{len(shape.rows)}"'
        return f'<image x="0" y="0" {size} href="data:image/png;base64,{png}"/>'
    colour = css(inks[shape.ink])
    if isinstance(shape, Boxes):
        path = "".join(f"M{x:g} {y:g}h{w:g}v{h:g}h{-w:g}z" for x, y, w, h in shape.boxes)
        return path and f'<path fill="{colour}" shape-rendering="crispEdges" d="{path}"/>'
    if isinstance(shape, Strokes | Dashes):
        path = "".join("M{:g} {:g}L{:g} {:g}".format(*line) for line in shape.lines)
        pen = f'stroke="{colour}" stroke-width="{shape.width:.3g}" stroke-linecap="round"'
        if isinstance(shape, Dashes):
            pen += ' stroke-dasharray="{:.3g} {:.3g}"'.format(*shape.pattern)
        return path and f'<path fill="none" {pen} d="{path}"/>'
    if isinstance(shape, Polygons):
        outlines = (" ".join(f"{x:.1f} {y:.1f}" for x, y in each) for each in shape.outlines)
        path = "".join(f"M{outline}z" for outline in outlines)
        return path and f'<path fill="{colour}" d="{path}"/>'
    weight = "bold" if shape.bold else "normal"
    if isinstance(shape, Labels):
        texts = "".join(
            f'<text x="{x:g}" y="{y + 0.35 * shape.size:.1f}">{escape(text)}</text>'
            for x, y, text in shape.labels
        )
        font = f'font-size="{shape.size}" font-weight="{weight}" text-anchor="middle"'
        return f'<g fill="{colour}" {font}>{texts}</g>'
    return (
        f'<text x="{shape.at[0]:g}" y="{shape.at[1] + 13:g}" fill="{colour}" xml:space="preserve" '
        f'textLength="{CHAR_WIDTH * columns(shape.text)}" '
        f'font-weight="{weight}">{escape(shape.text)}</text>'
    )
