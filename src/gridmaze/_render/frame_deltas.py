"""A timeline as the player takes it: its first scene, and then what differs in each frame."""

from collections.abc import Iterable, Iterator
from typing import Any

from .._grid import Bytes
from . import closeup, figures, overview
from .lettering import Fonts, Wording, cells_with_words, wordings
from .scene import Scene, shades_of
from .shapes import Board, Shape
from .style import ResolvedStyle
from .walls import Walls, thin_cells

_PARENTS, _WORDS = 4, 5  # The layers after the four that are bytes.


def plain(shapes: Iterable[Shape]) -> list[list[Any]]:
    """Shapes as JSON can hold them."""
    return [[type(shape).__name__, *shape] for shape in shapes]


def setting(scene: Scene, board: Board, look: ResolvedStyle) -> dict[str, Any]:
    """What is the same in every frame."""
    grid, (drawing, origin, pitch, _, zoom) = scene.grid, board
    data = {
        "width": drawing.width,
        "height": drawing.height,
        "origin": origin,
        "pitch": pitch,
        "rows": grid.rows,
        "stride": grid.stride,
        "ring": figures.ring(pitch),
        "legible": board.is_legible,
        "zoom": zoom,
    }
    if zoom:
        return data | {
            "thin": overview.outlined(scene, look).grid.thin,
            "ends": plain(overview.ends(grid, board, look)),
        }
    walls = Walls(grid, int(pitch), look.style)
    return data | {
        "solid": plain([walls.solid()]),
        "outer": plain(walls.outer()),
        "ends": plain(figures.ends(grid, origin, pitch, pitch, but=walls.doors)),
        "endInks": closeup.end_inks(grid, walls),
        "inset": closeup.mark_inset(scene, pitch),
        "fonts": Fonts.for_cells(pitch)._asdict(),
        "labelled": list(scene.labels) if board.is_legible else [],
    }


class _Poses:
    """The head of each frame. Cells are given by their change, which compresses far better."""

    at = current = 0

    def of(self, scene: Scene) -> list[Any]:
        at, facing = scene.walker or (self.at, None)
        current = None if scene.current is None else scene.current - self.current
        head = [scene.event, at - self.at, facing, current]
        self.at, self.current = at, self.current + (current or 0)
        return head


def by_cells(scenes: Iterator[Scene], board: Board, look: ResolvedStyle) -> dict[str, Any]:
    """Each frame is its head, and then a layer, a cell and a value for each change."""
    poses, last = _Poses(), 0
    frames: list[list[Any]] = []
    first: list[str] = []
    layers: list[bytes] = []
    jotted: dict[int, dict[int, Any]] = {_PARENTS: {}, _WORDS: {}}
    watched: set[int] = set()
    for scene in scenes:
        blank = b"" if layers else bytes(len(scene.grid.cells))
        now = thin_cells(scene.grid, look.style), scene.marks, shades_of(scene), scene.unknown
        layers = layers or [bytes(layer or blank) for layer in now]
        first = first or [layer.hex() for layer in layers]
        changes = []
        for number, layer in enumerate(now):
            if layer and layer != layers[number]:
                changes += [
                    (number, at, layer[at]) for at in _differences(layers[number], layer, 0)
                ]
                layers[number] = bytes(layer)
        if board.is_legible:
            # A cell's wording also depends on its marks, and on whether it is the current one.
            watched.update(at for _, at, _ in changes)
            watched.update([] if scene.current is None else [scene.current])
            changes += _jottings(scene, board.pitch, watched, jotted, is_first=not frames)
            watched = set() if scene.current is None else {scene.current}
        frames.append(frame := poses.of(scene))
        for number, at, value in changes:
            frame += number, at - last, value
            last = at
    return {"layers": first, "frames": frames}


def _differences(old: Bytes, new: Bytes, first: int) -> list[int]:
    """Where two strings differ. Halving leaves most of the comparing to C."""
    if old == new:
        return []
    if len(old) <= 16:
        return [
            at for at, pair in enumerate(zip(old, new, strict=True), first) if pair[0] != pair[1]
        ]
    half = len(old) // 2
    return _differences(old[:half], new[:half], first) + _differences(
        old[half:], new[half:], first + half
    )


def _jottings(
    scene: Scene, size: float, watched: set[int], jotted: dict[int, dict[int, Any]], is_first: bool
) -> Iterator[tuple[int, int, Any]]:
    notes = scene.notes
    if notes.touched is None or is_first:
        watched = cells_with_words(scene).union(notes.came_from, *jotted.values())
    cells = sorted(watched.union(notes.touched or ()))
    words: dict[int, Wording] = wordings(scene, cells, size)
    for cell in cells:
        parent = notes.came_from.get(cell, cell) - cell
        for layer, value in (_PARENTS, parent), (_WORDS, words[cell] if words[cell][0] else 0):
            if value != jotted[layer].get(cell, 0):
                jotted[layer][cell] = value
                yield layer, cell, value


def by_dots(
    scenes: Iterator[Scene], board: Board, look: ResolvedStyle
) -> tuple[dict[str, Any], bytes]:
    """For a maze too large for that: each frame is an overview, XOR the one before."""
    poses, frames, timeline, before = _Poses(), [], bytearray(), 0
    for scene in scenes:
        dots = b"".join(
            overview.dots_of(overview.outlined(scene, look), shades_of(scene), board.thinned)
        )
        timeline += (before ^ (before := int.from_bytes(dots))).to_bytes(len(dots))
        frames.append(poses.of(scene))
    return {"frames": frames, "bytes": len(timeline)}, bytes(timeline)
