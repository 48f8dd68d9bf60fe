"""By default dark is wall. Refuse a picture that shows this to be wrong, or cannot show it."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from ..._errors import FormatError
from ..._grid import grid_of_rows
from ..._model.building.inverted import ones_are_corridors
from .palette import PictureColours
from .reducing import Samples, columns_of


def refuse_light_walls(
    palette: PictureColours, rows: list[bytes], edges: Sequence[Sequence[int]] = ()
) -> None:
    """`rows` have 0 for dark. `edges` say where they lie, if they may not fill the picture."""
    if palette.walls:
        return
    if edges and _has_margin_of_one_cell(palette, edges):
        light = b"\1" * (len(rows[0]) + 2)
        rows = [light, *(b"\1" + row + b"\1" for row in rows), light]
    if _dark_is_floor(rows):
        raise FormatError(
            "the light parts of this picture look like walls, and the dark parts like corridors; "
            f'pass wall="white" or wall="black", or another of its colours ({palette.listed()})'
        )


def refuse_two_shades(palette: PictureColours, rows: list[bytes], samples: Samples) -> None:
    """Refuse tiles that are clearly paler than the other walls. They may be marks or a floor."""
    if palette.walls or palette.image.getcolors(2):
        return
    greys, width = palette.image.convert("L").tobytes(), palette.image.width
    shades = {
        greys[y * width + x]
        for y, row in zip(samples.ys, rows, strict=True)
        for x, is_open in zip(samples.xs, row, strict=True)
        if not is_open
    }
    contrast = max(greys) - min(greys)
    if any(5 * (paler - darker) > contrast for darker, paler in pairwise(sorted(shades))):
        raise palette.unclear("some tiles are dark, but paler than the other walls")


def _has_margin_of_one_cell(palette: PictureColours, edges: Sequence[Sequence[int]]) -> bool:
    """A light margin of that width may itself be the outer wall."""
    return all(
        abs(margin - (axis[-1] - axis[0]) / (len(axis) - 1)) <= 1 and margin > 0
        for axis, size in zip(edges, palette.image.size[::-1], strict=True)
        for margin in (axis[0], size - axis[-1])
    )


def _dark_is_floor(rows: list[bytes]) -> bool:
    lit = [at for at, row in enumerate(rows) if 1 in row]
    if not lit:
        return False
    left, right = min(rows[at].find(1) for at in lit), max(rows[at].rfind(1) for at in lit)
    inside = [row[left : right + 1] for row in rows[lit[0] : lit[-1] + 1]]
    # Light lines may be much thinner than the corridors between them.
    if 3 * sum(row.count(0) for row in inside) > 5 * sum(row.count(1) for row in inside):
        inside = columns_of(_without_repeats(columns_of(_without_repeats(inside))))
    # A dark outer wall, with one spur that holds all the others, looks like a margin and a door.
    ring = inside[0] + inside[-1] + bytes(row[end] for row in inside for end in (0, -1))
    return not (left == 1 == ring.count(0)) and ones_are_corridors(grid_of_rows(inside))


def _without_repeats(lines: list[bytes]) -> list[bytes]:
    return [line for line, _ in groupby(lines)]
