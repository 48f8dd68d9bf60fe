"""Sizes and colours."""

import re
from typing import Any

from attrs import field, frozen

from .._checks import as_count, as_instance, brief
from .._errors import MazeError
from .._png import Rgb

# A picture is drawn in inks: places in a palette. 1 to SHADES run from faint to full shade. WALL
# has every bit set, so that OR-ing it onto any ink gives wall.
FLOOR, SHADES = 0, 31
EXAMINED, TRAIL, PATH, WALKER, START, GOAL = range(32, 38)
WALL = 63

_NAMES = {
    "black": "#000",
    "white": "#fff",
    "gray": "#808080",
    "grey": "#808080",
    "red": "#f00",
    "green": "#008000",
    "blue": "#00f",
    "yellow": "#ff0",
    "orange": "#ffa500",
    "cyan": "#0ff",
    "purple": "#800080",
    "magenta": "#f0f",
    "brown": "#a52a2a",
    "navy": "#000080",
    "teal": "#008080",
    "pink": "#ffc0cb",
    "gold": "#ffd700",
    "silver": "#c0c0c0",
}


def _rgb(colour: object, what: str = "colour") -> Rgb:
    code = _NAMES.get(colour.lower(), colour) if isinstance(colour, str) else ""
    if not re.fullmatch("#([0-9a-fA-F]{3}){1,2}", code):
        raise MazeError(
            f"{what} cannot be {brief(colour)}; "
            f"pass '#rrggbb', '#rgb' or one of {', '.join(_NAMES)}"
        )
    digits = code[1:] if len(code) == 7 else "".join(2 * digit for digit in code[1:])
    red, green, blue = bytes.fromhex(digits)
    return red, green, blue


def _colour(style: object, attribute: Any, value: object) -> None:
    _rgb(value, f"the {attribute.name} colour")


def _size(style: object, attribute: Any, value: object) -> None:
    if value is not None:
        as_count(value, "cell_size", least=1)


@frozen(kw_only=True)
class Style:
    """How pictures look: `cell_size` in pixels (by default, to fit), and the colours.

    The colours are `wall`, `floor`, `path`, `trail` (abandoned ways), `examined`, `walker`,
    `start`, `goal` and `shade` (costs and heat), each as "#rrggbb", "#rgb" or a common name. The
    defaults come from the Okabe-Ito palette, which colour-blind readers can tell apart.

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


def resolved(style: Style | None) -> Style:
    return Style() if style is None else as_instance(style, Style, "style")


def palette(style: Style) -> list[Rgb]:
    floor, shade = _rgb(style.floor), _rgb(style.shade)
    inks = []
    for level in range(SHADES + 1):
        share = level and 0.06 + 0.94 * level / SHADES
        red, green, blue = (round(a + (b - a) * share) for a, b in zip(floor, shade, strict=True))
        inks.append((red, green, blue))
    inks += map(_rgb, (style.examined, style.trail, style.path, style.walker, style.start))
    inks.append(_rgb(style.goal))
    return inks + [_rgb(style.wall)] * (WALL + 1 - len(inks))


def css(colour: Rgb) -> str:
    return f"#{bytes(colour).hex()}"
