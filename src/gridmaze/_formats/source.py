"""From bytes to numbered lines, and the titles and size headers that stand above a maze."""

import codecs
import re
from collections.abc import Sequence
from typing import NamedTuple

from .._building.options import Fault, Options
from .._building.signs import FLOORS, WALLS, known_signs
from .._errors import FormatError, MazeError, brief
from .._grid import check_size

_BOMS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_MOST_BLANK_LINES = 1_000_000
_SIZE = r"\s*\"?([1-9][0-9]{0,17})\"?(?:[\s,;xX×]{1,20}\"?([1-9][0-9]{0,17})\"?)?[\s,;]*"
_ENDS = r"(?i)\b(start|goal|end|exit|entry|entrance|finish|target)\b\D{1,20}[0-9]+\D{1,8}[0-9]"


class Line(NamedTuple):
    number: int
    text: str

    def fault(self, message: str, column: int | None = None) -> FormatError:
        return FormatError(message, line=self.number, column=column)


def fault_in(lines: list[Line], indent: int = 0) -> Fault:
    """Places a fault in a grid whose rows stand on these lines."""

    def fault(message: str, row: int, col: int | None) -> MazeError:
        return lines[row].fault(message, None if col is None else indent + col + 1)

    return fault


def encoding_of(data: bytes) -> str:
    encoding = next((name for bom, name in _BOMS.items() if data.startswith(bom)), "utf-8")
    if encoding == "utf-8" and b"\0" in data[:4096]:  # Perhaps UTF-16 with no mark.
        for guess in "utf-16-le", "utf-16-be":
            sample = data[:4096].decode(guess, "replace")
            plain = sum(
                " " <= char <= "~" or "─" <= char <= "█" or char in "\t\r\n" for char in sample
            )
            if 5 * plain > len(sample) and sample.count("\n") == data[:4096].count(b"\n"):
                encoding = guess
    return encoding


def decode(data: bytes) -> str:
    encoding = encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding != "utf-8" or b"\0" in data:
            raise FormatError(
                "this is neither text nor a binary maze or picture that gridmaze knows; "
                "export it as CSV, text or PNG"
            ) from None
        # Older Windows programs write cp1252. Only a title can hold such a byte and still load.
        text = data.decode("cp1252", "replace")
        if sum(byte > 127 for byte in data[:4096]) * 4 > min(len(data), 4096):
            line = data.count(b"\n", 0, error.start) + 1
            raise FormatError("not UTF-8 or UTF-16; save the file as UTF-8", line=line) from None
    return text


def split_lines(text: str) -> list[Line]:
    """Number the lines, and drop the blank lines and code fences around them."""
    text = text.removeprefix("\ufeff").removesuffix("\x1a").replace("\ufe0f", "")
    text = text.replace("\xa0", " ").replace("\r\r\n", "\n").replace("\r\n", "\n")
    text = text.replace("\r", "\n")
    # Blank lines may be legion, so they go before there is an object for each.
    first = text.rfind("\n", 0, len(text) - len(text.lstrip())) + 1
    stop = text.find("\n", len(text.rstrip()))
    above, text = text.count("\n", 0, first), text[first : None if stop < 0 else stop]
    if len(text) > _MOST_BLANK_LINES and (gap := text.find("\n" * _MOST_BLANK_LINES)) >= 0:
        line = above + text.count("\n", 0, gap) + 2
        raise FormatError("a million blank lines part the text; keep one maze a file", line=line)
    lines = trim([Line(number, line) for number, line in enumerate(text.split("\n"), above + 1)])
    if len(lines) > 1 and lines[0].text.lstrip().startswith("```") and "```" in lines[-1].text:
        lines = trim(lines[1:-1])
    if not lines:
        raise FormatError("the text is empty; a maze needs at least one row with one cell")
    return lines


def trim(lines: list[Line]) -> list[Line]:
    first = next((at for at, line in enumerate(lines) if line.text.strip()), len(lines))
    spare = next((at for at, line in enumerate(reversed(lines)) if line.text.strip()), 0)
    return lines[first : len(lines) - spare]


def is_blank(line: Line) -> bool:
    """Whether a line holds nothing but, perhaps, the separators of an empty spreadsheet row."""
    return not line.text.strip(' \t,;"')


def dedent(lines: Sequence[Line]) -> tuple[list[Line], int]:
    """Drop the indentation common to all lines, and say how much it was."""
    margins = [text[: len(text) - len(text.lstrip())] for _, text in lines if text.strip()]
    # What the first and the last in sorted order share, all share.
    first, last = min(margins, default=""), max(margins, default="")
    indent = next((at for at, char in enumerate(first) if char != last[at]), len(first))
    return [Line(number, text[indent:]) for number, text in lines], indent


def split_fields(line: Line, separator: str) -> list[str]:
    if '"' not in line.text:
        return line.text.split(None if separator == " " else separator)
    import csv

    text = line.text.strip() if separator == " " else line.text
    try:
        return next(csv.reader([text.strip(" ")], delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise line.fault(f"cannot split this row into cells ({error}); check its quotes") from None


def is_prose(line: Line, options: Options) -> bool:
    """Whether a line holds a word that is no run of signs."""
    known = known_signs(options) | {"TRUE", "FALSE"}
    for word in set(re.findall(r"[^\W\d_]{2,}", line.text[:1000])):
        letters = set() if word.upper() in known else set(word.upper()) - WALLS - FLOORS
        if len(letters) > 2 or (len(letters) == 2 and (word.istitle() or not letters <= known)):
            return True
    return False


def size_in(line: Line) -> list[int]:
    """The one or two numbers of a size header; none if the line cannot be one."""
    found = re.fullmatch(_SIZE, line.text)
    return [int(number) for number in found.groups() if number] if found else []


class Header(NamedTuple):
    """The size that the lines above a maze promise, and the first line to do so."""

    size: list[int]
    line: Line | None

    def fits(self, rows: int, cols: int) -> bool:
        if len(self.size) == 1:
            return self.size[0] == rows
        return not self.size or self.size in ([rows, cols], [cols, rows])

    def check(self, rows: int, cols: int) -> None:
        if self.line and not self.fits(rows, cols):
            raise self.line.fault(
                f"the size header says {' x '.join(map(str, self.size))}, but the grid below is "
                f"{rows} x {cols}; correct or remove the header (or, if it is a row, fill it out)"
            )


def places_an_end(line: Line) -> FormatError:
    return line.fault(
        "this line seems to place an end, but could mean (row, col) or (x, y); "
        "pass start= and goal=, or remove it"
    )


def read_header(lines: Sequence[Line], options: Options) -> Header:
    """Make sure that the lines above a maze are only a title and a size."""
    size: list[int] = []
    first = None
    for line in lines:
        if numbers := size_in(line):
            size += numbers
            first = first or line
        elif re.search(_ENDS, line.text) and (options.start is None or options.goal is None):
            raise places_an_end(line)
        elif not is_blank(line) and not is_prose(line, options):
            raise line.fault(f"{brief(line.text)} is neither a title nor maze; remove or mend it")
    if len(size) == 2:
        check_size(*size)
    return Header(size, first)
