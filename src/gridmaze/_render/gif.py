"""A run as an animated GIF."""

from io import BytesIO
from typing import Any

from .._png import pillow
from . import raster
from .layout import Page, Room
from .replay import Story
from .style import Style, palette, resolved

_ROOM = Room(side=480, longest=640, cells=4_000)
_BUDGET = 1_900_000
_MOST_PIXELS = 400_000_000  # Pillow holds every frame in memory.


def animate(story: Story, given: Style | None, max_frames: int) -> bytes:
    pil, style = pillow("Image", "to_gif()"), resolved(given)
    last = Page([story.last_scene()])
    key, drawing = last.key(), last.draw(style, _ROOM)
    frames = max(2, min(max_frames, _MOST_PIXELS // (drawing.width * drawing.height)))
    while True:
        counts = story.spread(frames)
        data = _encode(_frames(pil, story, counts, style, key))
        if len(data) <= _BUDGET or len(counts) <= 2:
            return data
        frames = max(2, int(0.8 * len(counts) * _BUDGET / len(data)))


def _frames(pil: Any, story: Story, counts: list[int], style: Style, key: str) -> list[Any]:
    note = f"; thinned to {len(counts)} frames" if len(counts) <= story.length else ""
    inks = b"".join(map(bytes, palette(style)))
    images = []
    for scene in story.scenes(counts):
        drawing = Page([scene._replace(caption=scene.caption + note)]).draw(style, _ROOM, key)
        image = pil.frombytes("P", drawing[:2], b"".join(raster.paint(drawing)))
        image.putpalette(inks)
        images.append(image)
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
