"""After any line of a random program, `Trace.cells` is what the program held then."""

import heapq
import random
import sys
from collections import defaultdict, deque
from functools import partial
from queue import LifoQueue, PriorityQueue, Queue  # noqa: F401

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridmaze import trace

GRID = [[0] * 9 for _ in range(7)]
ANY_LIST = [
    "a.append(X)",
    "a.append(X)",
    "a.extend([X, Y])",
    "a += [X]",
    "a and a.pop()",
    "a.reverse()",
]
ANY_LIST += [
    "a.insert(1, X)",
    "X in a and a.remove(X)",
    "a.append(X); a.append(a.pop())",
    "a.clear()",
]
ANY_LIST += [
    "add = a.append; add(X)",
    "box['it'] = a; box['it'].append(X); box.clear()",
    "shuffle(a)",
]
ANY_LIST += [
    "if a: a[0] = X",
    "if a: del a[-1]",
    "if a: a[0], a[-1] = a[-1], a[0]",
    "a.extend(iter([X]))",
]
PUT_AND_GET = ["a.put(X)", "a.put_nowait(Y)", "a.empty() or a.get()"]
ANY_DICT = ["a[X] = 1", "a[X] = 2.5", "a.pop(X, 0)", "a.setdefault(X, 3)", "a.update({X: 4, Y: 5})"]
ANY_DICT += ["a and a.popitem()", "if X in a: del a[X]", "a |= {X: 6}", "a.get(X)", "a.clear()"]
# For each kind of container: how it is made, and the lines that may change it.
KINDS = {
    "list": ("[]", [*ANY_LIST, "a and a.pop(0)", "a.sort(key=id)", "a = a[1:]", "a[1:2] = [X, Y]"]),
    "deque": ("deque()", [*ANY_LIST, "a and a.popleft()", "a.appendleft(X)", "a.rotate()"]),
    "short deque": ("deque(maxlen=3)", ["a.append(X)", "a.appendleft(X)", "a.extend([X, Y])"]),
    "heap": ("[]", ["heappush(a, X)"] * 3 + ["a and heappop(a)", "heapq.heappushpop(a, X)"]),
    "Queue": ("Queue()", PUT_AND_GET),
    "LifoQueue": ("LifoQueue()", PUT_AND_GET),
    "PriorityQueue": ("PriorityQueue()", PUT_AND_GET),
    "set": (
        "set()",
        [
            "a.add(X)",
            "a.add(X)",
            "a.discard(X)",
            "a |= {X, Y}",
            "a -= {X}",
            "a and a.pop()",
            "a ^= {X, Y}",
        ],
    ),
    "dict": ("{}", ANY_DICT),
    "defaultdict": ("defaultdict(int)", [*ANY_DICT, "a[X]", "a[X] += 1", "a[X] > a[Y]"]),
}


class Node:
    """It counts each use of its own code. That code passes for a library's, so is not traced."""

    calls = 0


for name, work in {
    "__eq__": "(self.row, self.col) == (other.row, other.col)",
    "__lt__": "(self.row, self.col) < (other.row, other.col)",
    "__hash__": "hash((self.row, self.col))",
    "__repr__": "''",
    "__getattr__": "object.__getattribute__(self, other)",
}.items():
    source = f"lambda self, other=None: (setattr(Node, 'calls', Node.calls + 1), {work})[1]"
    setattr(Node, name, eval(compile(source, heapq.__file__, "eval")))
Node.__init__ = eval(
    compile("lambda self, r, c: vars(self).update(row=r, col=c)", heapq.__file__, "eval")
)

# For each form of item: how it is written, and how to get its cell.
FORMS = {
    "pair": ("({}, {})", lambda item: item),
    "with a cost": ("(1.5, ({}, {}))", lambda item: item[1]),
    "text": ("'{},{}'", lambda item: tuple(map(int, item.split(",")))),
    "node": ("Node({}, {})", lambda item: (item.row, item.col)),
}
CELLS = st.tuples(st.integers(3, 5), st.integers(3, 8))


def names():
    return globals() | vars(heapq) | {"shuffle": random.Random(1).shuffle, "box": {}}


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=40)
@given(st.data(), st.sampled_from(list(FORMS)), st.booleans())
def test_the_cells_are_what_the_program_held(kind, data, form, is_in_a_function):
    (empty, ways), (written, cell_of) = KINDS[kind], FORMS[form]
    steps = data.draw(st.lists(st.tuples(st.sampled_from(ways), CELLS, CELLS), max_size=25))
    lines = [f"a = {empty}"] + [
        way.replace("X", written.format(*one)).replace("Y", written.format(*other))
        for way, one, other in [(ways[0], (6, 8), (6, 8)), *steps]
        if "key=id" not in way or form == "pair"
    ]
    lines = [line.replace("key=id", "key=sum") for line in lines]
    plain, held, Node.calls = names(), [], 0
    for line in lines:
        exec(line, plain)
        held.append([cell_of(item) for item in getattr(plain["a"], "queue", plain["a"])])
    calls, Node.calls = Node.calls, 0

    body = "".join(f"        {line}\n" for line in lines)
    opening = "def program():" if is_in_a_function else "if True:"
    source = f"{opening}\n    global replay\n    with trace(GRID, xy=False) as replay:\n{body}"
    exec(source + "program()" * is_in_a_function, traced := names())
    replay, order = traced["replay"], sorted if kind == "set" else list
    assert replay.lines == len(lines)
    found = [order(replay.cells(count)["a"]) for count in range(1, len(lines) + 1)]
    assert found == list(map(order, held)) and Node.calls == calls


TABLE_LINES = ["t[R][C] = V", "t[R][C] += V", "row = t[R]; row[C] = V", "t[R][:2] = [V, V]"]
TABLE_LINES += ["t[R - 7][C - 9] = V", "t[R] = [V] * 9", "t[R][C], t[0][0] = t[0][0], t[R][C]"]
TABLES = {
    "lists": ("[[0] * 9 for _ in (1,) * 7]", [*TABLE_LINES, "t[R].reverse()", "t.reverse()"]),
    "one row": ("[[0] * 9] * 7", TABLE_LINES),
    "array": (
        "numpy.zeros((7, 9))",
        [*TABLE_LINES, "t[R, C] = V", "t[t > V] = 0", "t *= V", "t.fill(V)"],
    ),
}


@pytest.mark.parametrize("kind", TABLES)
@settings(max_examples=40)
@given(st.data())
def test_the_cells_of_a_table_are_those_that_have_changed(kind, data):
    made, ways = TABLES[kind]
    steps = data.draw(
        st.lists(st.tuples(st.sampled_from(ways), CELLS, st.integers(0, 3)), max_size=12)
    )
    lines = [
        way.replace("R", str(row)).replace("C", str(col)).replace("V", str(value))
        for way, (row, col), value in [(ways[0], (1, 1), 5), *steps]
    ]
    plain, traced = ({"numpy": pytest.importorskip("numpy"), **globals()} for _ in range(2))
    exec(f"t = {made}", plain), exec(f"t = {made}", traced)
    exec("with trace(GRID) as replay:\n" + "".join(f"    {line}\n" for line in lines), traced)
    for count, line in enumerate(lines, 1):
        exec(line, plain)
        changed = [(r, c) for r in range(7) for c in range(9) if plain["t"][r][c]]
        assert traced["replay"].cells(count)["t"] == changed


def fail(*arguments):
    raise AssertionError("the user's code was called")


@pytest.mark.parametrize("base", [object, int, float, str, tuple, list, dict, set, deque])
def test_looking_at_a_value_runs_none_of_its_code(base):
    methods = "repr", "str", "len", "eq", "hash", "iter", "getattribute", "bool", "index"
    methods += "getitem", "add", "sub", "contains"
    kind = type("HostileType", (type,), {"__eq__": fail, "__hash__": fail, "__getattr__": fail})
    odd = kind("Odd", (base,), {f"__{name}__": fail for name in methods} | {"x": property(fail)})()
    rows, counts = [[0, odd], [0, 0]], defaultdict(int)
    with trace(rows) as replay:
        start = odd
        queue, by_cell = [odd, (0, 1), (odd, odd)], {(0, 0): start}
        queue.append([odd, odd])
        by_cell[1, 1] = rows[1][0] = odd
        _ = len(queue) > 9 and rows[odd][counts[5] + odd.x]
    assert replay.draw().to_html() and not counts and replay.cells()["by_cell"] == [(0, 0), (1, 1)]


@pytest.mark.skipif(sys.version_info < (3, 12), reason="needs sys.monitoring")
@pytest.mark.parametrize("is_late", [False, True])
@pytest.mark.parametrize("event", ["PY_START", "LINE"])
def test_another_tool_may_start_before_the_block_or_inside_it(event, is_late):
    """The other tool stands for coverage or a debugger."""
    monitoring, tool = sys.monitoring, sys.monitoring.PROFILER_ID
    start = partial(monitoring.set_events, tool, getattr(monitoring.events, event))
    source = """
with trace(GRID, xy=False) as replay:
    start_late()
    a = [(3, 3), (4, 4), (5, 5), (6, 6)]
    a[1], a[2] = a[2], a[1]
    a.clear()
"""
    monitoring.use_tool_id(tool, "another tool")
    try:
        is_late or start()
        exec(source, traced := names() | {"start_late": start if is_late else int})
    finally:
        monitoring.set_events(tool, 0)
        monitoring.free_tool_id(tool)
    assert traced["replay"].cells(3)["a"] == [(3, 3), (5, 5), (4, 4), (6, 6)]
