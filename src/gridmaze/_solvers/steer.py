"""A walker steered by the caller's commands."""

from collections.abc import Iterable, Iterator, Mapping
from reprlib import repr as brief
from types import MappingProxyType

from .._errors import MazeError
from .._geometry import HEADING_NAMES, Heading, HeadingLike, as_heading
from .._maze import Maze
from .._moves import Move
from .._run.driver import RunRules
from .._run.run import Run, as_walker, start_run
from .._walker import Walker

KEYS_WASD: Mapping[str, Heading] = MappingProxyType(
    {"w": Heading.NORTH, "a": Heading.WEST, "s": Heading.SOUTH, "d": Heading.EAST}
)
KEYS_PINYIN: Mapping[str, Heading] = MappingProxyType(
    {"s": Heading.NORTH, "x": Heading.SOUTH, "z": Heading.WEST, "y": Heading.EAST}
)


class KeyMap:
    """A caller's key map, checked. A command matches as typed, or else in any letter case."""

    def __init__(self, keys: Mapping[str, HeadingLike]) -> None:
        if not isinstance(keys, Mapping) or not keys:
            raise MazeError(f"keys must map commands to headings, not {brief(keys)}")
        self._exact = {key: as_heading(heading) for key, heading in keys.items()}
        self._folded = {str(key).lower(): heading for key, heading in self._exact.items()}

    def get(self, command: object) -> Heading | None:
        if isinstance(command, Heading):
            return command
        return self._exact.get(str(command)) or self._folded.get(str(command).strip().lower())

    def __getitem__(self, command: object) -> Heading:
        """Like `get`, but it also takes the name of a heading, and raises for anything else."""
        if heading := self.get(command) or HEADING_NAMES.get(str(command).strip().lower()):
            return heading
        raise MazeError(
            f"unknown command {brief(command)}; the commands are {self}, "
            "and in a list, the names of headings"
        )

    def __str__(self) -> str:
        names = dict(zip(Heading, ("up", "right", "down", "left"), strict=True))
        return ", ".join(f"{key} ({names[heading]})" for key, heading in self._exact.items())


def steer(
    maze_or_walker: Maze | Walker,
    commands: Iterable[str | Heading],
    *,
    max_moves: int | None = None,
    keys: Mapping[str, HeadingLike] = KEYS_WASD,
) -> Run:
    """Try one step for each command. A command is a key in `keys`, a `Heading`, or its name.

    A wall gives a `BUMP`, and the run goes on. The maze needs no goal. In a string, each character
    except white space is a command. Commands from an iterator are read and checked one at a time.

    >>> steer(Maze(["S.", "#G"]), "sds").finish().path
    [Cell(row=0, col=0), Cell(row=0, col=1), Cell(row=1, col=1)]
    """
    key_map = KeyMap(keys)
    if not isinstance(commands, Iterable):
        raise MazeError(f"commands must be a string or an iterable of keys, not {brief(commands)}")
    if isinstance(commands, str):
        commands = [key for key in commands if key in keys or not key.isspace()]
    headings: Iterable[Heading] = map(key_map.__getitem__, commands)
    if isinstance(commands, list | tuple):
        headings = list(headings)

    def steer(walker: Walker) -> Iterator[Move]:
        for heading in headings:
            yield from walker.moves_toward(heading)

    return start_run(RunRules(warms_up=False), as_walker(maze_or_walker), steer, max_moves)
