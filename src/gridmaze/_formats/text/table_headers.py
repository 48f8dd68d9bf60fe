"""Notice a table that was exported with column names or row numbers."""

from collections.abc import Sequence
from string import ascii_uppercase

from ..._model.building.options import ErrorAt, Options
from ..._model.building.signs import BLANK, canonical, known_signs

Rows = Sequence[Sequence[str]]

_LOOKAHEAD = 100  # This many rows are enough to show which values a grid uses.
_ADVICE = "export the grid without header and index"


def refuse_labels(rows: Rows, options: Options, error_at: ErrorAt) -> None:
    """Catch a row or column of 0,1,2,3 or V1,V2 or A,B,C, which `wall=` would turn into floor."""
    if len(rows) < 2 or not rows[0]:
        return
    names, index = _first_row(rows), _first_column(rows)
    has_empty_corner = rows[0][0] in ("", BLANK) and len(index) == len(rows) - 1 > 1
    if has_empty_corner and len(names) > 1 and _counts_up(names, "") and _counts_up(index, ""):
        raise error_at(f"this row names the columns; {_ADVICE}", 0, None)
    if len(names) > 1 and not any(rows[0][-1] in row for row in rows[1:_LOOKAHEAD]):
        prefix = names[0].rstrip("0123456789")
        are_letters = len(names) > 2 and "".join(names).upper() == ascii_uppercase[: len(names)]
        if are_letters or (_counts_up(names, prefix) and (prefix or len(names) > 3)):
            raise error_at(f"this row names the columns; {_ADVICE}", 0, None)
    is_index = (
        len(index) > 2 + (index[:1] != ["0"])
        and _counts_up(index, "")
        and canonical(index[-1]) not in known_signs(options)
    )
    if is_index and not any(index[-1] in row[1:] for row in rows[:_LOOKAHEAD]):
        raise error_at(f"this column numbers the rows; {_ADVICE}", 0, 0)
    if not options.shape:
        _refuse_possible_labels(rows, options, error_at)


def _refuse_possible_labels(rows: Rows, options: Options, error_at: ErrorAt) -> None:
    """Refuse a row or column of 0,1,2 whose numbers also occur as cells, so it may be either."""
    for names, what in (
        (_first_row(rows), "first row counts 0, 1, 2, so it may name the columns"),
        (_first_column(rows), "first column counts 0, 1, 2, so it may number the rows"),
    ):
        counts = len(names) > 2 and names[0] == "0" and _counts_up(names, "")
        if counts and canonical(names[-1]) not in known_signs(options):
            shape = sum(map(_is_filled, rows)), len(_first_row(rows))
            raise error_at(
                f"the {what}; if so, {_ADVICE}. If those are cells, pass shape={shape}", 0, None
            )


def _is_filled(row: Sequence[str]) -> bool:
    return any(map(str.strip, row))


def _first_row(rows: Rows) -> list[str]:
    return [str(canonical(cell)) for cell in rows[0] if cell.strip()]


def _first_column(rows: Rows) -> list[str]:
    return [row[0] for row in rows if row and row[0].strip()]


def _counts_up(names: list[str], prefix: str) -> bool:
    """Whether the names are the prefix followed by 0, 1, 2 and so on, or by 1, 2, 3."""
    return any(
        all(name == f"{prefix}{n}" for n, name in enumerate(names, first)) for first in (0, 1)
    )
