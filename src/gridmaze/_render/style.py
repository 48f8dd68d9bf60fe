"""Sizes and colours."""

from typing import Any, NamedTuple

from attrs import field, frozen

from .._checks import as_count, as_instance
from .._png import Rgb
from .colours import blend, lightness, rgb

# A picture is drawn in inks: places in a palette. 1 to SHADES run from faint to full shade. From
# SETS on they tell sets of cells apart, and from FIRST_FREE on they are the caller's own.
FLOOR, SHADES = 0, 31
EXAMINED, TRAIL, PATH, WALKER, START, GOAL, WALL, SOLID, DUE, FOG, FAINT, MUTED, SETS = range(
    32, 45
)
_HUES = "e69f00 56b4e9 009e73 f0e442 cc79a7 0072b2 d55e00 8b5cf6 84cc16 14b8a6 ef4444".split()  # noqa: SIM905
FIRST_FREE = SETS + len(_HUES)


def _colour(style: object, attribute: Any, value: object) -> None:
    if value is not None or attribute.default is not None:
        rgb(value, f"the {attribute.name} colour")


def _size(style: object, attribute: Any, value: object) -> None:
    if value is not None:
        as_count(value, "cell_size", least=1)


def _switch(style: object, attribute: Any, value: object) -> None:
    as_instance(value, bool, attribute.name)


@frozen(kw_only=True)
class Style:
    """How pictures look: `cell_size` in pixels (by default, to fit), and the colours.

    The colours are `wall`, `floor`, `path`, `trail` (abandoned ways; paler, the frontier),
    `examined`, `walker`, `start`, `goal` and `shade` (costs and heat), each as "#rrggbb", "#rgb" or
    a CSS name. The defaults come from the Okabe-Ito palette, which colour-blind readers can tell
    apart. For print, `solid` colours solid cells apart from the walls around them, and `doors`
    opens the outer wall beside the ends in place of marking them.

    >>> from gridmaze import Maze
    >>> "#000080" in Maze(["S#G"]).to_svg(style=Style(cell_size=40, wall="navy"))
    True
    """

    cell_size: int | None = field(default=None, validator=_size)
    wall: str = field(default="#334155", validator=_colour)
    floor: str = field(default="#ffffff", validator=_colour)
    path: str = field(default="#0072b2", validator=_colour)
    trail: str = field(default="#e69f00", validator=_colour)
    examined: str = field(default="#c4e3f6", validator=_colour)
    walker: str = field(default="#000000", validator=_colour)
    start: str = field(default="#009e73", validator=_colour)
    goal: str = field(default="#d55e00", validator=_colour)
    shade: str = field(default="#a85a9b", validator=_colour)
    solid: str | None = field(default=None, validator=_colour)
    doors: bool = field(default=False, validator=_switch)


class ResolvedStyle(NamedTuple):
    """A style, ready to draw with."""

    style: Style
    inks: list[Rgb]
    text_inks: bytes  # By the ink beneath: whichever of WALL and FLOOR stands out more.


def look_of(style: Style, own: list[Rgb]) -> ResolvedStyle:
    floor, wall, shade = rgb(style.floor), rgb(style.wall), rgb(style.shade)
    inks = [blend(floor, shade, n and 0.06 + 0.94 * n / SHADES) for n in range(SHADES + 1)]
    inks += map(rgb, (style.examined, style.trail, style.path, style.walker, style.start))
    inks += rgb(style.goal), wall, rgb(style.solid or style.wall), blend(floor, inks[TRAIL], 0.42)
    inks += (blend(floor, wall, share) for share in (0.11, 0.36, 0.75))
    inks += [blend(floor, rgb(f"#{hue}"), 0.45) for hue in _HUES] + own
    dark, light = lightness(wall), lightness(floor)
    text_inks = (WALL if abs(n - dark) >= abs(n - light) else FLOOR for n in map(lightness, inks))
    return ResolvedStyle(style, inks, bytes(text_inks))
