"""Turn the bytes of a text file into numbered lines."""

import codecs
from collections.abc import Sequence
from typing import NamedTuple

from ..._errors import FormatError, MazeError
from ..._model.building.options import ErrorAt

_BOMS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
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


def encoding_of(data: bytes) -> str:
    encoding = next((name for bom, name in _BOMS.items() if data.startswith(bom)), "utf-8")
    if encoding == "utf-8" and b"\0" in data[:4096]:  # It may be UTF-16 with no BOM.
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
