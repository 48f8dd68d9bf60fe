"""A text game, in which a person types the commands."""

from collections.abc import Callable, Iterator, Mapping

from .._errors import MazeError
from .._geometry import HeadingLike
from .._maze import Maze
from .._moves import Move
from .._run.driver import RunRules
from .._run.run import Run, as_walker, start_run
from .._walker import Walker
from .steer import KEYS_WASD, KeyMap


def play(
    maze: Maze | Walker,
    *,
    keys: Mapping[str, HeadingLike] = KEYS_WASD,
    read: Callable[[], str | None] | None = None,
    write: Callable[[str], object] | None = None,
) -> Run:
    """A text game: show the maze, read a command, move, and repeat. It returns the ended run.

    `read()` gives the next command, and `write(text)` shows text. They default to `input` and
    `print`. The game ends at a goal, on "quit", or at the end of the input. The input ends when
    `read` returns `None`, or raises `EOFError` or `StopIteration`.

    >>> run = play(Maze(["SG"]), read=iter(["w", "d"]).__next__)
    Commands: w (up), a (left), s (down), d (right), quit.
    >G
    A wall is in the way.
    ^G
    S>
    You reached the goal in 1 step.
    """
    key_map = KeyMap(keys)
    if not all(hook is None or callable(hook) for hook in (read, write)):
        raise MazeError("read and write must be functions; for ready-made commands, use steer()")
    ask, say = read or (lambda: input("> ")), write or print
    valid = f"Commands: {key_map}, quit."

    def play(walker: Walker) -> Iterator[Move]:
        say(valid)
        say(str(walker))
        for command in _commands(ask):
            if heading := key_map.get(command):
                for move in walker.moves_toward(heading):
                    yield move
                if move.bumped:
                    say("A wall is in the way.")
                say(str(walker))
            elif str(command).strip().lower() == "quit":
                return
            else:
                say(f"Unknown command {command!r}. {valid}")

    run = start_run(RunRules(warms_up=False), as_walker(maze), play, None).finish()
    if run.solved:
        say(str(run))
        say(f"You reached the goal in {run.steps} step{'s' * (run.steps != 1)}.")
    return run


def _commands(read: Callable[[], str | None]) -> Iterator[str]:
    try:
        while (command := read()) is not None:
            yield command
    except (EOFError, StopIteration):
        return
