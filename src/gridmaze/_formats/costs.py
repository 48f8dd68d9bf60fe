"""A grid of numbers, each the cost of entering its cell."""

import re
from collections.abc import Collection, Hashable, Sequence
from math import inf

from .._building.costs import with_costs
from .._building.options import Options
from .._building.rows import check_rectangle, tile_grid
from .._building.signs import (
    FLOOR,
    GOAL,
    START,
    WALL,
    WALLS,
    canonical,
    fold,
    listing,
    marks,
    named,
)
from .._errors import MazeError
from .._grid import MAX_COST, Grid, check_size
from . import nested
from .source import Header, Line, fault_in, is_blank, is_prose, read_header, size_in, split_fields
from .tile_text.headings import refuse_labels, without_comments

_SWAPPED = str.maketrans(",.", ".,")


def read(lines: list[Line], options: Options) -> Grid:
    """Infinity and the usual signs of walls are wall, and so is whatever `wall` names."""
    found, header = nested.parse(lines, options) if nested.detect(lines) else _table(lines, options)
    rows = [list(row) for _, row in found]
    fault = fault_in([line for line, _ in found])
    check_rectangle(rows, fault)
    header.check(len(rows), len(rows[0]))
    if rows[0][0] in ("", "0") and not found[0][0].text.strip().isdigit():  # 1, 2, 3 may be costs.
        refuse_labels(rows, options, fault)
    value_of = {word: canonical(word) for word in set().union(*rows)}

    def blame(message: str, signs: Collection[Hashable]) -> MazeError:
        places = (
            (r, c)
            for r, row in enumerate(rows)
            for c, word in enumerate(row)
            if value_of[word] in signs
        )
        return fault(message, *next(places))

    values = set(value_of.values())
    walls = (
        named(options.wall, "wall")
        | {inf}
        | {v for v in values if isinstance(v, str) and fold(v) in WALLS}
    )
    starts, goals = marks(values - walls, options, blame, walls)
    costs = values - walls - starts - goals
    if unfit := {v for v in costs if not isinstance(v, int | float) or not 0 < v <= MAX_COST}:
        raise blame(
            f"a cost must be a positive number, not {listing(unfit)}; mend it or, if it stands "
            "for a wall, pass it as wall=",
            unfit,
        )
    role = {
        word: FLOOR
        if value in costs
        else WALL
        if value in walls
        else START
        if value in starts
        else GOAL
        for word, value in value_of.items()
    }
    price = {word: value if value in costs else 1 for word, value in value_of.items()}
    grid = tile_grid(rows, role, options, fault)
    return with_costs(grid, [list(map(price.__getitem__, row)) for row in rows])


def _table(
    lines: list[Line], options: Options
) -> tuple[Sequence[tuple[Line, Sequence[str]]], Header]:
    lines = [
        line for line in without_comments(lines, any_number=True) if not is_blank(line)
    ] or lines
    separator = separator_of(lines[-100:])

    has_decimal_commas = separator in (";", "\t") and any(
        "," in line.text for line in lines if separator in line.text
    )

    def cells(line: Line) -> list[str]:
        text = line.text.strip().rstrip(separator)
        if not separator:
            return list(text)
        fields = [field.strip() for field in split_fields(Line(line.number, text), separator)]
        # Where the comma is the decimal mark, a point may group thousands, so it is refused.
        return [field.translate(_SWAPPED) for field in fields] if has_decimal_commas else fields

    width, top = len(cells(lines[-1])), 0
    check_size(len(lines) - 20, width)
    while top < min(20, len(lines) - 1):
        size, fields = size_in(lines[top]), cells(lines[top])
        is_as_wide = len(fields) == width
        # A row with a word in it is no title, but a row to mend.
        numbers = sum(not isinstance(canonical(field), str) for field in fields)
        is_row = is_as_wide and 2 * numbers >= width
        is_title = (
            is_prose(lines[top], options)
            and not is_row
            and not re.search(r"(?i)\binf", lines[top].text)
        )
        if not (is_title or (size and (not is_as_wide or (not separator and len(size) == 2)))):
            break
        top += 1
    return [(line, cells(line)) for line in lines[top:]], read_header(lines[:top], options)


def separator_of(lines: list[Line]) -> str:
    """With none, each digit is a cell."""
    texts = [line.text[:10_000].strip().rstrip(",;") for line in lines]
    for separator in ";\t, ":
        if 2 * sum(separator in text for text in texts) > len(texts):
            return separator
    return " " if any("." in text for text in texts[-2:]) else ""
