"""The two ways to write text in a PNG or a GIF: the built-in font, or the caller's."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import lru_cache
from math import ceil, floor
from typing import Any, TypeAlias
from unicodedata import category, normalize

from ..._base.png import pillow
from ..._errors import MazeError
from ..wording import columns
from . import stroke_font

Pixels: TypeAlias = list[tuple[int, int, int]]  # Each is x, y, and how much the text covers it.

# Each word is some characters, an equals sign, and the plain form of any of them.
_PLAIN_FORMS = {
    char: word.partition("=")[2]
    for word in """
    ‘’‚‛′ʼ=' “”„‟″«»=" ‹=< ›=> ‐‑‒–—―−=- ·•=* ×=x ⁄=/ ¡=! ¿=? ß=ss ẞ=SS æ=ae Æ=AE œ=oe Œ=OE ø=o Ø=O
    đð=d ĐÐ=D ł=l Ł=L ı=i ħ=h Ħ=H þ=th Þ=Th ĳ=ij Ĳ=IJ ﬀ=ff ﬁ=fi ﬂ=fl \u00ad\u200b\u2060\ufeff=
    """.split()  # noqa: SIM905
    for char in word.partition("=")[0]
}
_LATIN_ACCENTS = re.compile("(?<=[A-Za-z])[\u0300-\u036f]+")


class Typeface(ABC):
    advice: str

    def __init__(self) -> None:
        self.lost: dict[str, None] = {}  # The characters that it could not write, in order.

    @abstractmethod
    def write(
        self, text: str, left: float, size: int, advance: float, bold: bool, is_centred: bool
    ) -> Iterator[tuple[int, Pixels]]:
        """Pieces of the text, each with its left edge. A column is `advance` pixels wide."""

    def refuse_lost(self) -> None:
        if not self.lost:
            return
        some = " ".join(list(self.lost)[:8]) + (" ..." if len(self.lost) > 8 else "")
        message = f"the font of this picture cannot show the characters {some}; {self.advice}"
        raise MazeError(f"{message}, or save the picture as SVG")


class BuiltInFont(Typeface):
    """It has only the characters of ASCII."""

    advice = "pass Style(font=) the path of a TrueType font that has them"

    def write(
        self, text: str, left: float, size: int, advance: float, bold: bool, is_centred: bool
    ) -> Iterator[tuple[int, Pixels]]:
        plain = text if text.isascii() else "".join(self._plain(text))
        advance *= min(1, columns(text) / max(1, len(plain)))
        for number, char in enumerate(plain):
            yield floor(left + number * advance), stroke_font.glyph(char, size, bold)

    def _plain(self, text: str) -> Iterator[str]:
        for char in normalize("NFC", _LATIN_ACCENTS.sub("", normalize("NFD", text))):
            if char.isascii() or char == "…":
                yield char
            elif char in _PLAIN_FORMS:
                yield _PLAIN_FORMS[char]
            elif category(char) == "Zs":
                yield " " * columns(char)
            else:
                self.lost[char] = None
                yield "?".ljust(columns(char))


class TrueTypeFont(Typeface):
    advice = "pass Style(font=) another font that has them"

    def __init__(self, path: str) -> None:
        super().__init__()
        self.path = path

    def write(
        self, text: str, left: float, size: int, advance: float, bold: bool, is_centred: bool
    ) -> Iterator[tuple[int, Pixels]]:
        """After two spaces the text goes on at its own column, so that a table stays aligned."""
        self.lost.update((char, None) for char in text if _is_missing(self.path, char))
        for piece in re.finditer("[^ ]+( [^ ]+)*", text):
            room = ceil(columns(piece[0]) * advance)
            width, pixels = _rendered(self.path, piece[0], size, bold, room)
            indent = (room - width) / 2 - 0.15 * advance if is_centred else 0
            before = columns(text[: piece.start()]) * advance
            yield floor(left + before + indent), pixels


def typeface_for(path: str | None) -> Typeface:
    return TrueTypeFont(path) if path else BuiltInFont()


def open_font(path: str, size: int) -> Any:
    module = pillow("ImageFont", "Style(font=)")
    try:
        return module.FreeTypeFont(path, size)
    except (OSError, ValueError) as error:
        raise MazeError(
            f"cannot read the font {path!r} ({error}); pass the path of a .ttf, .otf or .ttc file"
        ) from None


_cached_font = lru_cache(maxsize=32)(open_font)


@lru_cache(maxsize=4096)
def _is_missing(path: str, char: str) -> bool:
    """A font draws the same shape for every character that it lacks, and none has U+FFFF."""
    if char.isspace() or category(char) in ("Cf", "Mn"):
        return False
    return _rendered(path, char, 24, False, 99) == _rendered(path, "\uffff", 24, False, 99)


@lru_cache(maxsize=512)
def _rendered(path: str, text: str, size: int, bold: bool, room: int) -> tuple[int, Pixels]:
    """The width of a text, and its pixels. It is squeezed if it is wider than `room`."""
    face = _cached_font(path, size)
    width, baseline = ceil(face.getlength(text)) + 1, size + size // 2
    image = pillow("Image", "Style(font=)").new("L", (width, 2 * size))
    pen = pillow("ImageDraw", "Style(font=)").Draw(image)
    for x in (0, 0.6) if bold else (0,):
        pen.text((x, baseline), text, fill=255, font=face, anchor="ls")
    if width > room + 1:
        image = image.resize((width := room, image.height))
    levels = (round(stroke_font.LEVELS * byte / 255) for byte in image.tobytes())
    return width, [(n % width, n // width - baseline, x) for n, x in enumerate(levels) if x]
