"""Several solvers on one maze, side by side."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from inspect import isgeneratorfunction
from reprlib import repr as brief
from typing import TYPE_CHECKING, Literal, TypeAlias

from .._base.checks import as_count, one_of
from .._errors import MazeError, counted
from .._maze import Maze, as_maze
from .._moves import Outcome
from .._render.drawable import Drawable, missing_attribute
from .._render.scene.timeline import Timeline
from .._run.driver import Algorithm, name_of
from .._run.progress import Progress
from .._run.run import Run
from .._solvers.by_name import SOLVERS
from .._solvers.random_mouse import random_mouse
from .._solvers.support.link_rules import can_take
from .._walker import Walker
from .record import RECORDED_ERRORS, record

SolverLike: TypeAlias = str | Callable[..., Run] | Algorithm


class Comparison(Drawable, Mapping[str, Run]):
    """Ended runs by name, as `compare` returns them. It prints as a table.

    Its picture plays the runs side by side.

    >>> compare(Maze(["S.G"]))["a_star"]
    <Run a_star: 5 moves, SOLVED>
    """

    def __init__(self, runs: Mapping[str, Run]) -> None:
        self._runs = dict(runs)

    def __getitem__(self, name: str) -> Run:
        return self._runs[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._runs)

    def __len__(self) -> int:
        return len(self._runs)

    def __str__(self) -> str:
        """The table.

        >>> print(compare(Maze(["S.G"]), ["tremaux"]))
        solver   outcome  steps  turns  examined  cost
        tremaux  SOLVED       2      0         0     2
        """
        from .._render.wording import columns, printable

        counts = ["steps", "turns", "examined"]
        if any(run.bumps for run in self.values()):
            counts.insert(2, "bumps")
        rows = [["solver", "outcome", *counts, "cost"]]
        for name, run in self.items():
            numbers = (f"{getattr(run, count):,}" for count in counts)
            rows.append([printable(name[:40]), run.outcome.name, *numbers, f"{run.cost:,.9g}"])
        widths = [max(map(columns, column)) for column in zip(*rows, strict=True)]
        lines = []
        for name, *others in rows:
            padded = name + " " * (widths[0] - columns(name))
            lines.append("  ".join([padded, *map("{:{}{}}".format, others, "<>>>>>", widths[1:])]))
        errors = [run._progress.stop_reason for run in self.values()]
        errors.insert(0, "error" if any(errors) else "")
        return "\n".join(
            f"{line}  {error}".rstrip() for line, error in zip(lines, errors, strict=True)
        )

    def _timelines(self) -> list[Timeline]:
        from .._render.scene.race import RaceTimeline

        def summary(run: Run) -> str:
            examined = f", {run.examined:,} examined" if run.examined else ""
            return f"{counted(run.steps, 'step')}{examined}, {run._outcome_in_words()}"

        if not self._runs:
            raise MazeError("this comparison has no runs to draw; make one with compare(maze)")
        ends = sorted(len(run._record) for run in self.values() if run.solved)

        def place(run: Run) -> int | None:
            return 1 + ends.index(len(run._record)) if run.solved and len(self) > 1 else None

        return [
            RaceTimeline(run._record, name, summary(run), run._progress.stop_reason, place(run))
            for name, run in self.items()
        ]

    if not TYPE_CHECKING:
        __getattr__ = missing_attribute

    def _table(self) -> str:
        return str(self)

    def __repr__(self) -> str:
        return f"<Comparison of {len(self)}: {sum(run.solved for run in self.values())} solved>"


def compare(
    maze: Maze,
    solvers: Iterable[SolverLike] | Mapping[str, SolverLike] | None = None,
    *,
    max_moves: int | None = None,
    errors: Literal["raise", "record"] = "raise",
) -> Comparison:
    """Run each solver to its end in one maze, and put the results in a table.

    A solver is a name from `SOLVERS`, a function from a maze to a `Run`, or an algorithm. Pass a
    mapping to choose their labels. The default is all of `SOLVERS` that can take the maze. For a
    plain function, pass `functools.partial(record, program=function)`.

    `max_moves` defaults to 20 for each cell, and to at least 10,000. `random_mouse` uses seed 0,
    unless you wrap it in a function or a `partial`. With `errors="record"`, a solver that
    raises an error gets a `STOPPED` row that shows the error, and its `run.error` is set.

    >>> print(compare(Maze(["S..", ".#.", "G.."]), ["depth_first", "a_star"]))
    solver       outcome  steps  turns  examined  cost
    depth_first  SOLVED       6      2         0     6
    a_star       SOLVED       2      1         3     2
    """
    if isinstance(maze, Walker):
        raise MazeError(
            "compare takes a Maze, because each solver needs a walker of its own; to use "
            "Explorers, pass solvers such as lambda maze: flood_fill(Explorer.inside(maze))"
        )
    rows, cols = as_maze(maze).shape
    limit = max(10_000, 20 * rows * cols) if max_moves is None else as_count(max_moves, "max_moves")
    recorded_errors, runs = one_of(errors, RECORDED_ERRORS, "errors"), {}
    if solvers is None:
        solvers = [name for name in SOLVERS if can_take(name, maze)]
    for name, solver in _labelled(solvers).items():
        if isinstance(solver, partial) and solver.func is record:
            # `record` ends its run before it returns, so it has to be given these two options.
            solver = partial(solver, **{"max_moves": limit, "errors": errors} | solver.keywords)
        try:
            runs[name] = _start(name, solver, maze)
            runs[name].advance(limit).close()
        except recorded_errors as error:
            if name not in runs:
                walker = Walker(maze)
                runs[name] = Run._of(
                    Progress(name, maze, walker, walker._new_record(), Outcome.STOPPED)
                )
            runs[name]._progress.stopped_by(error, _text_of(error))
    return Comparison(runs)


def _text_of(error: BaseException) -> str:
    """The message may use the words and the strings of the functions in its traceback."""
    from traceback import walk_tb

    from .log.texts import error_text

    codes = [call.f_code for call, _ in walk_tb(error.__traceback__)]
    codes = [code for code in codes if code.co_name != "<module>"]
    literals = {each for code in codes for each in code.co_consts if type(each) is str}
    names = [name for code in codes for name in code.co_names]
    return error_text(error, " ".join([*literals, *names]), literals)


def _start(name: str, solver: Callable[..., Run], maze: Maze) -> Run:
    advice = (
        f"{name} must return a Run; for a plain function, pass partial(record, program={name}), "
        "and for an algorithm, pass lambda maze: Run(maze, algorithm)"
    )
    try:
        run = solver(maze)
    except AttributeError as error:
        if error.obj is maze and hasattr(Walker, error.name or ""):
            raise MazeError(advice) from error
        raise
    if not isinstance(run, Run):
        raise MazeError(advice)
    return run


def _label_of(solver: object) -> str:
    if isinstance(solver, partial) and solver.func is record:
        return name_of(solver.keywords.get("program"))
    return solver if isinstance(solver, str) else name_of(solver)


def _labelled(solvers: object) -> dict[str, Callable[..., Run]]:
    if isinstance(solvers, Mapping):
        pairs = [(str(name), solver) for name, solver in solvers.items()]
    else:
        many = isinstance(solvers, Iterable) and not isinstance(solvers, str)
        listed = list(solvers) if many else [solvers]  # type: ignore[call-overload]
        pairs = [(_label_of(each), each) for each in listed]
    if not pairs:
        raise MazeError(f"there is nothing to compare in {brief(solvers)}; pass some solvers")
    labelled: dict[str, Callable[..., Run]] = {}
    for name, given in pairs:
        solver = given if callable(given) else one_of(given, SOLVERS, "solver")
        if isgeneratorfunction(solver):
            solver = partial(Run, algorithm=solver)
        label, copies = name, 1
        while label in labelled:
            label = f"{name} {(copies := copies + 1)}"
        labelled[label] = partial(random_mouse, seed=0) if solver is random_mouse else solver
    return labelled
