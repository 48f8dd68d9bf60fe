"""What the readers of several kinds of drawing share."""

from ...._model.building.options import Options
from ..numbered_lines import TextLine, dedent


def drawn_lines(lines: list[TextLine], signs: str, kind: str, options: Options) -> list[TextLine]:
    """The lines of a drawing that may hold only these signs, without blank lines or margins."""
    lines, indent = dedent([TextLine(n, text.rstrip()) for n, text in lines if text.strip()])
    for line in lines:
        if rest := line.text.lstrip(signs):
            ends = options.not_given("start", "goal")
            advice = f"remove it, and pass {ends}" if ends else "remove it"
            message = f"unknown sign {rest[0]!r}: {kind} has no room for marks; {advice}"
            raise line.error(message, indent + len(line.text) - len(rest) + 1)
    return lines


def advice_for_tiles(line_signs: set[str], options: Options) -> str:
    """Any drawing can be read as tiles, however uneven it is."""
    signs = ", ".join(map(repr, sorted(line_signs)))
    how = 'format="tiles" and ' if options.format not in (None, "text") else ""
    return f"fix the drawing, or to read each character as a cell, pass {how}wall={{{signs}}}"
