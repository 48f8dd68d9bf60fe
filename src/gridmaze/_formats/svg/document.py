"""The elements of an SVG, and the colour of each stroke. Nothing is fetched or expanded."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import NamedTuple, NoReturn

from ..._errors import FormatError, MazeError
from ..._render.colours import css, rgb
from ..source import Line
from .geometry import Element, Transform, transformed

_OURS = "ui-monospace,Menlo,Consolas,"  # How the fonts of our own drawings begin.
EXPORT_ONLY = "our own SVG, and HTML, are for export only; save the maze as JSON to load it"
_OPACITIES = ("opacity", "stroke-opacity")
_MOST_RULES = 200
_NOT_DRAWN = {"defs", "marker", "symbol", "pattern", "clipPath", "mask"}


class Shape(NamedTuple):
    element: Element
    stroke: str
    transform: Transform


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


def colour_code(value: object) -> str:
    """One spelling for each colour that we know."""
    text = str(value).strip().lower()
    if found := re.fullmatch(r"rgb\( *([0-9]{1,3})[, ]+([0-9]{1,3})[, ]+([0-9]{1,3}) *\)", text):
        text = "#" + "".join(f"{int(part):02x}" for part in found.groups())
    with suppress(MazeError):
        return css(rgb(text))
    return text


def _names(element: Element) -> set[str]:
    """What a selector may call it."""
    classes = (f".{name}" for name in element.attributes.get("class", "").split())
    return {element.tag, f"#{element.attributes.get('id')}", *classes}


class _StyleSheet:
    """Style rules that pick elements by tag, class or id, and by those of their ancestors."""

    def __init__(self, text: str, elements: list[Element]) -> None:
        self.elements, self.rules = elements, []
        for rule in re.sub(r"/\*[^*]{0,999}\*/", "", text).split("}")[:_MOST_RULES]:
            selectors, _, body = rule.partition("{")
            for selector in filter(str.strip, selectors.split(",")[:_MOST_RULES]):
                parts = selector.replace(">", " ").split()
                chain = [set(re.findall(r"[.#:]?[\w-]+", part)) for part in reversed(parts)]
                rank = selector.count("#"), selector.count("."), len(chain)
                self.rules.append((rank, chain, _properties(body)))
        self.rules.sort(key=lambda rule: rule[0])
        self._found: dict[tuple[object, ...], dict[str, str]] = {}

    def properties(self, element: Element) -> dict[str, str]:
        given = element.attributes
        key = element.parent, element.tag, given.get("class"), given.get("id")
        if key not in self._found:
            picked = (found for _, chain, found in self.rules if self._picks(chain, element))
            self._found[key] = {name: value for each in picked for name, value in each.items()}
        return given | self._found[key] | _properties(given.get("style", ""))

    def _picks(self, chain: list[set[str]], element: Element) -> bool:
        if not chain or not chain[0] <= _names(element):
            return False
        for names in chain[1:]:
            while element.parent >= 0:
                if names <= _names(element := self.elements[element.parent]):
                    break
            else:
                return False
        return True


def _is_hidden(tag: str, own: dict[str, str]) -> bool:
    """A guide or a solution may be faint or dashed, but a wall is not."""
    return (
        tag in _NOT_DRAWN
        or own.get("display") == "none"
        or own.get("visibility") == "hidden"
        or own.get("stroke-dasharray", "none") not in ("none", "", "0")
        or any(re.fullmatch(r"0|0?\.[0-4][0-9]*", own.get(name, "1")) for name in _OPACITIES)
    )


def shapes_in(elements: list[Element], styles: str) -> Iterator[Shape]:
    """Those that show."""
    states: dict[int, tuple[str, Transform] | None] = {-1: ("", (0j, 1, 1j))}
    sheet, colour_of = _StyleSheet(styles, elements), cache(colour_code)
    for number, element in enumerate(elements):
        tag, own = element.tag, sheet.properties(element)
        if (state := states[element.parent]) is None or _is_hidden(tag, own):
            states[number] = None
            continue
        if tag == "use" or (tag == "svg" and number):
            message = f"a <{tag}> here is not read; export the walls as plain lines"
            raise FormatError(message, line=element.line)
        stroke, transform = colour_of(own.get("stroke", state[0])), state[1]
        transform = transformed(transform, element) if "transform" in own else transform
        states[number] = stroke, transform
        if tag in ("line", "polyline", "polygon", "path", "rect") and stroke != "none":
            yield Shape(element, stroke, transform)
