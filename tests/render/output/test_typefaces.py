"""Captions and labels: what is kept, what is replaced, and what is refused."""

import pickle
import sys

import pytest
from PIL import ImageFont

from gridmaze import Heading, MazeError, Style, a_star, compare, distances, generate
from render.stills import at, data_of, drawn, image, ink, texts, words
from support import sketch

MAZE = sketch("S../..G")
pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture
def font(tmp_path):
    """Pillow's own TrueType font, which has little more than ASCII."""
    (path := tmp_path / "font.ttf").write_bytes(ImageFont.load_default(13).font_bytes)
    return path


def test_line_breaks_and_wide_spaces_are_kept():
    caption = "one\u00a0two\r\n三\u3000四\tfive \U0001f469\u200d\U0001f52c"
    lines = ["one\u00a0two", "三\u3000四 five \U0001f469\u200d\U0001f52c"]
    assert texts(generate(9, 9).draw(caption=caption).to_svg()) == lines
    run = a_star(MAZE).finish()
    assert data_of(run.draw(caption=caption))["panels"][0]["caption"].split("\n") == lines
    assert data_of(compare(MAZE).draw(caption=caption))["footer"].split("\n") == lines
    assert "one\u00a0two 三\u3000四" in MAZE.draw(caption=caption).to_html()


def test_what_xml_cannot_hold_is_replaced():
    picture = MAZE.draw(caption="a\0\ud800\uffffb", labels={(0, 1): "\x07", (1, 1): "x\ny"})
    assert sorted(texts(picture.to_svg().encode())) == ["?", "a???b", "x y"]


@pytest.mark.parametrize(
    ("caption", "plain"),
    [
        ("Où est le café? Señor Łoś", "Ou est le cafe? Senor Los"),
        ("cafe\u0301 “x” – l’a\u00a0b", 'cafe "x" - l\'a b'),
    ],
)
def test_accents_and_punctuation_come_out_plain(caption, plain):
    assert drawn(MAZE, caption=caption) == drawn(MAZE, caption=plain)


@pytest.mark.parametrize("text", ["迷宫", "й", "≠", "x²"])
def test_anything_else_is_refused_but_a_notebook_shows_it(text, tmp_path):
    run = a_star(MAZE).finish()
    for picture in run.draw(caption=text), run.draw(labels={(1, 0): text}):
        for name in "a.png", "a.gif":
            with pytest.raises(MazeError, match=f"{text[-1]}.*font=.*SVG"):
                picture.save(tmp_path / name)
            assert not (tmp_path / name).exists()
        assert text in texts(picture.to_svg())
        assert "text/html" in picture._repr_mimebundle_()[0] and picture.to_html()


def test_a_font_is_used_in_png_and_gif(font):
    run, style = a_star(MAZE).finish(), Style(font=font)
    ours, theirs = (image(run.draw(style=each).to_png()) for each in (None, style))
    assert ours.size == theirs.size and ours != theirs
    assert run.to_gif(style=style) != run.to_gif() and run.to_svg(style=style) == run.to_svg()
    assert pickle.loads(pickle.dumps(style)) == style == Style(font=str(font))
    with pytest.raises(MazeError, match="cannot show the characters 迷;"):
        MAZE.draw(style=style, caption="© 迷").to_png()


def test_a_bad_font_is_refused(font, tmp_path, monkeypatch):
    (tmp_path / "text.ttf").write_text("no font")
    for path in tmp_path / "missing.ttf", tmp_path / "text.ttf", tmp_path, 12, "", "a\0":
        with pytest.raises(MazeError, match="the font"):
            Style(font=path)
    monkeypatch.setitem(sys.modules, "PIL.ImageFont", None)
    with pytest.raises(MazeError, match="font=.* needs Pillow"):
        Style(font=font)


@pytest.mark.parametrize("heading", Heading)
def test_a_heading_is_an_arrow(heading):
    picture, (down, across) = drawn(MAZE, 48, labels={(0, 1): heading}), heading.delta

    def colour(ahead, aside):
        y, x = 0.5 + ahead * down + aside * across, 0.5 + ahead * across + aside * down
        return at(picture, 0, 1, y, x, size=48)

    assert colour(0.05, 0.12) == colour(-0.2, 0) == ink("wall") != colour(-0.08, 0.12)
    assert texts(MAZE.draw(labels={(0, 1): heading}).to_svg()) == []


@pytest.mark.parametrize("cell_size", [None, 1, 30])
def test_a_few_labels_in_a_large_maze_are_drawn_large(cell_size):
    maze, style = generate(300, 300, seed=1), Style(cell_size=cell_size)
    labels = {(0, 0): "home", (150, 150): "gold", (150, 151): 42, (299, 299): "exit"}
    assert texts(maze.draw(labels=labels, style=style).to_svg()) == ["home", "gold", "42", "exit"]


def test_labels_that_cannot_be_placed_are_said():
    maze = generate(120, 120, seed=1)
    heap = {(60, col): "crowded" for col in range(50, 70)}
    assert "some labels left out" in words(maze.draw(labels=heap).to_svg())
    assert texts(maze.draw(labels=distances(maze)).to_svg()) == [
        "labels left out, as cells are too small"
    ]
