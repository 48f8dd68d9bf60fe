"""List the shapes of an SVG that show, in the order in which they are drawn."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..._errors import FormatError
from . import appearance
from .appearance import ElementStyle
from .css import Context, Declaration, StyleSheet, declarations
from .document import Element
from .line_positions import (
    IDENTITY,
    NOWHERE,
    ROUND,
    Bounds,
    Transform,
    placed,
    point,
    rectangle_of,
    transformed,
)

_GROUPS = {"svg", "g", "a", "switch"}
_STRAIGHT = {"line", "polyline", "polygon", "path", "rect"}
_SHAPES = _STRAIGHT | ROUND
_ANIMATIONS = {"set", "animate", "animateTransform", "animateMotion"}
_CONDITIONS = {"systemLanguage", "requiredFeatures", "requiredExtensions"}


class Shape(NamedTuple):
    """An element that shows, with all that it passes on to the elements inside it."""

    element: Element
    style: ElementStyle
    context: Context
    transform: Transform = IDENTITY
    clips: tuple[Bounds, ...] = ()  # Only what is inside all of these shows.
    doubt: str = ""  # It names something that could hide or move the shape.


class ShapeFinder:
    """Walks through the groups of an SVG, and keeps track of what each passes on."""

    def __init__(self, elements: list[Element]) -> None:
        self._root, self._sheet = elements[0], StyleSheet(elements)
        self._by_id = {
            e.attributes["id"].lower(): e for e in reversed(elements) if "id" in e.attributes
        }
        self._animated: dict[int, list[Declaration]] = {}  # By the id() of an element.
        self._styles: dict[tuple[object, ...], tuple[ElementStyle, Context]] = {}
        self._used: set[tuple[int, int]] = set()
        self._most_steps = 10 * len(elements) + 20_000
        for element in elements:
            if element.tag == "script" and ("".join(element.text).strip() or element.link):
                raise element.not_understood("a <script>")
            for child in element.children:
                if child.tag in _ANIMATIONS:
                    target = self._by_id.get(child.link.lower().removeprefix("#"), element)
                    self._animated.setdefault(id(target), []).append(_as_declaration(child))

    def shapes(self) -> Iterator[Shape]:
        unfinished = [(iter([self._root]), Shape(self._root, appearance.DEFAULT, Context()))]
        for step in range(2 * self._most_steps):
            if not unfinished:
                return
            elements, outer = unfinished[-1]
            if (element := next(elements, None)) is None:
                unfinished.pop()
            elif (own := self._enter(element, outer)) is None:
                continue
            elif element.tag in _SHAPES:
                yield own
            else:
                inside = self._inside(element, own.style, may_repeat=step < self._most_steps)
                unfinished.append((iter(inside), own))
        raise self._root.not_understood("a <use> that repeats too much, or repeats itself,")

    def _inside(self, element: Element, style: ElementStyle, *, may_repeat: bool) -> list[Element]:
        if element.tag == "switch":  # It draws the first child whose conditions hold.
            drawn = (child for child in element.children if child.tag in _GROUPS | _STRAIGHT)
            return [child for child in drawn if "requiredExtensions" not in child.attributes][:1]
        if element.tag != "use":
            return element.children
        if not (target := self._by_id.get(element.link.lower().removeprefix("#"))):
            raise element.not_understood("a <use> of something that is not in this file")
        # If there are very many copies, one for each style is enough to show their colours.
        if (key := (id(target), id(style))) in self._used and not may_repeat:
            return []
        self._used.add(key)
        return [target]

    def _enter(self, element: Element, outer: Shape) -> Shape | None:
        """The result is None if the element draws nothing that we read."""
        tag, given = element.tag, element.attributes
        is_used_symbol = tag == "symbol" and outer.element.tag == "use"
        if tag not in _SHAPES and tag not in _GROUPS and tag != "use" and not is_used_symbol:
            return None
        style, context = self._style(element, outer)
        if style.is_removed:
            return None
        doubt, transform, clips = style.doubt or outer.doubt, outer.transform, outer.clips
        if is_inner := tag in ("use", "svg", "symbol") and element is not self._root:
            doubt = "a <svg>" if tag == "svg" else "a <use>"
        elif not _CONDITIONS.isdisjoint(given):
            doubt = min(_CONDITIONS.intersection(given))
        text = style.values["transform"] or given.get("transform", "")
        try:
            transform = transformed(transform, text)
        except ValueError:
            doubt, transform = f"the transform {text[:40]!r}", NOWHERE
        if is_inner:
            transform = _moved(transform, element)
        if (clip := style.values["clip-path"]) != "none":
            if bounds := self._clip(clip, transform):
                clips = (*clips, bounds)
            else:
                doubt = "a clip-path that is not one rectangle"
        return Shape(element, style, context, transform, clips, doubt)

    def _style(self, element: Element, outer: Shape) -> tuple[ElementStyle, Context]:
        """Most elements look like many others, so each style is worked out only once."""
        given, names = element.attributes, self._sheet.names_of(element)
        attributes = tuple(pair for pair in given.items() if pair[0] in appearance.ATTRIBUTES)
        inline, animated = given.get("style", ""), tuple(self._animated.get(id(element), ()))
        own = element.tag, names, attributes, inline, animated, "transform" in given
        if (key := (id(outer.style), own)) not in self._styles:
            from_sheet, context = self._sheet.match(names, outer.context)
            declared = [Declaration(name, value.strip()) for name, value in attributes]
            declared += *from_sheet, *declarations(inline), *animated
            self._styles[key] = appearance.style_of(declared, outer.style, element), context
        return self._styles[key]

    def _clip(self, value: str, transform: Transform) -> Bounds | None:
        """The rectangle of a clip-path. Matplotlib and Figma put one around every drawing."""
        name = re.fullmatch(r"""url\(["']?#(.*?)["']?\)""", value)
        clip = self._by_id.get(name[1]) if name else None
        if not clip or len(clip.children) != 1 or clip.children[0].tag not in _STRAIGHT:
            return None
        given = clip.attributes | clip.children[0].attributes
        if "clip-path" in given or given.get("clipPathUnits") == "objectBoundingBox":
            return None
        try:
            for each in clip, clip.children[0]:
                transform = transformed(transform, each.attributes.get("transform", ""))
        except ValueError:
            return None
        return rectangle_of(clip.children[0], transform)


def _moved(transform: Transform, element: Element) -> Transform:
    """The transform inside a <use>, a <symbol> or an inner <svg>."""
    if "viewBox" in element.attributes:
        return NOWHERE
    try:
        return placed(transform, point(element, "x", "y")), transform[1], transform[2]
    except FormatError:
        return NOWHERE


def _as_declaration(animation: Element) -> Declaration:
    """An animation sets a property to values that we do not know."""
    name = animation.attributes.get("attributeName", "transform")
    name = name if name in appearance.ATTRIBUTES and name not in ("mask", "filter") else "transform"
    return Declaration(name, "revert", is_important=True, doubt=f"an <{animation.tag}>")
