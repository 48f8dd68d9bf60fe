"""SVG made of straight lines, as maze sites export it. Nothing is fetched or expanded."""

import re
from cmath import isfinite, rect
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from itertools import pairwise
from math import radians
from typing import NamedTuple, NoReturn, TypeAlias

from .._building.options import Options
from .._building.sides import from_lines
from .._building.signs import listing, named
from .._errors import FormatError, MazeError
from .._grid import Grid, check_size
from .._render.colours import css, rgb
from .source import Line

_NUMBER = r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
_OURS = "ui-monospace,Menlo,Consolas,"  # How the fonts of our own drawings begin.
_EXPORT_ONLY = "our own SVG, and HTML, are for export only; save the maze as JSON to load it"
_NOT_DRAWN = {"defs", "marker", "symbol", "pattern", "clipPath", "mask"}

# A point is x + yj. A frame is where its origin lies, and where its x and y axes point.
Frame: TypeAlias = tuple[complex, complex, complex]
Segment: TypeAlias = tuple[complex, complex]
Run: TypeAlias = tuple[float, float, float]  # Where a line lies, and where it begins and ends.


class _Element(NamedTuple):
    tag: str
    attributes: dict[str, str]
    parent: int
    line: int


class _Shape(NamedTuple):
    element: _Element
    stroke: str
    frame: Frame


def detect(lines: list[Line]) -> bool:
    head = " ".join(line.text[:2000] for line in lines[:50]).lstrip().lower()
    return head.startswith(("<svg", "<?xml", "<!doctype", "<!--", "<html"))


def read(lines: list[Line], options: Options) -> Grid:
    options.refuse("an SVG", "start_mark", "goal_mark")
    if "<html" in " ".join(line.text[:200] for line in lines[:5]).lower():
        raise FormatError(_EXPORT_ONLY)
    elements, sheet = _parse(lines)
    shapes = list(_shapes(elements, sheet))
    lone = [shape for shape in shapes if shape.element.tag == "line"]
    # A solution is a line of many points in a colour of its own, so single lines show the walls'.
    colours = {shape.stroke for shape in lone or shapes if lone or shape.stroke}
    if options.wall is not None:
        offered, colours = (
            {shape.stroke for shape in shapes},
            set(map(_colour, named(options.wall, "wall"))),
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


def _parse(lines: list[Line]) -> tuple[list[_Element], str]:
    """The elements in order, and the text of the style sheets."""
    from xml.parsers import expat

    parser, above = expat.ParserCreate(), lines[0].number - 1
    elements: list[_Element] = []
    inside = [-1]
    sheet: list[str] = []

    def refuse(message: str) -> NoReturn:
        raise FormatError(message, line=above + parser.CurrentLineNumber)

    def begin(name: str, attributes: dict[str, str]) -> None:
        tag = name.rpartition(":")[2]
        if not elements and (tag != "svg" or attributes.get("font-family", "").startswith(_OURS)):
            refuse(_EXPORT_ONLY)
        elements.append(_Element(tag, attributes, inside[-1], above + parser.CurrentLineNumber))
        inside.append(len(elements) - 1)

    def take(text: str) -> None:
        if elements[inside[-1]].tag == "style":
            sheet.append(text)

    parser.StartElementHandler, parser.EndElementHandler = begin, lambda name: inside.pop()
    parser.CharacterDataHandler = take
    parser.EntityDeclHandler = lambda *_: refuse("this SVG declares an entity; export it without")
    try:
        parser.Parse("\n".join(line.text for line in lines).lstrip(), True)
    except (expat.ExpatError, ValueError) as error:
        if isinstance(error, MazeError):
            raise
        refuse(f"this is not well-formed SVG ({str(error).partition(':')[0]}); export it again")
    return elements, "".join(sheet)


def _properties(text: str) -> dict[str, str]:
    pairs = (part.partition(":") for part in text.split(";"))
    return {name.strip(): value.replace("!important", "").strip() for name, _, value in pairs}


def _colour(value: object) -> str:
    """One spelling for each colour that we know."""
    text = str(value).strip().lower()
    if found := re.fullmatch(r"rgb\( *([0-9]{1,3})[, ]+([0-9]{1,3})[, ]+([0-9]{1,3}) *\)", text):
        text = "#" + "".join(f"{int(part):02x}" for part in found.groups())
    with suppress(MazeError):
        return css(rgb(text))
    return text


def _shapes(elements: list[_Element], sheet: str) -> Iterator[_Shape]:
    """Those that show. Of a style sheet's selectors, only the last tag, class or id counts."""
    rules: dict[str, dict[str, str]] = {}
    for rule in re.sub(r"/\*[^*]{0,999}\*/", "", sheet).split("}"):
        selectors, _, body = rule.partition("{")
        for selector in selectors.split(","):
            for last in re.findall(r"[.#]?[\w-]+|\*", selector)[-1:]:
                rules.setdefault(last, {}).update(_properties(body))
    states: dict[int, tuple[str, Frame] | None] = {-1: ("", (0j, 1, 1j))}
    colour_of = cache(_colour)
    for number, element in enumerate(elements):
        tag, own = element.tag, element.attributes
        if rules or "style" in own:
            own = own.copy()
            for name in (
                "*",
                tag,
                *(f".{c}" for c in own.get("class", "").split()),
                f"#{own.get('id')}",
            ):
                own |= rules.get(name, {})
            own |= _properties(own.get("style", ""))
        is_hidden = (
            tag in _NOT_DRAWN or own.get("display") == "none" or own.get("visibility") == "hidden"
        )
        if is_hidden or (state := states[element.parent]) is None:
            states[number] = None
            continue
        if tag == "use" or (tag == "svg" and number):
            raise FormatError(
                f"a <{tag}> here is not read; export the walls as plain lines", line=element.line
            )
        stroke, frame = colour_of(own.get("stroke", state[0])), state[1]
        frame = _transformed(frame, element) if "transform" in own else frame
        states[number] = stroke, frame
        if tag in ("line", "polyline", "polygon", "path", "rect") and stroke != "none":
            yield _Shape(element, stroke, frame)


def _numbers(text: str) -> list[float]:
    return list(map(float, re.findall(_NUMBER, text)))


def _transformed(frame: Frame, element: _Element) -> Frame:
    for name, given in re.findall(
        r"([a-zA-Z]{1,9})\s*\(([^()]*)\)", element.attributes.get("transform", "")
    ):
        own: Frame
        match name, _numbers(given):
            case "translate", [x, *y]:
                own = complex(x, *y[:1]), 1, 1j
            case "scale", [x, *y]:
                own = 0j, x, (y[0] if y else x) * 1j
            case "matrix", [a, b, c, d, e, f]:
                own = complex(e, f), complex(a, b), complex(c, d)
            case "rotate", [angle, *about] if isfinite(angle):
                turn, centre = rect(1, radians(angle)), complex(*about[:2])
                own = centre * (1 - turn), turn, turn * 1j
            case _:
                raise FormatError(
                    f"cannot follow this {name}(); export it without", line=element.line
                )
        linear = (0j, frame[1], frame[2])
        frame = _placed(frame, own[0]), _placed(linear, own[1]), _placed(linear, own[2])
    return frame


def _placed(frame: Frame, point: complex) -> complex:
    return frame[0] + point.real * frame[1] + point.imag * frame[2]


def _segments(element: _Element) -> Iterator[Segment]:
    tag, given = element.tag, element.attributes

    def point(x: str, y: str) -> complex:
        try:
            return complex(*(float(given.get(name, "0").removesuffix("px")) for name in (x, y)))
        except ValueError:
            raise FormatError(
                f"{x} and {y} must be plain numbers; export it again", line=element.line
            ) from None

    if tag == "line":
        yield point("x1", "y1"), point("x2", "y2")
    elif tag == "rect":
        corner, size = point("x", "y"), point("width", "height")
        yield from pairwise(corner + by for by in (0, size.real, size, size.imag * 1j, 0))
    else:
        path = given.get("d", "") if tag == "path" else f"M{given.get('points', '')}"
        yield from _path(path + "Z" * (tag == "polygon"), element.line)


def _path(path: str, line: int) -> Iterator[Segment]:
    here = first = 0j
    for letter, given in re.findall("([A-DF-Za-df-z])([^A-DF-Za-df-z]*)", path):
        command, numbers = letter.upper(), _numbers(given)
        if command not in "MLHVZ":
            raise FormatError(
                "a wall here is curved; only mazes of square cells are read", line=line
            )
        pairs = map(complex, numbers[::2], numbers[1::2]) if command in "ML" else numbers
        for count, value in enumerate([first] if command == "Z" else pairs):
            there = value * 1j if command == "V" else value
            if command != "Z":
                kept = {"H": here.imag * 1j, "V": here.real}.get(command, 0)
                there += here if letter.islower() else kept
            if command == "M" and not count:
                first = there
            else:
                yield here, there
            here = there


def _grid(walls: list[_Shape], options: Options) -> Grid:
    found: tuple[list[Run], list[Run]] = [], []
    for element, _, frame in walls:
        for one, other in _segments(element):
            one, other = _placed(frame, one), _placed(frame, other)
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
    if not all(gaps := [_gaps(runs) for runs in found]):
        raise FormatError("this SVG draws no walls as lines; export it as PNG, and load that")
    row_of, rows = _axis(across, down, gaps[0], min(gaps[1]))
    col_of, cols = _axis(down, across, gaps[1], min(gaps[0]))
    check_size(rows, cols)
    floors, sides = bytearray((rows + 1) * cols), bytearray(rows * (cols + 1))
    for y, *ends in across:
        low, high = sorted(row_of(y) * cols + col_of(x) for x in ends)
        floors[low:high] = b"\1" * (high - low)
    for x, *ends in down:
        low, high = sorted(map(row_of, ends))
        sides[low * (cols + 1) + col_of(x) : high * (cols + 1) : cols + 1] = b"\1" * (high - low)
    return from_lines(rows, cols, floors, sides, options, "this SVG")


def _gaps(runs: list[Run]) -> list[float]:
    """Between the places at which lines lie. The tiniest are rounding."""
    gaps = [b - a for a, b in pairwise(sorted({run[0] for run in runs}))]
    least = min(max(gaps, default=0) / 20, 0.05)
    return [gap for gap in gaps if gap > least] if isfinite(sum(gaps)) else []


def _axis(
    runs: list[Run], crossing: list[Run], gaps: list[float], square: float
) -> tuple[Callable[[float], int], int]:
    """From a coordinate to the number of its line of posts; and the number of cells."""
    places, ends = {run[0] for run in runs}, {end for run in crossing for end in run[1:]}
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
