"""Recognize files that gridmaze does not read, so that the error names the true cause."""

import re

from .._errors import FormatError
from .text import movingai
from .text.numbered_lines import TextLine

_SIDES = ("north|top|up|n", "east|right|e", "south|bottom|down|s", "west|left|w")
_CELL_AS_KEY = r"""\{\s*["']?[(\[]?\s*[0-9]{1,9}\s*,\s*[0-9]{1,9}\s*[)\]]?["']?\s*:"""
_TO_EXITS = (
    "add up each cell's open sides as N=1 E=2 S=4 W=8, and pass the rows of those sums to "
    "Maze.from_exits()"
)


def refuse_binary(head: bytes) -> None:
    is_zip = head.startswith(b"PK\3\4")
    if head.startswith(b"\x93NUMPY") or (is_zip and b".npy" in head[:300]):
        raise FormatError(
            "this is a NumPy file; read it with numpy.load(), and pass the array to Maze()"
        )


def refuse_text(sample: list[TextLine]) -> None:
    first, head = sample[0], " ".join(line.text[:2000] for line in sample[:40])
    if movingai.lists_scenarios(first):
        raise FormatError("this is a Moving AI scenario file; open it with load_scenarios()")
    if re.search(r'"format"\s*:\s*"gridmaze"', head):
        if not first.text.lstrip().startswith("{"):
            raise first.error("JSON allows no comment or title above it; remove this line")
    elif "{" in head and all(
        re.search(rf"(?i)\b({side})(_?wall)?['\"]?\s*:\s*(true|false|0|1)", head) for side in _SIDES
    ):
        raise FormatError(
            "each cell here is an object with a flag for each side, which may mean wall or open; "
            f"read it with json, {_TO_EXITS}"
        )
    elif re.search(_CELL_AS_KEY, head):
        raise FormatError(
            "this is a dictionary with a key for each cell; read it with ast.literal_eval(), "
            + _TO_EXITS
        )
