"""Read what stands above a maze: titles, comments and a size.

A drawing shows plainly where it begins, so its reader only calls `read_header` on the lines above.
A table of signs or costs does not, and `find_table` decides where its title ends.
"""

import re
from collections.abc import Hashable, Sequence
from itertools import chain, dropwhile, takewhile
from operator import ne
from reprlib import repr as brief
from typing import NamedTuple

from ..._errors import FormatError
from ..._grid import MAX_CELLS, check_size
from ..._model.building.ends import mostly
from ..._model.building.options import UNREADABLE, Options
from ..._model.building.signs import (
    BLANK,
    FLOORS,
    GOALS,
    STARTS,
    WALLS,
    canonical,
    known_signs,
    named_signs,
    upper_case,
)
from .numbered_lines import TextLine, is_blank
from .separators import find_separator, split_fields, without_row_ends

_SIZE = r"\s*\"?([1-9][0-9]{0,17})\"?(?:[\s,;xX×]{1,20}\"?([1-9][0-9]{0,17})\"?)?[\s,;]*"
_ENDS = r"(?i)\b(start|goal|end|exit|entry|entrance|finish|target)\b\D{1,20}[0-9]+\D{1,8}[0-9]"
_COMMENT = r"\s*(#|%|//)(\s*$|[^#%]*[0-9A-Za-z][^#%]*$)"
_SPREADSHEET_ERROR = r"#[A-Z/0]+[!?]?[,;\t]"  # Such as #DIV/0! in the first cell of a row.
_NUMBERS = r"[-+0-9.,;eEinfSG\s]*"
_PAIRS = r"[^\w]*[0-9]+([^\w]|x)+[0-9]+[^\w]*([0-9]+[^\w]+[0-9]+[^\w]*)?"  # Two numbers, or four.
_LOOKAHEAD = 100  # This many lines are enough to show what a grid is like.


class Header(NamedTuple):
    """The size that is written above a maze, if any, and the line on which it begins."""

    size: list[int]
    line: TextLine | None

    def fits(self, rows: int, cols: int) -> bool:
        if len(self.size) == 1:
            return self.size[0] == rows
        return not self.size or self.size in ([rows, cols], [cols, rows])

    def check(self, rows: int, cols: int) -> None:
        if self.line and not self.fits(rows, cols):
            raise self.line.error(
                f"the size header says {' x '.join(map(str, self.size))}, but the grid below is "
                f"{rows} x {cols}; correct or remove the header (or, if it is a row, complete it)"
            )


def read_header(lines: Sequence[TextLine], options: Options) -> Header:
    """Check that the lines above a maze hold only a title and a size."""
    size: list[int] = []
    first = None
    for line in lines:
        if numbers := size_in(line):
            size += numbers
            first = first or line
        elif re.search(_ENDS, line.text) and (options.start is None or options.goal is None):
            raise _end_in_title(line, options)
        elif not is_blank(line) and not has_words(line, options):
            raise line.error(f"{brief(line.text)} is neither a title nor maze; remove or fix it")
    if len(size) == 2:
        check_size(*size)
    return Header(size, first)


def _end_in_title(line: TextLine, options: Options) -> FormatError:
    return line.error(
        "this line seems to place an end, but could mean (row, col) or (x, y); "
        f"pass {options.not_given('start', 'goal')}, or remove it"
    )


def has_words(line: TextLine, options: Options) -> bool:
    """Whether a line holds a word, and not only letters that are signs."""
    if UNREADABLE in line.text:  # It is text in another encoding.
        return True
    known = known_signs(options) | {"TRUE", "FALSE"}
    for word in set(re.findall(r"[^\W\d_]{2,}", line.text[:1000])):
        letters = set() if word.upper() in known else set(word.upper()) - WALLS - FLOORS
        if len(letters) > 2 or (len(letters) == 2 and (word.istitle() or not letters <= known)):
            return True
    return False


def size_in(line: TextLine) -> list[int]:
    """The one or two numbers of a line that could be a size. For any other line it is empty."""
    found = re.fullmatch(_SIZE, line.text)
    return [int(number) for number in found.groups() if number] if found else []


def first_sure_row(lines: list[TextLine], options: Options) -> int:
    """The index of the first line that cannot be a title or a size, or else of the last line."""
    sizes = 0
    for at, line in enumerate(lines):
        sizes += bool(size_in(line))
        if not (is_blank(line) or has_words(line, options) or (size_in(line) and sizes <= 2)):
            return at
    return len(lines) - 1


def find_table(
    lines: list[TextLine], options: Options, *, are_costs: bool
) -> tuple[Header, list[TextLine], str]:
    """The header of a table, the lines that hold its rows, and the separator in those."""
    lines = _without_comments(lines, are_costs)
    if are_costs:
        lines = [line for line in lines if not is_blank(line)] or lines
    else:
        lines = _without_preamble(lines, options)
    sure = first_sure_row(lines, options)
    _refuse_numbers_below_grid(lines[sure:])
    if not are_costs:
        if _is_all_words(lines, sure, options):
            sure = _first_row_of_letters(lines, options)
        lines = lines[:sure] + without_row_ends(lines[sure:], options)
    separator = find_separator(lines[sure:], options, are_costs=are_costs)
    _check_table_size(lines[sure:], separator)
    _refuse_numbers_below_size(lines, separator, options)

    # A row can look like a size or a title, as "1 1" does. So go back up while lines fit the grid.
    is_row, top = _is_row_of_costs if are_costs else _is_row_of_signs, sure
    for at in reversed(range(sure)):
        if not is_blank(lines[at]):
            if not is_row(lines, at, sure, separator, options):
                break
            top = at
    else:
        top = 0
    return read_header(lines[:top], options), lines[top:], separator


def _refuse_numbers_below_grid(lines: list[TextLine]) -> None:
    """Refuse a few lines of numbers, such as the places of the ends, below a wider grid."""

    def form(line: TextLine) -> tuple[int, int]:
        return len(re.findall(r"[^\s,;()]+", line.text[:10_000])), len(line.text.rstrip())

    filled = [line for line in lines[-_LOOKAHEAD:] if not is_blank(line)]
    rows = list(dropwhile(lambda line: re.fullmatch(_PAIRS, line.text[:200]), filled[::-1]))
    below = filled[len(rows) :] if len(rows) > 1 else []
    if below and all(all(map(ne, form(line), form(rows[0]))) for line in below):
        raise below[0].error(
            "this line of numbers is no row of the maze; remove this one and any below it. If "
            "they place the ends, pass those as start=(row, col) and goal=(row, col)"
        )


def _refuse_numbers_below_size(lines: list[TextLine], separator: str, options: Options) -> None:
    """Refuse lines of numbers, such as the place of the start, between a size and its grid."""
    filled = (line for line in lines if not is_blank(line))
    below_title = list(dropwhile(lambda line: has_words(line, options), filled))
    if not below_title or not size_in(below_title[0]):
        return
    width = len(_signs_in(below_title[-1], separator))

    def is_numbers_but_no_row(line: TextLine) -> bool:
        is_numbers = size_in(line) or re.fullmatch(r"[-0-9.,;()\s]+", line.text)
        return bool(is_numbers) and len(_signs_in(line, separator)) != width

    above = list(takewhile(is_numbers_but_no_row, below_title))
    rows = len(below_title) - len(above)
    for count in 2, 1:  # The size may take two lines.
        sizes = [size_in(line) for line in above[:count]]
        if rows > 1 and sizes and all(sizes) and Header([*chain(*sizes)], None).fits(rows, width):
            if len(above) > count:
                raise above[count].error(
                    "this line of numbers is neither the size nor a row of the maze; remove it"
                )
            return


def _is_all_words(lines: list[TextLine], sure: int, options: Options) -> bool:
    """Whether every line could be a title, and none holds a sign that `wall=` names."""
    walls = {str(sign) for sign in named_signs(options.wall, "wall")}
    has_wall = any(wall in line.text for wall in walls for line in lines)
    return has_words(lines[sure], options) and not has_wall


def _first_row_of_letters(lines: list[TextLine], options: Options) -> int:
    """Words with no wall among them are a grid only if the options say so, as in "Sab", "abE"."""
    if options.wall is None:
        raise lines[0].error(
            "this reads as prose, not as a grid of walls; if the words are cells, pass wall="
        )
    if options.format is None and options.start_mark is None and options.goal_mark is None:
        raise lines[0].error(
            "this reads as prose, and holds none of the wall signs that you named; "
            'if it is a maze with no walls, pass format="tiles"'
        )
    # Here a title can be told from a row only by its spaces.
    spaces = [line.text.strip().count(" ") for line in lines]
    rows = (at for at, line in enumerate(lines) if has_words(line, options))
    return next(at for at in rows if spaces[at] == spaces[-1])


def _check_table_size(lines: list[TextLine], separator: str) -> None:
    texts = [line.text.strip(" " + separator) for line in lines if not is_blank(line)]
    if separator == " " and texts:
        width = len(max(texts, key=len).split(None, MAX_CELLS // len(texts)))
    else:
        width = max((t.count(separator) + 1 if separator else len(t) for t in texts), default=0)
    check_size(len(texts), width)


def _signs_in(line: TextLine, separator: str) -> list[Hashable]:
    fields = split_fields(line, separator)
    while fields and not fields[-1]:
        fields.pop()
    return [upper_case(canonical(field)) for field in fields]


def _is_row_of_signs(
    lines: list[TextLine], at: int, sure: int, separator: str, options: Options
) -> bool:
    own, *below = (_signs_in(line, separator) for line in lines[at : at + 9])
    in_grid = set(chain.from_iterable(below)) - STARTS - GOALS - {BLANK}
    shared = sum(sign in in_grid for sign in own)
    if size := size_in(lines[at]):
        if len(own) != len(_signs_in(lines[sure], separator)):
            return False
        rows_below = sum(not is_blank(line) for line in lines[at + 1 :])
        is_size = Header(size, None).fits(rows_below, len(own))
        return (known_signs(options) - {BLANK}).issuperset(own) or (shared > 0 and not is_size)
    if len(own) == len(below[0]):
        # A row of letters may share none with the others, but hold the only start or goal.
        marks = _characters(options.start_mark, options.goal_mark).intersection(own)
        is_lost = (not any(mark in line.text.upper() for line in lines[at + 1 :]) for mark in marks)
        return shared > 0 or any(is_lost) or UNREADABLE in own
    return 2 * shared > len(own) - own.count(BLANK) and bool(below[0])


def _is_row_of_costs(
    lines: list[TextLine], at: int, sure: int, separator: str, options: Options
) -> bool:
    own = _signs_in(lines[at], separator)
    is_as_wide = len(own) == len(_signs_in(lines[-1], separator))
    if size := size_in(lines[at]):
        return is_as_wide and (bool(separator) or len(size) == 1)
    # A row of numbers with one word among them is a row with a mistake in it, and not a title.
    numbers = sum(not isinstance(sign, str) for sign in own)
    return (is_as_wide and 2 * numbers >= len(own)) or bool(re.search(r"(?i)\binf", lines[at].text))


def _without_comments(lines: list[TextLine], are_costs: bool) -> list[TextLine]:
    """Drop lines such as `# 7 9` from above a grid of numbers. NumPy writes such comments.

    The last of them may instead be a row that begins with a wall. It is kept if it is as wide as
    the other rows, and holds only what a cell may hold.
    """
    top = next((at for at, line in enumerate(lines) if not re.match(_COMMENT, line.text)), 0)
    body = [line.text[:10_000].strip() for line in lines[top : top + _LOOKAHEAD]]
    if not 0 < top < _LOOKAHEAD or not all(re.fullmatch(_NUMBERS, text) for text in body):
        return lines
    last = lines[top - 1].text.strip()
    own, below = (re.split(r"[\s,;]+", text) for text in (last, body[0]))
    is_as_wide = len(own) == len(below) and (len(own) > 1 or len(last) == len(body[0]))
    if are_costs:
        if is_as_wide and last[1:] == f" {len(lines) - top} {len(below)}":
            raise lines[top - 1].error(
                "this could be a size or a row; remove it, or write inf for a wall"
            )
        is_row = re.fullmatch(_NUMBERS, last[1:]) is not None
    else:
        is_row = set(last[1:]) <= set("".join(body)) | set("SG")
    is_row |= bool(re.match(_SPREADSHEET_ERROR, last))
    return lines if is_as_wide and is_row else lines[top:]


def _without_preamble(lines: list[TextLine], options: Options) -> list[TextLine]:
    """Above a grid of signs with an outer wall, drop titles, underlines, counts and legends.

    A size is kept, so that it is checked. If any of these lines might be a row, all are kept.
    """
    top, body = _walled_grid(lines, options)
    below, above = set("".join(body).upper()), [line for line in lines[:top] if line.text.strip()]
    marks = _characters(options.start_mark, options.goal_mark)
    titles = [line for line in above if has_words(line, options)]
    numeric = [line for line in above if line not in titles and re.search("[0-9]", line.text)]
    underlines = [line for line in above if re.fullmatch(r"\s*([-=_~*])\1\1+\s*", line.text)]
    if (
        len(above) > len(titles) + len(numeric) + len(underlines)
        or any(line.text.strip()[0] in below for line in underlines)
        or any(line.text.strip()[0] == body[-1][0] for line in numeric)
        or any(line.text.strip()[-1] == body[-1][0] for line in titles)
        or any(set(line.text.upper()) & marks - below for line in numeric)
    ):
        return lines
    read_header(titles, options)  # This refuses a title that places an end.

    pairs = [line for line in numeric if re.fullmatch(_PAIRS, line.text[:200])]
    sizes = [line for line in pairs[:1] if size_in(line)]
    if len(pairs) > len(sizes) and options.start is None and not below & (marks | STARTS):
        raise _end_in_title(pairs[len(sizes)], options)
    return (sizes if len(pairs) == 1 else []) + lines[top:]


def _walled_grid(lines: list[TextLine], options: Options) -> tuple[int, list[str]]:
    """The index of the first row of a grid with an outer wall, and its rows. Else 0 and no rows."""
    walls = _characters(WALLS if options.wall is None else options.wall) - {*"0123456789", BLANK}

    def is_wall(signs: str) -> bool:
        return len(signs) > 1 and mostly(sum(map(signs.upper().count, walls)), len(signs))

    first = (at for at, line in enumerate(lines[:_LOOKAHEAD]) if is_wall(line.text[:200].strip()))
    if top := next(first, 0):
        body = [text for line in lines[top:] if (text := line.text.strip())]
        if len(body) > 2 and is_wall(body[-1]) and is_wall("".join(text[0] for text in body)):
            return top, body
    return 0, []


def _characters(*options: object) -> set[str]:
    return {str(sign).upper() for option in options for sign in named_signs(option, "wall")}
