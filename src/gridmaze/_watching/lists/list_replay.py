"""The picture's data for watched lists, with the words that say what each move did."""

from collections.abc import Sequence
from itertools import compress

from ..._errors import counted
from ..._grid import open_grid
from ..._replay.loops import find_loop
from ..grids.replay import DrawnVariable, Edit, GridReplay, Pair
from ..grids.sweeps import sweeping_reads
from ..grids.tables import first_changes, table_variable
from ..grids.tones import GridValues, Walls, tones_of, walls_of
from ..grids.values import key_of, name_of
from ..grids.walls import Evidence
from ..log.bytecode import path_of
from ..log.functions import Site
from ..log.publishing import Publisher
from ..log.snapshots import Items
from ..log.variables import as_written
from .moves import INDEX_ERROR, READ, WRITE, ListMove
from .session import Session, Table

_MANY_LAPS = 10  # A program that was not stopped may print its grid a few times. That is no loop.
_MOST_KEY_MOVES = 20  # Of each kind.


def replay_of(session: Session) -> GridReplay:
    log, moves, maze = session.log, session.moves(), session.tables[0]
    if not log.stop_reason:
        _find_the_end(session)
    publisher, grid = Publisher(log), open_grid(maze.height, maze.width)
    literals = publisher.literals | {v for row in maze.first for v in row if type(v) is str}
    sites = [site for site, _ in log.frames]
    values, *others = (_values_of(table, moves) for table in session.tables)

    reads = [move for move in moves if move.kind == READ and move.table == 0]
    cells = [(move.rows[0], move.col) for move in reads]
    is_sweep = sweeping_reads((sites[move.frame - 1] for move in reads), cells)
    first_reads, read_sites = dict[Pair, int](), set()
    for move, cell, is_swept in zip(reads, cells, is_sweep, strict=True):
        if not is_swept:
            first_reads.setdefault(cell, move.frame)
            read_sites.add(sites[move.frame - 1])
    held: dict[Pair, int] = {}
    for table in *others, values:
        held |= first_changes(table)
    uses = {site.function.summary.uses.get(site.offset, "") for site in read_sites if site}
    searched = [cell for cell, is_swept in zip(cells, is_sweep, strict=True) if not is_swept]
    walls = walls_of(values, session.walls, Evidence(first_reads, held, uses, searched))
    tones = tones_of(grid, values, walls, literals)

    variables = [_read_cells(first_reads, values, walls)] + [
        table_variable(_name_of(number, moves, sites, publisher), table, literals)
        for number, table in enumerate(others, 1)
    ]
    answers = {move.frame: _what_it_did(move, literals) for move in moves}
    negative = [move for move in moves if move.remark and move.kind != INDEX_ERROR]
    errors = [move for move in moves if move.kind == INDEX_ERROR]
    fault = log.stop_reason or (log.with_loop(publisher.error_text(log.error)) if log.error else "")
    if not fault and errors and errors[-1] is moves[-1]:
        fault = _event(errors[-1], "IndexError")
    key_moves = errors[-1:] + negative[:_MOST_KEY_MOVES] + errors[:_MOST_KEY_MOVES]
    return GridReplay(
        "watch",
        "move",
        log.count,
        grid,
        tones,
        list(filter(None, variables)),
        {m.frame: m.rows[0] * grid.stride + m.col for m in moves if m.kind != INDEX_ERROR},
        {move.frame: _event(move, answers[move.frame]) for move in moves},
        answers,
        publisher.program(),
        fault,
        log.loop,
        _facts(session, negative, errors),
        [move.frame for move in key_moves],
        {move.frame for move in compress(reads, is_sweep)},
    )


def _find_the_end(session: Session) -> None:
    """A program that was not stopped may have failed, or may make more moves later."""
    log = session.log
    log.error = log.ending = None
    if error := session.error():
        log.end_with(error)
    elif session.ran_out_of_stack():
        log.error, log.ending = RecursionError(), log.frames[-1]
    loop = find_loop(session.moves_to_compare())
    log.loop = loop if loop and log.count - loop.way_in >= _MANY_LAPS * loop.lap else None


def _values_of(table: Table, moves: Sequence[ListMove]) -> GridValues:
    first = {(r, c): value for r, row in enumerate(table.first) for c, value in enumerate(row)}
    # A list inside a cell may have changed, with no write to the cell itself.
    writes = [
        (move.frame, (row, move.col), move.shot)
        for move in moves
        if move.table == table.number and (move.kind == WRITE or type(move.shot) is Items)
        for row in move.rows
    ]
    return GridValues(first, writes)


def _read_cells(
    first_reads: dict[Pair, int], values: GridValues, walls: Walls
) -> DrawnVariable | None:
    """A wall that was read stays as it is."""
    cells = [cell for cell in first_reads if key_of(values.first[cell]) not in walls.keys]
    edits: list[Edit] = [(first_reads[c], n, n, [(c, None)]) for n, c in enumerate(cells)]
    return DrawnVariable("read", "tint", edits) if edits else None


def _name_of(
    table: int, moves: Sequence[ListMove], sites: Sequence[Site | None], publisher: Publisher
) -> str:
    """The name by which the shown code first subscripts a second table."""
    site = next((sites[move.frame - 1] for move in moves if move.table == table), None)
    if site and publisher.code:
        for offset, row, *_ in site.function.summary.lines[site.line].subscripts:
            if offset == site.offset and row and row[0] == "item" and (path := path_of(row[1])):
                return ".".join([as_written(path[0]), *path[1:]])
    return f"table {table + 1}"


def _what_it_did(move: ListMove, literals: set[str]) -> str:
    if move.kind == INDEX_ERROR:
        return move.kind
    return f"{'read' if move.kind == READ else 'wrote'} {name_of(move.shot, literals)}"


def _event(move: ListMove, done: str) -> str:
    if move.kind == INDEX_ERROR:
        return f"{done}: {move.remark}"
    return f"{move.remark}; {done} at" if move.remark else f"{done} at"


def _facts(session: Session, negative: list[ListMove], errors: list[ListMove]) -> list[str]:
    """They name a loop, the first negative index and the last IndexError."""
    log, facts = session.log, []
    if log.loop and not log.stop_reason and not log.error:
        facts.append(f"from move {log.loop.way_in + 1:,} on, {log.loop.in_words()}")
    if negative:
        first, *later = negative
        others = f"; so did an index in {counted(len(later), 'later move')}" if later else ""
        facts.append(f"at move {first.frame:,}, {first.remark}{others}")
    if errors and (log.error or errors[-1].frame < log.count):
        went_on = "; the program went on" * (errors[-1].frame < log.count)
        facts.append(f"at move {errors[-1].frame:,}, {_event(errors[-1], 'IndexError')}{went_on}")
    if not log.count and not log.stop_reason:
        facts.append("nothing has used rows[r][c] yet; a copy of the rows is not watched")
    return facts
