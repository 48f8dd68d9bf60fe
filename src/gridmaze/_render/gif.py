"""A show as an animated GIF."""

from io import BytesIO
from typing import Any

from .._png import pillow
from . import raster
from .layout import SizeBudget, draw_board
from .picture_spec import MOST_BYTES, PictureSpec
from .timeline import spread

_ROOM = SizeBudget(longest=640, cells=4_000)
_MOST_PIXELS = 400_000_000  # Pillow holds every frame in memory.


def animate(show: PictureSpec, max_frames: int) -> bytes:
    pil, last = pillow("Image", "to_gif()"), show.last_page()
    room = _ROOM.shared(len(show.timelines))
    symbols = show.key([draw_board(scene, show.look, room).is_legible for scene in last.scenes])
    drawing = last.draw(show.look, _ROOM, symbols)
    frames = max(2, min(max_frames, _MOST_PIXELS // (drawing.width * drawing.height)))
    while True:
        counts = spread(show.length, frames)
        data = _encode(_frames(pil, show, counts, symbols))
        if len(data) <= MOST_BYTES or len(counts) <= 2:
            return data
        frames = max(2, int(0.8 * len(counts) * MOST_BYTES / len(data)))


def _frames(pil: Any, show: PictureSpec, counts: list[int], symbols: dict[str, str]) -> list[Any]:
    remarks = [f"thinned to {len(counts)} frames"] * (len(counts) <= show.length)
    palette, images = raster.Palette(show.look.inks), []
    for page in show.pages(counts, *remarks):
        drawing = page.draw(show.look, _ROOM, symbols)
        images.append(pil.frombytes("P", drawing[:2], b"".join(raster.paint(drawing, palette))))
    for image in images:
        image.putpalette(b"".join(map(bytes, palette.inks)))
    # A longer caption may have taken another line. Cropping outward adds floor.
    box = (0, 0, max(image.width for image in images), max(image.height for image in images))
    return [image if image.size == box[2:] else image.crop(box) for image in images]


def _encode(frames: list[Any]) -> bytes:
    pause = max(50, min(250, 8_000 // len(frames)))
    durations = [pause] * (len(frames) - 1) + [2_000]
    frames[0].save(
        file := BytesIO(),
        "GIF",
        save_all=True,
        append_images=frames[1:],
        duration=durations if len(frames) > 1 else durations[0],
        loop=0,
    )
    return file.getvalue()
