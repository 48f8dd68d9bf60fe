"""A picture as the output of a cell, in Jupyter and in marimo."""

from html import escape
from typing import Any

from ..composition import PictureSpec
from .html_page import Parts, as_attribute, has_player, parts_of, script

_EXPORT_ADVICE = (
    "This export left out a picture. To see it, export the notebook again, and clear the box "
    '"Sanitize HTML output".'
)


def jupyter_html(parts: Parts, as_text: str = "") -> str:
    """HTML that becomes a picture in text, and one line of advice, in a sanitized export.

    Such an export turns images and scripts into text. It removes each `style` and keeps each
    `class`. So the advice appears, and a class from the export's own style sheet hides that text.
    There is one such class for JupyterLab's template, and one for the classic template.
    """
    still = as_text and f"<pre>{escape(as_text)}</pre>"
    return (
        f'<div style="display: none">{still}{_EXPORT_ADVICE}</div>'
        f'<div class="jp-LastModified-hidden collapse" style="display: block">{parts.html}</div>'
    )


def jupyter_bundle(spec: PictureSpec, as_text: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """The data and the metadata. The PNG is also for viewers that show no HTML, and for LaTeX.

    An export uses the HTML if there is any. So there is none if the PNG shows everything.
    """
    parts, style = parts_of(spec), spec.style.given
    data = {"image/png": parts.png}
    if has_player(spec) or not parts.is_ascii:
        data["text/html"] = jupyter_html(parts, as_text)
    keeps_size = style.cell_size is not None
    about = {"width": parts.drawing.width, "alt": parts.drawing.label, "unconfined": keeps_size}
    return data, {"image/png": about}


def marimo_html(spec: PictureSpec) -> str:
    """A still, and a hidden iframe that marimo.js shows in its place.

    marimo runs scripts only in an iframe. Where it removes the iframe, the still remains.
    """
    parts = parts_of(spec)
    inside = as_attribute(f"<!DOCTYPE html><body>{parts.html}{script('marimo.js')}")
    return (
        f'<div class="gridmaze-output">{parts.image}<iframe srcdoc="{inside}" title="Maze" '
        'allowfullscreen style="display: none; width: 100%; border: 0"></iframe></div>'
    )
