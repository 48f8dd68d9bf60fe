"""A grid of numbers, each the cost of entering its cell."""

from collections.abc import Collection, Hashable
from math import inf

from ..._errors import MazeError
from ..._grid import MAX_COST, Grid
from ..._model.building.costs import with_costs
from ..._model.building.options import Options
from ..._model.building.rows import check_rectangle, tile_grid
from ..._model.building.signs import (
    WALLS,
    canonical,
    listing,
    marks,
    named_signs,
    role_of,
    upper_case,
)
from . import nested
from .numbered_lines import TextLine, error_in_lines
from .separators import split_fields
from .table_headers import refuse_labels
from .titles import Header, find_table

_SWAPPED = str.maketrans(",.", ".,")


def read(lines: list[TextLine], options: Options) -> Grid:
    """A cell is a wall if it holds infinity, a usual wall sign, or a value that `wall` names."""
    found, header = nested.parse(lines, options) if nested.detect(lines) else _table(lines, options)
    rows = [list(row) for _, row in found]
    error_at = error_in_lines([line for line, _ in found])
    check_rectangle(rows, error_at)
    if not rows[0]:
        raise error_at("this row is empty; a maze needs at least one cell", 0, None)
    header.check(len(rows), len(rows[0]))
    # Labels that count from 1 could be real costs, so only those that count from 0 are refused.
    if rows[0][0] in ("", "0") and not found[0][0].text.strip().isdigit():
        refuse_labels(rows, options, error_at)
    value_of = {word: canonical(word) for word in set().union(*rows)}

    def error_at_sign(message: str, signs: Collection[Hashable]) -> MazeError:
        row = next(at for at, words in enumerate(rows) if any(value_of[w] in signs for w in words))
        return error_at(message, row, [value_of[word] in signs for word in rows[row]].index(True))

    values = set(value_of.values())
    walls = {inf, *named_signs(options.wall, "wall")}
    walls |= {value for value in values if isinstance(value, str) and upper_case(value) in WALLS}
    starts, goals = marks(values - walls, options, error_at_sign, walls)
    costs = values - walls - starts - goals
    if invalid := {v for v in costs if not isinstance(v, int | float) or not 0 < v <= MAX_COST}:
        raise error_at_sign(
            f"a cost must be a positive number, not {listing(invalid)}; fix it or, if it stands "
            "for a wall, " + ("pass it as wall=" if options.wall is None else "name it as one too"),
            invalid,
        )
    role = {word: role_of(value, walls, starts, goals) for word, value in value_of.items()}
    cost_of = {word: value if value in costs else 1 for word, value in value_of.items()}
    grid = tile_grid(rows, role, options, error_at)
    return with_costs(grid, [list(map(cost_of.__getitem__, row)) for row in rows])


def _table(lines: list[TextLine], options: Options) -> tuple[nested.NumberedRows, Header]:
    header, lines, separator = find_table(lines, options, are_costs=True)
    texts = [line.text.strip().rstrip(separator) for line in lines]
    if separator in (";", "\t") and any("," in text and separator in text for text in texts):
        # The comma is the decimal mark, so a point may group thousands. Swapping the two makes a
        # number with such a point invalid, and it is then refused.
        texts = [text.translate(_SWAPPED) for text in texts]
    cleaned = [TextLine(line.number, text) for line, text in zip(lines, texts, strict=True)]
    return [(line, split_fields(line, separator)) for line in cleaned], header
