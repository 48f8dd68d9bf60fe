"""Warn of shapes that were not read as walls, but may add a wall or hide one."""

from contextlib import suppress

from ..._errors import FormatError, brief
from ..._model.building.options import Options
from .fitting import PlacedWalls
from .line_positions import segments
from .visible_elements import Shape


def doubt_long_dashes(shapes: dict[int, Shape], colours: set[str], options: Options) -> None:
    """Dashed lines are no walls. But a line that is no longer than its first dash looks solid."""
    for shape in shapes.values():
        if _has_long_dash(shape) and (not colours or shape.style.stroke_if_solid in colours):
            options.warn(
                f"line {shape.element.line}: this <{shape.element.tag}> has dashes, so it was not "
                "read as a wall, but they are so long that it may look solid; if it is a wall, "
                "remove its stroke-dasharray"
            )
            return


def _has_long_dash(shape: Shape) -> bool:
    dashes = shape.style.values["stroke-dasharray"]
    if dashes and shape.style.stroke_if_solid != "none":
        with suppress(FormatError, ValueError, OverflowError):  # It may be curved, empty or huge.
            shortest = min(abs(a - b) for a, b in segments(shape.element) if a != b)
            # If pathLength is given, the dashes take it to be the length of the line.
            length = float(shape.element.attributes.get("pathLength", shortest))
            return bool(dashes[0] >= 0.99 * length)
    return False


def doubt_unknown_colours(
    drawing: PlacedWalls, shapes: dict[int, Shape], colours: set[str], options: Options
) -> None:
    """We cannot tell whether a colour such as oklch(0 0 0) is the same as another."""
    are_known = all(colour.startswith("#") for colour in colours - {""})
    for shape in shapes.values():
        colour = shape.style.stroke
        if colour in colours or colour in ("none", "") or (are_known and colour.startswith("#")):
            continue
        if drawing.would_add_walls(shape):
            options.warn(
                f"line {shape.element.line}: this <{shape.element.tag}> was not read as a wall, "
                f"because gridmaze cannot tell whether {brief(colour)} is the colour of the walls; "
                "write both colours as #rrggbb"
            )
            return


def doubt_covered_walls(
    drawing: PlacedWalls, shapes: dict[int, Shape], colours: set[str], options: Options
) -> None:
    for number, shape in shapes.items():
        if number not in drawing.walls and drawing.may_cover_a_wall(number, shape, colours):
            options.warn(
                f"line {shape.element.line}: this <{shape.element.tag}> seems to be painted over a "
                f"wall, which was still read as a wall; if it opens a passage, remove it and that "
                f"wall, or export the maze as PNG and load that"
            )
            return
