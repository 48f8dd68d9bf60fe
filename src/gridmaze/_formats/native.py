"""Our own JSON, which holds everything about a maze. Every version must stay readable."""

import json
import re
from reprlib import repr as brief
from typing import Any

from .._errors import FormatError, MazeError
from .._geometry import HEADINGS
from .._grid import EAST_WALL, OPEN, SOUTH_WALL, Grid, byte_table, check_size, pad
from .._model.building.costs import with_costs
from .._model.building.options import Options
from .._model.link_view import add_links
from .text.numbered_lines import TextLine

VERSION = 2  # Version 2 adds "links". A maze with no links is still written as version 1.
_KEYS = ("format", "version", "shape", "thin_walls", "start", "goals", "cells", "costs")

# The sign for each value of a cell's byte. They come in pairs, solid and then open: with no thin
# wall, with one to the east, with one to the south, and with both.
_SIGNS = "#.E|S_BJ"


def detect(lines: list[TextLine]) -> bool:
    return bool(re.match(r'\s*\{\s*("[^"]*"\s*:|\}|$)', " ".join(t[:200] for _, t in lines[:9])))


def write(grid: Grid) -> bytes:
    fields = {
        "format": "gridmaze",
        "version": 2 if grid.links else 1,
        "shape": [grid.rows, grid.cols],
        "thin_walls": grid.thin,
        "start": grid.start,
        "goals": sorted(grid.goals),
    }
    tables: dict[str, list[Any]] = {
        "cells": [row.decode() for row in grid.translated_rows(_SIGNS.encode())]
    }
    if grid.costs:
        tables["costs"] = [grid.costs[row].tolist() for row in grid.row_slices()]
    if grid.links:
        tables["links"] = [
            {
                "from": grid.cell(source),
                "side": HEADINGS[side].value,
                "to": None if target is None else grid.cell(target),
            }
            for (source, side), target in grid.links.items()
        ]
    parts = [f'  "{key}": {json.dumps(value)}' for key, value in fields.items()]
    for key, rows in tables.items():
        parts.append(f'  "{key}": [\n    ' + ",\n    ".join(map(json.dumps, rows)) + "\n  ]")
    return ("{\n" + ",\n".join(parts) + "\n}\n").encode()


def read(lines: list[TextLine], options: Options) -> Grid:
    data = _parse(lines)
    if not isinstance(data, dict) or data.get("format") != "gridmaze":
        raise FormatError(
            'this JSON lacks "format": "gridmaze"; read it with json, and pass its grid to Maze() '
            "if that is rows of tiles, or to Maze.from_exits() if it is each cell's open sides"
        )
    options.refuse("gridmaze's JSON")
    version = data.get("version")
    if type(version) is int and version > VERSION:
        raise FormatError(
            f"this file is version {version}, newer than the version {VERSION} that this release "
            "reads; upgrade gridmaze"
        )
    _expect(type(version) is int and version >= 1, "version", "a whole number from 1")
    keys = _KEYS if version == 1 else (*_KEYS, "links")
    if unknown := sorted(data.keys() - keys):
        raise FormatError(
            f"unknown key {unknown[0][:40]!r}; version {version} has {', '.join(keys)}"
        )
    grid = _walls(data)
    _expect("start" in data, "start", "a cell or null")
    _expect(isinstance(data.get("goals"), list), "goals", "a list of cells")
    try:
        grid = grid.with_ends(data["start"], data["goals"])
        if data.get("costs") is not None:
            grid = with_costs(grid, data["costs"])
        if version == 2:
            grid = add_links(grid, _links(data.get("links")))
    except MazeError as error:
        raise FormatError(str(error)) from None
    return grid.with_ends(options.start, options.goal)


def _parse(lines: list[TextLine]) -> Any:
    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(found := dict(pairs)) < len(pairs):
            raise ValueError("a key is repeated")
        return found

    try:
        return json.loads("\n".join(line.text for line in lines), object_pairs_hook=without_repeats)
    except json.JSONDecodeError as error:
        raise lines[error.lineno - 1].error(f"broken JSON: {error.msg}", error.colno) from None
    except RecursionError:
        raise FormatError("the JSON nests far too deep to be a maze") from None
    except ValueError as error:
        raise FormatError(f"broken JSON: {error}") from None


def _walls(data: dict[str, Any]) -> Grid:
    shape, cells, thin = data.get("shape"), data.get("cells"), data.get("thin_walls")
    is_valid = isinstance(shape, list) and [type(size) for size in shape] == [int, int]
    _expect(is_valid and min(data["shape"]) > 0, "shape", "[rows, cols]")
    _expect(isinstance(thin, bool), "thin_walls", "true or false")
    rows, cols = data["shape"]
    check_size(rows, cols)
    _expect(isinstance(cells, list) and len(cells) == rows, "cells", f"{rows} rows, as in shape")
    signs = _SIGNS if thin else _SIGNS[: OPEN + 1]
    table = byte_table(max(signs.find(chr(byte)), 0) for byte in range(128))
    encoded = []
    for number, row in enumerate(data["cells"]):
        is_valid = isinstance(row, str) and len(row) == cols and not row.strip(signs)
        _expect(is_valid, "cells", f"strings of {cols} signs out of {signs} (see row {number})")
        encoded.append(row.encode().translate(table))
    edge = any(row[-1] & EAST_WALL for row in encoded) or max(encoded[-1]) >= SOUTH_WALL
    _expect(not edge, "cells", "written without the outer wall, which is implied")
    return Grid(rows, cols, pad(encoded, cols), always_thin=data["thin_walls"])


def _links(listed: Any) -> dict[tuple[object, str], object]:
    """The links as `with_links` takes them. That function checks that their cells are inside."""

    def is_cell(value: object) -> bool:
        return isinstance(value, list) and list(map(type, value)) == [int, int]

    _expect(isinstance(listed, list), "links", "a list")
    links: dict[tuple[object, str], object] = {}
    sides = [heading.value for heading in HEADINGS]
    for link in listed:
        if not (
            isinstance(link, dict)
            and link.keys() == {"from", "side", "to"}
            and is_cell(link["from"])
            and link["side"] in sides
            and (link["to"] is None or is_cell(link["to"]))
        ):
            raise FormatError(
                f'"links" holds {brief(link)}; a link must look like '
                '{"from": [0, 0], "side": "west", "to": [0, 9]}, where "to" may be null'
            )
        if (key := (tuple(link["from"]), link["side"])) in links:
            raise FormatError(f'"links" has two links from {key[0]} to the {key[1]}; remove one')
        links[key] = link["to"]
    return links


def _expect(is_valid: bool, key: str, wanted: str) -> None:
    if not is_valid:
        raise FormatError(f'"{key}" must be {wanted}; fix the file, or save it again')
