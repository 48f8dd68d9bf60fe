"""Work out from its properties whether a shape shows, and in which colour."""

import re
from collections.abc import Callable, Mapping
from colorsys import hls_to_rgb
from contextlib import suppress
from reprlib import repr as brief
from typing import Any, NamedTuple

from ..._errors import MazeError
from ..._render.colours import css, rgb
from .css import Declaration
from .document import Element
from .line_positions import NUMBER

_FAINT = 0.5  # A guide or a solution may be fainter than this, but a wall is not.


def _is_none(value: str) -> bool:
    return value == "none"


def _fraction(value: str) -> float:
    return min(float(value.removesuffix("%")) / (100 if value.endswith("%") else 1), 1)


def _length(value: str) -> float:
    """The unit is left out. What matters most is whether the length is 0."""
    if not (found := re.fullmatch(rf"({NUMBER})([a-z]*|%)", value)) or float(found[1]) < 0:
        raise ValueError(value)
    return float(found[1])


def _dashes(value: str) -> list[float]:
    """The lengths of the dashes and of the gaps, in turn. A solid line has none."""
    lengths = [] if value == "none" else list(map(_length, value.replace(",", " ").split()))
    return lengths if any((2 * lengths)[1::2]) else []  # Every second length is a gap.


def _is_visible(value: str) -> bool:
    return ["hidden", "collapse", "visible"].index(value) == 2


def paint(value: object) -> tuple[str, float]:
    """One spelling for a colour, and its opacity. A colour that we do not know keeps its name."""
    text, alpha = str(value).strip().lower(), 1.0
    if found := re.fullmatch(r"(rgb|hsl|hwb|(?:ok)?(?:lab|lch))a?\(([^()]*)\)", text):
        parts = re.split(r"[\s,/]+", found[2].strip())
        alpha = _fraction(parts[3]) if len(parts) > 3 else alpha
        text = f"{found[1]}({','.join(parts[:3])})"
        if found[1] in ("rgb", "hsl"):
            with suppress(ValueError):
                text = _as_hex(found[1], *parts[:3]) if len(parts) > 2 else text
    elif re.fullmatch("#([0-9a-f]{4}){1,2}", text):
        digits = len(text) // 4
        text, alpha = text[:-digits], int(text[-digits:], 16) / (16**digits - 1)
    elif text in ("none", "transparent"):
        return "none", 0
    elif not re.fullmatch(r"#([0-9a-f]{3}){1,2}|[a-z]+|url\(.*|", text):
        raise ValueError(value)
    with suppress(MazeError):
        text = css(rgb(text))
    return text, alpha


def _as_hex(function: str, *parts: str) -> str:
    """The colour of rgb() or hsl(), given its three numbers."""
    if function == "hsl":
        hue = float(parts[0].removesuffix("deg")) / 360
        saturation, lightness = (float(part.removesuffix("%")) / 100 for part in parts[1:])
        shares = list(hls_to_rgb(hue, lightness, saturation))
    else:
        shares = [_fraction(part) if part.endswith("%") else float(part) / 255 for part in parts]
    return "#" + bytes(int(255 * min(max(share, 0), 1) + 0.5) for share in shares).hex()


def _fill(value: str) -> tuple[str, float]:
    with suppress(ValueError):
        return paint(value)
    return value, 1


# For each property: the function that reads its value, and its value when nothing sets it.
_INHERITED: dict[str, tuple[Callable[[str], Any], Any]] = {
    "stroke": (paint, ("", 1)),
    "stroke-opacity": (_fraction, 1),
    "stroke-width": (_length, 1),
    "stroke-dasharray": (_dashes, []),
    "visibility": (_is_visible, True),
    "color": (paint, ("#000000", 1)),
    "fill": (_fill, ("#000000", 1)),
    "fill-opacity": (_fraction, 1),
}
_NOT_INHERITED: dict[str, tuple[Callable[[str], Any], Any]] = {
    "display": (_is_none, False),
    "opacity": (_fraction, 1),
    "transform": (str, ""),
    "clip-path": (str, "none"),
}
_UNDERSTOOD = _INHERITED | _NOT_INHERITED
# These can hide or move a line, unless their value is "none". The second kind is read only as CSS.
_EFFECTS = {"mask", "filter", "transform-origin", "transform-box"}
_CSS_EFFECTS = {"animation", "animation-name", "mask-image", "offset", "offset-path", "all", "zoom"}
_CSS_EFFECTS |= {"translate", "rotate", "scale", "d", "x", "y", "width", "height", "mix-blend-mode"}
_NO_EFFECT = r"none|normal|initial|unset|auto|view-box|0(px)?( 0(px)?)?|drop-shadow\(.*"
# An attribute is a property only if it is one of these. The transform is read for each element.
ATTRIBUTES = (_UNDERSTOOD.keys() | _EFFECTS) - {"transform"}


class ElementStyle(NamedTuple):
    values: Mapping[str, Any]  # These include the variables, whose names begin with "--".
    opacity: float = 1  # This takes in the opacity of all groups around the element.
    doubt: str = ""  # It names something that we do not understand, here or in a group.
    has_doubtful_colour: bool = False

    @property
    def is_removed(self) -> bool:
        """Whether the element and all inside it are not drawn, or are too faint to be walls."""
        return self.values["display"] or self.values["opacity"] < _FAINT or self.opacity < 0.2

    @property
    def stroke(self) -> str:
        """The colour of a line that could be a wall. It is "none" if not, and "" if not set."""
        return "none" if self.values["stroke-dasharray"] else self.stroke_if_solid

    @property
    def stroke_if_solid(self) -> str:
        """What `stroke` would be if the line had no dashes."""
        values = self.values
        colour, alpha = values["color" if values["stroke"][0] == "currentcolor" else "stroke"]
        shows = values["visibility"] and values["stroke-width"]
        return colour if shows and alpha * values["stroke-opacity"] >= _FAINT else "none"

    @property
    def is_filled(self) -> bool:
        alpha = self.values["fill"][1] * self.values["fill-opacity"] * self.opacity
        return bool(self.values["visibility"] and alpha > 0.9)


DEFAULT = ElementStyle({name: default for name, (_, default) in _UNDERSTOOD.items()})


def style_of(declared: list[Declaration], parent: ElementStyle, element: Element) -> ElementStyle:
    """The style of an element. A later declaration wins over an earlier one, unless !important."""
    values = {**parent.values, **{name: DEFAULT.values[name] for name in _NOT_INHERITED}}
    declared = sorted(declared, key=lambda each: each.is_important)
    values |= {each.name: each.value for each in declared if each.name.startswith("--")}
    doubts: dict[str, str] = {}
    for name, given, _, doubt in declared:
        name, text = name.removeprefix("-webkit-"), _with_variables(given, values).lower()
        what = f"{name}: {brief(given)}"
        if name.startswith("--") and doubt:
            values[name] = "(in doubt)"  # No property takes this, so a use of it is noticed.
        elif name in _EFFECTS | _CSS_EFFECTS:
            is_size = name in ("x", "y", "width", "height") and element.tag != "rect"
            doubts[name] = "" if is_size or re.fullmatch(_NO_EFFECT, text) else what
        elif name in _UNDERSTOOD:
            try:
                value = _value(name, text, parent)
            except ValueError:
                value, doubt = None, doubt or what
            if not doubt:
                values[name], doubts[name] = value, ""
            elif _matters(name, value, values[name]):
                # Take the element to be in view, so that the doubt is reported if it is a wall.
                values[name] = values[name] if name == "stroke" else DEFAULT.values[name]
                doubts[name] = doubt
    if not (values["transform"] or "transform" in element.attributes):
        doubts["transform-origin"] = doubts["transform-box"] = ""
    if values["stroke"][0] != "currentcolor":
        doubts.pop("color", None)
    has_doubtful_colour = doubts.get("stroke", parent.has_doubtful_colour) or doubts.get("color")
    doubt = next(filter(None, doubts.values()), parent.doubt)
    return ElementStyle(
        values, parent.opacity * values["opacity"], doubt, bool(has_doubtful_colour)
    )


def _with_variables(text: str, values: Mapping[str, Any]) -> str:
    def replacement(found: re.Match[str]) -> str:
        return str(values.get(found[1].lower(), found[2] or found[0])).strip()

    return re.sub(r"var\(\s*(--[\w-]+)\s*(?:,([^()]*))?\)", replacement, text)


def _value(name: str, text: str, parent: ElementStyle) -> Any:
    if text == "inherit" or (text in ("unset", "") and name in _INHERITED):
        return parent.values[name]
    if text in ("initial", "unset", ""):
        return ("none", 0) if name == "stroke" else DEFAULT.values[name]
    if "var(" in text or "in doubt" in text or text.startswith("revert"):
        raise ValueError(text)
    return _UNDERSTOOD[name][0](text)


def _matters(name: str, doubtful: Any, known: Any) -> bool:
    """Whether a value that may or may not apply could change which lines are walls."""
    if name in ("fill", "fill-opacity"):
        return False
    if name in ("stroke-width", "stroke-dasharray") and doubtful is not None:
        return bool(doubtful) != bool(known)
    return bool(doubtful != known)
