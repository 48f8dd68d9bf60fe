"""Notice slips of beginners: parentheses that are missing or too many, and a run never advanced.

They are found in the compiled code, so no source is needed.
"""

import dis
import sys
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from types import CodeType, FunctionType

from .._solvers.by_name import SOLVERS
from .log.bytecode import path_of, summary_of
from .log.libraries import is_library, is_ours
from .log.source_text import codes_within
from .log.texts import last_entry

_MOVES = {"forward", "turn_left", "turn_right"}
_PROPERTIES = {
    *("wall_ahead", "wall_left", "wall_right", "wall_behind", "at_goal"),
    *("position", "heading", "maze"),
}
_MAKE_A_RUN = {*SOLVERS, "explore", "steer", "walk"}
_PARTS_OF_A_CALL = {"PRECALL", "PUSH_NULL", "CALL"}


def note_needless_call(error: TypeError) -> str:
    """If the error comes from code such as `walker.wall_ahead()`, add a note and return it."""
    last = last_entry(error.__traceback__)
    if last is None or type(error) is not TypeError or "is not callable" not in str(error):
        return ""
    *before, call = (
        each for each in dis.get_instructions(last.tb_frame.f_code) if each.offset <= last.tb_lasti
    )
    if call.opname not in _PARTS_OF_A_CALL or call.arg:  # It must be a call with no arguments.
        return ""
    called = next(each for each in reversed(before) if each.opname not in _PARTS_OF_A_CALL)
    if called.opname not in ("LOAD_ATTR", "LOAD_METHOD") or called.argval not in _PROPERTIES:
        return ""
    note = f"write walker.{called.argval} without parentheses"
    if note not in getattr(error, "__notes__", ()):
        error.add_note(note)
    return note


def hint_for(program: object) -> str:
    """Advice, if the program has a statement such as `walker.forward` that does nothing."""
    for function in _users_functions(program):
        if advice := _missing_call_in(function.__code__) or _unfinished_run_in(function):
            return advice
    return ""


def _users_functions(program: object) -> Iterator[FunctionType]:
    """The program, and the functions that it can reach by their global names."""
    found = [program] if type(program) is FunctionType else []
    for function in found:
        yield function
        for code in codes_within(function.__code__):
            for other in map(function.__globals__.get, code.co_names):
                if type(other) is FunctionType and other not in found:
                    file = other.__code__.co_filename
                    found += [] if is_ours(file) or is_library(file) else [other]


@lru_cache(maxsize=256)
def _missing_call_in(outer: CodeType) -> str:
    for code in codes_within(outer):
        for load, following in pairwise(dis.get_instructions(code)):
            is_move = load.opname == "LOAD_ATTR" and load.argval in _MOVES
            if is_move and following.opname == "POP_TOP" and load.positions:
                name, line = load.argval, load.positions.lineno
                return f"walker.{name} in line {line} does nothing: write {name}()"
    return ""


def _unfinished_run_in(function: FunctionType) -> str:
    """Advice for a statement such as `a_star(walker)`, which makes a run and drops it."""
    for code in codes_within(function.__code__):
        for line, called in summary_of(code).dropped_calls:
            path = path_of(called) or ("",)
            first = function.__globals__.get(path[0])
            owner = str(first.__module__) if type(first) is FunctionType else ""
            is_ours = owner.startswith("gridmaze.") or first is sys.modules["gridmaze"]
            if is_ours and path[-1] in _MAKE_A_RUN:
                name = path[-1]
                return f"{name}(...) in line {line} makes no move: write {name}(...).finish()"
    return ""
