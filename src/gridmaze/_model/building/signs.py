"""Decide what each sign means. A sign is a value in a grid, such as "#", "S" or 0."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from contextlib import suppress
from reprlib import repr as brief
from typing import Any, TypeAlias

from ..._errors import MazeError
from .options import Options

Signs: TypeAlias = set[Hashable]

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


def is_numpy_float(value: Any) -> bool:
    return getattr(getattr(value, "dtype", None), "kind", None) == "f"


def upper_case(sign: Hashable) -> Hashable:
    return sign.upper() if isinstance(sign, str) else sign


def named_signs(option: Any, name: str) -> Signs:
    """The signs that an option names: it is one value or a collection of them."""
    if option is None:
        return set()
    many = isinstance(option, Iterable) and not isinstance(option, str | bytes)
    if not callable(option) and not isinstance(option, Iterator):
        with suppress(TypeError, ValueError):
            values = list(option) if many else [option]
            # NumPy's float32(0.1) is not exactly 0.1, but it prints as 0.1 and stands for it.
            printed = [str(each) for each in values if is_numpy_float(each)]
            return set(map(canonical, values + printed))
    raise MazeError(f"{name}= takes a value or a set of values, not {brief(option)}")


def known_signs(options: Options) -> frozenset[Hashable]:
    """The usual signs and those that the options name, in upper case."""
    names = ("wall", "start_mark", "goal_mark")
    return _TABLE.union(
        *(map(upper_case, named_signs(getattr(options, name), name)) for name in names)
    )


def listing(signs: Iterable[Hashable]) -> str:
    shown = sorted(map(brief, signs))
    return ", ".join(shown[:12]) + (", ..." if len(shown) > 12 else "")


# Makes an error from a message, and places it at a cell that holds one of the given signs.
ErrorAtSign = Callable[[str, Collection[Hashable]], MazeError]


def roles_of_signs(
    signs: Signs, options: Options, error_at_sign: ErrorAtSign
) -> dict[Hashable, int]:
    """Say of each sign found in a grid whether it is wall, floor, start or goal."""
    walls = picked_by(signs, options, "wall")
    starts, goals = marks(signs - walls, options, error_at_sign, walls)
    rest = signs - walls - starts - goals
    if {0, BLANK} <= rest:
        has_walls = options.wall is not None or any(upper_case(sign) in WALLS for sign in rest)
        advice = "" if has_walls else " or, if 0 is the wall, pass wall=0"
        raise error_at_sign(f"an empty cell among numbers; fill it in{advice}", {BLANK})
    if options.wall is None:
        # In a Pac-Man layout the dots are food, and an o is a capsule that lies on the floor.
        capsules = {"o", "O"} if "." in goals and BLANK in rest else set()
        walls = _usual_walls(rest - capsules, signs, options, error_at_sign)
    else:
        _refuse_unnamed_walls(walls, rest, options, error_at_sign)
        _refuse_unclear_letters(starts, goals, rest, options, error_at_sign)
    return {sign: role_of(sign, walls, starts, goals) for sign in signs}


def _refuse_unnamed_walls(
    walls: Signs, rest: Signs, options: Options, error_at_sign: ErrorAtSign
) -> None:
    """Refuse a `wall=` that names nothing in the grid, if a usual wall sign is there."""
    usual = {sign for sign in rest if upper_case(sign) in WALLS}
    if rest != {0, 1}:  # A 1 among other numbers may be a cost or a height.
        usual.discard(1)
    if any(_is_letter(sign) and upper_case(sign) not in _TABLE for sign in rest):
        usual -= {"x", "X"}
    if usual and not walls and (named := named_signs(options.wall, "wall")):
        raise error_at_sign(
            f"wall= names {listing(named)}, which is not in the maze, but {listing(usual)} is; "
            "pass that as wall=, or wall=[] if the maze has no wall",
            usual,
        )


def _refuse_unclear_letters(
    starts: Signs, goals: Signs, rest: Signs, options: Options, error_at_sign: ErrorAtSign
) -> None:
    """Refuse to take a letter for an end if it may be one of many, such as keys."""
    letters = filter(_is_letter, rest)
    others = {sign for sign in letters if upper_case(sign) not in WALLS | FLOORS}
    clear = {"S", "G", "E"} if "S" in starts else {"G"}  # These hardly ever mean anything else.
    for end, taken in ("start", starts), ("goal", goals):
        is_given = getattr(options, end) is not None or getattr(options, f"{end}_mark") is not None
        if others and not is_given and (unclear := set(filter(_is_letter, taken - clear))):
            raise error_at_sign(
                f"{listing(unclear)} could mark the {end}, but the maze has other letters too "
                f"({listing(others)}); pass {end}_mark= to say which sign marks the {end}, "
                f"or {end}=[] if none does",
                unclear,
            )


def _is_letter(sign: Hashable) -> bool:
    return isinstance(sign, str) and len(sign) == 1 and sign.isalpha()


def role_of(sign: Hashable, walls: Signs, starts: Signs, goals: Signs) -> int:
    return WALL if sign in walls else START if sign in starts else GOAL if sign in goals else FLOOR


def marks(
    signs: Signs,
    options: Options,
    error_at_sign: ErrorAtSign,
    walls: Collection[Hashable] = (),
) -> tuple[Signs, Signs]:
    """The signs that mark the start, and those that mark goals."""
    starts = picked_by(signs.union(walls), options, "start_mark")
    goals = picked_by(signs.union(walls), options, "goal_mark")
    if clash := starts & goals or (starts | goals).intersection(walls):
        raise MazeError(
            f"{listing(clash)} cannot mean two things; "
            "give wall=, start_mark= and goal_mark= different values"
        )
    free = signs - starts - goals
    if options.start_mark is None:
        starts = {sign for sign in free if upper_case(sign) in STARTS}
    if options.goal_mark is None:
        goals = {sign for sign in free if upper_case(sign) in GOALS}
        # In a Pac-Man layout the dots are the food to reach, and a G is a ghost.
        if {".", BLANK} <= free and set(map(upper_case, starts)) == {"P"}:
            goals.add(".")
        if len(set(map(upper_case, goals))) > 1 and options.goal is None:
            advice = "pass goal_mark=, or goal=[] if none of them does"
            raise error_at_sign(f"any of {listing(goals)} could mark the goal; {advice}", goals)
    return starts, goals


def picked_by(signs: Signs, options: Options, name: str) -> Signs:
    """The signs in the grid that an option names. A letter may be in the other case."""
    wanted = named_signs(getattr(options, name), name)
    if not wanted:
        return wanted
    absent = set(map(upper_case, wanted - signs))
    found = {sign for sign in signs if sign in wanted or upper_case(sign) in absent}
    # A maze may have no wall. But wall="#" among numbers, or "#%" among letters, is a mistake.
    words = [sign for sign in wanted if isinstance(sign, str)]
    numeric = len(signs) > 1 and not any(isinstance(sign, str) for sign in signs)
    longest = max((len(str(sign)) for sign in signs), default=1)
    is_mistake = any(numeric or longest == 1 < len(word) for word in words)
    if not found and (name != "wall" or is_mistake):
        raise MazeError(
            f"{name}= names {listing(wanted)}, but the maze holds only {listing(signs)}; "
            "pass one of those, or a set of them"
        )
    return found


def _as_costs(signs: Signs, options: Options) -> str:
    """Advice for numbers that look more like costs than like signs."""
    numbers = {sign for sign in signs if isinstance(sign, int | float)}
    others = {upper_case(sign) for sign in signs - numbers}
    if not others <= WALLS | STARTS | GOALS or len(numbers) < (5 if 0 in numbers else 2):
        return ""
    how = 'format="costs"' if options.is_text else "them as costs= too, with wall=0"
    return f". If the numbers are costs, pass {how}"


def _usual_walls(rest: Signs, signs: Signs, options: Options, error_at_sign: ErrorAtSign) -> Signs:
    advice = f"Found {listing(signs)}. Pass wall= to say which is wall (all else is then open)"
    if None in rest:
        advice += ". If None is the wall, pass wall={None}"
    elif unset := options.not_given("start_mark", "goal_mark"):
        advice += f", and {unset} if some mark the ends"
    if unknown := {sign for sign in rest if upper_case(sign) not in _TABLE}:
        raise error_at_sign(
            f"unknown sign {listing(unknown)}. {advice}{_as_costs(rest, options)}", unknown
        )
    walls = {sign for sign in rest if upper_case(sign) in WALLS}
    floors = {sign for sign in rest if upper_case(sign) in FLOORS}
    if len(set(map(upper_case, walls))) > 1:
        raise error_at_sign(f"any of {listing(walls)} could be the wall. {advice}", walls)
    # Dots among spaces show a route. With any other two floor signs, one may be the wall.
    if len(set(map(upper_case, floors))) > 1 and floors != {".", BLANK}:
        raise error_at_sign(f"{listing(floors)} cannot all be floor. {advice}", floors)
    return walls
