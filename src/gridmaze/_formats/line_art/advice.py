"""Advice that the errors about several kinds of drawing share."""

from ..._building.options import Options


def advice_for_marks(options: Options) -> str:
    ends = options.not_given("start", "goal")
    return f"remove it, and pass {ends}" if ends else "remove it"


def advice_for_tiles(line_signs: set[str], options: Options) -> str:
    """Any drawing can be read as tiles, however uneven it is."""
    signs = ", ".join(map(repr, sorted(line_signs)))
    how = 'format="tiles" and ' if options.format not in (None, "text") else ""
    return f"fix the drawing, or to read each character as a cell, pass {how}wall={{{signs}}}"
