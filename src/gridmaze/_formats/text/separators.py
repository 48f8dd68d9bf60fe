"""Find the character that separates the cells of a row, and split rows at it."""

import csv
import re
from itertools import chain

from ..._model.building.options import Options
from ..._model.building.signs import FLOORS, canonical, known_signs, upper_case
from .numbered_lines import TextLine, is_blank

PACKED = ""  # There is no separator, so each character is a cell.
_SAMPLE = 200  # This many rows are enough to find the separator.


def delimiters_in(texts: list[str]) -> list[str]:
    """Which of the semicolon, the comma and the tab are in at least half of the rows."""
    return [each for each in ";,\t" if 2 * sum(each in text for text in texts) >= len(texts)]


def find_separator(lines: list[TextLine], options: Options, *, are_costs: bool) -> str:
    """A semicolon, a comma, a tab, a space or `PACKED`."""
    texts = [line.text[:10_000].strip() for line in lines[:_SAMPLE] if not is_blank(line)]
    if are_costs:
        return _between_costs([text.rstrip(",;") for text in texts])
    return _between_signs(texts, options)


def _between_costs(texts: list[str]) -> str:
    if found := delimiters_in(texts):
        return min(found, key=";\t,".index)  # The comma is last, as it may be a decimal mark.
    has_spaces = 2 * sum(" " in text for text in texts) >= len(texts)
    return " " if has_spaces or any("." in text for text in texts) else PACKED


def _between_signs(texts: list[str], options: Options) -> str:
    known = known_signs(options)

    def is_run_of_signs(word: str) -> bool:
        sign = canonical(word)
        if not isinstance(sign, str):
            return len(word) > 2 and set(word) <= {"0", "1"} and sign not in known - {0, 1}
        return upper_case(sign) not in known and all(
            upper_case(canonical(char)) in known for char in word
        )

    for separator in delimiters_in(texts):
        fields = {field.strip() for text in texts for field in text.split(separator)}
        words = (field for field in fields if isinstance(canonical(field), str))
        if separator not in known and not any(map(is_run_of_signs, words)):
            return separator

    # A space may be the separator or the floor. It is the floor if signs touch each other, or if
    # no other sign in the grid could be the floor.
    distinct = set(chain.from_iterable(map(str.split, texts)))
    if not any(" " in text for text in texts) or any(map(is_run_of_signs, distinct)):
        return PACKED
    signs = {upper_case(canonical(word.strip('"'))) for word in distinct}
    if any(isinstance(sign, str) and len(sign) > 1 and len(set(sign)) == 1 for sign in signs):
        return PACKED
    is_regular = len({len(text.split()) for text in texts}) == 1 and "  " not in "".join(texts)
    has_numbers = any(not isinstance(sign, str) for sign in signs)
    return " " if signs & FLOORS or (is_regular and (has_numbers or signs - known)) else PACKED


def without_row_ends(lines: list[TextLine], options: Options) -> list[TextLine]:
    """Drop a comma or semicolon that only ends rows, and quotes around whole rows."""
    texts = [line.text.strip() for line in lines if not is_blank(line)]
    for end in ",;":
        is_only_last = all(text.find(end) in (-1, len(text) - 1) for text in texts)
        ends_most = 2 * sum(text.endswith(end) for text in texts) >= len(texts)
        if is_only_last and ends_most and end not in known_signs(options):
            lines = [TextLine(number, text.rstrip().removesuffix(end)) for number, text in lines]
            texts = [text.removesuffix(end) for text in texts]
    if all(re.fullmatch(r"""("[^"]*"|'[^']*')""", text) for text in texts):
        return [TextLine(number, text.strip()[1:-1]) for number, text in lines]
    return lines


def split_fields(line: TextLine, separator: str) -> list[str]:
    """The cells of a row, without their quotes and without the white space around them."""
    if separator == PACKED:
        return list(line.text.strip())
    if '"' not in line.text:
        return [field.strip() for field in line.text.split(None if separator == " " else separator)]
    text = line.text.strip(None if separator == " " else " ")
    try:
        fields = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise line.error(f"cannot split this row into cells ({error}); check its quotes") from None
    return [field.strip() for field in fields]
