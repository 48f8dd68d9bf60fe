"""Notice two slips of beginners: parentheses that are missing, and parentheses too many.

They are found in the compiled code, so no source is needed.
"""

import dis
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from types import CodeType, FunctionType

from .libraries import is_library, is_ours
from .source_text import codes_within

_MOVES = {"forward", "turn_left", "turn_right"}
_PROPERTIES = {
    *("wall_ahead", "wall_left", "wall_right", "wall_behind", "at_goal"),
    *("position", "heading", "maze"),
}
_PARTS_OF_A_CALL = {"PRECALL", "PUSH_NULL", "CALL"}


def note_needless_call(error: TypeError) -> str:
    """If the error comes from code such as `walker.wall_ahead()`, add a note and return it."""
    last = error.__traceback__
    while last and last.tb_next:
        last = last.tb_next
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


def missing_call(program: object) -> str:
    """Advice, if the program has a statement such as `walker.forward` that does nothing."""
    for function in _users_functions(program):
        if advice := _missing_call_in(function.__code__):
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
