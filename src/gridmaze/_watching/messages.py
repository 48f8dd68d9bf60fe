"""What `watch` and `trace` both say of a program's rows and indices."""

ROWS_WITH_LINE_BREAKS = (
    "the last row is shorter, because the others end with a line break; "
    "use text.splitlines(), which removes the line breaks"
)


def negative_indices(row: int, col: int) -> str:
    """The words for those of the two that are negative. They are empty if neither is."""
    words = [f"row index {row}"] * (row < 0) + [f"column index {col}"] * (col < 0)
    return f"{' and '.join(words)} counted from the end" if words else ""
