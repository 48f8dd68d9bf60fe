"""What parts the cells of a row of text, and what merely ends it."""

import re
from itertools import chain

from ..._building.options import Options
from ..._building.signs import FLOORS, canonical, fold, known_signs
from ..source import Line, is_blank

PACKED = ""
_SAMPLE = 200  # The rows that are enough to tell the layout from.


def without_row_ends(lines: list[Line], options: Options) -> list[Line]:
    """Drop a comma or semicolon that only ends rows, and quotes around whole rows."""
    texts = [line.text.strip() for line in lines if not is_blank(line)]
    for end in ",;":
        only_ends = all(text.find(end) in (-1, len(text) - 1) for text in texts)
        closes = 2 * sum(text.endswith(end) for text in texts) >= len(texts)
        if only_ends and closes and end not in known_signs(options):
            lines = [Line(number, text.rstrip().removesuffix(end)) for number, text in lines]
            texts = [text.removesuffix(end) for text in texts]
    if all(re.fullmatch(r"""("[^"]*"|'[^']*')""", text) for text in texts):
        return [Line(number, text.strip()[1:-1]) for number, text in lines]
    return lines


def find_separator(lines: list[Line], options: Options) -> str:
    known = known_signs(options)
    texts = [line.text[:10_000].strip() for line in lines[:_SAMPLE] if not is_blank(line)]

    def is_run_of_signs(word: str) -> bool:
        sign = canonical(word)
        if not isinstance(sign, str):
            return len(word) > 2 and set(word) <= {"0", "1"} and sign not in known - {0, 1}
        return fold(sign) not in known and all(fold(canonical(char)) in known for char in word)

    for separator in ";,\t":
        if 2 * sum(separator in text for text in texts) >= len(texts) and separator not in known:
            fields = {field.strip() for text in texts for field in text.split(separator)}
            if not any(isinstance(canonical(f), str) and is_run_of_signs(f) for f in fields):
                return separator

    # Spaces separate cells unless they are the floor: then walls run together, or nothing else
    # in the grid could be floor.
    words = set(chain.from_iterable(map(str.split, texts)))
    if not any(" " in text for text in texts) or any(map(is_run_of_signs, words)):
        return PACKED
    signs = {fold(canonical(word.strip('"'))) for word in words}
    if any(isinstance(sign, str) and len(sign) > 1 and len(set(sign)) == 1 for sign in signs):
        return PACKED
    in_step = len({len(text.split()) for text in texts}) == 1 and "  " not in "".join(texts)
    numbers = any(not isinstance(sign, str) for sign in signs)
    return " " if signs & FLOORS or (in_step and (numbers or signs - known)) else PACKED
