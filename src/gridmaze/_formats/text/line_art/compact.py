"""Compact box lines: each line of text is a row of posts, and the cells lie between the lines."""

import re
from itertools import pairwise
from math import gcd

from ...._grid import Grid, check_size
from ...._model.building.options import Options
from ...._model.building.sides import from_lines
from ..numbered_lines import TextLine
from ..titles import read_header
from .shared_parts import drawn_lines

# The signs that have a line from their middle in each direction.
_UP = "│┃║╵╹└┘├┤┴┼┗┛┣┫┻╋╚╝╠╣╩╬╰╯"
_DOWN = "│┃║╷╻┌┐├┤┬┼┏┓┣┫┳╋╔╗╠╣╦╬╭╮"
_LEFT = "─━═╴╸┐┘┤┬┴┼┓┛┫┳┻╋╗╝╣╦╩╬╮╯"
_RIGHT = "─━═╶╺┌└├┬┴┼┏┗┣┳┻╋╔╚╠╦╩╬╭╰"
_BOX = _UP + _DOWN + _LEFT + _RIGHT


def _top(lines: list[TextLine]) -> int:
    drawn = (at for at, line in enumerate(lines) if re.match(rf"\s*[{_BOX}]", line.text))
    return next(drawn, len(lines))


def detect(lines: list[TextLine]) -> bool:
    """In other box drawings, every second line is a row of cells with no horizontal line."""
    texts = [line.text for line in lines[_top(lines) :][:100] if line.text.strip()]
    across = sum(bool(re.search(f"[{_LEFT}{_RIGHT}]", text)) for text in texts)
    return len(texts) > 2 and 4 * across > 3 * len(texts) and not any("+" in text for text in texts)


def read(lines: list[TextLine], options: Options) -> Grid:
    options.refuse("a compact drawing")
    top = _top(lines)
    header = read_header(lines[:top], options)
    lines = drawn_lines(lines[top:], f" {_BOX}", "a compact drawing", options)
    width = max(len(line.text) for line in lines)
    posts = {found.start() for line in lines for found in re.finditer("[^ ─━═]", line.text)}
    cell_width = gcd(*posts, width - 1) or 1
    cell_width = 2 if cell_width % 2 == 0 and len(posts) < 3 else cell_width
    rows, cols = len(lines) - 1, (width - 1) // cell_width
    check_size(rows, cols)
    header.check(rows, cols)
    texts = [line.text.ljust(width) for line in lines]
    horizontal, vertical = bytearray(), bytearray()
    for line, (above, text) in zip(lines, pairwise(["", *texts]), strict=True):
        if re.match("[┌┏╔╭]", text) and re.match("[└┗╚╰]", above):
            raise line.error("a second drawing starts here; keep only one maze in a file")
        pieces = (text[at : at + cell_width + 1] for at in range(0, width - 1, cell_width))
        horizontal += bytes(
            " " not in piece and piece[0] in _RIGHT and piece[-1] in _LEFT for piece in pieces
        )
    for upper, lower in pairwise(text[::cell_width] for text in texts):
        vertical += bytes(a in _DOWN and b in _UP for a, b in zip(upper, lower, strict=True))
    return from_lines(rows, cols, horizontal, vertical, options, "this drawing")
