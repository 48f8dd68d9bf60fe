"""Hex wall masks: one digit for each cell (N=1 E=2 S=4 W=8), then the start and goal as `x,y`."""

import re

from ..._errors import MazeError
from ..._geometry import Cell
from ..._grid import Grid, check_size
from ..._model.building.options import Options
from ..._model.building.rows import check_rectangle
from ..._model.building.sides import thin_grid
from .numbered_lines import TextLine
from .titles import read_header

_ROW = "[0-9A-Fa-f]+"
_POINT = r"\(?\s*([0-9]{1,18})\s*,\s*([0-9]{1,18})\s*\)?"
_VALUES = bytes.maketrans(b"0123456789ABCDEF", bytes(range(16)))


def detect(lines: list[TextLine]) -> bool:
    texts = [text for line in lines if (text := line.text.strip())]
    rows = [text for text in texts[:100] if re.fullmatch(_ROW, text)]
    if not rows or all(re.fullmatch(_POINT, text) for text in texts[-4:]):
        return False
    west = sum(int(row[0], 16) >= 8 for row in rows)
    if sum(bool(re.fullmatch(_POINT, text)) for text in texts[-3:]) == 2:
        return west > 0
    # The file gives no ends, so check that most of the west and north walls are there.
    north = sum(int(digit, 16) & 1 for digit in rows[0][:100])
    return 4 * west > 3 * len(rows) >= 3 * len(texts[:100]) - 3 and 2 * north > len(rows[0][:100])


def read(lines: list[TextLine], options: Options) -> Grid:
    options.refuse("hex wall masks")
    lines = [TextLine(number, text.strip()) for number, text in lines if text.strip()]
    top = next((at for at, line in enumerate(lines) if re.fullmatch(_ROW, line.text)), 0)
    header = read_header(lines[:top], options)
    stop = next((at for at in range(top, len(lines)) if "," in lines[at].text), len(lines))
    body, tail = lines[top : max(stop, top + 1)], lines[stop:]
    for line in body:
        if unknown := re.search("[^0-9A-Fa-f]", line.text):
            raise line.error(f"expected a hex digit, found {unknown[0]!r}", unknown.start() + 1)

    def error_at(message: str, row: int, col: int | None) -> MazeError:
        if all(line.text.isdigit() for line in lines):
            message += '. If the digits are costs, pass format="costs"'
        return body[row].error(message, None if col is None else col + 1)

    check_size(len(body), max(len(line.text) for line in body))
    masks = [line.text.upper().encode().translate(_VALUES) for line in body]
    check_rectangle(masks, error_at)
    for row in range(1, len(body)):
        closed = all(mask & 4 for mask in masks[row - 1])
        if closed and body[row].number > body[row - 1].number + 1:
            raise body[row].error("a second grid starts here; keep only one maze in a file")
    header.check(len(masks), len(masks[0]))
    if not tail:
        return thin_grid(masks, options, error_at)
    if len(tail) == 1:
        raise tail[0].error("a start must be followed by a goal, as `x,y`; add it")
    for line in tail[2:]:
        if not re.fullmatch("[NESWnesw ,]+", line.text):
            raise line.error("only a path of N, E, S and W may follow the goal; remove this line")
    start, goal = (_point(line, len(masks), len(masks[0])) for line in tail[:2])
    return thin_grid(masks, options, error_at, start, [goal])


def _point(line: TextLine, rows: int, cols: int) -> Cell:
    found = re.fullmatch(_POINT, line.text)
    if not found or int(found[1]) >= cols or int(found[2]) >= rows:
        raise line.error(f"expected `x,y`, with x below {cols} and y below {rows}; fix the line")
    return Cell(int(found[2]), int(found[1]))
