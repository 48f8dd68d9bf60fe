"""The four runs recorded from the two tutorial programs."""

import copy
import json

import pytest

from gridmaze import KEYS_PINYIN, Action, Maze, Outcome, Walker, depth_first, play, wall_follow
from support import DATA

EXAMPLES = json.loads((DATA / "worked_examples.json").read_text())


def cells(pairs):
    return [tuple(pair) for pair in pairs]


def test_right_hand():
    example = EXAMPLES["right_hand"]
    run = wall_follow(Maze(example["rows"]))
    headings = [move.heading.value for move in run if move.action is Action.FORWARD]
    assert (run.outcome, run.steps) == (Outcome.SOLVED, 36)
    assert run.trail == cells(example["trail"])
    assert headings == example["heading_after_each_step"]


@pytest.mark.parametrize("name", ["depth_first_solvable", "depth_first_unsolvable"])
def test_depth_first(name):
    example = EXAMPLES[name]
    rows = copy.deepcopy(example["rows"])
    run = depth_first(Maze(rows, wall=2)).finish()
    assert run.outcome.name == example["outcome"]
    assert run.trail == cells(example["trail"])
    assert list(dict.fromkeys(run.trail)) == cells(example["first_visits"])
    assert rows == example["rows"]


def test_manual():
    example = EXAMPLES["manual"]
    walker, commands, seen = Walker(Maze(example["rows"], wall=2)), iter(example["commands"]), []

    def read():
        seen.append(walker.position)
        return next(commands)

    play(walker, keys=KEYS_PINYIN, read=read, write=lambda text: None)
    assert seen[1:] == cells(example["position_after_each_command"])
