"""What stands above or beside a grid, and is plainly no part of it."""

import re
from collections.abc import Sequence

from ..._building.ends import mostly
from ..._building.options import Fault, Options
from ..._building.signs import BLANK, STARTS, WALLS, canonical, fold, known_signs, named
from ..source import Header, Line, places_an_end, size_in

_ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_COMMENT = r"\s*(#|%|//)(\s*$|[^#%]*[0-9A-Za-z][^#%]*$)"
_LOOKAHEAD = 100  # Lines enough to show what a grid is like.


def without_comments(lines: list[Line]) -> list[Line]:
    """Drop lines such as `# 7 9` from above a grid of numbers, as NumPy and others write them."""
    top = next((at for at, line in enumerate(lines) if not re.match(_COMMENT, line.text)), 0)
    body = [line.text[:10_000] for line in lines[top : top + _LOOKAHEAD]]
    if not 0 < top < _LOOKAHEAD or not all(
        re.fullmatch(r"[-+0-9.,;eEinfSG\s]*", text) for text in body
    ):
        return lines
    # A row that begins with a wall is as wide as the others, and holds nothing new.
    last, below = lines[top - 1].text.strip(), body[0].strip()
    is_as_wide = len(re.split(r"[\s,;]+", last)) == len(re.split(r"[\s,;]+", below)) and (
        len(last) == len(below) or bool(re.search(r"[\s,;]", below))
    )
    is_row = is_as_wide and all(
        char in "#%SG" or any(char in text for text in body) for char in last
    )
    return lines if is_row else lines[top:]


def without_numbers_above(lines: list[Line], options: Options) -> list[Line]:
    """Drop counts, coordinates and legends from above a grid of signs that has an outer wall."""
    walls = {
        str(sign).upper()
        for sign in (WALLS if options.wall is None else named(options.wall, "wall"))
    }
    walls = {sign for sign in walls if len(sign) == 1 and not sign.isdigit() and sign != BLANK}

    def is_wall(signs: Sequence[str]) -> bool:
        return len(signs) > 1 and mostly(sum(fold(sign) in walls for sign in signs), len(signs))

    top = next(
        (at for at, line in enumerate(lines[:_LOOKAHEAD]) if is_wall(line.text[:1000].strip())), 0
    )
    above, body = (
        lines[:top],
        [line.text.strip() for line in lines[top:] if line.text.strip()] if top else [],
    )
    if len(body) < 3 or not is_wall(body[-1]) or not is_wall([text[0] for text in body]):
        return lines
    below = set("".join(body).upper())
    marks = {
        str(sign).upper()
        for name in ("start_mark", "goal_mark")
        for sign in named(getattr(options, name), name)
    }
    numeric = [line for line in above if re.search("[0-9]", line.text)]
    for line in numeric:
        signs = set(line.text.upper())
        if fold(line.text.strip()[0]) in walls or signs & marks - below:
            return lines  # It may be a row after all.
    has_ends = bool(options.start is not None or below & (marks | STARTS))
    pairs = [
        line
        for line in numeric
        if len(re.findall("[0-9]+", line.text)) in (2, 4) and not re.search(r"[^\W\dx]", line.text)
    ]
    sizes = [line for line in pairs[:1] if size_in(line)]
    if not has_ends and len(pairs) > len(sizes):
        raise places_an_end(pairs[len(sizes)])
    is_size = len(pairs) == 1 or any(
        Header(size_in(line), None).fits(len(body), len(body[0])) for line in sizes
    )
    plain = [line for line in numeric if not re.search(r"[^\W\d_]{3}", line.text)]
    return [line for line in above if line not in plain or (is_size and line in sizes)] + lines[
        top:
    ]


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
        len(index) > 2 and _counts(index, "") and canonical(index[-1]) not in known_signs(options)
    )
    if is_index and not any(index[-1] in row[1:] for row in rows[:_LOOKAHEAD]):
        raise fault("this column numbers the rows; export the grid without header and index", 0, 0)


def _counts(names: list[str], stem: str) -> bool:
    return any(all(name == f"{stem}{n}" for n, name in enumerate(names, first)) for first in (0, 1))
