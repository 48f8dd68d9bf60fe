"""What stands above or beside a grid, and is plainly no part of it."""

import re
from collections.abc import Sequence

from ..._building.ends import mostly
from ..._building.options import Fault, Options
from ..._building.signs import BLANK, STARTS, WALLS, canonical, known_signs, named
from ..source import Line, is_prose, places_an_end, read_header, size_in

_ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_COMMENT = r"\s*(#|%|//)(\s*$|[^#%]*[0-9A-Za-z][^#%]*$)"
_NUMBERS = r"[-+0-9.,;eEinfSG\s]*"
_PAIRS = r"[^\w]*[0-9]+([^\w]|x)+[0-9]+[^\w]*([0-9]+[^\w]+[0-9]+[^\w]*)?"  # Two numbers, or four.
_LOOKAHEAD = 100  # Lines enough to show what a grid is like.


def without_comments(lines: list[Line], *, any_number: bool = False) -> list[Line]:
    """Drop lines such as `# 7 9` from above a grid of numbers, as NumPy and others write them.

    The last may instead be a row that begins with a wall, if it is as wide as the others and holds
    only what a cell may: `any_number`, or else those that the grid has.
    """
    top = next((at for at, line in enumerate(lines) if not re.match(_COMMENT, line.text)), 0)
    body = [line.text[:10_000].strip() for line in lines[top : top + _LOOKAHEAD]]
    if not 0 < top < _LOOKAHEAD or not all(re.fullmatch(_NUMBERS, text) for text in body):
        return lines
    last = lines[top - 1].text.strip()
    own, below = (re.split(r"[\s,;]+", text) for text in (last, body[0]))
    is_as_wide = len(own) == len(below) and (len(own) > 1 or len(last) == len(body[0]))
    if any_number:
        if is_as_wide and last[1:] == f" {len(lines) - top} {len(below)}":
            raise lines[top - 1].fault(
                "this could be a size or a row; remove it, or write inf for a wall"
            )
        is_row = re.fullmatch(_NUMBERS, last[1:]) is not None
    else:
        is_row = set(last[1:]) <= set("".join(body)) | set("SG")
    return lines if is_as_wide and is_row else lines[top:]


def without_preamble(lines: list[Line], options: Options) -> list[Line]:
    """Above a grid of signs with an outer wall, drop titles, rules, counts and legends.

    A size is left, to be checked. If any line there might be a row, all are left.
    """
    top, body = _walled_grid(lines, options)
    below, above = set("".join(body).upper()), [line for line in lines[:top] if line.text.strip()]
    marks = _characters(options.start_mark, options.goal_mark)
    titles = [line for line in above if is_prose(line, options)]
    numeric = [line for line in above if line not in titles and re.search("[0-9]", line.text)]
    rules = [line for line in above if re.fullmatch(r"\s*([-=_~*])\1\1+\s*", line.text)]
    if (
        len(above) > len(titles) + len(numeric) + len(rules)
        or any(line.text.strip()[0] in below for line in rules)
        or any(line.text.strip()[0] == body[-1][0] for line in numeric)
        or any(line.text.strip()[-1] == body[-1][0] for line in titles)
        or any(set(line.text.upper()) & marks - below for line in numeric)
    ):
        return lines
    read_header(titles, options)  # It objects to one that places an end.

    pairs = [line for line in numeric if re.fullmatch(_PAIRS, line.text[:200])]
    sizes = [line for line in pairs[:1] if size_in(line)]
    if len(pairs) > len(sizes) and options.start is None and not below & (marks | STARTS):
        raise places_an_end(pairs[len(sizes)])
    return (sizes if len(pairs) == 1 else []) + lines[top:]


def _walled_grid(lines: list[Line], options: Options) -> tuple[int, list[str]]:
    """The number of lines above such a grid, and its rows. If there is none, 0 and no rows."""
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
    return {str(sign).upper() for option in options for sign in named(option, "wall")}


def refuse_labels(rows: Sequence[Sequence[str]], options: Options, fault: Fault) -> None:
    """Catch a row or column of 0,1,2,3 or V1,V2 or A,B,C, which `wall=` would turn into floor."""
    if len(rows) < 2 or not rows[0]:
        return
    names = [str(canonical(cell)) for cell in rows[0] if cell != BLANK]
    if len(names) > 1 and not any(rows[0][-1] in row for row in rows[1:_LOOKAHEAD]):
        stem = names[0].rstrip("0123456789")
        lettered = len(names) > 2 and "".join(names).upper() == _ALPHABET[: len(names)]
        if lettered or (_counts(names, stem) and (stem or len(names) > 3)):
            raise fault(
                "this row names the columns; export the grid without header and index", 0, None
            )
    index = [row[0] for row in rows if row and row[0] != BLANK]
    is_index = (
        len(index) > 2 + (index[:1] != ["0"])
        and _counts(index, "")
        and canonical(index[-1]) not in known_signs(options)
    )
    if is_index and not any(index[-1] in row[1:] for row in rows[:_LOOKAHEAD]):
        raise fault("this column numbers the rows; export the grid without header and index", 0, 0)


def _counts(names: list[str], stem: str) -> bool:
    return any(all(name == f"{stem}{n}" for n, name in enumerate(names, first)) for first in (0, 1))
