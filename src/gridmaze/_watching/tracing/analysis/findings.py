"""Turn a finished trace into the data of its picture."""

import re
from collections.abc import Hashable, Iterable, Iterator
from itertools import compress, product
from typing import Any, NamedTuple

from ...._replay.loops import find_loop
from ...grids.replay import DrawnVariable, GridReplay, Pair, Tones
from ...grids.sweeps import sweeping_reads
from ...grids.tables import first_changes
from ...grids.tones import GridValues, Walls, tones_of, walls_of
from ...grids.values import key_of
from ...grids.walls import Evidence
from ...log.publishing import Publisher
from ...log.snapshots import Items, Named, Opaque
from ..fields import look_of_cells, name_of_look
from ..items import PAIR, item_of, pairs_in
from ..settings import Settings
from ..subscripts import OTHER_TABLE, Access
from ..tables import DictTable, Table
from ..tracer import Tracer
from . import looks
from .facts import Fact, facts_of, negative_index_fact
from .histories import History, histories_of, variables_of
from .pairs import Judge, Reading, Times, is_column_first, is_swapped, sampled
from .table_looks import drawn_table, mapped, split, values_of

_ENDS = {
    "start": re.compile(r"(start|source|src|origin|begin|entrance)(_?(pos|cell|node|point))?"),
    "goal": re.compile(r"(goal|end|target|dest|destination|finish|exit)(_?(pos|cell|node|point))?"),
}
_MOST_FACTS = 6


class Findings(NamedTuple):
    replay: GridReplay
    wall: frozenset[Any]


class _Analysis:
    def __init__(self, tracer: Tracer, settings: Settings) -> None:
        self.log, self.settings, self.table = tracer.log, settings, settings.table
        self.grid, self.shape = settings.grid, (settings.grid.rows, settings.grid.cols)
        self.publisher = Publisher(self.log)
        self.functions = list(filter(None, self.log.functions.values()))
        self.histories = histories_of(self.functions, self.log.count)
        self.objects = values_of(self.table.edits, self.shape, False) if self.table else None
        self.values = self._grid_values()
        self.literals = self.publisher.literals | {
            v for v in self.values.first.values() if type(v) is str
        }
        self.first = {cell: key_of(value) for cell, value in self.values.first.items()}
        self._turned: dict[Table | None, bool] = {self.table: False}
        self.accesses = self._accesses(tracer.subscripts.accesses())

    def _grid_values(self) -> GridValues:
        if self.table and self.objects:
            return mapped(self.objects, look_of_cells(self.table.edits[0][3]))
        cells = product(*map(range, self.shape))
        return GridValues({at: int(not self.grid.cells[self.grid.index(at)]) for at in cells}, [])

    def _accesses(self, raw: list[Access]) -> list[Access]:
        """A second table may be turned on its side, as `visited[x][y]` beside `maze[y][x]`."""
        by_table: dict[Table | None, list[Access]] = {}
        for each in raw:
            if each.use != OTHER_TABLE:
                by_table.setdefault(each.table, []).append(each)
        others = Times((each.frame, each.cell) for each in raw if each.use == OTHER_TABLE)
        origin = self.table.origin if isinstance(self.table, DictTable) else (0, 0)
        own = Times((each.frame, each.cell) for each in by_table.get(self.table, ()))
        judge = Judge(self.first, own, others, origin)
        for history in (each for each in self.histories if isinstance(each.held[0], Table)):
            tables: list[Any] = [each for each in history.held if each not in self._turned]
            timed: Any = sampled([(a.frame, a.cell) for t in tables for a in by_table.get(t, ())])
            is_turned = history.family != self.shape
            if self.shape[0] == self.shape[1] and timed and own.frames:
                is_turned = judge.lean(timed) > 0.2
            self._turned |= dict.fromkeys(tables, is_turned)
        accesses = [
            each._replace(cell=each.cell[::-1]) if self._is_turned(each.table) else each  # type: ignore[arg-type]
            for each in raw
            if each.use != OTHER_TABLE
        ]
        self.judge = Judge(self.first, Times((a.frame, a.cell) for a in accesses), others, origin)
        return accesses

    def _is_turned(self, table: Table | None) -> bool:
        return self._turned.get(table, bool(table and table.shape != self.shape))

    def containers(self) -> Iterator[tuple[History, DrawnVariable]]:
        """This also settles the order of the program's pairs."""
        histories = [each for each in self.histories if each.family in ("items", "dict")]
        found = [(each, self.judge.candidate(looks.added_items(each))) for each in histories]
        xy, by_keys = self.settings.xy, isinstance(self.table, DictTable) and self.table.is_xy
        self.is_xy = (
            is_column_first((each for _, each in found if each), by_keys) if xy is None else xy
        )
        self.readings: list[Reading] = []
        for history, candidate in found:
            if candidate:
                candidate = candidate if xy is None else candidate._replace(lean=0)
                reading = self.judge.reading(candidate.route, is_swapped(candidate, self.is_xy))
                if variable := looks.drawn(history, reading, self.shape, self.literals):
                    if history.is_own_variable or not history.is_alias:
                        self.readings.append(reading)
                        yield history, variable

    def tables(self) -> Iterator[tuple[str, GridValues]]:
        if self.table and self.objects and self.objects.writes != self.values.writes:
            parts = split("", self.objects, name_of_look(self.table.edits[0][3]))
            yield from ((name, values) for name, values in parts if name)
        for history in self.histories:
            table = history.held[0]
            if isinstance(table, Table) and not history.is_alias and history.held != [self.table]:
                yield from split(
                    history.name, values_of(history.edits, table.shape, self._is_turned(table))
                )

    def walkers(self) -> Iterator[DrawnVariable]:
        for history in self.histories:
            if history.family == "walker" and not history.is_alias:
                yield DrawnVariable(history.name, "walker", history.edits)

    def ends(self, held: Iterable[Pair], walls: Walls) -> Iterator[DrawnVariable]:
        """A start or a goal is a variable of such a name that holds one open cell throughout."""
        found: dict[str, dict[Pair | None, str]] = {"start": {}, "goal": {}}
        cell_of = self.judge.reading((PAIR,), self.is_xy).cell_of
        for variable in (each for function in self.functions for each in variables_of(function)):
            for look, names in _ENDS.items():
                if names.fullmatch(variable.written.rpartition(".")[2].lower()):
                    for shot in {
                        each for each in variable.history[1::2] if type(each) is not Opaque
                    }:
                        pairs = [
                            *pairs_in(
                                item_of(shot.items if type(shot) is Items else shot, {})
                            ).values()
                        ]
                        if len(pairs) == 1:
                            found[look].setdefault(cell_of(pairs[0]), variable.written)
        # If the search did not begin at the start, these pairs may have some other order.
        if (
            self.table
            and all(len(each) < 2 for each in found.values())
            and found["start"].keys() <= {*held}
        ):
            for look, cells in found.items():
                for cell, name in cells.items():
                    if cell and cell in self.first and self.first[cell] not in walls.keys:
                        yield DrawnVariable(name, look, [(0, 0, 0, [(cell, True)])])

    def remark(self) -> str:
        orders = {each.is_swapped for each in self.readings if each.route[-1] != "cell"}
        words = " or ".join("(x, y)" if each else "(row, col)" for each in sorted(orders))
        origin = self.table.origin if isinstance(self.table, DictTable) else (0, 0)
        shift = f"; the top left cell has the key {origin}" * (origin != (0, 0))
        return f"pairs are read as {words}{shift}" if words else shift[2:]


def findings_of(tracer: Tracer, settings: Settings) -> Findings:
    run = _Analysis(tracer, settings)
    log, grid, accesses = run.log, run.grid, run.accesses
    containers, tables = list(run.containers()), list(run.tables())
    lost_shape = run.table.broken_at if run.table else None
    if lost_shape is not None:
        containers, tables, accesses = [], [], [a for a in accesses if a.frame < lost_shape]

    is_sweep = sweeping_reads((each.place for each in accesses), [each.cell for each in accesses])
    searching = [each for each, swept in zip(accesses, is_sweep, strict=True) if not swept]
    held = _first_held(
        [each for _, each in containers], [run.values, *(each for _, each in tables)]
    )
    walls = Walls({1}, False)
    if run.table:
        reads = dict[Pair, int]()
        for each in searching:
            if each.use != "store":
                reads.setdefault(each.cell, each.frame)
        uses = {each.use for each in searching if _is_like(each.table, run.table)}
        walls = walls_of(run.values, settings.walls, Evidence(reads, held, uses))

    current = {each.frame: grid.index(each.cell) for each in accesses}
    facts = list(negative_index_fact(tracer.subscripts.negatives))
    for history, variable in containers:
        facts += facts_of(
            variable,
            _restarts(history),
            run.first.__contains__,
            lambda cell: (
                run.first[cell] in walls.keys and not (walls.can_be_built and run.values.writes)
            ),
        )
    facts += _own_limits(run, lost_shape)
    events = {frame: f"{words}, to" for frame, words in tracer.subscripts.negatives}
    events |= {fact.frame: f"{fact.event}." for fact in facts if fact.event}

    if log.stop_reason or isinstance(log.error, RecursionError):
        log.loop = find_loop((site, current.get(n)) for n, (site, _) in enumerate(log.frames, 1))
    fault = log.with_loop(
        log.stop_reason or (run.publisher.error_text(log.error) if log.error else "")
    )
    variables = [variable for _, variable in containers] + list(run.walkers())
    variables += filter(None, (drawn_table(name, values, run.literals) for name, values in tables))
    replay = GridReplay(
        "trace",
        "line",
        log.count,
        grid,
        tones_of(grid, run.values, walls, run.literals) if run.table else Tones(),
        variables,
        current,
        events,
        {},
        run.publisher.program(),
        fault,
        log.loop,
        [fact.summary for fact in facts[:_MOST_FACTS]],
        [min(fact.frame, log.count) for fact in facts],
        {each.frame for each in compress(accesses, is_sweep)},
        list(run.ends(held, walls)),
        run.remark(),
        run.is_xy,
    )
    return Findings(replay, frozenset(_as_values(walls.keys)) if run.table else frozenset())


def _first_held(variables: list[DrawnVariable], tables: list[GridValues]) -> dict[Pair, int]:
    """The frame in which each cell of the grid was first put into a variable, or written to."""
    timed = [(frame, cell) for table in tables for cell, frame in first_changes(table).items()]
    for variable in variables:
        timed += [
            (frame, e[0])
            for frame, _, _, new in variable.edits
            for e in new
            if e and e[1] is not False
        ]
    return {cell: frame for frame, cell in sorted(timed, reverse=True) if cell in tables[0].first}


def _is_like(table: Table | None, grid: Table) -> bool:
    """Whether it is the grid or a copy of it."""
    return table is grid or bool(table and table.edits[0][3][:200] == grid.edits[0][3][:200])


def _restarts(history: History) -> set[int]:
    """A variable that is given a new container at nearly every step does not restart then."""
    frames = {history.edits[place][0] for place in history.switches}
    return frames if 4 * len(frames) < len(history.edits) else set()


def _own_limits(run: _Analysis, lost_shape: int | None) -> Iterator[Fact]:
    if lost_shape is not None:
        words = "the grid changed its shape, so no variable is drawn; trace it after it is built"
        yield Fact(lost_shape, "", f"at step {lost_shape:,}, {words}")
    variables = (each for function in run.functions for each in variables_of(function))
    for name in {each.written: None for each in variables if each.is_given_up}:
        yield Fact(0, "", f"{name} was made anew too often to be drawn")


def _as_values(keys: Iterable[Hashable]) -> Iterator[Hashable]:
    return (
        key.text if type(key) is Named else key.kind if type(key) is Opaque else key for key in keys
    )
