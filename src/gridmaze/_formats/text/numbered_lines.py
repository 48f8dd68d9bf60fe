"""Turn the bytes of a text file into numbered lines."""

from collections.abc import Sequence
from typing import NamedTuple

from ..._errors import FormatError, MazeError
from ..._model.building.options import ErrorAt

_MOST_BLANK_LINES = 1_000_000


class TextLine(NamedTuple):
    number: int
    text: str

    def error(self, message: str, column: int | None = None) -> FormatError:
        return FormatError(message, line=self.number, column=column)


def error_in_lines(lines: list[TextLine], indent: int = 0) -> ErrorAt:
    """A function that makes errors for a grid whose rows are on these lines."""

    def error_at(message: str, row: int, col: int | None) -> MazeError:
        return lines[row].error(message, None if col is None else indent + col + 1)

    return error_at


def decode(data: bytes) -> str:
    import json  # `import gridmaze` is quicker without it.

    return data.decode(json.detect_encoding(data), "replace")


def split_lines(text: str, most: int = -1) -> list[TextLine]:
    """Number the lines, and drop the blank lines and code fences around them.

    After `most` lines, all the rest of the text counts as one line.
    """
    text = text.removeprefix("\ufeff").removesuffix("\x1a").replace("\ufe0f", "")
    text = text.replace("\xa0", " ").replace("\r\r\n", "\n").replace("\r\n", "\n")
    text = text.replace("\r", "\n")
    # There may be millions of blank lines, so drop them before making an object for each line.
    first = text.rfind("\n", 0, len(text) - len(text.lstrip())) + 1
    stop = text.find("\n", len(text.rstrip()))
    above, text = text.count("\n", 0, first), text[first : None if stop < 0 else stop]
    if len(text) > _MOST_BLANK_LINES and (gap := text.find("\n" * _MOST_BLANK_LINES)) >= 0:
        line = above + text.count("\n", 0, gap) + 2
        raise FormatError(
            "a million blank lines begin here; keep only one maze in a file", line=line
        )
    lines = _trim([TextLine(*each) for each in enumerate(text.split("\n", most), above + 1)])
    if len(lines) > 1 and lines[0].text.lstrip().startswith("```") and "```" in lines[-1].text:
        lines = _trim(lines[1:-1])
    if not lines:
        raise FormatError("the text is empty; a maze needs at least one row with one cell")
    return lines


def with_blank_rows(lines: list[TextLine], text: str) -> list[TextLine]:
    """Put back the lines of spaces around a maze that are as long as its rows."""
    every, width = text.splitlines(), len(lines[-1].text)
    first, last = lines[0].number, lines[-1].number
    while first > 1 and every[first - 2 : first - 1] == [" " * width]:
        first -= 1
    while every[last : last + 1] == [" " * width]:
        last += 1
    above, below = range(first, lines[0].number), range(lines[-1].number + 1, last + 1)
    return sorted([*lines, *(TextLine(number, " " * width) for number in (*above, *below))])


def _trim(lines: list[TextLine]) -> list[TextLine]:
    first = next((at for at, line in enumerate(lines) if line.text.strip()), len(lines))
    trailing = next((at for at, line in enumerate(reversed(lines)) if line.text.strip()), 0)
    return lines[first : len(lines) - trailing]


def is_blank(line: TextLine) -> bool:
    """Whether a line is empty, or holds only the separators of an empty spreadsheet row."""
    return not line.text.strip(' \t,;"')


def dedent(lines: Sequence[TextLine]) -> tuple[list[TextLine], int]:
    """The lines without their common indentation, and the length of that indentation."""
    margins = [text[: len(text) - len(text.lstrip())] for _, text in lines if text.strip()]
    # What the first and the last margin in sorted order share, all of them share. Python 3.15
    # deprecates os.path.commonprefix, which does the same.
    first, last = min(margins, default=""), max(margins, default="")
    indent = next((at for at, char in enumerate(first) if char != last[at]), len(first))
    return [TextLine(number, text[indent:]) for number, text in lines], indent
