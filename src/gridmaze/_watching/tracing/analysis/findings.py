"""Turn a finished trace into the data of its picture."""

from collections.abc import Hashable, Iterator
from itertools import chain, product
from typing import Any, NamedTuple

from ...._replay.loops import find_loop
from ...grids.replay import BLANK, DrawnVariable, GridReplay, Pair, Tones
from ...grids.tables import first_changes
from ...grids.tones import GridValues, Walls, tones_of, walls_of
from ...grids.values import key_of
from ...grids.walls import Evidence
from ...log.publishing import Publisher
from ...log.snapshots import Named, Opaque
from ..fields import look_of_cells, name_of_look
from ..items import CELL, PAIR
from ..settings import Settings
from ..tables import DictTable, Table
from ..tracer import Tracer
from . import looks
from .accesses import Accesses
from .ends import ends_of
from .facts import Fact, Facts, negative_index_fact, without_repeats
from .histories import History, histories_of, variables_of
from .pairs import is_column_first, is_swapped
from .table_looks import drawn_table, mapped, split, values_of

_MOST_FACTS = 6
_LOST_SHAPE = "the grid changed its shape, so no variable is drawn; trace it after it is built"


class Findings(NamedTuple):
    replay: GridReplay
    wall: frozenset[Any]


class _Analysis:
    """`values` are those that the grid's cells are drawn by, and `keys` their first keys."""

    def __init__(self, tracer: Tracer, settings: Settings) -> None:
        self.log, self.settings, self.negatives = tracer.log, settings, tracer.subscripts.negatives
        self.table, self.grid = settings.table, settings.grid
        self.shape, self.publisher = (self.grid.rows, self.grid.cols), Publisher(self.log)
        functions = list(filter(None, self.log.functions.values()))
        self.variables = [each for function in functions for each in variables_of(function)]
        self.histories = histories_of(functions, self.log.count)
        self.lost_shape_at = self.table.broken_at if self.table else None
        if self.lost_shape_at is not None:
            self.histories = []
        self.values, self.tables = self._grid_and_its_attributes()
        self.keys = {cell: key_of(value) for cell, value in self.values.first.items()}
        self.literals = self.publisher.literals | {k for k in self.keys.values() if type(k) is str}
        raw = tracer.subscripts.accesses()
        raw = [each for each in raw if each.frame < (self.lost_shape_at or each.frame + 1)]
        self.accesses = Accesses(raw, self.histories, self.table, self.keys, self.shape)
        self.tables += self._other_tables()
        self.containers, self.orders = list[tuple[History, DrawnVariable]](), set[bool]()
        self.is_xy = self._read_containers()
        self.held = self._first_held()
        self.walls = self._walls()

    def _grid_and_its_attributes(self) -> tuple[GridValues, list[tuple[str, GridValues]]]:
        if self.table is None:
            grid, cells = self.grid, product(range(self.grid.rows), range(self.grid.cols))
            return GridValues({at: int(not grid.cells[grid.index(at)]) for at in cells}, []), []
        objects, first = values_of(self.table.edits, self.shape, False), self.table.edits[0][3]
        parts = split("", objects, leaving_out=name_of_look(first))
        return mapped(objects, look_of_cells(first)), [part for part in parts if part[0]]

    def _other_tables(self) -> Iterator[tuple[str, GridValues]]:
        for history in self.histories:
            table = history.held[0]
            if isinstance(table, Table) and not history.is_alias and history.held != [self.table]:
                values = values_of(history.edits, table.shape, self.accesses.is_turned(table))
                yield from split(history.name, values)

    def _read_containers(self) -> bool:
        """Returns whether the program's pairs usually have the column first."""
        judge, xy = self.accesses.judge, self.settings.xy
        candidates = [
            (history, candidate if xy is None else candidate._replace(lean=0))
            for history in map(looks.by_its_cells, self.histories)
            if history.family in ("items", "dict") and (history.is_own or not history.is_alias)
            if (candidate := judge.candidate(looks.added_items(history)))
        ]
        if xy is None:
            by_keys = isinstance(self.table, DictTable) and self.table.is_xy
            xy = is_column_first((candidate for _, candidate in candidates), by_keys)
        for history, candidate in sorted(candidates, key=lambda pair: pair[0].is_constant()):
            reading = judge.reading(candidate.route, is_swapped(candidate, xy))
            variable = looks.drawn(history, reading, self.shape, self.literals)
            if variable and variable.look == looks.RESULT:
                is_result = looks.is_a_result(variable, [each for _, each in self.containers])
                variable = variable._replace(look="tint") if is_result else None
            if variable:
                self.containers.append((history, variable))
                self.orders |= set() if reading.route[-1] == CELL else {reading.is_swapped}
        return xy

    def _first_held(self) -> dict[Pair, int]:
        """The frame in which each cell was first put into a variable, or written to."""
        tables = [self.values, *(values for _, values in self.tables)]
        timed = [(frame, cell) for table in tables for cell, frame in first_changes(table).items()]
        for _, variable in self.containers:
            for frame, _, _, new in variable.edits:
                timed += [(frame, entry[0]) for entry in new if entry and entry[1] is not BLANK]
        return {cell: frame for frame, cell in sorted(timed, reverse=True) if cell in self.keys}

    def _walls(self) -> Walls:
        if self.table is None:
            return Walls({1}, can_be_built=False)
        reads, uses = self.accesses.first_reads(), self.accesses.uses_of(self.table)
        in_order = [each.cell for each in self.accesses.searching if each.table is self.table]
        evidence = Evidence(reads, self.held, uses, in_order)
        return walls_of(self.values, self.settings.walls, evidence)

    def drawn(self) -> Iterator[DrawnVariable]:
        yield from (variable for _, variable in self.containers)
        for history in self.histories:
            if history.family == "walker" and not history.is_alias:
                yield DrawnVariable(history.name, "walker", history.edits)
        for name, values in self.tables:
            yield from filter(None, [drawn_table(name, values, self.literals)])

    def ends(self) -> list[DrawnVariable]:
        """A Maze has its own."""
        floor = {cell for cell, key in self.keys.items() if key not in self.walls.keys}
        reading = self.accesses.judge.reading((PAIR,), self.is_xy)
        return ends_of(self.variables, reading, self.held.keys(), floor) if self.table else []

    def facts(self) -> Iterator[Fact]:
        if self.lost_shape_at is not None:
            yield Fact(self.lost_shape_at, "", f"at step {self.lost_shape_at:,}, {_LOST_SHAPE}")
        yield from negative_index_fact(self.negatives)
        rewritten = {cell for _, cell, _ in self.values.writes if self.walls.can_be_built}
        solid = {cell for cell, key in self.keys.items() if key in self.walls.keys} - rewritten
        facts = Facts(self.keys, solid, self.is_xy)
        found = (facts.of(variable, history.restarts()) for history, variable in self.containers)
        yield from without_repeats(list(chain.from_iterable(found)))
        for name in {each.written: None for each in self.variables if each.is_given_up}:
            yield Fact(0, "", f"{name} was made anew too often to be drawn")

    def remark(self) -> str:
        orders = " or ".join("(x, y)" if each else "(row, col)" for each in sorted(self.orders))
        origin = self.accesses.origin
        parts = orders and f"pairs are read as {orders}", f"the top left cell has the key {origin}"
        return "; ".join(filter(None, parts[: 1 + any(origin)]))


def findings_of(tracer: Tracer, settings: Settings) -> Findings:
    run, log, grid = _Analysis(tracer, settings), tracer.log, settings.grid
    facts = list(run.facts())
    current = {each.frame: grid.index(each.cell) for each in run.accesses.all}
    if log.stop_reason or isinstance(log.error, RecursionError):
        log.loop = find_loop((site, current.get(n)) for n, (site, _) in enumerate(log.frames, 1))
    # The current cell follows the words of an event.
    events = {frame: f"{words}, to" for frame, words in run.negatives}
    for fact in (fact for fact in facts if fact.event):
        events[fact.frame] = fact.event
        current.pop(fact.frame, None)
    reason = log.stop_reason or ("" if log.error is None else run.publisher.error_text(log.error))
    replay = GridReplay(
        title="trace",
        unit="line",
        length=log.count,
        grid=grid,
        tones=tones_of(grid, run.values, run.walls, run.literals) if run.table else Tones(),
        variables=list(run.drawn()),
        current=current,
        events=events,
        answers={},
        program=run.publisher.program(),
        fault=log.with_loop(reason),
        loop=log.loop,
        facts=[fact.summary for fact in facts[:_MOST_FACTS]],
        key_frames=[fact.frame for fact in facts],
        sweeps=run.accesses.sweeps,
        ends=run.ends(),
        remark=run.remark(),
        is_xy=run.is_xy,
    )
    walls = (_as_value(key, run.table) for key in run.walls.keys) if run.table else ()
    return Findings(replay, frozenset(walls))


def _as_value(key: Hashable, table: Table) -> Hashable:
    if key in table.members:
        return table.members[key]
    return key[0] if type(key) is Named or type(key) is Opaque else key
