"""A timeline as the player takes it: a board's layers, and what changes in each frame."""

from collections.abc import Iterable
from math import ceil
from typing import Any, NamedTuple

from ..._grid import differences
from ..boards.board import Board, Tables
from ..boards.figures import LEAST_REACH
from ..boards.overview import DOT_LAYERS, Overview, symbols_of_inks
from ..output.shapes import StampShape
from ..scene.scene import Scene
from ..style import MARK_INKS, PATH

_BYTE_TABLES = ("walls", "marks", "shades", "colors", "unknown")
Change = tuple[str, int, int]  # The name of a table, a cell, and the cell's new code.


class Frames(NamedTuple):
    """All the frames of one maze, ready to be sent to the player."""

    data: dict[str, Any]  # For painter.js, as JSON.
    bitmaps: bytes
    symbols: set[str]  # All that the frames show, for the key.


def as_json(shapes: Iterable[StampShape]) -> list[list[Any]]:
    return [[type(shape).__name__, *_rounded(shape)] for shape in shapes]


def _rounded(value: Any) -> Any:
    """Nested lists with no more digits than can be seen, which keeps the page small."""
    if isinstance(value, list | tuple):
        return [_rounded(each) for each in value]
    return round(value, 2) if isinstance(value, float) else value


class _Tracker:
    """Follows a board's tables from scene to scene, and gives each value a number: its code.

    A byte is its own code. In the other tables, 0 is no value, and the values count up from 1.
    """

    def __init__(self, board: Board, names: Iterable[str]) -> None:
        self.board, self.zeros = board, bytes(len(board.grid.cells))
        self.codes: dict[str, dict[Any, int]] = {name: {} for name in names}
        self.tables: Tables = {name: {} for name in self.codes}
        self.first_bytes: dict[str, str] = {}
        self._copied_notes: list[dict[int, Any]] = []
        self._touched_since_copy: set[int] = set()
        self._meaning = ""

    def begin(self, tables: Tables) -> None:
        """Tables of bytes are sent whole for the first frame."""
        self._quick_tables = [name for name in self.codes if name in tables]
        for name in self.codes.keys() & _BYTE_TABLES:
            table = self.tables[name] = bytes(tables[name] or self.zeros)
            self.first_bytes[name] = table.hex()
            rows = b"".join(table[row] for row in self.board.grid.row_slices())
            self.codes[name] = {byte: byte for byte in set(rows)}

    def changes(self, scene: Scene, tables: Tables) -> list[Change]:
        changes: list[Change] = []
        for name in self._quick_tables:
            old, new = self.tables[name], tables[name]
            if new is old or new == old:
                continue
            if name not in _BYTE_TABLES:
                changes += self._compare(name, new, _differing(old, new))
                self.tables[name] = new
            elif new or old is not self.zeros:
                new = self.tables[name] = bytes(new or self.zeros)
                for cell in differences(old, new):
                    changes.append((name, cell, self.codes[name].setdefault(new[cell], new[cell])))
        if self.board.is_legible:
            # A cell is looked at again only if its notes, or its value in another table, changed.
            cells = self._renoted(scene).union(cell for _, cell, _ in changes)
            for name, new in self.board.note_tables(scene, tables, cells).items() if cells else ():
                for change in self._compare(name, new, cells):
                    changes.append(change)
                    self.tables[name][change[1]] = new.get(change[1])
        return changes

    def _renoted(self, scene: Scene) -> set[int]:
        """The cells whose notes may differ from those of the last scene."""
        notes, old = scene.notes, self._copied_notes
        if notes.touched is not None and old:
            self._touched_since_copy.update(notes.touched)
            return set(notes.touched)
        new = [dict[int, Any](each) for each in (notes.cost, notes.estimate(), notes.came_from)]
        cells = self._touched_since_copy.union(*map(_differing, old, new))
        if not old or notes.meaning != self._meaning:
            cells |= scene.noted_cells()
        self._copied_notes, self._meaning, self._touched_since_copy = new, notes.meaning, set()
        return cells

    def _compare(self, name: str, new: dict[int, Any], cells: set[int]) -> list[Change]:
        codes, old = self.codes[name], self.tables[name]
        return [
            (name, cell, codes.setdefault(new[cell], len(codes) + 1) if cell in new else 0)
            for cell in sorted(cells)
            if old.get(cell) != new.get(cell)
        ]


def _differing(old: dict[int, Any], new: dict[int, Any]) -> set[int]:
    return {cell for cell, _ in old.items() ^ new.items()}


def _margin(board: Board) -> int:
    """The space around a board for the figures that are larger than its cells."""
    x, y = board.centre((board.grid.rows - 1) * board.grid.stride + board.grid.cols - 1)
    return max(0, ceil(LEAST_REACH - min(*board.centre(0), board.width - x, board.height - y)))


def frames_of(scenes: Iterable[Scene], board: Board, as_bitmaps: bool) -> Frames:
    """A frame is a head, and then three numbers for each change: a table, a cell and a code.

    The head is the event, the walker's cell and direction, and the current cell. Each cell is given
    as its distance from the one before, which compresses far better. With `as_bitmaps`, the tables
    of bytes are not sent. Each frame has an overview's bitmap instead, XOR the one before.
    """
    overview = board if isinstance(board, Overview) else None
    dot_layers = DOT_LAYERS if overview and not as_bitmaps else []
    names = dict.fromkeys([dot.table for dot in dot_layers] + [top.table for top in board.layers])
    tracker, numbers = _Tracker(board, names), {name: n for n, name in enumerate(names)}
    frames: list[list[Any]] = []
    bitmaps, bitmap, symbols = bytearray(), 0, set()
    walker_at = current_at = changed_at = 0
    for scene in scenes:
        tables = board.tables(scene)
        if not frames:
            tracker.begin(tables)
        at, direction = scene.walker or (walker_at, None)
        current = None if scene.current is None else scene.current - current_at
        frame = [scene.event, at - walker_at, direction, current]
        walker_at, current_at = at, current_at + (current or 0)
        for name, cell, code in tracker.changes(scene, tables):
            frame += numbers[name], cell - changed_at, code
            changed_at = cell
        frames.append(frame)
        if overview and as_bitmaps:
            dots = b"".join(overview.dots(tables))
            bitmaps += (bitmap ^ (bitmap := int.from_bytes(dots))).to_bytes(len(dots))
            symbols |= symbols_of_inks(dots)
    for each in dot_layers:
        symbols |= symbols_of_inks(bytes(tracker.codes[each.table]).translate(each.inks))
    has_moved = any(frame[1] for frame in frames[1:])
    if not has_moved and (scene.marks or b"").translate(MARK_INKS).count(PATH) <= 1:
        symbols.discard("path")  # It is only the walker's own cell, which the walker hides.

    layers = []
    for layer in board.layers:
        values = {code: value for value, code in tracker.codes[layer.table].items()}
        if layer.table in _BYTE_TABLES:
            values = {code & layer.bits: code & layer.bits for code in values if code & layer.bits}
        stamps = {code: layer.stamp(value) for code, value in sorted(values.items())}
        symbols.update(*(stamp.symbols for stamp in stamps.values()))
        shapes = {code: as_json(stamp.shapes) for code, stamp in stamps.items() if stamp.shapes}
        layers.append([numbers[layer.table], layer.bits, layer.is_note, shapes])
    margin = _margin(board)
    data = {
        "width": board.width + 2 * margin,
        "height": board.height + 2 * margin,
        "origin": board.origin + margin,
        "margin": margin,
        "pitch": board.pitch,
        "rows": board.grid.rows,
        "stride": board.grid.stride,
        "legible": board.is_legible,
        "tables": [tracker.first_bytes.get(name) for name in names],
        "layers": layers,
        "dotLayers": [[numbers[d.table], list(d.inks), d.dots, d.is_note] for d in dot_layers],
        "zoom": overview.zoom if overview else 0,
        "dotsPerSide": overview.dots_per_side if overview else 0,
        "frames": frames,
        "bytes": len(bitmaps),
    }
    return Frames(data, bytes(bitmaps), symbols)
