"""What each line of some code names, subscripts and may change. No source is needed for this.

We go through the instructions once, with a stack of expressions in place of values. An expression
is a tuple such as ("item", ("name", "maze"), ("const", 0), offset), or None if it is not known.
"""

import dis
import sys
from collections import defaultdict
from functools import lru_cache
from itertools import pairwise
from types import CodeType
from typing import Any, NamedTuple, TypeAlias

Expression: TypeAlias = tuple[Any, ...] | None
Path: TypeAlias = tuple[str, ...]  # A variable and its attributes, such as ("self", "x").

_NULL = ("null",)  # Python puts this beside a function that it is about to call.
_JUMPS = frozenset([*dis.hasjrel, *dis.hasjabs])
_ENDS = "RETURN_", "RAISE_", "RERAISE", "JUMP_FORWARD", "JUMP_BACKWARD"
_DO_NOTHING = "PRECALL", "KW_NAMES", "NOP", "NOT_TAKEN", "RESUME", "EXTENDED_ARG", "TO_BOOL"
_PUSH_NOTHING = "POP_", "JUMP_", "END_FOR", "LIST_APPEND", "SET_ADD", "MAP_ADD"
_MAY_FAIL = "LOAD_FAST", "LOAD_NAME", "LOAD_GLOBAL", "LOAD_DEREF", "JUMP_BACKWARD", "FOR_ITER"
_SCOPES = "FAST", "NAME", "GLOBAL", "DEREF"


class Subscript(NamedTuple):
    """`container[key]`, read or assigned."""

    offset: int
    container: Expression
    key: Expression
    is_store: bool


class Effect(NamedTuple):
    """Something that may change a container.

    `how` is "call", "[]=", "del", "+=", or a dot and the name of an attribute that is assigned. For
    a call, `target` is the function.
    """

    offset: int
    how: str
    target: Expression
    arguments: tuple[Expression, ...]


class Line:
    def __init__(self) -> None:
        self.paths: dict[Path, None] = {}  # In order.
        self.stored: set[str] = set()  # The variables and attributes that it assigns.
        self.stores: list[int] = []  # The offsets at which it assigns a variable.
        self.subscripts: list[Subscript] = []
        self.effects: list[Effect] = []


class Summary:
    """`uses` says, by offset, whether a subscript's value goes into a "test" or a "sum"."""

    def __init__(self, code: CodeType) -> None:
        self.lines: defaultdict[int, Line] = defaultdict(Line)
        self.uses: dict[int, str] = {}
        self.silent_jumps: set[int] = set()  # They repeat a line, with no event for that line.
        self.dropped_calls: list[tuple[int, Expression]] = []  # By line: results that nothing uses.
        self._stack: list[Expression] = []
        at_targets: dict[int, list[Expression]] = {}
        is_reached, line_at = True, dict[int, int]()
        for each in dis.get_instructions(code):
            self._offset = each.offset
            self._join(at_targets.get(each.offset), is_reached)
            self._line = self.lines[number := (each.positions and each.positions.lineno) or 0]
            line_at[each.offset] = number
            if each.opname == "POP_TOP" and self._stack and (top := self._stack[-1]):
                self.dropped_calls += [(number, top[1])] if top[0] == "call" else []
            if each.opcode in _JUMPS:
                at_targets.setdefault(each.argval, self._after_unknown(each, jump=True))
                is_in_line = each.opname == "JUMP_BACKWARD" and line_at.get(each.argval) == number
                if is_in_line and (sys.version_info >= (3, 12) or each.argval == each.offset):
                    self.silent_jumps.add(each.offset)
            self._run(each)
            is_reached = not each.opname.startswith(_ENDS)

    def _join(self, jumped: list[Expression] | None, is_reached: bool) -> None:
        """Where two ways meet, as after `a if test else b`, only what they agree on is known."""
        if not is_reached:
            self._stack = jumped or []
        elif jumped is not None:
            pairs = zip(self._stack[::-1], jumped[::-1], strict=False)
            self._stack = [one if one is other else None for one, other in pairs][::-1]

    def _pop(self, count: int) -> list[Expression]:
        return [self._stack.pop() if self._stack else None for _ in range(count)][::-1]

    def _after_unknown(self, each: dis.Instruction, *, jump: bool) -> list[Expression]:
        effect = dis.stack_effect(each.opcode, each.arg, jump=jump)
        stack = (self._stack + [None] * effect)[: max(0, len(self._stack) + effect)]
        if stack and not each.opname.startswith(_PUSH_NOTHING):
            stack[-1] = None
            if each.opname.startswith("UNPACK"):
                stack[-effect - 1 :] = [None] * (effect + 1)
        return stack

    def _run(self, each: dis.Instruction) -> None:
        name, stack, argument = each.opname, self._stack, each.arg or 0
        verb, _, rest = name.partition("_")
        if name.startswith(_DO_NOTHING):
            pass
        elif verb in ("LOAD", "STORE", "DELETE") and rest.startswith(_SCOPES):
            self._variables(each)
        elif name in ("LOAD_CONST", "LOAD_SMALL_INT"):
            stack.append(("const", each.argval))
        elif name == "PUSH_NULL":
            stack.append(_NULL)
        elif name == "COPY":
            stack.append(stack[-argument] if len(stack) >= argument else None)
        elif name == "SWAP":
            swapped = self._pop(argument)
            swapped[0], swapped[-1] = swapped[-1], swapped[0]
            stack += swapped
        elif rest in ("ATTR", "METHOD"):
            self._attribute(each)
        elif rest in ("SUBSCR", "SLICE") or (name, each.argrepr) == ("BINARY_OP", "[]"):
            self._subscript(each)
        elif name in ("CALL", "CALL_KW"):
            self._call(each)
        else:
            self._calculation(each)

    def _variables(self, each: dis.Instruction) -> None:
        """One instruction may load or store two variables."""
        verbs = [word for word in each.opname.split("_") if word in ("LOAD", "STORE", "DELETE")]
        if each.opname == "LOAD_GLOBAL" and (each.arg or 0) & 1:
            self._stack.append(_NULL)
        names = each.argval if isinstance(each.argval, tuple) else [each.argval]
        for verb, name in zip(verbs, names, strict=True):
            self._line.paths[(name,)] = None
            if verb == "LOAD":
                self._stack.append(("name", name))
            else:
                self._pop(verb == "STORE")
                self._line.stored |= {name}
                self._line.stores.append(each.offset)

    def _attribute(self, each: dis.Instruction) -> None:
        (owner,) = self._pop(1)
        whole = "attribute", owner, each.argval
        is_method = dis.stack_effect(each.opcode, each.arg) > 0
        if not is_method and (path := path_of(whole)):
            self._line.paths[path] = None
        if each.opname.startswith("LOAD"):
            self._stack += [whole, _NULL] if is_method else [whole]
        else:
            self._pop(each.opname == "STORE_ATTR")
            self._line.stored |= {each.argval}
            self._add_effect(f".{each.argval}", owner)

    def _subscript(self, each: dis.Instruction) -> None:
        name = each.opname
        if name == "BUILD_SLICE":
            self._stack = self._after_unknown(each, jump=False)
            return
        container, key, *end_of_slice = self._pop(3 if name.endswith("SLICE") else 2)
        key = None if end_of_slice else key
        if name.startswith("BINARY"):
            self._stack.append(("item", container, key, each.offset))
        else:
            self._pop(name.startswith("STORE"))
            self._add_effect("del" if name.startswith("DELETE") else "[]=", container, key)
        is_store = not name.startswith("BINARY")
        self._line.subscripts.append(Subscript(each.offset, container, key, is_store))

    def _call(self, each: dis.Instruction) -> None:
        self._pop(each.opname == "CALL_KW")
        first, second, *arguments = self._pop(2 + (each.arg or 0))
        function = second if first is _NULL else first if second is _NULL else None
        self._add_effect("call", function, *arguments)
        self._stack.append(("call", function, tuple(arguments)))

    def _calculation(self, each: dis.Instruction) -> None:
        name, count = each.opname, each.arg or 0
        if name == "BINARY_OP":
            left, right = self._used(self._pop(2), "sum")
            if each.argrepr.endswith("="):
                self._add_effect("+=" if each.argrepr in ("+=", "|=") else "del", left, right)
            self._stack.append(("operator", each.argrepr.rstrip("="), left, right))
        elif name == "UNARY_NEGATIVE":
            self._stack.append(("operator", "-", ("const", 0), *self._pop(1)))
        elif name in ("BUILD_TUPLE", "BUILD_STRING"):
            self._stack.append((name[6:].lower(), tuple(self._pop(count))))
        elif name in ("FORMAT_VALUE", "FORMAT_SIMPLE") and not count:
            self._stack.append(("call", ("const", str), tuple(self._pop(1))))
        else:
            if name.endswith("_OP") or "JUMP_" in name or name == "UNARY_NOT":
                self._used(self._stack[-2 if name.endswith("_OP") else -1 :], "test")
            elif name == "CALL_FUNCTION_EX":
                self._add_effect("call", None)
            self._stack = self._after_unknown(each, jump=False)

    def _used(self, operands: list[Expression], use: str) -> list[Expression]:
        for operand in operands:
            if operand and operand[0] == "item":
                self.uses.setdefault(operand[3], use)
        return operands

    def _add_effect(self, how: str, target: Expression, *arguments: Expression) -> None:
        self._line.effects.append(Effect(self._offset, how, target, arguments))


@lru_cache(maxsize=256)
def _summary(code: CodeType, positions: bytes) -> Summary:
    return Summary(code)


def summary_of(code: CodeType) -> Summary:
    return _summary(code, code.co_linetable)  # Code that differs only in its lines may be equal.


def path_of(expression: Expression) -> Path | None:
    if expression and expression[0] == "attribute":
        owner = path_of(expression[1])
        return owner and (*owner, expression[2])
    return (expression[1],) if expression and expression[0] == "name" else None


@lru_cache(maxsize=256)
def is_handled(code: CodeType, offset: int) -> bool:
    """Whether the instruction lies in a `try` or a `with`."""
    entries = dis.Bytecode(code).exception_entries  # type: ignore[attr-defined]
    return any(entry.start <= offset < entry.end for entry in entries)


def may_fail(code: CodeType, offset: int) -> bool:
    """Whether Python is ready for an error here. Elsewhere one could skip the end of a `with`."""
    return dis.opname[code.co_code[offset]].startswith(_MAY_FAIL)


def crashes_when_locals_are_read(code: CodeType) -> bool:
    """Python 3.13.0 to 3.13.2 do, in a comprehension whose variable has a closure's name."""
    return (3, 13) <= sys.version_info < (3, 13, 3) and any(
        one.opname == "LOAD_FAST_AND_CLEAR" and one.argval in code.co_cellvars
        for one, following in pairwise(dis.get_instructions(code))
        if following.opname != "MAKE_CELL"
    )
