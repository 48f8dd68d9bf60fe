"""Text in pictures: how a number is written, what can be shown, and how wide it is."""

CHAR_SHARE = 0.6  # The width of a character, as a share of the font's size.


def printable(text: str) -> str:
    return text if text.isprintable() else "".join(c if c.isprintable() else "?" for c in text)


def columns(text: str) -> int:
    """The width of a text in a fixed-width font, where Chinese and emoji take two places."""
    return len(text) if text.isascii() else sum(1 + (char >= "\u2e80") for char in text)


def number(value: float) -> str:
    if abs(value) < 1e6 and (abs(value) >= 100 or value == int(value)):
        return str(round(value))
    return f"{value:.3g}"
