"""Input past the limits on cells and on SVG, in many shapes, under a cap of 2 GB on memory."""

import subprocess
import sys
import tempfile
from pathlib import Path

from timing import report

SIDE = 10_000
# A head, a piece and how often it is repeated, and a tail.
FILES = {
    "tall": ("", "#........#\n", 10_001_000, ""),
    "one column": ("", ".\n", 100_000_001, ""),
    "one row": ("", ".", 100_000_001, ""),
    "square, with a title": ("My maze\n", "#" + " " * (SIDE - 2) + "#\r\n", SIDE + 1, ""),
    "one long row, last": ("", "# #\n", 5_000_000, "#" * 100),
    "blocks": ("", "█ " * (SIDE // 2 - 1) + "██\n", SIDE + 1, ""),
    "csv": ("", "0," * (SIDE - 1) + "1\n", SIDE + 1, ""),
    "tall csv": ("", "0,1\n", 50_000_001, ""),
    "csv with empty cells": ("", "x" + "," * 9 + "x\n", 10_001_000, ""),
    "floats": ("", "0.0e+00 " * (SIDE - 1) + "1.0e+00\n", SIDE + 1, ""),
    "json on one line": ("[", "[" + "0, " * SIDE + "1], ", SIDE - 1, "[" + "0, " * SIDE + "1]]"),
    "json, a row a line": ("[\n", "[" + "0," * SIDE + "1],\n", SIDE, "]"),
    "json, a cell a line": ("[\n", "[\n0,\n1\n],\n", 50_000_001, "]"),
    "strings": ("[", '"' + "." * SIDE + '", ', SIDE + 1, "]"),
    "drawing": ("+--" * SIDE + "+\n", "|  " * SIDE + "|\n" + "+--" * SIDE + "+\n", SIDE + 1, ""),
    "underscores": (" _" * SIDE + "\n", "|_" * SIDE + "|\n", SIDE + 1, ""),
    "hex": ("", "FFFFFFFFFF\n", 10_001_000, ""),
    "moving ai": ("type octile\nheight 50000001\nwidth 2\nmap\n", "..\n", 50_000_001, ""),
    "svg, nesting": ("<svg>", "<g>", 10_000_000, ""),
    "svg, rules": ("<svg><style>", ".a g{stroke:red}\n", 2_000_000, "</style></svg>"),
    "svg, selectors": ("<svg><style>", ".a,", 10_000_000, "g{stroke:red}</style></svg>"),
    "svg, one long selector": ("<svg><style>", "g ", 10_000_000, "{stroke:red}</style></svg>"),
    "blank lines (loads)": ("S.G", "\n", 20_000_000, ""),
}
CALLS = {
    "rows in a list": "rows = [[0]] * 100_000_001; work = lambda: Maze(rows)",
    "rows without end": "work = lambda: Maze(itertools.repeat([0] * 10))",
    "a shape": "work = lambda: Maze.load('maze.png', shape=(20_000, 20_000))",
    "a string": "text = '#........#\\n' * 10_001_000; work = lambda: Maze.from_text(text)",
}
CHILD = """
import itertools, resource, time
resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
from gridmaze import Maze, MazeError
{}
began = time.perf_counter()
try:
    said = work().shape
except MazeError as error:
    said = "refused" if "limit" in str(error) else error
print(f"{{time.perf_counter() - began:.2f}} s, {{said}}")
"""


def attempt(name, code):
    done = subprocess.run(
        [sys.executable, "-c", CHILD.format(code)], capture_output=True, text=True
    )
    report(f"limit, {name}", done.stdout.strip() or done.stderr.splitlines()[-1])


def refusing(folder):
    with tempfile.TemporaryDirectory() as scratch:
        for name, (head, piece, count, tail) in FILES.items():
            (path := Path(scratch, "maze")).write_bytes((head + piece * count + tail).encode())
            attempt(name, f"work = lambda: Maze.load({str(path)!r})")
    for name, code in CALLS.items():
        attempt(name, code)
