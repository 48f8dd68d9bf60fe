"""Read the style sheets of an SVG, and find the rules that apply to each element.

We understand selectors made of tags, classes, ids, `*`, spaces and `>`. A rule with any other
selector, or under a condition, is "doubtful": it may apply to whatever its last part matches.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from reprlib import repr as brief
from typing import NamedTuple

from .document import Element

MAX_RULES = 10_000  # A selector such as `.maze line` counts once for each of its parts.
# It also matches the quotes of url("#name"), and its group keeps that name.
_COMMENT_OR_STRING = (
    r"""(?s)/\*.*?(?:\*/|\Z)|["'](#[\w.:-]{1,999})["']|"[^"\n]{0,999}"|'[^'\n]{0,999}'"""
)
_SIMPLE = r"(?:\*|[\w-]++)?(?:[.#][\w-]++)*+"
_NEVER_AT_REST = r":(hover|focus|active|target|:?before|:?after|:selection)\b"
_HARMLESS_AT_RULE = r"@(-\w+-)?(charset|namespace|font-face|keyframes|page)\b"
# The conditions that hold, and those that do not, for a light screen.
_TRUE = r"(only )?(all|screen)|\(prefers-color-scheme: ?light\)|"
_FALSE = r"(only )?print|(screen and )?\(prefers-color-scheme: ?dark\)"


class Declaration(NamedTuple):
    name: str
    value: str
    is_important: bool = False
    doubt: str = ""  # If we cannot tell whether it applies, this names the reason.


class _Part(NamedTuple):
    """One part of a selector, such as `g.maze` in `g.maze > line`."""

    names: frozenset[str]
    is_parent: bool  # Whether `>` follows it.
    rule: tuple[tuple[int, ...], list[Declaration]] | None  # The last part has the rank and body.


class Context(NamedTuple):
    """The parts of selectors that may match next, because an ancestor matched the part before."""

    descendants: frozenset[int] = frozenset()
    children: frozenset[int] = frozenset()


def declarations(text: str, doubt: str = "") -> list[Declaration]:
    found = []
    for name, colon, value in (part.partition(":") for part in _without_comments(text).split(";")):
        value, _, flag = value.partition("!")
        if colon:
            is_important = flag.strip().lower() == "important"
            found.append(Declaration(name.strip().lower(), value.strip(), is_important, doubt))
    return found


def _without_comments(text: str) -> str:
    """Strings go too. No property that we read has one, and they may hold braces."""
    return re.sub(_COMMENT_OR_STRING, lambda found: found[1] or "", text)


class StyleSheet:
    def __init__(self, elements: list[Element]) -> None:
        self._parts: list[_Part] = []
        self._first_parts: defaultdict[str, list[int]] = defaultdict(list)  # By one of their names.
        self._names: set[str] = set()
        count = 0
        for style in (element for element in elements if element.tag == "style"):
            text = "".join(style.text).replace("<!--", "").replace("-->", "")
            _check_count(text.count("{") // 2, style)  # This refuses a huge sheet quickly.
            text = f"@media {style.attributes.get('media', '')}{{{_without_comments(text)}}}"
            for selectors, body in self._rules(text, style):
                for selector in re.split(r",(?![^()]{0,200}\))", selectors, maxsplit=MAX_RULES):
                    count += len(selector.replace(">", " ").split(None, MAX_RULES)) or 1
                    _check_count(count, style)
                    self._add(selector.strip(), body)

    def _rules(self, text: str, style: Element) -> Iterator[tuple[str, list[Declaration]]]:
        """The selectors and the body of each rule that applies, or may apply."""
        # For each block that is open: "" if it applies, None if it does not, or else a doubt.
        blocks: list[str | None] = [""]
        selectors = None
        for piece in re.finditer("([^{}]*+)([{}])", text):
            content, state = piece[1].strip(), blocks[-1]
            if selectors is not None:
                if piece[2] == "{":
                    raise style.not_understood("a style rule inside another rule")
                if state is not None:
                    yield selectors, declarations(content, state)
                selectors = None
            elif re.search("(?i)@import", content):
                raise style.not_understood("@import")
            elif piece[2] == "}":
                blocks = blocks[:-1] or [""]
            elif (head := content.rpartition(";")[2].strip()).startswith("@"):
                if len(blocks) > 20:
                    raise style.not_understood("a style rule inside very many others")
                blocks.append(_state_inside(" ".join(head.lower().split()), state))
            else:
                selectors = head

    def _add(self, selector: str, body: list[Declaration]) -> None:
        if re.search(_NEVER_AT_REST, selector) and ":not(" not in selector:
            return
        words = selector.replace(":root", "svg").replace(">", " > ").split()
        is_understood = all(word == ">" or re.fullmatch(_SIMPLE, word) for word in words)
        if not (is_understood and words and ">" not in (words[0], words[-1])):
            body = [each._replace(doubt=f"the selector {brief(selector)}") for each in body]
            plain = re.sub(r"\[[^][]*\]|\([^()]*\)", "", selector)
            last = re.split(r"[\s>+~]+", plain)[-1].partition(":")[0]
            words = [last if re.fullmatch(_SIMPLE, last) else "*"]
        first, joined = len(self._parts), " ".join(words)
        tags = len(re.findall(r"(?<![.#\w-])[\w-]", joined))
        # A doubtful selector may be more specific than any other, so it comes last.
        rank = (not is_understood, joined.count("#"), joined.count("."), tags, first)
        for word, following in zip(words, [*words[1:], None], strict=True):
            if word != ">":
                names = frozenset(re.findall(r"[.#]?[\w-]+", word))
                rule = (rank, body) if following is None else None
                self._parts.append(_Part(names, following == ">", rule))
                self._names |= names
        self._first_parts[min(self._parts[first].names, default="*")].append(first)

    def names_of(self, element: Element) -> frozenset[str]:
        """The tag, classes and id of an element, as far as some selector uses them."""
        if not self._names:
            return frozenset()
        classes = (f".{name}" for name in element.attributes.get("class", "").split())
        return frozenset({element.tag, f"#{element.attributes.get('id')}", *classes} & self._names)

    def match(self, names: frozenset[str], context: Context) -> tuple[list[Declaration], Context]:
        """The declarations for an element, the weakest first, and the context for its children."""
        starting = (at for name in ("*", *names) for at in self._first_parts.get(name, ()))
        rules = []
        descendants: set[int] = set()
        children: set[int] = set()
        for at in (*starting, *context.descendants, *context.children):
            part = self._parts[at]
            if part.names <= names:
                if part.rule:
                    rules.append(part.rule)
                else:
                    (children if part.is_parent else descendants).add(at + 1)
        if not descendants <= context.descendants:
            context = Context(context.descendants | descendants)
        found = [each for _, body in sorted(rules, key=lambda rule: rule[0]) for each in body]
        return found, Context(context.descendants, frozenset(children))


def _check_count(rules: int, style: Element) -> None:
    if rules > MAX_RULES:
        message = f"this SVG is past the limit of {MAX_RULES:,} style rules; export it as PNG"
        raise style.error(message)


def _state_inside(at_rule: str, outer: str | None) -> str | None:
    condition = at_rule.removeprefix("@media").strip()
    if outer is None or re.match(_HARMLESS_AT_RULE, at_rule) or re.fullmatch(_FALSE, condition):
        return None
    return outer if re.fullmatch(_TRUE, condition) else f"the rule {brief(at_rule)}"
