"""Read an SVG: decide which of its lines are walls, and make the maze from those."""

from contextlib import suppress

from ..._errors import FormatError, MazeError
from ..._grid import Grid
from ..._model.building.options import Options
from ..._model.building.signs import listing, named_signs
from ..text.numbered_lines import TextLine
from . import other_shapes
from .appearance import paint
from .document import EXPORT_ONLY, parse
from .fitting import PlacedWalls
from .line_positions import ROUND
from .plots import check_axes
from .visible_elements import Shape, ShapeFinder


def detect(lines: list[TextLine]) -> bool:
    head = " ".join(line.text[:2000] for line in lines[:50]).lstrip().lower()
    return head.startswith(("<svg", "<?xml", "<!doctype", "<!--", "<html", "<map "))


def read(lines: list[TextLine], options: Options) -> Grid:
    if "<html" in " ".join(line.text[:200] for line in lines[:5]).lower():
        raise FormatError(EXPORT_ONLY)
    elements = parse(lines)
    options.refuse("an SVG", "start_mark", "goal_mark")
    all_shapes = dict(enumerate(ShapeFinder(elements).shapes(), 1))
    shapes = {n: shape for n, shape in all_shapes.items() if shape.element.tag not in ROUND}
    walls = _choose_walls(shapes, options)
    check_axes(elements, list(walls.values()))
    for wall in walls.values():
        if wall.doubt:
            raise wall.element.not_understood(wall.doubt)
    wall_colours = {wall.style.stroke for wall in walls.values()}
    other_shapes.refuse_long_dashes(shapes, wall_colours)
    # A <rect> is the outer wall only if the other lines have none. Otherwise it frames the page.
    drawing = grid = None
    with suppress(FormatError):
        drawing = PlacedWalls({n: wall for n, wall in walls.items() if wall.element.tag != "rect"})
        grid = drawing.grid(options)
    if not (drawing and grid):
        drawing = PlacedWalls(walls)
        grid = drawing.grid(options)
    for number, shape in shapes.items():
        if number not in walls:
            drawing.refuse_if_it_covers_a_wall(number, shape)
    boxes = (wall for number, wall in walls.items() if number not in drawing.walls)
    if box := next(filter(drawing.would_add_walls, boxes), None):
        raise box.element.error(
            "this <rect> has the colour of the walls, so its sides may be walls; "
            "if they are, draw them as lines, and if not, give it another colour"
        )
    if drawing.is_full() and options.wall is None:
        colours = {shape.style.stroke for shape in shapes.values()} - {"none", ""}
        if len(colours) > 1:  # The chosen lines close every side, so they are a background grid.
            raise _which_colour(colours)
    if options.wall is None:
        other_shapes.refuse_unknown_colours(drawing, shapes, wall_colours)
    other_shapes.refuse_covered_walls(drawing, all_shapes, wall_colours)
    are_named = options.wall is not None
    other_shapes.refuse_filled_walls(drawing, shapes, wall_colours, are_named=are_named)
    return grid


def _choose_walls(shapes: dict[int, Shape], options: Options) -> dict[int, Shape]:
    lines: dict[int, tuple[str, Shape]] = {}
    for number, shape in shapes.items():
        if shape.style.has_doubtful_colour:
            raise shape.element.not_understood(shape.style.doubt)
        # A <line> with no colour at all may get one from the web page that shows the SVG.
        if (colour := shape.style.stroke) != "none" and (colour or shape.element.tag == "line"):
            lines[number] = colour, shape
    offered = {colour for colour, _ in lines.values()}
    if options.wall is None:
        # A solution is usually a path in its own colour, so the <line>s have the walls' colour.
        colours = {colour for colour, shape in lines.values() if shape.element.tag == "line"}
        colours = colours - {""} or colours or offered
        if len(colours) > 1:
            raise _which_colour(colours)
    else:
        try:
            colours = {paint(colour)[0] for colour in named_signs(options.wall, "wall")}
        except ValueError:
            raise MazeError('for a picture, wall= is a colour, such as "#000000"') from None
        if colours.isdisjoint(offered):
            raise FormatError(f"no line has the colour of wall=; the lines are {listing(offered)}")
    return {number: shape for number, (colour, shape) in lines.items() if colour in colours}


def _which_colour(colours: set[str]) -> FormatError:
    return FormatError(
        f"lines of the colours {listing(colours)} could be walls; pass as wall= every one that is"
    )
