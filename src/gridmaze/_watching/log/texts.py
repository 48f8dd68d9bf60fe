"""The user's values and errors as text that is safe to hand on.

A string may be a password or a token. So it is shown only if it has one or two characters, names a
heading, or is among the `literals`: the strings that are written in the code that the replay shows.
"""

import builtins
import dis
import re
from collections.abc import Set
from types import TracebackType

from ..._errors import MazeError
from ..._geometry import HEADING_NAMES
from .snapshots import Items, Named, Opaque, Snapshot, class_of, snapshot

_LONGEST_STRING, _LONGEST_CONTAINER, _LONGEST_ERROR = 24, 72, 200
_LARGEST_INTEGER = 10**15
_BRACKETS = {"list": "[]", "set": "{}", "dict": "{}"}
# An apostrophe after a letter opens nothing. Python cuts long values short, so the end may be lost.
_QUOTED = re.compile(r"""(?<![ac-zA-Z])(['"])((?:\\.|(?!\1).)*)(?:\1|$)""", re.DOTALL)
_WORD = re.compile(r"\w*[^\W\d]\w*")


def may_be_shown(text: str, literals: Set[str]) -> bool:
    return len(text) <= 2 or text in literals or text.lower() in HEADING_NAMES


def text_of(shot: Snapshot, literals: Set[str]) -> str:
    kind = type(shot)
    if kind is int:
        if -_LARGEST_INTEGER < shot < _LARGEST_INTEGER:
            return str(shot)
        return f"{shot:.6g}" if shot.bit_length() < 1000 else "a huge number"
    if kind is float:
        return f"{shot:.6g}" if shot % 1 else repr(shot)
    if kind is str:
        if not may_be_shown(shot, literals):
            return f"str of {len(shot):,}"
        return repr(shot if len(shot) <= _LONGEST_STRING else shot[:_LONGEST_STRING] + "…")
    if kind is Named or kind is Opaque:
        return str(shot[0])
    if kind is Items:
        return _container_text(shot, literals)
    if isinstance(shot, tuple):
        return f"({', '.join([text_of(item, literals) for item in shot])}{',' * (len(shot) == 1)})"
    return repr(shot)


def _container_text(shot: Items, literals: Set[str]) -> str:
    size = f"{shot.kind} of {shot.length:,}"
    if shot.items is None or not all(map(_is_known, shot.items)):
        return size
    if not shot.items:
        return "[]" if shot.kind == "list" else f"empty {shot.kind}"
    if shot.kind.lower().endswith(("dict", "counter")) and {*map(type, shot.items)} == {tuple}:
        texts = [": ".join(text_of(part, literals) for part in item) for item in shot.items]
        brackets = "{}"
    else:
        texts = [text_of(item, literals) for item in shot.items]
        brackets = _BRACKETS.get(shot.kind, "[]")
    text = brackets[0] + ", ".join(texts) + brackets[1]
    return text if len(text) <= _LONGEST_CONTAINER else size


def _is_known(item: Snapshot) -> bool:
    return type(item) is not Opaque and not (type(item) is Items and item.items is None)


def error_text(error: BaseException, code: str | None, literals: Set[str]) -> str:
    """The error's type, and as much of its message as gives away nothing that `code` does not.

    If `code` is None, no code may be shown, and so there is only the type.
    """
    name = class_of(error).name
    message = "" if code is None else _safe_message(error, set(_WORD.findall(code)), literals)
    text = " ".join(f"{name}: {message}".split()).rstrip(":")
    return text[: _LONGEST_ERROR - 3] + "..." if len(text) > _LONGEST_ERROR else text


def _safe_message(error: BaseException, words: set[str], literals: Set[str]) -> str:
    arguments = BaseException.args.__get__(error)  # type: ignore[attr-defined]
    if len(arguments) != 1 or type(arguments[0]) is not str or type(error) is KeyError:
        return ", ".join(text_of(snapshot(each), literals) for each in arguments[:4])
    message: str = arguments[0][:2000]
    if not _has_standard_wording(error):
        return message if words.issuperset(_WORD.findall(message)) else ""

    def masked(quoted: re.Match[str]) -> str:
        text = quoted[2]
        is_known = text in words or hasattr(builtins, text) or _is_a_class(text, error)
        return quoted[0] if is_known or may_be_shown(text, literals) else f"str of {len(text):,}"

    return _QUOTED.sub(masked, message)


def _is_a_class(quoted: str, error: BaseException) -> bool:
    """Python's messages name a class in these ways, as in "'NoneType' object is not iterable"."""
    before = r"(?:and|of|type|for [^ ]+:) " if type(error) is TypeError else "$^"
    name = re.escape(f"'{quoted}'")
    is_name = quoted.replace(".", "").isidentifier()
    return is_name and bool(re.search(f"{name} object|{before}{name}", error.args[0]))


def _has_standard_wording(error: BaseException) -> bool:
    """Whether Python or gridmaze wrote the message. Both put quotes around the user's strings."""
    last = last_entry(error.__traceback__)
    if last is None:
        return False
    if last.tb_frame.f_globals.get("__name__", "").startswith("gridmaze."):
        return isinstance(error, MazeError) or _is_built_in(error)
    operation = dis.opname[last.tb_frame.f_code.co_code[last.tb_lasti]]
    return _is_built_in(error) and operation not in ("RAISE_VARARGS", "RERAISE", "YIELD_VALUE")


def _is_built_in(error: BaseException) -> bool:
    return getattr(builtins, class_of(error).name, None) is type(error) is not SystemExit


def last_entry(traceback: TracebackType | None) -> TracebackType | None:
    while traceback and traceback.tb_next:
        traceback = traceback.tb_next
    return traceback
