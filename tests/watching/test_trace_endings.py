"""`trace` always ends, refuses bad input at once, and leaves the process as it was."""

import gc
import os
import pickle
import signal
import subprocess
import sys
import threading
from contextlib import ExitStack, suppress

import pytest

from gridmaze import Maze, MazeError, Trace, trace
from render.stills import data_of, words
from watching.reading import Panel, load

ROWS = [[0, 0, 0], [0, 1, 0]]


def state_of_the_process():
    monitoring = getattr(sys, "monitoring", None)
    tools = monitoring and [monitoring.get_tool(tool) for tool in range(6)]
    return sys.gettrace(), sys.getprofile(), sys.getrecursionlimit(), tools, sys.exception()


@pytest.fixture(autouse=True)
def the_process_is_left_as_it_was():
    before = state_of_the_process()
    yield
    assert state_of_the_process() == before


def run_python(tmp_path, text, *options):
    (tmp_path / "program.py").write_text(text)
    command = [sys.executable, *options, "program.py"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=100)
    return done.stdout + done.stderr


ENDLESS = [
    "while True: pass",
    "while spin: pass",
    "while spin and not 0 > len([]): spin",
    "for _ in iter(int, 1): pass",
    "for _ in iter(int, 1):\n        if _: break",
    "while True:\n        pass",
    "[0 for _ in iter(int, 1) if 0]",
    "sum(0 for _ in iter(int, 1))",
    "while True:\n        try: [][0]\n        except Exception: pass",
    "while True:\n        try: spin()\n        except: pass",
    "while True:\n        try: spin()\n        finally: continue",
    "try: spin()\n    except BaseException: pass",
]


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize("is_in_a_function", [True, False])
@pytest.mark.parametrize("body", ENDLESS)
def test_an_endless_loop_is_stopped_and_saved(tmp_path, body, is_in_a_function):
    replay = trace(ROWS, max_lines=500, save=tmp_path / "replay.html")
    text = "def spin():\n    while True: pass\n"
    text += (
        f"def f():\n    {body}\nwith replay:\n    f()"
        if is_in_a_function
        else f"with replay:\n    {body}"
    )
    with pytest.raises(MazeError, match="max_lines.*Look at the replay"):
        load(tmp_path, text, replay=replay)
    assert replay.lines == 500 and "it repeats the same" in replay.stop_reason
    assert "gridmaze-player" in (tmp_path / "replay.html").read_text() and Panel(replay)[-1].line


def test_a_stopped_program_runs_its_finally_blocks_whole():
    done = []
    with pytest.raises(MazeError), trace(ROWS, max_lines=20):
        try:
            while True:
                pass
        finally:
            for number in range(5):
                done.append(number)
    assert len(done) == 5


@pytest.mark.parametrize("limit", range(9))
def test_the_limit_may_fall_on_any_line_of_the_block(limit):
    def program():
        for _ in range(3):
            with suppress(MazeError), trace(ROWS, max_lines=limit) as replay:
                for number in range(2):
                    if number:
                        break
                    continue
                return replay
        return replay

    assert program().lines == min(limit, 7) and bool(program().stop_reason) == (limit < 7)


def test_a_program_of_exactly_max_lines_is_not_stopped():
    with trace(ROWS, max_lines=2) as replay:
        one = 1
        _ = one + 1
    assert (replay.lines, replay.stop_reason) == (2, "")


@pytest.mark.parametrize(
    ("statement", "kind", "reason"),
    [
        ("[][0]", IndexError, "IndexError: list index out of range"),
        ("sys.exit(3)", SystemExit, "SystemExit: 3"),
        ("signal.raise_signal(signal.SIGINT)", KeyboardInterrupt, "KeyboardInterrupt"),
        ("search(seen)", RecursionError, "RecursionError"),
    ],
)
def test_after_any_error_the_replay_is_whole_and_names_the_cause(tmp_path, statement, kind, reason):
    replay = trace(ROWS, save=tmp_path / "replay.svg")
    text = (
        f"def search(seen):\n    seen.add((0, 2))\n    {statement}\nwith replay:\n    search(set())"
    )
    with pytest.raises(kind):
        load(tmp_path, text, replay=replay, sys=sys, signal=signal)
    assert replay.stop_reason.startswith(reason) and replay.cells() == {"seen": [(0, 2)]}
    assert kind.__name__ in words((tmp_path / "replay.svg").read_text())
    assert Panel(replay)[-1].variables == {"seen": "{(0, 2)}"}


def test_a_recursion_goes_as_deep_as_before_and_may_be_caught():
    def depth():
        try:
            return 1 + depth()
        except RecursionError:
            return 0

    plain = depth()
    with trace(ROWS) as replay:
        traced = depth()
        seen = {(0, 0)}
        seen.add((0, 1))
    assert plain <= traced < plain + 10 and len(replay.cells()["seen"]) == 2


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="it needs a timer")
@pytest.mark.parametrize("microseconds", range(3000, 9000, 400))
def test_ctrl_c_may_come_at_any_moment(microseconds, request):
    gc.disable()  # Python would drop an interrupt that came in Hypothesis's callback for this.
    request.addfinalizer(gc.enable)
    before = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt), trace(ROWS) as replay:
        queue, parent = [(0, 0)], {}
        signal.setitimer(signal.ITIMER_VIRTUAL, microseconds / 1e6)
        while True:
            row, col = queue.pop(0)
            parent[row, (col + 1) % 3] = row, col
            queue.append((row, (col + 1) % 3 + ROWS[row][col]))
    signal.signal(signal.SIGVTALRM, before)
    assert "KeyboardInterrupt" in words(replay.to_svg()) and len(replay.cells()["queue"]) < 2


def test_other_threads_imports_and_the_caller_of_a_generator_are_not_followed(
    tmp_path, monkeypatch
):
    def count():
        return sum(number for number in range(50))

    def program():
        with trace(ROWS) as replay:
            thread = threading.Thread(target=count)
            thread.start(), thread.join()
            import new_module  # noqa: F401

            yield None
            _ = "resumed"
        yield replay

    (tmp_path / "new_module.py").write_text("def f():\n    return 1\nx = [f() for _ in range(9)]")
    monkeypatch.syspath_prepend(tmp_path)
    *_, replay = (count() and each for each in program())
    del sys.modules["new_module"]
    assert replay.lines == 5


def test_it_works_on_one_line_and_in_an_exit_stack():
    def mark():
        seen = {(0, 0)}
        seen.add((0, 1))

    with trace(ROWS) as first: mark()  # noqa: E701  # fmt: skip
    with ExitStack() as stack:
        second = stack.enter_context(trace(ROWS))
        mark()
    assert len(first.cells()["seen"]) == len(second.cells()["seen"]) == 2


def test_objects_are_freed_when_they_would_be_without_it(tmp_path):
    text = """
from contextlib import nullcontext
from gridmaze import trace
class Noisy:
    row = col = 0
    def __init__(self): self.row, self.col = 0, 1
    def __del__(self): print("freed", end=" ")
def helper():
    things = [Noisy()]
    things.append(Noisy())
    things.pop()
    print("popped", end=" ")
for manager in nullcontext(), trace([[0, 0]]):
    with manager:
        helper()
        print("returned")
"""
    assert run_python(tmp_path, text).splitlines() == ["freed popped freed returned"] * 2


def test_coverage_goes_on_after_the_block_or_is_told(tmp_path):
    coverage = pytest.importorskip("coverage")
    text = "from gridmaze import trace\ndef f():\n    return 1\ndef g():\n    for _ in 1, 2:\n"
    text += "        with trace([[0]]):\n            f()\n    return 2\ng()\nprint('end')\n"
    said = run_python(tmp_path, text, "-m", "coverage", "run")
    (data := coverage.CoverageData(tmp_path / ".coverage")).read()
    lines = set(data.lines(str((tmp_path / "program.py").resolve())))
    assert {8, 10} <= lines and "Trace function changed" not in said
    assert (3 in lines, said.count("MazeWarning")) == (
        (True, 0) if sys.version_info >= (3, 12) else (False, 1)
    )


def test_a_limit_on_recursion_that_the_program_sets_is_kept():
    before = sys.getrecursionlimit()
    with trace(ROWS):
        sys.setrecursionlimit(5000)
    assert sys.getrecursionlimit() == 5000
    sys.setrecursionlimit(before)


@pytest.mark.parametrize(
    ("grid", "options", "message"),
    [
        ([], {}, "empty"),
        ([[], []], {}, "empty"),
        ({}, {}, "empty"),
        ([[0, 0], [0], [0, 0]], {}, "same length"),
        (["S.\n", ".G"], {}, "splitlines"),
        ("S.\n.G", {}, "splitlines"),
        ([0, 1], {}, "row 0"),
        ({(0, 1), (1, 1)}, {}, r"Maze\(\[\["),
        ({"a": 1}, {}, "pairs of integers"),
        ({(0, 0): 1, 1j: 0}, {}, "pairs of integers"),
        ({(0, 0): 1, (10**6, 9): 0}, {}, "far apart"),
        (None, {}, "NoneType"),
        (iter(ROWS), {}, "pass rows"),
        (["." * 20000] * 20000, {}, "20,?000"),
        (ROWS, {"wall": "#"}, "holds only 0, 1"),
        (Maze(ROWS), {"wall": 1}, "its own walls"),
        (ROWS, {"xy": "yes"}, "xy must be"),
        (ROWS, {"show_code": "no"}, "show_code must be"),
        (ROWS, {"max_lines": -1}, "max_lines"),
        (ROWS, {"save": "replay.txt"}, ".html"),
        (ROWS, {"save": os.path.join("no such folder", "replay.html")}, "folder that exists"),
        (ROWS, {"save": 3}, "not a path"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_bad_arguments_are_refused_before_the_program_runs(grid, options, message):
    with pytest.raises(MazeError, match=message):
        trace(grid, **options)


def test_the_line_for_a_set_of_walls_makes_that_maze():
    with pytest.raises(MazeError) as caught:
        trace(walls := {(1, 1)})
    line = "Maze" + str(caught.value).partition("Maze")[2]
    assert eval(line, {"Maze": Maze, "walls": walls, "rows": 2, "cols": 3}) == Maze(ROWS)


def test_a_trace_is_used_once_and_read_after_its_block():
    replay = trace(ROWS)
    with pytest.raises(MazeError, match="has not run"):
        replay.cells()
    with replay:
        with pytest.raises(MazeError, match="still running"):
            replay.draw()
        with pytest.raises(MazeError, match="inside another"), trace(ROWS):
            pass
    for wrong, message in (
        (replay.__enter__, "used once"),
        (lambda: replay.cells(99), "only"),
        (Trace, "trace"),
    ):
        with pytest.raises(MazeError, match=message):
            wrong()


def test_a_pickle_gives_the_same_replay_and_values_stay_text():
    rows = [["<b>", "</script>"], ["&", "<b>"]]
    with trace(rows) as replay:
        names = {(0, 0): "<i"}
        names[1, 0] = rows[1][1] = "</script><img src=x>"
    assert data_of(pickle.loads(pickle.dumps(replay))) == data_of(replay)
    assert replay.draw().to_html().count("</script>") == 1 and "'</script>'" in words(
        replay.to_svg()
    )


@pytest.mark.parametrize("limit", range(1, 12))
def test_a_stop_at_any_line_leaves_no_with_block_open_and_no_error_in_hand(limit):
    lock = threading.Lock()

    def program():
        while True:
            try:
                with lock:
                    _ = 1
                with lock:
                    [][0]
            except BaseException:
                continue

    with pytest.raises(MazeError), trace(ROWS, max_lines=limit):
        program()
    assert not lock.locked() and sys.exception() is None
