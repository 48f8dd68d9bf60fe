"""Which lines are walls, and the grid that they lie on."""

from cmath import isfinite
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from itertools import pairwise
from typing import TypeAlias

from ..._building.options import Options
from ..._building.sides import from_lines
from ..._building.signs import listing, named_signs
from ..._errors import FormatError
from ..._grid import Grid, check_size
from ..source import Line
from .document import EXPORT_ONLY, Shape, colour_code, parse, shapes_in
from .geometry import placed, segments

WallLine: TypeAlias = tuple[float, float, float]  # Where a line lies, and where it begins and ends.


def detect(lines: list[Line]) -> bool:
    head = " ".join(line.text[:2000] for line in lines[:50]).lstrip().lower()
    return head.startswith(("<svg", "<?xml", "<!doctype", "<!--", "<html"))


def read(lines: list[Line], options: Options) -> Grid:
    options.refuse("an SVG", "start_mark", "goal_mark")
    if "<html" in " ".join(line.text[:200] for line in lines[:5]).lower():
        raise FormatError(EXPORT_ONLY)
    elements, sheet = parse(lines)
    shapes = list(shapes_in(elements, sheet))
    lone = [shape for shape in shapes if shape.element.tag == "line"]
    # A solution is a line of many points in a colour of its own, so single lines show the walls'.
    colours = {shape.stroke for shape in lone or shapes if lone or shape.stroke}
    if options.wall is not None:
        offered, colours = (
            {shape.stroke for shape in shapes},
            set(map(colour_code, named_signs(options.wall, "wall"))),
        )
        if colours.isdisjoint(offered):
            raise FormatError(f"no line has the colour of wall=; the lines are {listing(offered)}")
    elif len(colours) > 1:
        raise FormatError(
            f"lines of the colours {listing(colours)} could be walls; "
            "pass as wall= every one that is"
        )
    walls = [
        shape
        for shape in shapes
        if shape.stroke in colours and (shape.stroke or shape.element.tag == "line")
    ]
    # A box is the outer wall only if other lines are too few to be one: else it frames the page.
    with suppress(FormatError):
        return _grid([shape for shape in walls if shape.element.tag != "rect"], options)
    return _grid(walls, options)


def _grid(walls: list[Shape], options: Options) -> Grid:
    found: tuple[list[WallLine], list[WallLine]] = [], []
    for element, _, transform in walls:
        for one, other in segments(element):
            one, other = placed(transform, one), placed(transform, other)
            wide, tall = abs(one.real - other.real), abs(one.imag - other.imag)
            if not (isfinite(one - other) and 50 * min(wide, tall) <= max(wide, tall)):
                raise FormatError(
                    "a wall here slants; only mazes of square cells are read", line=element.line
                )
            if wide > tall:
                found[0].append((one.imag, one.real, other.real))
            elif tall:
                found[1].append((one.real, one.imag, other.imag))
    across, down = found
    if not all(gaps := [_gaps(walls) for walls in found]):
        raise FormatError("this SVG draws no walls as lines; export it as PNG, and load that")
    row_of, rows = _axis(across, down, gaps[0], min(gaps[1]))
    col_of, cols = _axis(down, across, gaps[1], min(gaps[0]))
    check_size(rows, cols)
    horizontal, vertical = bytearray((rows + 1) * cols), bytearray(rows * (cols + 1))
    for y, *ends in across:
        low, high = sorted(row_of(y) * cols + col_of(x) for x in ends)
        horizontal[low:high] = b"\1" * (high - low)
    for x, *ends in down:
        low, high = sorted(map(row_of, ends))
        vertical[low * (cols + 1) + col_of(x) : high * (cols + 1) : cols + 1] = b"\1" * (high - low)
    return from_lines(rows, cols, horizontal, vertical, options, "this SVG")


def _gaps(walls: list[WallLine]) -> list[float]:
    """Between the places at which lines lie. The tiniest are rounding."""
    gaps = [b - a for a, b in pairwise(sorted({wall[0] for wall in walls}))]
    least = min(max(gaps, default=0) / 20, 0.05)
    return [gap for gap in gaps if gap > least] if isfinite(sum(gaps)) else []


def _axis(
    walls: list[WallLine], crossing: list[WallLine], gaps: list[float], square: float
) -> tuple[Callable[[float], int], int]:
    """From a coordinate to the number of its line of posts; and the number of cells."""
    places, ends = {wall[0] for wall in walls}, {end for wall in crossing for end in wall[1:]}
    first, span = min(places), max(places) - min(places)
    # A few lines do not show how large a cell is, so then it is taken to be square if it can be.
    for guess in [min(gaps), square] if len(gaps) > 2 else sorted([min(gaps), square]):
        count = sum(round(min(gap / guess, 1e15)) for gap in gaps)

        def fits(values: set[float], slack: float, count: int = count) -> bool:
            steps = ((value - first) / span * count for value in values)
            return all(
                -slack <= step <= count + slack and abs(step - round(step)) <= slack
                for step in steps
            )

        if count and fits(places, 0.1) and fits(ends, 0.3):  # Ends may overshoot, to fill corners.
            return cache(lambda value, count=count: round((value - first) / span * count)), count
    raise FormatError("this SVG's lines are not on an even grid; export it as PNG, and load that")
