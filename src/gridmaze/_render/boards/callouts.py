"""Labels for cells that are too small to hold them. Each is a box beside a dot on its cell."""

from collections.abc import Mapping
from itertools import product
from typing import NamedTuple

from ..._geometry import Heading
from ..output.shapes import Boxes, Labels, Quad, Stamp, StampShape, moved
from ..scene.scene import Label
from ..style import FLOOR, WALKER
from ..wording import CHAR_SHARE, columns, shortened
from . import figures
from .board import Board

_MOST_LABELS = 100
_LONGEST = 24


class Callout(NamedTuple):
    label: Label
    box: Quad  # It is measured from the centre of the cell.
    font: int


def place(labels: Mapping[int, Label], board: Board) -> dict[int, Callout]:
    """Put each box where it is inside the picture and covers no other box or dot."""
    labels = {cell: label for cell, label in labels.items() if label}
    centres = {cell: board.centre(cell) for cell in labels} if len(labels) <= _MOST_LABELS else {}
    font = max(13, min(board.width, board.height) // 60)
    dot, height, gap = font / 2, round(1.4 * font), font / 3
    used: list[Quad] = [(x - dot / 2, y - dot / 2, dot, dot) for x, y in centres.values()]
    placed = {}
    for cell, (x, y) in sorted(centres.items()):
        label = labels[cell]
        label = shortened(label, _LONGEST) if isinstance(label, str) else label
        width = round(CHAR_SHARE * font * (columns(label) if isinstance(label, str) else 1)) + 10
        lefts, tops = (gap, -gap - width, -width / 2), (-height / 2, -gap - height, gap)
        for top, left in product(tops, lefts):
            box = x + left, y + top, width, height
            is_inside = 0 <= box[0] <= board.width - width and 0 <= box[1] <= board.height - height
            if is_inside and not any(_overlap(box, other) for other in used):
                used.append(box)
                placed[cell] = Callout(label, (left, top, width, height), font)
                break
    if len(placed) < len(labels):
        board.remarks[f"{'some ' * bool(placed)}labels left out, as cells are too small"] = None
    return placed


def _overlap(one: Quad, other: Quad) -> bool:
    return all(one[n] < other[n] + other[n + 2] and other[n] < one[n] + one[n + 2] for n in (0, 1))


def stamp(callout: Callout) -> Stamp:
    label, (x, y, width, height), font = callout
    words: StampShape = (
        figures.arrow(FLOOR, label.delta, font)
        if isinstance(label, Heading)
        else Labels(FLOOR, font, True, [(0, 0, label)])
    )
    halo = Boxes(FLOOR, [(x - 2, y - 2, width + 4, height + 4)]), figures.disc(FLOOR, font / 2 + 4)
    dark = Boxes(WALKER, [callout.box]), figures.disc(WALKER, font / 2)
    return Stamp([*halo, *dark, moved(words, (x + width / 2, y + height / 2))])
