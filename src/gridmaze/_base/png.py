"""A PNG encoder for palette pictures, and the import of the optional Pillow."""

import struct
import zlib
from collections.abc import Iterable, Sequence
from importlib import import_module
from typing import Any

from .._errors import MazeError

Rgb = tuple[int, int, int]

# The keyword of the text chunk in which a PNG of ours says what it is.
NOTE_KEY = "gridmaze"
# The note on a drawing for people, which is not to be loaded as a maze.
PICTURE_NOTE = "picture"


def encode(rows: Sequence[bytes | bytearray], palette: Iterable[Rgb], note: str) -> bytes:
    """A PNG of rows of palette indices."""
    chunks = {
        b"IHDR": struct.pack(">IIBBBBB", len(rows[0]), len(rows), 8, 3, 0, 0, 0),
        b"PLTE": b"".join(map(bytes, palette)),
        b"tEXt": f"{NOTE_KEY}\0{note}".encode(),
        b"IDAT": zlib.compress(b"\0".join([b"", *rows])),
        b"IEND": b"",
    }
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        for kind, data in chunks.items()
    )


class MissingPillowError(MazeError, ImportError):
    """A caller can catch this as a MazeError or as an ImportError."""


def pillow(module: str, purpose: str = "reading a picture") -> Any:
    try:
        return import_module(f"PIL.{module}")
    except ImportError:
        raise MissingPillowError(
            f'{purpose} needs Pillow; install it with: pip install "gridmaze[image]"'
        ) from None
