"""What 1.0.0 gave. If one of these fails, mend the code: the data are promises to users."""

import json

import pytest

import pins
from gridmaze import Maze, generate
from support import DATA

PINNED = json.loads((DATA / "pins.json").read_text())
SAVED = DATA / "saved_by_1.0"


@pytest.mark.parametrize("name", [*pins.ALGORITHMS, *pins.FEELERS])
def test_the_pins_hold(name):
    found = {key: work(*given) for key, work, given in pins.pins() if given[0] == name}
    assert found and found == {key: PINNED[key] for key in found}


def test_no_pin_is_left_out():
    assert [key for key, _, _ in pins.pins()] == list(PINNED)


def saved_mazes():
    thin = generate(5, 7, seed=1, braid=0.3).with_ends(start=(2, 3), goal=[(0, 0), (4, 5)])
    tiles, mixed = thin.to_tiles(), thin.with_wall((1, 1)).with_wall((4, 0))
    centre = [(7, 7), (7, 8), (8, 7), (8, 8)]
    return {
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


@pytest.mark.parametrize("name", saved_mazes())
def test_what_was_saved_opens_equal(name):
    assert Maze.load(SAVED / name) == saved_mazes()[name]
