"""Read a table of signs or numbers, in which each one is a cell."""

from ...._grid import Grid
from ...._model.building.options import Options
from ...._model.building.rows import roles_of_values, tile_grid
from ...._model.building.signs import BLANK, named_signs
from ..numbered_lines import TextLine, dedent, error_in_lines
from ..separators import split_fields
from ..table_headers import refuse_labels
from ..titles import find_table, has_words, size_in
from . import outline

_LOOKAHEAD = 100  # This many rows are enough to show which signs a grid uses.


def read(lines: list[TextLine], options: Options) -> Grid:
    every = lines
    header, lines, separator = find_table(lines, options, are_costs=False)
    if not separator and (walled := _with_rows_of_blank_wall(every, lines, options)):
        texts, error_at = [line.text for line in walled], error_in_lines(walled)
        header.check(len(texts), len(texts[0]))
        return tile_grid(texts, roles_of_values(texts, options, error_at), options, error_at)
    rows: list[outline.Row]
    if separator:
        rows = [[field or BLANK for field in split_fields(line, separator)] for line in lines]
        refuse_labels(rows, options, error_in_lines(lines))
        return outline.read(lines, rows, header, options, 0)
    lines, indent = dedent(lines)
    _refuse_footer(lines, options)
    _refuse_misalignment(lines)
    # Any white space at the end of a row, such as a tab, counts as spaces.
    rows = [text.rstrip().ljust(len(text)) for _, text in lines]
    return outline.read(lines, rows, header, options, indent)


def _with_rows_of_blank_wall(
    every: list[TextLine], rows: list[TextLine], options: Options
) -> list[TextLine] | None:
    """The rows, if a space is the wall and the first or the last row is typed out in spaces."""
    blank, top = " " * len(rows[-1].text), len(every) - len(rows)
    while top and every[top - 1].text == blank:
        top -= 1
    texts = [line.text for line in every[top:]]
    is_even = blank in (texts[0], texts[-1]) and set(map(len, texts)) == {len(blank)}
    return every[top:] if is_even and BLANK in named_signs(options.wall, "wall") else None


def _refuse_footer(lines: list[TextLine], options: Options) -> None:
    end = len(lines)
    while end > max(1, len(lines) - 20) and (
        len(size_in(lines[end - 1])) == 2 or has_words(lines[end - 1], options)
    ):
        end -= 1
    signs = set("".join(line.text for line in lines[max(end - _LOOKAHEAD, 0) : end])) - {BLANK}
    for line in lines[end:]:
        if not signs.intersection(line.text) and len(line.text) != len(lines[end - 1].text):
            raise line.error("text below the maze; remove it")


def _refuse_misalignment(lines: list[TextLine]) -> None:
    for line in lines:
        if "\t" in line.text.rstrip():
            column = line.text.index("\t") + 1
            raise line.error("a tab could stand for any number of cells; use spaces", column)
    rest, indent = dedent(lines[1:])
    if indent > 1 and max(len(line.text.rstrip()) for line in rest) == len(lines[0].text.rstrip()):
        raise lines[0].error("this row has lost the indentation of the others; line them up")
