"""From the bytes of a picture to its pixels, as a viewer shows them."""

import warnings
from io import BytesIO
from typing import Any

from ... import _png
from ..._errors import FormatError, MazeError
from ..._grid import MAX_CELLS

_KINDS = ("PNG", "GIF", "BMP", "JPEG", "TIFF", "WEBP", "PPM")


def open_picture(data: bytes) -> tuple[Any, object]:
    """The picture upright and on white, as greys or RGB; and our note, if it has one."""
    pil = _png.pillow("Image", "reading a picture")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Our own limit stands in for its size warning.
            image = pil.open(BytesIO(data), formats=_KINDS)
            if image.height * image.width > MAX_CELLS:
                raise _too_large(f", at {image.width:,} x {image.height:,},")
            image.load()
            note = image.info.get(_png.NOTE_KEY)
            _png.pillow("ImageOps", "").exif_transpose(image, in_place=True)
        if image.mode.startswith(("I", "F")):
            image = _eight_bits(image)
        if image.has_transparency_data:
            clear = image.convert("RGBA")
            image = pil.alpha_composite(pil.new("RGBA", image.size, "white"), clear)
        return image.convert("L" if image.mode in ("1", "L") else "RGB"), note
    except MazeError:
        raise
    except pil.DecompressionBombError:
        raise _too_large("") from None
    except Exception as error:  # Pillow's decoders raise many kinds for a damaged file.
        raise FormatError(f"the picture is damaged ({error}); export it again") from None


def _too_large(size: str) -> FormatError:
    return FormatError(f"the picture{size} is past the limit of 100 million pixels; scale it down")


def _eight_bits(image: Any) -> Any:
    if isinstance(clear := image.info.pop("transparency", None), int):
        greys = [255 if level == clear else level >> 8 for level in range(1 << 16)]
        return image.convert("I").point(greys, "L")
    top = image.convert("F").getextrema()[1]
    return image.convert("F").point(lambda grey: grey * (255 / (top or 1))).convert("L")
