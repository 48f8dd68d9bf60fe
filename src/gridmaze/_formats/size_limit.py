"""Refuse text that is past the limit on cells before it is held in memory, or cut into lines.

Each counter reads the text one chunk at a time, and yields a number of cells that the maze has at
least. If a counter counts too few, the format's reader still refuses the maze, only later.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from math import ceil, gcd
from typing import TypeAlias

from .._errors import FormatError
from .._grid import MAX_CELLS, check_size
from .text.numbered_lines import TextLine

CHUNK = 1 << 20

# A counter gets the first rows of a maze, and then its whole text with one byte for each character.
CellCounter: TypeAlias = Callable[[list[TextLine], Iterable[bytes]], Iterator[int]]


def check(count_cells: CellCounter, sample: list[TextLine], chunks: Iterable[str]) -> None:
    narrow = (chunk.encode("latin-1", "replace") for chunk in chunks if chunk)
    if any(cells > MAX_CELLS for cells in count_cells(sample, narrow)):
        raise FormatError(
            f"this maze is past the limit of {MAX_CELLS:,} cells (100 million); use a smaller one"
        )


class _WordCounter:
    """Counts words, even if they span two chunks. The bytes of `between` separate the words."""

    def __init__(self, between: bytes, ignored: bytes = b"") -> None:
        self.table, self.ignored = bytes(byte not in between for byte in range(256)), ignored
        self.count, self.marks = 0, b"\0"

    def add(self, chunk: bytes) -> int:
        self.marks = self.marks[-1:] + chunk.translate(self.table, self.ignored)
        self.count += self.marks.count(b"\0\1")
        return self.count


def _row_counter() -> _WordCounter:
    return _WordCounter(b"\r\n", ignored=b' \t,;"')


def _long_rows(chunks: Iterable[bytes], least: int) -> Iterator[int]:
    """Count the lines of `least` bytes or more. This is quick, as it only looks for line ends."""
    count = start = 0
    for chunk in chunks:
        while (end := chunk.find(b"\n", max(start, 0))) >= 0:
            count, start = count + (end - start >= least), end + 1
        start -= len(chunk)
        yield count + (-start >= least)


def separated(separator: str, sample: list[TextLine], chunks: Iterable[bytes]) -> Iterator[int]:
    """Each word is a cell. Every row has as many cells as the first, though some may be empty."""
    first = sample[0].text.strip(",;\t ")
    width = len(first.split(None if separator == " " else separator))
    if len(sample) > 1 and len(first) > 1000 and len(first) > 3 * width:
        return (width * rows for rows in _long_rows(chunks, 2 * width - 1))
    if any(re.search(r"(^|[,;\t]) *[,;\t]", line.text) for line in sample):
        return (width * rows for rows in map(_row_counter().add, chunks))
    return map(_WordCounter(b" \t\r\n,;").add, chunks)


def packed(sample: list[TextLine], chunks: Iterable[bytes]) -> Iterator[int]:
    """Each sign is a cell, and every row is as wide as the widest."""
    rows, signs = _row_counter(), 0
    width = max(len(line.text.strip(" \t,;\"'[]")) for line in sample) if len(sample) > 1 else 1
    for chunk in chunks:
        signs += len(chunk.translate(None, b" \t\r\n,;\"'[](){}"))
        rows.add(chunk)
        while len(sample) > 1 and (at := rows.marks.find(b"\1" * (2 * width + 4))) >= 0:
            width = (rows.marks + b"\0").index(0, at) - at - 2
        yield max(signs, rows.count * width)


def nested(sample: list[TextLine], chunks: Iterable[bytes]) -> Iterator[int]:
    """Each item of the lists is a cell, or each character if the rows are strings."""
    rows_are_strings = any(re.search(r"""["'][^"',]{9}""", line.text) for line in sample)
    if rows_are_strings:
        return packed(sample[:1], chunks)
    if any(re.search(r"\s(#|//)", line.text) for line in sample):
        chunks = (re.sub(rb"\s(#|//).*", b"", chunk) for chunk in chunks)
    return map(_WordCounter(b" \t\r\n,;[](){}").add, chunks)


def listed(sample: list[TextLine], chunks: Iterable[bytes]) -> Iterator[int]:
    """Each line is a cell."""
    return map(_row_counter().add, chunks)


def drawn(sample: list[TextLine], chunks: Iterable[bytes]) -> Iterator[int]:
    """A cell spans the columns from post to post, and the lines from wall to wall."""
    signs = re.compile(r"[+o|│┃║┌-╋╴-╻]")
    posts = {found.start() for line in sample[:20] for found in signs.finditer(line.text, 0, 1000)}
    wide = max(gcd(*posts), 2)
    walls = [at for at, line in enumerate(sample) if re.search("[-=─━═_]", line.text)]
    tall = min((below - above for above, below in pairwise(walls)), default=2)
    lines = characters = 0
    for chunk in chunks:
        lines, characters = lines + chunk.count(b"\n"), characters + len(chunk)
        if lines and (end := chunk.rfind(b"\n")) >= 0:
            is_cut = end < len(chunk) - 1
            width = ceil((characters - len(chunk) + end + 1) / lines) - 1 - (b"\r" in chunk)
            yield (lines + is_cut - 1) // tall * ((width - 1) // wide)


def declared(sample: list[TextLine], chunks: Iterable[bytes]) -> Iterator[int]:
    """The size is in a header."""
    head = " ".join(line.text for line in sample[:20])
    number = r"\s*([0-9]{1,18})"
    for pattern in (
        rf'"shape"\s*:\s*\[{number}\s*,{number}',
        rf"(?i)(?:height|width){number}\D+{number}",
    ):
        if found := re.search(pattern, head):
            check_size(int(found[1]), int(found[2]))
    return iter(())
