import io

import pytest

from gridmaze import KEYS_PINYIN, Heading, MazeError, Outcome, play, steer
from support import sketch


def session(text, commands, **options):
    said = []
    run = play(sketch(text), read=iter(commands).__next__, write=said.append, **options)
    return run, "\n".join(said)


def test_an_unknown_command_lists_the_valid_ones_and_changes_nothing():
    run, said = session("S.G", ["?"], keys=KEYS_PINYIN)
    assert "Unknown command '?'. Commands: s (up), x (down), z (left), y (right)" in said
    assert not run.moves


def test_a_wall_and_the_goal_are_announced():
    run, said = session("S.G", ["w", " D\n", "d", "never read"])
    assert run.solved and "A wall" in said and said.endswith("goal in 2 steps.")


@pytest.mark.parametrize("ending", [["QUIT", "d"], [None, "d"], []])
def test_it_ends_quietly(ending):
    run, said = session("S.G", ["d", *ending])
    assert run.outcome is Outcome.STOPPED and said.endswith("S>G")


def test_commands_in_place_of_read_are_refused():
    with pytest.raises(MazeError, match="steer"):
        play(sketch("S.G"), read="dd")
    assert steer(sketch("S.G"), "d D\n").finish().solved


def test_it_uses_the_terminal_by_default(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("d\n"))
    assert play(sketch("S.G")).steps == 1
    assert "S>G" in capsys.readouterr().out


def test_steer_bumps_needs_no_goal_and_reads_lazily():
    commands = iter(["w", Heading.EAST, "?"])
    run = steer(sketch("S.#"), commands)
    assert [move.bumped for move in run.advance(4).moves] == [False, True, False, False]
    with pytest.raises(MazeError, match="unknown command '\\?'"):
        next(run)
    assert steer(sketch("S.#"), ["go"], keys={"go": "right"}).finish().outcome is Outcome.STOPPED


@pytest.mark.parametrize(
    ("commands", "keys"), [("dq", {"d": "right"}), (3, {"d": "right"}), ("d", {"d": 1}), ("d", "d")]
)
def test_steer_checks_its_arguments_at_the_call(commands, keys):
    with pytest.raises(MazeError):
        steer(sketch("S.G"), commands, keys=keys)
