"""A picture as an animated GIF."""

from io import BytesIO
from typing import Any

from ..._base.png import pillow
from ..boards.board import Board
from ..boards.layout import Panel, SizeBudget
from ..composition import MOST_BYTES, PictureSpec
from ..scene.thinning import moves_to_show, thinning_remarks
from . import raster
from .shapes import Drawing
from .typefaces import Typeface, typeface_for

_SIZE = SizeBudget(longest=640, cells=4_000)
_MOST_PIXELS = 400_000_000  # Pillow holds every frame in memory.


def animate(spec: PictureSpec, max_frames: int) -> bytes:
    pil, last = pillow("Image", "to_gif()"), spec.last_scenes()
    still, boards = spec.still(last, _SIZE), spec.boards(last, _SIZE)
    frames = max(2, min(max_frames, _MOST_PIXELS // (still.width * still.height)))
    font = typeface_for(spec.style.given.font)
    while True:
        counts = moves_to_show(spec.timelines, frames)
        data = _encode(_images(pil, spec, font, _drawings(spec, boards, counts)))
        if len(data) <= MOST_BYTES or len(counts) <= 2:
            font.refuse_lost()
            return data
        frames = max(2, int(0.8 * len(counts) * MOST_BYTES / len(data)))


def _drawings(spec: PictureSpec, boards: list[Board], counts: list[int]) -> list[Drawing]:
    """Every frame gets the same key, which explains all that any of them shows."""
    sequences = []
    for timeline, board in zip(spec.timelines, boards, strict=True):
        scenes = spec.overlay.scenes(timeline, counts)
        panels = [Panel(scene, board, *board.draw(scene)) for scene in scenes]
        symbols = set().union(*(panel.symbols for panel in panels))
        sequences.append([panel._replace(symbols=symbols) for panel in panels])
    remarks = thinning_remarks(spec.timelines, counts)
    return [spec.page(panels, *remarks).draw() for panels in zip(*sequences, strict=True)]


def _images(pil: Any, spec: PictureSpec, font: Typeface, drawings: list[Drawing]) -> list[Any]:
    # A longer caption may take one more line, so every frame gets the size of the largest.
    width, height = max(each.width for each in drawings), max(each.height for each in drawings)
    palette, images = raster.Palette(spec.style.inks), []
    for drawing in drawings:
        rows = raster.paint(drawing._replace(width=width, height=height), palette, font)
        images.append(pil.frombytes("P", (width, height), b"".join(rows)))
    for image in images:
        image.putpalette(b"".join(map(bytes, palette.inks)))
    return images


def _encode(frames: list[Any]) -> bytes:
    pause = max(50, min(250, 8_000 // len(frames)))
    durations = [pause] * (len(frames) - 1) + [2_000]
    file, duration = BytesIO(), durations if len(frames) > 1 else durations[0]
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=duration, loop=0)
    return file.getvalue()
