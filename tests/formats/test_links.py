"""JSON holds links, as version 2. The other formats refuse them."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from formats.samples import CONTEST, TILES
from gridmaze import FormatError, Heading, Maze, MazeError
from support import DATA, cases

SAMPLE = Maze(["S.#", "#.G"], costs=[[1, 2.5, 1], [1, 1, 1]]).with_links(
    {((0, 0), "west"): (1, 2), ((0, 1), "south"): None, ((1, 2), "east"): (0, 2)}
)


@given(cases(costs=True), st.data())
def test_any_links_load_back_equal(case, data):
    cells = st.tuples(*(st.integers(0, side - 1) for side in case.maze.shape))
    links = data.draw(
        st.dictionaries(st.tuples(cells, st.sampled_from(Heading)), st.none() | cells)
    )
    text = case.maze.with_links(links).to_json()
    loaded = Maze.from_text(text)
    assert loaded.links == links and loaded.with_links(None) == case.maze
    assert json.loads(text)["version"] == (2 if links else 1)


def test_version_two_keeps_opening():
    assert Maze.load(DATA / "version2.json") == SAMPLE
    assert SAMPLE.to_json() == (DATA / "version2.json").read_text()


def test_a_maze_with_no_links_is_written_as_before():
    for path in (DATA / "saved_by_1.1").glob("*.json"):
        linked = Maze.load(path).with_links({((0, 0), "north"): None})
        assert linked.with_links(None).to_json() == path.read_text()


@pytest.mark.parametrize("suffix", [".txt", ".csv", ".maz", ".num", ".map", ".png"])
def test_other_formats_refuse_links(suffix, tmp_path):
    for maze in TILES, CONTEST:
        with pytest.raises(MazeError, match="cannot hold links.*JSON"):
            maze.with_links({((1, 1), "north"): None}).save(tmp_path / f"a{suffix}")
    assert not list(tmp_path.iterdir())


LINK = {"from": [0, 0], "side": "west", "to": [1, 2]}


@pytest.mark.parametrize(
    ("links", "message"),
    [
        (None, "must be a list"),
        (LINK, "must be a list"),
        ([[0, 0, "west"]], "must look like"),
        ([{"from": [0, 0], "side": "west"}], "must look like"),
        ([LINK | {"cost": 2}], "must look like"),
        *(([LINK | {"side": side}], "must look like") for side in ("sideways", 3, [], None)),
        *(([LINK | {"from": cell}], "must look like") for cell in (None, [0], [0.0, 1], [True, 0])),
        ([LINK | {"to": "12"}], "must look like"),
        ([LINK | {"from": [-1, 0]}], "outside the maze"),
        ([LINK | {"to": [0, 3]}], "outside the maze"),
        ([LINK, LINK | {"to": None}], "two links"),
    ],
)
def test_damaged_links_are_refused(links, message):
    with pytest.raises(FormatError, match=message):
        Maze.from_text(json.dumps(json.loads(SAMPLE.to_json()) | {"links": links}))
