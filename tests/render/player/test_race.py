"""A comparison in the player: its table, its counts and its places."""

from xml.etree import ElementTree

from gridmaze import a_star, compare, generate
from render.browsing import open_saved
from render.stills import TEXT

MAZE = generate(6, 7, seed=3, braid=0.2)
LEFT_EDGES = """(table, word) => {
  const [texts, range, edges] = [document.createTreeWalker(table, NodeFilter.SHOW_TEXT), new Range(), []];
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
