"""The elements of an SVG, and the colour of each stroke. Nothing is fetched or expanded."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import NamedTuple, NoReturn

from ..._errors import FormatError, MazeError
from ..._render.colours import css, rgb
from ..source import Line
from .geometry import Element, Frame, transformed

_OURS = "ui-monospace,Menlo,Consolas,"  # How the fonts of our own drawings begin.
EXPORT_ONLY = "our own SVG, and HTML, are for export only; save the maze as JSON to load it"
_NOT_DRAWN = {"defs", "marker", "symbol", "pattern", "clipPath", "mask"}


class Shape(NamedTuple):
    element: Element
    stroke: str
    frame: Frame


def parse(lines: list[Line]) -> tuple[list[Element], str]:
    """The elements in order, and the text of the style sheets."""
    from xml.parsers import expat

    parser, above = expat.ParserCreate(), lines[0].number - 1
    elements: list[Element] = []
    inside = [-1]
    sheet: list[str] = []

    def refuse(message: str) -> NoReturn:
        raise FormatError(message, line=above + parser.CurrentLineNumber)

    def begin(name: str, attributes: dict[str, str]) -> None:
        tag = name.rpartition(":")[2]
        if not elements and (tag != "svg" or attributes.get("font-family", "").startswith(_OURS)):
            refuse(EXPORT_ONLY)
        elements.append(Element(tag, attributes, inside[-1], above + parser.CurrentLineNumber))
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


def spelled(value: object) -> str:
    """One spelling for each colour that we know."""
    text = str(value).strip().lower()
    if found := re.fullmatch(r"rgb\( *([0-9]{1,3})[, ]+([0-9]{1,3})[, ]+([0-9]{1,3}) *\)", text):
        text = "#" + "".join(f"{int(part):02x}" for part in found.groups())
    with suppress(MazeError):
        return css(rgb(text))
    return text


def shapes_in(elements: list[Element], sheet: str) -> Iterator[Shape]:
    """Those that show. Of a style sheet's selectors, only the last tag, class or id counts."""
    rules: dict[str, dict[str, str]] = {}
    for rule in re.sub(r"/\*[^*]{0,999}\*/", "", sheet).split("}"):
        selectors, _, body = rule.partition("{")
        for selector in selectors.split(","):
            for last in re.findall(r"[.#]?[\w-]+|\*", selector)[-1:]:
                rules.setdefault(last, {}).update(_properties(body))
    states: dict[int, tuple[str, Frame] | None] = {-1: ("", (0j, 1, 1j))}
    colour_of = cache(spelled)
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
        frame = transformed(frame, element) if "transform" in own else frame
        states[number] = stroke, frame
        if tag in ("line", "polyline", "polygon", "path", "rect") and stroke != "none":
            yield Shape(element, stroke, frame)
