"""A comparison in the player: its table, its counts and its places."""

from xml.etree import ElementTree

import pytest

from gridmaze import a_star, compare, generate
from render.browsing import move_of, open_saved
from render.stills import TEXT

MAZE = generate(6, 7, seed=3, braid=0.2)
LEFT_EDGES = """(table, word) => {
  const texts = document.createTreeWalker(table, NodeFilter.SHOW_TEXT);
  const [range, edges] = [new Range(), []];
  while (texts.nextNode()) {
    const at = texts.currentNode.data.indexOf(word);
    if (at < 0) continue;
    range.setStart(texts.currentNode, at);
    range.setEnd(texts.currentNode, at + 1);
    edges.push(range.getBoundingClientRect().left);
  }
  return edges;
}"""


def test_a_chinese_name_leaves_the_columns_of_a_picture_straight(page):
    table = compare(MAZE, {"深度优先搜索": a_star, "plain": a_star})
    chinese, plain = open_saved(page, table).locator("pre").evaluate(LEFT_EDGES, "SOLVED")
    assert abs(chinese - plain) < 1
    chinese, plain = (
        float(text.get("x")) + 8 * text.text.index("SOLVED")
        for text in ElementTree.fromstring(table.to_svg()).iter(TEXT)
        if "SOLVED" in text.text
    )
    assert chinese == plain


@pytest.mark.parametrize("limit", [500, 90_000], ids=["every move", "thinned"])
def test_a_race_shows_the_counts_so_far_and_the_place_of_each_that_has_finished(page, limit):
    def spin(walker):
        while True:
            yield walker.turn_left()

    table = compare(MAZE, ["a_star", "wall_follow", "a_star", "dijkstra", spin], max_moves=limit)
    ends = sorted(len(run.moves) for run in table.values() if run.solved)
    places = {
        len(run.moves): ["1st", "2nd", "3rd", "4th"][ends.index(len(run.moves))]
        for run in table.values()
        if run.solved
    }
    player = open_saved(page, table)
    assert "SOLVED" in player.inner_text()
    for frame in 20, ends[0], ends[-1], 0:
        player.get_by_role("slider").fill(str(frame))
        move, captions = move_of(player), player.locator(".gridmaze-panel .gridmaze-caption")
        assert "SOLVED" not in player.inner_text()
        for (name, run), caption in zip(table.items(), captions.all_inner_texts(), strict=True):
            title, counts, *_ = caption.split("\n")
            if move >= len(run.moves):
                assert title == places[len(run.moves)] + name and "solved" in counts
            else:
                then = run.after(move)
                examined = f", {then.examined} examined" if run.examined else ""
                assert (title, counts) == (name, f"{then.steps} steps{examined}")
