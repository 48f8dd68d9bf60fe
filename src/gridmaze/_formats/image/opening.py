"""Turn the bytes of a picture file into the pixels that a viewer shows."""

import re
from io import BytesIO
from typing import Any, NamedTuple

from ..._base.png import NOTE_KEY, pillow
from ..._errors import FormatError, MazeError
from ..._grid import MAX_CELLS

_KINDS = ("PNG", "GIF", "BMP", "JPEG", "TIFF", "WEBP", "PPM")


class OpenedPicture(NamedTuple):
    image: Any  # It is upright, on a white background, and in greys or RGB.
    note: object  # The note that gridmaze wrote in the file, if any.
    last_frame: Any  # The same for the last frame of an animation. Otherwise it is None.
    is_pgm: bool


def open_picture(data: bytes) -> OpenedPicture:
    pil = pillow("Image")
    try:
        image = pil.open(BytesIO(data), formats=_KINDS)
        if image.height * image.width > MAX_CELLS:
            raise _too_large(f", at {image.width:,} x {image.height:,},")
        is_pgm = image.format == "PPM" and image.mode == "L"
        # The further frames of a camera's MPO file are only previews.
        is_animated = image.format != "MPO" and getattr(image, "is_animated", False)
        image.load()
        note, first, last = image.info.get(NOTE_KEY), _as_shown(image), None
        if is_animated:
            if image.n_frames * image.height * image.width > 20 * MAX_CELLS:
                raise FormatError("this animation is too long to read; save one frame as a PNG")
            image.seek(image.n_frames - 1)
            last = _as_shown(image)
        return OpenedPicture(first, note, last, is_pgm)
    except pil.DecompressionBombWarning as warning:
        # The caller has made warnings into errors. Only Pillow's message tells us the size.
        if (pixels := re.search("[0-9]+", str(warning))) and int(pixels[0]) > MAX_CELLS:
            raise _too_large("") from None
        raise
    except (MazeError, Warning):  # A warning from Pillow does not mean that the picture is damaged.
        raise
    except pil.DecompressionBombError:
        raise _too_large("") from None
    except pil.UnidentifiedImageError:
        raise FormatError(
            "this file is damaged, or is not a PNG, GIF, BMP, JPEG, TIFF, WebP or PPM picture"
        ) from None
    except Exception as error:  # Pillow's decoders raise many kinds for a damaged file.
        raise FormatError(f"the picture is damaged ({error}); export it again") from None


def _as_shown(image: Any) -> Any:
    image = pillow("ImageOps").exif_transpose(image)
    if image.mode.startswith(("I", "F")):
        image = _eight_bits(image)
    if image.has_transparency_data:
        white = pillow("Image").new("RGBA", image.size, "white")
        image = pillow("Image").alpha_composite(white, image.convert("RGBA"))
    return image.convert("L" if image.mode in ("1", "L") else "RGB")


def _too_large(size: str) -> FormatError:
    return FormatError(f"the picture{size} is past the limit of 100 million pixels; scale it down")


def _eight_bits(image: Any) -> Any:
    if isinstance(clear := image.info.pop("transparency", None), int):
        greys = [255 if level == clear else level >> 8 for level in range(1 << 16)]
        return image.convert("I").point(greys, "L")
    top = image.convert("F").getextrema()[1]
    return image.convert("F").point(lambda grey: grey * (255 / (top or 1))).convert("L")
