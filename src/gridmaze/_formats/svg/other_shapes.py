"""Refuse shapes that were not read as walls, but may add a wall or hide one."""

from contextlib import suppress
from reprlib import repr as brief

from ..._errors import FormatError
from ..._render.colours import lightness, rgb
from .fitting import PlacedWalls
from .line_positions import segments
from .visible_elements import Shape

_OR_EXPORT = "or export the maze as PNG and load that"


def refuse_long_dashes(shapes: dict[int, Shape], colours: set[str]) -> None:
    """Dashed lines are no walls. But a line that is no longer than its first dash looks solid."""
    for shape in shapes.values():
        if _has_long_dash(shape) and (not colours or shape.style.stroke_if_solid in colours):
            raise shape.element.error(
                f"this <{shape.element.tag}> has dashes so long that it may look like a wall; "
                f"if it is one, remove its stroke-dasharray, {_OR_EXPORT}"
            )


def _has_long_dash(shape: Shape) -> bool:
    dashes = shape.style.values["stroke-dasharray"]
    if dashes and shape.style.stroke_if_solid != "none":
        with suppress(FormatError, ValueError, OverflowError):  # It may be curved, empty or huge.
            shortest = min(abs(a - b) for a, b in segments(shape.element) if a != b)
            # If pathLength is given, the dashes take it to be the length of the line.
            length = float(shape.element.attributes.get("pathLength", shortest))
            return bool(dashes[0] >= 0.99 * length)
    return False


def refuse_unknown_colours(
    drawing: PlacedWalls, shapes: dict[int, Shape], colours: set[str]
) -> None:
    """We cannot tell whether a colour such as oklch(0 0 0) is the same as another."""
    are_known = all(colour.startswith("#") for colour in colours - {""})
    for shape in shapes.values():
        colour = shape.style.stroke
        if colour in colours or colour in ("none", "") or (are_known and colour.startswith("#")):
            continue
        if drawing.would_add_walls(shape):
            raise shape.element.error(
                f"gridmaze cannot tell whether {brief(colour)} is the colour of the walls; "
                "pass as wall= every colour that is"
            )


def refuse_covered_walls(drawing: PlacedWalls, shapes: dict[int, Shape], colours: set[str]) -> None:
    for number, shape in shapes.items():
        if number not in drawing.walls and drawing.may_cover_a_wall(number, shape, colours):
            raise shape.element.error(
                f"this <{shape.element.tag}> seems to be painted over a wall, so it may open a "
                f"passage; remove it, {_OR_EXPORT}"
            )


def refuse_filled_walls(
    drawing: PlacedWalls, shapes: dict[int, Shape], colours: set[str], *, are_named: bool
) -> None:
    """Only lines are read as walls. A filled shape may be one if it has their colour or is thin."""
    for number, shape in shapes.items():
        if number in drawing.walls or not shape.style.is_filled or shape.element.tag == "line":
            continue
        fill = shape.style.values["fill"][0]
        fill = shape.style.values["color"][0] if fill == "currentcolor" else fill
        if fill in {colour or "#000000" for colour in colours}:
            is_wall, advice = drawing.fills_an_open_side(shape), ""
        else:
            is_dark = fill.startswith("#") and lightness(rgb(fill)) < 128
            is_wall = is_dark and not are_named and drawing.is_bar_on_an_open_side(shape)
            advice = ". If it is no wall, name the walls' colour with wall="
        if is_wall:
            raise shape.element.error(
                f"this filled <{shape.element.tag}> looks like a wall, but only lines are read as "
                f"walls; draw it as a line, {_OR_EXPORT}{advice}"
            )
