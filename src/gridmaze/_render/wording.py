"""Text in pictures: how a number is written, what can be shown, and how wide it is."""

import re
from unicodedata import category, east_asian_width

CHAR_SHARE = 0.6  # The width of a character, as a share of the font's size.

# Control characters, halves of surrogate pairs, and the two others that XML forbids.
_UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable_lines(text: str) -> list[str]:
    """The lines of a text. A tab becomes a space, and what cannot be shown becomes "?"."""
    return [_UNPRINTABLE.sub("?", line) for line in text.replace("\t", " ").splitlines()]


def printable(text: str) -> str:
    """The text on one line."""
    return " ".join(printable_lines(text))


def columns(text: str) -> int:
    """The width of a text in a fixed-width font. Chinese takes two places, and an accent none."""
    if text.isascii():
        return len(text)
    spacing = (char for char in text if category(char) not in ("Mn", "Me", "Cf"))
    return max(1, sum(1 + (east_asian_width(char) in "WF") for char in spacing))


def table_pieces(line: str) -> list[str]:
    """The parts of a table's line that must each be put at their own column.

    Only the characters of ASCII have a sure width in a fixed-width font.
    """
    return [line] if line.isascii() else re.split("(?<=  )(?=[^ ])", line)


def number(value: float) -> str:
    """A number for a label, which has three digits unless it is whole or large."""
    if abs(value) < 1e6 and (abs(value) >= 100 or value == int(value)):
        return str(round(value))
    return f"{value:.3g}"


def exact_number(value: float) -> str:
    """The number to twelve digits, which hides the rounding errors of sums."""
    return f"{value:.12g}"


def number_within(value: float, longest: int) -> str:
    """The exact number if it has at most `longest` characters, or else a rounded one, or ""."""
    if len(exact := exact_number(value)) <= longest:
        return exact
    longest = min(longest, max(5, len(f"{value:.0f}")))
    roundings = (f"{value:.{digits}g}" for digits in range(longest, 0, -1))
    return next((text for text in roundings if len(text) <= longest), "")


def shortened(text: str, longest: int) -> str:
    if columns(text) <= longest:
        return text
    while columns(text) >= longest:
        text = text[:-1]
    return text + "…"
