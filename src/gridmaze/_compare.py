"""Several solvers on one maze, side by side."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from inspect import isgeneratorfunction
from typing import Literal, TypeAlias

from ._checks import as_count, as_instance, one_of
from ._driver import Algorithm, Rules, name_of
from ._errors import MazeError, brief
from ._maze import Maze
from ._render.drawable import Drawable
from ._render.scene import counted
from ._render.timeline import RunTimeline, Timeline
from ._run import Run
from ._solvers import SOLVERS
from ._solvers.mouse import random_mouse
from ._walker import Walker

SolverLike: TypeAlias = str | Callable[..., Run] | Algorithm

_CAUGHT: dict[str, tuple[type[BaseException], ...]] = {
    "raise": (),
    "record": (Exception, SystemExit),
}


class Comparison(Drawable, Mapping[str, Run]):
    """Finished runs by name, as `compare` returns them. Prints as a table.

    Its picture plays the runs side by side.

    >>> compare(Maze(["S.G"]))["a_star"]
    <Run a_star: 5 moves, SOLVED>
    """

    def __init__(self, runs: Mapping[str, Run], errors: Mapping[str, str] | None = None) -> None:
        self._runs, self._errors = dict(runs), dict(errors or {})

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
        rows = [["solver", "outcome", "steps", "turns", "examined", "cost"]]
        for name, run in self.items():
            counts = (f"{count:,}" for count in (run.steps, run.turns, run.examined))
            rows.append([name[:40], run.outcome.name, *counts, f"{run.cost:,.9g}"])
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ["  ".join(map("{:{}{}}".format, row, "<<>>>>", widths)) for row in rows]
        errors = ["error" if self._errors else "", *(self._errors.get(name, "") for name in self)]
        return "\n".join(
            f"{line}  {error}".rstrip() for line, error in zip(lines, errors, strict=True)
        )

    def _timelines(self) -> list[Timeline]:
        def summary(run: Run) -> str:
            examined = f", {run.examined:,} examined" if run.examined else ""
            return f"{counted(run.steps, 'step')}{examined}, {run.outcome.value}"

        return [RunTimeline(run._record, name, summary(run)) for name, run in self.items()]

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
    """Finish a run of each solver, and tabulate them.

    `solvers` holds names from `SOLVERS`, functions from a maze to a `Run`, or algorithms; a
    mapping gives them labels. The default is all of `SOLVERS`. `max_moves` defaults to 20 a cell,
    and at least 10,000. `random_mouse`, unless you seed it, uses seed 0 so that a table repeats.
    With `errors="record"`, a solver that raises gets a `STOPPED` row that shows the error.

    >>> print(compare(Maze(["S..", ".#.", "G.."]), ["depth_first", "a_star"]))
    solver       outcome  steps  turns  examined  cost
    depth_first  SOLVED       6      2         0     6
    a_star       SOLVED       2      1         3     2
    """
    rows, cols = as_instance(maze, Maze, "maze").shape
    limit = max(10_000, 20 * rows * cols) if max_moves is None else as_count(max_moves, "max_moves")
    caught = one_of(errors, _CAUGHT, "errors")
    runs, raised = {}, {}
    for name, solver in _labelled(SOLVERS if solvers is None else solvers).items():
        try:
            if not isinstance(run := solver(maze), Run):
                raise MazeError(f"{name} must return a Run; pass lambda maze: Run(maze, algorithm)")
            runs[name] = run
            run.advance(limit).close()
        except caught as error:
            raised[name] = " ".join(f"{type(error).__name__}: {error}".split()).rstrip(":")[:100]
            if name not in runs:
                never_began = Rules(name, ends_at_goal=False)
                runs[name] = Run._with_rules(never_began, Walker(maze), lambda walker: iter(()), 0)
    return Comparison(runs, raised)


def _labelled(solvers: object) -> dict[str, Callable[..., Run]]:
    if isinstance(solvers, Mapping):
        pairs = [(str(name), solver) for name, solver in solvers.items()]
    else:
        many = isinstance(solvers, Iterable) and not isinstance(solvers, str)
        listed = list(solvers) if many else [solvers]  # type: ignore[call-overload]
        pairs = [(each if isinstance(each, str) else name_of(each), each) for each in listed]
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
