"""Parse the XML of an SVG into a list of elements. Nothing is fetched or expanded."""

from typing import NamedTuple, NoReturn

from ..._errors import FormatError, MazeError
from ..text.numbered_lines import TextLine

MAX_DEPTH = 500
_OUR_FONTS = "ui-monospace,Menlo,Consolas,"  # The fonts of our own drawings begin like this.
EXPORT_ONLY = "our own SVG, and HTML, are for export only; save the maze as JSON to load it"
REMOVE_IT = "remove it, or export the maze as PNG and load that"


class Element(NamedTuple):
    tag: str
    attributes: dict[str, str]
    children: list["Element"]
    line: int
    text: list[str]  # Only the text of <style> and <script> is kept.

    def error(self, message: str) -> FormatError:
        return FormatError(message, line=self.line)

    def not_understood(self, what: str) -> FormatError:
        cause = f"{what} could hide or move a wall, and gridmaze does not understand it"
        return self.error(f"{cause}; {REMOVE_IT}")

    @property
    def link(self) -> str:
        """The value of `href` or `xlink:href`."""
        return next((v for name, v in self.attributes.items() if name.endswith("href")), "")


def parse(lines: list[TextLine]) -> list[Element]:
    """All elements, in the order of the file. The first one is the root."""
    from xml.parsers import expat

    parser, lines_above = expat.ParserCreate(), lines[0].number - 1
    parser.buffer_text = True
    elements: list[Element] = []
    unclosed: list[Element] = []

    def refuse(message: str) -> NoReturn:
        raise FormatError(message, line=lines_above + parser.CurrentLineNumber)

    def begin(name: str, attributes: dict[str, str]) -> None:
        line = lines_above + parser.CurrentLineNumber
        element = Element(name.rpartition(":")[2], attributes, [], line, [])
        if unclosed:
            unclosed[-1].children.append(element)
        elif problem := _problem_with_root(element):
            refuse(problem)
        if len(unclosed) >= MAX_DEPTH:
            refuse(
                f"this SVG is past the limit of {MAX_DEPTH} levels of nesting; ungroup its lines"
            )
        elements.append(element)
        unclosed.append(element)

    def add_text(text: str) -> None:
        if unclosed[-1].tag in ("style", "script"):
            unclosed[-1].text.append(text)

    def check_instruction(name: str, data: str) -> None:
        if name == "xml-stylesheet":
            refuse("this SVG uses a style sheet in another file; copy its rules into a <style>")

    parser.StartElementHandler, parser.EndElementHandler = begin, lambda name: unclosed.pop()
    parser.CharacterDataHandler, parser.ProcessingInstructionHandler = add_text, check_instruction
    parser.EntityDeclHandler = lambda *_: refuse(
        "this SVG declares an entity; export it without entities"
    )
    try:
        parser.Parse("\n".join(line.text for line in lines).lstrip(), True)
    except (expat.ExpatError, ValueError) as error:
        if isinstance(error, MazeError):
            raise
        refuse(f"this is not well-formed SVG ({str(error).partition(':')[0]}); export it again")
    return elements


def _problem_with_root(root: Element) -> str | None:
    if root.tag == "html" or root.attributes.get("font-family", "").startswith(_OUR_FONTS):
        return EXPORT_ONLY
    if root.tag == "map":
        return "this is a map from Tiled or a similar editor; export its layer of walls as CSV"
    if root.tag != "svg":
        return (
            f"this is XML that begins with <{root.tag[:40]}>, and not SVG; export the grid as CSV"
        )
    return None
