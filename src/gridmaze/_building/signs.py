"""The closed table of signs, and what each value in a grid means."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from contextlib import suppress
from typing import Any

from .._errors import MazeError, brief
from .options import Options

WALL, FLOOR, START, GOAL = range(4)

BLANK = " "
WALLS = frozenset([1, *"#%*@X█▓■⬛"])
FLOORS = frozenset([0, BLANK, *".-_O·░□⬜"])
STARTS = frozenset("SAP")
GOALS = frozenset("GEFBT")
_TABLE = WALLS | FLOORS | STARTS | GOALS

_TRUTH = {"true": 1, "false": 0}


def canonical(value: Any) -> Hashable:
    """One spelling for equal values: 1, 1.0, "1", "1e0" and "TRUE" are all the same."""
    if isinstance(value, bytes):
        value = value.decode("latin-1")
    if isinstance(value, str):
        text = value.strip() or BLANK
        try:
            value = float(text)
        except ValueError:
            return _TRUTH.get(text.lower(), text)
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return int(value)
    return "nan" if value != value else value


def fold(sign: Hashable) -> Hashable:
    return sign.upper() if isinstance(sign, str) else sign


def named(option: Any, name: str) -> set[Hashable]:
    """The signs that an option names: it is one value or a collection of them."""
    if option is None:
        return set()
    many = isinstance(option, Iterable) and not isinstance(option, str | bytes)
    if not callable(option) and not isinstance(option, Iterator):
        with suppress(TypeError, ValueError):
            return set(map(canonical, option if many else [option]))
    raise MazeError(f"{name}= takes a value or a set of values, not {brief(option)}")


def known_signs(options: Options) -> frozenset[Hashable]:
    """The table and all that the options name, in upper case."""
    names = ("wall", "start_mark", "goal_mark")
    return _TABLE.union(*(map(fold, named(getattr(options, name), name)) for name in names))


def listing(signs: Iterable[Hashable]) -> str:
    shown = sorted(map(brief, signs))
    return ", ".join(shown[:12]) + (", ..." if len(shown) > 12 else "")


# Makes the error for a message about the first cell that holds one of some signs.
Blame = Callable[[str, Collection[Hashable]], MazeError]


def roles(signs: set[Hashable], options: Options, blame: Blame) -> dict[Hashable, int]:
    """Say of each sign found in a grid whether it is wall, floor, start or goal."""
    walls = _chosen(signs, options, "wall")
    starts, goals = marks(signs - walls, options, blame, walls)
    rest = signs - walls - starts - goals
    if {0, BLANK} <= rest:
        has_walls = walls or any(fold(sign) in WALLS for sign in rest)
        advice = "" if has_walls else " or, if 0 is the wall, pass wall=0"
        raise blame(f"an empty cell among numbers; fill it in{advice}", {BLANK})
    if options.wall is None:
        # Where dots among blanks are the food, as in Pac-Man, an o is a capsule.
        capsules = {"o", "O"} if "." in goals and BLANK in rest else set()
        walls = _usual_walls(rest - capsules, signs, options, blame)
    role = dict.fromkeys(signs, FLOOR)
    for group, meaning in (walls, WALL), (starts, START), (goals, GOAL):
        role.update(dict.fromkeys(group, meaning))
    return role


def marks(
    signs: set[Hashable], options: Options, blame: Blame, walls: Collection[Hashable] = ()
) -> tuple[set[Hashable], set[Hashable]]:
    """The signs that mark the start, and those that mark goals."""
    starts = _chosen(signs.union(walls), options, "start_mark")
    goals = _chosen(signs.union(walls), options, "goal_mark")
    if clash := starts & goals or (starts | goals).intersection(walls):
        raise MazeError(
            f"{listing(clash)} cannot mean two things; "
            "give wall=, start_mark= and goal_mark= different values"
        )
    free = signs - starts - goals
    if options.start_mark is None:
        starts = {sign for sign in free if fold(sign) in STARTS}
    if options.goal_mark is None:
        goals = {sign for sign in free if fold(sign) in GOALS}
        # In a Pac-Man layout the dots are the food to reach, and a G is a ghost.
        if {".", BLANK} <= free and set(map(fold, starts)) == {"P"}:
            goals.add(".")
        if len(set(map(fold, goals))) > 1 and options.goal is None:
            raise blame(f"any of {listing(goals)} could mark the goal; pass goal_mark=", goals)
    return starts, goals


def _chosen(signs: set[Hashable], options: Options, name: str) -> set[Hashable]:
    """The signs that an option picks: as it spells them or, failing that, in the other case."""
    wanted = named(getattr(options, name), name)
    if not wanted:
        return wanted
    absent = set(map(fold, wanted - signs))
    found = {sign for sign in signs if sign in wanted or fold(sign) in absent}
    # A maze may well have no wall, but wall="#" among numbers, or "#%" among letters, is a slip.
    words = [sign for sign in wanted if isinstance(sign, str)]
    numeric = len(signs) > 1 and not any(isinstance(sign, str) for sign in signs)
    longest = max((len(str(sign)) for sign in signs), default=1)
    slip = any(numeric or longest == 1 < len(word) for word in words)
    if not found and (name != "wall" or slip):
        raise MazeError(
            f"{name}= names {listing(wanted)}, but the maze holds only {listing(signs)}; "
            "pass one of those, or a set of them"
        )
    return found


def _as_costs(signs: set[Hashable], options: Options) -> str:
    """Advice for numbers that look more like costs than like signs."""
    numbers = {sign for sign in signs if isinstance(sign, int | float)}
    others = {fold(sign) for sign in signs - numbers}
    if not others <= WALLS | STARTS | GOALS or len(numbers) < (5 if 0 in numbers else 2):
        return ""
    how = 'format="costs"' if options.is_text else "them as costs= too, with wall=0"
    return f". If the numbers are costs, pass {how}"


def _usual_walls(
    rest: set[Hashable], signs: set[Hashable], options: Options, blame: Blame
) -> set[Hashable]:
    advice = (
        f"Found {listing(signs)}. Pass wall= to say which is wall (all else is then open), "
        "and start_mark= and goal_mark= if some mark the ends"
    )
    if unknown := {sign for sign in rest if fold(sign) not in _TABLE}:
        raise blame(f"unknown sign {listing(unknown)}. {advice}{_as_costs(rest, options)}", unknown)
    walls = {sign for sign in rest if fold(sign) in WALLS}
    floors = {sign for sign in rest if fold(sign) in FLOORS}
    if len(set(map(fold, walls))) > 1:
        raise blame(f"any of {listing(walls)} could be the wall. {advice}", walls)
    # Dots among spaces are a way pencilled in. Of any other two floors, one may be the wall.
    if len(set(map(fold, floors))) > 1 and floors != {".", BLANK}:
        raise blame(f"{listing(floors)} cannot all be floor. {advice}", floors)
    return walls
