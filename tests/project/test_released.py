"""What the releases gave. If one of these fails, fix the code: the data are promises."""

import doctest
import json
import pickle

import pytest

import gridmaze
from gridmaze import Maze, generate
from project import pins
from support import DATA

PINNED = json.loads((DATA / "pins.json").read_text())
RELEASES = ["1.0", "1.1", "1.2", "1.3"]
# By page, the programs in the manual of the last release, each with what it printed then.
MANUAL = json.loads((DATA / "manual_of_1.3.json").read_text("utf-8"))
# Text that picks out the programs that meet a break in the changelog's table.
BROKEN = ['caption="迷宫"']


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


@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.parametrize("protocol", [2, 5])
def test_pickled_mazes_open_equal(release, protocol):
    pickled = (DATA / f"saved_by_{release}" / f"mazes_{protocol}.pickle").read_bytes()
    assert pickle.loads(pickled) == saved_mazes(release)


@pytest.mark.parametrize("page", MANUAL)
def test_the_programs_in_the_manual_of_the_last_release_run(page, capsys, tmp_path, monkeypatch):
    if any("IPython" in code for code, _ in MANUAL[page]):
        pytest.importorskip("IPython")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.argv", [page])
    namespace = {"__name__": "__main__"}
    for code, output in MANUAL[page]:
        if any(mark in code for mark in BROKEN):
            continue
        if code.startswith(">>>"):  # Such an example holds its own output.
            test = doctest.DocTestParser().get_doctest(code, dict(vars(gridmaze)), page, None, 0)
            doctest.DocTestRunner(verbose=False).run(test)
        else:
            exec(code, namespace)
        assert capsys.readouterr().out == output, code
