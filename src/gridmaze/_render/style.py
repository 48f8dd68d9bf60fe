"""Sizes and colours."""

import os
from reprlib import repr as brief
from typing import Any, NamedTuple

from attrs import field, frozen

from .._base.checks import as_count, as_instance
from .._base.png import Rgb
from .._errors import MazeError
from .._replay.playback import FRONTIER, LIVE, SEEN, WALKED
from .colours import blend, lightness, rgb

# An ink is a place in a picture's palette. Inks 1 to SHADES go from a faint shade to a full one.
# Those from SETS on tell sets of cells apart. Those from FIRST_FREE on are the caller's colours.
FLOOR, SHADES = 0, 31
EXAMINED, TRAIL, PATH, WALKER, START, GOAL, WALL, SOLID, FRONTIER_FILL = range(32, 41)
FOG, FAINT, MUTED, SETS = range(41, 45)  # The first three are greys, from light to dark.
_HUES = "#e69f00", "#56b4e9", "#009e73", "#f0e442", "#8b5cf6", "#ef4444", "#84cc16", "#e040c0"
FIRST_FREE = SETS + len(_HUES)

# The ink for each value of a cell's marks, where only one ink can be shown.
_BY_RANK = (LIVE, PATH), (WALKED, TRAIL), (FRONTIER, FRONTIER_FILL), (SEEN, EXAMINED)
MARK_INKS = bytes(next((ink for bit, ink in _BY_RANK if mark & bit), FLOOR) for mark in range(256))

# What the key calls a cell or a line in each ink.
SYMBOL_OF_INK = {
    **dict.fromkeys(range(1, SHADES + 1), "costly"),
    **dict.fromkeys(range(SETS, FIRST_FREE), "sets"),
    EXAMINED: "examined",
    TRAIL: "abandoned",
    PATH: "path",
    FRONTIER_FILL: "frontier",
    FOG: "unknown",
    FAINT: "unsensed",
}


def symbols_of(ink: int) -> list[str]:
    return [SYMBOL_OF_INK[ink]] if ink in SYMBOL_OF_INK else []


def _check_colour(style: object, attribute: Any, value: object) -> None:
    if value is not None or attribute.default is not None:
        rgb(value, f"the {attribute.name} colour")


def _check_size(style: object, attribute: Any, value: object) -> None:
    if value is not None:
        as_count(value, "cell_size", least=1)


def _as_bool(value: bool) -> bool:
    """Take Python's True and False, and NumPy's."""
    is_numpy = getattr(value, "dtype", None) == "bool" and getattr(value, "shape", None) == ()
    return bool(value) if is_numpy else as_instance(value, bool, "doors")


def _as_font(path: str | os.PathLike[str] | None) -> str | None:
    if path is None:
        return None
    from .output.typefaces import open_font

    if not isinstance(path, str | os.PathLike) or not os.path.isfile(path):
        name = repr(os.fspath(path)) if isinstance(path, str | os.PathLike) else brief(path)
        raise MazeError(f"the font {name} is not a file; pass the path of a TrueType font")
    open_font(whole_path := os.path.abspath(path), 13)
    return whole_path


@frozen(kw_only=True)
class Style:
    """How pictures look: `cell_size` in pixels (by default, to fit), and the colours.

    The colours are `wall`, `floor`, `path`, `trail` (abandoned ways; paler, the frontier),
    `examined`, `walker`, `start`, `goal` and `shade` (costs and heat), each as "#rrggbb", "#rgb" or
    a CSS name. The defaults come from the Okabe-Ito palette, which colour-blind readers can tell
    apart. For print, `solid` colours solid cells apart from the walls around them, and `doors`
    opens the outer wall beside the ends and marks them with arrows, one in and one out.
    `font` is the path of a TrueType font for the text in a PNG or a GIF. It needs Pillow.

    >>> from gridmaze import Maze
    >>> "#000080" in Maze(["S#G"]).to_svg(style=Style(cell_size=40, wall="navy"))
    True
    """

    cell_size: int | None = field(default=None, validator=_check_size)
    wall: str = field(default="#334155", validator=_check_colour)
    floor: str = field(default="#ffffff", validator=_check_colour)
    path: str = field(default="#0072b2", validator=_check_colour)
    trail: str = field(default="#e69f00", validator=_check_colour)
    examined: str = field(default="#c4e3f6", validator=_check_colour)
    walker: str = field(default="#000000", validator=_check_colour)
    start: str = field(default="#009e73", validator=_check_colour)
    goal: str = field(default="#d55e00", validator=_check_colour)
    shade: str = field(default="#a85a9b", validator=_check_colour)
    solid: str | None = field(default=None, validator=_check_colour)
    doors: bool = field(default=False, converter=_as_bool)
    font: str | None = field(default=None, converter=_as_font)


class ResolvedStyle(NamedTuple):
    """A style, with the colour of every ink worked out."""

    given: Style
    inks: list[Rgb]
    text_inks: bytes  # For text on each ink: WALL or FLOOR, whichever is easier to read.


def resolve(style: Style, callers_colours: list[Rgb]) -> ResolvedStyle:
    floor, wall, shade = rgb(style.floor), rgb(style.wall), rgb(style.shade)
    inks = [blend(floor, shade, n and 0.06 + 0.94 * n / SHADES) for n in range(SHADES + 1)]
    inks += map(rgb, (style.examined, style.trail, style.path, style.walker, style.start))
    inks += rgb(style.goal), wall, rgb(style.solid or style.wall), blend(floor, inks[TRAIL], 0.42)
    inks += (blend(floor, wall, share) for share in (0.11, 0.36, 0.75))
    inks += [blend(floor, rgb(hue), 0.45) for hue in _HUES] + callers_colours
    dark, light = lightness(wall), lightness(floor)
    text_inks = (WALL if abs(n - dark) >= abs(n - light) else FLOOR for n in map(lightness, inks))
    return ResolvedStyle(style, inks, bytes(text_inks))
