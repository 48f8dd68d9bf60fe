"""What the releases gave. If one of these fails, fix the code: the data are promises."""

import doctest
import inspect
import json
import pickle
import re

import pytest

import gridmaze
from gridmaze import Action, Cell, Heading, Maze, Move, Outcome, generate
from project import pins
from support import DATA

PINNED = json.loads((DATA / "pins.json").read_text())
RELEASES = ["1.0", "1.1", "1.2"]


@pytest.mark.parametrize("name", sorted({given[0] for _, _, given in pins.pins()}))
def test_the_pins_hold(name):
    found = {key: work(*given) for key, work, given in pins.pins() if given[0] == name}
    assert found and found == {key: PINNED[key] for key in found}


def test_no_pin_is_left_out():
    assert [key for key, _, _ in pins.pins()] == list(PINNED)


def saved_mazes(release):
    thin = generate(5, 7, seed=1, braid=0.3).with_ends(start=(2, 3), goal=[(0, 0), (4, 5)])
    tiles, mixed = thin.to_tiles(), thin.with_wall((1, 1)).with_wall((4, 0))
    centre = [(7, 7), (7, 8), (8, 7), (8, 8)]
    mazes = {
        "costs.json": mixed.with_costs([[1, 2.5, 1, 9, 1, 0.1, 1]] * 5),
        "no_goal.json": tiles.with_ends(goal=[]),
        "thin.txt": thin,
        "mixed.txt": mixed,
        "tiles.txt": tiles,
        "tiles.csv": tiles,
        "tiles.png": tiles,
        "tiles.map": Maze(tiles.without_wall((0, 1)).without_wall((10, 13)).to_rows()),
        "binary.maz": generate(16, 16, seed=1).with_ends(start=(15, 0), goal=centre),
        "thin.maz": thin,
        "mixed.maz": mixed,
    }
    if release != "1.0":
        mazes["contest.num"] = mazes["binary.maz"]
        mazes["small.num"] = generate(3, 5, seed=1).with_ends(start=(2, 0), goal=(1, 2))
        mazes["masked.json"] = generate(6, 9, mask=pins.RING, seed=1)
        mazes["masked.maz"] = mazes["masked.json"]
        mazes["no_start.png"] = Maze(["#..", "..."])
    if release not in ("1.0", "1.1"):
        mazes["tunnel.json"], mazes["one_way.json"] = pins.linked(tiles)
        mazes["links_and_costs.json"] = pins.linked(pins.priced(generate(7, 9, seed=2)))[1]
    return mazes


@pytest.mark.parametrize(
    ("release", "name"), [(release, name) for release in RELEASES for name in saved_mazes(release)]
)
def test_what_was_saved_opens_equal(release, name):
    assert Maze.load(DATA / f"saved_by_{release}" / name) == saved_mazes(release)[name]


@pytest.mark.parametrize("release", ["1.1", "1.2"])
def test_json_is_still_written_byte_for_byte(release):
    written = {
        name: maze.to_json() for name, maze in saved_mazes(release).items() if "json" in name
    }
    assert written == {name: (DATA / f"saved_by_{release}" / name).read_text() for name in written}


@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.parametrize("protocol", [2, 5])
def test_pickled_mazes_open_equal(release, protocol):
    pickled = (DATA / f"saved_by_{release}" / f"mazes_{protocol}.pickle").read_bytes()
    assert pickle.loads(pickled) == saved_mazes(release)


def small_values():
    moves = [Move(action, Cell(1, 2), Heading.WEST) for action in list(Action)[:6]]
    moves.append(Move(Action.EXAMINE, Cell(0, 0), Heading.NORTH, Cell(3, 4)))
    moves.append(Move(Action.FORWARD, Cell(0, 0), Heading.SOUTH, None, True))
    return [Cell(5, 7), *Heading, *list(Action)[:6], *list(Outcome)[:6], *moves]


@pytest.mark.parametrize("protocol", [2, 5])
def test_pickled_cells_headings_moves_and_outcomes_open_equal(protocol):
    values = pickle.loads((DATA / "saved_by_1.2" / f"values_{protocol}.pickle").read_bytes())
    assert values == small_values() and repr(values) == repr(small_values())


def without_loops(text):
    """The wording of a repr and of a reason may change. Since 1.3 a reason also names a loop."""
    return re.sub(r"; it repeats the same (\d+ moves|move)", "", text)


class CheckerWithoutLoops(doctest.OutputChecker):
    def check_output(self, want, got, optionflags):
        return super().check_output(want, without_loops(got), optionflags)


def manual(release):
    """By page, the programs of a release's manual, each with what it printed in that release.

    The output is null where it shows what docs/compatibility.md allows to change.
    """
    return json.loads((DATA / f"manual_of_{release}.json").read_text("utf-8"))


@pytest.mark.parametrize(
    ("release", "page"), [(release, page) for release in RELEASES for page in manual(release)]
)
def test_the_programs_of_earlier_manuals_run(release, page, capsys, tmp_path, monkeypatch):
    if any("IPython" in code for code, _ in manual(release)[page]):
        pytest.importorskip("IPython")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.argv", [page])
    namespace = {"__name__": "__main__"}
    for code, output in manual(release)[page]:
        if code.startswith(">>>"):  # Such an example holds its own output.
            test = doctest.DocTestParser().get_doctest(code, dict(vars(gridmaze)), page, None, 0)
            doctest.DocTestRunner(CheckerWithoutLoops()).run(test)
        else:
            exec(code, namespace)
        printed = without_loops(capsys.readouterr().out)
        assert printed == output or (output is None and "Traceback" not in printed), code


def test_older_programs_may_use_the_new_names_for_attributes_of_their_own():
    class Tracked(gridmaze.Walker):
        def __init__(self, maze):
            super().__init__(maze)
            self.history, self._history = ["mine"], ["mine too"]

    class Level(Maze):
        pass

    level = Level(["S.G"])
    level.links, walker = "mine", Tracked(level)
    walker.maze = level.with_costs({(0, 1): 2})
    run = gridmaze.a_star(walker).finish()
    run.error, run.bumps = "mine", 7
    assert (level.links, walker.history, run.error, run.bumps) == ("mine", ["mine"], "mine", 7)
    plain = gridmaze.Walker(level)
    assert not hasattr(plain, "history") and dict(inspect.getmembers(plain))["position"] == (0, 0)
