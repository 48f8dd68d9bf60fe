"""Tile text and numeric grids: find the separator and the first row, and cut rows into cells."""

from itertools import chain

from .._errors import FormatError
from .._grid import MAX_CELLS, Grid, check_size
from . import outline
from .options import Options
from .outline import Row
from .signs import BLANK, FLOORS, canonical, fold, known_signs, named
from .source import Header, Line, dedent, is_blank, is_prose, read_header, size_in, split_fields

PACKED = ""
_SAMPLE = 200  # The rows that are enough to tell the layout from.


def read(lines: list[Line], options: Options) -> Grid:
    top = _past_possible_header(lines, options)
    separator = _separator(lines[top:], options)
    _check_limit(lines[top:], separator)
    top = _first_row(lines, top, separator, options)
    header = read_header(lines[:top], options)
    lines, indent = (lines[top:], 0) if separator else dedent(lines[top:])
    rows = [_cells(line, separator) for line in lines]
    if separator:
        _refuse_column_numbers(lines[0], rows[0])
    else:
        _refuse_misalignment(lines)
    return outline.read(lines, rows, header, options, indent)


def _past_possible_header(lines: list[Line], options: Options) -> int:
    """The first line that is surely no title or size; the last line at the latest."""
    sizes = 0
    for at, line in enumerate(lines):
        sizes += bool(size_in(line))
        if not (is_blank(line) or is_prose(line, options) or (size_in(line) and sizes <= 2)):
            return at
    last = lines[-1]
    walls = {str(sign) for sign in named(options.wall, "wall")}
    if is_prose(last, options) and not any(wall in line.text for wall in walls for line in lines):
        raise FormatError(
            "this reads as prose, not as a grid of walls; if the words are cells, pass wall=",
            line=lines[0].number,
        )
    return len(lines) - 1


def _separator(lines: list[Line], options: Options) -> str:
    known = known_signs(options)
    texts = [line.text[:10_000].strip() for line in lines[:_SAMPLE] if not is_blank(line)]

    def is_run_of_signs(word: str) -> bool:
        sign = canonical(word)
        if not isinstance(sign, str):
            return len(word) > 2 and set(word) <= {"0", "1"} and sign not in known - {0, 1}
        return fold(sign) not in known and all(fold(canonical(char)) in known for char in word)

    for separator in ";,\t":
        if 2 * sum(separator in text for text in texts) >= len(texts) and separator not in known:
            fields = {field.strip() for text in texts for field in text.split(separator)}
            if not any(isinstance(canonical(f), str) and is_run_of_signs(f) for f in fields):
                return separator

    # Spaces separate cells unless they are the floor: then walls run together, or nothing else
    # in the grid could be floor.
    words = set(chain.from_iterable(map(str.split, texts)))
    if not any(" " in text for text in texts) or any(map(is_run_of_signs, words)):
        return PACKED
    signs = {fold(canonical(word.strip('"'))) for word in words}
    if any(isinstance(sign, str) and len(sign) > 1 and len(set(sign)) == 1 for sign in signs):
        return PACKED
    in_step = len({len(text.split()) for text in texts}) == 1 and "  " not in "".join(texts)
    numbers = any(not isinstance(sign, str) for sign in signs)
    return " " if signs & FLOORS or (in_step and (numbers or signs - known)) else PACKED


def _check_limit(lines: list[Line], separator: str) -> None:
    texts = [line.text.strip(" " + separator) for line in lines if not is_blank(line)]
    if separator == " ":
        width = len(max(texts, key=len).split(None, MAX_CELLS // len(texts)))
    else:
        width = max((t.count(separator) + 1 if separator else len(t) for t in texts), default=0)
    check_size(len(texts), width)


def _first_row(lines: list[Line], top: int, separator: str, options: Options) -> int:
    """Take back those lines above `top` that look like rows of the grid after all."""
    known = known_signs(options) - {BLANK}

    def signs(line: Line) -> list[object]:
        cells = outline.trimmed(_cells(Line(line.number, line.text.strip(" ")), separator))
        return [fold(canonical(cell)) for cell in cells]

    def is_row(at: int) -> bool:
        own, below = signs(lines[at]), [signs(line) for line in lines[at + 1 : at + 9]]
        body = set(chain.from_iterable(below)) - {BLANK}
        shared = sum(sign in body for sign in own)
        if size := size_in(lines[at]):
            if len(own) != len(signs(lines[top])):
                return False
            is_size = Header(size, None).fits(len(lines) - at - 1, len(own))
            return known.issuperset(own) or (shared > 0 and not is_size)
        if len(own) == len(below[0]):
            return shared > 0
        return 2 * shared > len(own) - own.count(BLANK) and bool(below[0])

    first = top
    for at in reversed(range(top)):
        if not is_blank(lines[at]):
            if not is_row(at):
                return first
            first = at
    return 0


def _cells(line: Line, separator: str) -> Row:
    if not separator:
        return line.text.rstrip().ljust(len(line.text))  # Any white space at the end is blank.
    return [field.strip() or BLANK for field in split_fields(line, separator)]


def _refuse_column_numbers(line: Line, row: Row) -> None:
    numbers = [canonical(cell) for cell in row if cell != BLANK]
    if len(numbers) > 4 and numbers == list(range(len(numbers))):
        raise line.fault("this row numbers the columns; export the grid without header and index")


def _refuse_misalignment(lines: list[Line]) -> None:
    for line in lines:
        if "\t" in line.text.rstrip():
            column = line.text.index("\t") + 1
            raise line.fault("a tab could stand for any number of cells; use spaces", column)
    rest, indent = dedent(lines[1:])
    if indent > 1 and max(len(line.text.rstrip()) for line in rest) == len(lines[0].text.rstrip()):
        raise lines[0].fault("this row has lost the indentation of the others; line them up")
